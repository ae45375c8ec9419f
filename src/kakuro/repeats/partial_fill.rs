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
//!
//! Runs are not listed, as [`scan`](crate::kakuro::runs::scan) alone takes as long as a sweep.

use std::hint::select_unpredictable as select;

use super::filled::filled;
use crate::grid::Sides;
use crate::kakuro::puzzle::WALL;
use crate::{Budget, Direction, Interrupted};

pub(super) const DIGIT: u8 = 0x0f;
/// The cell is a given, or all of an across run.
pub(super) const FIXED: u8 = 0x10;
/// The present search has walked this cell's across or down run.
pub(super) const SEEN: Sides<u8> = Sides([0x20, 0x40]);
/// This wall has an across or a down clue.
pub(super) const CLUED: Sides<u8> = SEEN;

/// A down run without a clue is taken to have this many blanks, all 5s, so any digits suit it.
const ENDLESS: i32 = 1 << 27;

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
    /// The digits that the cell in the present row can take, and leave the run's clue in reach.
    pub lowest: Vec<i32>,
    pub highest: Vec<i32>,
    /// For each row: the needs of the runs below its walls, and then their blanks.
    /// Other cells have zeros.
    below: Vec<i32>,
    /// Whether each down run can reach its clue.
    pub is_in_reach: bool,
    /// Whether to fill with 1s and 9s, which can meet every down clue.
    pub suits_extremes: bool,
}

impl PartialFill {
    #[inline(always)]
    pub fn new(
        marks: &[u8],
        sums: &[[u32; 2]],
        cols: usize,
        budget: &Budget,
    ) -> Result<Self, Interrupted> {
        let (rows, width) = (marks.len() / cols, cols + 1);
        let mut cells = vec![WALL; (rows + 2) * width];
        let mut below = filled(0, 2 * marks.len(), budget)?;
        let zeros = || filled(0, cols, budget);
        let (mut need, mut blanks) = (zeros()?, zeros()?);
        let mut line = vec![WALL; width];
        let mut remainders = 0;
        for (row, below) in below.chunks_exact_mut(2 * cols).enumerate().rev() {
            line[..cols].copy_from_slice(&marks[row * cols..][..cols]);
            // A blank has no sums, so the top row can stand in for the sums to its left.
            let sums = [&sums[(row * cols).saturating_sub(1)..], &sums[row * cols..]];
            let cells = &mut cells[(row + 1) * width..][..cols];
            remainders |= survey(&line, sums, cells, below, &mut need, &mut blanks);
            budget.spend(cols)?;
        }
        need.fill(4 * ENDLESS);
        blanks.fill(ENDLESS);
        Ok(Self {
            width,
            cells,
            need,
            blanks,
            top: filled(0, cols, budget)?,
            lowest: zeros()?,
            highest: zeros()?,
            below,
            is_in_reach: remainders < 8,
            suits_extremes: remainders == 0 && is_narrow_or_dense(marks, cols),
        })
    }

    /// Starts the down runs under the walls of `row`.
    #[inline(always)]
    pub fn enter(&mut self, row: usize) {
        let cols = self.width - 1;
        let line = &self.cells[row * self.width..][..cols];
        let below = &self.below[2 * (row - 1) * cols..];
        start_down_runs(line, below, row as u32, &mut self.need, &mut self.blanks, &mut self.top);
    }

    /// Takes `amount` off what the down run in `col` needs, while `row` is being filled.
    pub fn lower_need(&mut self, row: usize, col: usize, amount: i32) {
        self.need[col] -= amount;
        let cell = self.cells[row * self.width + col];
        [self.lowest[col], self.highest[col]] = bounds(cell, self.need[col], self.blanks[col]);
    }

    #[inline(always)]
    pub fn into_digits(mut self) -> Vec<u8> {
        let (rows, cols) = (self.cells.len() / self.width - 2, self.width - 1);
        for row in 0..rows {
            let start = (row + 1) * self.width;
            self.cells.copy_within(start..start + cols, row * cols);
        }
        self.cells.truncate(rows * cols);
        self.cells.iter_mut().for_each(|cell| *cell &= DIGIT);
        self.cells
    }
}

