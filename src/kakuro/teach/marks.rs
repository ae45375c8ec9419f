//! Pencil marks on a whole grid, narrowed one run at a time.
//!
//! As in a SAT solver, every change goes on a trail, which is both the queue of what to follow up
//! and the way to undo.

use std::iter::zip;
use std::mem::replace;

use super::Technique;
use crate::kakuro::Puzzle;
use crate::kakuro::classic::digits::{ANY, Domain, LONGEST, is_open};
use crate::kakuro::classic::initial_domains;
use crate::kakuro::runs::Runs;
use crate::{Budget, Interrupted};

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
    pub runs: Runs,
    pub budget: &'a Budget,
    /// The sum of each run, which the generator changes.
    pub sums: Vec<u8>,
    /// The marks of each cell. A wall has none.
    pub cells: Vec<Domain>,
    pub trail: Vec<Change>,
    /// Whether each run has changed since its last revision began.
    is_stale: Vec<bool>,
}

impl<'a> Marks<'a> {
    /// Every digit in each blank.
    pub fn new(puzzle: &Puzzle, budget: &'a Budget) -> Result<Self, Interrupted> {
        let runs = Runs::find(puzzle, budget)?;
        Ok(Self {
            budget,
            sums: runs.all().iter().map(|run| run.sum as u8).collect(),
            cells: initial_domains(puzzle),
            trail: Vec::new(),
            is_stale: vec![false; runs.all().len()],
            runs,
        })
    }

    /// The cells of the two runs through `cell`.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let [across, down] = self.runs.through(cell);
        self.runs.cells(across).chain(self.runs.cells(down))
    }

    /// The cells that have more than one mark.
    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| is_open(self.cells[cell]))
    }

    #[inline]
    pub fn set(&mut self, cell: usize, after: Domain) {
        let before = replace(&mut self.cells[cell], after);
        if before != after {
            self.trail.push(Change { cell, before, after });
            for run in self.runs.through(cell) {
                self.is_stale[run as usize] = true;
            }
        }
    }

    /// Takes back the changes since the trail was `time` long.
    pub fn undo(&mut self, time: usize) {
        for change in self.trail.drain(time..).rev() {
            self.cells[change.cell] = change.before;
        }
    }

    /// Applies `technique` to one run. A contradiction leaves its cells without marks.
    #[inline]
    pub fn revise(&mut self, run: u32, technique: Technique) -> Result<(), Interrupted> {
        self.is_stale[run as usize] = false;
        let cells = self.runs.cells(run);
        let mut marks = [0; LONGEST];
        zip(&mut marks, cells.clone()).for_each(|(mark, cell)| *mark = self.cells[cell]);
        technique.narrow(&mut marks[..cells.len()], self.sums[run as usize]);
        zip(cells, marks).for_each(|(cell, after)| self.set(cell, after));
        self.budget.spend(WORK_PER_RUN)
    }

    pub fn revise_all(&mut self, technique: Technique) -> Result<(), Interrupted> {
        self.runs.numbers().try_for_each(|run| self.revise(run, technique))
    }

    /// Follows up the changes since `time`, and returns the time at which the new ones begin.
    pub fn sweep(&mut self, time: usize, technique: Technique) -> Result<usize, Interrupted> {
        let end = self.trail.len();
        for at in time..end {
            let Change { cell, after, .. } = self.trail[at];
            // Digit sets learn nothing from a cell that is narrowed but stays open. To pass it
            // by makes a sweep one pass of a person, which an easy puzzle's score counts.
            let matters = technique > Technique::DigitSets || !is_open(after) || after == ANY;
            for run in self.runs.through(cell) {
                if matters && self.is_stale[run as usize] {
                    self.revise(run, technique)?;
                }
            }
        }
        Ok(end)
    }

    /// Sweeps until the whole trail has been followed up.
    pub fn propagate(&mut self, technique: Technique) -> Result<(), Interrupted> {
        let mut time = 0;
        while time < self.trail.len() {
            time = self.sweep(time, technique)?;
        }
        Ok(())
    }
}
