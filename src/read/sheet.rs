//! What a grammar must know, and the sheet that collects its cells into a rectangle.

use super::lines::Separators;
use super::source::Source;
use super::{counted, invalid};
use crate::problem::{Code, Problem, excerpt};
use crate::{Budget, Cell};

/// How much one body may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Cells in one grid.
    pub max_cells: usize,
    /// Puzzles in one body.
    pub max_items: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_cells: 2048 * 2048, max_items: 100_000 }
    }
}

impl Limits {
    pub(crate) fn too_many_cells(self) -> Problem {
        let limit = counted(self.max_cells, "cell");
        let detail = format!(
            "the grid is past the limit of {limit}: raise --max-cells (CROSSRUN_MAX_CELLS)"
        );
        Problem::new(Code::TooLarge, detail)
    }

    pub(crate) fn too_many_items(self) -> Problem {
        let limit = counted(self.max_items, "puzzle");
        let detail = format!(
            "the body is past the limit of {limit}: send fewer, or raise --max-items (CROSSRUN_MAX_ITEMS)"
        );
        Problem::new(Code::TooLarge, detail)
    }
}

/// How the cells of a grid are written and stored.
pub trait Notation {
    /// What one token means.
    type Value;
    /// The values so far, in reading order.
    type Store;

    /// What stands between cells.
    fn separators(&self) -> Separators {
        Separators::Any
    }

    /// The text of each cell of `row`.
    fn tokens<'r>(&self, row: &'r str) -> impl Iterator<Item = &'r str> {
        self.separators().fields(row)
    }

    /// What `token` means, if anything.
    fn value(&self, token: &str) -> Option<Self::Value>;

    /// What `{"down", "across"}` means, if anything.
    fn clue(&self, _down: u32, _across: u32) -> Option<Self::Value> {
        None
    }

    /// What to write in place of `token`, which means nothing.
    fn advice(&self, token: &str) -> String;

    /// A store with room for about as many cells as `text` holds.
    fn store(&self, text: &str, max_cells: usize) -> Self::Store;

    /// Stores the next value.
    fn push(store: &mut Self::Store, value: Self::Value);

    /// The fast way to store a row of at most `room` cells in the usual spelling, which may
    /// still be escaped as in JSON: gives their number. For any other row it stores nothing.
    fn push_clean(
        &self,
        _: &mut Self::Store,
        _row: &str,
        _is_escaped: bool,
        _room: usize,
        _: &Budget,
    ) -> Option<usize> {
        None
    }
}

/// How one kind of puzzle is written: [`Symbols`](super::Symbols) or [`Tokens`](super::Tokens).
pub trait Grammar: Notation {
    /// What it reads.
    type Puzzle;
    /// What a cell of it holds.
    type Cell;

    #[doc(hidden)]
    fn cell(value: Self::Value) -> Self::Cell;

    #[doc(hidden)]
    fn cells(puzzle: Self::Puzzle) -> crate::Grid<Self::Cell>;

    /// How many rows, and as many columns, a size may leave out.
    #[doc(hidden)]
    const BORDER: usize;

    /// Whether `letter` shows a line to be a row, and not a title or a size.
    #[doc(hidden)]
    fn is_mark(&self, letter: char) -> bool;

    /// Whether `grid` seems to write its blanks as empty fields.
    #[doc(hidden)]
    fn has_empty_blanks(&self, grid: &str) -> bool;

    /// Whether `row` looks like the top row of a puzzle.
    #[doc(hidden)]
    fn is_top_row(&self, row: &str) -> bool;

    /// Checks the cells, which fill rows of `cols`.
    #[doc(hidden)]
    fn build(store: Self::Store, cols: usize) -> Result<Self::Puzzle, Problem>;

    /// Reads a link or a pzprv3 file.
    #[doc(hidden)]
    fn shared(
        source: &Source<'_>,
        limits: Limits,
        budget: &Budget,
    ) -> Result<Self::Puzzle, Problem>;
}

/// A token read on its own takes about this many units of the budget's work.
const TOKEN_WORK: usize = 4;

/// A grid as it is read.
pub struct Sheet<'a, N: Notation> {
    pub notation: &'a N,
    /// The place of the next cell.
    pub next: Cell,
    /// The width of the first row, once that has ended.
    pub cols: usize,
    /// Whether the first, and the last, field of every row so far was empty.
    pub empty_edges: [bool; 2],
    /// The first empty field in the top row or the left column, where blanks are rare.
    pub empty_on_border: Option<Cell>,
    store: N::Store,
    room: usize,
    limits: Limits,
    budget: &'a Budget,
}

