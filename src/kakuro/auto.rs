//! Choosing the rules for a caller who names none.

use super::{
    Conflict, Fallback, FallbackCause, Outcome, Puzzle, Rules, Solution, classic, conflict, slips,
    solve, wording,
};
use crate::{Budget, Interrupted};

/// The work after which the search for a classic fill gives up: about a second.
const CLASSIC_WORK: u64 = 180_000_000;

/// An outcome with the rules that were chosen for it.
#[derive(Debug)]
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
#[non_exhaustive]
pub enum Ambiguity {
    /// There is no classic fill, but the puzzle may be a newspaper's with a slip or two in it.
    #[error("{}", .0.message)]
    Slip(Box<Conflict>),
    /// The search for a classic fill used up its fixed amount of work.
    #[error("the search for a fill without repeats used up its fixed amount of work")]
    OutOfWork,
}

/// Gives a classic fill where there is one, and a fill with repeats only where the puzzle is
/// plainly not a newspaper's with a slip or two in it. Where there is no fill at all, the conflict
/// is under the rules that the puzzle seems to be meant for.
pub fn solve_auto<'p>(puzzle: &'p Puzzle, budget: &Budget) -> Result<Auto<'p>, AutoError> {
    let classic = |outcome| Ok(Auto { rules: Rules::Classic, outcome, fallback: None });
    let work = classic::work_limit(puzzle, CLASSIC_WORK);
    let trouble = match budget.limited(work, || Solution::classic(puzzle, budget))? {
        Some(Ok(solution)) => return classic(Outcome::Solved(solution)),
        decision => decision.and_then(Result::err),
    };
    let outcome = solve(puzzle, Rules::Repeats, budget)?;
    let fallback = match (&outcome, trouble) {
        (Outcome::Solved(_), None) => return Err(Ambiguity::OutOfWork.into()),
        (Outcome::Solved(_), Some(near)) if slips::may_explain(puzzle, near, budget)? => {
            let conflict = conflict::explain(puzzle, near, budget)?;
            return Err(Ambiguity::Slip(Box::new(conflict)).into());
        }
        (Outcome::Solved(_), Some(near)) => Some(Fallback {
            cause: FallbackCause::Unsolvable,
            message: wording::needs_repeats(puzzle, near),
        }),
        (Outcome::Unsolvable(_), Some(near)) if slips::may_explain_runs(puzzle, budget)? => {
            drop(outcome);
            return classic(Outcome::Unsolvable(conflict::explain(puzzle, near, budget)?));
        }
        (Outcome::Unsolvable(_), _) => None,
    };
    Ok(Auto { rules: Rules::Repeats, outcome, fallback })
}
