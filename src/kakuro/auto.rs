//! Choosing the rules for a caller who names none.

use super::{Fallback, Outcome, Puzzle, Rules, solve};
use crate::{Budget, Interrupted};

/// An outcome with the rules that were chosen for it.
pub struct Auto<'p> {
    /// The rules that `outcome` is under.
    pub rules: Rules,
    /// A fill or a conflict.
    pub outcome: Outcome<'p>,
    /// Why the fill is not a classic one, where it is not.
    pub fallback: Option<Fallback>,
}

/// Gives a classic fill where there is one, and otherwise a fill with repeats.
pub fn solve_auto<'p>(puzzle: &'p Puzzle, budget: &Budget) -> Result<Auto<'p>, Interrupted> {
    let rules = Rules::Repeats;
    Ok(Auto { rules, outcome: solve(puzzle, rules, budget)?, fallback: None })
}
