//! Changes to a fill that keep the digits of each run different.

use fastrand::Rng;

use crate::kakuro::Digits;
use crate::kakuro::runs::Runs;

pub struct Fill<'a> {
    pub digits: &'a mut Digits,
    runs: &'a Runs,
    /// The cells of the last change.
    pub changed: Vec<usize>,
    /// The two digits that those cells exchanged.
    pair: [u8; 2],
}

impl<'a> Fill<'a> {
    pub fn new(digits: &'a mut Digits, runs: &'a Runs) -> Self {
        Self { digits, runs, changed: Vec::new(), pair: [0; 2] }
    }

    pub fn sum(&self, run: u32) -> u8 {
        self.runs.cells(&self.runs.all()[run as usize]).map(|cell| self.digits.cells()[cell]).sum()
    }

    /// Gives `cell` another digit. Where a run has that one already, the two digits are exchanged,
    /// and so on from there: a Kempe chain, as in the colouring of graphs.
    pub fn change(&mut self, cell: usize, rng: &mut Rng) {
        let digits = self.digits.cells();
        self.pair = [digits[cell], (digits[cell] + rng.u8(..8)) % 9 + 1];
        self.changed.clear();
        self.changed.push(cell);
        let mut done = 0;
        while let Some(&link) = self.changed.get(done) {
            for run in self.runs.through(link) {
                for other in self.runs.cells(&self.runs.all()[run as usize]) {
                    if self.pair.contains(&digits[other]) && !self.changed.contains(&other) {
                        self.changed.push(other);
                    }
                }
            }
            done += 1;
        }
        self.undo();
    }

    /// Exchanges the digits of the last change again.
    pub fn undo(&mut self) {
        for &cell in &self.changed {
            self.digits.cells_mut()[cell] ^= self.pair[0] ^ self.pair[1];
        }
    }
}
