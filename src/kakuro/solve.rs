//! Solving under the rules that the caller names.

use std::fmt;

use super::classic::{self, Candidates, Decision};
use super::{Conflict, Digits, Puzzle, Rules, conflict, repeats, wording};
use crate::{Budget, Interrupted};

/// A fill, or the reason that there is none.
#[derive(Debug)]
pub enum Outcome<'p> {
    /// The puzzle has a solution.
    Solved(Solution<'p>),
    /// The puzzle has none.
    Unsolvable(Conflict),
}

/// One solution, which can say more about itself on request.
pub struct Solution<'p> {
    puzzle: &'p Puzzle,
    digits: Digits,
    /// Under classic rules, where it took a search.
    candidates: Option<Box<Candidates>>,
    is_known_unique: bool,
}

/// Fills `puzzle`, or shows that it cannot be done.
pub fn solve<'p>(
    puzzle: &'p Puzzle,
    rules: Rules,
    budget: &Budget,
) -> Result<Outcome<'p>, Interrupted> {
    Ok(match rules {
        Rules::Classic => match Solution::classic(puzzle, budget)? {
            Ok(solution) => Outcome::Solved(solution),
            Err(near) => Outcome::Unsolvable(conflict::explain(puzzle, near, budget)?),
        },
        Rules::Repeats => match repeats::solve(puzzle, budget)? {
            Ok(digits) => Outcome::Solved(Solution::with_repeats(puzzle, digits)),
            Err(cut) => Outcome::Unsolvable(wording::of_cut(puzzle, cut)),
        },
    })
}

/// Like [`solve`], but spends nothing on explaining why there is no solution.
pub fn find_solution<'p>(
    puzzle: &'p Puzzle,
    rules: Rules,
    budget: &Budget,
) -> Result<Option<Solution<'p>>, Interrupted> {
    Ok(match rules {
        Rules::Classic => Solution::classic(puzzle, budget)?.ok(),
        Rules::Repeats => repeats::solve(puzzle, budget)?
            .ok()
            .map(|digits| Solution::with_repeats(puzzle, digits)),
    })
}

impl fmt::Debug for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("digits", &self.digits).finish_non_exhaustive()
    }
}

impl<'p> Solution<'p> {
    pub(super) fn classic(puzzle: &'p Puzzle, budget: &Budget) -> Decision<Self> {
        Ok(classic::solve(puzzle, budget)?.map(|(digits, candidates)| Self {
            puzzle,
            digits,
            is_known_unique: candidates.is_none(),
            candidates: candidates.map(Box::new),
        }))
    }

    fn with_repeats(puzzle: &'p Puzzle, digits: Digits) -> Self {
        Self { puzzle, digits, candidates: None, is_known_unique: false }
    }

    /// The fill, givens included.
    pub fn digits(&self) -> &Digits {
        &self.digits
    }

    /// Another fill under the same rules, unless this one is unique.
    pub fn alternative(&mut self, budget: &Budget) -> Result<Option<Digits>, Interrupted> {
        let other = match &mut self.candidates {
            _ if self.is_known_unique => None,
            Some(candidates) => candidates.alternative(&self.digits, budget)?,
            None => repeats::alternative(self.puzzle, &self.digits, budget)?,
        };
        self.is_known_unique = other.is_none();
        Ok(other)
    }

    /// The digits that every solution shares, with 0 where solutions differ.
    pub fn forced(&mut self, budget: &Budget) -> Result<Digits, Interrupted> {
        match &mut self.candidates {
            _ if self.is_known_unique => Ok(self.digits.clone()),
            Some(candidates) => candidates.forced(&self.digits, budget),
            None => repeats::forced(self.puzzle, &self.digits, budget),
        }
    }
}
