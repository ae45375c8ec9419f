//! What a client accepts.
//!
//! The `headers-accept` crate rejects the whole of Java's default `Accept`, does not tell a tie
//! from a preference, and does not read `Accept-Encoding`.

use axum::http::header::{ACCEPT, ACCEPT_ENCODING, HeaderMap, HeaderName};

/// The weight that the header `name` gives to the first of `choices` that it mentions.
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
    let found = choices.iter().find_map(|choice| items().find_map(|item| weight_in(item, choice)));
    found.unwrap_or(0.0)
}

/// The weights of JSON, text and SVG.
pub fn formats(headers: &HeaderMap) -> [f32; 3] {
    if headers.get(ACCEPT).is_none_or(|line| line.is_empty()) {
        return [1.0; 3];
    }
    [["application/json", "application/*"], ["text/plain", "text/*"], ["image/svg+xml", "image/*"]]
        .map(|[exact, range]| weight(headers, ACCEPT, &[exact, range, "*/*"]))
}

pub fn accepts_open_metrics(headers: &HeaderMap) -> bool {
    weight(headers, ACCEPT, &["application/openmetrics-text"]) > 0.0
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    weight(headers, ACCEPT_ENCODING, &["gzip", "*"]) > 0.0
}
