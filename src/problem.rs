//! The one error of readers and requests: a stable code, the cause and its fix, and the place.

use serde::Serialize;

use crate::{Cell, Interrupted, ShapeError};

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

/// The kind of an error. Later versions may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The body is not readable as JSON or text.
    MalformedBody,
    /// An option is unknown or has a bad value.
    InvalidOption,
    /// There is no such route.
    #[cfg(feature = "server")]
    NotFound,
    /// The route takes another method.
    #[cfg(feature = "server")]
    MethodNotAllowed,
    /// The Accept header excludes every format on offer.
    #[cfg(feature = "server")]
    NotAcceptable,
    /// The body came too slowly.
    #[cfg(feature = "server")]
    RequestTimeout,
    /// The request is past a limit.
    TooLarge,
    /// The body has a Content-Encoding other than gzip.
    #[cfg(feature = "server")]
    UnsupportedMediaType,
    /// The body is readable, but is not a puzzle.
    InvalidPuzzle,
    /// The Kakuro has a fill only if digits may repeat, and the caller did not say whether they may.
    AmbiguousRules,
    /// The puzzle needs exactly one solution, and has none.
    NoSolution,
    /// The puzzle needs exactly one solution, and has several.
    NotUnique,
    /// No puzzle was found that meets the request.
    CannotGenerate,
    /// A bug.
    #[cfg(feature = "server")]
    Internal,
    /// The server is too busy; try again.
    #[cfg(feature = "server")]
    Overloaded,
    /// Time ran out.
    DeadlineExceeded,
}

/// Why some input cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[error("{detail}")]
#[non_exhaustive]
pub struct Problem {
    /// The kind of error, for programs.
    pub code: Code,
    /// The cause, the place and how to fix it, for people.
    pub detail: String,
    /// The grid row at fault, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
    /// The grid column at fault, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub col: Option<usize>,
    /// The line of the body at fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The limit that the input is past, where the caller can raise it.
    #[serde(skip)]
    pub limit: Option<Limit>,
}

/// One of the [`Limits`](crate::read::Limits) on input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Cells in a grid.
    Cells,
    /// Puzzles in a body.
    Items,
}

impl Problem {
    /// A problem without a place. `detail` must make sense alone, so it names the place too.
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), row: None, col: None, line: None, limit: None }
    }

    /// Places it in a cell.
    pub fn at(self, cell: Cell) -> Self {
        Self { row: Some(cell.row), col: Some(cell.col), ..self }
    }

    /// Places it on a line of the body, and says so in `detail`.
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self.within(format_args!("line {line}")) }
    }

    /// Starts `detail` with the part of the request at fault, such as "case 3".
    pub fn within(self, part: impl std::fmt::Display) -> Self {
        Self { detail: format!("{part}: {}", self.detail), ..self }
    }
}

impl From<ShapeError> for Problem {
    fn from(error: ShapeError) -> Self {
        invalid(error.to_string())
    }
}

impl From<Interrupted> for Problem {
    fn from(_: Interrupted) -> Self {
        Self::new(Code::DeadlineExceeded, "time ran out before the answer was ready")
    }
}

pub(crate) fn malformed(detail: impl Into<String>) -> Problem {
    Problem::new(Code::MalformedBody, detail)
}

pub(crate) fn invalid(detail: impl Into<String>) -> Problem {
    Problem::new(Code::InvalidPuzzle, detail)
}

pub(crate) fn bad_option(detail: impl Into<String>) -> Problem {
    Problem::new(Code::InvalidOption, detail)
}

/// Such as "1 row" or "3 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn dimensions(rows: usize, cols: usize) -> String {
    format!("{} of {}", counted(rows, "row"), counted(cols, "cell"))
}

/// Quotes a short piece of a user's text for a message, with control characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 24;
    let mut quoted = String::from("`");
    for letter in text.chars().take(SHOWN) {
        match letter {
            '\\' | '"' | '\'' => quoted.push(letter),
            _ => quoted.extend(letter.escape_debug()),
        }
    }
    quoted + if text.chars().nth(SHOWN).is_some() { "…`" } else { "`" }
}
