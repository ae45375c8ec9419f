//! Tells a mistyped newspaper puzzle from one that is made for repeats. Neither has a classic fill.
//!
//! Conflicts that share no clue each hold a fault. A slip makes one or two of them, and seldom
//! more, while a grid of random digits has about one for every eight runs. In a small grid those
//! counts overlap, so how many are put down to slips depends on how much it looks like a setter's
//! work. The numbers were fitted to mistyped published puzzles and random HDU 3338 grids.

use super::classic::digits::{LONGEST, sets};
use super::puzzle::WALL;
use super::shrink::Core;
use super::{Puzzle, classic, conflict, runs};
use crate::{Budget, Interrupted};

/// The most conflicts that are ever put down to slips. Two slips were seen to make five.
const MOST_CONFLICTS: usize = 6;
/// Whatever a puzzle looks like, it is allowed a conflict for this many runs of several cells.
const RUNS_PER_CONFLICT: usize = 50;
/// The work allowed for finding one more conflict, and again for shrinking it: about 10 ms.
const WORK: u64 = 1_500_000;

/// Whether slips may be why there is no classic fill. One contradiction is `near` a cell.
pub fn may_explain(puzzle: &Puzzle, mut near: usize, budget: &Budget) -> Result<bool, Interrupted> {
    let Some(survey) = Survey::of(puzzle, budget)? else { return Ok(false) };
    let for_size = survey.clued.saturating_sub(survey.one_cell) / RUNS_PER_CONFLICT;
    let allowance = survey.allowance(puzzle, for_size);
    if survey.evident_conflicts.max(1) > allowance {
        return Ok(false);
    }
    if conflict::whatever_the_clues(puzzle, budget)?.is_some() {
        return Ok(true);
    }
    let mut erased = puzzle.clone();
    for _ in 0..allowance {
        let mut core = Core::around(&erased, near, budget)?;
        core.narrow(WORK)?;
        core.minimise(0, WORK)?;
        if core.kept.is_empty() {
            return Ok(true);
        }
        let clues = core.clues()?;
        drop(core);
        clues.into_iter().for_each(|clue| erased.set_sum(clue, 0));
        let work = classic::work_limit(puzzle, WORK);
        match budget.limited(work, || classic::solve(&erased, budget))? {
            Some(Err(next)) => near = next,
            _ => return Ok(true),
        }
    }
    Ok(false)
}

/// Whether slips may account for the runs that need a repeat. This is the lenient test for a puzzle
/// that has no fill under either rule, and so has a slip in any case.
pub fn may_explain_runs(puzzle: &Puzzle, budget: &Budget) -> Result<bool, Interrupted> {
    let survey = Survey::of(puzzle, budget)?;
    Ok(survey.is_some_and(|survey| survey.evident_conflicts <= survey.allowance(puzzle, 2)))
}

/// Counts of a puzzle's runs, by kind.
#[derive(Default)]
struct Survey {
    clued: usize,
    one_cell: usize,
    /// Those of two to five cells whose sum has only one or two sets of digits.
    tight: usize,
    /// The conflicts of single runs that need a repeat.
    evident_conflicts: usize,
    has_long_run: bool,
    /// Whether there is a given or a run without a clue. HDU 3338 has neither.
    is_unlike_hdu: bool,
}

impl Survey {
    /// `None` as soon as there are too many conflicts, which spares most of a large grid.
    fn of(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Self>, Interrupted> {
        let (mut survey, marks) = (Self::default(), puzzle.marks().cells());
        for run in runs::scan(puzzle) {
            let length = run.len as usize;
            budget.spend(length)?;
            survey.clued += usize::from(run.sum > 0);
            survey.is_unlike_hdu |=
                run.sum == 0 || run.cells(puzzle.cols()).any(|at| marks[at] > 0);
            if length == 1 {
                survey.one_cell += 1;
            } else if length > LONGEST {
                survey.evident_conflicts += 1;
                survey.has_long_run = true;
            } else if !run.is_classic() {
                survey.evident_conflicts += usize::from((run.len..=9 * run.len).contains(&run.sum));
            } else if length <= 5 && run.sum > 0 && sets(length, run.sum as u8)[2] == 0 {
                survey.tight += 1;
            }
            if survey.evident_conflicts > MOST_CONFLICTS {
                return Ok(None);
            }
        }
        Ok(Some(survey))
    }

    /// How many conflicts may be put down to slips: `least`, or more for signs of a setter's work.
    /// A run of over nine cells stops the search for conflicts, so it leaves only those signs.
    fn allowance(&self, puzzle: &Puzzle, least: usize) -> usize {
        if self.clued >= 10 && self.is_unlike_hdu || self.clued >= 20 && is_symmetric(puzzle) {
            return MOST_CONFLICTS;
        }
        // Setters lean on tight sums, which chance gives to about one run in six, or to several in
        // a small grid. They avoid runs of one cell, but a few use many, so only four count.
        let by_chance = (4 + self.clued / 16 + 3 * self.one_cell.min(4)).max(self.clued / 6);
        let least = if self.has_long_run { 0 } else { least };
        self.tight.saturating_sub(by_chance).max(least).min(MOST_CONFLICTS)
    }
}

/// Whether the walls inside the top row and left column make a pattern that looks the same turned
/// by half, but for two of them. Over nine in ten published puzzles do.
fn is_symmetric(puzzle: &Puzzle) -> bool {
    let inner = puzzle.marks().lines().skip(1).flat_map(|line| &line[1..]);
    let walls = inner.clone().zip(inner.rev()).filter(|(mark, _)| **mark == WALL);
    let unmatched = walls.clone().filter(|(_, opposite)| **opposite != WALL).take(3).count();
    unmatched <= 2 && walls.count() >= unmatched + 4
}