/// Digits of 1 and 9 leave more to be moved along the last row. On a wide grid of long runs, that
/// costs more than they save.
fn is_narrow_or_dense(marks: &[u8], cols: usize) -> bool {
    cols <= 256 || marks.iter().filter(|&&mark| mark == WALL).count() > marks.len() / 6
}

/// Writes one row's `cells`, adds them to the totals of the down runs, which are counted from the
/// bottom, and notes those at its walls. Returns the bits of each need's remainder by 8, and 8 for
/// a clue that is out of reach.
#[inline(always)]
fn survey(
    marks: &[u8],
    [sums_left, sums]: [&[[u32; 2]]; 2],
    cells: &mut [u8],
    below: &mut [i32],
    least: &mut [i32],
    blanks: &mut [i32],
) -> u32 {
    let cols = cells.len();
    let (marks, marks_right) = (&marks[..cols], &marks[1..][..cols]);
    let (sums_left, sums) = (&sums_left[..cols], &sums[..cols]);
    let (needs_below, blanks_below) = below[..2 * cols].split_at_mut(cols);
    let (least, blanks) = (&mut least[..cols], &mut blanks[..cols]);
    let mut remainders = 0;
    for col in 0..cols {
        let (mark, [across, down]) = (u32::from(marks[col]), sums[col]);
        let is_wall = mark == u32::from(WALL);
        // A down run that knows this digit ahead of time seldom needs a search on its account.
        let is_alone = (mark == 0)
            & (u32::from(marks_right[col]) == u32::from(WALL))
            & (sums_left[col][0] <= 9);
        let digit = select(is_alone, sums_left[col][0], mark & u32::from(DIGIT));
        let clued = select(across > 0, CLUED[Direction::Across].into(), 0_u32)
            | select(down > 0, CLUED[Direction::Down].into(), 0);
        cells[col] = (mark | clued | digit | select(digit > 0, FIXED.into(), 0)) as u8;

        let need = down.wrapping_sub(least[col] as u32);
        let most = 8 * blanks[col] as u32;
        remainders |= select(down > 0, select(need > most, 8, need & 7), 0);
        let endless = select(is_wall, ENDLESS, 0);
        needs_below[col] = select(down > 0, need.min(most) as i32, 4 * endless);
        blanks_below[col] = select(down > 0, blanks[col], endless);
        least[col] = select(is_wall, 0, least[col] + digit.max(1) as i32);
        blanks[col] = select(is_wall, 0, blanks[col] + i32::from(digit == 0));
    }
    remainders
}

#[inline(always)]
fn start_down_runs(
    line: &[u8],
    below: &[i32],
    row: u32,
    need: &mut [i32],
    blanks: &mut [i32],
    top: &mut [u32],
) {
    let cols = line.len();
    let (needs_below, blanks_below) = (&below[..cols], &below[cols..][..cols]);
    let (need, blanks, top) = (&mut need[..cols], &mut blanks[..cols], &mut top[..cols]);
    for col in 0..cols {
        // A plain choice would become a masked store, which is slow on AMD.
        let is_wall = line[col] >= WALL;
        need[col] = needs_below[col].max(select(is_wall, 0, need[col]));
        blanks[col] = blanks_below[col].max(select(is_wall, 0, blanks[col]));
        top[col] = top[col].max(select(is_wall, row, 0));
    }
}

/// The lowest and the highest digit for a cell whose down run has this `need` and these `blanks`.
#[inline(always)]
pub(super) fn bounds(cell: u8, need: i32, blanks: i32) -> [i32; 2] {
    let known = i32::from(cell & DIGIT);
    let lowest = (need + 9 - 8 * blanks).max(1);
    let highest = (need + 1).min(9);
    [select(cell == 0, lowest, known), select(cell == 0, highest, known)]
}
