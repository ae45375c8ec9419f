//! The network's arcs, packed run by run for a search that passes over them many times.
//!
//! Each blank is a pair of *twin* arcs, whose rooms add up to [`SPAN`]. A given is a pair of arcs
//! without room, each from a run to itself.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use super::network::{Network, filled};
use crate::kakuro::bits::{bits, open_bits};
use crate::{Budget, Direction, Interrupted};

/// How far a digit can move: from 1 to 9.
pub(super) const SPAN: i32 = 8;
/// This many arcs can be copied from wherever a run has one.
pub(super) const BLOCK: usize = 16;

/// The run that an arc leads to, above four bits for its room.
#[derive(Clone, Copy)]
pub(super) struct Arc(u32);

impl Arc {
    pub fn new(head: usize, room: i32) -> Self {
        Self((head as u32) << 4 | room as u32)
    }

    pub fn head(self) -> usize {
        self.0 as usize >> 4
    }

    pub fn room(self) -> i32 {
        self.0 as i32 & 15
    }
}

pub(super) struct Residual {
    /// A run without a clue has a deficit that no run is long enough to make up.
    pub excess: Vec<i32>,
    starts: Vec<u32>,
    pub arcs: Vec<Arc>,
    pub twins: Vec<u32>,
}

impl Residual {
    pub fn new(
        network: &Network,
        raising: Direction,
        budget: &Budget,
    ) -> Result<Self, Interrupted> {
        let (mut starts, mut total) = (Vec::with_capacity(network.run_count() + 1), 0);
        let mut excess = Vec::with_capacity(network.run_count());
        // Each start moves on as its run's arcs are added, to end up as that of the next run.
        starts.push(0);
        for (index, run) in network.runs.all().iter().enumerate() {
            budget.spend(1)?;
            starts.push(total);
            total += run.len;
            excess.push(select(
                run.sum > 0,
                network.sign(index, raising) * network.lack(index),
                i32::MIN,
            ));
        }
        let mut arcs = filled(Arc(0), total as usize + BLOCK, budget)?;
        let mut twins = filled(0, total as usize, budget)?;
        let (sign, marks) = ([1, -1][raising as usize], network.puzzle.marks().cells());
        for (first, chunk) in (0..).step_by(64).zip(marks.chunks(64)) {
            budget.spend(chunk.len())?;
            for cell in bits(open_bits(chunk)).map(|bit| first + bit) {
                let runs = network.runs.through(cell).map(|run| run as usize);
                let places = runs.map(|run| starts[run + 1]);
                for (side, sign) in [(0, sign), (1, -sign)] {
                    let head = select(marks[cell] == 0, runs[1 - side], runs[side]);
                    arcs[places[side] as usize] = Arc::new(head, network.room(cell, sign));
                    twins[places[side] as usize] = places[1 - side];
                    starts[runs[side] + 1] = places[side] + 1;
                }
            }
        }
        Ok(Self { excess, starts, arcs, twins })
    }

    /// Makes the same pushes in the network that this was built from.
    pub fn apply(
        &self,
        network: &mut Network,
        raising: Direction,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        let sign = [1, -1][raising as usize];
        for run in 0..network.run_count() {
            let line = network.runs.all()[run];
            let arcs = &self.arcs[self.arcs_of(run)]
                [..select(line.direction == Direction::Across, line.len as usize, 0)];
            budget.spend(arcs.len() + 1)?;
            for (arc, cell) in arcs.iter().zip(line.first as usize..) {
                let pushed = network.room(cell, sign) - arc.room();
                if pushed != 0 {
                    network.add(cell, sign * pushed);
                }
            }
        }
        Ok(())
    }

    pub fn arcs_of(&self, run: usize) -> Range<usize> {
        self.starts[run] as usize..self.starts[run + 1] as usize
    }

    /// Sets the room of the twin of `arc`, which leads back to `tail`.
    pub fn set_twin(&mut self, tail: usize, arc: usize, room: i32) {
        self.arcs[self.twins[arc] as usize] = Arc::new(tail, room);
    }
}
