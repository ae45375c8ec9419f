//! The plain data that the Kakuro solvers return.

use std::fmt;

use serde::Serialize;

use crate::{Cell, Direction, Grid};

/// A digit for each cell of a puzzle, and 0 where there is none.
pub type Digits = Grid<u8>;

/// Which kind of Kakuro is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "server", derive(clap::ValueEnum, utoipa::ToSchema))]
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
    #[cfg_attr(feature = "server", schema(value_type = usize))]
    pub sum: u32,
}

impl Clue {
    /// The clue cell.
    pub fn cell(self) -> Cell {
        Cell { row: self.row, col: self.col }
    }

    /// The first cell of its run.
    pub fn first_cell(self) -> Cell {
        match self.direction {
            Direction::Across => Cell { row: self.row, col: self.col + 1 },
            Direction::Down => Cell { row: self.row + 1, col: self.col },
        }
    }
}

/// As in "13 across at row 3, column 0".
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} at {}", self.sum, self.direction, self.cell())
    }
}

/// A change of one sum that gives the puzzle a classic solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Repair {
    /// The clue as it is written.
    #[serde(flatten)]
    #[cfg_attr(feature = "server", schema(inline))]
    pub clue: Clue,
    /// The sum to write in its place.
    #[cfg_attr(feature = "server", schema(value_type = usize))]
    pub to: u32,
    /// Whether the puzzle then has exactly one solution.
    pub unique: bool,
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Conflict {
    /// The contradiction in plain words, on one line.
    pub message: String,
    /// Clues that cannot all be met, even with every other clue erased, in reading order.
    pub clues: Vec<Clue>,
    /// Under classic rules: whether it was shown that no clue can be dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimal: Option<bool>,
    /// Under classic rules: every change of one sum that gives the puzzle a solution, with those
    /// that give exactly one solution first. It is empty where no single change is enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(nullable = false))]
    pub repairs: Option<Vec<Repair>>,
    /// Whether the work or the time ran out before every repair was found.
    #[serde(skip)]
    pub repairs_incomplete: bool,
    /// Whether time ran out while `clues` were being shrunk, so that more time may give fewer.
    #[serde(skip)]
    pub shrinking_interrupted: bool,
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
#[non_exhaustive]
pub enum FallbackCause {
    /// There is none.
    Unsolvable,
}

impl FallbackCause {
    /// Its name in replies.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unsolvable => "unsolvable",
        }
    }
}
