//! Finds each change of one sum that gives a puzzle a classic solution.
//!
//! The clue to change is in every conflict, since the others still clash without it. Where every
//! run of its region has a clue, the totals fix its new sum. So this is mostly one solve for each
//! clue of a conflict.

use super::classic::{self, Decision};
use super::runs::SumRun;
use super::{Puzzle, Repair};
use crate::grid::Sides;
use crate::{Budget, Direction, Interrupted};

/// The work allowed for all the repairs: about 0.1 s.
const WORK: u64 = 20_000_000;
/// More for each cell, so that a large easy puzzle can be solved some twenty times.
const WORK_PER_CELL: u64 = 600;

/// The repairs to `suspects`, which are the runs of a conflict in a region with these `totals`,
/// with the likeliest first; and whether those are all.
pub fn find(
    puzzle: &Puzzle,
    totals: Option<Sides<i64>>,
    suspects: impl Iterator<Item = SumRun>,
    budget: &Budget,
) -> (Vec<Repair>, bool) {
    let mut repairs = Vec::new();
    let is_complete = try_each(puzzle, totals, suspects, &mut repairs, budget) == Ok(true);
    repairs.sort_by_key(|&Repair { clue, to, unique }| (!unique, to.abs_diff(clue.sum), clue));
    (repairs, is_complete)
}

/// Adds to `repairs` the changes to `suspects` that work. True if every change was decided.
fn try_each(
    puzzle: &Puzzle,
    totals: Option<Sides<i64>>,
    suspects: impl Iterator<Item = SumRun>,
    repairs: &mut Vec<Repair>,
    budget: &Budget,
) -> Result<bool, Interrupted> {
    let until = budget.spent() + WORK + WORK_PER_CELL * (puzzle.rows() * puzzle.cols()) as u64;
    let mut changed = puzzle.clone();
    for run in suspects {
        budget.spend(16)?;
        let clue = run.clue(puzzle).expect("a conflict is made of clues");
        for to in (1..=45).filter(|&to| may_repair(run, to, totals)) {
            let Some(work) = until.checked_sub(budget.spent()) else { return Ok(false) };
            changed.set_sum(clue, to);
            match classic::decide(&changed, work, budget)? {
                Decision::Solved(digits, candidates) => {
                    let Some(unique) = candidates.is_unique(&digits, work, budget)? else {
                        return Ok(false);
                    };
                    repairs.push(Repair { clue, to, unique });
                }
                Decision::Unsolvable(_) => {}
                Decision::OutOfWork => return Ok(false),
            }
        }
        changed.set_sum(clue, clue.sum);
    }
    Ok(true)
}

/// Whether `sum` is a new one for `run` that balances the totals, and that different digits make.
fn may_repair(run: SumRun, sum: u32, totals: Option<Sides<i64>>) -> bool {
    let balances = totals.is_none_or(|mut totals| {
        totals[run.direction] += i64::from(sum) - i64::from(run.sum);
        totals[Direction::Across] == totals[Direction::Down]
    });
    sum != run.sum && balances && SumRun { sum, ..run }.is_classic()
}
