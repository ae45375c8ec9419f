//! Checks a placement against the rules. Only `optimal` calls on the solver.

use serde::Serialize;

use super::board::for_each_clash;
use super::{Board, ShipsClash, Tile, solve};
use crate::{Budget, Cell, Interrupted, Violations};

/// The verdict on a placement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct PlacementReport {
    /// Whether it breaks no rule.
    pub valid: bool,
    /// Whether it is valid and no placement has more ships.
    pub optimal: bool,
    /// Its ships, with the fixed ones.
    pub count: usize,
    /// The most ships that the board can hold.
    pub best: usize,
    /// What it breaks.
    #[serde(flatten)]
    pub violations: Violations,
}

/// Checks `placements`, which may list the fixed ships or leave them out.
pub fn check(
    board: &Board,
    placements: &[Cell],
    budget: &Budget,
) -> Result<PlacementReport, Interrupted> {
    let mut tiles = board.tiles().clone();
    let mut violations = Violations::default();
    let mut listed = tiles.map(|_| false);
    for &cell in placements {
        budget.spend(1)?;
        let fault = match tiles.get(cell) {
            None => "is outside the grid",
            Some(Tile::Ice) => "is on ice",
            Some(Tile::Iceberg) => "is on an iceberg",
            Some(_) if std::mem::replace(&mut listed[cell], true) => "is listed more than once",
            Some(_) => {
                tiles[cell] = Tile::Ship;
                continue;
            }
        };
        violations.add([cell], format_args!("the ship at {cell} {fault}"));
    }
    for_each_clash(&tiles, |ShipsClash { first, second }| {
        let message = format_args!("the ships at {first} and at {second} see each other");
        violations.add([first, second], message);
        budget.spend(1)
    })?;
    let count = tiles.cells().iter().filter(|&&tile| tile == Tile::Ship).count();
    let valid = violations.is_empty();
    let best = solve(board, budget)?.ships().count();
    Ok(PlacementReport { valid, optimal: valid && count == best, count, best, violations })
}
