//! The judges' output, and puzzles in their plainest form.

use crate::Cell;
use crate::battleship::{Board, Tile};
use crate::kakuro::{Conflict, Digits, Puzzle, Square};

/// One case of HDU 5093's output.
pub fn count(count: usize, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
    out.push(b'\n');
}

/// One case of HDU 3338's output.
pub fn fill(outcome: Result<&Digits, &Conflict>, out: &mut Vec<u8>) {
    let digits = match outcome {
        Ok(digits) => digits,
        Err(conflict) => return out.extend(format!("no solution: {}\n", conflict.message).bytes()),
    };
    let start = out.len();
    out.extend(
        digits
            .cells()
            .iter()
            .flat_map(|&digit| [if digit == 0 { b'_' } else { b'0' + digit }, b' ']),
    );
    for line in out[start..].chunks_mut(2 * digits.cols()) {
        line[line.len() - 1] = b'\n';
    }
}

pub fn board_rows(board: &Board) -> Vec<String> {
    let symbol = |tile: &Tile| match tile {
        Tile::Sea => '*',
        Tile::Ice => 'o',
        Tile::Iceberg => '#',
        Tile::Ship => 'S',
    };
    board.tiles().lines().map(|line| line.iter().map(symbol).collect()).collect()
}

pub fn puzzle_rows(puzzle: &Puzzle) -> Vec<String> {
    let spell = |row| {
        let mut line = String::new();
        for col in 0..puzzle.cols() {
            match puzzle.square(Cell { row, col }) {
                Square::Blank => line.push('.'),
                Square::Given(digit) => line.push(char::from(b'0' + digit)),
                Square::BLOCK => line.push('#'),
                Square::Wall { down, across } => {
                    let mut number = itoa::Buffer::new();
                    line += number.format(down).trim_start_matches('0');
                    line.push('\\');
                    line += number.format(across).trim_start_matches('0');
                }
            }
            line.push(' ');
        }
        line.pop();
        line
    };
    (0..puzzle.rows()).map(spell).collect()
}
