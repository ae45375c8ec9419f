//! Makes random boards, such as a judge's inputs for HDU 5093.

use super::{Board, Tile};
use crate::problem::Problem;
use crate::{Budget, Grid, random};

/// What kind of board to make. The cells that are neither ice nor icebergs are sea.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
    /// The chance, from 0 to 1, that a cell is ice.
    pub ice_share: f64,
    /// The chance, from 0 to 1, that a cell is an iceberg.
    pub iceberg_share: f64,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { rows: 10, cols: 10, ice_share: 0.2, iceberg_share: 0.2 }
    }
}

/// Makes a board. Within a version, a recipe and a seed give the same one on every machine.
/// Fails if a side is 0, or if the shares are out of range or add up to more than 1.
pub fn generate(recipe: &Recipe, seed: &str, budget: &Budget) -> Result<Board, Problem> {
    let Recipe { rows, cols, ice_share, iceberg_share } = *recipe;
    random::check_size(rows, cols, 1..=usize::MAX)?;
    random::check_share("the share of ice", ice_share)?;
    random::check_share("the share of icebergs", iceberg_share)?;
    let frozen_share = ice_share + iceberg_share;
    let together =
        format!("the shares of ice ({ice_share}) and icebergs ({iceberg_share}) together");
    random::check_share(&together, frozen_share)?;
    let mut rng = random::seeded(seed);
    let mut tiles = Vec::with_capacity(rows * cols);
    for _ in 0..rows * cols {
        budget.spend(1)?;
        let draw = rng.f64();
        let kind = usize::from(draw >= ice_share) + usize::from(draw >= frozen_share);
        tiles.push([Tile::Ice, Tile::Iceberg, Tile::Sea][kind]);
    }
    let tiles = Grid::new(cols, tiles).expect("its size was checked");
    Ok(Board::new(tiles).expect("it has no ships"))
}
