//! A puzzle with the digits placed so far. Every step is argued from these and the clues alone.

use super::marks::{Marks, WORK_PER_RUN};
use crate::Interrupted;
use crate::kakuro::classic::digits::{Domain, only};
use crate::kakuro::{Digits, Puzzle};

pub struct Position<'a> {
    pub puzzle: &'a Puzzle,
    pub digits: Digits,
    /// Each empty cell has the digits that are not placed in its runs. Proofs work on these marks
    /// and then undo their changes.
    pub marks: Marks<'a>,
    /// False for every run between calls of [`Self::reach`].
    pub is_reached: Vec<bool>,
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

    pub fn count_empty(&self, run: u32) -> usize {
        self.marks.cells_of(run).filter(|&cell| self.is_empty(cell)).count()
    }

    /// The digits that are placed in a run.
    pub fn placed(&self, run: u32) -> Domain {
        self.marks.cells_of(run).fold(0, |placed, cell| placed | only(self.digits.cells()[cell]))
    }

    /// What is left of the sum of a run.
    pub fn rest(&self, run: u32) -> u8 {
        let placed = self.marks.cells_of(run).map(|cell| self.digits.cells()[cell]).sum();
        self.marks.sums[run as usize].saturating_sub(placed)
    }

    /// Up to `most` runs, nearest first, that are joined to `from` by empty cells other than `cut`.
    pub fn reach(
        &mut self,
        from: &[u32],
        cut: usize,
        most: usize,
    ) -> Result<Vec<u32>, Interrupted> {
        let mut runs = from.to_vec();
        from.iter().for_each(|&run| self.is_reached[run as usize] = true);
        let mut done = 0;
        while done < runs.len() && runs.len() < most {
            self.marks.budget.spend(WORK_PER_RUN)?;
            for cell in self.marks.cells_of(runs[done]).filter(|&cell| cell != cut) {
                for run in self.marks.runs.through(cell) {
                    if self.is_empty(cell) && !self.is_reached[run as usize] {
                        self.is_reached[run as usize] = true;
                        runs.push(run);
                    }
                }
            }
            done += 1;
        }
        runs.iter().for_each(|&run| self.is_reached[run as usize] = false);
        runs.truncate(most);
        Ok(runs)
    }
}
