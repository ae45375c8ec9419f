//! A Kakuro, as a newspaper prints it.

use std::collections::BTreeMap;

use super::canvas::{CORNER, Canvas, SQUARE, cells_where};
use super::{Answer, CHANGED, FORCED};
use crate::grid::Sides;
use crate::kakuro::{Clue, Conflict, Digits, Repair, Rules, Square};
use crate::{Cell, Direction, Grid, Run};

/// The halves of a clue cell.
const HALVES: Sides<&str> = Sides(["h40v40z", "v40h40z"]);
/// The tags that hold a repair's sum in the first cell of its run, each pointing along the run.
const TAGS: Sides<&str> = Sides(["m1 21h19l7 8-7 8h-19z", "m11 1h20v14l-10 6-10-6z"]);

// Where numbers stand in their cells.
const IN_MIDDLE: [usize; 2] = [20, 28];
const IN_HALF: Sides<[usize; 2]> = Sides([[28, 16], [12, 34]]);
const IN_TAG: Sides<[usize; 2]> = Sides([[12, 34], [21, 14]]);

/// What to draw on a puzzle.
pub enum Fill<'a> {
    Empty,
    Solved(Rules, Answer<'a, Digits>),
    Unsolvable(Rules, &'a Conflict),
}

/// Draws `squares`, and `fill` on them. The caption tells of any `unclued_runs`.
pub fn kakuro(squares: &Grid<Square>, fill: Fill<'_>, unclued_runs: usize) -> Vec<u8> {
    // The sum of a wall in one direction, or the digit of a given.
    let number = |cell, direction| match squares[cell] {
        Square::Wall { down, across } => Sides([across, down])[direction],
        Square::Given(digit) => digit.into(),
        Square::Blank => 0,
    };
    let mut canvas = Canvas::new(squares.rows(), squares.cols(), "blank");
    let mut walls = cells_where(squares, |square| matches!(square, Square::Wall { .. }));
    canvas.stamp("wall", SQUARE, &walls);
    if let givens @ [_, ..] = &cells_where(squares, |square| matches!(square, Square::Given(_)))[..]
    {
        add_givens(&mut canvas, givens, |cell| number(cell, Direction::Across));
        canvas.explain("given", |sample| add_givens(sample, &CORNER, |_| 5));
    }
    canvas.rule("lines");
    let mut summary = match fill {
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
    match unclued_runs {
        0 => {}
        1 => summary += " 1 run has no clue.",
        count => summary += &format!(" {count} runs have no clue."),
    }
    walls.retain(|&cell| squares[cell] != Square::BLOCK);
    canvas.stamp("split", "l40 40", &walls);
    for direction in Direction::BOTH {
        let sum = |cell| number(cell, direction);
        let clued = those(&walls, |cell| sum(cell) > 0);
        canvas.write(&format!("sum {direction}"), IN_HALF[direction], &clued, sum);
    }
    canvas.finish("Kakuro", &summary)
}

fn those(cells: &[Cell], test: impl Fn(Cell) -> bool) -> Vec<Cell> {
    cells.iter().copied().filter(|&cell| test(cell)).collect()
}

fn under(rules: Rules) -> &'static str {
    match rules {
        Rules::Classic => "under classic rules",
        Rules::Repeats => "with repeats allowed",
    }
}

fn add_givens(canvas: &mut Canvas, cells: &[Cell], digit_at: impl Fn(Cell) -> u32) {
    canvas.stamp("shade", SQUARE, cells);
    canvas.write("given", IN_MIDDLE, cells, digit_at);
}

fn add_digits(canvas: &mut Canvas, squares: &Grid<Square>, answer: &Answer<'_, Digits>) {
    let blanks = cells_where(squares, |&square| square == Square::Blank);
    canvas.write("digit", IN_MIDDLE, &blanks, |cell| answer.shown()[cell].into());
    if let Some(forced) = answer.forced {
        canvas.mark("same in every solution", FORCED, &those(&blanks, |cell| forced[cell] != 0));
    }
    if let Some(other) = answer.alternative {
        canvas.mark("changed", CHANGED, &those(&blanks, |cell| other[cell] != answer.first[cell]));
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
    for direction in Direction::BOTH {
        let facing = clues.iter().filter(|clue| clue.direction == direction);
        canvas.stamp("fault", HALVES[direction], &Vec::from_iter(facing.map(|clue| clue.cell())));
    }
    canvas.band("conflict", 13, &Vec::from_iter(clues.iter().map(run_of)));
}

/// Tags the run of each clue that can be repaired with its likeliest new sum.
fn add_repairs(canvas: &mut Canvas, repairs: &[Repair]) {
    for direction in Direction::BOTH {
        // A later entry of the map replaces an earlier one, so the likeliest goes in last.
        let facing = repairs.iter().rev().filter(|repair| repair.clue.direction == direction);
        let shown = BTreeMap::from_iter(facing.map(|repair| (repair.clue.first_cell(), repair)));
        let walls = Vec::from_iter(shown.values().map(|repair| repair.clue.cell()));
        canvas.stamp("fault", HALVES[direction], &walls);
        let cells = Vec::from_iter(shown.keys().copied());
        let (unique, several): (Vec<_>, _) = cells.iter().partition(|cell| shown[cell].unique);
        canvas.mark("new sum: one solution", &[("repair unique", TAGS[direction])], &unique);
        canvas.mark("new sum: several solutions", &[("repair", TAGS[direction])], &several);
        canvas.write("new-sum", IN_TAG[direction], &cells, |cell| shown[&cell].to);
    }
}
