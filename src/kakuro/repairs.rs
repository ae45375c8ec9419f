//! Finds each change of one sum that gives a puzzle a classic solution.
//!
//! The clue to change is in every conflict, since the others still clash without it. Where every
//! run of its region has a clue, the totals fix its new sum. So there is about one change to try
//! for each clue of a conflict. What follows with all of those clues erased is worked out once, and
//! each change is searched only in the open cells that are joined to them.

use std::sync::Arc;

use super::classic::{self, Candidates, Cutter, SparseSet};
use super::runs::{Runs, SumRun};
use super::shrink::Core;
use super::{Puzzle, Repair};
use crate::grid::Sides;
use crate::{Budget, Interrupted};

/// The work allowed for all the repairs: about 0.1 s.
const WORK: u64 = 20_000_000;
/// With this many changes to try, the grid is so large and loose that even one is too much work.
const MOST_CHANGES: usize = 1 << 15;

/// The repairs to the clues of `core`, with the likeliest first; and whether those are all.
pub fn find(puzzle: &Puzzle, core: &Core, budget: &Budget) -> (Vec<Repair>, bool) {
    let runs = &core.cutter.runs;
    let changes_to = |&run: &u32| new_sums(runs[run], core.totals).map(move |sum| (run, sum));
    let changes = Vec::from_iter(core.kept.iter().flat_map(changes_to).take(MOST_CHANGES));
    let mut repairs = Vec::new();
    let work = classic::work_limit(puzzle, WORK);
    let search = || try_each(puzzle, runs, &changes, &mut repairs, budget);
    let is_complete = changes.is_empty()
        || changes.len() < MOST_CHANGES && budget.limited(work, search) == Ok(Some(()));
    repairs.sort_by_key(|&Repair { clue, to, unique }| (!unique, to.abs_diff(clue.sum), clue));
    (repairs, is_complete)
}

/// The other sums for `run` that balance its region's `totals`, and that different digits make.
fn new_sums(run: SumRun, totals: Option<Sides<i64>>) -> impl Iterator<Item = u32> {
    let balancing = totals.map(|totals| i64::from(run.sum) + totals.lack(run.direction));
    let sums = balancing.map_or(1..=45, |sum| sum.max(1)..=sum.min(45)).map(|sum| sum as u32);
    sums.filter(move |&sum| sum != run.sum && SumRun { sum, ..run }.is_classic())
}

/// Adds to `repairs` those `changes`, each a run and its new sum, that work.
fn try_each(
    puzzle: &Puzzle,
    runs: &Arc<Runs>,
    changes: &[(u32, u32)],
    repairs: &mut Vec<Repair>,
    budget: &Budget,
) -> Result<(), Interrupted> {
    let mut erased = puzzle.clone();
    let mut cells = SparseSet::new(puzzle.sums().len());
    for &(run, _) in changes {
        erased.set_sum(runs.clue(run), 0);
        cells.extend(runs.cells(run));
    }
    let Ok(domains) = classic::propagate(&erased, budget)? else { return Ok(()) };
    drop(erased);
    let mut fill = classic::fixed_digits(puzzle, &domains);
    let mut rest = Candidates::new(Cutter::new(runs.clone(), domains), budget)?;
    for region in std::mem::take(&mut rest.regions) {
        if region.iter().any(|&cell| cells.contains(cell)) {
            cells.extend(region);
        } else {
            rest.regions.push(region);
        }
    }
    if rest.complete(&mut fill, budget)?.is_err() {
        return Ok(());
    }
    let is_rest_unique = rest.alternative(&fill, budget)?.is_none();
    for &(run, to) in changes {
        let clue = runs.clue(run);
        rest.cutter.sums[run as usize] = to as u8;
        if let Ok(mut search) = rest.cutter.solve(&cells, &fill, budget)? {
            let unique = is_rest_unique && search.is_unique()?;
            repairs.push(Repair { clue, to, unique });
        }
        rest.cutter.sums[run as usize] = clue.sum as u8;
    }
    Ok(())
}
