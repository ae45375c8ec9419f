//! A puzzle with the digits placed so far. Every step is argued from these and the clues alone.

use std::collections::BTreeSet;

use super::marks::{Marks, WORK_PER_RUN};
use crate::Interrupted;
use crate::kakuro::Digits;
use crate::kakuro::classic::digits::{Domain, LONGEST, count_and_total, only};

pub struct Position<'a> {
    pub solution: &'a [u8],
    pub digits: Digits,
    /// Each empty cell has the digits that are not placed in its runs. Proofs work on these marks
    /// and then undo their changes.
    pub marks: Marks<'a>,
    /// Marks that last from step to step. They show where to look for a proof.
    pub pencil: Marks<'a>,
}

impl Position<'_> {
    /// Gives `cell` its digit of the solution.
    pub fn place(&mut self, cell: usize) {
        let digit = only(self.solution[cell]);
        self.digits.cells_mut()[cell] = self.solution[cell];
        self.marks.peers(cell).for_each(|peer| self.marks.cells[peer] &= !digit);
        self.marks.cells[cell] = digit;
        self.pencil.set(cell, digit);
    }

    /// Whether `cell` is a blank with no digit yet.
    pub fn is_empty(&self, cell: usize) -> bool {
        self.digits.cells()[cell] != self.solution[cell]
    }

    pub fn empty_cells(&self, run: u32) -> impl Iterator<Item = usize> {
        self.marks.runs.cells(run).filter(|&cell| self.is_empty(cell))
    }

    /// The digits that are placed in a run.
    pub fn placed(&self, run: u32) -> Domain {
        self.marks.runs.cells(run).fold(0, |placed, cell| placed | only(self.digits.cells()[cell]))
    }

    /// What is left of the sum of a run.
    pub fn rest(&self, run: u32) -> u8 {
        self.marks.sums[run as usize].saturating_sub(count_and_total(self.placed(run)).1)
    }

    /// What it asks of a person to use `runs`: the fewer and the fuller they are, the less.
    pub fn effort(&self, runs: impl Iterator<Item = u32>) -> usize {
        runs.map(|run| LONGEST + self.empty_cells(run).count()).sum()
    }

    /// Up to `most` runs, nearest first, that are joined to `from` by empty cells other than `cut`.
    pub fn reach(&self, from: &[u32], cut: usize, most: usize) -> Result<Vec<u32>, Interrupted> {
        let mut runs = from.to_vec();
        let mut seen = BTreeSet::from_iter(from.iter().copied());
        let mut done = 0;
        while done < runs.len() && runs.len() < most {
            self.marks.budget.spend(WORK_PER_RUN)?;
            let cells = self.empty_cells(runs[done]).filter(|&cell| cell != cut);
            let crossing = cells.flat_map(|cell| self.marks.runs.through(cell));
            runs.extend(crossing.filter(|&run| seen.insert(run)));
            done += 1;
        }
        runs.truncate(most);
        Ok(runs)
    }
}
