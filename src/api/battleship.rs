//! Battleship on the request path.

use std::cell::LazyCell;

use serde::Serialize;
use utoipa::ToSchema;

use super::game::{Game, extra};
use super::options::{Draw, Include, Options};
use super::request::Request;
use super::timing::{Stopwatch, Timing};
use crate::battleship::{self, Board, Tile};
use crate::read::{Reader, Symbols};
use crate::write::json::{RunList, ShipList};
use crate::write::{svg, text};
use crate::{Budget, Cell, Grid, Interrupted, Run};

/// A best placement.
#[derive(Serialize, ToSchema)]
pub struct BattleshipAnswer<'w> {
    #[schema(inline)]
    status: Solved,
    /// How many ships there are, fixed ones included.
    count: usize,
    /// The ships, in reading order.
    #[schema(value_type = Vec<Cell>)]
    placements: ShipList,
    /// One run for each added ship. They cover all sea that no fixed ship sees, so no placement has more.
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
    #[schema(nullable = false)]
    grid: Option<Vec<String>>,
    /// What was asked for, but left out because time ran out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    incomplete: Vec<Include>,
    #[schema(value_type = Timing)]
    timing: &'w Stopwatch,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Solved {
    Solved,
}

pub(super) struct Battleship(Reader<Symbols>);

impl Battleship {
    pub fn new(request: &Request<'_>) -> Self {
        let grammar = request.options.symbols.as_deref().cloned().unwrap_or_default();
        Self(Reader { grammar, limits: request.limits })
    }
}

impl Game for Battleship {
    type Grammar = Symbols;
    type Answer<'w> = BattleshipAnswer<'w>;
    const NAME: &'static str = "battleship";

    fn reader(&self) -> &Reader<Symbols> {
        &self.0
    }

    fn size(board: &Board) -> (usize, usize) {
        (board.tiles().rows(), board.tiles().cols())
    }

    fn footprint(board: &Board, options: &Options) -> usize {
        let (rows, cols) = Self::size(board);
        // Bytes a cell, measured on a chequered board, which has the most ships.
        let extras = [
            (Include::Proof, 64),
            (Include::Unique, 24),
            (Include::Forced, 24),
            (Include::Grid, 16),
        ];
        let extra: usize = extras
            .iter()
            .filter(|&&(what, _)| options.includes(what))
            .map(|(_, bytes)| bytes)
            .sum();
        rows * cols * (24 + extra) + (rows + cols) * 48
    }

    fn solve<'w>(
        board: &Board,
        options: &Options,
        budget: &Budget,
        timing: &'w Stopwatch,
    ) -> Result<BattleshipAnswer<'w>, Interrupted> {
        let (solution, mut incomplete) = (battleship::solve(board, budget)?, Vec::new());
        let (proof, alternative, forced) = {
            let explanation = LazyCell::new(|| solution.explain(budget));
            let explain = || explanation.as_ref().map_err(|&interrupted| interrupted);
            (
                extra(Include::Proof, options, &mut incomplete, || explain()?.proof(budget)),
                extra(Include::Unique, options, &mut incomplete, || explain()?.alternative(budget)),
                extra(Include::Forced, options, &mut incomplete, || explain()?.forced(budget)),
            )
        };
        Ok(BattleshipAnswer {
            status: Solved::Solved,
            count: solution.ships().count(),
            placements: ShipList(solution.into_ships()),
            proof: proof.map(RunList),
            unique: alternative.as_ref().map(Option::is_none),
            alternative: alternative.flatten().map(ShipList),
            forced: forced.map(ShipList),
            grid: options.includes(Include::Grid).then(|| text::board_rows(board)),
            incomplete,
            timing,
        })
    }

    fn is_solved(_: &BattleshipAnswer<'_>) -> bool {
        true
    }

    fn json_size(answer: &BattleshipAnswer<'_>) -> usize {
        let lists =
            1 + usize::from(answer.alternative.is_some()) + usize::from(answer.forced.is_some());
        answer.count * (24 * lists + 60 * usize::from(answer.proof.is_some()))
    }

    fn write_text(answer: &BattleshipAnswer<'_>, out: &mut Vec<u8>) {
        text::count(answer.count, out);
    }

    fn write_svg(
        board: &Board,
        answer: &BattleshipAnswer<'_>,
        options: &Options,
        out: &mut Vec<u8>,
    ) {
        let alternative =
            answer.alternative.as_ref().filter(|_| options.draw == Some(Draw::Alternative));
        let shown = svg::Answer {
            first: &answer.placements.0,
            alternative: alternative.map(|ships| &ships.0),
            forced: answer.forced.as_ref().map(|ships| &ships.0),
            unique: answer.unique,
            is_incomplete: !answer.incomplete.is_empty(),
        };
        let proof = answer.proof.as_ref().map(|runs| &runs.0[..]);
        svg::battleship(board.tiles(), Some(shown), proof, out);
    }

    fn write_unsolved_svg(tiles: &Grid<Tile>, out: &mut Vec<u8>) {
        svg::battleship(tiles, None, None, out);
    }
}
