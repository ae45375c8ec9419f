//! FIFO push-relabel (Kaya, Langguth, Manne and Uçar, 2011), for graphs whose augmenting paths are
//! long, such as those of a large `lattice` or `open` board.
//!
//! A right node's *distance* is never more than the number of matched edges on an alternating path
//! from it to a free right node. An *active* left node takes its nearest neighbour, whose old mate
//! becomes active in turn. The only way on from that neighbour is now through its new mate, so its
//! distance becomes one more than that of the second nearest. Now and then a breadth-first search
//! makes all distances exact, which also shows the active nodes that can never be matched.

use super::adjacency::{Adjacency, BATCH, FREE, Matching};
use crate::{Budget, Interrupted};

const UNREACHABLE: u32 = u32::MAX;

/// Distances go stale quickly: a search pays once pushes have cost this share of the last one.
const PUSH_PERCENT: u64 = 40;

/// Matches as many of `active` as can be. No other free left node may start an augmenting path.
pub(super) fn finish(
    edges: &Adjacency,
    matching: &mut Matching,
    mut active: Vec<u32>,
    budget: &Budget,
) -> Result<(), Interrupted> {
    let reversed = edges.reversed(budget)?;
    let mut distance = vec![0; edges.target_count()];
    let mut still_active = Vec::new();
    while !active.is_empty() {
        let before = budget.spent();
        relabel_globally(&reversed, matching, &mut distance, budget)?;
        let limit = budget.spent() + (budget.spent() - before) * PUSH_PERCENT / 100;
        // Nodes with close numbers are close in memory.
        active.sort_unstable();
        while !active.is_empty() && budget.spent() <= limit {
            for batch in active.chunks(BATCH) {
                let mates = &mut matching.of_right;
                budget.spend(push(edges, batch, mates, &mut distance, &mut still_active))?;
            }
            active.clear();
            std::mem::swap(&mut active, &mut still_active);
        }
        matching.of_left.fill(FREE);
        for (right, &left) in (0..).zip(&matching.of_right).filter(|&(_, &left)| left != FREE) {
            matching.of_left[left as usize] = right;
        }
    }
    Ok(())
}

/// Moves each node of `batch` one step, and returns the work done. All choose before any moves, so
/// that no read waits on a write.
#[inline]
fn push(
    edges: &Adjacency,
    batch: &[u32],
    mates: &mut [u32],
    distance: &mut [u32],
    still_active: &mut Vec<u32>,
) -> usize {
    let lists = &mut [&[][..]; BATCH][..batch.len()];
    let work = edges.fetch(batch, lists);
    // The nearest neighbour and the second nearest, each as its distance above its number.
    let mut choices = [[u64::MAX; 2]; BATCH];
    for ([nearest, second], list) in choices.iter_mut().zip(lists) {
        for &right in *list {
            let choice = u64::from(distance[right as usize]) << 32 | u64::from(right);
            (*nearest, *second) = (choice.min(*nearest), choice.max(*nearest).min(*second));
        }
    }
    for (&left, choice) in batch.iter().zip(choices) {
        let right = choice[0] as u32 as usize;
        let [nearest, second] = choice.map(|choice| (choice >> 32) as u32);
        if nearest == UNREACHABLE {
            continue;
        }
        let mut next = left;
        // If an earlier node of the batch has moved it further off, this one chooses again.
        if distance[right] == nearest {
            distance[right] = second.saturating_add(1);
            next = std::mem::replace(&mut mates[right], left);
        }
        if next != FREE {
            still_active.push(next);
        }
    }
    work
}

/// Makes every distance exact.
fn relabel_globally(
    reversed: &Adjacency,
    matching: &Matching,
    distance: &mut [u32],
    budget: &Budget,
) -> Result<(), Interrupted> {
    distance.fill(UNREACHABLE);
    budget.spend(distance.len() / 4)?;
    // A left node's mate, until that has been queued.
    let mut onward = matching.of_left.clone();
    let mut queue = Vec::with_capacity(distance.len());
    queue.extend(reversed.nodes().filter(|&right| matching.of_right[right as usize] == FREE));
    let (mut head, mut level_end) = (0, queue.len());
    let mut level = 0;
    let mut lists = [&[][..]; BATCH];
    while head < queue.len() {
        if head == level_end {
            level += 1;
            level_end = queue.len();
        }
        let batch = &queue[head..level_end.min(head + BATCH)];
        head += batch.len();
        budget.spend(reversed.fetch(batch, &mut lists))?;
        batch.iter().for_each(|&right| distance[right as usize] = level);
        for list in &lists[..batch.len()] {
            for &left in *list {
                if onward[left as usize] != FREE {
                    queue.push(std::mem::replace(&mut onward[left as usize], FREE));
                }
            }
        }
    }
    Ok(())
}
