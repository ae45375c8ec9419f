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
//! Runs are not listed, as that alone would take as long as a sweep.

use std::hint::select_unpredictable as select;

use itertools::izip;

use crate::Direction::{Across, Down};
use crate::grid::Sides;
use crate::kakuro::puzzle::WALL;
use crate::{Budget, Interrupted};

pub const DIGIT: u8 = 0x0f;
/// The cell is a given, or all of an across run.
pub const FIXED: u8 = 0x10;
/// The present search has walked this cell's across or down run.
pub const SEEN: Sides<u8> = Sides([0x20, 0x40]);
/// This wall has an across or a down clue.
pub const CLUED: Sides<u8> = SEEN;

/// A down run without a clue is taken to have this many blanks, all 5s, so any digits suit it.
const ENDLESS: i32 = 1 << 27;

/// The cells, and for each column the down run that is being filled.
pub struct PartialFill {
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
    /// For each wall, the need and the blanks of the run below it. Other cells have zeros.
    needs_below: Vec<i32>,
    blanks_below: Vec<i32>,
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
        let (mut needs_below, mut blanks_below) = (vec![0; marks.len()], vec![0; marks.len()]);
        // Each down run's least sum and its blanks, which are counted from the bottom.
        let (mut least, mut blanks) = (vec![0; cols], vec![0; cols]);
        let mut line = vec![WALL; width];
        // The bits of each need's remainder by 8, and 8 for a clue that is out of reach.
        let mut remainders = 0;
        for row in (0..rows).rev() {
            budget.spend(cols)?;
            line[..cols].copy_from_slice(&marks[row * cols..][..cols]);
            let cells = &mut cells[(row + 1) * width..][..cols];
            // A blank has no sums, so the top row can stand in for the sums to its left.
            let (sums_left, sums) = (&sums[(row * cols).saturating_sub(1)..], &sums[row * cols..]);
            for (cell, &mark, &mark_right, &[across, down], &[sum_left, _]) in
                izip!(&mut *cells, &line, &line[1..], sums, sums_left)
            {
                // A down run that knows this digit ahead of time seldom needs a search for it,
                // which saves dense grids a sixth of their time.
                let is_alone = (mark == 0) & (mark_right == WALL) & (sum_left <= 9);
                let digit = select(is_alone, sum_left as u8, mark & DIGIT);
                let clued = select(across > 0, CLUED[Across], 0) | select(down > 0, CLUED[Down], 0);
                *cell = mark | clued | digit | select(digit > 0, FIXED, 0);
            }
            let below = (&mut needs_below[row * cols..], &mut blanks_below[row * cols..]);
            for (&mut cell, &[_, down], need_below, blanks_below, least, blanks) in
                izip!(cells, sums, below.0, below.1, &mut least, &mut blanks)
            {
                let (is_wall, digit) = (cell >= WALL, u32::from(cell & DIGIT));
                let need = down.wrapping_sub(*least);
                let most = 8 * *blanks as u32;
                remainders |= select(down > 0, select(need > most, 8, need & 7), 0);
                let endless = select(is_wall, ENDLESS, 0);
                *need_below = select(down > 0, need.min(most) as i32, 4 * endless);
                *blanks_below = select(down > 0, *blanks, endless);
                *least = select(is_wall, 0, *least + digit.max(1));
                *blanks = select(is_wall, 0, *blanks + i32::from(digit == 0));
            }
        }
        Ok(Self {
            width,
            cells,
            need: vec![4 * ENDLESS; cols],
            blanks: vec![ENDLESS; cols],
            top: vec![0; cols],
            lowest: vec![0; cols],
            highest: vec![0; cols],
            needs_below,
            blanks_below,
            is_in_reach: remainders < 8,
            suits_extremes: remainders == 0 && is_narrow_or_dense(marks, cols),
        })
    }

    /// Starts the down runs under the walls of `row`.
    #[inline(always)]
    pub fn enter(&mut self, row: usize) {
        let line = &self.cells[row * self.width..];
        let first = (row - 1) * self.top.len();
        let (needs_below, blanks_below) = (&self.needs_below[first..], &self.blanks_below[first..]);
        for (&cell, &need_below, &blanks_below, need, blanks, top) in
            izip!(line, needs_below, blanks_below, &mut self.need, &mut self.blanks, &mut self.top)
        {
            // A plain choice would become a masked store, which is slow on AMD.
            *need = need_below.max(select(cell >= WALL, 0, *need));
            *blanks = blanks_below.max(select(cell >= WALL, 0, *blanks));
            *top = select(cell >= WALL, row as u32, 0).max(*top);
        }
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
/// costs more than they save: at 800 columns, with fewer than about 21% walls.
fn is_narrow_or_dense(marks: &[u8], cols: usize) -> bool {
    cols <= 256 || marks.iter().filter(|&&mark| mark == WALL).count() > marks.len() * 3 / 14
}

/// The lowest and the highest digit for a cell whose down run has this `need` and these `blanks`.
#[inline(always)]
pub fn bounds(cell: u8, need: i32, blanks: i32) -> [i32; 2] {
    let known = i32::from(cell & DIGIT);
    let lowest = (need + 9 - 8 * blanks).max(1);
    let highest = (need + 1).min(9);
    [select(cell == 0, lowest, known), select(cell == 0, highest, known)]
}
