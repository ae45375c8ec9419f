//! A bit for each cell of a board.

use crate::{Budget, Cell, Interrupted};

/// Cells are stored in strips 64 columns wide, each strip from its top row to its bottom one.
/// Bit 0 of a word is its leftmost cell, and bits past the last column are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plane {
    rows: usize,
    cols: usize,
    words: Vec<u64>,
}

impl Plane {
    pub fn empty(rows: usize, cols: usize) -> Self {
        Self { rows, cols, words: vec![0; rows * cols.div_ceil(64)] }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The words of one strip, from the top.
    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[u64] {
        &self.words[strip * self.rows..][..self.rows]
    }

    #[inline(always)]
    pub fn strip_mut(&mut self, strip: usize) -> &mut [u64] {
        &mut self.words[strip * self.rows..][..self.rows]
    }

    /// The words of one row, from the left.
    #[inline(always)]
    pub fn row(&self, row: usize) -> impl Iterator<Item = u64> {
        (0..self.cols.div_ceil(64)).map(move |strip| self.words[strip * self.rows + row])
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.words[cell.col / 64 * self.rows + cell.row] >> (cell.col % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, on: bool) {
        let (word, bit) = (&mut self.words[cell.col / 64 * self.rows + cell.row], cell.col % 64);
        *word = *word & !(1 << bit) | u64::from(on) << bit;
    }

    /// The columns of one row's cells, from the left.
    #[inline]
    pub fn columns(&self, row: usize) -> impl Iterator<Item = usize> {
        self.row(row)
            .enumerate()
            .flat_map(|(strip, word)| bits(word).map(move |bit| strip * 64 + bit))
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(|row| self.columns(row).map(move |col| Cell { row, col }))
    }

    /// The same cells, with rows and columns swapped.
    pub fn transposed(&self, budget: &Budget) -> Result<Self, Interrupted> {
        let mut turned = Self::empty(self.cols, self.rows);
        for col in 0..self.rows {
            budget.spend(self.cols / 16)?;
            self.columns(col).for_each(|row| turned.set(Cell { row, col }, true));
        }
        Ok(turned)
    }
}

/// The positions of a word's set bits, from the lowest.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    // Unlike Kakuro's `bits` this has a known length, which lets `Vec::extend` skip its checks.
    (0..word.count_ones()).map(move |_| {
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        bit % 64
    })
}

/// The first of `cells` in each across run, for one word of a row. `seeking` is 1 at the start of
/// the row, and carries an unfinished run into the next word.
#[inline(always)]
pub fn first_of_each_run(cells: u64, icebergs: u64, seeking: &mut u64) -> u64 {
    // A 1 added where a run begins carries through the other bits into its first cell.
    let (sum, carry) = (!(cells | icebergs)).overflowing_add(icebergs << 1 | *seeking);
    *seeking = u64::from(carry) | icebergs >> 63;
    sum & cells
}
