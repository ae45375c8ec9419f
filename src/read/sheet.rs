//! Collects cells into a rectangle, within the limits.

use super::grammar::{Context, Draft, Grammar};
use super::lines::Separators;
use super::wording::{counted, invalid};
use crate::Cell;
use crate::problem::{Problem, excerpt};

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
    cells_left: usize,
    pub context: &'a Context<'a, G>,
}

impl<'a, G: Grammar> Sheet<'a, G> {
    /// An empty sheet for the grid in `text`.
    pub fn new(context: &'a Context<'a, G>, text: &str) -> Self {
        Self {
            next: Cell { row: 0, col: 0 },
            cols: 0,
            empty_on_top: None,
            separators: context.grammar.separators().without('|'),
            padded_rows: 0,
            store: G::store(text, context.limits.max_cells),
            cells_left: context.limits.max_cells,
            context,
        }
    }

    /// Adds a whole row.
    pub fn push_row(&mut self, row: &str) -> Result<(), Problem> {
        if !self.push_clean(row, false) {
            if self.next.row == 0 {
                self.separators = self.context.grammar.separators_under(row);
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
        let Context { grammar, budget, .. } = self.context;
        let pushed = grammar.push_clean(&mut self.store, row, is_escaped, self.cells_left, budget);
        let Some(cells) = pushed else {
            return false;
        };
        self.next.col = cells;
        self.cells_left -= cells;
        true
    }

    /// Adds the cell that `token` spells.
    #[inline(always)]
    pub fn push(&mut self, token: &str) -> Result<(), Problem> {
        match self.context.grammar.push(&mut self.store, token, self.next) {
            Ok(()) => self.advance(),
            Err(advice) => Err(unknown(token, self.next, &advice)),
        }
    }

    pub fn push_clue(&mut self, down: u32, across: u32) -> Result<(), Problem> {
        if !G::push_clue(&mut self.store, down, across) {
            return Err(unknown("{…}", self.next, "only a Kakuro's grid has clues"));
        }
        self.advance()
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<(), Problem> {
        let cells_left = self.cells_left.checked_sub(1);
        self.cells_left = cells_left.ok_or_else(|| self.context.limits.too_many_cells())?;
        self.next.col += 1;
        Ok(self.context.budget.spend(TOKEN_WORK)?)
    }

    #[inline]
    pub fn end_row(&mut self) -> Result<(), Problem> {
        let Cell { row, col } = self.next;
        if row == 0 {
            self.cols = col;
        }
        if col == 0 || col != self.cols {
            return Err(self.ragged());
        }
        self.next = Cell { row: row + 1, col: 0 };
        Ok(self.context.budget.spend(TOKEN_WORK + col / 8)?)
    }

    pub fn finish(self) -> Result<Draft<G>, Problem> {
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
