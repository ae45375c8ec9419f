//! What the readers must know of each kind of puzzle.

use super::body::{BattleshipPuzzle, object};
use super::lines::{Separators, head};
use super::{Limits, Source, pzpr};
use crate::problem::{Result, invalid};
use crate::{Budget, Cell, Grid};

/// Cells that are not yet checked, and how many make a row.
pub type Draft<G> = (<G as Grammar>::Store, usize);

/// Reads one kind of puzzle.
#[derive(Clone, Debug, Default)]
pub struct Reader<G> {
    /// How its cells are written.
    pub grammar: G,
    /// How much to accept.
    pub limits: Limits,
}

/// How one kind of puzzle is written: [`Symbols`](super::Symbols) or [`Tokens`](super::Tokens).
pub trait Grammar {
    /// What one cell holds.
    type Cell;
    /// The cells once they are checked.
    type Puzzle;
    /// The cells so far, in reading order.
    type Store;

    /// How many rows, and as many columns, a size may leave out.
    const BORDER: usize = 0;

    /// What may stand between cells.
    fn separators(&self) -> Separators {
        Separators::ANY
    }

    /// What stands between the cells of a grid with this `top` row. A bar, or the mark within a
    /// clue, does so only if there is one between every two cells.
    fn separators_under(&self, top: &str) -> Separators {
        let top = head(top, 256);
        let mut separators = self.separators();
        for mark in Self::clue_mark(top).into_iter().chain(['|']) {
            let marks = top.matches(mark).count();
            if marks == 0 || Self::tokens(top, separators).nth(marks + 1).is_some() {
                separators = separators.without(mark);
            }
        }
        separators
    }

    /// What seems to divide a clue in this `top` row, if it is not the usual mark.
    fn clue_mark(_top: &str) -> Option<char> {
        None
    }

    /// The text of each cell of `row`.
    fn tokens(row: &str, separators: Separators) -> impl Iterator<Item = &str> {
        separators.fields(row)
    }

    /// Whether `token` is one of the documented ways to write a cell.
    fn is_cell(&self, _token: &str) -> bool {
        false
    }

    /// Whether `letter` shows a line to be a row, and not a title or a size.
    fn is_mark(&self, _letter: char) -> bool {
        false
    }

    /// Whether `grid`, which starts with `tokens`, seems to write its blanks as empty fields.
    fn has_empty_blanks<'t>(_grid: &str, _tokens: impl Iterator<Item = &'t str>) -> bool {
        false
    }

    /// Whether a row with `token` in it could be the top row of a puzzle.
    fn fits_top_row(_token: &str) -> bool {
        true
    }

    /// A store with space for about as many cells as `text` holds.
    fn store(text: &str, max_cells: usize) -> Self::Store;

    /// Stores what `token` means at `cell`, or says what to write in its place.
    fn push(&self, store: &mut Self::Store, token: &str, cell: Cell) -> Result<(), String>;

    /// Stores `{"down", "across"}`, if this puzzle has clues.
    fn push_clue(_: &mut Self::Store, _down: u32, _across: u32) -> bool {
        false
    }

    /// The fast way to store a row of at most `max_cells` in the usual spelling, which may still
    /// be escaped as in JSON. Gives the number of cells; for any other row it stores nothing.
    fn push_clean(
        &self,
        _: &mut Self::Store,
        _row: &str,
        _is_escaped: bool,
        _max_cells: usize,
        _: &Budget,
    ) -> Option<usize> {
        None
    }

    /// Reads a link or a pzprv3 file: the cells, and how many make a row.
    fn shared(source: &Source<'_>, _: Limits, _: &Budget) -> Result<Draft<Self>> {
        pzpr::path(source)?;
        Err(invalid("this link or file holds another kind of puzzle: send the board's rows"))
    }

    /// The value of `grid` in a JSON puzzle.
    fn grid_field<'t>(source: &Source<'t>) -> Result<&'t str> {
        Ok(object::<BattleshipPuzzle<'_>>(source, "`grid`")?.grid.0.get())
    }

    /// Cuts the cells into rows.
    fn cells(draft: Draft<Self>) -> Result<Grid<Self::Cell>>;

    /// Cuts the cells into rows, and checks that they make a puzzle.
    fn puzzle(draft: Draft<Self>) -> Result<Self::Puzzle>;
}
