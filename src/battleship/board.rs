//! A valid Battleship board.

use crate::{Cell, Grid};

/// What a cell of the board holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Tile {
    /// Floating ice, which holds no ship and blocks nothing.
    Ice = 0,
    /// Open sea, where a ship may go.
    Sea = 1,
    /// An iceberg, which ships cannot see past.
    Iceberg = 2,
    /// A ship that is already placed.
    Ship = 3,
}

impl Tile {
    /// Its usual symbol.
    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Ice => 'o',
            Self::Sea => '*',
            Self::Iceberg => '#',
            Self::Ship => 'S',
        }
    }
}

/// Two fixed ships share a row or column with no iceberg between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the ships at {first} and at {second} see each other: remove one or put an iceberg between them"
)]
pub struct ShipsClash {
    /// The earlier ship in reading order.
    pub first: Cell,
    /// The later ship.
    pub second: Cell,
}

/// A grid of tiles in which no two fixed ships see each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    tiles: Grid<Tile>,
}

impl Board {
    /// Checks the fixed ships.
    pub fn new(tiles: Grid<Tile>) -> Result<Self, ShipsClash> {
        // Not `any`: without an early exit the loop is vectorised.
        if tiles.cells().iter().fold(false, |found, &tile| found | (tile == Tile::Ship)) {
            check_ships(&tiles)?;
        }
        Ok(Self { tiles })
    }

    /// Its tiles.
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }
}

/// Finds the first ship in reading order that sees an earlier one. Icebergs come in no order that
/// a processor can predict, so only ships are branched on.
fn check_ships(tiles: &Grid<Tile>) -> Result<(), ShipsClash> {
    // Whether a ship looks down each column, into the row at hand.
    let mut watched = vec![false; tiles.cols()];
    for (row, line) in tiles.lines().enumerate() {
        for col in (0..line.len()).filter(|&col| line[col] == Tile::Ship) {
            let is_solid = |cell: &Cell| matches!(tiles[*cell], Tile::Iceberg | Tile::Ship);
            let left = (0..col).rev().map(|col| Cell { row, col }).find(is_solid);
            let above = || {
                watched[col].then(|| (0..row).rev().map(|row| Cell { row, col }).find(is_solid))?
            };
            if let Some(first) = left.filter(|&left| tiles[left] == Tile::Ship).or_else(above) {
                return Err(ShipsClash { first, second: Cell { row, col } });
            }
        }
        for (watched, &tile) in watched.iter_mut().zip(line) {
            *watched = (*watched | (tile == Tile::Ship)) & (tile != Tile::Iceberg);
        }
    }
    Ok(())
}
