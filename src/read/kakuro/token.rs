//! The documented tokens of a Kakuro.

use crate::kakuro::Square;

/// The length of each of the judge's tokens.
pub const JUDGE_TOKEN: usize = 7;
/// No token is longer, so a long one is refused without being read.
pub const MAX_TOKEN: usize = 64;

/// What `token` means, and whether it is one of the judge's.
#[inline]
pub fn square(token: &[u8]) -> Option<(Square, bool)> {
    let is_all = |marks: &[u8]| token.iter().all(|byte| marks.contains(byte));
    let square = match *token {
        [] | [b'.'] => Square::Blank,
        [digit @ b'1'..=b'9'] => Square::Given(digit - b'0'),
        _ if token.len() > MAX_TOKEN => return None,
        [b'.' | b'_', ..] => is_all(b"._").then_some(Square::Blank)?,
        _ => match token.iter().position(|byte| b"\\/".contains(byte)) {
            Some(slash) => {
                Square::Wall { down: sum(&token[..slash])?, across: sum(&token[slash + 1..])? }
            }
            None => is_all(b"#xX").then_some(Square::BLOCK)?,
        },
    };
    Some((square, token.len() == JUDGE_TOKEN && token[0] != b'_'))
}

/// One side of a clue; 0 if it is missing.
pub fn sum(side: &[u8]) -> Option<u32> {
    if side.iter().all(|byte| b"xX".contains(byte)) {
        return Some(0);
    }
    side.iter().try_fold(0u32, |sum, &byte| {
        sum.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?)
    })
}
