//! Reads the rows of one puzzle, with or without a size.

use std::cell::LazyCell;

use crate::problem::{Problem, Result, dimensions, excerpt, invalid};
use crate::read::grammar::{Draft, Grammar, Reader};
use crate::read::lines::{Lines, breaks, offset};
use crate::read::sheet::{BLOCK_OR_BLANK, Sheet, unknown};
use crate::read::source::{Form, Source};
use crate::{Budget, Cell};

/// The rows of a puzzle, and what stood above them.
struct Rows<'t> {
    lines: Lines<'t>,
    size: Option<[usize; 2]>,
    /// The first of the lines.
    top: &'t str,
    is_titled: bool,
}

impl<G: Grammar> Reader<G> {
    pub(crate) fn text_puzzle(&self, source: &Source<'_>, budget: &Budget) -> Result<Draft<G>> {
        if matches!(source.form, Form::Link | Form::Pzprv3) {
            return G::shared(source, self.limits, budget);
        }
        let grid = self.rows(source);
        let mut sheet = Sheet::new(self, grid.lines.rest, budget);
        match grid.size {
            Some(size) => self.sized_rows(source, &grid, size, &mut sheet)?,
            None => self.bare_rows(source, &grid, &mut sheet)?,
        }
        match sheet.empty_on_top {
            Some(cell) if !self.has_empty_blanks(&grid) => Err(unknown("", cell, BLOCK_OR_BLANK)),
            _ => sheet.finish(),
        }
    }

    /// Adds what the layout of `source` tells of a problem: its line, and a likely cause.
    #[cold]
    pub(crate) fn locate(&self, source: &Source<'_>, mut problem: Problem) -> Problem {
        if matches!(source.form, Form::Link | Form::Pzprv3) && problem.line.is_none() {
            return problem.on_line(source.line);
        }
        let (Some(row), Form::Bare | Form::Sized { .. }) = (problem.row, source.form) else {
            return problem;
        };
        let lines = self.rows(source).lines;
        let line = lines.clone().nth(row);
        if line.is_some_and(|line| self.is_wordy(line)) {
            problem.detail += "; if this line is a title or a comment, remove it";
        } else if lines.take(2).filter(|line| self.has_cells(line, 1)).count() == 2 {
            problem.detail += "; the text has one cell on each line, so it is one column: \
                               write a whole row on each line, with spaces between its cells";
        }
        match line.filter(|_| problem.line.is_none()) {
            Some(line) => source.place(line, problem),
            None => problem,
        }
    }

