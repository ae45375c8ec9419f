//! Checks a placement against the rules. Only `optimal` calls on the solver.

use serde::Serialize;

use super::{Board, Tile, solve};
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
    let tiles = board.tiles();
    let mut violations = Violations::default();
    let mut listed = tiles.map(|_| false);
    for &cell in placements {
        budget.spend(1)?;
        let fault = match tiles.get(cell) {
            None => "is outside the grid",
            Some(Tile::Ice) => "is on ice",
            Some(Tile::Iceberg) => "is on an iceberg",
            Some(_) if std::mem::replace(&mut listed[cell], true) => "is listed more than once",
            Some(_) => continue,
        };
        violations.add([cell], format_args!("the ship at {cell} {fault}"));
    }
    let (mut count, mut ship_above) = (0, vec![None; tiles.cols()]);
    for (row, (line, listed)) in tiles.lines().zip(listed.lines()).enumerate() {
        budget.spend(line.len())?;
        let mut ship_left = None;
        for (col, (&tile, &listed)) in line.iter().zip(listed).enumerate() {
            if tile == Tile::Iceberg {
                (ship_left, ship_above[col]) = (None, None);
            } else if listed || tile == Tile::Ship {
                count += 1;
                let cell = Cell { row, col };
                let above =
                    ship_above[col].replace(row as u32).map(|row| Cell { row: row as usize, col });
                for other in [ship_left.replace(cell), above].into_iter().flatten() {
                    violations.add(
                        [other, cell],
                        format_args!("the ships at {other} and at {cell} see each other"),
                    );
                }
            }
        }
    }
    let (valid, best) = (violations.is_empty(), solve(board, budget)?.ships().count());
    Ok(PlacementReport { valid, optimal: valid && count == best, count, best, violations })
}
