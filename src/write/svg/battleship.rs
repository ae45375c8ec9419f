//! A Battleship board, as a chart of the sea.

use super::canvas::{Canvas, SQUARE, Stamp, cells_where};
use super::{Answer, CHANGED, FORCED};
use crate::battleship::{Ships, Tile};
use crate::{Cell, Direction, Grid, Run};

const HULL: &str = "m5 23h6v-5h5v-8h5v5h4v3h3v5h8l-5 8h-23z";

const SEA: Stamp = Stamp::new("sea", r##"fill="#cfe7f7""##, SQUARE);
const ICE: &[Stamp] =
    &[Stamp::new("ice", r##"fill="#fff" stroke="#6f9dbd""##, "m8 20 6-8 12-1 7 7-4 9-14 2z")];
const ICEBERG: &[Stamp] = &[
    Stamp::new("iceberg", r##"fill="#27496d""##, SQUARE),
    Stamp::new("peak", r##"fill="#eef6fc""##, "m6 31 11-23 7 13 4-5 6 15z"),
];
const ADDED: &[Stamp] = &[Stamp::new("ship", r##"fill="#c2410c""##, HULL)];
const FIXED: &[Stamp] = &[
    Stamp::new("berth", r##"fill="#c2410c""##, "m2 2h36v36h-36z"),
    Stamp::new("fixed", r##"fill="#fff""##, HULL),
];

/// Draws `tiles`, with the ships of `answer` and the runs of `proof` where there are any.
pub fn battleship(
    tiles: &Grid<Tile>,
    answer: Option<Answer<'_, Ships>>,
    proof: Option<&[Run]>,
) -> Vec<u8> {
    let holding = |wanted: Tile| cells_where(tiles, |&tile| tile == wanted);
    let mut canvas = Canvas::new(tiles.rows(), tiles.cols(), &SEA);
    canvas.mark("iceberg", ICEBERG, &holding(Tile::Iceberg));
    canvas.rule("sea-lines", r##"stroke="#fff""##);
    if let Some(runs @ [_, ..]) = proof {
        let draw = |canvas: &mut Canvas, runs: &[Run]| {
            let paint = r##"fill="#fdd663" fill-opacity=".6" stroke="#8a6100""##;
            canvas.band("proof", paint, 5, runs);
        };
        draw(&mut canvas, runs);
        let sample = Run { row: 0, col: 0, direction: Direction::Across, length: 1 };
        canvas.explain("run of the proof", |canvas| draw(canvas, &[sample]));
    }
    canvas.mark("ice", ICE, &holding(Tile::Ice));
    canvas.mark("fixed ship", FIXED, &holding(Tile::Ship));
    let summary = answer.map(|answer| add_ships(&mut canvas, tiles, &answer));
    canvas.finish("Battleship", &summary.unwrap_or_default())
}

/// Returns the caption.
fn add_ships(canvas: &mut Canvas, tiles: &Grid<Tile>, answer: &Answer<'_, Ships>) -> String {
    let added = |ships: &Ships| -> Vec<Cell> {
        ships.cells().filter(|&cell| tiles[cell] == Tile::Sea).collect()
    };
    canvas.mark("ship", ADDED, &added(answer.shown()));
    if let Some(forced) = answer.forced {
        canvas.mark("in every best placement", FORCED, &forced.cells().collect::<Vec<_>>());
    }
    if let Some(alternative) = answer.alternative {
        let first = added(answer.first);
        let mut moved = added(alternative);
        moved.retain(|cell| first.binary_search(cell).is_err());
        canvas.mark("moved", CHANGED, &moved);
    }
    let count = answer.first.count();
    let ships = if count == 1 { "ship" } else { "ships" };
    format!("{count} {ships}, the most that fit.{}", answer.remarks("best placement"))
}
