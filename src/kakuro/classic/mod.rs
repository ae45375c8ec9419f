//! Newspaper Kakuro, in which no digit repeats in a run.
//!
//! Exact filtering of each run ([`digits`]), propagated through the [`model`], settles nearly every
//! published puzzle. The cells that it leaves with several [`candidates`] fall into regions that
//! share no run. The [`cutter`] makes a model of each, for a [`search`] that learns clauses.

mod candidates;
mod cutter;
pub(super) mod digits;
mod model;
mod search;
mod sparse_set;

use super::puzzle::WALL;
use super::runs::{self, Runs, SumRun};
use super::{Digits, Puzzle};
use crate::{Budget, Grid, Interrupted};
pub(super) use candidates::Candidates;
pub(super) use cutter::Cutter;
use digits::{ANY, Domain, is_open, only};
use model::Model;
pub(super) use sparse_set::SparseSet;

/// Under a limit on work, each cell adds this much, so that an easy puzzle is never given up for
/// its size alone.
const WORK_PER_CELL: u64 = 200;

/// What was looked for, or else a cell near which a contradiction came to light.
pub(super) type Decision<T> = Result<Result<T, usize>, Interrupted>;

impl SumRun {
    /// Whether different digits can fill it, givens aside.
    pub fn is_classic(&self) -> bool {
        digits::usable(self.len as usize, self.sum) != 0
    }
}

/// A limit on the work of solving `puzzle`, of which `search` is for its hard parts.
pub(super) fn work_limit(puzzle: &Puzzle, search: u64) -> u64 {
    search + WORK_PER_CELL * puzzle.sums().len() as u64
}

/// A fill, and the candidates for others, unless propagation has shown that there are none.
pub(super) fn solve(puzzle: &Puzzle, budget: &Budget) -> Decision<(Digits, Option<Candidates>)> {
    let domains = match propagate(puzzle, budget)? {
        Ok(domains) => domains,
        Err(near) => return Ok(Err(near)),
    };
    let mut fill = fixed_digits(puzzle, &domains);
    if !domains.iter().fold(false, |any, &domain| any | is_open(domain)) {
        return Ok(Ok((fill, None)));
    }
    let cutter = Cutter::new(Runs::find(puzzle, budget)?.into(), domains);
    let mut candidates = Candidates::new(cutter, budget)?;
    Ok(candidates.complete(&mut fill, budget)?.map(|()| (fill, Some(candidates))))
}

/// The domain of each cell once every run is consistent. If some run is not
/// [classic](SumRun::is_classic), the contradiction is at the start of the first such run.
pub(super) fn propagate(puzzle: &Puzzle, budget: &Budget) -> Decision<Vec<Domain>> {
    // A large grid that is made for repeats has a bad run early on, and is spared the model.
    let mut early_runs = runs::scan(puzzle).take(puzzle.sums().len() / 256);
    if let Some(run) = early_runs.find(|run| !run.is_classic()) {
        return Ok(Err(run.first as usize));
    }
    let mut model = Model::new(initial_domains(puzzle));
    // Not a `for` loop, which would make a call for each run.
    let stop = runs::scan(puzzle).find_map(|run| {
        let usable = digits::usable(run.len as usize, run.sum);
        if usable == 0 {
            return Some(Ok(Err(run.first as usize)));
        }
        model.add_run(run.direction, run.cells(puzzle.cols()), run.sum as u8, usable);
        budget.spend(run.len as usize).err().map(Err)
    });
    if let Some(stop) = stop {
        return stop;
    }
    model.queue_runs();
    while let Some(run) = model.next_pending() {
        if !model.revise(run, budget, |_, _| {})? {
            return Ok(Err(model.runs[run].first_cell()));
        }
    }
    Ok(Ok(model.domains))
}

/// The domain of each cell before any reasoning. A wall has no digit.
pub(super) fn initial_domains(puzzle: &Puzzle) -> Vec<Domain> {
    let domain = |&mark| match mark {
        0 => ANY,
        WALL => 0,
        given => only(given),
    };
    puzzle.marks().cells().iter().map(domain).collect()
}

/// The digit of each cell that has just one left, and 0 for the others.
pub(super) fn fixed_digits(puzzle: &Puzzle, domains: &[Domain]) -> Digits {
    // Not by `lowest`, so that this is vectorised.
    let digit = |&domain| (1..=9).map(|digit| digit * u8::from(domain == only(digit))).sum::<u8>();
    Grid::new(puzzle.cols(), domains.iter().map(digit).collect()).expect("the puzzle's shape")
}
