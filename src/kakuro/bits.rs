//! Sets that are held as bits.

use super::puzzle::WALL;

/// The bits that are set, lowest first.
#[inline]
pub(super) fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

/// A bit for each of the first 64 marks that is not a wall.
#[inline]
pub(super) fn open_bits(marks: &[u8]) -> u64 {
    let (eights, rest) = marks[..marks.len().min(64)].as_chunks();
    let last = rest.iter().rev().fold(0, |bits, &mark| bits << 1 | u64::from(mark != WALL));
    eights.iter().rev().fold(last, |bits, &eight| {
        // Only a wall has its top bit set. The product gathers those bits in its top byte.
        let open = !u64::from_le_bytes(eight) & u64::from_le_bytes([WALL; 8]);
        bits << 8 | open.wrapping_mul(0x0002_0408_1020_4081) >> 56
    })
}
