//! The fast way through a Kakuro row whose tokens are divided by spaces: 2 ms against 18 for
//! a million cells.
//!
//! Whether a cell is a blank or a wall cannot be predicted, so nothing branches on it. Each
//! window of the row becomes bit masks of its spaces and dots, as in simdjson (Langdale and
//! Lemire 2019). Blanks are only counted, and each other token is read as one 64-bit word.
//! [`square`] defines the tokens, and takes any that is unusual.

use std::hint::select_unpredictable;

use wide::u8x16;

use super::token::{JUDGE_TOKEN, MAX_TOKEN, square};
use crate::kakuro::{PuzzleBuilder, Square};

/// A bit for each byte of a window fills a word.
const WINDOW: usize = 64;
/// Windows overlap, so that a token which starts in this part has its first word in view.
const STEP: usize = WINDOW - 8;
/// A 1 in each byte of a word.
const ONES: u64 = u64::MAX / 0xff;

/// Adds the squares of `row`, up to `max_len` in all, and says whether every token is the
/// judge's. On anything else it stops part way. In JSON, a backslash `is_escaped` by another.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn push_row(
    builder: &mut PuzzleBuilder,
    row: &[u8],
    is_escaped: bool,
    max_len: usize,
) -> Option<bool> {
    let mut is_judge = true;
    let mut space_before = 1;
    let mut dot_before = 0;
    for from in (0..row.len()).step_by(STEP) {
        let mut padded = [b' '; WINDOW];
        let window = row[from..].first_chunk().unwrap_or_else(|| {
            padded[..row.len() - from].copy_from_slice(&row[from..]);
            &padded
        });
        let spaces = mask(window, b' ');
        let dots = mask(window, b'.');
        let starts = !spaces & (spaces << 1 | space_before) & ((1 << STEP) - 1);
        let after_dots = (dots << 1 | dot_before) & !dots & !spaces;
        space_before = spaces >> (STEP - 1) & 1;
        dot_before = dots >> (STEP - 1) & 1;
        let first = builder.len();
        let cells = starts.count_ones() as usize;
        if after_dots != 0 || first + cells > max_len {
            return None;
        }
        let blanks = starts & dots;
        // One of the judge's blanks has no space within it, and one right after it.
        let judge_ends = blanks << JUDGE_TOKEN;
        is_judge &= (judge_ends.wrapping_sub(blanks) & spaces) | (judge_ends & !spaces) == 0;

        builder.resize(first + cells);
        let mut others = starts & !dots;
        while others != 0 {
            let at = others.trailing_zeros() as usize;
            let word = u64::from_le_bytes(*window[at..].first_chunk()?);
            let len = (spaces >> at).trailing_zeros();
            let (square, is_judge_token) = match wall(word, len, is_escaped.into()) {
                Some(wall) => wall,
                None => unusual(&row[from + at..], is_escaped)?,
            };
            builder.set(first + (starts & ((1 << at) - 1)).count_ones() as usize, square);
            is_judge &= is_judge_token;
            others &= others - 1;
        }
    }
    Some(is_judge)
}

/// A bit for each byte of `window` that is `wanted`.
#[inline(always)]
fn mask(window: &[u8; WINDOW], wanted: u8) -> u64 {
    let bits =
        |&bytes| u64::from(u8x16::from_array(bytes).simd_eq(u8x16::splat(wanted)).to_bitmask());
    window.as_chunks().0.iter().enumerate().map(|(part, bytes)| bits(bytes) << (16 * part)).sum()
}

/// Reads the token that starts `rest`.
fn unusual(rest: &[u8], is_escaped: bool) -> Option<(Square, bool)> {
    let token = rest[..rest.len().min(MAX_TOKEN + 1)].split(|&byte| byte == b' ').next()?;
    square(token).filter(|_| !(is_escaped && token.contains(&b'\\')))
}

/// Like [`square`], for `#`, `XXXXXXX` or a clue of up to four digits a side in the first `len`
/// bytes of `word`. A clue has one backslash, and as many more as `escapes`.
#[inline(always)]
fn wall(word: u64, len: u32, escapes: u32) -> Option<(Square, bool)> {
    const NO_SUM: u32 = u32::from_le_bytes([0, b'X' ^ b'0', b'X' ^ b'0', b'X' ^ b'0']);
    const BACKSLASHES: u64 = ONES * b'\\' as u64;
    if len > 8 {
        return None;
    }
    let token = word & u64::MAX >> (64 - 8 * len);
    let is_block = (token == u64::from(b'#')) & (len == 1)
        | (token == u64::from_le_bytes(*b"XXXXXXX\0")) & (len == 7);
    let is_judge = len - (escapes & u32::from(!is_block)) == JUDGE_TOKEN as u32;
    let (token, len) = select_unpredictable(is_block, (BACKSLASHES, 1 + escapes), (token, len));

    // The lowest byte that is 0 here is the first backslash.
    let unlike = token ^ BACKSLASHES;
    let slash = (unlike.wrapping_sub(ONES) & !unlike & ONES << 7).trailing_zeros() / 8;
    let across = slash + 1 + escapes;
    let across_len = len.wrapping_sub(across);
    if slash > 4 || across_len > 4 || (unlike >> (8 * (across - 1))) as u8 != 0 {
        return None;
    }
    // Each side becomes four digits with leading zeros, and both are summed at once.
    let digits = token ^ (ONES * u64::from(b'0'));
    let side = |digits: u64, len: u32| {
        let side = (digits << (32 - 8 * len)) as u32;
        u64::from(select_unpredictable((side == NO_SUM) & (len == 3), 0, side))
    };
    let digits = side(digits, slash) | side(digits >> (8 * across), across_len) << 32;
    if (digits.wrapping_add(ONES * (0x80 - 10)) | digits) & ONES << 7 != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let sums = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((Square::Wall { down: sums as u32, across: (sums >> 32) as u32 }, is_judge))
}
