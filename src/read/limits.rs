//! How much one body may hold.

use crate::problem::{Code, Limit, Problem, Result, counted};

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

    #[inline]
    pub(crate) fn check_cells(self, cells: usize) -> Result<()> {
        if cells > self.max_cells { Err(past(Limit::Cells, self.max_cells)) } else { Ok(()) }
    }

    pub(crate) fn check_items(self, items: usize) -> Result<()> {
        if items > self.max_items { Err(past(Limit::Items, self.max_items)) } else { Ok(()) }
    }
}

#[cold]
fn past(limit: Limit, most: usize) -> Problem {
    let (whole, part) = if limit == Limit::Cells { ("grid", "cell") } else { ("body", "puzzle") };
    let detail = format!("the {whole} is past the limit of {}", counted(most, part));
    Problem { limit: Some(limit), ..Problem::new(Code::TooLarge, detail) }
}
