//! How much one body may hold.

use super::wording::counted;
use crate::problem::{Code, Limit, Problem};

/// How much one body may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Cells in one grid.
    pub max_cells: usize,
    /// Puzzles in one body.
    pub max_items: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_cells: 2048 * 2048, max_items: 100_000 }
    }
}

impl Limits {
    pub(super) const NONE: Self = Self { max_cells: usize::MAX, max_items: usize::MAX };

    pub(crate) fn too_many_cells(self) -> Problem {
        let detail = format!("the grid is past the limit of {}", counted(self.max_cells, "cell"));
        Problem { limit: Some(Limit::Cells), ..Problem::new(Code::TooLarge, detail) }
    }

    pub(crate) fn too_many_items(self) -> Problem {
        let detail = format!("the body is past the limit of {}", counted(self.max_items, "puzzle"));
        Problem { limit: Some(Limit::Items), ..Problem::new(Code::TooLarge, detail) }
    }
}
