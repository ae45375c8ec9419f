//! Layers of shapes and numbers on a grid.
//!
//! A layer has one element for each row of the grid. That keeps the document small, lets a viewer
//! skip the rows that are out of sight, and lets the playground replace only those that changed.

use super::caption::{self, Key};
use crate::{Cell, Direction, Grid, Run};

/// The side of a cell. Shapes are drawn to this size.
pub const SIDE: usize = 40;

/// The shape that fills a cell. Neighbours in a row merge into one rectangle.
pub const SQUARE: &str = "h40v40h-40z";

/// The one cell of a sample in the legend.
pub const CORNER: [Cell; 1] = [Cell { row: 0, col: 0 }];

/// A shape to put on cells.
pub struct Stamp {
    class: &'static str,
    paint: &'static str,
    /// Relative path data, from the top left of the cell.
    shape: &'static str,
}

impl Stamp {
    pub const fn new(class: &'static str, paint: &'static str, shape: &'static str) -> Self {
        Self { class, paint, shape }
    }
}

/// A way to write numbers in cells.
pub struct Pen {
    pub class: &'static str,
    pub paint: &'static str,
    /// The middle of the baseline, from the top left of the cell.
    pub offset: [usize; 2],
}

/// The cells of `grid` that pass `test`, in reading order.
pub fn cells_where<T>(grid: &Grid<T>, test: impl Fn(&T) -> bool) -> Vec<Cell> {
    let places =
        (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell { row, col }));
    places.filter(|&cell| test(&grid[cell])).collect()
}

fn row_of(cell: &Cell) -> usize {
    cell.row
}

pub struct Canvas {
    rows: usize,
    cols: usize,
    ground: &'static Stamp,
    markup: String,
    legend: Vec<Key>,
}

impl Canvas {
    /// A grid that is filled with the paint of `ground`.
    pub fn new(rows: usize, cols: usize, ground: &'static Stamp) -> Self {
        let markup = String::with_capacity(rows * cols * 48);
        let mut canvas = Self { rows, cols, ground, markup, legend: Vec::new() };
        canvas.rectangle(ground.class, ground.paint);
        canvas
    }

