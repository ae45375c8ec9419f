//! Making inputs for HDU 5093.

use std::num::{NonZeroU64, NonZeroUsize};

use clap::Args;
use serde::Deserialize;
use utoipa::IntoParams;

use super::answer::{Battleship, Include};
use crate::api::options::Draw;
use crate::api::{Format, Generate, Generator, Solver};
use crate::battleship::{self, Board, Tile};
use crate::problem::Problem;
use crate::read::Symbols;
use crate::{Budget, Grid};

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GenerateOptions {
    /// The height of the board: 10 by default
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
    /// The width of the board: 10 by default
    #[arg(long, value_name = "N")]
    cols: Option<usize>,
    /// The share of cells that are ice, from 0 to 1: 0.2 by default
    #[arg(long, value_name = "SHARE")]
    ice_share: Option<f64>,
    /// The share of cells that are icebergs, from 0 to 1: 0.2 by default
    #[arg(long, value_name = "SHARE")]
    iceberg_share: Option<f64>,
    /// Any text, such as a date. The same options give the same board. By default one is drawn
    #[arg(long)]
    seed: Option<String>,
    /// How many boards. Over HTTP, several need format=text
    #[arg(long, value_name = "N")]
    #[param(value_type = Option<usize>, minimum = 1)]
    count: Option<NonZeroUsize>,
    /// JSON has the answer too, and is the default over HTTP. Text is a judge's input, and is the
    /// default on the command line
    #[arg(long)]
    #[param(inline)]
    format: Option<Format>,
    /// What the picture shows: the board alone by default. It implies format=svg
    #[arg(long)]
    #[param(inline)]
    draw: Option<Draw>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
}

impl GenerateOptions {
    pub fn generator(&self) -> Result<Generator<battleship::Recipe>, Problem> {
        let mut recipe = battleship::Recipe::default();
        recipe.rows = self.rows.unwrap_or(recipe.rows);
        recipe.cols = self.cols.unwrap_or(recipe.cols);
        // A default gives way to a share that was named.
        let left_by = |named: Option<f64>| (1.0 - named.unwrap_or(0.0)).max(0.0);
        recipe.ice_share =
            self.ice_share.unwrap_or(recipe.ice_share.min(left_by(self.iceberg_share)));
        recipe.iceberg_share =
            self.iceberg_share.unwrap_or(recipe.iceberg_share.min(left_by(self.ice_share)));
        let game = Battleship(Symbols::default());
        let solver = Solver::new(game, &[Include::Grid], self.format, self.draw)?;
        Ok(Generator::new(recipe, solver, self.seed.clone(), self.count))
    }
}

impl Generate for battleship::Recipe {
    type Game = Battleship;
    const IS_COUNTED: bool = true;

    fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    fn bytes_a_cell(&self) -> usize {
        8
    }

    fn generate(&self, seed: &str, budget: &Budget) -> Result<Board, Problem> {
        battleship::generate(self, seed, budget)
    }

    fn cells(board: &Board) -> Grid<Tile> {
        board.tiles().clone()
    }
}
