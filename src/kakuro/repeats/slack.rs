//! What follows from sums at or past the end of their reach.
//!
//! A run that needs the most, or the least, that its blanks can hold settles them all, which may
//! bring the runs that cross it to the same pass. A flow gets there only by many small pushes.

use std::hint::select_unpredictable as select;

use super::network::Network;
use crate::{Budget, Interrupted};

/// The signs that move a digit to 9 and to 1.
const ENDS: [i32; 2] = [1, -1];

/// For each run, how far its clue is below the most and above the least that it can hold.
pub(super) struct Slacks(Vec<[i32; 2]>);

impl Slacks {
    pub fn new(network: &Network, budget: &Budget) -> Result<Self, Interrupted> {
        let mut slacks = Vec::with_capacity(network.run_count());
        for run in network.runs.all() {
            budget.spend(1)?;
            let (len, sum) = (run.len as i32, run.sum.min(9 * run.len + 1) as i32);
            slacks.push(select(sum > 0, [9 * len - sum, sum - len], [i32::MAX; 2]));
        }
        for (cell, &mark) in network.puzzle.marks().cells().iter().enumerate() {
            if (1..=9).contains(&mark) {
                budget.spend(1)?;
                for run in network.runs.through(cell) {
                    slacks[run as usize][0] -= 9 - i32::from(mark);
                    slacks[run as usize][1] -= i32::from(mark) - 1;
                }
            }
        }
        Ok(Self(slacks))
    }

    /// The first run that cannot reach its clue.
    pub fn out_of_reach(&self) -> Option<usize> {
        self.0.iter().position(|[most, least]| most | least < 0)
    }

    /// Sets the digits that follow. They stay free to change, in case there is no solution.
    pub fn peel(self, network: &mut Network, budget: &Budget) -> Result<(), Interrupted> {
        let Self(mut slacks) = self;
        let mut tight = Vec::new();
        for first in 0..slacks.len() {
            budget.spend(1)?;
            tight.extend((slacks[first][0].min(slacks[first][1]) == 0).then_some(first));
            while let Some(run) = tight.pop() {
                let end = usize::from(slacks[run][0] > 0);
                // A negative slack takes a run, and so its cells, out of play.
                slacks[run] = [-1; 2];
                let cells = network.runs.cells(&network.runs.all()[run]);
                budget.spend(cells.len())?;
                for cell in cells {
                    let (other, room) =
                        (network.crossing(run, cell), network.room(cell, ENDS[end]));
                    let span = room + network.room(cell, -ENDS[end]);
                    let slack = &mut slacks[other];
                    let least = slack[0].min(slack[1]);
                    network.add(cell, select(least < 0, 0, ENDS[end] * room));
                    slack[1 - end] -= select(least > 0, span, 0);
                    tight.extend(((least > 0) & (slack[1 - end] == 0)).then_some(other));
                }
            }
        }
        Ok(())
    }
}