    /// Puts `stamps` on `cells`, which are in reading order.
    pub fn stamp(&mut self, stamps: &[Stamp], cells: &[Cell]) {
        for Stamp { class, paint, shape } in stamps {
            let merges = |left: &Cell, right: &Cell| *shape == SQUARE && left.col + 1 == right.col;
            self.layer(class, paint, cells, row_of, |canvas, line| {
                canvas.text(r#"<path d=""#);
                for span in line.chunk_by(merges) {
                    canvas.text("M").number(span[0].col * SIDE);
                    canvas.text(" ").number(span[0].row * SIDE);
                    match span.len() * SIDE {
                        SIDE => canvas.text(shape),
                        width => {
                            canvas.text("h").number(width).text("v40h-").number(width).text("z")
                        }
                    };
                }
                canvas.text(r#""/>"#);
            });
        }
    }

    /// Like `stamp`, and explains the mark in the legend when it is first used.
    pub fn mark(&mut self, label: &'static str, stamps: &[Stamp], cells: &[Cell]) {
        self.stamp(stamps, cells);
        if !cells.is_empty() && self.legend.iter().all(|key| key.label != label) {
            self.explain(label, |sample| sample.stamp(stamps, &CORNER));
        }
    }

    /// Adds to the legend a cell with whatever `draw` puts on it.
    pub fn explain(&mut self, label: &'static str, draw: impl FnOnce(&mut Self)) {
        let mut sample = Self::new(1, 1, self.ground);
        draw(&mut sample);
        sample.rectangle("frame", r##"fill="none" stroke="#98a2b3" stroke-width="2""##);
        self.legend.push(Key { label, sample: sample.markup });
    }

    /// Writes the number of each of `cells`, which are in reading order.
    pub fn write(&mut self, pen: &Pen, cells: &[Cell], number_at: impl Fn(Cell) -> u32) {
        /// A long number fits half a cell if its font size is this, divided by its digits.
        const SIZE_TIMES_DIGITS: u32 = 34;
        let [right, down] = pen.offset;
        self.layer(pen.class, pen.paint, cells, row_of, |canvas, line| {
            canvas.text(r#"<text y=""#).number(line[0].row * SIDE + down).text(r#"">"#);
            for &cell in line {
                let number = number_at(cell);
                canvas.text(r#"<tspan x=""#).number(cell.col * SIDE + right);
                if number >= 100 {
                    canvas
                        .text(r#"" font-size=""#)
                        .number(SIZE_TIMES_DIGITS / (number.ilog10() + 1));
                }
                canvas.text(r#"">"#).number(number).text("</tspan>");
            }
            canvas.text("</text>");
        });
    }

    /// Draws a band with round ends, twice `radius` wide, along each of `runs`.
    pub fn band(&mut self, class: &str, paint: &str, radius: usize, runs: &[Run]) {
        const GAP: usize = 3;
        let width = 2 * radius;
        let row_of = |run: &Run| run.row;
        let turn = |to: String| format!("a1 1 0 0 1 {to}");
        let across = [turn(format!("0 {width}h-")), turn(format!("0-{width}z"))];
        let down = [turn(format!("-{width} 0v-")), turn(format!("{width} 0z"))];
        self.layer(class, paint, runs, row_of, |canvas, line| {
            canvas.text(r#"<path d=""#);
            for run in line {
                let (left, top, onward, [far_end, near_end]) = match run.direction {
                    Direction::Across => (GAP + radius, SIDE / 2 - radius, "h", &across),
                    Direction::Down => (SIDE / 2 + radius, GAP + radius, "v", &down),
                };
                let length = run.length * SIDE - 2 * GAP - width;
                canvas.text("M").number(run.col * SIDE + left);
                canvas.text(" ").number(run.row * SIDE + top);
                canvas.text(onward).number(length).text(far_end).number(length).text(near_end);
            }
            canvas.text(r#""/>"#);
        });
    }

    /// Draws the lines between the cells.
    pub fn rule(&mut self, class: &str, paint: &str) {
        let (width, height) = (self.cols * SIDE, self.rows * SIDE);
        self.markup += &format!(r#"<path class="{class}" {paint} d="M0 0"#);
        for top in (SIDE..height).step_by(SIDE) {
            self.text("M0 ").number(top).text("h").number(width);
        }
        for left in (SIDE..width).step_by(SIDE) {
            self.text("M").number(left).text(" 0v").number(height);
        }
        self.text("\"/>\n");
    }

    /// Writes the whole document, with `summary` and the legend under the grid.
    pub fn finish(mut self, name: &str, summary: &str) -> Vec<u8> {
        const MARGIN: usize = 12;
        const STYLE: &str = r#"font-family="Helvetica,Arial,sans-serif" text-anchor="middle""#;
        self.rectangle("frame", r##"fill="none" stroke="#253247" stroke-width="2""##);
        let Self { rows, cols, markup, legend, .. } = self;
        let (caption, [right, bottom]) = caption::set(summary, &legend, [cols * SIDE, rows * SIDE]);
        let (width, height) = (right + 2 * MARGIN, bottom + 2 * MARGIN);
        let size = format!(r#"width="{width}" height="{height}""#);
        let view = format!(r#"viewBox="-{MARGIN} -{MARGIN} {width} {height}" role="img""#);
        let summary = caption::escape(summary);
        let head = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" {size} {view} {STYLE}>
<title>{name}, {rows} × {cols}</title>
<desc>{summary}</desc>
<rect class="paper" x="-{MARGIN}" y="-{MARGIN}" {size} fill="#fff"/>
"##
        );
        [&head, &markup, &caption, "</svg>\n"].concat().into()
    }

    /// A group in which `draw` makes one element of the `items` of each row.
    fn layer<T>(
        &mut self,
        class: &str,
        paint: &str,
        items: &[T],
        row_of: impl Fn(&T) -> usize,
        draw: impl Fn(&mut Self, &[T]),
    ) {
        if !items.is_empty() {
            self.text(r#"<g class=""#).text(class).text("\" ").text(paint).text(">");
            items
                .chunk_by(|item, next| row_of(item) == row_of(next))
                .for_each(|line| draw(self, line));
            self.text("</g>\n");
        }
    }

    fn rectangle(&mut self, class: &str, paint: &str) {
        let (width, height) = (self.cols * SIDE, self.rows * SIDE);
        self.markup +=
            &format!("<rect class=\"{class}\" width=\"{width}\" height=\"{height}\" {paint}/>\n");
    }

    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.markup.push_str(text);
        self
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }
}
