//! FIFO push-relabel (Kaya, Langguth, Manne and Uçar, 2011), for graphs whose augmenting paths are
//! long, such as those of a large `lattice` or `open` board.
//!
//! A right node's *distance* is never more than the number of matched edges on an alternating path
//! from it to a free right node. An *active* left node takes its nearest neighbour, whose old mate
//! becomes active in turn. The only way on from that neighbour is now through its new mate, so its
//! distance becomes one more than that of the second nearest. Now and then a breadth-first search
//! makes all distances exact, which also shows the active nodes that can never be matched.

use std::hint::black_box;
use std::mem::replace;

use super::adjacency::{Adjacency, FREE, mates_of_left};
use crate::{Budget, Interrupted};

const UNREACHABLE: u32 = u32::MAX;

/// Distances go stale quickly: a search pays once pushes have cost this share of the last one.
const PUSH_PERCENT: u64 = 50;

/// How many nodes are looked up together.
const BATCH: usize = 32;

/// Matches as many of `active` as can be. No other free left node may start an augmenting path.
pub fn finish(
    edges: &Adjacency,
    mates: &mut [u32],
    mut active: Vec<u32>,
    budget: &Budget,
) -> Result<(), Interrupted> {
    let reversed = edges.reversed(budget)?;
    while !active.is_empty() {
        let before = budget.spent();
        let mut distance = distances(&reversed, mates, budget)?;
        let limit = budget.spent() + (budget.spent() - before) * PUSH_PERCENT / 100;
        while !active.is_empty() && budget.spent() <= limit {
            for batch in active.chunks_mut(BATCH) {
                budget.spend(prefetch(edges, batch))?;
                batch.iter_mut().for_each(|left| *left = push(edges, *left, mates, &mut distance));
            }
            active.retain(|&left| left != FREE);
        }
    }
    Ok(())
}

/// Gives `left` its nearest neighbour. Returns the node that is active in its place, or [`FREE`].
fn push(edges: &Adjacency, left: u32, mates: &mut [u32], distance: &mut [u32]) -> u32 {
    // Each is a neighbour's distance above its number.
    let [mut nearest, mut second] = [u64::MAX; 2];
    for &right in edges.of(left) {
        let choice = u64::from(distance[right as usize]) << 32 | u64::from(right);
        second = second.min(choice.max(nearest));
        nearest = nearest.min(choice);
    }
    if (nearest >> 32) as u32 == UNREACHABLE {
        return FREE;
    }
    let right = nearest as u32 as usize;
    distance[right] = ((second >> 32) as u32).saturating_add(1);
    replace(&mut mates[right], left)
}

/// The exact distance of each right node.
#[inline(never)]
fn distances(
    reversed: &Adjacency,
    mates: &[u32],
    budget: &Budget,
) -> Result<Vec<u32>, Interrupted> {
    let mut distance = vec![UNREACHABLE; mates.len()];
    budget.spend(mates.len() / 4)?;
    // A left node's mate, until that has been queued.
    let mut onward = mates_of_left(mates, reversed.target_count);
    let mut queue: Vec<u32> =
        reversed.nodes().filter(|&right| mates[right as usize] == FREE).collect();
    let (mut next, mut end) = (0, queue.len());
    let (mut level, mut level_end) = (0, end);
    queue.resize(mates.len() + 1, 0);
    while next < end {
        if next == level_end {
            level += 1;
            level_end = end;
        }
        let batch = next..level_end.min(next + BATCH);
        next = batch.end;
        budget.spend(prefetch(reversed, &queue[batch.clone()]))?;
        for place in batch {
            distance[queue[place] as usize] = level;
            let neighbours = reversed.of(queue[place]);
            // Only in a long list, where few nodes are new, can a branch on that be predicted.
            let is_long = neighbours.len() >= 16;
            for &left in neighbours {
                let right = onward[left as usize];
                if is_long && right == FREE {
                    continue;
                }
                onward[left as usize] = FREE;
                queue[end] = right;
                end += usize::from(right != FREE);
            }
        }
    }
    Ok(distance)
}

/// Touches the neighbours of `nodes`, and returns how many there are in all. Their cache misses
/// overlap here, where no branch waits on them, which saves a large `open` board a sixth.
fn prefetch(edges: &Adjacency, nodes: &[u32]) -> usize {
    let (mut total, mut touched) = (0, 0);
    for list in nodes.iter().map(|&node| edges.of(node)) {
        total += list.len();
        touched ^= list[0] ^ list[list.len() - 1];
    }
    black_box(touched);
    total
}
