//! Puzzles as rows of text.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use crate::Grid;
use crate::battleship::{Board, Tile};
use crate::kakuro::{Puzzle, Square};

impl fmt::Display for Grid<Tile> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.lines() {
            line.iter().try_for_each(|&tile| f.write_char(['o', '*', '#', 'S'][tile as usize]))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Display for Grid<Square> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |sum: u32| sum.to_string().trim_start_matches('0').to_owned();
        let token = |&square: &Square| match square {
            Square::Blank => ".".into(),
            Square::Given(digit) => digit.to_string(),
            Square::BLOCK => "#".into(),
            Square::Wall { down, across } => format!("{}\\{}", side(down), side(across)),
        };
        let row = |line: &[Square]| line.iter().map(token).collect::<Vec<_>>().join(" ");
        self.lines().try_for_each(|line| writeln!(f, "{}", row(line)))
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.tiles().to_string().lines())
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.squares().to_string().lines())
    }
}
