//! A fill that may miss its clues, seen as a flow.
//!
//! Each run is a node, as [`Crossings`] numbers them. Each blank is two *twin* arcs, one out of
//! either of its runs and into the other. One direction is *raising*: a push out of such a run
//! raises the blank's digit, and a push out of the other lowers it. An arc's *capacity* is how far
//! the digit can still move that way, so the capacities of twins add up to [`SPAN`].
//!
//! A run's *excess* is what it must push to meet its clue, and a negative excess is a *deficit*. A
//! run without a clue can take any amount. It can also give any amount, which shows once the
//! network is [reversed](Network::reverse), so one piece of code serves both sides of a cut.

use std::hint::select_unpredictable as select;

use itertools::izip;

use super::crossings::{Crossings, UNCLUED};
use crate::kakuro::puzzle::WALL;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Interrupted};

/// How far a digit can move: from 1 to 9.
pub const SPAN: i32 = 8;
/// This many arcs can be read from wherever those of a run start.
pub const BLOCK: usize = 16;
/// The excess of [`UNCLUED`]: a deficit that no grid is large enough to make up.
const ENDLESS_DEFICIT: i32 = i32::MIN;

/// The run that an arc leads to, above four bits for its capacity.
#[derive(Clone, Copy)]
pub struct Arc(u32);

impl Arc {
    pub fn new(head: usize, capacity: i32) -> Self {
        Self((head as u32) << 4 | capacity as u32)
    }

    pub fn head(self) -> usize {
        self.0 as usize >> 4
    }

    pub fn capacity(self) -> i32 {
        self.0 as i32 & 15
    }

    /// Twice the head, plus one if the twin is full.
    pub fn class(self) -> usize {
        self.0 as usize >> 3
    }

    pub fn add_capacity(&mut self, amount: i32) {
        self.0 = self.0.wrapping_add_signed(amount);
    }
}

pub struct Network<'p> {
    pub puzzle: &'p Puzzle,
    pub excess: Vec<i32>,
    /// Where the arcs out of each run start, in the order of its blanks.
    pub starts: Vec<u32>,
    pub arcs: Vec<Arc>,
    pub twins: Vec<u32>,
    /// For each blank's cell, its arc out of its across run and the one out of its down run.
    cells: Vec<[u32; 2]>,
}

impl<'p> Network<'p> {
    /// The network of any digits from 1 to 9, in which across is raising.
    pub fn new(puzzle: &'p Puzzle, digits: &Digits, budget: &Budget) -> Result<Self, Interrupted> {
        let Crossings { runs: mut cells, tallies } = Crossings::new(puzzle, digits, budget)?;
        let mut excess: Vec<i32> = tallies.iter().map(|tally| tally.excess).collect();
        excess[UNCLUED] = ENDLESS_DEFICIT;
        // Shifted by one, so that placing the arcs leaves each start where it belongs.
        let mut starts = vec![0, 0];
        let mut count = 0;
        starts.extend(tallies.into_iter().map(|tally| {
            count += tally.blanks;
            count
        }));
        let mut arcs = vec![Arc(0); count as usize + BLOCK];
        let mut twins = vec![0; count as usize];
        for (marks, digits, cells) in
            izip!(puzzle.marks().lines(), digits.lines(), cells.chunks_mut(puzzle.cols()))
        {
            budget.spend(cells.len())?;
            for (_, &digit, cell) in izip!(marks, digits, cells).filter(|(mark, ..)| **mark == 0) {
                let [across, down] = [cell[0] as usize, cell[1] as usize];
                let mut next_out_of = |run: usize| {
                    starts[run + 1] += 1;
                    starts[run + 1] - 1
                };
                let (raising, lowering) = (next_out_of(across), next_out_of(down));
                arcs[raising as usize] = Arc::new(down, 9 - i32::from(digit));
                arcs[lowering as usize] = Arc::new(across, i32::from(digit) - 1);
                twins[raising as usize] = lowering;
                twins[lowering as usize] = raising;
                *cell = [raising, lowering];
            }
        }
        Ok(Self { puzzle, excess, starts, arcs, twins, cells })
    }

    pub fn arcs_of(&self, run: u32) -> &[Arc] {
        &self.arcs[self.starts[run as usize] as usize..self.starts[run as usize + 1] as usize]
    }

    /// Makes the other direction raising. That turns each arc round, and swaps excess and deficit.
    pub fn reverse(&mut self) {
        self.arcs.iter_mut().for_each(|arc| arc.add_capacity(SPAN - 2 * arc.capacity()));
        self.excess[UNCLUED + 1..].iter_mut().for_each(|excess| *excess = -*excess);
    }

    /// The fill, while across is raising.
    pub fn digits(&self) -> Digits {
        let mut digits = self.puzzle.marks().clone();
        for (cell, &[raising, _]) in digits.cells_mut().iter_mut().zip(&self.cells) {
            let capacity = self.arcs.get(raising as usize).map_or(0, |arc| arc.capacity());
            *cell = select(*cell == 0, 9 - capacity as u8, *cell & !WALL);
        }
        digits
    }
}
