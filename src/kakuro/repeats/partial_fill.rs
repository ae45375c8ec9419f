//! A fill in the making, one byte a cell.
//!
//! ```text
//! bit       7    6       5         4      3..0
//! a wall    1    CLUED down, across  0      0
//! a cell    0    SEEN  down, across  FIXED  its digit, or 0 until it is filled
//! ```
//!
//! A row of walls lies above the grid and another below, and a wall ends each row, so a walk along
//! a run needs no other test. Rows here therefore count from 1.

use std::hint::select_unpredictable as select;

use multiversion::multiversion;

use crate::kakuro::puzzle::WALL;
use crate::{Budget, Interrupted};

pub(super) const DIGIT: u8 = 0x0f;
/// The cell is a given, or its across clue leaves it no choice.
pub(super) const FIXED: u8 = 0x10;
/// The present search has walked this cell's across or down run.
pub(super) const SEEN: [u8; 2] = [0x20, 0x40];
/// This wall has an across or a down clue.
pub(super) const CLUED: [u8; 2] = SEEN;

/// A down run without a clue is taken to be endless, with 5s to come: any digits suit it.
const ENDLESS: [i32; 2] = [4 << 27, 1 << 27];

/// The cells, and for each column the down run that is being filled.
pub(super) struct PartialFill {
    pub width: usize,
    pub cells: Vec<u8>,
    /// What the run's blanks must still add up to, beyond 1 each. It stays within 8 each.
    pub need: Vec<i32>,
    /// How many blanks the run still has.
    pub blanks: Vec<i32>,
    /// The row of the wall above the run.
    pub top: Vec<u32>,
    /// For each wall, the need and the blanks of the run below, and zeros for other cells. The
    /// bottom row comes first.
    below: Vec<[i32; 2]>,
    /// Whether no clue has been given up.
    pub is_exact: bool,
}

impl PartialFill {
    pub fn new(
        marks: &[u8],
        sums: &[[u32; 2]],
        cols: usize,
        budget: &Budget,
    ) -> Result<Self, Interrupted> {
        let (rows, width) = (marks.len() / cols, cols + 1);
        let (mut cells, mut below) =
            (vec![WALL; (rows + 2) * width], Vec::with_capacity(rows * cols));
        let (mut least, mut blanks, mut is_exact) = (vec![0; cols], vec![0; cols], true);
        let mut scratch = vec![0; cols];
        for row in (0..rows).rev() {
            budget.spend(cols)?;
            let (marks, sums) = (&marks[row * cols..][..cols], &sums[row * cols..]);
            let done = below.len();
            below.resize(done + cols, [0; 2]);
            let (line, below) = (&mut cells[(row + 1) * width..], &mut below[done..]);
            is_exact &= survey(marks, sums, line, below, &mut least, &mut blanks, &mut scratch);
        }
        let [need, blanks] = ENDLESS.map(|start| vec![start; width]);
        Ok(Self { width, cells, need, blanks, top: vec![0; width], below, is_exact })
    }

    /// Starts the down runs under the walls of `row`.
    #[inline(always)]
    pub fn enter(&mut self, row: usize) {
        let cols = self.width - 1;
        let line = &self.cells[row * self.width..][..cols];
        let below = &self.below[self.below.len() - row * cols..][..cols];
        let (need, blanks, top) =
            (&mut self.need[..cols], &mut self.blanks[..cols], &mut self.top[..cols]);
        for col in 0..cols {
            // A plain choice would become a masked store, which is slow on AMD.
            let is_wall = line[col] >= WALL;
            need[col] = below[col][0].max(select(is_wall, 0, need[col]));
            blanks[col] = below[col][1].max(select(is_wall, 0, blanks[col]));
            top[col] = top[col].max(select(is_wall, row as u32, 0));
        }
    }

    pub fn digits(&self) -> Vec<u8> {
        let mut digits = Vec::with_capacity(self.below.len());
        for line in self.cells[self.width..self.cells.len() - self.width].chunks(self.width) {
            digits.extend(line[..self.width - 1].iter().map(|cell| cell & DIGIT));
        }
        digits
    }
}

/// Writes one row's bytes, and adds its cells to the totals of the down runs, which are counted
/// from the bottom. Returns whether the row's down clues are within reach.
#[multiversion(targets("x86_64+avx2"))]
fn survey(
    marks: &[u8],
    sums: &[[u32; 2]],
    line: &mut [u8],
    below: &mut [[i32; 2]],
    least: &mut [i32],
    blanks: &mut [i32],
    scratch: &mut [u32],
) -> bool {
    let cols = marks.len();
    let (sums, line, below) = (&sums[..cols], &mut line[..cols], &mut below[..cols]);
    let (least, blanks) = (&mut least[..cols], &mut blanks[..cols]);
    for col in 0..cols {
        let clues = select(sums[col][0] > 0, CLUED[0], 0) | select(sums[col][1] > 0, CLUED[1], 0);
        line[col] = marks[col] | clues | select(marks[col] & DIGIT > 0, FIXED, 0);
    }
    fix_across_runs(line, sums, &mut scratch[..cols]);
    let mut in_reach = true;
    for col in 0..cols {
        let (cell, clue) = (line[col], sums[col][1]);
        let need = clue.wrapping_sub(least[col] as u32);
        let most = 8 * blanks[col] as u32;
        in_reach &= (clue == 0) | (need <= most);
        let endless = ENDLESS.map(|start| select(cell >= WALL, start, 0));
        below[col] = [
            select(clue > 0, need.min(most) as i32, endless[0]),
            select(clue > 0, blanks[col], endless[1]),
        ];
        least[col] = select(cell >= WALL, 0, least[col] + i32::from(cell & DIGIT).max(1));
        blanks[col] = select(cell >= WALL, 0, blanks[col] + i32::from(cell == 0));
    }
    in_reach
}

/// Fills the across runs that are one cell long, all 1s or all 9s. A down run that knows those
/// digits ahead of time seldom has to be mended for them.
#[inline(always)]
fn fix_across_runs(line: &mut [u8], sums: &[[u32; 2]], scratch: &mut [u32]) {
    let mut len = 0;
    for (after, &cell) in scratch.iter_mut().zip(&*line).rev() {
        *after = len;
        len = select(cell >= WALL, 0, len + 1);
    }
    for (slot, &[clue, _]) in scratch.iter_mut().zip(sums) {
        let (len, fixed) = (*slot, |digit| u32::from(FIXED) | digit);
        let alone = select((len == 1) & (1..=9).contains(&clue), fixed(clue), 0);
        *slot = select(clue == len, fixed(1), select(clue == 9 * len, fixed(9), alone));
    }
    let mut byte = 0;
    for (cell, &after) in line.iter_mut().zip(&*scratch) {
        byte = select(*cell >= WALL, after, byte);
        *cell |= select(*cell == 0, byte, 0) as u8;
    }
}
