//! A puzzle's runs, found one at a time so that a bad one is met before anything is built.

use super::digits::{LONGEST, usable};
use crate::kakuro::puzzle::WALL;
use crate::kakuro::{Clue, Puzzle};
use crate::{Direction, Run};

/// A run as it lies in the grid.
#[derive(Clone, Copy)]
pub struct Line {
    pub run: Run,
    /// Its clue, or 0.
    pub sum: u32,
}

impl Line {
    /// The run that starts at a cell, given by its index in reading order.
    #[inline]
    pub fn starting(puzzle: &Puzzle, row: usize, col: usize, direction: Direction) -> Self {
        let (marks, cols) = (puzzle.marks().cells(), puzzle.cols());
        let first = row * cols + col;
        let (step, end, is_at_edge) = match direction {
            Direction::Across => (1, (row + 1) * cols, col == 0),
            Direction::Down => (cols, marks.len(), row == 0),
        };
        let mut length = 1;
        while first + length * step < end && marks[first + length * step] != WALL {
            length += 1;
        }
        let sum = if is_at_edge { 0 } else { puzzle.sums()[first - step][direction as usize] };
        Self { run: Run { row, col, direction, length }, sum }
    }

    pub fn clue(self) -> Option<Clue> {
        let Run { row, col, direction, .. } = self.run;
        (self.sum > 0).then(|| match direction {
            Direction::Across => Clue { row, col: col - 1, direction, sum: self.sum },
            Direction::Down => Clue { row: row - 1, col, direction, sum: self.sum },
        })
    }

    pub fn is_too_long(self) -> bool {
        self.run.length > LONGEST
    }

    /// Whether its sum can be reached, but only by repeating a digit.
    pub fn needs_repeats(self) -> bool {
        let length = self.run.length;
        usable(length, self.sum) == 0 && (length..=9 * length).contains(&(self.sum as usize))
    }
}

/// Shows `visit` every run, from the top row down, until it fails.
#[inline]
pub fn try_each<E>(puzzle: &Puzzle, mut visit: impl FnMut(Line) -> Result<(), E>) -> Result<(), E> {
    let mut above: &[u8] = &[];
    for (row, marks) in puzzle.marks().lines().enumerate() {
        let mut carry = 0;
        for from in (0..marks.len()).step_by(64) {
            let open = open_bits(&marks[from..]);
            let before = [open << 1 | carry, open_bits(above.get(from..).unwrap_or(&[]))];
            for direction in [Direction::Across, Direction::Down] {
                let mut starts = open & !before[direction as usize];
                while starts != 0 {
                    let col = from + starts.trailing_zeros() as usize;
                    visit(Line::starting(puzzle, row, col, direction))?;
                    starts &= starts - 1;
                }
            }
            carry = open >> 63;
        }
        above = marks;
    }
    Ok(())
}

/// A bit for each of the first 64 marks that is not a wall.
fn open_bits(marks: &[u8]) -> u64 {
    marks.iter().take(64).rev().fold(0, |bits, &mark| bits << 1 | u64::from(mark != WALL))
}
