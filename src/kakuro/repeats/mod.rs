//! Kakuro with repeats, as a flow between across runs and down runs.
//!
//! One [`sweep`] fills the grid, and puts each wrong run right along [augmenting](augment) paths.
//! That takes linear time and no graph, and solves nearly every puzzle that has a solution. For
//! the rest it leaves a good guess, from which [`push_relabel`] finishes the flow in the
//! [`network`] of runs. What is still unmet after that shows a [`cut`]. A solution's cycles lead
//! to all the [`others`].

mod augment;
mod crossings;
mod cut;
mod network;
mod others;
mod partial_fill;
mod plan;
mod push_relabel;
mod sweep;

use super::{Digits, Puzzle};
use crate::{Budget, Interrupted};
pub(super) use cut::Cut;
use network::Network;
pub(super) use others::{alternative, forced};

/// A conflict of this many clues can be read at a glance, so it is not worth finishing the flow.
const SMALL_CONFLICT: usize = 32;

/// A fill, or clues that cannot all be met.
pub(super) fn solve(puzzle: &Puzzle, budget: &Budget) -> Result<Result<Digits, Cut>, Interrupted> {
    let (digits, is_exact) = sweep::fill(puzzle, budget)?;
    if is_exact {
        return Ok(Ok(digits));
    }
    let network = &mut Network::new(puzzle, &digits, budget)?;
    if let Some(cut) = cut::smallest(network, SMALL_CONFLICT, budget)? {
        return Ok(Err(cut));
    }
    push_relabel::maximise(network, budget)?;
    let cut = cut::smallest(network, usize::MAX, budget)?;
    Ok(cut.map_or_else(|| Ok(network.digits()), Err))
}
