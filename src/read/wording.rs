//! What the readers' errors have in common.

use crate::ShapeError;
use crate::problem::{Code, Problem};

pub fn malformed(detail: impl Into<String>) -> Problem {
    Problem::new(Code::MalformedBody, detail)
}

pub fn invalid(detail: impl Into<String>) -> Problem {
    Problem::new(Code::InvalidPuzzle, detail)
}

/// Such as "1 row" or "3 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn dimensions(rows: usize, cols: usize) -> String {
    format!("{} of {}", counted(rows, "row"), counted(cols, "cell"))
}

impl From<ShapeError> for Problem {
    fn from(error: ShapeError) -> Self {
        invalid(error.to_string())
    }
}
