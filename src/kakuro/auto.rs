//! Choosing the rules for a caller who names none.

use super::classic::Decision;
use super::classic::digits::usable;
use super::{
    Conflict, Fallback, FallbackCause, Outcome, Puzzle, Rules, Solution, conflict, region, runs,
    solve, wording,
};
use crate::{Budget, Interrupted};

/// The work after which the search for a classic fill gives up: about a second.
const CLASSIC_WORK: u64 = 180_000_000;
/// More for each cell, so that an easy puzzle is never given up for its size alone.
const CLASSIC_WORK_PER_CELL: u64 = 200;
/// A puzzle with more sums than this that need a repeat is not a newspaper's with a slip in it.
const MOST_SLIPS: usize = 2;

/// An outcome with the rules that were chosen for it.
pub struct Auto<'p> {
    /// The rules that `outcome` is under.
    pub rules: Rules,
    /// A fill or a conflict.
    pub outcome: Outcome<'p>,
    /// Why the fill is not a classic one, where it is not.
    pub fallback: Option<Fallback>,
}

/// Why [`solve_auto`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AutoError {
    /// The budget ran out.
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    /// The answer depends on which rules were meant.
    #[error(transparent)]
    Ambiguous(#[from] Ambiguity),
}

/// Why a fill with repeats, though there is one, may not be what the caller wants.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ambiguity {
    /// There is no classic fill, but the puzzle may be a newspaper's with a slip or two in it.
    #[error("{}", .0.message)]
    Slip(Box<Conflict>),
    /// The search for a classic fill used up its fixed amount of work.
    #[error("the search for a fill without repeats used up its fixed amount of work")]
    OutOfWork,
}

/// Gives a classic fill where there is one, and otherwise a fill with repeats. Where there is
/// neither, the conflict is under the rules that the puzzle seems to be meant for.
pub fn solve_auto<'p>(puzzle: &'p Puzzle, budget: &Budget) -> Result<Auto<'p>, AutoError> {
    let classic = |outcome| Ok(Auto { rules: Rules::Classic, outcome, fallback: None });
    let work = CLASSIC_WORK + CLASSIC_WORK_PER_CELL * (puzzle.rows() * puzzle.cols()) as u64;
    let refutation = match region::decide(puzzle, work, budget)? {
        Decision::Solved(digits, candidates) => {
            return classic(Outcome::Solved(Solution::new(puzzle, digits, Some(candidates))));
        }
        Decision::Unsolvable(refutation) => Some(refutation),
        Decision::OutOfWork => None,
    };
    let outcome = solve(puzzle, Rules::Repeats, budget)?;
    let fallback = match (&outcome, refutation) {
        (Outcome::Solved(_), Some(refutation)) => Some(Fallback {
            cause: FallbackCause::Unsolvable,
            message: summary(puzzle, refutation),
        }),
        (Outcome::Solved(_), None) => return Err(Ambiguity::OutOfWork.into()),
        (Outcome::Unsolvable(_), Some(refutation)) if is_plausible(puzzle, MOST_SLIPS) => {
            return classic(Outcome::Unsolvable(conflict::explain(puzzle, refutation, budget)?));
        }
        (Outcome::Unsolvable(_), _) => None,
    };
    Ok(Auto { rules: Rules::Repeats, outcome, fallback })
}

fn summary(puzzle: &Puzzle, near: crate::Cell) -> String {
    let unfillable = runs::scan(puzzle).find(|run| usable(run.len as usize, run.sum) == 0);
    unfillable.map_or_else(|| wording::needs_repeats(near), |run| wording::unfillable(puzzle, run))
}

/// Whether no run is past nine cells, and at most `slips` sums need a repeat.
fn is_plausible(puzzle: &Puzzle, slips: usize) -> bool {
    let mut found = 0;
    runs::scan(puzzle).all(|runs::SumRun { len, sum, .. }| {
        found += usize::from(usable(len as usize, sum) == 0 && (len..=9 * len).contains(&sum));
        len <= 9 && found <= slips
    })
}
