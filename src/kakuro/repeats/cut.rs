//! Contradictions, and the counts that explain them.
//!
//! A set of runs is *closed* if no arc with capacity leaves it. If all its runs have clues and it
//! holds some excess, its raising runs hold all that its other runs allow and are still short,
//! whatever the other clues say. Once the flow is at its most, the runs that an excess can reach
//! are such a set: a connected part of one side of the minimum cut (Ford and Fulkerson, 1956).

use std::hint::select_unpredictable as select;

use super::filled::filled;
use super::network::Network;
use crate::kakuro::Clue;
use crate::kakuro::runs::clues_in_reading_order;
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

/// The smallest contradiction of at most `most` clues that is found on either side of the cut.
pub(super) fn smallest(
    network: &mut Network,
    mut most: usize,
    budget: &Budget,
) -> Result<Option<Cut>, Interrupted> {
    if network.excess.iter().all(|&excess| excess == 0) {
        return Ok(None);
    }
    let mut best = None;
    for _ in Direction::BOTH {
        network.reverse(budget)?;
        if let Some((runs, excess)) = smallest_closed_set(network, most, budget)? {
            most = runs.len() - 1;
            best = Some((runs, network.raising, excess));
        }
    }
    let Some((runs, raising, excess)) = best else { return Ok(None) };
    let runs = runs.iter().map(|&run| network.runs[run as usize]);
    Ok(Some(Cut { clues: clues_in_reading_order(network.puzzle, runs, budget)?, raising, excess }))
}

/// The runs and the excess of the smallest closed set that a search from an excess finds.
fn smallest_closed_set(
    network: &Network,
    mut most: usize,
    budget: &Budget,
) -> Result<Option<(Vec<u32>, i64)>, Interrupted> {
    let count = network.runs.len();
    // A run is reached only once: what leads into an earlier set is no smaller than that is.
    let mut reached_from = filled(NONE, count, budget)?;
    let mut queue = filled(0, count + 1, budget)?;
    let (mut best, mut end) = (None, 0);
    'roots: for root in (0..count as u32).filter(|&run| network.excess[run as usize] > 0) {
        if reached_from[root as usize] != NONE {
            continue;
        }
        let (start, mut next) = (end, end);
        let mut excess = 0;
        reached_from[root as usize] = root;
        queue[end] = root;
        end += 1;
        while next < end {
            let run = queue[next] as usize;
            next += 1;
            excess += i64::from(network.excess[run]);
            budget.spend(network.runs[run].len as usize)?;
            let mut leaks = false;
            for arc in &network.arcs[network.arcs_of(run)] {
                let reached = &mut reached_from[arc.head()];
                let is_new = (arc.capacity() > 0) & (*reached == NONE);
                *reached = select(is_new, root, *reached);
                leaks |= (arc.capacity() > 0) & (*reached != root);
                queue[end] = arc.head() as u32;
                end += usize::from(is_new);
            }
            if leaks || end - start > most || network.runs[run].sum == 0 {
                continue 'roots;
            }
        }
        if excess > 0 {
            most = end - start - 1;
            best = Some((start..end, excess));
        }
    }
    Ok(best.map(|(part, excess)| (queue[part].to_vec(), excess)))
}
