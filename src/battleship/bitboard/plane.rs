//! A bit for each cell of a board.

use crate::Cell;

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

    /// The words of one row, from the left.
    #[inline(always)]
    pub fn row(&self, row: usize) -> impl Iterator<Item = u64> + Clone {
        self.words[row..].iter().step_by(self.rows).copied()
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

    /// Swaps rows and columns, with `spare` to work in.
    pub fn transpose(&mut self, spare: &mut Vec<u64>) {
        spare.resize(self.cols * self.rows.div_ceil(64), 0);
        transpose(self, spare);
        std::mem::swap(&mut self.words, spare);
        std::mem::swap(&mut self.rows, &mut self.cols);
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

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn transpose(plane: &Plane, turned: &mut [u64]) {
    for (strip, words) in plane.words.chunks(plane.rows).enumerate() {
        for (source, target) in words.chunks(64).zip(turned.chunks_mut(plane.cols)) {
            let mut block = [0; 64];
            block[..source.len()].copy_from_slice(source);
            if block.iter().fold(0, |any, word| any | word) != 0 {
                swap_quadrants::<32>(&mut block);
                swap_quadrants::<16>(&mut block);
                swap_quadrants::<8>(&mut block);
                swap_quadrants::<4>(&mut block);
                swap_quadrants::<2>(&mut block);
                swap_quadrants::<1>(&mut block);
            }
            let width = (plane.cols - strip * 64).min(64);
            target[strip * 64..][..width].copy_from_slice(&block[..width]);
        }
    }
}

/// In every square of side `2 * SIDE`, swaps the top right quarter with the bottom left one.
#[inline(always)]
fn swap_quadrants<const SIDE: usize>(block: &mut [u64; 64]) {
    let left_halves = u64::MAX / ((1 << SIDE) + 1);
    for square in block.chunks_exact_mut(2 * SIDE) {
        let (top, bottom) = square.split_at_mut(SIDE);
        for (top, bottom) in top.iter_mut().zip(bottom) {
            let differ = (*top >> SIDE ^ *bottom) & left_halves;
            *top ^= differ << SIDE;
            *bottom ^= differ;
        }
    }
}
