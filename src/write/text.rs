//! The judge's output for HDU 3338.

use crate::kakuro::{Conflict, Digits};

/// One case: its rows with `_` for a wall, or a line that says why there is no solution.
pub fn fill(outcome: Result<&Digits, &Conflict>) -> Vec<u8> {
    let digits = match outcome {
        Ok(digits) => digits,
        Err(conflict) => return format!("no solution: {}\n", conflict.message).into(),
    };
    let symbol = |digit| if digit == 0 { b'_' } else { b'0' + digit };
    let mut text: Vec<u8> =
        digits.cells().iter().flat_map(|&digit| [symbol(digit), b' ']).collect();
    for line in text.chunks_mut(2 * digits.cols()) {
        line[line.len() - 1] = b'\n';
    }
    text
}
