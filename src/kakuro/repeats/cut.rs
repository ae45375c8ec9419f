//! Contradictions, and the counts that explain them.
//!
//! A set of runs is *closed* if no arc with capacity leaves it. If all its runs have clues and it
//! holds some excess, its raising runs hold all that its other runs allow and are still short,
//! whatever the other clues say. Once the flow is at its most, the runs that an excess can reach
//! are such a set: a connected part of one side of the minimum cut (Ford and Fulkerson, 1956).

use std::hint::select_unpredictable as select;

use super::crossings::{UNCLUED, clues};
use super::network::Network;
use crate::kakuro::Clue;
use crate::{Budget, Direction, Interrupted};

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
pub fn smallest(
    network: &mut Network,
    mut most: usize,
    budget: &Budget,
) -> Result<Option<Cut>, Interrupted> {
    let mut cut = None;
    // The second reversal leaves the network as it was.
    for raising in [Direction::Down, Direction::Across] {
        network.reverse();
        let runs = 0..network.excess.len();
        // A run is reached only once: what leads into an earlier set is no smaller than that is.
        // The runs without a clue count as such a set, and 0 means that a run is not reached.
        let mut reached_from = vec![0; runs.len()];
        reached_from[UNCLUED] = u32::MAX;
        let mut best = None;
        for root in runs.filter(|&run| network.excess[run] > 0).map(|run| run as u32) {
            let set = closed_set(network, root, most, &mut reached_from, budget)?;
            if let Some((size, excess @ 1..)) = set {
                most = size - 1;
                best = Some((root, size, excess));
            }
        }
        if let Some((root, size, excess)) = best {
            let mut listed = Vec::with_capacity(size);
            for clue in clues(network.puzzle, |run| reached_from[run] == root).take(size) {
                budget.spend(1)?;
                listed.push(clue);
            }
            cut = Some(Cut { clues: listed, raising, excess });
        }
    }
    Ok(cut)
}

/// How many runs `root` can reach and their excess, if they are at most `most` and all are new.
/// A run that could not meet its clue even if it filled all its arcs is a contradiction by itself.
fn closed_set(
    network: &Network,
    root: u32,
    most: usize,
    reached_from: &mut [u32],
    budget: &Budget,
) -> Result<Option<(usize, i64)>, Interrupted> {
    let capacity: i32 = network.arcs_of(root).iter().map(|arc| arc.capacity()).sum();
    if most > 0 && network.excess[root as usize] > capacity {
        reached_from[root as usize] = root;
        return Ok(Some((1, 1)));
    }
    if reached_from[root as usize] != 0 {
        return Ok(None);
    }
    reached_from[root as usize] = root;
    let mut runs = vec![root];
    let (mut next, mut excess) = (0, 0);
    while let Some(&run) = runs.get(next) {
        next += 1;
        excess += i64::from(network.excess[run as usize]);
        let arcs = network.arcs_of(run);
        budget.spend(arcs.len())?;
        let mut leaks = false;
        for arc in arcs {
            let reached = &mut reached_from[arc.head()];
            let is_new = (arc.capacity() > 0) & (*reached == 0);
            *reached = select(is_new, root, *reached);
            leaks |= (arc.capacity() > 0) & (*reached != root);
            // Whether a run is new cannot be predicted, so each is written and may be taken back.
            runs.push(arc.head() as u32);
            runs.truncate(runs.len() - usize::from(!is_new));
        }
        if leaks || runs.len() > most {
            return Ok(None);
        }
    }
    Ok(Some((runs.len(), excess)))
}
