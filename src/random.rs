//! What the generators share: random numbers that are the same on every machine, and the checks
//! of a recipe.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::ShapeError;
use crate::grid::MAX_CELLS;
use crate::problem::{Result, bad_option};

/// Hashes `seed` with FNV-1a. The standard hashers may change between releases of Rust.
pub fn seeded(seed: &str) -> Rng {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    Rng::with_seed(seed.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// A number below `bound`. `Rng::usize` would depend on the width of a pointer.
pub fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.u32(..bound as u32) as usize
}

pub fn check_size(rows: usize, cols: usize, sides: RangeInclusive<usize>) -> Result<()> {
    let fault = if rows.min(cols) < *sides.start() {
        format!("rows and columns must each be at least {}", sides.start())
    } else if rows.max(cols) > *sides.end() {
        format!("rows and columns must each be at most {}", sides.end())
    } else if rows.saturating_mul(cols) > MAX_CELLS {
        ShapeError::TooLarge.to_string()
    } else {
        return Ok(());
    };
    Err(bad_option(format!("cannot make {rows} x {cols}: {fault}")))
}

pub fn check_share(name: &str, share: f64) -> Result<()> {
    if (0.0..=1.0).contains(&share) {
        return Ok(());
    }
    Err(bad_option(format!("{name} must be from 0 to 1, not {share}")))
}
