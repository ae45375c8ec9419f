//! Layers of shapes and numbers on a grid.
//!
//! A layer has one element for each row of the grid. That keeps the document small, and lets a
//! viewer skip the rows that are out of sight. What is written for each cell goes through
//! [`Canvas::put`], which spares it the machinery of `write!`.

use super::caption::{self, Key};
use super::style::paint;
use crate::{Cell, Direction, Grid, Run};

/// The side of a cell. Shapes are relative path data of this size, from the top left of a cell.
const SIDE: usize = 40;

/// The shape that fills a cell. Neighbours in a row merge, which saves a tenth of a Kakuro's file.
pub const SQUARE: &str = "h40v40h-40z";

/// The one cell of a sample in the legend.
pub const CORNER: [Cell; 1] = [Cell { row: 0, col: 0 }];

/// The cells of `grid` that pass `test`, in reading order.
pub fn cells_where<T>(grid: &Grid<T>, test: impl Fn(&T) -> bool) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (row, line) in grid.lines().enumerate() {
        cells.extend((0..line.len()).filter(|&col| test(&line[col])).map(|col| Cell { row, col }));
    }
    cells
}

/// Whatever is drawn on it must come in reading order.
pub struct Canvas {
    rows: usize,
    cols: usize,
    ground: &'static str,
    markup: String,
    legend: Vec<Key>,
}

impl Canvas {
    /// A grid that is filled with the paint of the class `ground`.
    pub fn new(rows: usize, cols: usize, ground: &'static str) -> Self {
        let markup = String::with_capacity(rows * cols * 48);
        let mut canvas = Self { rows, cols, ground, markup, legend: Vec::new() };
        canvas.rectangle(ground);
        canvas
    }

    /// Puts `shape` on each of `cells`.
    pub fn stamp(&mut self, class: &str, shape: &str, cells: &[Cell]) {
        let is_square = shape == SQUARE;
        self.layer(class, cells.chunk_by(|a, b| a.row == b.row), |canvas, line| {
            canvas.markup += r#"<path d=""#;
            let top = format!(" {}", line[0].row * SIDE);
            for span in line.chunk_by(|left, right| is_square && left.col + 1 == right.col) {
                canvas.put("M", span[0].col * SIDE).markup += &top;
                match span.len() * SIDE {
                    SIDE => canvas.markup += shape,
                    width => canvas.put("h", width).put("v40h-", width).markup += "z",
                }
            }
            canvas.markup += r#""/>"#;
        });
    }

    /// Stamps each class with its shape, and explains them in the legend when they are first used.
    pub fn mark(&mut self, label: &'static str, stamps: &[(&str, &str)], cells: &[Cell]) {
        let draw = |canvas: &mut Self, cells: &[Cell]| {
            stamps.iter().for_each(|(class, shape)| canvas.stamp(class, shape, cells));
        };
        draw(self, cells);
        if !cells.is_empty() && self.legend.iter().all(|key| key.label != label) {
            self.explain(label, |sample| draw(sample, &CORNER));
        }
    }

    /// Adds to the legend a cell with whatever `draw` puts on it.
    pub fn explain(&mut self, label: &'static str, draw: impl FnOnce(&mut Self)) {
        let mut sample = Self::new(1, 1, self.ground);
        draw(&mut sample);
        sample.rectangle("frame sample");
        self.legend.push(Key { label, sample: sample.markup });
    }

