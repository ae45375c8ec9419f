//! Makes the sums of a good guess right, while spoiling as little else as it can.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::digits::UNCLUED;
use super::propagate::{Model, WORK_PER_CELL};
use crate::{Budget, Interrupted};

/// What it costs to move a cell to a digit that it may not hold, where any other move costs 1.
const OFFENCE_COST: u32 = 4;

/// Carries each error, 1 at a time, along the cheapest path to a run that has the opposite error or
/// no clue. There is such a path as long as the network has a fill with repeats.
pub fn balance(network: &Model, fill: &mut [u8], budget: &Budget) -> Result<(), Interrupted> {
    let error = |fill: &[u8], run: u32| {
        let run = &network.runs[run as usize];
        let total: u8 = run.cells().map(|cell| fill[cell]).sum();
        (run.sum != UNCLUED).then(|| run.sum.cmp(&total) as i8)
    };
    // For each run, the last search that reached it, and through which cell.
    let (mut reached, mut search) = (vec![(0, 0); network.runs.len()], 0_u32);
    let mut waiting = BinaryHeap::new();
    for start in 0..network.runs.len() as u32 {
        budget.spend(WORK_PER_CELL)?;
        while let Some(sign @ (-1 | 1)) = error(fill, start) {
            search += 1;
            waiting.clear();
            waiting.push((Reverse(0), start, 0, sign));
            // A run that is reached is `change` short of what it was.
            let (mut run, mut change) = loop {
                let (Reverse(cost), run, through, change) =
                    waiting.pop().expect("the flow has a fill");
                if reached[run as usize].0 == search {
                    continue;
                }
                reached[run as usize] = (search, through);
                if error(fill, run).is_none_or(|error| error == -change) {
                    break (run, change);
                }
                for cell in network.runs[run as usize].cells() {
                    budget.spend(2 * WORK_PER_CELL)?;
                    let (digit, next) =
                        (fill[cell].wrapping_add_signed(change), network.crossing(run, cell));
                    if (1..=9).contains(&digit) && reached[next as usize].0 != search {
                        let step = if network.allows(fill, cell, digit) { 1 } else { OFFENCE_COST };
                        waiting.push((Reverse(cost + step), next, cell as u32, -change));
                    }
                }
            };
            while run != start {
                let cell = reached[run as usize].1 as usize;
                change = -change;
                fill[cell] = fill[cell].wrapping_add_signed(change);
                run = network.crossing(run, cell);
            }
        }
    }
    Ok(())
}
