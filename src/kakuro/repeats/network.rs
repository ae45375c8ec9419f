//! A fill that may miss its clues, seen as a flow.
//!
//! Each run is a node, and each blank joins its across run to its down run. One direction is
//! chosen to be *raising*: a push out of such a run raises a digit, and a push out of any other
//! lowers one. A run's *excess* is what it must push to meet its clue, and a negative excess is a
//! *deficit*. Choosing the other direction reverses every arc and swaps excess with deficit, so
//! one piece of code serves both sides of a cut.

use std::hint::select_unpredictable as select;

use crate::kakuro::puzzle::WALL;
use crate::kakuro::runs::Runs;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Direction, Interrupted};

pub(super) struct Network<'p> {
    pub puzzle: &'p Puzzle,
    pub runs: Runs,
    /// For each cell, how far it can rise (high four bits) and fall (low four bits).
    rooms: Vec<u8>,
    /// For each run, its clue less its digits. It means nothing without a clue.
    lacks: Vec<i32>,
}

impl<'p> Network<'p> {
    /// The network of any digits from 1 to 9, in a puzzle that has a run.
    pub fn new(puzzle: &'p Puzzle, digits: &Digits, budget: &Budget) -> Result<Self, Interrupted> {
        let runs = Runs::find(puzzle, budget)?;
        let room = |digit: u8| (9_u8.wrapping_sub(digit) << 4) | digit.wrapping_sub(1);
        let cells = puzzle.marks().cells().iter().zip(digits.cells());
        let rooms = cells.map(|(&mark, &digit)| select(mark == 0, room(digit), 0)).collect();
        let mut lacks = Vec::with_capacity(runs.all().len());
        for run in runs.all() {
            budget.spend(1)?;
            // No run reaches this, so larger clues need not be told apart.
            lacks.push(run.sum.min(i32::MAX as u32) as i32);
        }
        for (line, first) in digits.lines().zip((0..).step_by(digits.cols())) {
            budget.spend(line.len())?;
            // A wall takes 0 from some run, which spares a branch.
            for (&digit, cell) in line.iter().zip(first..) {
                runs.through(cell)
                    .into_iter()
                    .for_each(|run| lacks[run as usize] -= i32::from(digit));
            }
        }
        Ok(Self { puzzle, runs, rooms, lacks })
    }

    pub fn digits(&self) -> Digits {
        let mut digits = self.puzzle.marks().clone();
        for (cell, room) in digits.cells_mut().iter_mut().zip(&self.rooms) {
            *cell = select(*cell == 0, (room & 15) + 1, *cell & !WALL);
        }
        digits
    }

    pub fn run_count(&self) -> usize {
        self.runs.all().len()
    }

    pub fn is_clued(&self, run: usize) -> bool {
        self.runs.all()[run].sum > 0
    }

    /// 1 if a push out of `run` raises a digit, and -1 if it lowers one.
    pub fn sign(&self, run: usize, raising: Direction) -> i32 {
        select(self.runs.all()[run].direction == raising, 1, -1)
    }

    /// What the digits of `run` must gain. Times its sign, this is its excess.
    pub fn lack(&self, run: usize) -> i32 {
        self.lacks[run]
    }

    /// How far `cell` can move in the direction of `sign`.
    pub fn room(&self, cell: usize, sign: i32) -> i32 {
        i32::from(self.rooms[cell] >> (2 + 2 * sign) & 15)
    }

    /// The run that crosses `run` at `cell`.
    pub fn crossing(&self, run: usize, cell: usize) -> usize {
        let [across, down] = self.runs.through(cell);
        (across ^ down) as usize ^ run
    }

    /// The runs that miss their clues.
    pub fn unmet(&self) -> impl Iterator<Item = usize> {
        (0..self.run_count()).filter(|&run| self.lack(run) != 0 && self.is_clued(run))
    }

    /// Changes the digit of `cell`, which must have the room.
    pub fn add(&mut self, cell: usize, change: i32) {
        self.rooms[cell] = (i32::from(self.rooms[cell]) - 15 * change) as u8;
        for run in self.runs.through(cell) {
            self.lacks[run as usize] -= change;
        }
    }
}

/// Like `vec![value; len]`, which for millions of runs would keep the budget waiting.
pub(super) fn filled<T: Copy>(
    value: T,
    len: usize,
    budget: &Budget,
) -> Result<Vec<T>, Interrupted> {
    let mut values = Vec::with_capacity(len);
    while values.len() < len {
        let more = (len - values.len()).min(1 << 16);
        budget.spend(more / 16)?;
        values.resize(values.len() + more, value);
    }
    Ok(values)
}
