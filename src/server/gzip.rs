//! Gzip in both directions, in steps that spend from the job's budget.
//!
//! tower-http's layers would do this on the async threads, and outside the memory budget.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use crate::Budget;
use crate::problem::{Result, malformed};

/// A fraction of a millisecond's worth.
const STEP: usize = 64 << 10;
/// A shorter reply is a packet or two anyway.
const LEAST_TO_DEFLATE: usize = 2048;

/// Writes the plain bytes to `out` and counts them. Stops soon after `limit`.
pub fn inflate(gzip: &[u8], out: &mut impl Write, limit: usize, budget: &Budget) -> Result<usize> {
    let mut plain = MultiGzDecoder::new(gzip);
    let mut length = 0;
    while length <= limit {
        let step = io::copy(&mut plain.by_ref().take(STEP as u64), out).map_err(|error| {
            let cause = "the body is cut short, or is not gzip as its Content-Encoding says";
            malformed(format!("{cause}: {error}"))
        })? as usize;
        if step == 0 {
            break;
        }
        length += step;
        budget.spend(step / 4)?;
    }
    Ok(length)
}

/// None if the bytes are few or time runs out, and then they go as they are.
pub fn deflate(plain: &[u8], budget: &Budget) -> Option<Vec<u8>> {
    if plain.len() < LEAST_TO_DEFLATE {
        return None;
    }
    let mut gzip = GzEncoder::new(Vec::with_capacity(plain.len() / 4), Compression::fast());
    for step in plain.chunks(STEP) {
        budget.spend(step.len()).ok()?;
        gzip.write_all(step).ok()?;
    }
    gzip.finish().ok()
}
