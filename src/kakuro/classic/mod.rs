//! Newspaper Kakuro, in which no digit repeats in a run.
//!
//! Exact filtering of each run ([`digits`]), propagated through the [`model`], settles nearly every
//! published puzzle. The cells that it leaves open fall into regions that share no run. Each is cut
//! out as a [`window`] and filled by a [`search`] that learns clauses. The same search, on small
//! windows, finds [`alternatives`] to a fill.

mod alternatives;
pub(super) mod digits;
mod model;
mod search;
mod window;

use super::{Digits, Puzzle};
use crate::{Budget, Cell, Interrupted};
pub(super) use alternatives::Candidates;
use model::{Constraint, Model};
use search::{ClauseSearch, SearchResult};
use window::Cutter;

/// What came of looking for a fill.
pub(super) enum Decision {
    Solved(Digits, Candidates),
    /// With a cell near which the contradiction came to light.
    Unsolvable(Cell),
    OutOfWork,
}

/// Looks for a fill with about `work` at most. The limit has no bearing on which fill is found.
pub(super) fn decide(puzzle: &Puzzle, work: u64, budget: &Budget) -> Result<Decision, Interrupted> {
    let unsolvable = |cell: u32| Ok(Decision::Unsolvable(puzzle.marks().cell_at(cell as usize)));
    let until = budget.spent().saturating_add(work);
    let mut model = match Model::of(puzzle, budget)? {
        Ok(model) => model,
        Err(bad_run) => return unsolvable(bad_run.first),
    };
    if let Err(cell) = model.propagate(budget)? {
        return unsolvable(cell);
    }
    let mut fill = Digits::new(puzzle.cols(), model.fixed_digits()).expect("the puzzle's shape");
    if model.is_settled() {
        return Ok(Decision::Solved(fill, Candidates::default()));
    }
    let mut cutter = Cutter::new(&model);
    let regions = cutter.regions(budget)?;
    for region in &regions {
        let mut search = ClauseSearch::new(cutter.cut(region, fill.cells(), budget)?, budget)?;
        match search.solve(None, until, budget)? {
            SearchResult::Solved => {
                for (&cell, digit) in region.iter().zip(search.digits()) {
                    fill.cells_mut()[cell as usize] = digit;
                }
            }
            SearchResult::Impossible { near } => return unsolvable(region[near]),
            SearchResult::OutOfWork => return Ok(Decision::OutOfWork),
        }
    }
    Ok(Decision::Solved(fill, Candidates::new(model, regions)))
}

/// Whether `cells`, each with its across and down run and its allowed digits, can be filled so
/// that each run has its entry of `sums`, which is 0 for any sum. `None` if `work` was too little.
pub(super) fn is_fillable(
    cells: &[([u32; 2], u16)],
    sums: &[u32],
    work: u64,
    budget: &Budget,
) -> Result<Option<bool>, Interrupted> {
    let mut runs: Vec<_> = sums.iter().map(|&sum| Constraint::new(sum as u8)).collect();
    for (cell, (through, _)) in (0..).zip(cells) {
        through.iter().for_each(|&run| runs[run as usize].push(cell));
    }
    let (through, domains) = cells.iter().copied().unzip();
    let mut search = ClauseSearch::new(Model::new(domains, through, runs), budget)?;
    let result = search.solve(None, budget.spent().saturating_add(work), budget)?;
    Ok((result != SearchResult::OutOfWork).then_some(result == SearchResult::Solved))
}
