//! An answer, written out.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Format, Notes};
use crate::problem::{Code, Problem};

#[derive(Debug)]
pub struct Reply {
    pub body: Vec<u8>,
    pub format: Format,
    pub verdict: Verdict,
    pub notes: Notes,
    pub timing: Timing,
}

/// How a request went. Of several puzzles, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Solved, or checked and right.
    #[default]
    Yes,
    /// Without a solution, or checked and wrong.
    No,
    OutOfTime,
    BadInput,
}

impl From<&Problem> for Verdict {
    fn from(problem: &Problem) -> Self {
        if problem.code == Code::DeadlineExceeded { Self::OutOfTime } else { Self::BadInput }
    }
}

/// Times in milliseconds. The `Server-Timing` header holds the same.
#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema)]
pub struct Timing {
    /// Waiting for a thread or for memory.
    pub queue_ms: f64,
    /// From the body to the grid.
    pub parse_ms: f64,
    /// From the grid to the answer.
    pub solve_ms: f64,
    /// All of these, and writing the reply.
    pub total_ms: f64,
}

impl Timing {
    /// The phases by name.
    pub fn phases(&self) -> [(&'static str, f64); 4] {
        [
            ("queue", self.queue_ms),
            ("parse", self.parse_ms),
            ("solve", self.solve_ms),
            ("total", self.total_ms),
        ]
    }
}
