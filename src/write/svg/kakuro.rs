//! A Kakuro, as a newspaper prints it.

use std::collections::{BTreeMap, BTreeSet};

use super::canvas::{CORNER, Canvas, Pen, SQUARE, Stamp, cells_where};
use super::{Answer, CHANGED, FORCED};
use crate::grid::Sides;
use crate::kakuro::{Clue, Conflict, Digits, Repair, Rules, Square};
use crate::{Cell, Direction, Grid, Run};

const BLANK: Stamp = Stamp::new("blank", r##"fill="#fff""##, SQUARE);
const WALL: &[Stamp] = &[Stamp::new("wall", r##"fill="#253247""##, SQUARE)];
const SHADE: &[Stamp] = &[Stamp::new("shade", r##"fill="#dde2ea""##, SQUARE)];
const SPLIT: &[Stamp] = &[Stamp::new("split", r##"stroke="#98a2b3""##, "l40 40")];

/// The halves of a clue cell.
const HALVES: Sides<&str> = Sides(["h40v40z", "v40h40z"]);
/// The tags that hold a repair's sum in the first cell of its run, each pointing along the run.
const TAGS: Sides<&str> = Sides(["m1 21h19l7 8-7 8h-19z", "m11 1h20v14l-10 6-10-6z"]);
const NEW_SUM_PAINT: &str = r##"fill="#101828" font-size="13" font-weight="bold""##;
const NEW_SUMS: Sides<Pen> = Sides([
    Pen { class: "new-sum", paint: NEW_SUM_PAINT, offset: [12, 34] },
    Pen { class: "new-sum", paint: NEW_SUM_PAINT, offset: [21, 14] },
]);

const SUM_PAINT: &str = r##"fill="#fff" font-size="14""##;
const SUMS: Sides<Pen> = Sides([
    Pen { class: "sum across", paint: SUM_PAINT, offset: [28, 16] },
    Pen { class: "sum down", paint: SUM_PAINT, offset: [12, 34] },
]);
const GIVEN: Pen = Pen {
    class: "given",
    paint: r##"fill="#101828" font-size="23" font-weight="bold""##,
    offset: [20, 28],
};
const SOLVED: Pen = Pen { class: "digit", paint: r##"fill="#175cd3" font-size="23""##, ..GIVEN };

/// What to draw on a puzzle.
pub enum Fill<'a> {
    Empty,
    Solved(Rules, Answer<'a, Digits>),
    Unsolvable(Rules, &'a Conflict),
}

/// Draws `squares`, and `fill` on them. The caption tells of any `unclued_runs`.
pub fn kakuro(squares: &Grid<Square>, fill: Fill<'_>, unclued_runs: usize) -> Vec<u8> {
    let mut canvas = Canvas::new(squares.rows(), squares.cols(), &BLANK);
    let mut walls = cells_where(squares, |square| matches!(square, Square::Wall { .. }));
    canvas.stamp(WALL, &walls);
    let givens = cells_where(squares, |square| matches!(square, Square::Given(_)));
    add_givens(&mut canvas, &givens, |cell| number(squares[cell], Direction::Across));
    if !givens.is_empty() {
        canvas.explain("given", |sample| add_givens(sample, &CORNER, |_| 5));
    }
    canvas.rule("lines", r##"stroke="#98a2b3""##);
    let summary = match fill {
        Fill::Empty => String::new(),
        Fill::Solved(rules, answer) => {
            add_digits(&mut canvas, squares, &answer);
            format!("Solved {}.{}", under(rules), answer.remarks("solution"))
        }
        Fill::Unsolvable(rules, conflict) => {
            match conflict.repairs.as_deref() {
                Some(repairs @ [_, ..]) => add_repairs(&mut canvas, repairs),
                _ => add_conflict(&mut canvas, squares, &conflict.clues),
            }
            format!("No solution {}: {}.", under(rules), conflict.message)
        }
    };
    let unclued = match unclued_runs {
        0 => String::new(),
        1 => " 1 run has no clue.".into(),
        count => format!(" {count} runs have no clue."),
    };
    walls.retain(|&cell| squares[cell] != Square::BLOCK);
    canvas.stamp(SPLIT, &walls);
    for direction in Direction::BOTH {
        let sum = |cell: Cell| number(squares[cell], direction);
        let clued: Vec<_> = walls.iter().copied().filter(|&cell| sum(cell) > 0).collect();
        canvas.write(&SUMS[direction], &clued, sum);
    }
    canvas.finish("Kakuro", &(summary + &unclued))
}

/// The sum of a wall in one direction, or the digit of a given.
fn number(square: Square, direction: Direction) -> u32 {
    match square {
        Square::Wall { down, across } => Sides([across, down])[direction],
        Square::Given(digit) => digit.into(),
        Square::Blank => 0,
    }
}

fn under(rules: Rules) -> &'static str {
    match rules {
        Rules::Classic => "under classic rules",
        Rules::Repeats => "with repeats allowed",
    }
}

fn add_givens(canvas: &mut Canvas, cells: &[Cell], digit_at: impl Fn(Cell) -> u32) {
    canvas.stamp(SHADE, cells);
    canvas.write(&GIVEN, cells, digit_at);
}

fn add_digits(canvas: &mut Canvas, squares: &Grid<Square>, answer: &Answer<'_, Digits>) {
    let blanks = cells_where(squares, |&square| square == Square::Blank);
    let shown = answer.shown();
    let blanks_where = |test: &dyn Fn(Cell) -> bool| -> Vec<Cell> {
        blanks.iter().copied().filter(|&cell| test(cell)).collect()
    };
    canvas.write(&SOLVED, &blanks, |cell| shown[cell].into());
    if let Some(forced) = answer.forced {
        canvas.mark("same in every solution", FORCED, &blanks_where(&|cell| forced[cell] != 0));
    }
    if answer.alternative.is_some() {
        canvas.mark("changed", CHANGED, &blanks_where(&|cell| shown[cell] != answer.first[cell]));
    }
}

/// Colours each clue's half of its cell.
fn add_faults(canvas: &mut Canvas, clues: impl Iterator<Item = Clue>) {
    let clues = BTreeSet::from_iter(clues);
    for direction in Direction::BOTH {
        let facing = clues.iter().filter(|clue| clue.direction == direction);
        let half = Stamp::new("fault", r##"fill="#d92d20""##, HALVES[direction]);
        canvas.stamp(&[half], &Vec::from_iter(facing.map(|clue| clue.cell())));
    }
}

/// Rings the run of each clue.
fn add_conflict(canvas: &mut Canvas, squares: &Grid<Square>, clues: &[Clue]) {
    let run_of = |clue: &Clue| {
        let Cell { row, col } = clue.first_cell();
        let ray = Run { row, col, direction: clue.direction, length: usize::MAX };
        let is_open =
            |cell: &Cell| matches!(squares.get(*cell), Some(Square::Blank | Square::Given(_)));
        Run { length: ray.cells().take_while(is_open).count(), ..ray }
    };
    add_faults(canvas, clues.iter().copied());
    let paint = r##"fill="#d92d20" fill-opacity=".09" stroke="#d92d20" stroke-width="1.5""##;
    canvas.band("conflict", paint, 13, &clues.iter().map(run_of).collect::<Vec<_>>());
}

/// Tags the run of each clue that can be repaired with its likeliest new sum.
fn add_repairs(canvas: &mut Canvas, repairs: &[Repair]) {
    add_faults(canvas, repairs.iter().map(|repair| repair.clue));
    for direction in Direction::BOTH {
        // A later entry of the map replaces an earlier one, so the likeliest goes in last.
        let facing = repairs.iter().rev().filter(|repair| repair.clue.direction == direction);
        let shown = BTreeMap::from_iter(facing.map(|repair| (repair.clue.first_cell(), repair)));
        let cells = Vec::from_iter(shown.keys().copied());
        let (unique, several): (Vec<_>, _) = cells.iter().partition(|cell| shown[cell].unique);
        let tag = |class, paint| [Stamp::new(class, paint, TAGS[direction])];
        let filled = tag("repair unique", r##"fill="#fdd663" stroke="#d92d20""##);
        canvas.mark("new sum: one solution", &filled, &unique);
        canvas.mark(
            "new sum: several solutions",
            &tag("repair", r##"fill="#fff" stroke="#d92d20""##),
            &several,
        );
        canvas.write(&NEW_SUMS[direction], &cells, |cell| shown[&cell].to);
    }
}
