//! The options of each operation on Battleship boards.

use std::num::NonZeroU64;

use clap::Args;
use serde::Deserialize;
use utoipa::IntoParams;

use super::answer::{Battleship, Include};
use crate::api::options::{Draw, JsonOnly, comma_separated};
use crate::api::{Format, Solver};
use crate::problem::Problem;
use crate::read::Symbols;

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SolveOptions {
    /// The form of the answer. By default JSON in gives JSON, and text gives the judge's output
    #[arg(long)]
    #[param(inline)]
    format: Option<Format>,
    /// More about the answer: a proof that it is best, whether it is unique, the ships that all
    /// answers share, the grid as it was read
    #[arg(long, value_delimiter = ',')]
    #[serde(default, deserialize_with = "comma_separated")]
    #[param(inline)]
    include: Vec<Include>,
    /// What the picture shows: the answer, another where there is one, or the grid unsolved. It
    /// implies format=svg
    #[arg(long)]
    #[param(inline)]
    draw: Option<Draw>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
    #[command(flatten)]
    #[serde(flatten)]
    #[param(ignore)]
    renames: Renames,
}

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct BatchOptions {
    /// The form of the answer, which is always JSON here
    #[arg(long)]
    #[param(inline)]
    format: Option<JsonOnly>,
    /// More about each answer: a proof that it is best, whether it is unique, the ships that all
    /// answers share, the grid as it was read
    #[arg(long, value_delimiter = ',')]
    #[serde(default, deserialize_with = "comma_separated")]
    #[param(inline)]
    include: Vec<Include>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
    #[command(flatten)]
    #[serde(flatten)]
    #[param(ignore)]
    renames: Renames,
}

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct CheckOptions {
    /// The form of the answer, which is always JSON here
    #[arg(long)]
    #[param(inline)]
    pub(super) format: Option<JsonOnly>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
    #[command(flatten)]
    #[serde(flatten)]
    #[param(ignore)]
    pub(super) renames: Renames,
}

#[derive(Debug, Deserialize, Args, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Renames {
    /// The symbol for sea, in place of *
    #[arg(long, value_name = "SYMBOL")]
    sea: Option<String>,
    /// The symbol for floating ice, in place of o
    #[arg(long, value_name = "SYMBOL")]
    ice: Option<String>,
    /// The symbol for an iceberg, in place of #
    #[arg(long, value_name = "SYMBOL")]
    iceberg: Option<String>,
    /// The symbol for a ship that is already placed, in place of S
    #[arg(long, value_name = "SYMBOL")]
    ship: Option<String>,
}

impl SolveOptions {
    pub fn solver(&self) -> Result<Solver<Battleship>, Problem> {
        Solver::new(Battleship(self.renames.symbols()?), &self.include, self.format, self.draw)
    }
}

impl BatchOptions {
    pub fn solver(&self) -> Result<Solver<Battleship>, Problem> {
        let format = self.format.map(|_| Format::Json);
        Solver::new(Battleship(self.renames.symbols()?), &self.include, format, None)
    }
}

impl Renames {
    pub(super) fn symbols(&self) -> Result<Symbols, Problem> {
        let Self { sea, ice, iceberg, ship } = self;
        Symbols::new(sea.as_deref(), ice.as_deref(), iceberg.as_deref(), ship.as_deref())
    }
}
