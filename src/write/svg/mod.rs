//! Pictures of puzzles and their answers. `docs/pictures.md` says what each mark means.
//!
//! Every layer is a group with a class, and its colours are presentation attributes. So the file
//! stands alone in any viewer, and a page that inlines it can restyle it under a strict policy.

mod battleship;
mod canvas;
mod caption;
mod kakuro;
mod style;

pub use battleship::battleship;
pub use kakuro::{Fill, kakuro};

use crate::problem::{Code, Problem};

/// A picture of this many cells is about 10 MB, the most that viewers open without a struggle.
pub const MAX_CELLS: usize = 512 * 512;

/// About the most that a cell takes in the file and in the lists that it is drawn from.
const BYTES_A_CELL: usize = 160;

const INSET: &str = "m2 2h36v36h-36z";
const FORCED: &[(&str, &str)] = &[("forced", "m28 0h12v12z")];
const CHANGED: &[(&str, &str)] = &[("changed", INSET)];

/// Refuses a grid that is too large to draw, or says about how many bytes drawing it takes.
pub fn check_size(rows: usize, cols: usize) -> Result<usize, Problem> {
    if rows * cols > MAX_CELLS {
        let detail = format!(
            "the grid is past the fixed limit of {MAX_CELLS} cells (512 x 512) for a picture: \
             use format=json or format=text"
        );
        return Err(Problem::new(Code::TooLarge, detail));
    }
    Ok(rows * cols * BYTES_A_CELL)
}

/// A set of ships or a fill, and what is known about it.
pub struct Answer<'a, T> {
    pub first: &'a T,
    /// To be drawn in place of `first`, with the differences marked.
    pub alternative: Option<&'a T>,
    pub forced: Option<&'a T>,
    pub unique: Option<bool>,
    /// Whether time ran out for something that was asked for.
    pub is_incomplete: bool,
}

impl<'a, T> Answer<'a, T> {
    fn shown(&self) -> &'a T {
        self.alternative.unwrap_or(self.first)
    }

    /// The sentences that end the caption, where the answer is called a `noun`.
    fn remarks(&self, noun: &str) -> String {
        let mut remarks = match self.unique {
            _ if self.alternative.is_some() => format!(" This is another {noun}."),
            Some(true) => format!(" This is the only {noun}."),
            Some(false) => format!(" It is not the only {noun}."),
            None => String::new(),
        };
        if self.is_incomplete {
            remarks += " Time ran out before all that was asked for was known.";
        }
        remarks
    }
}
