//! Chooses the digits of one row.
//!
//! A blank starts from the *mean* that its down run still needs, and takes a share of what its
//! across run needs beyond those means. The share is the run's *rate* times the blank's *weight*:
//! how freely the down run can make up for it later, which is little if it is nearly over or its
//! mean is near 1 or 9. What is lost by rounding a digit passes to the next one.
//!
//! Walls come at random, so nothing branches on them, and all steps but two are vectorised.

use std::hint::select_unpredictable as select;
use std::mem::replace;

use itertools::izip;

use super::partial_fill::{DIGIT, PartialFill, bounds};
use crate::kakuro::puzzle::WALL;

/// Means and weights are fixed-point numbers with this many bits of fraction.
const MEAN_BITS: u32 = 6;
/// Added to a total of means, so that dropping its fraction rounds it.
const HALF: u32 = 1 << (MEAN_BITS - 1);
/// A rate has enough bits of fraction to share among thousands of cells.
const RATE_BITS: u32 = 16;
/// A steeper rate would only drive digits further past their bounds.
const STEEPEST: f32 = 32.0;

/// A weight and a mean. Sums of them may wrap, since a wild guess costs only time.
type Estimate = [u32; 2];

pub struct Plan {
    /// For each cell, the total of those after it, up to the next wall.
    ahead: Vec<Estimate>,
    /// All ones for a wall, and zero for any other cell.
    walls: Vec<i32>,
    /// For each wall the rate of the run after it, until digits are chosen in their place.
    choices: Vec<i32>,
}

impl Plan {
    pub fn new(cols: usize) -> Self {
        Self { ahead: vec![[0; 2]; cols], walls: vec![0; cols], choices: vec![0; cols] }
    }

    /// Prepares `row`, which `fill` has entered.
    #[inline(always)]
    pub fn prepare(&mut self, fill: &mut PartialFill, row: usize, sums: &[[u32; 2]]) {
        let line = &fill.cells[row * fill.width..][..sums.len()];
        let ranges = izip!(&mut fill.lowest, &mut fill.highest);
        for (&cell, &need, &blanks, (lowest, highest), estimate) in
            izip!(line, &fill.need, &fill.blanks, ranges, &mut self.ahead)
        {
            [*lowest, *highest] = bounds(cell, need, blanks);
            let part = 1.0 / blanks.max(1) as f32;
            let above_one = need as f32 * part;
            let weight = select(cell == 0, above_one * (8.0 - above_one) * (1.0 - part), 0.0);
            let mean = select(cell == 0, 1.0 + above_one, f32::from(cell & DIGIT));
            *estimate = [fixed(weight, MEAN_BITS) as u32, fixed(mean, MEAN_BITS) as u32];
        }
        let mut total = packed([0, HALF]);
        for (&cell, estimate) in line.iter().zip(&mut self.ahead).rev() {
            let own = packed(replace(estimate, [total as u32, (total >> 32) as u32]));
            total = select(cell >= WALL, packed([0, HALF]), total.wrapping_add(own));
        }
        let ranges = izip!(&mut fill.lowest, &mut fill.highest);
        for (&cell, &[clue, _], &[weight, mean], rate, wall, (lowest, highest)) in
            izip!(line, sums, &self.ahead, &mut self.choices, &mut self.walls, ranges)
        {
            *wall = -i32::from(cell >= WALL);
            // A run without a clue aims at its means, so that it leaves its down runs no bias.
            let clue =
                select(clue > 0, clue.min(i32::MAX as u32), mean >> MEAN_BITS & *wall as u32);
            // A wall's only "digit" is minus its clue, so passing it makes the clue the shortfall.
            *lowest -= clue as i32;
            *highest -= clue as i32;
            let beyond_means = (clue << MEAN_BITS | HALF).wrapping_sub(mean) as i32;
            let exact = beyond_means as f32 / (weight as i32).max(1) as f32;
            *rate = fixed(exact.clamp(-STEEPEST, STEEPEST), RATE_BITS);
        }
    }

    /// Fills `row` from column `from`, up to the end of the first across run that is wrong.
    /// Returns the column after it and its shortfall, which is 0 if the row is done.
    #[inline(always)]
    pub fn place(&mut self, fill: &mut PartialFill, row: usize, from: usize) -> (usize, i32) {
        let (end, shortfall) = match fill.suits_extremes {
            true => self.choose::<true>(fill, from),
            false => self.choose::<false>(fill, from),
        };
        let line = &mut fill.cells[row * fill.width + from..];
        for (&choice, cell, need, blanks) in
            izip!(&self.choices[from..end], line, &mut fill.need[from..], &mut fill.blanks[from..])
        {
            let is_blank = i32::from(*cell == 0);
            let digit = choice & -is_blank;
            *cell |= digit as u8;
            *need -= digit - is_blank;
            *blanks -= is_blank;
        }
        (end, shortfall)
    }

    /// Only the bounds wait on the digit before. `EXTREMES` rounds each digit to 1 or 9.
    #[inline(never)]
    fn choose<const EXTREMES: bool>(&mut self, fill: &PartialFill, from: usize) -> (usize, i32) {
        let cols = self.walls.len();
        let (ahead, choices) = (&self.ahead[..cols], &mut self.choices[..cols]);
        let (lowest, highest) = (&fill.lowest[..cols], &fill.highest[..cols]);
        let (mut shortfall, mut rate) = (0, 0_i64);
        for col in from..cols {
            if shortfall & self.walls[col] != 0 {
                return (col, shortfall);
            }
            rate = select(self.walls[col] < 0, i64::from(choices[col]) << (32 - RATE_BITS), rate);
            let share = rate.wrapping_mul(ahead[col][0].into());
            // What the rest of the run should add up to.
            let mut rest = (packed(ahead[col]).wrapping_add(share) >> (32 + MEAN_BITS)) as i32;
            if EXTREMES {
                rest = shortfall - select(rest < shortfall - 4, 9, 1);
            }
            rest = rest.max(shortfall - highest[col]).min(shortfall - lowest[col]);
            choices[col] = shortfall - rest;
            shortfall = rest;
        }
        (cols, shortfall)
    }
}

/// Both halves in one number, so that one addition serves for both.
#[inline(always)]
fn packed([weight, mean]: Estimate) -> i64 {
    i64::from(mean) << 32 | i64::from(weight)
}

/// The nearest number with `bits` of fraction, within 2^22 of zero. Unlike `as`, which saturates,
/// this vectorises.
#[inline(always)]
fn fixed(number: f32, bits: u32) -> i32 {
    // The lowest bit of a float of this size is worth just that much.
    let offset = (3 << (22 - bits)) as f32;
    (number + offset).to_bits().wrapping_sub(offset.to_bits()) as i32
}