    /// Writes the number of each of `cells`, with the middle of its baseline at `[x, y]` in it.
    pub fn write(
        &mut self,
        class: &str,
        [x, y]: [usize; 2],
        cells: &[Cell],
        number_at: impl Fn(Cell) -> u32,
    ) {
        /// A long number fits half a cell if its font size is this, divided by its digits.
        const SIZE_TIMES_DIGITS: u32 = 34;
        self.layer(class, cells.chunk_by(|a, b| a.row == b.row), |canvas, line| {
            canvas.put(r#"<text y=""#, line[0].row * SIDE + y).markup += r#"">"#;
            for &cell in line {
                let number = number_at(cell);
                canvas.put(r#"<tspan x=""#, cell.col * SIDE + x);
                if number >= 100 {
                    canvas.put(r#"" font-size=""#, SIZE_TIMES_DIGITS / (number.ilog10() + 1));
                }
                canvas.put(r#"">"#, number).markup += "</tspan>";
            }
            canvas.markup += "</text>";
        });
    }

    /// Draws a band with round ends, twice `radius` wide, along each of `runs`.
    pub fn band(&mut self, class: &str, radius: usize, runs: &[Run]) {
        let (inset, width) = (radius + 3, 2 * radius);
        self.layer(class, runs.chunk_by(|a, b| a.row == b.row), |canvas, line| {
            canvas.markup += r#"<path d=""#;
            for run in line {
                let (left, top) = (run.col * SIDE, run.row * SIDE);
                let length = run.length * SIDE - 2 * inset;
                if run.direction == Direction::Across {
                    canvas.put("M", left + inset).put(" ", top + SIDE / 2 - radius);
                    canvas.put("h", length).put("a1 1 0 0 1 0 ", width);
                    canvas.put("h-", length).put("a1 1 0 0 1 0-", width).markup += "z";
                } else {
                    canvas.put("M", left + SIDE / 2 + radius).put(" ", top + inset);
                    canvas.put("v", length).put("a1 1 0 0 1 -", width);
                    canvas.put(" 0v-", length).put("a1 1 0 0 1 ", width).markup += " 0z";
                }
            }
            canvas.markup += r#""/>"#;
        });
    }

    /// Draws the lines between the cells.
    pub fn rule(&mut self, class: &str) {
        let (width, height) = (self.cols * SIDE, self.rows * SIDE);
        self.markup += &format!(r#"<path class="{class}" {} d="M0 0"#, paint(class));
        for top in (SIDE..height).step_by(SIDE) {
            self.put("M0 ", top).put("h", width);
        }
        for left in (SIDE..width).step_by(SIDE) {
            self.put("M", left).put(" 0v", height);
        }
        self.markup += "\"/>\n";
    }

    /// Writes the whole document, with `summary` and the legend under the grid.
    pub fn finish(mut self, name: &str, summary: &str) -> Vec<u8> {
        const MARGIN: usize = 12;
        const STYLE: &str = r#"font-family="Helvetica,Arial,sans-serif" text-anchor="middle""#;
        self.rectangle("frame");
        let Self { rows, cols, mut markup, legend, .. } = self;
        let (caption, extent) = caption::set(summary, &legend, [cols * SIDE, rows * SIDE]);
        let [width, height] = extent.map(|side| side + 2 * MARGIN);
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
        markup.insert_str(0, &head);
        (markup + &caption + "</svg>\n").into()
    }

    /// A group in which `draw` makes an element of each of `lines`, if there are any.
    fn layer<T>(
        &mut self,
        class: &str,
        lines: impl Iterator<Item = T>,
        draw: impl Fn(&mut Self, T),
    ) {
        let mut lines = lines.peekable();
        if lines.peek().is_some() {
            self.markup += &format!(r#"<g class="{class}" {}>"#, paint(class));
            lines.for_each(|line| draw(self, line));
            self.markup += "</g>\n";
        }
    }

    fn rectangle(&mut self, class: &str) {
        let (width, height, paint) = (self.cols * SIDE, self.rows * SIDE, paint(class));
        self.markup +=
            &format!("<rect class=\"{class}\" width=\"{width}\" height=\"{height}\" {paint}/>\n");
    }

    /// Adds `text`, and then `number`.
    #[inline]
    fn put(&mut self, text: &str, number: impl itoa::Integer) -> &mut Self {
        self.markup += text;
        self.markup += itoa::Buffer::new().format(number);
        self
    }
}
