//! The judge's formats for HDU 3338.

use crate::Grid;
use crate::kakuro::{Digits, Square};

/// One case of an output: its rows, with `_` for a wall.
pub fn fill(digits: &Digits) -> Vec<u8> {
    let symbol = |digit| if digit == 0 { b'_' } else { b'0' + digit };
    let mut text: Vec<u8> =
        digits.cells().iter().flat_map(|&digit| [symbol(digit), b' ']).collect();
    for line in text.chunks_mut(2 * digits.cols()) {
        line[line.len() - 1] = b'\n';
    }
    text
}

/// One case of an input, in tokens of seven characters. It has no givens, and no sum past 999.
pub fn judge_input(squares: &Grid<Square>) -> Vec<u8> {
    let side = |sum: u32| match sum {
        0 => *b"XXX",
        _ => [100, 10, 1].map(|unit| b'0' + (sum / unit % 10) as u8),
    };
    let mut text = format!("{} {}\n", squares.rows(), squares.cols()).into_bytes();
    for line in squares.lines() {
        for &square in line {
            match square {
                Square::BLOCK => text.extend(b"XXXXXXX"),
                Square::Wall { down, across } => {
                    text.extend(side(down));
                    text.push(b'\\');
                    text.extend(side(across));
                }
                _ => text.extend(b"......."),
            }
            text.push(b' ');
        }
        text.pop();
        text.push(b'\n');
    }
    text
}
