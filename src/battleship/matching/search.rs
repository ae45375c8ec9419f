//! A greedy start, and then a breadth-first search for an augmenting path from each free left node.
//!
//! That finishes most boards in a few passes' worth of work, and up to four times as fast as
//! push-relabel does from the same start. A node that a failed search has reached lies on no
//! augmenting path, then or later, so all failed searches together take linear time.

use std::array::from_fn;

use super::adjacency::{Adjacency, FREE, Matching};
use crate::{Budget, Interrupted};

/// The searches end once they are on course to visit every edge more than this many times, which
/// is about what push-relabel costs at the least.
const VISITS_PER_EDGE: u64 = 4;

/// Work that they may do in any case: on a small graph, searching beats setting up push-relabel.
const HEAD_START: u64 = 8192;

/// In `seen`, a node that a failed search reached.
const RETIRED: u32 = u32::MAX;

/// Returns a matching, and those of its free left nodes that may still start an augmenting path.
pub(super) fn match_nearby(
    edges: &Adjacency,
    budget: &Budget,
) -> Result<(Matching, Vec<u32>), Interrupted> {
    let (matching, mut free) = greedy(edges, budget)?;
    let mut free_rights = edges.target_count() - (edges.nodes().len() - free.len());
    let seen = vec![0; edges.target_count()];
    let queue = Vec::with_capacity(edges.nodes().len());
    let mut search = Search { edges, matching, seen, queue };
    let size = edges.edge_count() as u64;
    let share = VISITS_PER_EDGE * size / free.len().max(1) as u64;
    let mut allowed = budget.spent() + HEAD_START + size / 4;
    let mut done = 0;
    while done < free.len() && budget.spent() <= allowed {
        if free_rights > 0 {
            free_rights -= usize::from(search.augment(free[done], done as u32 + 1, budget)?);
        }
        allowed += share;
        done += 1;
    }
    free.drain(..done);
    Ok((search.matching, free))
}

/// Takes the left nodes from the last, and gives each its last free neighbour. On a board, that
/// sweeps upwards and picks the down run which will end soonest (Glover, 1967).
fn greedy(edges: &Adjacency, budget: &Budget) -> Result<(Matching, Vec<u32>), Interrupted> {
    let mut matching = Matching::empty(edges);
    let mut free = Vec::new();
    let mut order: Vec<u32> = edges.nodes().rev().collect();
    // Where most runs cross, place means nothing, and the nodes with least choice go first.
    if 3 * edges.edge_count() > order.len() * edges.target_count() {
        order.sort_by_key(|&left| edges.of(left).len());
    }
    // A free node's number plus one, and 0 for one that is taken.
    let mut offers: Vec<u32> = (1..edges.target_count() as u32 + 1).collect();
    for left in order {
        budget.spend(edges.of(left).len())?;
        if let Some(right) = best_offer(edges.of(left), &offers).checked_sub(1) {
            offers[right as usize] = 0;
            matching.join(left, right);
        } else {
            free.push(left);
        }
    }
    Ok((matching, free))
}

/// Reads four at each end, some of them twice, so that a short list needs no branch on its length.
#[inline(always)]
fn best_offer(neighbours: &[u32], offers: &[u32]) -> u32 {
    let best_of =
        |four: [u32; 4]| four.map(|right| offers[right as usize]).into_iter().fold(0, u32::max);
    let last = neighbours.len() - 1;
    let front = best_of(from_fn(|at| neighbours[at.min(last)]));
    let back = best_of(from_fn(|at| neighbours[last.saturating_sub(at)]));
    let middle = if last < 8 { &[] } else { neighbours[4..].as_chunks().0 };
    middle.iter().map(|&four| best_of(four)).fold(front.max(back), u32::max)
}

struct Search<'g> {
    edges: &'g Adjacency,
    matching: Matching,
    /// For each right node, the stamp of the last search to reach it.
    seen: Vec<u32>,
    /// Left nodes, each with the place in the queue of the one before it on its path.
    queue: Vec<(u32, u32)>,
}

impl Search<'_> {
    /// Matches `root`, unless it never can be. Each search needs a higher `stamp` than the last.
    fn augment(&mut self, root: u32, stamp: u32, budget: &Budget) -> Result<bool, Interrupted> {
        let Self { edges, matching, seen, queue } = self;
        queue.clear();
        queue.push((root, FREE));
        let mut head = 0;
        while let Some(&(node, _)) = queue.get(head as usize) {
            budget.spend(edges.of(node).len())?;
            for &right in edges.of(node) {
                if seen[right as usize] >= stamp {
                    continue;
                }
                seen[right as usize] = stamp;
                let mate = matching.of_right[right as usize];
                if mate == FREE {
                    let (mut place, mut taken) = (head, right);
                    while let Some(&(left, before)) = queue.get(place as usize) {
                        let released = matching.of_left[left as usize];
                        matching.join(left, taken);
                        (place, taken) = (before, released);
                    }
                    return Ok(true);
                }
                queue.push((mate, head));
                // On a large graph, the cache miss then overlaps with those of the nodes before it.
                std::hint::black_box(edges.of(mate)[0]);
            }
            head += 1;
        }
        for &(left, _) in &queue[1..] {
            seen[matching.of_left[left as usize] as usize] = RETIRED;
        }
        Ok(false)
    }
}
