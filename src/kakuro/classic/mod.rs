//! Newspaper Kakuro, in which no digit repeats in a run.
//!
//! Exact filtering of each run ([`digits`], [`propagate`]) [settles](settle) nearly every published
//! puzzle. The cells left [`open`] are guessed ([`belief`], [`balance`]), then mended a [`window`] at
//! a time by a [`search`] that learns clauses.

mod balance;
mod belief;
pub(super) mod digits;
mod open;
mod propagate;
mod search;
mod settle;
mod window;

use super::runs::SumRun;
use super::{Digits, Puzzle};
use crate::{Budget, Cell, Interrupted};
use open::{Failure, Open};
use propagate::{Constraint, Model};
use search::{Search, SearchResult};

/// What came of looking for a fill.
pub(super) enum Decision {
    Solved(Digits, Candidates),
    /// With an open cell near which the contradiction came to light.
    Unsolvable(Cell),
    OutOfWork,
}

/// The digits that propagation left to each cell, from which other fills are sought.
pub(super) struct Candidates(Option<Open>);

/// Looks for a fill with about `work` at most. The limit has no bearing on which fill is found.
pub(super) fn decide(puzzle: &Puzzle, work: u64, budget: &Budget) -> Result<Decision, Interrupted> {
    let refuted = |run: SumRun| Decision::Unsolvable(puzzle.marks().cell_at(run.first as usize));
    let mut network = match Model::of(puzzle, budget)? {
        Ok(network) => network,
        Err(line) => return Ok(refuted(line)),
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
        Err(Failure::Refuted(runs)) => refuted(network.line(puzzle, runs[0])),
        Err(Failure::OutOfWork) => Decision::OutOfWork,
    })
}

/// Whether `cells`, each with its across and down run and its allowed digits, can be filled so
/// that each run has its entry of `sums`, which is 0 for any sum. `None` if `work` was too little.
pub(super) fn is_fillable(
    cells: &[([u32; 2], u16)],
    sums: &[u32],
    work: u64,
    budget: &Budget,
) -> Result<Option<bool>, Interrupted> {
    let mut runs = vec![Constraint::default(); sums.len()];
    runs.iter_mut().zip(sums).for_each(|(run, &sum)| run.sum = sum as u8);
    for (cell, (through, _)) in (0..).zip(cells) {
        through.iter().for_each(|&run| runs[run as usize].push(cell));
    }
    let (through, domains) = cells.iter().copied().unzip();
    let mut search = Search::new(Model::new(domains, through, runs), vec![5; cells.len()]);
    let result = search.solve(None, budget.spent() + work, budget)?;
    Ok((result != SearchResult::OutOfWork).then_some(result == SearchResult::Solved))
}

impl Candidates {
    fn vary(
        &self,
        digits: &Digits,
        budget: &Budget,
        found: impl FnMut(&[(usize, u8)]) -> bool,
    ) -> Result<(), Interrupted> {
        self.0.as_ref().map_or(Ok(()), |open| open.vary(digits, u64::MAX, budget, found))
    }

    /// Whether `digits` is the only fill, or `None` if `work` was too little to tell.
    pub fn is_unique(
        &self,
        digits: &Digits,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<bool>, Interrupted> {
        let Some(open) = &self.0 else { return Ok(Some(true)) };
        let (until, mut is_unique) = (budget.spent() + work, true);
        open.vary(digits, until, budget, |_| {
            is_unique = false;
            false
        })?;
        Ok((!is_unique || budget.spent() <= until).then_some(is_unique))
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
