//! A [`Problem`] as callers see it: with an HTTP status, and the option or flag that helps.

use serde::Serialize;
use utoipa::ToSchema;

use super::label::Label;
use crate::problem::{Code, Limit, Problem};
use crate::read::Source;

/// An error, in the form of RFC 9457.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemDetails {
    /// The name of the HTTP status.
    pub title: &'static str,
    /// The HTTP status.
    pub status: u16,
    #[serde(flatten)]
    label: Label,
    #[serde(flatten)]
    #[schema(inline)]
    pub problem: Problem,
}

impl ProblemDetails {
    /// Adds the `id` of the puzzle in `body`, if it has one.
    pub fn identified(self, body: &str) -> Self {
        Self { label: Label::of(&Source::object(body)), ..self }
    }
}

impl From<Problem> for ProblemDetails {
    fn from(mut problem: Problem) -> Self {
        problem.detail += match (problem.code, problem.limit) {
            (Code::DeadlineExceeded, _) => ": raise timeout_ms (--timeout-ms)",
            (_, Some(Limit::Cells)) => ": raise --max-cells (CROSSRUN_MAX_CELLS)",
            (_, Some(Limit::Items)) => ": send fewer, or raise --max-items (CROSSRUN_MAX_ITEMS)",
            _ => "",
        };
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
        Self { title, status, label: Label::default(), problem }
    }
}
