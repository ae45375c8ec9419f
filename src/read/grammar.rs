//! What the readers must know of each kind of puzzle.

use super::lines::head;
use super::{Limits, Separators, Source};
use crate::problem::Result;
use crate::{Budget, Cell, Grid};

/// Cells that are not yet checked, and how many make a row.
pub type Draft<N> = (<N as Notation>::Store, usize);

/// Reads one kind of puzzle.
#[derive(Clone, Debug, Default)]
pub struct Reader<G> {
    /// How its cells are written.
    pub grammar: G,
    /// How much to accept.
    pub limits: Limits,
}

/// How the cells of a row are written and stored.
pub trait Notation {
    /// The cells so far, in reading order.
    type Store;

    /// What may stand between cells.
    fn separators(&self) -> Separators {
        Separators::except(|_| false)
    }

    /// What stands between the cells of a grid with this `top` row. A bar, which is a usual slip
    /// for a backslash, and the mark within a clue do so only if one is between every two cells.
    fn separators_under(&self, top: &str) -> Separators {
        let top = head(top, 256);
        Self::clue_mark(top).into_iter().chain(['|']).fold(self.separators(), |all, mark| {
            let marks = top.matches(mark).count();
            let divides = marks > 0 && Self::tokens(top, all).nth(marks + 1).is_none();
            if divides { all } else { all.without(mark) }
        })
    }

    /// What seems to divide a clue in this `top` row, if it is not the usual mark.
    fn clue_mark(_top: &str) -> Option<char> {
        None
    }

    /// The text of each cell of `row`.
    fn tokens(row: &str, separators: Separators) -> impl Iterator<Item = &str> {
        separators.fields(row)
    }

    /// A store with space for about as many cells as `text` holds.
    fn store(text: &str, max_cells: usize) -> Self::Store;

    /// Stores what `token` means at `cell`, or says what to write in its place.
    fn push(&self, store: &mut Self::Store, token: &str, cell: Cell) -> Result<(), String>;

    /// Stores `{"down", "across"}`, or says why not.
    fn push_clue(_: &mut Self::Store, _down: u32, _across: u32) -> Result<(), String> {
        Err("only a Kakuro's grid has clues".into())
    }

    /// The fast way to store a row of at most `max_cells` in the usual spelling, which may still
    /// be escaped as in JSON. Gives the number of cells; for any other row it stores nothing.
    fn push_clean(
        &self,
        _: &mut Self::Store,
        _row: &str,
        _is_escaped: bool,
        _max_cells: usize,
    ) -> Option<usize> {
        None
    }
}

/// How one kind of puzzle is written: [`Symbols`](super::Symbols) or [`Tokens`](super::Tokens).
pub trait Grammar: Notation {
    /// What one cell holds.
    type Cell;
    /// The cells once they are checked.
    type Puzzle;

    /// How many rows, and as many columns, a size may leave out.
    const BORDER: usize = 0;

    /// Whether `token` is one of the documented ways to write a cell.
    fn is_cell(&self, token: &str) -> bool;

    /// Whether `letter` shows a line to be a row, and not a title or a size.
    fn is_mark(&self, letter: char) -> bool;

    /// Whether a grid that starts with `tokens` seems to write its blanks as empty fields.
    fn has_empty_blanks<'t>(_tokens: impl Iterator<Item = &'t str>) -> bool {
        false
    }

    /// Whether a row with `token` in it could be the top row of a puzzle.
    fn fits_top_row(_token: &str) -> bool {
        true
    }

    /// Reads a link or a pzprv3 file.
    fn shared(source: &Source, limits: Limits, budget: &Budget) -> Result<Draft<Self>>;

    /// Cuts the cells into rows.
    fn cells(draft: Draft<Self>) -> Result<Grid<Self::Cell>>;

    /// Cuts the cells into rows, and checks that they make a puzzle.
    fn puzzle(draft: Draft<Self>) -> Result<Self::Puzzle>;
}
