//! Answers and problems as HTTP responses.

use axum::Extension;
use axum::body::{Body, Bytes};
use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};

use crate::api::{Format, ProblemDetails, Reply};
use crate::problem::Code;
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

const SVG_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// Sends `body`, with all else that `reply` holds in headers.
pub fn answer(reply: Reply, body: Bytes, is_gzip: bool) -> Response {
    let [queue, parse, solve, total] = reply.timing.phases();
    let times =
        format!("queue;dur={queue}, parse;dur={parse}, solve;dur={solve}, total;dur={total}");
    let always = [
        ("content-type", reply.format.content_type()),
        ("vary", "accept, accept-encoding"),
        ("server-timing", &times),
    ];
    let encoding = is_gzip.then_some([("content-encoding", "gzip")]);
    let policy = (reply.format == Format::Svg).then_some([("content-security-policy", SVG_POLICY)]);
    let notes = reply.notes().into_iter().map(|(name, note)| {
        (format!("crossrun-{name}"), note.replace(|letter| !matches!(letter, ' '..='~'), "?"))
    });
    (always, encoding, policy, AppendHeaders(notes), Body::from(body)).into_response()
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
