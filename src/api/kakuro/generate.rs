//! Making classic puzzles, and inputs for HDU 3338.

use std::num::{NonZeroU64, NonZeroUsize};

use clap::Args;
use serde::Deserialize;
use utoipa::IntoParams;

use super::answer::{Include, Kakuro};
use crate::api::options::{Draw, invalid};
use crate::api::{Format, Generate, Generator, Solver};
use crate::kakuro::{self, Level, Rules, Square};
use crate::problem::Problem;
use crate::write::text;
use crate::{Budget, Grid, read};

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GenerateOptions {
    /// The height of the grid, with its top row of clues: 11 by default
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
    /// The width of the grid, with its left column of clues: 11 by default
    #[arg(long, value_name = "N")]
    cols: Option<usize>,
    /// How hard a classic puzzle is: medium by default
    #[arg(long)]
    #[param(inline)]
    level: Option<Level>,
    /// A classic puzzle with one solution, which is the default, or a solvable case of HDU 3338
    #[arg(long)]
    #[param(inline)]
    rules: Option<Rules>,
    /// With repeats, the share of cells that are blocks, from 0 to 1: 0.2 by default
    #[arg(long, value_name = "SHARE")]
    block_share: Option<f64>,
    /// Any text, such as a date. The same options give the same puzzle. By default one is drawn
    #[arg(long)]
    seed: Option<String>,
    /// How many puzzles. Over HTTP, several need format=text
    #[arg(long, value_name = "N")]
    #[param(value_type = Option<usize>, minimum = 1)]
    count: Option<NonZeroUsize>,
    /// JSON has the answer too, and is the default over HTTP. Text is the solver's input, and is
    /// the default on the command line
    #[arg(long)]
    #[param(inline)]
    format: Option<Format>,
    /// What the picture shows: the puzzle alone by default. It implies format=svg
    #[arg(long)]
    #[param(inline)]
    draw: Option<Draw>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
}

impl GenerateOptions {
    pub fn generator(&self) -> Result<Generator<kakuro::Recipe>, Problem> {
        let mut recipe = kakuro::Recipe::default();
        recipe.rows = self.rows.unwrap_or(recipe.rows);
        recipe.cols = self.cols.unwrap_or(recipe.cols);
        recipe.rules = self.rules.unwrap_or(recipe.rules);
        recipe.level = self.level.unwrap_or(recipe.level);
        recipe.block_share = self.block_share.unwrap_or(recipe.block_share);
        let include: &[_] = match recipe.rules {
            Rules::Classic if self.block_share.is_some() => {
                return Err(invalid("block_share is for rules=repeats: drop it, or add that"));
            }
            Rules::Repeats if self.level.is_some() => {
                return Err(invalid("level is for classic Kakuro: drop it, or drop rules=repeats"));
            }
            Rules::Classic => &[Include::Grid, Include::Difficulty],
            Rules::Repeats => &[Include::Grid],
        };
        let solver = Solver::new(Kakuro(Some(recipe.rules)), include, self.format, self.draw)?;
        Ok(Generator::new(recipe, solver, self.seed.clone(), self.count))
    }
}

impl Generate for kakuro::Recipe {
    type Game = Kakuro;
    const IS_COUNTED: bool = false;

    fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    fn bytes_a_cell(&self) -> usize {
        if self.rules == Rules::Classic { 200 } else { 48 }
    }

    fn generate(&self, seed: &str, budget: &Budget) -> Result<read::Kakuro, Problem> {
        let puzzle = kakuro::generate(self, seed, budget)?;
        Ok(read::Kakuro { puzzle, implied_rules: Some(self.rules) })
    }

    fn cells(read: &read::Kakuro) -> Grid<Square> {
        read.puzzle.squares()
    }

    fn text(&self, squares: &Grid<Square>) -> String {
        if self.rules == Rules::Classic { squares.to_string() } else { text::judge_rows(squares) }
    }
}
