//! A puzzle with the digits placed so far. Every step is argued from these and the clues alone.

use std::collections::BTreeSet;

use super::marks::{Marks, WORK_PER_RUN};
use crate::Interrupted;
use crate::kakuro::Digits;
use crate::kakuro::classic::digits::{Domain, count_and_total, only};

pub struct Position<'a> {
    pub digits: Digits,
    /// Each empty cell has the digits that are not placed in its runs. Proofs work on these marks
    /// and then undo their changes.
    pub marks: Marks<'a>,
}

impl Position<'_> {
    pub fn place(&mut self, cell: usize, digit: u8) {
        self.digits.cells_mut()[cell] = digit;
        self.marks.peers(cell).for_each(|peer| self.marks.cells[peer] &= !only(digit));
        self.marks.cells[cell] = only(digit);
    }

    /// Whether `cell` is a blank with no digit yet.
    pub fn is_empty(&self, cell: usize) -> bool {
        self.digits.cells()[cell] == 0 && self.marks.cells[cell] != 0
    }

    pub fn empty_cells(&self, run: u32) -> impl Iterator<Item = usize> {
        self.marks.cells_of(run).filter(|&cell| self.is_empty(cell))
    }

    /// The digits that are placed in a run.
    pub fn placed(&self, run: u32) -> Domain {
        self.marks.cells_of(run).fold(0, |placed, cell| placed | only(self.digits.cells()[cell]))
    }

    /// What is left of the sum of a run.
    pub fn rest(&self, run: u32) -> u8 {
        self.marks.sums[run as usize].saturating_sub(count_and_total(self.placed(run)).1)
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
