//! A fill that may miss its clues, seen as a flow.
//!
//! Each run is a node. Each blank is two *twin* arcs, one out of either of its runs and into the
//! other. One direction is *raising*: a push out of such a run raises the blank's digit, and a push
//! out of the other lowers it. An arc's *capacity* is how far the digit can still move that way, so
//! the capacities of twins add up to [`SPAN`].
//!
//! A run's *excess* is what it must push to meet its clue, and a negative excess is a *deficit*. A
//! run without a clue can take any amount. It can also give any amount, which shows once the
//! network is [reversed](Network::reverse), so one piece of code serves both sides of a cut.

use std::hint::select_unpredictable as select;
use std::mem::replace;
use std::ops::Range;

use super::filled::filled;
use crate::kakuro::puzzle::WALL;
use crate::kakuro::runs::{SumRun, scan};
use crate::kakuro::{Clue, Digits, Puzzle};
use crate::{Budget, Direction, Interrupted};

/// How far a digit can move: from 1 to 9.
pub(super) const SPAN: i32 = 8;
/// This many arcs can be read from wherever those of a run start.
pub(super) const BLOCK: usize = 16;
/// The excess of a run without a clue: a deficit that no run is long enough to make up.
const ENDLESS_DEFICIT: i32 = i32::MIN;

/// The run that an arc leads to, above four bits for its capacity.
#[derive(Clone, Copy, Default)]
pub(super) struct Arc(u32);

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

pub(super) struct Network<'p> {
    pub puzzle: &'p Puzzle,
    pub runs: Vec<SumRun>,
    pub excess: Vec<i32>,
    /// Where the arcs out of each run start, in the order of its blanks.
    pub starts: Vec<u32>,
    pub arcs: Vec<Arc>,
    pub twins: Vec<u32>,
    /// For each blank, its arc out of its across run.
    across_arcs: Vec<u32>,
    pub raising: Direction,
}

impl<'p> Network<'p> {
    /// The network of any digits from 1 to 9, or the first clue that its run cannot reach.
    pub fn new(
        puzzle: &'p Puzzle,
        digits: Digits,
        budget: &Budget,
    ) -> Result<Result<Self, Clue>, Interrupted> {
        let (marks, digits) = (puzzle.marks().cells(), digits.cells());
        let arc_count = 2 * marks.iter().map(|&mark| u32::from(mark == 0)).sum::<u32>() as usize;
        // Unused memory is never touched, whereas growing would copy without polling.
        let mut runs = Vec::with_capacity(marks.len() + 1);
        let mut excess = Vec::with_capacity(marks.len() + 1);
        let mut starts = Vec::with_capacity(marks.len() + 2);
        let mut arcs = filled(Arc(0), arc_count + BLOCK, budget)?;
        let mut twins = filled(0, arc_count, budget)?;
        let mut across_arcs = filled(u32::MAX, marks.len(), budget)?;
        let mut out_of_reach = None;
        starts.push(0);
        scan(puzzle).try_for_each(|run| {
            let (arcs, twins, across_arcs) = (&mut arcs[..], &mut twins[..], &mut across_arcs[..]);
            let node = runs.len();
            let sign = select(run.direction == Direction::Across, 1, -1);
            let (mut shortfall, mut givens) = (run.sum as i32, 0);
            let mut next: u32 = starts[node];
            for cell in run.cells(puzzle.cols()) {
                let digit = i32::from(digits[cell]);
                shortfall = shortfall.wrapping_sub(digit);
                if marks[cell] != 0 {
                    givens += digit as u32;
                    continue;
                }
                // The first arc of a blank is its own twin, until the second trades heads with it.
                let twin = across_arcs[cell].min(next);
                across_arcs[cell] = select(sign > 0, next, twin);
                let capacity = 4 + sign * (5 - digit);
                arcs[next as usize] = Arc::new(node, 0);
                let head =
                    replace(&mut arcs[twin as usize], Arc::new(node, SPAN - capacity)).head();
                arcs[next as usize] = Arc::new(head, capacity);
                twins[next as usize] = twin;
                twins[twin as usize] = next;
                next += 1;
            }
            let blanks = next - starts[node];
            if run.sum > 0 && !(givens + blanks..=givens + 9 * blanks).contains(&run.sum) {
                out_of_reach = out_of_reach.or(run.clue(puzzle));
            }
            excess.push(if run.sum > 0 { shortfall.wrapping_mul(sign) } else { ENDLESS_DEFICIT });
            starts.push(next);
            runs.push(run);
            budget.spend(run.len as usize)
        })?;
        let network = Self {
            puzzle,
            runs,
            excess,
            starts,
            arcs,
            twins,
            across_arcs,
            raising: Direction::Across,
        };
        Ok(out_of_reach.map_or(Ok(network), Err))
    }

    /// The numbers of the arcs out of `run`.
    pub fn arcs_of(&self, run: usize) -> Range<usize> {
        self.starts[run] as usize..self.starts[run + 1] as usize
    }

    /// Makes the other direction raising. That turns each arc round, and swaps excess and deficit.
    pub fn reverse(&mut self, budget: &Budget) -> Result<(), Interrupted> {
        self.arcs.iter_mut().for_each(|arc| arc.add_capacity(SPAN - 2 * arc.capacity()));
        for (excess, run) in self.excess.iter_mut().zip(&self.runs) {
            *excess = select(run.sum > 0, excess.wrapping_neg(), ENDLESS_DEFICIT);
        }
        self.raising = Direction::BOTH[usize::from(self.raising == Direction::Across)];
        budget.spend(self.runs.len())
    }

    pub fn digits(&self) -> Digits {
        let sign = if self.raising == Direction::Across { 1 } else { -1 };
        let mut digits = self.puzzle.marks().clone();
        for (cell, &arc) in digits.cells_mut().iter_mut().zip(&self.across_arcs) {
            let capacity = self.arcs[(arc as usize).min(self.twins.len())].capacity();
            *cell = select(*cell == 0, (5 + sign * (4 - capacity)) as u8, *cell & !WALL);
        }
        digits
    }
}
