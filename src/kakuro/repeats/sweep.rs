//! Fills the grid in reading order, meeting each across clue as it goes.
//!
//! A blank starts from the *mean* that its down run still needs, and takes a share of what its
//! across run lacks beyond those means. The share goes by *weight*: how freely the down run can
//! make up for it later, which is little if it is nearly over or its mean is near 1 or 9.
//!
//! No digit may put its down run's clue out of reach, so only an across run can end up wrong. That
//! befalls about one in twenty on random grids, and it is mended at once.

use std::hint::select_unpredictable as select;

use multiversion::multiversion;

use super::augment::Mender;
use super::partial_fill::{DIGIT, PartialFill};
use crate::kakuro::puzzle::WALL;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Grid, Interrupted};

/// Means and weights are fixed-point numbers with this many bits of fraction.
const MEAN_BITS: u32 = 6;
/// Enough to share among thousands of cells, and to leave an `i32` room for any sensible guess.
const SHARE_BITS: u32 = 14;
/// Rows shorter than this cost more to set up than to fill, so a tall grid of them is mirrored.
const NARROWEST: usize = 6;

/// A fill, and whether it is known to meet every clue. If not, it is close to doing so.
pub(super) fn fill(puzzle: &Puzzle, budget: &Budget) -> Result<(Digits, bool), Interrupted> {
    let (marks, sums, cols) = (puzzle.marks().cells(), puzzle.sums(), puzzle.cols());
    let rows = puzzle.rows();
    let (digits, is_exact) = if cols >= NARROWEST || rows < NARROWEST * cols {
        fill_rows(marks, sums, cols, budget)?
    } else {
        let mut sums = mirror(sums, cols, budget)?;
        sums.iter_mut().for_each(|sides| sides.reverse());
        let (mirrored, is_exact) = fill_rows(&mirror(marks, cols, budget)?, &sums, rows, budget)?;
        (mirror(&mirrored, rows, budget)?, is_exact)
    };
    Ok((Grid::new(cols, digits).expect("it has the puzzle's shape"), is_exact))
}

/// Turns rows of `cols` into columns.
fn mirror<T: Copy>(cells: &[T], cols: usize, budget: &Budget) -> Result<Vec<T>, Interrupted> {
    let (mut mirrored, rows) = (Vec::with_capacity(cells.len()), cells.len() / cols);
    for col in 0..cols {
        budget.spend(rows)?;
        mirrored.extend((0..rows).map(|row| cells[row * cols + col]));
    }
    Ok(mirrored)
}

fn fill_rows(
    marks: &[u8],
    sums: &[[u32; 2]],
    cols: usize,
    budget: &Budget,
) -> Result<(Vec<u8>, bool), Interrupted> {
    let mut fill = PartialFill::new(marks, sums, cols, budget)?;
    let mut mender = Mender::new(&fill);
    let [mut bases, mut slopes, mut means_ahead, mut weights_ahead] =
        [(); 4].map(|()| vec![0; fill.width]);
    for (row, sums) in (1..).zip(sums.chunks(cols)) {
        budget.spend(fill.width)?;
        plan(&mut fill, row, sums, &mut bases, &mut slopes, &mut means_ahead, &mut weights_ahead);
        let mut col = 0;
        while let Some((wall, lack)) = place(&mut fill, row, col, &bases, &slopes) {
            mender.mend(&mut fill, row, wall, lack, budget)?;
            col = wall;
        }
    }
    Ok((fill.digits(), fill.is_exact))
}

