//! Puzzles in their plainest text, which [`read`](crate::read) takes back.
//!
//! `Display` gives the rows with line breaks between them, and `Serialize` an array of the rows.

use std::fmt::{self, Display, Formatter};

use serde::{Serialize, Serializer};

use crate::battleship::{Board, Tile};
use crate::kakuro::{Puzzle, Square};
use crate::{Cell, Grid};

fn board_rows(tiles: &Grid<Tile>) -> impl Iterator<Item = String> {
    tiles.lines().map(|line| line.iter().map(|tile| tile.symbol()).collect())
}

fn kakuro_rows(squares: &Grid<Square>) -> impl Iterator<Item = String> {
    squares.lines().map(|line| {
        let mut row = String::with_capacity(4 * line.len());
        let mut number = itoa::Buffer::new();
        for &square in line {
            match square {
                Square::Blank => row.push('.'),
                Square::Given(digit) => row += number.format(digit),
                Square::BLOCK => row.push('#'),
                Square::Wall { down, across } => {
                    row += number.format(down).trim_start_matches('0');
                    row.push('\\');
                    row += number.format(across).trim_start_matches('0');
                }
            }
            row.push(' ');
        }
        row.pop();
        row
    })
}

fn write_lines(rows: impl Iterator<Item = String>, f: &mut Formatter<'_>) -> fmt::Result {
    let breaks = std::iter::once("").chain(std::iter::repeat("\n"));
    breaks.zip(rows).try_for_each(|(line_break, row)| write!(f, "{line_break}{row}"))
}

impl Display for Grid<Tile> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_lines(board_rows(self), f)
    }
}

impl Display for Grid<Square> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_lines(kakuro_rows(self), f)
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.tiles().fmt(f)
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // A top row of one or two givens would be read as a size, unless a size comes first.
        let is_given = |col| matches!(self.square(Cell { row: 0, col }), Square::Given(_));
        if self.cols() <= 2 && (0..self.cols()).all(is_given) {
            writeln!(f, "{} {}", self.rows(), self.cols())?;
        }
        self.squares().fmt(f)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(board_rows(self.tiles()))
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(kakuro_rows(&self.squares()))
    }
}
