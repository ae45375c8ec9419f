//! A fill that may miss its clues, seen as a flow.

use crate::kakuro::puzzle::WALL;
use crate::kakuro::runs::Runs;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Direction, Interrupted};

pub(super) struct Network<'p> {
    puzzle: &'p Puzzle,
    pub runs: Runs,
    /// For each cell, how far it can rise (high four bits) and fall (low four bits).
    pub room: Vec<u8>,
    /// For each run, its clue less its digits.
    pub lack: Vec<i32>,
}

impl<'p> Network<'p> {
    pub fn guess(puzzle: &'p Puzzle, runs: Runs, budget: &Budget) -> Result<Self, Interrupted> {
        let mut digits = puzzle.marks().map(|&mark| if mark == 0 { 5 } else { mark & !WALL });
        for run in runs.all().iter().filter(|run| run.sum > 0) {
            for cell in runs.cells(run).filter(|&cell| puzzle.marks().cells()[cell] == 0) {
                digits.cells_mut()[cell] = (run.sum / run.len) as u8;
            }
        }
        Self::of(puzzle, runs, &digits, budget)
    }

    pub fn of(
        puzzle: &'p Puzzle,
        runs: Runs,
        digits: &Digits,
        budget: &Budget,
    ) -> Result<Self, Interrupted> {
        let cells = puzzle.marks().cells().iter().zip(digits.cells());
        let room = cells
            .map(|(&mark, &digit)| if mark == 0 { (9 - digit) << 4 | (digit - 1) } else { 0 })
            .collect();
        let mut lack = Vec::new();
        for run in runs.all() {
            budget.spend(run.len as usize)?;
            lack.push(
                run.sum as i32
                    - runs.cells(run).map(|cell| i32::from(digits.cells()[cell])).sum::<i32>(),
            );
        }
        Ok(Self { puzzle, runs, room, lack })
    }

    pub fn digits(&self) -> Digits {
        let mut room = self.room.iter();
        self.puzzle.marks().map(|&mark| {
            let digit = room.next().map_or(0, |room| (room & 15) + 1);
            if mark == 0 { digit } else { mark & !WALL }
        })
    }

    pub fn is_clued(&self, run: usize) -> bool {
        self.runs.all()[run].sum > 0
    }

    /// 1 if a push out of `run` raises a digit, and -1 if it lowers one.
    pub fn sign(&self, run: usize, raising: Direction) -> i32 {
        if self.runs.all()[run].direction == raising { 1 } else { -1 }
    }

    pub fn excess(&self, run: usize, raising: Direction) -> i32 {
        self.sign(run, raising) * self.lack[run]
    }

    pub fn room(&self, cell: usize, sign: i32) -> i32 {
        i32::from(self.room[cell] >> if sign > 0 { 4 } else { 0 } & 15)
    }

    /// Each cell of `run`, with the run that crosses it there.
    pub fn crossings(&self, run: usize) -> impl Iterator<Item = (usize, usize)> {
        let run = &self.runs.all()[run];
        let other = 1 - run.direction as usize;
        self.runs.cells(run).map(move |cell| (cell, self.runs.through(cell)[other] as usize))
    }

    pub fn add(&mut self, cell: usize, change: i32) {
        self.room[cell] = (i32::from(self.room[cell]) - 15 * change) as u8;
        for run in self.runs.through(cell) {
            self.lack[run as usize] -= change;
        }
    }
}
