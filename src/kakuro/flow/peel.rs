//! Finds the digits that follow from sums at the very end of their reach.
//!
//! A run that needs all the most, or all the least, that its blanks can hold settles them, which
//! may bring the runs that cross it to the same pass. A flow gets there only by many small pushes.

use std::hint::select_unpredictable as select;

use super::network::Network;
use crate::{Budget, Interrupted};

/// Sets those digits, or returns the first run whose clue it cannot reach on its own.
pub(super) fn peel(network: &mut Network, budget: &Budget) -> Result<Option<usize>, Interrupted> {
    const SIGNS: [i32; 2] = [1, -1];
    // For each run, how far its clue is below the most and above the least that it can hold.
    // They are negative once its digits are set.
    let (mut slacks, mut tight) = (Vec::with_capacity(network.run_count()), Vec::new());
    for run in 0..network.run_count() {
        let mut slack = SIGNS.map(|sign| -sign * network.lack(run));
        let cells = network.runs.cells(&network.runs.all()[run]);
        budget.spend(cells.len())?;
        for cell in cells {
            slack = [0, 1].map(|end| slack[end].saturating_add(network.room(cell, SIGNS[end])));
        }
        slacks.push(select(network.is_clued(run), slack, [i32::MAX; 2]));
        match slacks[run][0].min(slacks[run][1]) {
            ..0 => return Ok(Some(run)),
            0 => tight.push(run as u32),
            _ => {}
        }
    }
    while let Some(run) = tight.pop() {
        let run = run as usize;
        let end = usize::from(slacks[run][0] > 0);
        slacks[run] = [-1; 2];
        let cells = network.runs.cells(&network.runs.all()[run]);
        budget.spend(cells.len())?;
        for cell in cells {
            let (other, room) = (network.crossing(run, cell), network.room(cell, SIGNS[end]));
            let span = room + network.room(cell, -SIGNS[end]);
            let slack = &mut slacks[other];
            let least = slack[0].min(slack[1]);
            network.add(cell, select(least < 0, 0, SIGNS[end] * room));
            slack[1 - end] -= select(least > 0, span, 0);
            if (least > 0) & (slack[1 - end] == 0) {
                tight.push(other as u32);
            }
        }
    }
    Ok(None)
}
