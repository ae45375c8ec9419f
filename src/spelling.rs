//! Puzzles in their plainest text, which [`read`](crate::read) takes back.
//!
//! `Display` gives the rows with line breaks between them, and `Serialize` an array of the rows.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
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

impl Display for Grid<Tile> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}", board_rows(self).format("\n"))
    }
}

impl Display for Grid<Square> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}", kakuro_rows(self).format("\n"))
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.tiles().fmt(f)
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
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
