//! Solving a board, and the forms of its answer.

use std::cell::LazyCell;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::game::Extras;
use crate::api::id::Id;
use crate::api::{Game, Timing};
use crate::battleship::{self, Board, Tile};
use crate::problem::Problem;
use crate::read::Symbols;
use crate::write::json::{Pending, RunList, ShipList};
use crate::write::svg;
use crate::{Budget, Cell, Grid, Run};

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
pub struct BattleshipAnswer {
    #[schema(inline)]
    status: Solved,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<Id>,
    /// Of a generated board: the seed that makes it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<String>,
    /// How many ships there are, fixed ones included.
    count: usize,
    /// The ships, in reading order.
    #[schema(value_type = Vec<Cell>)]
    placements: ShipList,
    /// One run for each added ship. They cover all sea that no fixed ship sees, so no placement
    /// has more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Run>>, nullable = false)]
    proof: Option<RunList>,
    /// Whether this is the only best placement.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    unique: Option<bool>,
    /// Another best placement, where `unique` is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Cell>>, nullable = false)]
    alternative: Option<ShipList>,
    /// The ships that are in every best placement.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Cell>>, nullable = false)]
    forced: Option<ShipList>,
    /// The board as it was read, in the default symbols.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    grid: Option<Board>,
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

/// How to read a board, and what to say of it.
pub struct Battleship {
    pub(super) symbols: Symbols,
    pub(super) include: Vec<Include>,
}

/// About the most memory that it takes to hold `board`, solve it and write the answer.
pub(super) fn footprint(board: &Board, include: &[Include]) -> usize {
    // Bytes a cell, measured on a chequered board, which has the most ships.
    let extras =
        [(Include::Proof, 64), (Include::Unique, 24), (Include::Forced, 24), (Include::Grid, 8)];
    let asked = extras.iter().filter(|(part, _)| include.contains(part));
    let extra: usize = asked.map(|(_, bytes)| bytes).sum();
    let (rows, cols) = Battleship::size(board);
    rows * cols * (24 + extra) + (rows + cols) * 48
}

impl Game for Battleship {
    type Grammar = Symbols;
    type Answer = BattleshipAnswer;
    const NAME: &'static str = "battleship";

    fn grammar(&self) -> &Symbols {
        &self.symbols
    }

    fn include_unique(&mut self) {
        self.include.push(Include::Unique);
    }

    fn has_includes(&self) -> bool {
        !self.include.is_empty()
    }

    fn includes_grid(&self) -> bool {
        self.include.contains(&Include::Grid)
    }

    fn size(board: &Board) -> (usize, usize) {
        (board.tiles().rows(), board.tiles().cols())
    }

    fn footprint(&self, board: &Board) -> usize {
        footprint(board, &self.include)
    }

    fn solve(
        &self,
        board: &Board,
        id: Option<Id>,
        budget: &Budget,
    ) -> Result<BattleshipAnswer, Problem> {
        let solution = battleship::solve(board, budget)?;
        let explanation = LazyCell::new(|| solution.explain(budget));
        let explain = || explanation.as_ref().map_err(|&interrupted| interrupted);
        let mut extras = Extras { asked: &self.include, incomplete: Vec::new() };
        let proof = extras.get(Include::Proof, || explain()?.proof(budget))?;
        let alternative = extras.get(Include::Unique, || explain()?.alternative(budget))?;
        let forced = extras.get(Include::Forced, || explain()?.forced(budget))?;
        drop(explanation);
        Ok(BattleshipAnswer {
            status: Solved::Solved,
            id,
            seed: None,
            count: solution.ships().count(),
            placements: ShipList(solution.into_ships()),
            proof: proof.map(RunList),
            unique: alternative.as_ref().map(Option::is_none),
            alternative: alternative.flatten().map(ShipList),
            forced: forced.map(ShipList),
            grid: self.includes_grid().then(|| board.clone()),
            incomplete: extras.incomplete,
            timing: Pending,
        })
    }

    fn set_seed(answer: &mut BattleshipAnswer, seed: String) {
        answer.seed = Some(seed);
    }

    fn is_solved(_: &BattleshipAnswer) -> bool {
        true
    }

    fn json_size(answer: &BattleshipAnswer) -> usize {
        let lists = 1 + answer.alternative.iter().chain(&answer.forced).count();
        answer.count * (24 * lists + 60 * usize::from(answer.proof.is_some()))
    }

    fn text(answer: &BattleshipAnswer) -> Vec<u8> {
        format!("{}\n", answer.count).into()
    }

    fn picture(board: &Board, answer: &BattleshipAnswer, alternative: bool) -> Vec<u8> {
        let shown = svg::Answer {
            first: &answer.placements.0,
            alternative: answer.alternative.as_ref().filter(|_| alternative).map(|ships| &ships.0),
            forced: answer.forced.as_ref().map(|ships| &ships.0),
            unique: answer.unique,
            is_incomplete: !answer.incomplete.is_empty(),
        };
        let proof = answer.proof.as_ref().map(|runs| &runs.0[..]);
        let mut picture = Vec::new();
        svg::battleship(board.tiles(), Some(shown), proof, &mut picture);
        picture
    }

    fn unsolved_text(tiles: &Grid<Tile>) -> String {
        tiles.to_string()
    }

    fn unsolved_picture(tiles: &Grid<Tile>) -> Vec<u8> {
        let mut picture = Vec::new();
        svg::battleship(tiles, None, None, &mut picture);
        picture
    }
}
