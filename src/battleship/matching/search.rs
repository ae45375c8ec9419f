//! A greedy start and breadth-first searches, which finish most boards in a few passes' worth of work.

use super::adjacency::{Adjacency, BATCH, FREE, Matching};
use crate::{Budget, Interrupted};

/// The first pass puts off a search that visits more left nodes than this, so that a few long
/// searches cannot crowd out the many short ones.
const SHORT_SEARCH: usize = 64;

/// A pass ends once it is on course to visit every edge more than this many times, which is about
/// what push-relabel costs at the least.
const VISITS_PER_EDGE: u64 = 4;

/// Work that a pass may do in any case: on a small graph, searching beats setting up push-relabel.
const HEAD_START: u64 = 4096;

/// In `seen`, a node that a failed search reached. No augmenting path will ever cross it.
const RETIRED: u32 = u32::MAX;

/// Returns a matching, and those of its free left nodes that may still start an augmenting path.
pub(super) fn match_nearby(
    edges: &Adjacency,
    budget: &Budget,
) -> Result<(Matching, Vec<u32>), Interrupted> {
    let (matching, mut free) = greedy(edges, budget)?;
    let free_rights = edges.target_count() - (edges.nodes().len() - free.len());
    if free.is_empty() || free_rights == 0 {
        return Ok((matching, Vec::new()));
    }
    let (seen, queue) = (vec![0; edges.target_count()], Vec::with_capacity(edges.nodes().len()));
    let mut search = Search { edges, matching, seen, free_rights, stamp: 0, queue };
    let size = edges.edge_count() as u64;
    for reach in [SHORT_SEARCH, usize::MAX] {
        let (roots, started) = (std::mem::take(&mut free), budget.spent());
        let share = VISITS_PER_EDGE * size / roots.len().max(1) as u64;
        for (done, &root) in roots.iter().enumerate() {
            if search.free_rights == 0 {
                return Ok((search.matching, Vec::new()));
            } else if budget.spent() - started > HEAD_START + size / 4 + share * done as u64 {
                free.extend(&roots[done..]);
                break;
            } else if !search.settle(root, reach, budget)? {
                free.push(root);
            }
        }
    }
    Ok((search.matching, free))
}

/// Takes the left nodes from the last, and gives each its last free neighbour. On a board, that
/// sweeps upwards and picks the down run which will end soonest (Glover, 1967).
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn greedy(edges: &Adjacency, budget: &Budget) -> Result<(Matching, Vec<u32>), Interrupted> {
    let (mut matching, mut free) =
        (Matching::empty(edges), Vec::with_capacity(edges.nodes().len()));
    let mut order: Vec<u32> = edges.nodes().rev().collect();
    // Where most runs cross, place means nothing, and the nodes with least choice go first.
    if 3 * edges.edge_count() > order.len() * edges.target_count() {
        order.sort_by_key(|&left| edges.of(left).len());
    }
    // A free node's number plus one, and 0 for one that is taken.
    let mut offers: Vec<u32> = (1..edges.target_count() as u32 + 1).collect();
    let best_offer = |left, offers: &[u32]| {
        edges.of(left).iter().map(|&right| offers[right as usize]).fold(0, u32::max)
    };
    let degree = edges.edge_count() / order.len().max(1);
    let mut chosen = [0; BATCH];
    // Choosing for several nodes before any takes lets the reads overlap. Long lists would clash.
    for batch in order.chunks(if degree < 16 { BATCH } else { 1 }) {
        budget.spend(batch.len() * degree)?;
        for (offer, &left) in chosen.iter_mut().zip(batch) {
            *offer = best_offer(left, &offers);
        }
        for (&left, &(mut offer)) in batch.iter().zip(&chosen) {
            if offer > 0 && offers[offer as usize - 1] == 0 {
                offer = best_offer(left, &offers);
            }
            if let Some(right) = offer.checked_sub(1) {
                offers[right as usize] = 0;
                matching.join(left, right);
            } else {
                free.push(left);
            }
        }
    }
    Ok((matching, free))
}

struct Search<'g> {
    edges: &'g Adjacency,
    matching: Matching,
    free_rights: usize,
    /// For each right node, the stamp of the last search to reach it.
    seen: Vec<u32>,
    stamp: u32,
    /// Left nodes, each with the place in the queue of the one before it on its path.
    queue: Vec<(u32, u32)>,
}

impl Search<'_> {
    /// Matches `root`, or shows that it never can be. False if that takes more than `reach` nodes.
    fn settle(&mut self, root: u32, reach: usize, budget: &Budget) -> Result<bool, Interrupted> {
        self.stamp += 1;
        let (matching, stamp) = (&mut self.matching, self.stamp);
        let (seen, queue) = (&mut self.seen[..], &mut self.queue);
        queue.clear();
        queue.push((root, FREE));
        let mut head = 0;
        while head < queue.len() {
            if head == reach {
                return Ok(false);
            }
            let neighbours = self.edges.of(queue[head].0);
            budget.spend(neighbours.len())?;
            for &right in neighbours {
                let mate = matching.of_right[right as usize];
                if mate == FREE {
                    let (mut place, mut taken) = (head as u32, right);
                    while let Some(&(left, before)) = queue.get(place as usize) {
                        let released = matching.of_left[left as usize];
                        matching.join(left, taken);
                        (place, taken) = (before, released);
                    }
                    self.free_rights -= 1;
                    return Ok(true);
                }
                if seen[right as usize] < stamp {
                    seen[right as usize] = stamp;
                    queue.push((mate, head as u32));
                }
            }
            head += 1;
        }
        for &(left, _) in &queue[1..] {
            seen[matching.of_left[left as usize] as usize] = RETIRED;
        }
        Ok(true)
    }
}
