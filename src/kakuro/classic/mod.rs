//! Newspaper Kakuro, in which no digit repeats in a run.
//!
//! Exact filtering of each run ([`digits`], [`propagate`]) [settles](settle) nearly every published
//! puzzle. The cells left [`open`] are guessed ([`belief`], [`balance`]), then mended a [`window`] at
//! a time by a [`search`] that learns clauses. Where there is no fill, [`core`] finds a few
//! clues to blame.

mod balance;
mod belief;
mod core;
pub(super) mod digits;
mod open;
mod propagate;
mod search;
mod settle;
mod window;

use super::runs::{self, SumRun};
use super::{Conflict, Digits, Puzzle};
use crate::{Budget, Interrupted};
use open::{Failure, Open};
use propagate::Model;

/// What came of looking for a fill.
pub(super) enum Decision {
    Solved(Digits, Candidates),
    Unsolvable(Refutation),
    OutOfWork,
}

/// The digits that propagation left to each cell, from which other fills are sought.
pub(super) struct Candidates(Option<Open>);

/// The knowledge that there is no fill, before any work has gone into explaining it.
pub(super) struct Refutation(Contradiction);

enum Contradiction {
    /// A run that is too long or has an impossible sum.
    In(SumRun),
    /// The runs at which it came to light.
    Near(Model, Vec<u32>),
}

/// Looks for a fill with about `work` at most. The limit has no bearing on which fill is found.
pub(super) fn decide(puzzle: &Puzzle, work: u64, budget: &Budget) -> Result<Decision, Interrupted> {
    let refuted = |contradiction| Decision::Unsolvable(Refutation(contradiction));
    let mut network = match Model::of(puzzle, budget)? {
        Ok(network) => network,
        Err(line) => return Ok(refuted(Contradiction::In(line))),
    };
    let until = budget.spent().saturating_add(work);
    let found = match settle::settle(puzzle, &mut network, until, budget)? {
        Ok(digits) if network.is_settled() => Ok((digits, None)),
        Ok(mut digits) => {
            let open = Open::new(&network, &digits, budget)?;
            open.fill(&network, &mut digits, until, budget)?.map(|()| (digits, Some(open)))
        }
        Err(failure) => Err(failure),
    };
    Ok(match found {
        Ok((digits, open)) => Decision::Solved(digits, Candidates(open)),
        Err(Failure::Refuted(runs)) => refuted(Contradiction::Near(network, runs)),
        Err(Failure::OutOfWork) => Decision::OutOfWork,
    })
}

/// Whether no run is past nine cells, and at most `slips` sums need a repeat.
pub(super) fn is_plausible(puzzle: &Puzzle, slips: usize) -> bool {
    let mut found = 0;
    runs::scan(puzzle).all(|SumRun { len, sum, .. }| {
        found +=
            usize::from(digits::usable(len as usize, sum) == 0 && (len..=9 * len).contains(&sum));
        len as usize <= digits::LONGEST && found <= slips
    })
}

impl Refutation {
    /// Where the trouble lies, on one line, at no cost.
    pub fn summary(&self, puzzle: &Puzzle) -> String {
        match &self.0 {
            Contradiction::In(line) => core::describe(puzzle, *line),
            Contradiction::Near(network, runs) => {
                let run = core::name(puzzle, network.line(puzzle, runs[0]));
                format!("every fill repeats a digit: the contradiction came to light at {run}")
            }
        }
    }

    /// A small set of clues to blame.
    pub fn conflict(self, puzzle: &Puzzle, budget: &Budget) -> Result<Conflict, Interrupted> {
        match self.0 {
            Contradiction::In(line) => Ok(core::of_line(puzzle, line)),
            Contradiction::Near(network, runs) => core::near(puzzle, network, &runs, budget),
        }
    }
}

impl Candidates {
    fn vary(
        &self,
        digits: &Digits,
        budget: &Budget,
        found: impl FnMut(&[(usize, u8)]) -> bool,
    ) -> Result<(), Interrupted> {
        self.0.as_ref().map_or(Ok(()), |open| open.vary(digits, budget, found))
    }

    /// Another fill, unless `digits` is the only one.
    pub fn alternative(
        &self,
        digits: &Digits,
        budget: &Budget,
    ) -> Result<Option<Digits>, Interrupted> {
        let mut other = None;
        self.vary(digits, budget, |changes| {
            let other = other.insert(digits.clone()).cells_mut();
            changes.iter().for_each(|&(cell, digit)| other[cell] = digit);
            false
        })?;
        Ok(other)
    }

    /// The digits that every fill shares, with 0 where fills differ.
    pub fn forced(&self, digits: &Digits, budget: &Budget) -> Result<Digits, Interrupted> {
        let mut forced = digits.clone();
        self.vary(digits, budget, |changes| {
            changes.iter().for_each(|&(cell, _)| forced.cells_mut()[cell] = 0);
            true
        })?;
        Ok(forced)
    }
}
