//! Answers and problems as HTTP responses.

use axum::Extension;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};

use crate::api::{Format, ProblemDetails, Reply};
use crate::problem::{Code, Problem};
use crate::write::json;

/// The headers that a page of another origin may read.
pub const EXPOSED: [&str; 7] = [
    "server-timing",
    "crossrun-rules",
    "crossrun-fallback",
    "crossrun-unclued-runs",
    "crossrun-seed",
    "x-request-id",
    "retry-after",
];

pub fn headers(reply: Reply, is_gzip: bool) -> HeaderMap {
    let mut headers = HeaderMap::with_capacity(8);
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(reply.format.content_type()));
    headers.insert(header::VARY, HeaderValue::from_static("accept, accept-encoding"));
    let [queue, parse, solve, total] = reply.timing.phases();
    let times =
        format!("queue;dur={queue}, parse;dur={parse}, solve;dur={solve}, total;dur={total}");
    headers.insert("server-timing", times.try_into().expect("it is printable ASCII"));
    if is_gzip {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    if reply.format == Format::Svg {
        let policy = HeaderValue::from_static("default-src 'none'; style-src 'unsafe-inline'");
        headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    for (name, note) in reply.notes() {
        let name = HeaderName::try_from(format!("crossrun-{name}")).expect("it is a plain word");
        let ascii = note.replace(|letter| !matches!(letter, ' '..='~'), "?");
        headers.append(name, ascii.try_into().expect("it is printable ASCII"));
    }
    headers
}

pub fn bug() -> ProblemDetails {
    Problem::new(Code::Internal, "this request met a bug in crossrun: please report it").into()
}

impl IntoResponse for ProblemDetails {
    fn into_response(self) -> Response {
        let mut body = Vec::new();
        json::write(&self, &mut body);
        body.push(b'\n');
        let status = StatusCode::from_u16(self.status).expect("every code has a valid status");
        let code = self.problem.code;
        let retry = (code == Code::Overloaded).then_some([(header::RETRY_AFTER, "1")]);
        // The extension is for the log.
        (status, [(header::CONTENT_TYPE, "application/problem+json")], retry, Extension(code), body)
            .into_response()
    }
}
