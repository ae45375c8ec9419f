//! Solving under the rules that the caller names.

use super::{Conflict, Digits, Puzzle, Rules, classic, flow};
use crate::{Budget, Interrupted};

/// A fill, or the reason that there is none.
pub enum Outcome<'p> {
    /// The puzzle has a solution.
    Solved(Solution<'p>),
    /// The puzzle has none.
    Unsolvable(Conflict),
}

/// One solution, which can say more about itself on request.
pub struct Solution<'p> {
    puzzle: &'p Puzzle,
    rules: Rules,
    digits: Digits,
}

/// Fills `puzzle`, or shows that it cannot be done.
pub fn solve<'p>(
    puzzle: &'p Puzzle,
    rules: Rules,
    budget: &Budget,
) -> Result<Outcome<'p>, Interrupted> {
    let found = match rules {
        Rules::Classic => classic::solve(puzzle, budget)?,
        Rules::Repeats => flow::solve(puzzle, budget)?,
    };
    Ok(found.map_or_else(Outcome::Unsolvable, |digits| {
        Outcome::Solved(Solution { puzzle, rules, digits })
    }))
}

impl Solution<'_> {
    /// The fill, givens included.
    pub fn digits(&self) -> &Digits {
        &self.digits
    }

    /// Another fill under the same rules, unless this one is unique.
    pub fn alternative(&mut self, budget: &Budget) -> Result<Option<Digits>, Interrupted> {
        match self.rules {
            Rules::Classic => classic::alternative(self.puzzle, &self.digits, budget),
            Rules::Repeats => flow::alternative(self.puzzle, &self.digits, budget),
        }
    }

    /// The digits that every solution shares, with 0 where solutions differ.
    pub fn forced(&mut self, budget: &Budget) -> Result<Digits, Interrupted> {
        match self.rules {
            Rules::Classic => classic::forced(self.puzzle, &self.digits, budget),
            Rules::Repeats => flow::forced(self.puzzle, &self.digits, budget),
        }
    }
}
