//! A Kakuro, as a newspaper prints it.

use super::canvas::{CORNER, Canvas, Pen, SQUARE, Stamp, cells_where};
use super::{Answer, CHANGED, FORCED};
use crate::kakuro::{Clue, Conflict, Digits, Rules, Square};
use crate::{Cell, Direction, Grid, Run};

const BLANK: Stamp = Stamp::new("blank", r##"fill="#fff""##, SQUARE);
const WALL: &[Stamp] = &[Stamp::new("wall", r##"fill="#253247""##, SQUARE)];
const SHADE: &[Stamp] = &[Stamp::new("shade", r##"fill="#dde2ea""##, SQUARE)];
const SPLIT: &[Stamp] = &[Stamp::new("split", r##"stroke="#98a2b3""##, "l40 40")];

const FAULT_PAINT: &str = r##"fill="#d92d20""##;
/// The halves of a clue cell, like `SUMS` indexed by [`Direction`].
const FAULTS: [Stamp; 2] =
    [Stamp::new("fault", FAULT_PAINT, "h40v40z"), Stamp::new("fault", FAULT_PAINT, "v40h40z")];

const SUM_PAINT: &str = r##"fill="#fff" font-size="14""##;
const SUMS: [Pen; 2] = [
    Pen { class: "sum across", paint: SUM_PAINT, offset: [28, 16] },
    Pen { class: "sum down", paint: SUM_PAINT, offset: [12, 34] },
];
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

/// Draws `squares`, and `fill` on them.
pub fn kakuro(squares: &Grid<Square>, fill: Fill<'_>, out: &mut Vec<u8>) {
    let mut canvas = Canvas::new(squares.rows(), squares.cols(), &BLANK);
    let mut walls = cells_where(squares, |square| matches!(square, Square::Wall { .. }));
    canvas.stamp(WALL, &walls);
    let givens = cells_where(squares, |square| matches!(square, Square::Given(_)));
    add_givens(&mut canvas, &givens, |cell| numbers(squares[cell])[0]);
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
            add_conflict(&mut canvas, squares, &conflict.clues);
            format!("No solution {}: {}", under(rules), conflict.message)
        }
    };
    walls.retain(|&cell| squares[cell] != Square::BLOCK);
    canvas.stamp(SPLIT, &walls);
    for (side, pen) in SUMS.iter().enumerate() {
        let sum = |cell: Cell| numbers(squares[cell])[side];
        let clued: Vec<_> = walls.iter().copied().filter(|&cell| sum(cell) > 0).collect();
        canvas.write(pen, &clued, sum);
    }
    canvas.finish("Kakuro", &summary, out);
}

/// The sums of a wall, indexed by [`Direction`], or the digit of a given.
fn numbers(square: Square) -> [u32; 2] {
    match square {
        Square::Wall { down, across } => [across, down],
        Square::Given(digit) => [digit.into(), 0],
        Square::Blank => [0, 0],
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
    let (blanks, shown) = (cells_where(squares, |&square| square == Square::Blank), answer.shown());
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

/// Colours each clue's half of its cell, and rings its run.
fn add_conflict(canvas: &mut Canvas, squares: &Grid<Square>, clues: &[Clue]) {
    let run_of = |&Clue { row, col, direction, .. }: &Clue| {
        let (row, col) = if direction == Direction::Down { (row + 1, col) } else { (row, col + 1) };
        let ray = Run { row, col, direction, length: usize::MAX };
        let is_open =
            |cell: &Cell| matches!(squares.get(*cell), Some(Square::Blank | Square::Given(_)));
        Run { length: ray.cells().take_while(is_open).count(), ..ray }
    };
    for direction in [Direction::Across, Direction::Down] {
        let facing = clues.iter().filter(|clue| clue.direction == direction);
        let cells: Vec<_> = facing.map(|clue| Cell { row: clue.row, col: clue.col }).collect();
        canvas.stamp(&FAULTS[direction as usize..][..1], &cells);
    }
    let paint = r##"fill="#d92d20" fill-opacity=".09" stroke="#d92d20" stroke-width="1.5""##;
    canvas.band("conflict", paint, 13, &clues.iter().map(run_of).collect::<Vec<_>>());
}
