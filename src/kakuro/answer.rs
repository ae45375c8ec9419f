//! The plain data that the Kakuro solvers return.

use serde::Serialize;

use crate::{Direction, Grid};

/// A digit for each cell of a puzzle, and 0 where there is none.
pub type Digits = Grid<u8>;

/// Which kind of Kakuro is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// No digit repeats in a run, as in newspapers.
    Classic,
    /// A digit may repeat in a run, as in HDU 3338.
    Repeats,
}

impl Rules {
    /// Its name in options and replies.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Repeats => "repeats",
        }
    }
}

/// One side of a clue cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Clue {
    /// The row of the clue cell.
    pub row: usize,
    /// The column of the clue cell.
    pub col: usize,
    /// The way that its run goes.
    pub direction: Direction,
    /// What its run must add up to.
    pub sum: u32,
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Conflict {
    /// The contradiction in plain words, on one line.
    pub message: String,
    /// Clues that cannot all be met, even with every other clue erased, in reading order.
    pub clues: Vec<Clue>,
    /// Under classic rules: whether it was shown that no clue can be dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimal: Option<bool>,
}

/// Why a fill with repeats was given in place of a classic one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Fallback {
    /// The reason, for programs.
    pub cause: FallbackCause,
    /// The reason, for people, on one line of ASCII.
    pub message: String,
}

/// What became of the search for a classic fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum FallbackCause {
    /// There is none.
    Unsolvable,
    /// The search used up its fixed amount of work.
    Undecided,
}

impl FallbackCause {
    /// Its name in replies.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unsolvable => "unsolvable",
            Self::Undecided => "undecided",
        }
    }
}
