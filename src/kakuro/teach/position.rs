//! A puzzle with the digits placed so far. Every step is argued from these and the clues alone.

use super::marks::{Marks, WORK_PER_RUN};
use crate::Interrupted;
use crate::kakuro::classic::digits::{ANY, Domain, only};
use crate::kakuro::{Digits, Puzzle};

pub struct Position<'a> {
    pub puzzle: &'a Puzzle,
    pub digits: Digits,
    /// Each empty cell has the digits that are not placed in its runs. Proofs work on these marks
    /// and then undo their changes.
    pub marks: Marks<'a>,
    /// The digits placed in each run.
    pub taken: Vec<Domain>,
    /// False for every run between calls of [`Self::reach`].
    is_reached: Vec<bool>,
}

impl<'a> Position<'a> {
    /// The position with no digit placed, not even the givens.
    pub fn new(puzzle: &'a Puzzle, marks: Marks<'a>) -> Self {
        let runs = marks.sums.len();
        let digits = puzzle.marks().map(|_| 0);
        Self { puzzle, digits, marks, taken: vec![0; runs], is_reached: vec![false; runs] }
    }

    pub fn place(&mut self, cell: usize, digit: u8) {
        self.digits.cells_mut()[cell] = digit;
        for run in self.marks.runs.through(cell) {
            self.taken[run as usize] |= only(digit);
            self.marks.cells_of(run).for_each(|other| self.marks.cells[other] &= !only(digit));
        }
        self.marks.cells[cell] = only(digit);
    }

    pub fn is_empty(&self, cell: usize) -> bool {
        self.digits.cells()[cell] == 0
    }

    pub fn empty_cells(&self, run: u32) -> impl Iterator<Item = usize> + Clone {
        self.marks.cells_of(run).filter(|&cell| self.is_empty(cell))
    }

    /// The digits that are placed in neither run of a cell.
    pub fn unused(&self, cell: usize) -> Domain {
        let runs = self.marks.runs.through(cell);
        runs.iter().fold(ANY, |unused, &run| unused & !self.taken[run as usize])
    }

    /// What is left of the sum of a run that has a clue.
    pub fn rest(&self, run: u32) -> u8 {
        let placed: u8 = self.marks.cells_of(run).map(|cell| self.digits.cells()[cell]).sum();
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