impl<'a, N: Notation> Sheet<'a, N> {
    /// An empty sheet for the grid in `text`.
    pub fn new(notation: &'a N, text: &str, limits: Limits, budget: &'a Budget) -> Self {
        let (store, room) = (notation.store(text, limits.max_cells), limits.max_cells);
        let next = Cell { row: 0, col: 0 };
        Self {
            notation,
            next,
            cols: 0,
            empty_edges: [true; 2],
            empty_on_border: None,
            store,
            room,
            limits,
            budget,
        }
    }

    /// Adds a whole row.
    pub fn row(&mut self, row: &str) -> Result<(), Problem> {
        let mut empty_edges = [false; 2];
        if !self.push_clean(row, false) {
            self.notation.tokens(row).try_for_each(|token| {
                empty_edges[0] |= self.next.col == 0 && token.is_empty();
                empty_edges[1] = token.is_empty();
                if token.is_empty() && self.next.row.min(self.next.col) == 0 {
                    self.empty_on_border.get_or_insert(self.next);
                }
                self.token(token)
            })?;
        }
        self.end_row(empty_edges)
    }

    /// Adds the cells of a row the fast way, if it can.
    #[inline]
    pub fn push_clean(&mut self, row: &str, is_escaped: bool) -> bool {
        let cells =
            self.notation.push_clean(&mut self.store, row, is_escaped, self.room, self.budget);
        cells.map(|cells| (self.next.col, self.room) = (cells, self.room - cells)).is_some()
    }

    /// Adds the cell that `token` spells.
    #[inline]
    pub fn token(&mut self, token: &str) -> Result<(), Problem> {
        match self.notation.value(token) {
            Some(value) => self.push(value),
            None => Err(self.unknown(token)),
        }
    }

    /// Adds a cell.
    #[inline]
    pub fn push(&mut self, value: N::Value) -> Result<(), Problem> {
        self.room = self.room.checked_sub(1).ok_or_else(|| self.limits.too_many_cells())?;
        N::push(&mut self.store, value);
        self.next.col += 1;
        Ok(self.budget.spend(TOKEN_WORK)?)
    }

    /// Ends a row, whose first and last fields were empty or not.
    #[inline]
    pub fn end_row(&mut self, empty_edges: [bool; 2]) -> Result<(), Problem> {
        let Cell { row, col } = self.next;
        if row == 0 {
            self.cols = col;
        }
        if col == 0 || col != self.cols {
            return Err(self.ragged());
        }
        self.next = Cell { row: row + 1, col: 0 };
        self.empty_edges = [0, 1].map(|edge| self.empty_edges[edge] & empty_edges[edge]);
        Ok(self.budget.spend(TOKEN_WORK + col / 8)?)
    }

    /// The cells, and how many make a row.
    pub fn finish(self) -> Result<(N::Store, usize), Problem> {
        let edge = self.empty_edges.iter().position(|&is_empty| is_empty);
        if let Some(edge) = edge.filter(|_| self.next.row > 1) {
            let col = edge * (self.cols - 1);
            return Err(invalid(format!(
                "column {col} is empty from top to bottom, so it could be blanks or stray \
                 separators: write its blanks as `.`, or remove it"
            ))
            .at(Cell { row: 0, col }));
        }
        Ok((self.store, self.cols))
    }

    /// The error for a next cell that is written as `token`.
    #[cold]
    pub fn unknown(&self, token: &str) -> Problem {
        let shown = if token.is_empty() { "empty".into() } else { excerpt(token) };
        let mut advice = self.notation.advice(token);
        if token.contains('\0') {
            advice += "; if the file is UTF-16 without a byte-order mark, save it as UTF-8";
        }
        invalid(format!("the cell at {} is {shown}: {advice}", self.next)).at(self.next)
    }

    #[cold]
    fn ragged(&self) -> Problem {
        let Cell { row, col } = self.next;
        let detail = match (counted(col, "cell"), self.cols) {
            (_, 0) => "row 0 is empty: every row needs at least one cell".into(),
            (cells, cols) => format!(
                "row {row} has {cells}, but row 0 has {cols}: every row needs the same number"
            ),
        };
        invalid(detail).at(Cell { row, col: col.min(self.cols) })
    }
}