/// Works out each blank's digit as `base + slope * lack`, where `lack` is what its across run will
/// still need by then. A wall's base is what the run after it needs at first.
///
/// Sums wrap, since a wild guess costs only time.
#[multiversion(targets("x86_64+avx2"))]
fn plan(
    fill: &mut PartialFill,
    row: usize,
    sums: &[[u32; 2]],
    bases: &mut [i32],
    slopes: &mut [i32],
    means_ahead: &mut [i32],
    weights_ahead: &mut [i32],
) {
    fill.enter(row);
    let cols = sums.len();
    let (line, need, blanks) =
        (&fill.cells[row * fill.width..][..cols], &fill.need[..cols], &fill.blanks[..cols]);
    // These become the bases and the slopes in the last loop.
    let (means, weights) = (&mut bases[..cols], &mut slopes[..cols]);
    let (means_ahead, weights_ahead) = (&mut means_ahead[..cols], &mut weights_ahead[..cols]);
    for col in 0..cols {
        let (is_blank, part) = (line[col] == 0, 1.0 / blanks[col].max(1) as f32);
        let above_one = need[col] as f32 * part;
        let freedom = above_one * (8.0 - above_one) * (1.0 - part);
        let digit = select(is_blank, 1.0 + above_one, f32::from(line[col] & DIGIT));
        means[col] = round(digit * (1 << MEAN_BITS) as f32);
        weights[col] = round(select(is_blank, freedom.max(0.0), 0.0) * (1 << MEAN_BITS) as f32);
    }
    let (mut mean, mut weight) = (0_i32, 0_i32);
    for col in (0..cols).rev() {
        (mean, weight) = (mean.wrapping_add(means[col]), weight.wrapping_add(weights[col]));
        (means_ahead[col], weights_ahead[col]) = (mean, weight);
        (mean, weight) = (select(line[col] >= WALL, 0, mean), select(line[col] >= WALL, 0, weight));
    }
    for col in 0..cols {
        let share = round((weights[col] << SHARE_BITS) as f32 / weights_ahead[col].max(1) as f32);
        let rounded_mean = (means[col] + (1 << MEAN_BITS) / 2) << SHARE_BITS;
        let base = rounded_mean.wrapping_sub(share.wrapping_mul(means_ahead[col]));
        let clue = sums[col][0].min(i32::MAX as u32) as i32;
        let sum = select(clue > 0, clue, (means_ahead[col] >> MEAN_BITS).max(0));
        (means[col], weights[col]) = (select(line[col] >= WALL, sum, base), share << MEAN_BITS);
    }
}

/// The nearest whole number, from 0 to 2^23. Unlike `as`, which saturates, this vectorises.
#[inline(always)]
fn round(number: f32) -> i32 {
    const FIRST_WITHOUT_FRACTION: f32 = (1 << 23) as f32;
    (number + FIRST_WITHOUT_FRACTION).to_bits().wrapping_sub(FIRST_WITHOUT_FRACTION.to_bits())
        as i32
}

/// Fills `row` from column `from`, up to the first wall before which the across run is wrong.
/// Returns that wall's column and what the run lacks. Nothing else branches, as walls come at random.
#[inline(never)]
fn place(
    fill: &mut PartialFill,
    row: usize,
    from: usize,
    bases: &[i32],
    slopes: &[i32],
) -> Option<(usize, i32)> {
    let width = fill.width;
    let (line, bases, slopes) =
        (&mut fill.cells[row * width..][..width], &bases[..width], &slopes[..width]);
    let (need, blanks) = (&mut fill.need[..width], &mut fill.blanks[..width]);
    let mut lack = 0;
    for col in from..width {
        let cell = line[col];
        let (wall_mask, is_blank) = (i32::from(cell as i8) >> 7, cell == 0);
        if lack & wall_mask != 0 {
            return Some((col, lack));
        }
        let known = i32::from(cell & DIGIT);
        let low = select(is_blank, (need[col] + 9 - 8 * blanks[col]).max(1), known);
        let high = select(is_blank, (need[col] + 1).min(9), known);
        let guess =
            bases[col].wrapping_add(slopes[col].wrapping_mul(lack)) >> (MEAN_BITS + SHARE_BITS);
        let digit = guess.max(low).min(high);
        lack = lack + (bases[col] & wall_mask) - digit;
        line[col] = cell | digit as u8;
        need[col] -= select(is_blank, digit - 1, 0);
        blanks[col] -= i32::from(is_blank);
    }
    None
}
