//! Reads the rows of one puzzle, with or without a size.

use std::cell::LazyCell;

use crate::problem::{Problem, Result, dimensions, excerpt, invalid};
use crate::read::lines::{breaks, head, is_strokes, offset};
use crate::read::sheet::{BLOCK_OR_BLANK, unknown};
use crate::read::{Draft, Form, Grammar, Lines, Reader, Sheet, Source};
use crate::{Budget, Cell};

const EMPTY_ROW: &str = "a row of nothing but separators could be blanks or an empty line: write \
                         its blanks as `.`, or remove it";
const TWO_PUZZLES: &str = "the blank line above could divide two puzzles: remove it, or give each \
                           puzzle its size as `rows cols`";

impl<G: Grammar> Reader<G> {
    /// Reads a puzzle and gives it to `finish`, whose problems it places too.
    pub(crate) fn text_puzzle<T>(
        &self,
        source: &Source,
        budget: &Budget,
        finish: fn(Draft<G>) -> Result<T>,
    ) -> Result<T> {
        let mut lines = self.lines(source.text);
        let size = match source.form {
            Form::Sized { is_square } => self.size(&mut lines, is_square),
            Form::Bare => None,
            _ => {
                let puzzle = G::shared(source, self.limits, budget).and_then(finish);
                return puzzle.map_err(|problem| source.place(source.text, problem));
            }
        };
        let written_size = &source.text[..offset(source.text, lines.rest)];
        let top = self.skip_to_grid(&mut lines).unwrap_or_default();
        let puzzle = self.rows(source, &lines, top, budget).and_then(|sheet| {
            let found = [sheet.next.row, sheet.cols];
            let fits =
                |size: [usize; 2]| [size, size.map(|side| side + G::BORDER)].contains(&found);
            if let Some([rows, cols]) = size.filter(|&size| size.contains(&0) || !fits(size)) {
                let detail = format!(
                    "the size is {}, but the grid has {}: correct the grid, or write its size as \
                     `rows cols`",
                    excerpt(written_size),
                    dimensions(sheet.next.row, sheet.cols)
                );
                let row = if cols == sheet.cols { rows.min(sheet.next.row) } else { 0 };
                return Err(invalid(detail).at(Cell { row, col: 0 }).on_line(source.line));
            }
            finish(sheet.finish()?)
        });
        puzzle.map_err(|problem| self.locate(source, lines, problem))
    }

    /// Reads the `grid` of `source`, which starts with the row `top`.
    fn rows<'a, 't>(
        &'a self,
        source: &Source<'t>,
        grid: &Lines<'t>,
        top: &str,
        budget: &'a Budget,
    ) -> Result<Sheet<'a, G>> {
        let separators = LazyCell::new(|| self.grammar.separators_under(top));
        let has_empty_blanks =
            LazyCell::new(|| G::has_empty_blanks(grid.clone().flat_map(|line| self.tokens(line))));
        // A spreadsheet may have padded every row. The first test spares most grids the others.
        let is_padded = self.grammar.separators().unpadded(top) != top
            && separators.unpadded(top) != top
            && !(top.starts_with('|') || *has_empty_blanks);
        let trim = |line| if is_padded { separators.unpadded(line) } else { line };
        let is_top_row = |line| self.tokens(trim(line)).all(G::fits_top_row);
        let is_bordered = LazyCell::new(|| is_top_row(top));

        let mut sheet = Sheet::new(&self.grammar, grid.rest, self.limits, budget);
        let mut lines = grid.clone();
        loop {
            let is_top = sheet.next.row == 0;
            let before = lines.rest;
            let line = lines.next();
            // Only `rows cols` tells what skipped lines are: one number could also count puzzles.
            let gap = &before[..line.map_or(before.len(), |line| offset(before, line))];
            if source.form != (Form::Sized { is_square: false })
                && !matches!(gap, "" | "\n" | "\r\n")
            {
                let has_rule = gap.contains('-') || gap.contains('=');
                let is_below_title = is_top && offset(source.text, gap) > 0;
                if source.form == Form::Bare
                    && !(has_rule || is_below_title)
                    && let Some(divider) = head(top, 256).chars().find(|&it| separators.divides(it))
                    && let Some(at) = gap.find(divider).filter(|_| *has_empty_blanks)
                {
                    return Err(source.place(&gap[at..], invalid(EMPTY_ROW)));
                }
                if let Some(line) = line.filter(|_| !is_top)
                    && breaks(gap) > 1 + usize::from(has_rule)
                    && (!*is_bordered || is_top_row(line))
                {
                    return Err(source.place(line, invalid(TWO_PUZZLES)));
                }
            }
            let Some(line) = line else { break };
            sheet.push_row(trim(line))?;
            sheet.end_row()?;
        }
        match sheet.empty_on_top {
            Some(cell) if !*has_empty_blanks => Err(unknown("", cell, BLOCK_OR_BLANK)),
            _ => Ok(sheet),
        }
    }

    /// Adds what the `grid` of `source` tells of a problem: its line, and a likely cause.
    #[cold]
    fn locate<'t>(&self, source: &Source<'t>, grid: Lines<'t>, mut problem: Problem) -> Problem {
        let Some(line) = problem.row.and_then(|row| grid.clone().nth(row)) else { return problem };
        if self.is_wordy(line) {
            problem.detail += "; if this line is a title or a comment, remove it";
        } else if is_strokes(line) {
            problem.detail += "; if this line is the rule of a table, draw it with `--`";
        } else if grid.take(2).filter(|line| self.has_cells(line, 1)).count() == 2 {
            problem.detail += "; the text has one cell on each line, so it is one column: \
                               write a whole row on each line, with spaces between its cells";
        }
        source.place(line, problem)
    }
}
