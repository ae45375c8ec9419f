//! A board as bit planes, and the two steps that place ships on it 64 cells at a time.

mod first_fit;
mod peel;
mod plane;

pub use first_fit::first_fit;
pub use peel::peel;
pub use plane::{Plane, bits, first_of_each_run};
use wide::u8x64;

use super::Tile;
use crate::{Budget, Cell, Direction, Grid, Interrupted, Run};

pub struct Bitboard {
    /// Sea that no ship sees.
    pub open: Plane,
    pub icebergs: Plane,
    pub ships: Plane,
}

impl Bitboard {
    pub fn new(tiles: &Grid<Tile>, budget: &Budget) -> Result<Self, Interrupted> {
        let empty = || Plane::empty(tiles.rows(), tiles.cols());
        let [mut open, mut icebergs, mut ships] = [empty(), empty(), empty()];
        for row in 0..open.rows {
            budget.spend(4 * open.strips())?;
            for strip in 0..open.strips() {
                // Reading on into the next row and masking it off is quicker than a short read.
                let [low, high] = tile_bits(&tiles.cells()[row * open.cols + strip * 64..]);
                let inside = u64::MAX >> (strip * 64 + 64).saturating_sub(open.cols);
                open[(row, strip)] = low & !high & inside;
                icebergs[(row, strip)] = high & !low & inside;
                ships[(row, strip)] = low & high & inside;
            }
        }
        if ships.words.iter().any(|&word| word != 0) {
            for ship in ships.cells() {
                for run in Direction::BOTH.map(|direction| run_through(tiles, ship, direction)) {
                    budget.spend(run.length)?;
                    run.cells().for_each(|cell| open.set(cell, false));
                }
            }
        }
        Ok(Self { open, icebergs, ships })
    }
}

/// The low bits and the high bits of the first 64 tiles' codes.
#[inline]
fn tile_bits(tiles: &[Tile]) -> [u64; 2] {
    let mut padded = [Tile::Ice; 64];
    let tiles = tiles.first_chunk().unwrap_or_else(|| {
        padded[..tiles.len()].copy_from_slice(tiles);
        &padded
    });
    let codes = u8x64::from(tiles.map(|tile| tile as u8));
    [1, 2].map(u8x64::splat).map(|bit| (codes & bit).simd_eq(bit).to_bitmask())
}

/// The whole run that `cell` lies in, ice included.
pub fn run_through(tiles: &Grid<Tile>, cell: Cell, direction: Direction) -> Run {
    let (place, end) = match direction {
        Direction::Across => (cell.col, tiles.cols()),
        Direction::Down => (cell.row, tiles.rows()),
    };
    let cell_at = |place| match direction {
        Direction::Across => Cell { col: place, ..cell },
        Direction::Down => Cell { row: place, ..cell },
    };
    let blocked = |&place: &usize| tiles[cell_at(place)] == Tile::Iceberg;
    let first = (0..place).rfind(blocked).map_or(0, |iceberg| iceberg + 1);
    let length = (place + 1..end).find(blocked).unwrap_or(end) - first;
    let Cell { row, col } = cell_at(first);
    Run { row, col, direction, length }
}
