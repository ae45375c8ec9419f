//! Pencil marks on a whole grid, narrowed one run at a time, with every change kept for undoing.

use std::collections::VecDeque;

use super::Technique;
use crate::kakuro::Puzzle;
use crate::kakuro::classic::digits::{ANY, Domain, LONGEST, is_open, only};
use crate::kakuro::puzzle::WALL;
use crate::kakuro::runs::Runs;
use crate::{Budget, Direction, Interrupted};

/// The work of looking at one run, in the budget's units.
pub const WORK_PER_RUN: usize = 12;

#[derive(Clone, Copy)]
pub struct Change {
    pub cell: usize,
    pub before: Domain,
    pub after: Domain,
}

/// The marks of a puzzle that has a classic solution.
#[derive(Clone)]
pub struct Marks<'a> {
    pub runs: &'a Runs,
    pub budget: &'a Budget,
    /// The sum of each run, which the generator changes.
    pub sums: Vec<u8>,
    /// The marks of each cell. A wall has none.
    pub cells: Vec<Domain>,
    pub trail: Vec<Change>,
    /// The runs to look at again.
    pending: VecDeque<u32>,
    is_pending: Vec<bool>,
}

impl<'a> Marks<'a> {
    /// Every digit in each blank, and no run pending.
    pub fn new(puzzle: &Puzzle, runs: &'a Runs, budget: &'a Budget) -> Self {
        let unmarked = |&mark: &u8| if mark == 0 { ANY } else { only(mark & !WALL) };
        Self {
            runs,
            budget,
            sums: runs.all().iter().map(|run| run.sum as u8).collect(),
            cells: puzzle.marks().cells().iter().map(unmarked).collect(),
            trail: Vec::new(),
            pending: VecDeque::new(),
            is_pending: vec![false; runs.all().len()],
        }
    }

    pub fn cells_of(&self, run: u32) -> impl ExactSizeIterator<Item = usize> + Clone + use<> {
        self.runs.cells(run)
    }

    /// The cells of the two runs through `cell`.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let [across, down] = self.runs.through(cell);
        self.cells_of(across).chain(self.cells_of(down))
    }

    /// The cells that have more than one mark.
    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| is_open(self.cells[cell]))
    }

    pub fn set(&mut self, cell: usize, after: Domain) {
        let before = std::mem::replace(&mut self.cells[cell], after);
        self.trail.push(Change { cell, before, after });
    }

    /// Wakes the runs through `cell`.
    pub fn wake_both(&mut self, cell: usize) {
        self.runs.through(cell).into_iter().for_each(|run| self.wake(run));
    }

    fn wake(&mut self, run: u32) {
        if !std::mem::replace(&mut self.is_pending[run as usize], true) {
            self.pending.push_back(run);
        }
    }

    /// Across runs go first. They share no cell, so their order has no bearing on a sweep.
    pub fn wake_all(&mut self) {
        for direction in Direction::BOTH {
            let runs = (0..).zip(self.runs.all()).filter(|(_, run)| run.direction == direction);
            runs.for_each(|(run, _)| self.wake(run));
        }
    }

    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    /// Empties the trail, for the cells that it left with one mark.
    pub fn take_settled(&mut self) -> impl Iterator<Item = usize> {
        self.trail.drain(..).filter(|change| !is_open(change.after)).map(|change| change.cell)
    }

    /// Takes back every change in the trail.
    pub fn undo(&mut self) {
        for change in self.trail.drain(..).rev() {
            self.cells[change.cell] = change.before;
        }
    }

    /// Applies `technique` to one run. False, with nothing changed, on a contradiction.
    #[inline]
    pub fn revise(&mut self, run: u32, technique: Technique) -> Result<bool, Interrupted> {
        self.budget.spend(WORK_PER_RUN)?;
        let cells = self.cells_of(run);
        let mut marks = [0; LONGEST];
        marks.iter_mut().zip(cells.clone()).for_each(|(mark, cell)| *mark = self.cells[cell]);
        if !technique.narrow(&mut marks[..cells.len()], self.sums[run as usize]) {
            return Ok(false);
        }
        for (cell, after) in cells.zip(marks) {
            if after != self.cells[cell] {
                self.set(cell, after);
            }
        }
        Ok(true)
    }

    /// Revises each run that is pending now.
    pub fn sweep(&mut self, technique: Technique) -> Result<(), Interrupted> {
        for _ in 0..self.pending.len() {
            let run = self.pending.pop_front().expect("it was counted");
            let first_change = self.trail.len();
            self.is_pending[run as usize] = false;
            self.revise(run, technique)?;
            for at in first_change..self.trail.len() {
                let change = self.trail[at];
                if technique > Technique::DigitSets || !is_open(change.after) {
                    self.wake_both(change.cell);
                }
            }
        }
        Ok(())
    }

    /// Sweeps until nothing is pending.
    pub fn propagate(&mut self, technique: Technique) -> Result<(), Interrupted> {
        while !self.is_idle() {
            self.sweep(technique)?;
        }
        Ok(())
    }
}
