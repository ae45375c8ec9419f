//! Collects cells into a rectangle, within the limits.

use super::grammar::{Draft, Grammar, Reader};
use super::lines::Separators;
use crate::problem::{Problem, Result, counted, excerpt, invalid};
use crate::{Budget, Cell};

/// A token read on its own takes about this many units of the budget's work.
const TOKEN_WORK: usize = 4;

/// The advice for a cell that has no sign of what it is.
pub const BLOCK_OR_BLANK: &str = "it could be a block, a blank or a stray separator: write `#` in \
                                  every block and `.` for a blank, or remove the separator";

/// A grid as it is read.
pub struct Sheet<'a, G: Grammar> {
    /// The place of the next cell.
    pub next: Cell,
    /// The width of the first row, once that has ended.
    pub cols: usize,
    /// The first empty field of the top row.
    pub empty_on_top: Option<Cell>,
    separators: Separators,
    /// How many rows ended with a separator.
    padded_rows: usize,
    store: G::Store,
    cells: usize,
    pub reader: &'a Reader<G>,
    pub budget: &'a Budget,
}

impl<'a, G: Grammar> Sheet<'a, G> {
    /// An empty sheet for the grid in `text`.
    pub fn new(reader: &'a Reader<G>, text: &str, budget: &'a Budget) -> Self {
        Self {
            next: Cell { row: 0, col: 0 },
            cols: 0,
            empty_on_top: None,
            separators: reader.grammar.separators().without('|'),
            padded_rows: 0,
            store: G::store(text, reader.limits.max_cells),
            cells: 0,
            reader,
            budget,
        }
    }

    /// Adds a whole row.
    pub fn push_row(&mut self, row: &str) -> Result<()> {
        if !self.push_clean(row, false) {
            if self.next.row == 0 {
                self.separators = self.reader.grammar.separators_under(row);
            }
            let mut is_padded = false;
            for token in G::tokens(row, self.separators) {
                is_padded = token.is_empty();
                if is_padded && self.next.row == 0 {
                    self.empty_on_top.get_or_insert(self.next);
                }
                self.push(token)?;
            }
            self.padded_rows += usize::from(is_padded);
        }
        self.end_row()
    }

    /// Adds the cells of a row the fast way, if it can.
    #[inline]
    pub fn push_clean(&mut self, row: &str, is_escaped: bool) -> bool {
        let Reader { grammar, limits } = self.reader;
        let most = limits.max_cells - self.cells;
        let pushed = grammar.push_clean(&mut self.store, row, is_escaped, most, self.budget);
        self.next.col = pushed.unwrap_or(0);
        self.cells += self.next.col;
        pushed.is_some()
    }

    /// Adds the cell that `token` spells.
    #[inline(always)]
    pub fn push(&mut self, token: &str) -> Result<()> {
        match self.reader.grammar.push(&mut self.store, token, self.next) {
            Ok(()) => self.advance(),
            Err(advice) => Err(unknown(token, self.next, &advice)),
        }
    }

    pub fn push_clue(&mut self, down: u32, across: u32) -> Result<()> {
        if !G::push_clue(&mut self.store, down, across) {
            return Err(unknown("{…}", self.next, "only a Kakuro's grid has clues"));
        }
        self.advance()
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<()> {
        self.cells += 1;
        self.reader.limits.check_cells(self.cells)?;
        self.next.col += 1;
        Ok(self.budget.spend(TOKEN_WORK)?)
    }

    #[inline]
    pub fn end_row(&mut self) -> Result<()> {
        let Cell { row, col } = self.next;
        if row == 0 {
            self.cols = col;
        }
        if col == 0 || col != self.cols {
            return Err(self.ragged());
        }
        self.next = Cell { row: row + 1, col: 0 };
        Ok(self.budget.spend(TOKEN_WORK + col / 8)?)
    }

    pub fn finish(self) -> Result<Draft<G>> {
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
