//! The solution that a puzzle is made from, and changes to it that repeat no digit in a run.

use std::mem::replace;

use fastrand::Rng;

use crate::kakuro::classic::digits::sets;
use crate::kakuro::teach::Marks;
use crate::kakuro::{Digits, Puzzle, PuzzleBuilder, Square};
use crate::{Budget, Interrupted};

/// With this many changes tried on each cell, about two sums in five have one set of digits, as in
/// published puzzles. With purely random digits, a hard puzzle has one in four.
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

pub struct Fill<'a> {
    pub digits: &'a mut Digits,
    /// Their sums are always those of `digits`.
    pub marks: Marks<'a>,
    /// The cells of the last change.
    pub changed: Vec<usize>,
    /// The two digits that those cells exchanged.
    pair: [u8; 2],
}

impl<'a> Fill<'a> {
    pub fn new(digits: &'a mut Digits, budget: &'a Budget) -> Result<Self, Interrupted> {
        let marks = Marks::new(&clued(digits, budget)?, budget)?;
        Ok(Self { digits, marks, changed: Vec::new(), pair: [0; 2] })
    }

    /// Makes fresh digits random, and then leans them towards sums that few sets can make.
    pub fn scramble(&mut self, rng: &mut Rng) -> Result<(), Interrupted> {
        let blanks = Vec::from_iter(self.marks.open_cells());
        for pass in 0..SCRAMBLING_PASSES {
            for &cell in &blanks {
                self.marks.budget.spend(32)?;
                let before = self.choices(cell);
                self.change(cell, rng);
                if pass > 1 && (self.changed.len() > 1 || self.choices(cell) > before) {
                    self.undo();
                }
            }
        }
        Ok(())
    }

    /// The ways to choose a set of digits for each of the two sums through `cell`.
    fn choices(&self, cell: usize) -> usize {
        let Marks { runs, sums, .. } = &self.marks;
        let sets = runs.through(cell).map(|run| sets(runs[run].len as usize, sums[run as usize]));
        sets.iter().map(|sets| sets.iter().filter(|&&set| set != 0).count()).product()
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
            self.marks.peers(link).for_each(|other| {
                if self.pair.contains(&digits[other]) && !self.changed.contains(&other) {
                    self.changed.push(other);
                }
            });
            done += 1;
        }
        self.undo();
    }

    /// Exchanges the digits of the last change again.
    pub fn undo(&mut self) {
        for &cell in &self.changed {
            let digit = &mut self.digits.cells_mut()[cell];
            let old = replace(digit, self.pair[0] + self.pair[1] - *digit);
            for run in self.marks.runs.through(cell) {
                self.marks.sums[run as usize] += *digit;
                self.marks.sums[run as usize] -= old;
            }
        }
    }
}
