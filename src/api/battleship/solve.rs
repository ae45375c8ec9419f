//! Solving a board, and the forms of its answer.

use std::cell::LazyCell;
use std::fmt::Display;

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::Grid;
use crate::api::options::{Draw, Extras, comma_separated};
use crate::api::{Format, Game, Job};
use crate::battleship::{self, Board, Tile};
use crate::problem::Result;
use crate::read::Symbols;
use crate::write::json::{RunList, ShipList};
use crate::write::svg;

/// The bytes that a ship takes in JSON.
const SHIP_BYTES: usize = 24;

#[derive(Default, Deserialize, Args, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SolveOptions {
    /// More about the answer: a proof that it is best, whether it is unique, the ships that all
    /// answers share, the grid as it was read
    #[arg(long, value_delimiter = ',')]
    #[serde(deserialize_with = "comma_separated")]
    #[param(inline)]
    pub include: Vec<Include>,
    #[command(flatten)]
    #[serde(flatten)]
    #[param(ignore)]
    pub renames: Renames,
}

#[derive(Default, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Renames {
    /// The symbol for sea, in place of *
    #[arg(long)]
    sea: Option<String>,
    /// The symbol for floating ice, in place of o
    #[arg(long)]
    ice: Option<String>,
    /// The symbol for an iceberg, in place of #
    #[arg(long)]
    iceberg: Option<String>,
    /// The symbol for a ship that is already placed, in place of S
    #[arg(long)]
    ship: Option<String>,
}

impl Renames {
    pub fn symbols(&self) -> Result<Symbols> {
        let Self { sea, ice, iceberg, ship } = self;
        Symbols::new(sea.as_deref(), ice.as_deref(), iceberg.as_deref(), ship.as_deref())
    }
}

/// Something more that an answer can hold.
#[derive(Clone, PartialEq, Serialize, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Include {
    Proof,
    Unique,
    Forced,
    Grid,
}

/// A best placement.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct BattleshipAnswer<'a> {
    #[schema(inline)]
    status: Solved,
    /// How many ships there are, fixed ones included.
    count: usize,
    /// The ships, in reading order.
    placements: ShipList<'a>,
    /// One run for each added ship. They cover all sea that no fixed ship sees, so no placement
    /// has more.
    proof: Option<RunList>,
    /// Whether this is the only best placement.
    unique: Option<bool>,
    /// Another best placement, where `unique` is false.
    alternative: Option<ShipList<'a>>,
    /// The ships that are in every best placement.
    forced: Option<ShipList<'a>>,
    /// The board as it was read, in the default symbols.
    #[schema(value_type = Option<Vec<String>>)]
    grid: Option<&'a Board>,
    /// What was asked for, but left out because time ran out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(inline)]
    incomplete: Vec<Include>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Solved {
    Solved,
}

/// About the most memory that it takes to hold `board`, solve it and write the answer, with
/// `extra_bytes` of JSON for each ship. A ship's JSON may be held twice, but at most every other
/// cell has a ship.
pub fn footprint(board: &Board, extra_bytes: usize) -> usize {
    let tiles = board.tiles();
    tiles.cells().len() * (SHIP_BYTES + extra_bytes) + (tiles.rows() + tiles.cols()) * 48
}

impl Game for SolveOptions {
    type Grammar = Symbols;
    type Cell = Tile;
    const NAME: &str = "battleship";

    fn grammar(&self) -> Result<Symbols> {
        self.renames.symbols()
    }

    fn has_includes(&self) -> bool {
        !self.include.is_empty()
    }

    fn includes_grid(&self) -> bool {
        self.include.contains(&Include::Grid)
    }

    fn answer(&self, board: &Board, job: &mut Job) -> Result<()> {
        let draws_other = job.delivery.draw == Some(Draw::Alternative);
        let mut extras = Extras::new(&self.include, draws_other.then_some(Include::Unique));
        let bytes_if = |part, bytes| if extras.wanted.contains(&part) { bytes } else { 0 };
        let extra_bytes = bytes_if(Include::Proof, 64)
            + bytes_if(Include::Unique, SHIP_BYTES)
            + bytes_if(Include::Forced, SHIP_BYTES);
        let tiles = board.tiles();
        job.reserve(tiles.rows(), tiles.cols(), footprint(board, extra_bytes))?;

        let budget = job.budget;
        let solution = battleship::solve(board, budget)?;
        let explanation = LazyCell::new(|| solution.explain(budget));
        let explain = || explanation.as_ref().map_err(|&interrupted| interrupted);
        let proof = extras.work_out(Include::Proof, || Ok(explain()?.proof(budget)?))?;
        let other = extras.work_out(Include::Unique, || Ok(explain()?.alternative(budget)?))?;
        let forced = extras.work_out(Include::Forced, || Ok(explain()?.forced(budget)?))?;
        drop(explanation);
        let unique = other.as_ref().map(Option::is_none);
        let alternative = other.flatten();
        let count = solution.ships().count();
        job.solved();

        match job.reply.format {
            Format::Text => job.write(format!("{count}\n"), true),
            Format::Svg => {
                let shown = svg::Answer {
                    first: solution.ships(),
                    alternative: alternative.as_ref().filter(|_| draws_other),
                    forced: forced.as_ref(),
                    unique,
                    is_incomplete: !extras.incomplete.is_empty(),
                };
                job.write(svg::battleship(tiles, Some(shown), proof.as_deref()), true)
            }
            Format::Json => {
                let answer = BattleshipAnswer {
                    status: Solved::Solved,
                    count,
                    placements: ShipList(solution.ships()),
                    proof: proof.map(RunList),
                    unique,
                    alternative: alternative.as_ref().map(ShipList),
                    forced: forced.as_ref().map(ShipList),
                    grid: self.includes_grid().then_some(board),
                    incomplete: extras.incomplete,
                };
                let written = job.write_json(&answer, count * (SHIP_BYTES + extra_bytes), true);
                if written.is_ok() || extras.wanted.is_empty() {
                    return written;
                }
                // There was no time to write the extras, but there may be for the ships alone.
                let ships_alone = BattleshipAnswer {
                    proof: None,
                    unique: None,
                    alternative: None,
                    forced: None,
                    grid: None,
                    incomplete: extras.wanted,
                    ..answer
                };
                job.write_json(&ships_alone, 0, true)
            }
        }
    }

    fn text(tiles: &Grid<Tile>) -> impl Display {
        tiles
    }

    fn picture(tiles: &Grid<Tile>) -> Vec<u8> {
        svg::battleship(tiles, None, None)
    }
}
