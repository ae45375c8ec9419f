//! Contradictions, and the counts that explain them.
//!
//! A *trap* is a set of clued runs that holds some excess and has no arc out. Its raising runs then
//! hold all that its other runs allow, and still lack that excess, whatever the other clues say.
//! Once the flow is at its most, the runs that an excess can reach are a trap: a connected part of
//! one side of the minimum cut.

use std::hint::select_unpredictable as select;

use super::network::{Network, filled};
use crate::kakuro::Clue;
use crate::kakuro::bits::bits;
use crate::{Budget, Direction, Interrupted};

const NONE: u32 = u32::MAX;

/// Clues that cannot all be met, even if digits may repeat.
pub struct Cut {
    /// In reading order.
    pub clues: Vec<Clue>,
    /// Of several clues, those that go this way need more than the others allow.
    pub raising: Direction,
    /// How much more they need.
    pub excess: i64,
}

/// The clue of `run`, which it cannot reach on its own.
pub(super) fn out_of_reach(network: &Network, run: usize) -> Cut {
    let clue = network.runs.clue(&network.runs.all()[run]);
    Cut { clues: vec![clue], raising: clue.direction, excess: 0 }
}

/// The smallest trap of at most `most` runs that is found from an unmet run, on either side.
pub(super) fn smallest_trap(
    network: &Network,
    mut most: usize,
    budget: &Budget,
) -> Result<Option<Cut>, Interrupted> {
    // A run is reached only once: what leads into an earlier set is no smaller than that is.
    let mut reached_from = filled(NONE, network.run_count(), budget)?;
    let (mut best, mut queue, mut end) = (None, filled(0, network.run_count() + 1, budget)?, 0);
    'roots: for root in network.unmet() {
        budget.spend(1)?;
        if reached_from[root] != NONE {
            continue;
        }
        let is_across = network.sign(root, Direction::Across) * network.lack(root) > 0;
        let raising = if is_across { Direction::Across } else { Direction::Down };
        let (start, mut next, mut excess, mut leaks) = (end, end, 0, false);
        (reached_from[root], queue[end], end) = (root as u32, root as u32, end + 1);
        while next < end {
            let run = queue[next] as usize;
            let (sign, cells) =
                (network.sign(run, raising), network.runs.cells(&network.runs.all()[run]));
            (next, excess) = (next + 1, excess + i64::from(sign * network.lack(run)));
            budget.spend(cells.len())?;
            for cell in cells {
                let other = network.crossing(run, cell);
                let (is_arc, from) = (network.room(cell, sign) > 0, reached_from[other]);
                let is_new = is_arc & (from == NONE);
                reached_from[other] = select(is_new, root as u32, from);
                leaks |= is_arc & (reached_from[other] != root as u32);
                queue[end] = other as u32;
                end += usize::from(is_new);
            }
            if leaks || end - start > most || !network.is_clued(run) {
                continue 'roots;
            }
        }
        if excess > 0 {
            most = end - start - 1;
            best = Some((start..end, raising, excess));
        }
    }
    drop(reached_from);
    let Some((part, raising, excess)) = best else { return Ok(None) };
    Ok(Some(Cut { clues: in_reading_order(network, &queue[part], budget)?, raising, excess }))
}

/// A trap can hold millions of clues: too many to sort between two looks at the budget.
fn in_reading_order(
    network: &Network,
    trap: &[u32],
    budget: &Budget,
) -> Result<Vec<Clue>, Interrupted> {
    let (sums, cols) = (network.puzzle.sums(), network.puzzle.cols());
    let mut chosen = vec![0_u64; (2 * sums.len()).div_ceil(64)];
    for &run in trap {
        budget.spend(1)?;
        let line = &network.runs.all()[run as usize];
        let side = 2 * (line.first as usize - network.runs.step(line)) + line.direction as usize;
        chosen[side / 64] |= 1 << (side % 64);
    }
    let mut clues = Vec::with_capacity(trap.len());
    for (word, sides) in chosen.into_iter().enumerate() {
        for bit in bits(sides) {
            budget.spend(1)?;
            let side = 64 * word + bit;
            let (at, direction) = (side / 2, [Direction::Across, Direction::Down][side % 2]);
            clues.push(Clue { row: at / cols, col: at % cols, direction, sum: sums[at][side % 2] });
        }
    }
    Ok(clues)
}
