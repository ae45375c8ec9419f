//! A greedy start, and then a breadth-first search for an augmenting path from each free left node.
//!
//! That finishes most boards in a few passes' worth of work, and up to four times as fast as
//! push-relabel does from the same start. A node that a failed search has reached lies on no
//! augmenting path, then or later, so all failed searches together take linear time.

use std::array::from_fn;

use super::adjacency::{Adjacency, FREE};
use crate::{Budget, Interrupted};

/// The searches end once they are on course to visit every edge more than this many times, which
/// is about what push-relabel costs at the least.
const VISITS_PER_EDGE: u64 = 3;

/// Work that they may do in any case: on a small graph, searching beats setting up push-relabel.
const HEAD_START: u64 = 8192;

/// Marks the mate of a right node that this search or a failed one has reached.
const REACHED: u32 = !FREE;

/// Marks the offer of a right node that has few edges, so that it beats the others.
const SCARCE: u32 = !FREE;

/// Returns a matching, and those of its free left nodes that may still start an augmenting path.
pub fn match_nearby(
    edges: &Adjacency,
    budget: &Budget,
) -> Result<(Vec<u32>, Vec<u32>), Interrupted> {
    let (mut mates, free) = greedy(edges, budget)?;
    let mut free_right = edges.target_count + free.len() - edges.nodes().len();
    let mut queue = vec![Step::default(); edges.nodes().len() + 1];
    let size = edges.targets.len() as u64;
    let share = VISITS_PER_EDGE * size / free.len().max(1) as u64;
    let mut allowed = budget.spent() + HEAD_START + size / 4;
    let mut free = free.into_iter();
    while budget.spent() <= allowed
        && let Some(root) = free.next()
    {
        if free_right > 0 && augment(edges, root, &mut mates, &mut queue, budget)? {
            free_right -= 1;
        }
        allowed += share;
    }
    mates.iter_mut().for_each(|mate| *mate &= !REACHED);
    Ok((mates, free.collect()))
}

/// Takes the left nodes from the last, and gives each its last free neighbour. On a board, that
/// sweeps upwards and picks the down run which will end soonest (Glover, 1967).
fn greedy(edges: &Adjacency, budget: &Budget) -> Result<(Vec<u32>, Vec<u32>), Interrupted> {
    let mut mates = vec![FREE; edges.target_count];
    let mut free = Vec::new();
    let mut order: Vec<u32> = edges.nodes().rev().collect();
    // A free node's number plus one, and 0 for one that is taken.
    let mut offers: Vec<u32> = (1..mates.len() as u32 + 1).collect();
    let sparseness = order.len() * mates.len() / edges.targets.len().max(1);
    if sparseness < 3 {
        // Where most runs cross, place means nothing, and the nodes with least choice go first.
        order.sort_by_key(|&left| edges.of(left).len());
    } else if sparseness < 30 {
        // Where many do, the right nodes with fewer edges than most are taken first, as a search
        // would be slow to find them. That saves a small `open` board a sixth of its time.
        let mut degrees = vec![0; mates.len()];
        edges.targets.iter().step_by(3).for_each(|&right| degrees[right as usize] += 3);
        let mean = edges.targets.len() / mates.len();
        for (offer, degree) in offers.iter_mut().zip(degrees) {
            *offer |= SCARCE * u32::from(degree < mean);
        }
    }
    for left in order {
        budget.spend(edges.of(left).len())?;
        if let Some(right) = (best_offer(edges.of(left), &offers) & !SCARCE).checked_sub(1) {
            offers[right as usize] = 0;
            mates[right as usize] = left;
        } else {
            free.push(left);
        }
    }
    Ok((mates, free))
}

/// Reads four at each end, some of them twice, so that a short list needs no branch on its length.
/// That saves small boards up to a tenth of their time.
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

/// A matched edge that a search has crossed.
#[derive(Clone, Copy, Default)]
struct Step {
    left: u32,
    right: u32,
    /// The place in the queue of the step before it on its path.
    before: u32,
}

/// Matches `root`, unless it never can be, and says whether it did.
fn augment(
    edges: &Adjacency,
    root: u32,
    mates: &mut [u32],
    queue: &mut [Step],
    budget: &Budget,
) -> Result<bool, Interrupted> {
    queue[0] = Step { left: root, right: FREE, before: FREE };
    let (mut head, mut end) = (0, 1);
    while head < end {
        // On a large graph, this overlaps a later node's cache misses with this one's.
        std::hint::black_box(edges.of(queue[(head + 2).min(end - 1)].left)[0]);
        let neighbours = edges.of(queue[head].left);
        budget.spend(neighbours.len())?;
        // Whether a node is new can be predicted along a path, and in a long list, where few are.
        // Elsewhere nothing branches on it.
        let is_predictable = !(3..=40).contains(&neighbours.len());
        for &right in neighbours {
            let left = mates[right as usize];
            if is_predictable && left >= REACHED {
                continue;
            }
            if left == FREE {
                // Only a failed search keeps its marks.
                queue[1..end].iter().for_each(|step| mates[step.right as usize] = step.left);
                let (mut place, mut taken) = (head, right);
                while let Some(step) = queue.get(place) {
                    mates[taken as usize] = step.left;
                    (place, taken) = (step.before as usize, step.right);
                }
                return Ok(true);
            }
            mates[right as usize] = left | REACHED;
            queue[end] = Step { left, right, before: head as u32 };
            end += usize::from(left < REACHED);
        }
        head += 1;
    }
    Ok(false)
}
