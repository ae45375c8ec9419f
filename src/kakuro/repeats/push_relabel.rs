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

use std::hint::{black_box, select_unpredictable as select};
use std::mem::{replace, swap};

use super::filled::filled;
use super::network::{BLOCK, Network, SPAN};
use crate::{Budget, Interrupted};

/// The label of a run that can reach no deficit.
const UNREACHABLE: u32 = u32::MAX;
/// This many runs go through each stage together, so that their cache misses overlap.
const BATCH: usize = 64;
/// The number of an arc fits in this many bits.
const ARC_BITS: u32 = 28;

/// Afterwards no excess can reach a deficit, whichever direction is raising.
pub(super) fn maximise(network: &mut Network, budget: &Budget) -> Result<(), Interrupted> {
    drain(network, budget)?;
    if network.runs.iter().any(|run| run.sum == 0) {
        network.reverse(budget)?;
        drain(network, budget)?;
    }
    Ok(())
}

fn drain(network: &mut Network, budget: &Budget) -> Result<(), Interrupted> {
    let mut labels = filled(UNREACHABLE, network.runs.len(), budget)?;
    // One longer than they can get, so that a run can be written before it is known to belong.
    let mut active = filled(0, labels.len() + 1, budget)?;
    let mut next = filled(0, labels.len() + 1, budget)?;
    while network.excess.iter().any(|&excess| excess > 0) {
        let started = budget.spent();
        relabel_globally(network, &mut labels, &mut next, budget)?;
        let mut count = 0;
        for (run, (&excess, &label)) in (0..).zip(network.excess.iter().zip(&labels)) {
            active[count] = run;
            count += usize::from((excess > 0) & (label != UNREACHABLE));
        }
        if count == 0 {
            break;
        }
        // Labels go stale, so the pushes get only as much work as the relabelling took.
        let until = budget.spent() + (budget.spent() - started);
        while count > 0 && budget.spent() < until {
            for batch in active[..replace(&mut count, 0)].chunks(BATCH) {
                let chosen = relabel(network, &mut labels, batch, budget)?;
                count += push(network, &labels, batch, &chosen, &mut next[count..]);
            }
            swap(&mut active, &mut next);
        }
    }
    Ok(())
}

/// Labels the runs by a breadth-first search back from the deficits.
#[inline(never)]
fn relabel_globally(
    network: &Network,
    labels: &mut [u32],
    queue: &mut [u32],
    budget: &Budget,
) -> Result<(), Interrupted> {
    let mut end = 0;
    for (run, (label, &excess)) in (0..).zip(labels.iter_mut().zip(&network.excess)) {
        *label = select(excess < 0, 0, UNREACHABLE);
        queue[end] = run;
        end += usize::from(excess < 0);
    }
    let (mut arcs, mut heads) = (Vec::new(), Vec::new());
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
            let numbers = network.arcs_of(run as usize);
            let len = arcs.len() + numbers.len();
            for start in numbers.step_by(BLOCK) {
                arcs.extend_from_slice(&network.arcs[start..][..BLOCK]);
            }
            arcs.truncate(len);
        }
        budget.spend(arcs.len() + 1)?;
        heads.resize(heads.len().max(arcs.len()), 0);
        let (heads, mut found) = (&mut heads[..], 0);
        for arc in &arcs {
            heads[found] = arc.head() as u32;
            found += usize::from((arc.capacity() < SPAN) & (labels[arc.head()] == UNREACHABLE));
        }
        for &run in &heads[..found] {
            queue[end] = run;
            end += usize::from(replace(&mut labels[run as usize], label) == UNREACHABLE);
        }
    }
    Ok(())
}

/// Relabels each run of `batch`, and returns the arcs to their nearest neighbours.
#[inline(never)]
fn relabel(
    network: &Network,
    labels: &mut [u32],
    batch: &[u32],
    budget: &Budget,
) -> Result<[u32; BATCH], Interrupted> {
    // Cache misses overlap here, where no branch waits on them. That saves a fifth on large grids.
    let first_head = |&run: &u32| network.arcs[network.arcs_of(run as usize).start].head();
    black_box(batch.iter().map(first_head).sum::<usize>());
    let mut chosen = [0; BATCH];
    for (&run, chosen) in batch.iter().zip(&mut chosen) {
        let numbers = network.arcs_of(run as usize);
        budget.spend(numbers.len())?;
        let mut best = u64::MAX;
        for (number, arc) in (numbers.start as u64..).zip(&network.arcs[numbers]) {
            // For a full arc the subtraction wraps, which makes the label `UNREACHABLE`.
            let spare = (arc.capacity() - 1) as u64;
            best = best.min(u64::from(labels[arc.head()]) << 32 | spare << ARC_BITS | number);
        }
        labels[run as usize] = ((best >> 32) as u32).saturating_add(1);
        *chosen = best as u32 % (1 << ARC_BITS);
    }
    Ok(chosen)
}

/// Pushes from each run of `batch`. Writes the runs that are active afterwards to `next`, and
/// returns how many there are.
#[inline(never)]
fn push(
    network: &mut Network,
    labels: &[u32],
    batch: &[u32],
    chosen: &[u32],
    next: &mut [u32],
) -> usize {
    let mut count = 0;
    for (&run, &chosen) in batch.iter().zip(chosen) {
        let (run, mut number) = (run as usize, chosen as usize);
        if labels[run] == UNREACHABLE {
            continue;
        }
        loop {
            let arc = network.arcs[number];
            // The head may have been relabelled since it was chosen.
            let is_nearer = labels[arc.head()] < labels[run];
            let amount = select(is_nearer, arc.capacity().min(network.excess[run]), 0);
            network.arcs[number].add_capacity(-amount);
            network.arcs[network.twins[number] as usize].add_capacity(amount);
            network.excess[run] -= amount;
            let before = network.excess[arc.head()];
            network.excess[arc.head()] = before + amount;
            next[count] = arc.head() as u32;
            // Whether that has made the head active.
            count += usize::from((before.wrapping_neg() as u32) < amount as u32);
            number += 1;
            // One push for each scan would make a long run with much excess quadratic.
            if network.excess[run] <= 4 * SPAN || number == network.arcs_of(run).end {
                break;
            }
        }
        next[count] = run as u32;
        count += usize::from(network.excess[run] > 0);
    }
    count
}
