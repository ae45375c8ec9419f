//! A Battleship board, as a chart of the sea.

use super::canvas::{Canvas, SQUARE, cells_where};
use super::{Answer, CHANGED, FORCED, INSET};
use crate::battleship::{Ships, Tile};
use crate::problem::counted;
use crate::{Direction, Grid, Run};

const HULL: &str = "m5 23h6v-5h5v-8h5v5h4v3h3v5h8l-5 8h-23z";
const FLOE: &str = "m8 20 6-8 12-1 7 7-4 9-14 2z";
const PEAK: &str = "m6 31 11-23 7 13 4-5 6 15z";

/// Draws `tiles`, with the ships of `answer` and the runs of `proof` where there are any.
pub fn battleship(
    tiles: &Grid<Tile>,
    answer: Option<Answer<'_, Ships>>,
    proof: Option<&[Run]>,
) -> Vec<u8> {
    let holding = |wanted| cells_where(tiles, |&tile| tile == wanted);
    let mut canvas = Canvas::new(tiles.rows(), tiles.cols(), "sea");
    canvas.mark("iceberg", &[("iceberg", SQUARE), ("peak", PEAK)], &holding(Tile::Iceberg));
    canvas.rule("sea-lines");
    if let Some(runs @ [_, ..]) = proof {
        canvas.band("proof", 5, runs);
        let run = Run { row: 0, col: 0, direction: Direction::Across, length: 1 };
        canvas.explain("run of the proof", |sample| sample.band("proof", 5, &[run]));
    }
    canvas.mark("ice", &[("ice", FLOE)], &holding(Tile::Ice));
    canvas.mark("fixed ship", &[("berth", INSET), ("fixed", HULL)], &holding(Tile::Ship));
    let Some(answer) = answer else { return canvas.finish("Battleship", "") };

    let mut added = Vec::from_iter(answer.shown().cells().filter(|&cell| tiles[cell] == Tile::Sea));
    canvas.mark("ship", &[("ship", HULL)], &added);
    if let Some(forced) = answer.forced {
        canvas.mark("in every best placement", FORCED, &Vec::from_iter(forced.cells()));
    }
    if answer.alternative.is_some() {
        let first = Vec::from_iter(answer.first.cells());
        added.retain(|cell| first.binary_search(cell).is_err());
        canvas.mark("moved", CHANGED, &added);
    }
    let ships = counted(answer.first.count(), "ship");
    let remarks = answer.remarks("best placement");
    canvas.finish("Battleship", &format!("{ships}, the most that fit.{remarks}"))
}
