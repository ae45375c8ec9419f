//! A [`Problem`] as callers see it: with an HTTP status, and the option or flag that helps.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::problem::{Code, Limit, Problem};

/// An error, in the form of RFC 9457.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemDetails {
    /// The name of the HTTP status.
    pub title: &'static str,
    /// The HTTP status.
    pub status: u16,
    /// The puzzle's `id`, as it was written.
    #[schema(value_type = Option<Value>)]
    pub id: Option<Box<RawValue>>,
    #[serde(flatten)]
    #[schema(inline)]
    pub problem: Problem,
}

impl From<Problem> for ProblemDetails {
    fn from(mut problem: Problem) -> Self {
        problem.detail += match (problem.code, problem.limit) {
            (Code::DeadlineExceeded, _) => {
                ": raise timeout_ms (--timeout-ms), up to a server's --max-timeout-ms"
            }
            (_, Some(Limit::Cells)) => ": raise --max-cells (CROSSRUN_MAX_CELLS)",
            (_, Some(Limit::Items)) => ": send fewer, or raise --max-items (CROSSRUN_MAX_ITEMS)",
            _ => "",
        };
        // The names are those of RFC 9110. The `http` crate has older ones for 413 and 422.
        let (status, title) = match problem.code {
            Code::MalformedBody | Code::InvalidOption => (400, "Bad Request"),
            Code::NotFound => (404, "Not Found"),
            Code::MethodNotAllowed => (405, "Method Not Allowed"),
            Code::NotAcceptable => (406, "Not Acceptable"),
            Code::RequestTimeout => (408, "Request Timeout"),
            Code::TooLarge => (413, "Content Too Large"),
            Code::UnsupportedMediaType => (415, "Unsupported Media Type"),
            Code::InvalidPuzzle
            | Code::AmbiguousRules
            | Code::NoSolution
            | Code::NotUnique
            | Code::CannotGenerate => (422, "Unprocessable Content"),
            Code::Internal => (500, "Internal Server Error"),
            Code::Overloaded => (503, "Service Unavailable"),
            Code::DeadlineExceeded => (504, "Gateway Timeout"),
        };
        Self { title, status, id: None, problem }
    }
}

/// What a panic becomes.
pub fn bug() -> Problem {
    Problem::new(Code::Internal, "this request met a bug in crossrun: please report it")
}
