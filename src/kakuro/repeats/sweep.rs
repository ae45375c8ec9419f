//! Fills the grid in reading order, with a [`Plan`] for each row that meets its across clues.
//!
//! No digit may put its down run's clue out of reach, so only an across run can end up wrong. That
//! befalls about one in twenty on random grids, and a [`PathSearch`] puts it right at once.
//!
//! Where 1s and 9s can meet every down clue, the flow comes in units of 8. Digits are then rounded
//! to 1 or 9, which leaves the searches as little as a sixth of their steps.

use std::convert::identity;

use multiversion::multiversion;

use super::augment::PathSearch;
use super::partial_fill::PartialFill;
use super::plan::Plan;
use crate::grid::transposed;
use crate::kakuro::puzzle::WALL;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Grid, Interrupted};

/// Rows shorter than this cost more to set up than to fill, so a tall grid of them is transposed.
const NARROWEST: usize = 12;

/// A fill, and whether it is known to meet every clue. If not, it is close to doing so.
pub(super) fn fill(puzzle: &Puzzle, budget: &Budget) -> Result<(Digits, bool), Interrupted> {
    let (marks, sums) = (puzzle.marks().cells(), puzzle.sums());
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let (digits, is_exact) = if cols >= NARROWEST || rows < 4 * NARROWEST {
        fill_rows(marks, sums, cols, budget)?
    } else {
        let marks = transposed(marks, cols, identity, budget)?;
        let sums = transposed(sums, cols, |[across, down]| [down, across], budget)?;
        let (digits, is_exact) = fill_rows(&marks, &sums, rows, budget)?;
        // Not `transposed`, whose inner loop would be over the few cells of a row.
        let mut upright = marks;
        for (col, line) in digits.chunks(rows).enumerate() {
            budget.spend(rows)?;
            upright.chunks_exact_mut(cols).zip(line).for_each(|(row, &digit)| row[col] = digit);
        }
        (upright, is_exact)
    };
    Ok((Grid::new(cols, digits).expect("it has the puzzle's shape"), is_exact))
}

#[multiversion(targets("x86_64+avx2"))]
fn fill_rows(
    marks: &[u8],
    sums: &[[u32; 2]],
    cols: usize,
    budget: &Budget,
) -> Result<(Vec<u8>, bool), Interrupted> {
    let mut fill = PartialFill::new(marks, sums, cols, budget)?;
    let mut search = PathSearch::default();
    let mut plan = Plan::new(cols);
    let mut is_exact = fill.is_in_reach;
    for (row, sums) in (1..).zip(sums.chunks(cols)) {
        budget.spend(cols / 2 + 1)?;
        fill.enter(row);
        if fill.cells[row * fill.width..][..cols].iter().all(|&cell| cell >= WALL) {
            continue;
        }
        plan.prepare(&mut fill, row, sums);
        budget.spend(cols / 2)?;
        let mut from = 0;
        while let (end, shortfall) = plan.place(&mut fill, row, from)
            && shortfall != 0
        {
            budget.spend(1)?;
            is_exact = is_exact && search.make_up(&mut fill, row, end, shortfall, budget)?;
            from = end;
        }
    }
    Ok((fill.into_digits(), is_exact))
}