    fn rows<'t>(&self, source: &Source<'t>) -> Rows<'t> {
        let mut lines = self.lines(source.text);
        let size = match source.form {
            Form::Sized { are_square, .. } => self.size(&mut lines, are_square),
            _ => None,
        };
        let untitled = lines.rest.len();
        let top = self.skip_to_grid(&mut lines).unwrap_or_default();
        Rows { is_titled: lines.rest.len() < untitled, lines, size, top }
    }

    fn has_empty_blanks(&self, grid: &Rows<'_>) -> bool {
        let tokens = grid.lines.clone().take(4).flat_map(|line| self.tokens(line));
        G::has_empty_blanks(grid.lines.rest, tokens.take(1000))
    }

    /// What makes a line of `grid` a row: a spreadsheet may have padded them all.
    fn trimmer(&self, grid: &Rows<'_>) -> impl Fn(&str) -> &str + use<G> {
        let top = grid.top;
        let padding = (self.grammar.separators().unpadded(top) != top && !top.starts_with('|'))
            .then(|| self.grammar.separators_under(top))
            .filter(|separators| separators.unpadded(top) != top && !self.has_empty_blanks(grid));
        move |line| padding.map_or(line, |separators| separators.unpadded(line))
    }

    fn sized_rows<'t>(
        &self,
        source: &Source<'t>,
        grid: &Rows<'t>,
        [rows, cols]: [usize; 2],
        sheet: &mut Sheet<'_, G>,
    ) -> Result<()> {
        let broken = |part, fault: String| {
            let size = dimensions(rows, cols);
            source.place(part, invalid(format!("the size promises {size}, but {fault}")))
        };
        if rows.min(cols) == 0 || rows.max(cols) == usize::MAX {
            let detail = "the size is empty or too large a number: give the rows and the columns";
            return Err(invalid(detail).on_line(source.line));
        }
        let mut lines = grid.lines.clone();
        let trim = self.trimmer(grid);
        let mut border = 0;
        while sheet.next.row < rows + border {
            let before = lines.rest;
            let Some(line) = lines.next() else {
                let row = sheet.next.row;
                let found = dimensions(row, sheet.cols);
                let fault = format!("the grid has {found}: add the rest, or correct the size");
                return Err(broken(source.text, fault).at(Cell { row, col: 0 }));
            };
            // A lone number could also count puzzles of one row each.
            if matches!(source.form, Form::Sized { are_square: true, .. })
                && sheet.next.row > 0
                && has_blank_line(&before[..offset(before, line)])
            {
                return Err(source.place(line, two_puzzles()));
            }
            sheet.push_row(trim(line))?;
            if sheet.cols != cols {
                border = G::BORDER;
            }
            if sheet.cols != cols + border {
                let fault = format!("row 0 has {}: write the size as `rows cols`", sheet.cols);
                return Err(broken(line, fault).at(Cell { row: 0, col: cols.min(sheet.cols) }));
            }
        }
        let next = match source.form {
            Form::Sized { is_last: false, .. } => self.skip_titles(&mut lines).1,
            _ => lines.peek(),
        };
        match next {
            Some(line) if !self.is_closing(&lines) || self.is_row(line, sheet.cols) => {
                let fault = "is left over: remove it, or correct the size or the count of cases";
                Err(broken(line, format!("{} {fault}", excerpt(line))))
            }
            _ => Ok(()),
        }
    }

    fn bare_rows<'t>(
        &self,
        source: &Source<'t>,
        grid: &Rows<'t>,
        sheet: &mut Sheet<'_, G>,
    ) -> Result<()> {
        let mut lines = grid.lines.clone();
        let trim = self.trimmer(grid);
        let is_top_row = |row| self.tokens(trim(row)).all(G::fits_top_row);
        let is_bordered = LazyCell::new(|| is_top_row(grid.top));
        // What a row of nothing but blanks would be made of.
        let divider = LazyCell::new(|| {
            let divider =
                ['\t', ',', ';', '|'].into_iter().find(|&divider| grid.top.contains(divider));
            divider.filter(|_| self.has_empty_blanks(grid))
        });
        loop {
            let before = lines.rest;
            let is_top = sheet.next.row == 0;
            let line = lines.next();
            let gap = &before[..line.map_or(before.len(), |line| offset(before, line))];
            if !matches!(gap, "" | "\n" | "\r\n") {
                if !(is_top && grid.is_titled || has_rule(gap))
                    && let Some(at) = divider.and_then(|divider| gap.find(divider))
                {
                    let detail = "a row of nothing but separators could be blanks or an empty \
                                  line: write its blanks as `.`, or remove it";
                    return Err(source.place(&gap[at..], invalid(detail)));
                }
                if let Some(line) = line.filter(|_| !is_top && has_blank_line(gap))
                    && (!*is_bordered || is_top_row(line))
                {
                    return Err(source.place(line, two_puzzles()));
                }
            }
            let Some(line) = line else { return Ok(()) };
            sheet.push_row(trim(line))?;
        }
    }
}

/// Whether the `gap` between two rows holds the rule of a table.
fn has_rule(gap: &str) -> bool {
    gap.contains('-') || gap.contains('=')
}

fn has_blank_line(gap: &str) -> bool {
    breaks(gap) > 1 + usize::from(has_rule(gap))
}

fn two_puzzles() -> Problem {
    invalid(
        "the blank line above could divide two puzzles: remove it, or give each puzzle its size \
         as `rows cols`",
    )
}
