//! The solution that a puzzle is made from, and changes to it that repeat no digit in a run.

use fastrand::Rng;

use crate::kakuro::classic::digits::sets;
use crate::kakuro::runs::Runs;
use crate::kakuro::{Digits, Puzzle, PuzzleBuilder, Square};
use crate::{Budget, Interrupted};

/// With this many changes tried on each cell, about two sums in five have one set of digits, as in
/// published puzzles.
const SCRAMBLING_PASSES: usize = 20;

/// The puzzle that `digits` solve. Their top row and left column must be walls.
pub fn clued(digits: &Digits, budget: &Budget) -> Result<Puzzle, Interrupted> {
    let (cells, cols) = (digits.cells(), digits.cols());
    let sum_after = |wall: usize, step: usize| {
        let run = cells[wall..].iter().step_by(step).skip(1).take_while(|&&digit| digit > 0);
        run.map(|&digit| u32::from(digit)).sum()
    };
    let mut builder = PuzzleBuilder::default();
    for (at, &digit) in cells.iter().enumerate() {
        budget.spend(4)?;
        builder.push(match digit {
            0 => Square::Wall { down: sum_after(at, cols), across: sum_after(at, 1) },
            _ => Square::Blank,
        });
    }
    Ok(builder.build(cols).expect("each clue has a run"))
}

/// Makes `digits` random, and then leans them towards sums that few sets of digits can make.
pub fn scramble(digits: &mut Digits, rng: &mut Rng, budget: &Budget) -> Result<(), Interrupted> {
    let runs = Runs::find(&clued(digits, budget)?, budget)?;
    let mut fill = Fill::new(digits, &runs);
    for pass in 0..SCRAMBLING_PASSES {
        for cell in 0..fill.digits.cells().len() {
            budget.spend(32)?;
            if fill.digits.cells()[cell] > 0 {
                let before = fill.choices(cell);
                fill.change(cell, rng);
                if pass > 1 && (fill.changed.len() > 1 || fill.choices(cell) > before) {
                    fill.undo();
                }
            }
        }
    }
    Ok(())
}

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
        self.runs.cells(run).map(|cell| self.digits.cells()[cell]).sum()
    }

    /// The ways to choose a set of digits for each of the two sums through `cell`.
    fn choices(&self, cell: usize) -> usize {
        let sets = |run: u32| sets(self.runs[run].len as usize, self.sum(run));
        let count = |run: u32| sets(run).iter().filter(|&&set| set != 0).count();
        self.runs.through(cell).map(count).iter().product()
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
                for other in self.runs.cells(run) {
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
