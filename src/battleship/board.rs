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

fn check_ships(tiles: &Grid<Tile>) -> Result<(), ShipsClash> {
    let mut ship_above: Vec<Option<u32>> = vec![None; tiles.cols()];
    for (row, line) in tiles.lines().enumerate() {
        let mut ship_left = None;
        for (col, (tile, above)) in line.iter().zip(&mut ship_above).enumerate() {
            match tile {
                Tile::Iceberg => (ship_left, *above) = (None, None),
                Tile::Ship => {
                    let second = Cell { row, col };
                    let above =
                        above.replace(row as u32).map(|row| Cell { row: row as usize, col });
                    if let Some(first) = ship_left.replace(second).or(above) {
                        return Err(ShipsClash { first, second });
                    }
                }
                Tile::Ice | Tile::Sea => {}
            }
        }
    }
    Ok(())
}
