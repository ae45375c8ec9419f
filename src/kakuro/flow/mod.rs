//! Kakuro with repeats, as a flow between across runs and down runs.

mod conflict;
mod cycles;
mod network;
mod sweep;

use super::runs::Runs;
use super::{Conflict, Digits, Puzzle};
use crate::{Budget, Interrupted};
pub(super) use cycles::{alternative, forced};
use network::Network;
use sweep::Sweep;

/// A fill, or clues that cannot all be met.
pub(super) fn solve(
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Result<Digits, Conflict>, Interrupted> {
    let runs = Runs::find(puzzle, budget)?;
    if let Some(conflict) = conflict::out_of_reach(puzzle, &runs, budget)? {
        return Ok(Err(conflict));
    }
    let mut network = Network::guess(puzzle, runs, budget)?;
    let mut sweep = Sweep::new(&network, |_| true);
    for run in 0..network.lack.len() {
        sweep.settle(&mut network, run, budget)?;
    }
    Ok(conflict::smallest(&network, budget)?.map_or_else(|| Ok(network.digits()), Err))
}
