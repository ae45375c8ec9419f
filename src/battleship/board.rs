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
            for_each_clash(&tiles, Err)?;
        }
        Ok(Self { tiles })
    }

    /// Its tiles.
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }
}

/// Calls `found` for each ship, in reading order, with the ship that it sees to its left and then
/// with the one above it. Icebergs come in no order that a processor can predict, so only ships are
/// branched on.
pub(super) fn for_each_clash<E>(
    tiles: &Grid<Tile>,
    mut found: impl FnMut(ShipsClash) -> Result<(), E>,
) -> Result<(), E> {
    // For each column, the row of the ship that looks down it, plus 1.
    let mut watchers = vec![0_u32; tiles.cols()];
    for (row, line) in tiles.lines().enumerate() {
        for col in (0..line.len()).filter(|&col| line[col] == Tile::Ship) {
            let left =
                line[..col].iter().rposition(|&tile| matches!(tile, Tile::Iceberg | Tile::Ship));
            let left = left.filter(|&col| line[col] == Tile::Ship).map(|col| Cell { row, col });
            let above = (watchers[col] as usize).checked_sub(1).map(|row| Cell { row, col });
            for first in [left, above].into_iter().flatten() {
                found(ShipsClash { first, second: Cell { row, col } })?;
            }
            watchers[col] = row as u32 + 1;
        }
        for (watcher, &tile) in watchers.iter_mut().zip(line) {
            *watcher *= u32::from(tile != Tile::Iceberg);
        }
    }
    Ok(())
}
