//! Reading what a client accepts, and writing the headers of answers and problems.

use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};

use crate::api::{Format, Reply, Timing};
use crate::problem::{Code, Problem, excerpt};
use crate::write::json;

pub const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");
pub const RULES: HeaderName = HeaderName::from_static("crossrun-rules");
pub const FALLBACK: HeaderName = HeaderName::from_static("crossrun-fallback");
pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const PROBLEM_TYPE: &str = "application/problem+json";

/// The weight that the list `name` gives to the first of `choices` that it mentions.
fn weight(headers: &HeaderMap, name: HeaderName, choices: &[&str]) -> f32 {
    let weight_in = |item: &str, choice: &str| {
        let mut parts = item.split(';').map(str::trim);
        parts.next()?.eq_ignore_ascii_case(choice).then(|| {
            let given = parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('='));
            given.and_then(|weight| weight.parse().ok()).unwrap_or(1.0)
        })
    };
    let lines = headers.get_all(name);
    let items = || lines.iter().flat_map(|line| line.to_str().unwrap_or_default().split(','));
    choices
        .iter()
        .find_map(|choice| items().find_map(|item| weight_in(item, choice)))
        .unwrap_or(0.0)
}

/// The formats that the Accept header allows, best first.
pub fn accepted_formats(headers: &HeaderMap) -> Vec<Format> {
    if headers.get(header::ACCEPT).is_none_or(|line| line.is_empty() || line == "*/*") {
        return Format::ALL.into();
    }
    let mut weighed = Format::ALL.map(|format| {
        let ranges = match format {
            Format::Json => ["application/json", "application/*", "*/*"],
            Format::Text => ["text/plain", "text/*", "*/*"],
            Format::Svg => ["image/svg+xml", "image/*", "*/*"],
        };
        (weight(headers, header::ACCEPT, &ranges), format)
    });
    weighed.sort_by(|(first, _), (second, _)| second.total_cmp(first));
    weighed.into_iter().filter(|&(weight, _)| weight > 0.0).map(|(_, format)| format).collect()
}

/// Prometheus asks for OpenMetrics. The same text suits all others as plain text.
pub fn metrics_type(headers: &HeaderMap) -> &'static str {
    if weight(headers, header::ACCEPT, &["application/openmetrics-text"]) > 0.0 {
        "application/openmetrics-text; version=1.0.0; charset=utf-8"
    } else {
        Format::Text.content_type()
    }
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    weight(headers, header::ACCEPT_ENCODING, &["gzip", "*"]) > 0.0
}

pub fn body_is_gzip(headers: &HeaderMap) -> Result<bool, Problem> {
    let lines = headers.get_all(header::CONTENT_ENCODING).iter();
    let codings: Vec<_> = lines.map(|line| String::from_utf8_lossy(line.as_bytes())).collect();
    match &*codings.join(", ").to_lowercase() {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => {
            let detail = format!(
                "the Content-Encoding cannot be {}: send the body plain or as gzip",
                excerpt(other)
            );
            Err(Problem::new(Code::UnsupportedMediaType, detail))
        }
    }
}

/// The client's own id, if it is fit to be logged and sent back.
pub fn request_id(headers: &HeaderMap) -> Option<HeaderValue> {
    let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte);
    let fit = |id: &&HeaderValue| (1..=128).contains(&id.len()) && id.as_bytes().iter().all(plain);
    headers.get(REQUEST_ID).filter(fit).cloned()
}

/// Makes `response` the last on its connection.
pub fn closing(mut response: Response) -> Response {
    response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    response
}

pub fn of_reply(reply: &Reply) -> HeaderMap {
    let mut headers = HeaderMap::with_capacity(8);
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(reply.format.content_type()));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::VARY, HeaderValue::from_static("accept, accept-encoding"));
    headers.insert(SERVER_TIMING, server_timing(&reply.timing));
    if reply.format == Format::Svg {
        let policy = HeaderValue::from_static("default-src 'none'; style-src 'unsafe-inline'");
        headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    let rules = reply.notes.rules().map(|rules| (RULES, rules));
    for (name, note) in rules.into_iter().chain(reply.notes.fallbacks().map(|why| (FALLBACK, why)))
    {
        let printable = note.replace(|letter| !matches!(letter, ' '..='~'), "?");
        headers.append(name, printable.try_into().expect("it is printable ASCII"));
    }
    headers
}

fn server_timing(timing: &Timing) -> HeaderValue {
    let mut line = Vec::with_capacity(96);
    for (phase, ms) in timing.phases() {
        for part in [if line.is_empty() { "" } else { ", " }, phase, ";dur="] {
            line.extend_from_slice(part.as_bytes());
        }
        json::write(&ms, &mut line);
    }
    line.try_into().expect("it is printable ASCII")
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut body = Vec::new();
        json::write(&self, &mut body);
        body.push(b'\n');
        let status = StatusCode::from_u16(self.status).expect("every code has a valid status");
        let headers =
            [(header::CONTENT_TYPE, PROBLEM_TYPE), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
        let retry = (self.code == Code::Overloaded).then_some([(header::RETRY_AFTER, "1")]);
        let mut response = (status, headers, retry, body).into_response();
        // For the log.
        response.extensions_mut().insert(self.code);
        response
    }
}
