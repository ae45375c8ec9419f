//! What the readers must know of each kind of puzzle.

use super::body::{BattleshipPuzzle, object};
use super::limits::Limits;
use super::lines::{Separators, head};
use super::pzpr;
use super::source::Source;
use crate::problem::Problem;
use crate::{Budget, Cell, Grid};

/// How one kind of puzzle is written: [`Symbols`](super::Symbols) or [`Tokens`](super::Tokens).
/// Its hidden items are not for use outside this crate.
pub trait Grammar {
    /// What one cell holds.
    type Cell;
    /// The cells once they are checked.
    type Puzzle;
    /// The cells so far, in reading order.
    #[doc(hidden)]
    type Store;

    /// How many rows, and as many columns, a size may leave out.
    #[doc(hidden)]
    const BORDER: usize = 0;

    /// What may stand between cells.
    #[doc(hidden)]
    fn separators(&self) -> Separators {
        Separators::ANY
    }

    /// What stands between the cells of a grid with this `top` row. A bar, or the mark within a
    /// clue, does so only if there is one between every two cells.
    #[doc(hidden)]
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
    #[doc(hidden)]
    fn clue_mark(_top: &str) -> Option<char> {
        None
    }

    /// The text of each cell of `row`.
    #[doc(hidden)]
    fn tokens(row: &str, separators: Separators) -> impl Iterator<Item = &str> {
        separators.fields(row)
    }

    /// Whether `token` is one of the documented ways to write a cell.
    #[doc(hidden)]
    fn is_cell(&self, _token: &str) -> bool {
        false
    }

    /// Whether `letter` shows a line to be a row, and not a title or a size.
    #[doc(hidden)]
    fn is_mark(&self, _letter: char) -> bool {
        false
    }

    /// Whether `grid`, which starts with `tokens`, seems to write its blanks as empty fields.
    #[doc(hidden)]
    fn has_empty_blanks<'t>(_grid: &str, _tokens: impl Iterator<Item = &'t str>) -> bool {
        false
    }

    /// Whether a row with `token` in it could be the top row of a puzzle.
    #[doc(hidden)]
    fn fits_top_row(_token: &str) -> bool {
        true
    }

    /// A store with space for about as many cells as `text` holds.
    #[doc(hidden)]
    fn store(text: &str, max_cells: usize) -> Self::Store;

    /// Stores what `token` means at `cell`, or says what to write in its place.
    #[doc(hidden)]
    fn push(&self, store: &mut Self::Store, token: &str, cell: Cell) -> Result<(), String>;

    /// Stores `{"down", "across"}`, if this puzzle has clues.
    #[doc(hidden)]
    fn push_clue(_: &mut Self::Store, _down: u32, _across: u32) -> bool {
        false
    }

    /// The fast way to store a row of at most `max_cells` in the usual spelling, which may still
    /// be escaped as in JSON. Gives the number of cells; for any other row it stores nothing.
    #[doc(hidden)]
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
    #[doc(hidden)]
    fn shared(source: &Source<'_>, _: Limits, _: &Budget) -> Result<(Self::Store, usize), Problem> {
        Err(pzpr::wrong_kind(source, "this one, which has no such form: send its rows"))
    }

    /// The value of `grid` in a JSON puzzle.
    #[doc(hidden)]
    fn grid_field<'t>(source: &Source<'t>) -> Result<&'t str, Problem> {
        Ok(object::<BattleshipPuzzle<'_>>(source, "`grid`")?.grid.get())
    }

    /// Cuts the cells into rows of `cols`.
    #[doc(hidden)]
    fn cells(store: Self::Store, cols: usize) -> Result<Grid<Self::Cell>, Problem>;

    /// Cuts the cells into rows of `cols`, and checks that they make a puzzle.
    #[doc(hidden)]
    fn puzzle(store: Self::Store, cols: usize) -> Result<Self::Puzzle, Problem>;
}
