//! Kakuro with repeats, as a flow between across runs and down runs.
//!
//! One [`sweep`] fills the grid and [mends](augment) it on the way, in linear time and with no graph.
//! That solves nearly every puzzle that has a solution. For the rest it leaves a good guess, from
//! which the [`network`] of runs is [peeled](slack) and then settled by [`pseudoflow`]. What is
//! still unmet after that shows a [`cut`]. A solution's [`cycles`] lead to all the others.

mod augment;
mod cut;
mod cycles;
mod network;
mod partial_fill;
mod pseudoflow;
mod residual;
mod slack;
mod sweep;

use super::{Digits, Puzzle};
use crate::{Budget, Interrupted};
pub(super) use cut::Cut;
pub(super) use cycles::{alternative, forced};
use network::Network;
use slack::Slacks;

/// A conflict of this many clues can be read at a glance, so it is not worth finishing the flow.
const SMALL_CONFLICT: usize = 32;

/// A fill, or clues that cannot all be met.
pub(super) fn solve(puzzle: &Puzzle, budget: &Budget) -> Result<Result<Digits, Cut>, Interrupted> {
    let (digits, is_exact) = sweep::fill(puzzle, budget)?;
    if is_exact {
        return Ok(Ok(digits));
    }
    let mut network = Network::new(puzzle, &digits, budget)?;
    drop(digits);
    let slacks = Slacks::new(&network, budget)?;
    if let Some(run) = slacks.out_of_reach() {
        return Ok(Err(cut::out_of_reach(&network, run)));
    }
    if let Some(conflict) = cut::smallest_trap(&network, SMALL_CONFLICT, budget)? {
        return Ok(Err(conflict));
    }
    slacks.peel(&mut network, budget)?;
    pseudoflow::balance(&mut network, budget)?;
    Ok(cut::smallest_trap(&network, usize::MAX, budget)?.map_or_else(|| Ok(network.digits()), Err))
}
