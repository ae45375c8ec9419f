//! Solving a board, and the forms of its answer.

use std::cell::LazyCell;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::game::Wanted;
use crate::api::label::Label;
use crate::api::task::Task;
use crate::api::{Format, Game, Reply, Timing};
use crate::battleship::{self, Board, Tile};
use crate::problem::Problem;
use crate::read::Symbols;
use crate::write::json::{Pending, RunList, ShipList};
use crate::write::svg;
use crate::{Cell, Grid, Run};

/// Something more that an answer can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Include {
    Proof,
    Unique,
    Forced,
    Grid,
}

/// A best placement.
#[derive(Serialize, ToSchema)]
pub struct BattleshipAnswer<'a> {
    #[schema(inline)]
    status: Solved,
    #[serde(flatten)]
    label: Label,
    /// How many ships there are, fixed ones included.
    count: usize,
    /// The ships, in reading order.
    #[schema(value_type = Vec<Cell>)]
    placements: ShipList,
    /// One run for each added ship. They cover all sea that no fixed ship sees, so no placement
    /// has more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Run>>)]
    proof: Option<RunList>,
    /// Whether this is the only best placement.
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<bool>,
    /// Another best placement, where `unique` is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Cell>>)]
    alternative: Option<ShipList>,
    /// The ships that are in every best placement.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Cell>>)]
    forced: Option<ShipList>,
    /// The board as it was read, in the default symbols.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>)]
    grid: Option<&'a Board>,
    /// What was asked for, but left out because time ran out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(inline)]
    incomplete: Vec<Include>,
    #[schema(value_type = Timing)]
    timing: Pending,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Solved {
    Solved,
}

/// Battleship, with the symbols that its boards are written in.
pub struct Battleship(pub(super) Symbols);

/// About the most memory that it takes to hold `board`, solve it and write the answer.
pub(super) fn footprint(board: &Board, include: &[Include]) -> usize {
    let (rows, cols) = (board.tiles().rows(), board.tiles().cols());
    rows * cols * (24 + include_bytes(include)) + (rows + cols) * 48
}

/// What `include` adds to the JSON of each ship. A ship takes twice that in all, and at most every
/// other cell has one.
fn include_bytes(include: &[Include]) -> usize {
    let bytes = [(Include::Proof, 64), (Include::Unique, 24), (Include::Forced, 24)];
    bytes.iter().filter(|(part, _)| include.contains(part)).map(|(_, bytes)| bytes).sum()
}

impl Game for Battleship {
    type Grammar = Symbols;
    type Include = Include;
    const GRID: Include = Include::Grid;
    const UNIQUE: Include = Include::Unique;
    const NAME: &'static str = "battleship";

    fn grammar(&self) -> &Symbols {
        &self.0
    }

    fn answer(
        &self,
        board: &Board,
        label: Label,
        wanted: &Wanted<Include>,
        mut task: Task<'_>,
    ) -> Result<Reply, Problem> {
        let tiles = board.tiles();
        task.reserve(tiles.rows(), tiles.cols(), footprint(board, &wanted.include))?;
        let budget = task.job.budget;
        let solution = battleship::solve(board, budget)?;
        let explanation = LazyCell::new(|| solution.explain(budget));
        let explain = || explanation.as_ref().map_err(|&interrupted| interrupted);
        let mut incomplete = Vec::new();
        let proof =
            wanted.work_out(Include::Proof, &mut incomplete, || Ok(explain()?.proof(budget)?))?;
        let other = wanted
            .work_out(Include::Unique, &mut incomplete, || Ok(explain()?.alternative(budget)?))?;
        let forced =
            wanted.work_out(Include::Forced, &mut incomplete, || Ok(explain()?.forced(budget)?))?;
        drop(explanation);
        let unique = other.as_ref().map(Option::is_none);
        let alternative = other.flatten();
        let count = solution.ships().count();
        task.solved();

        match task.format {
            Format::Text => Ok(task.reply(format!("{count}\n").into(), true)),
            Format::Svg => {
                let shown = svg::Answer {
                    first: solution.ships(),
                    alternative: wanted.drawn(&alternative),
                    forced: forced.as_ref(),
                    unique,
                    is_incomplete: !incomplete.is_empty(),
                };
                Ok(task.reply(svg::battleship(tiles, Some(shown), proof.as_deref()), true))
            }
            Format::Json => {
                let answer = BattleshipAnswer {
                    status: Solved::Solved,
                    label,
                    count,
                    placements: ShipList(solution.into_ships()),
                    proof: proof.map(RunList),
                    unique,
                    alternative: alternative.map(ShipList),
                    forced: forced.map(ShipList),
                    grid: wanted.include.contains(&Include::Grid).then_some(board),
                    incomplete,
                    timing: Pending,
                };
                task.json(&answer, count * (24 + include_bytes(&wanted.include)), true)
            }
        }
    }

    fn text(tiles: &Grid<Tile>) -> String {
        tiles.to_string()
    }

    fn picture(tiles: &Grid<Tile>) -> Vec<u8> {
        svg::battleship(tiles, None, None)
    }
}
