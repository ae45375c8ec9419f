//! Moves as much excess as can be moved, by FIFO push-relabel (Goldberg and Tarjan, 1988) with
//! global relabelling (Cherkassky and Goldberg, 1997).
//!
//! A run is *active* while it has excess. Its *label* is never more than its distance to a deficit,
//! along arcs with capacity. An active run takes the label of its nearest neighbour plus one, and
//! pushes to that neighbour. Of two that are as near it takes the arc with less capacity, which
//! saves a quarter of the pushes on `slope`.
//!
//! A *global relabelling* makes all labels exact, which also drops the excess that can reach no
//! deficit. That leaves nothing for gap relabelling to do: in a puzzle that has a solution every
//! excess can reach a deficit, so no gap ever opens below one.

use std::collections::VecDeque;
use std::hint::select_unpredictable as select;
use std::mem::replace;

use super::network::{Arc, BLOCK, Network, SPAN};
use crate::kakuro::bits::bits;
use crate::{Budget, Direction, Interrupted};

/// The label of a run that can reach no deficit.
const UNREACHABLE: u32 = u32::MAX;
/// This many runs are handled together, so that their cache misses overlap.
const BATCH: usize = 64;
/// A batch's excess is followed for this many pushes, while the runs around it are in the cache.
/// That saves a fifth on a large `slope`.
const ROUNDS: usize = 16;
/// The number of an arc fits in this many bits.
const ARC_BITS: u32 = 28;

/// Afterwards no excess can reach a deficit, whichever direction is raising.
pub(super) fn maximise(network: &mut Network, budget: &Budget) -> Result<(), Interrupted> {
    for _ in Direction::BOTH {
        drain(network, budget)?;
        network.reverse();
    }
    Ok(())
}

fn drain(network: &mut Network, budget: &Budget) -> Result<(), Interrupted> {
    let mut labels = vec![UNREACHABLE; network.excess.len()];
    // One longer than it can get, so that a run can be written before it is known to belong.
    let mut found = vec![0; labels.len() + 1];
    let has_excess = |&run: &u32| network.excess[run as usize] > 0;
    let mut active: VecDeque<u32> = (0..labels.len() as u32).filter(has_excess).collect();
    let mut batch = Vec::new();
    while !active.is_empty() {
        let started = budget.spent();
        relabel_globally(network, &mut labels, &mut found, budget)?;
        active.retain(|&run| labels[run as usize] != UNREACHABLE);
        // Labels go stale, so the pushes get only a little more work than the relabelling took.
        let until = budget.spent() + (budget.spent() - started) * 5 / 4;
        while !active.is_empty() && budget.spent() < until {
            batch.extend(active.drain(..active.len().min(BATCH)));
            for _ in 0..ROUNDS {
                let count = relabel_and_push(network, &mut labels, &batch, &mut found, budget)?;
                found[..count].clone_into(&mut batch);
            }
            active.extend(batch.drain(..));
        }
    }
    Ok(())
}

/// Labels the runs by a breadth-first search back from the deficits. Testing 64 arcs at a time,
/// and not run by run, saves a fifth on a large `slope`.
#[inline(never)]
fn relabel_globally(
    network: &Network,
    labels: &mut [u32],
    queue: &mut [u32],
    budget: &Budget,
) -> Result<(), Interrupted> {
    // Whether the search would reach a new run along an arc, by the arc's `class`.
    let mut is_new = vec![false; 2 * labels.len()];
    let mut end = 0;
    for (run, (label, &excess)) in (0..).zip(labels.iter_mut().zip(&network.excess)) {
        *label = select(excess < 0, 0, UNREACHABLE);
        is_new[2 * run as usize] = excess >= 0;
        queue[end] = run;
        end += usize::from(excess < 0);
    }
    let mut arcs = Vec::new();
    let (mut next, mut level_end) = (0, 0);
    let mut label = 0;
    while next < end {
        if next == level_end {
            label += 1;
            level_end = end;
        }
        let batch = &queue[next..level_end.min(next + BATCH)];
        next += batch.len();
        // Runs are short and of random length, so a loop over each would be mispredicted.
        arcs.clear();
        for &run in batch {
            let [start, end] = [network.starts[run as usize], network.starts[run as usize + 1]];
            let len = arcs.len() + (end - start) as usize;
            for start in (start..end).step_by(BLOCK) {
                arcs.extend_from_slice(&network.arcs[start as usize..][..BLOCK]);
            }
            arcs.truncate(len);
        }
        budget.spend(arcs.len() + 1)?;
        // The last word is made up with arcs that lead nowhere.
        arcs.extend([Arc::new(0, SPAN); 63]);
        for arcs in arcs.as_chunks::<64>().0 {
            let add = |new: u64, arc: &Arc| 2 * new + u64::from(is_new[arc.class()]);
            // Loops of eight are unrolled.
            let eights = arcs.as_chunks::<8>().0.iter();
            let new = eights.rfold(0, |new, eight| eight.iter().rfold(new, add));
            for bit in bits(new) {
                let run = arcs[bit].head();
                queue[end] = run as u32;
                labels[run] = label;
                end += usize::from(replace(&mut is_new[2 * run], false));
            }
        }
    }
    Ok(())
}

/// Relabels each run of `batch` and pushes from it. Writes the runs that are active afterwards to
/// `next`, and returns how many there are.
#[inline(never)]
fn relabel_and_push(
    network: &mut Network,
    labels: &mut [u32],
    batch: &[u32],
    next: &mut [u32],
    budget: &Budget,
) -> Result<usize, Interrupted> {
    let Network { starts, arcs, twins, excess, .. } = network;
    let (arcs, twins, excess) = (&mut arcs[..], &twins[..], &mut excess[..labels.len()]);
    let mut count = 0;
    for &run in batch {
        let run = run as usize;
        let numbers = starts[run] as usize..starts[run + 1] as usize;
        budget.spend(numbers.len())?;
        let mut best = u64::MAX;
        for (number, arc) in (numbers.start as u64..).zip(&arcs[numbers.clone()]) {
            // For a full arc the subtraction wraps, which makes the label `UNREACHABLE`.
            let spare = (arc.capacity() - 1) as u64;
            best = best.min(u64::from(labels[arc.head()]) << 32 | spare << ARC_BITS | number);
        }
        let nearest = (best >> 32) as u32;
        labels[run] = nearest.saturating_add(1);
        if nearest == UNREACHABLE {
            continue;
        }
        let mut left = excess[run];
        for number in best as usize % (1 << ARC_BITS)..numbers.end {
            let arc = arcs[number];
            let amount = select(labels[arc.head()] == nearest, arc.capacity().min(left), 0);
            arcs[number].add_capacity(-amount);
            arcs[twins[number] as usize].add_capacity(amount);
            left -= amount;
            let before = excess[arc.head()];
            excess[arc.head()] = before + amount;
            next[count] = arc.head() as u32;
            // Whether that has made the head active.
            count += usize::from((before.wrapping_neg() as u32) < amount as u32);
            // One push for each scan would make a long run with much excess quadratic.
            if left <= SPAN {
                break;
            }
        }
        excess[run] = left;
        next[count] = run as u32;
        count += usize::from(left > 0);
    }
    Ok(count)
}
