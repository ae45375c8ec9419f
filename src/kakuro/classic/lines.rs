//! A puzzle's runs, found one at a time so that a bad one is met before anything is built.

use super::digits::{LONGEST, usable};
use crate::kakuro::bits::{bits, open_bits};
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
    /// The run that starts at a cell.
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
                for bit in bits(open & !before[direction as usize]) {
                    visit(Line::starting(puzzle, row, from + bit, direction))?;
                }
            }
            carry = open >> 63;
        }
        above = marks;
    }
    Ok(())
}
