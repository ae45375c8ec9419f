//! A bit for each cell of a board.

use std::ops::{Index, IndexMut};

use crate::Cell;

/// Cells are stored in strips 64 columns wide, each strip from its top row to its bottom one.
/// Bit 0 of a word is its leftmost cell, and bits past the last column are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plane {
    pub rows: usize,
    pub cols: usize,
    pub words: Vec<u64>,
}

impl Plane {
    pub fn empty(rows: usize, cols: usize) -> Self {
        Self { rows, cols, words: vec![0; rows * cols.div_ceil(64)] }
    }

    #[inline]
    pub fn strips(&self) -> usize {
        self.cols.div_ceil(64)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self[(cell.row, cell.col / 64)] >> (cell.col % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, on: bool) {
        let (word, bit) = (&mut self[(cell.row, cell.col / 64)], cell.col % 64);
        *word = *word & !(1 << bit) | u64::from(on) << bit;
    }

    /// The columns of one row's cells, from the left.
    #[inline]
    pub fn columns(&self, row: usize) -> impl Iterator<Item = usize> {
        let in_strip = move |strip| bits(self[(row, strip)]).map(move |bit| strip * 64 + bit);
        (0..self.strips()).flat_map(in_strip)
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(|row| self.columns(row).map(move |col| Cell { row, col }))
    }

    /// The same cells, with rows and columns swapped.
    pub fn transposed(&self) -> Self {
        let mut turned = Self::empty(self.cols, self.rows);
        for (strip, words) in self.words.chunks(self.rows).enumerate() {
            for (band, words) in words.chunks(64).enumerate() {
                let mut block = [0; 64];
                block[..words.len()].copy_from_slice(words);
                // Small squares go first, so that those below a short block can be left out.
                for side in [1, 2, 4, 8, 16, 32] {
                    swap_quadrants(&mut block[..words.len().next_multiple_of(2 * side)], side);
                }
                (strip * 64..self.cols)
                    .zip(block)
                    .for_each(|(col, word)| turned[(col, band)] = word);
            }
        }
        turned
    }
}

/// In each square of twice `side`, swaps the top right quarter with the bottom left one.
#[inline(always)]
fn swap_quadrants(block: &mut [u64], side: usize) {
    let left_halves = u64::MAX / ((1 << side) + 1);
    for square in block.chunks_exact_mut(2 * side) {
        for top in 0..side {
            let differ = (square[top] >> side ^ square[top + side]) & left_halves;
            square[top] ^= differ << side;
            square[top + side] ^= differ;
        }
    }
}

/// The word at a row and a strip.
impl Index<(usize, usize)> for Plane {
    type Output = u64;

    #[inline]
    fn index(&self, (row, strip): (usize, usize)) -> &u64 {
        &self.words[strip * self.rows + row]
    }
}

impl IndexMut<(usize, usize)> for Plane {
    #[inline]
    fn index_mut(&mut self, (row, strip): (usize, usize)) -> &mut u64 {
        &mut self.words[strip * self.rows + row]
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
