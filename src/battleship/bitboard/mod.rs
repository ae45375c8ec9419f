//! A board as bit planes, and the two steps that place ships on it 64 cells at a time.

mod first_fit;
mod peel;
mod plane;

pub use first_fit::first_fit;
pub use peel::peel;
pub use plane::{Plane, bits, first_of_each_run};
use wide::u8x16;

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
        let empty =
            || budget.spend(tiles.rows()).map(|()| Plane::empty(tiles.rows(), tiles.cols()));
        let mut bitboard = Self { open: empty()?, icebergs: empty()?, ships: empty()? };
        let mut any_ship = 0;
        for (row, line) in tiles.lines().enumerate() {
            budget.spend(line.len() / 16 + 1)?;
            for (strip, start) in (0..line.len()).step_by(64).enumerate() {
                // Reading on into the next row and masking it off is quicker than a short read.
                let [low, high] = tile_bits(&tiles.cells()[row * line.len() + start..]);
                let inside = u64::MAX >> (start + 64).saturating_sub(line.len());
                let at = strip * tiles.rows() + row;
                bitboard.open.words_mut()[at] = low & !high & inside;
                bitboard.icebergs.words_mut()[at] = high & !low & inside;
                bitboard.ships.words_mut()[at] = low & high & inside;
                any_ship |= low & high;
            }
        }
        if any_ship != 0 {
            for ship in bitboard.ships.cells() {
                for direction in [Direction::Across, Direction::Down] {
                    let run = run_through(tiles, ship, direction);
                    budget.spend(run.length)?;
                    run.cells().for_each(|cell| bitboard.open.set(cell, false));
                }
            }
        }
        Ok(bitboard)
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
    tiles.as_chunks::<16>().0.iter().rev().fold([0, 0], |[low, high], sixteen| {
        let codes = u8x16::from_array(std::array::from_fn(|at| sixteen[at] as u8));
        let having =
            |bit| u64::from((codes & u8x16::splat(bit)).simd_eq(u8x16::splat(bit)).to_bitmask());
        [low << 16 | having(1), high << 16 | having(2)]
    })
}

/// The whole run that `cell` lies in, ice included.
pub fn run_through(tiles: &Grid<Tile>, cell: Cell, direction: Direction) -> Run {
    let (step, place, end) = match direction {
        Direction::Across => (1, cell.col, tiles.cols()),
        Direction::Down => (tiles.cols(), cell.row, tiles.rows()),
    };
    let origin = cell.row * tiles.cols() + cell.col - place * step;
    let blocked = |&place: &usize| tiles.cells()[origin + place * step] == Tile::Iceberg;
    let first = (0..place).rfind(blocked).map_or(0, |iceberg| iceberg + 1);
    let length = (place + 1..end).find(blocked).unwrap_or(end) - first;
    match direction {
        Direction::Across => Run { row: cell.row, col: first, direction, length },
        Direction::Down => Run { row: first, col: cell.col, direction, length },
    }
}
