//! Collects cells into a rectangle, within the limits.

use super::{Draft, Limits, Notation, Separators};
use crate::problem::{Problem, Result, counted, excerpt, invalid};
use crate::{Budget, Cell};

/// A token read on its own takes about this many units of the budget's work.
const TOKEN_WORK: usize = 4;

/// The advice for a cell that has no sign of what it is.
pub const BLOCK_OR_BLANK: &str = "it could be a block, a blank or a stray separator: write `#` in \
                                  every block and `.` for a blank, or remove the separator";

/// A grid as it is read.
pub struct Sheet<'a, N: Notation> {
    /// The place of the next cell.
    pub next: Cell,
    /// The width of the first row, once that has ended.
    pub cols: usize,
    /// The first empty field of the top row.
    pub empty_on_top: Option<Cell>,
    separators: Separators,
    /// How many rows ended with an empty field.
    padded_rows: usize,
    store: N::Store,
    notation: &'a N,
    limits: Limits,
    budget: &'a Budget,
}

impl<'a, N: Notation> Sheet<'a, N> {
    /// An empty sheet for the grid that starts `text`.
    pub fn new(notation: &'a N, text: &str, limits: Limits, budget: &'a Budget) -> Self {
        Self {
            next: Cell { row: 0, col: 0 },
            cols: 0,
            empty_on_top: None,
            separators: notation.separators().without('|'),
            padded_rows: 0,
            store: N::store(text, limits.max_cells),
            notation,
            limits,
            budget,
        }
    }

    /// Adds the cells of a row.
    pub fn push_row(&mut self, row: &str) -> Result<()> {
        if self.push_clean(row, false) {
            return Ok(());
        }
        if self.next.row == 0 {
            self.separators = self.notation.separators_under(row);
        }
        let mut is_empty = false;
        for token in N::tokens(row, self.separators) {
            is_empty = token.is_empty();
            if is_empty & (self.next.row == 0) {
                self.empty_on_top.get_or_insert(self.next);
            }
            self.push(token)?;
        }
        self.padded_rows += usize::from(is_empty);
        Ok(())
    }

    /// Adds the cells of a row the fast way, if it can.
    #[inline]
    pub fn push_clean(&mut self, row: &str, is_escaped: bool) -> bool {
        let max_cells = self.limits.max_cells - self.next.row * self.cols;
        let pushed = self.notation.push_clean(&mut self.store, row, is_escaped, max_cells);
        self.next.col = pushed.unwrap_or(0);
        pushed.is_some()
    }

    /// Adds the cell that `token` spells.
    #[inline(always)]
    pub fn push(&mut self, token: &str) -> Result<()> {
        let pushed = self.notation.push(&mut self.store, token, self.next);
        self.advance(token, pushed)
    }

    pub fn push_clue(&mut self, down: u32, across: u32) -> Result<()> {
        let pushed = N::push_clue(&mut self.store, down, across);
        self.advance("{…}", pushed)
    }

    #[inline(always)]
    fn advance(&mut self, token: &str, pushed: Result<(), String>) -> Result<()> {
        pushed.map_err(|advice| unknown(token, self.next, &advice))?;
        self.next.col += 1;
        self.limits.check_cells(self.next.row * self.cols + self.next.col)?;
        Ok(self.budget.spend(TOKEN_WORK)?)
    }

    #[inline]
    pub fn end_row(&mut self) -> Result<()> {
        let Cell { row, col } = self.next;
        if row == 0 {
            self.cols = col;
        }
        if col > 0 && col == self.cols {
            self.next = Cell { row: row + 1, col: 0 };
            return Ok(self.budget.spend(TOKEN_WORK + col)?);
        }
        let detail = match self.cols {
            0 => "row 0 is empty: every row needs at least one cell".into(),
            cols => format!(
                "row {row} has {}, but row 0 has {cols}: every row needs the same number",
                counted(col, "cell")
            ),
        };
        Err(invalid(detail).at(Cell { row, col: col.min(self.cols) }))
    }

    pub fn finish(self) -> Result<Draft<N>> {
        if self.next.row > 1 && self.padded_rows == self.next.row {
            let col = self.cols - 1;
            let detail = format!(
                "column {col} is empty from top to bottom, so it could be blanks or stray \
                 separators: write its blanks as `.`, or remove it"
            );
            return Err(invalid(detail).at(Cell { row: 0, col }));
        }
        Ok((self.store, self.cols))
    }
}

/// The error for a `cell` that is written as `token`.
#[cold]
pub fn unknown(token: &str, cell: Cell, advice: &str) -> Problem {
    let shown = if token.is_empty() { "empty".into() } else { excerpt(token) };
    let mut detail = format!("the cell at {cell} is {shown}: {advice}");
    if token.contains('\0') {
        detail += "; if the file is UTF-16 without a byte-order mark, save it as UTF-8";
    }
    invalid(detail).at(cell)
}
