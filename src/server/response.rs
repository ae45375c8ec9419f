//! Answers and problems as HTTP responses.

use axum::Extension;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};

use crate::api::{Format, ProblemDetails, Reply};
use crate::problem::{Code, Problem};
use crate::write::json;

pub const PROBLEM_TYPE: &str = "application/problem+json";

/// The headers that tell about an answer, for CORS and the spec. JSON has only the first.
pub const HEADERS: [(&str, &str); 5] = [
    ("Server-Timing", "The same as `timing`: queue, parse, solve and total."),
    ("Crossrun-Rules", "Of a Kakuro: the rules that were applied."),
    ("Crossrun-Fallback", "Of a Kakuro: why a case was filled with repeats."),
    ("Crossrun-Unclued-Runs", "Of a Kakuro: how many runs have no clue, if any."),
    ("Crossrun-Seed", "Of a generated puzzle: the seed, if it was drawn."),
];

pub fn headers(reply: &Reply, is_gzip: bool) -> HeaderMap {
    let mut headers = HeaderMap::with_capacity(8);
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(reply.format.content_type()));
    headers.insert(header::VARY, HeaderValue::from_static("accept, accept-encoding"));
    let phases = reply.timing.phases().map(|(phase, ms)| format!("{phase};dur={ms}"));
    headers.insert("server-timing", printable(&phases.join(", ")));
    if is_gzip {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    if reply.format == Format::Svg {
        let policy = HeaderValue::from_static("default-src 'none'; style-src 'unsafe-inline'");
        headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    for (name, note) in reply.notes.lines() {
        let name = HeaderName::try_from(format!("crossrun-{name}")).expect("it is a plain word");
        headers.append(name, printable(&note));
    }
    headers
}

fn printable(text: &str) -> HeaderValue {
    let ascii = text.replace(|letter| !matches!(letter, ' '..='~'), "?");
    ascii.try_into().expect("it is printable ASCII")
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
        (status, [(header::CONTENT_TYPE, PROBLEM_TYPE)], retry, Extension(code), body)
            .into_response()
    }
}
