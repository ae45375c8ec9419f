//! Cuts text into puzzles. A case runs to the next size, so one with too few or too many rows
//! spoils only itself.

use std::cell::LazyCell;

use super::layout::MAX_SIZE_BYTES;
use crate::problem::{Problem, Result, excerpt, invalid, malformed};
use crate::read::grammar::{Grammar, Reader};
use crate::read::lines::{Lines, offset};
use crate::read::source::{Form, Source, Sources};
use crate::read::{pzpr, records};

impl<G: Grammar> Reader<G> {
    pub(crate) fn split_text<'t>(&self, body: &'t str) -> Result<Vec<Source<'t>>> {
        let mut sources = Sources::new(body, self.limits);
        let mut lines = self.lines(body);
        let top =
            lines.peek().ok_or_else(|| malformed("there is no puzzle: the input is empty"))?;
        let first = self.skip_titles(&mut lines).1.unwrap_or(top);
        let place = |problem| Source::object(body).place(first, problem);
        if pzpr::is_link(first) {
            records::split(lines, &mut sources)?;
        } else if pzpr::is_variant(top) && self.lines(body).nth(1).is_some_and(pzpr::is_file) {
            sources.push(&body[offset(body, top)..], Form::Pzprv3)?;
        } else if pzpr::is_file(first) {
            sources.push(&body[offset(body, first)..], Form::Pzprv3)?;
        } else if first.starts_with('{') && !self.grammar.is_mark('{') {
            return Err(place(malformed("JSON must start the body: remove the text around it")));
        } else if self.numbers(first).is_none() || self.is_digit_grid(&lines).map_err(place)? {
            sources.push(body, Form::Bare)?;
        } else if self.is_closing(&lines) {
            let detail = format!("there is no puzzle: {} ends the input", excerpt(first));
            return Err(place(malformed(detail)));
        } else {
            let are_square = self.starts_square(lines.clone());
            let count = if are_square { None } else { self.count(&mut lines).map_err(place)? };
            self.split_cases(lines, count, are_square, &mut sources)?;
            if count.is_some_and(|count| count > sources.found.len()) {
                return Err(place(invalid(format!(
                    "the count of cases is {}, but {} follow: correct the count, and give each \
                     case its size as `rows cols`",
                    excerpt(first),
                    sources.found.len()
                ))));
            }
        }
        Ok(sources.found)
    }

    fn split_cases<'t>(
        &self,
        mut lines: Lines<'t>,
        count: Option<usize>,
        are_square: bool,
        sources: &mut Sources<'t>,
    ) -> Result<()> {
        let Some(first) = lines.peek() else { return Ok(()) };
        let mut case = &lines.rest[offset(lines.rest, first)..];
        let Some(mut size) = self.size(&mut lines, are_square).filter(|_| count != Some(0)) else {
            // Over a grid of one column, a `1` could be a row with a typo in it.
            if count == Some(1) && !self.has_cells(first, 1) {
                return sources.push(case, Form::Bare);
            }
            let detail = format!(
                "{} is not what the number above it promises: start with the count of cases, \
                 then give each its size as `rows cols`",
                excerpt(first)
            );
            return Err(sources.rest.place(first, invalid(detail)));
        };
        while count != Some(sources.found.len() + 1)
            && let Some((next, next_size)) = self.find_next_case(&mut lines, size, are_square)
        {
            let (text, rest) = case.split_at(offset(case, next));
            sources.push(text, Form::Sized { are_square, is_last: false })?;
            case = rest;
            size = next_size;
        }
        sources.push(case, Form::Sized { are_square, is_last: true })
    }

    /// Moves from the first row of a case past the next size, if there is one. Gives the line
    /// that starts that size, and its numbers.
    fn find_next_case<'t>(
        &self,
        lines: &mut Lines<'t>,
        [rows, cols]: [usize; 2],
        are_square: bool,
    ) -> Option<(&'t str, [usize; 2])> {
        let top = lines.clone();
        let border = LazyCell::new(|| {
            let is_exact = top.peek().is_some_and(|row| self.has_cells(row, cols));
            if is_exact { 0 } else { G::BORDER }
        });
        let mut seen = 0;
        loop {
            let mut from = lines.clone();
            let line = lines.next()?;
            let is_row = || {
                // The first test spares most cases the look at their top row.
                seen < rows.saturating_add(G::BORDER)
                    && seen < rows.saturating_add(*border)
                    && self.is_row(line, cols.saturating_add(*border))
            };
            if let Some((first, _)) = self.numbers(line)
                && !is_row()
                && (first > 0 || !self.is_closing(&from))
                && let Some(size) = self.size(&mut from, are_square)
            {
                *lines = from;
                return Some((line, size));
            }
            seen += 1;
        }
    }

    /// Whether one number comes next, and then a row of that many cells, as in ZOJ 1002.
    fn starts_square(&self, mut lines: Lines<'_>) -> bool {
        let Some(side) = self.lone_number(&mut lines) else { return false };
        let Some(row) = lines.next().filter(|row| self.numbers(row).is_none()) else {
            return false;
        };
        // A 1 may also be the count of cases, or a typo in a grid of one column.
        if side == 1 {
            self.has_cells(row, 1) && lines.next().is_some()
        } else {
            self.fits(row, side)
        }
    }

    /// Takes the count of cases, if the numbers at the top start with one.
    fn count(&self, lines: &mut Lines<'_>) -> Result<Option<usize>> {
        let mut after = lines.clone();
        let Some(count) = self.lone_number(&mut after) else { return Ok(None) };
        // Two lone numbers are a size. A third makes the first a count, unless it is a row.
        if self.size(&mut lines.clone(), false).is_some() {
            let is_size = self.starts_case(lines.clone());
            if self.size(&mut after.clone(), false).is_none()
                || is_size && !self.starts_case(after.clone())
            {
                return Ok(None);
            }
            if let Some(third) = lines.clone().nth(2)
                && is_size
                && self.has_digit_marks(third)
            {
                return Err(ambiguous(third));
            }
        }
        *lines = after;
        Ok(Some(count))
    }

    fn has_digit_marks(&self, line: &str) -> bool {
        line.contains(|letter: char| letter.is_ascii_digit() && self.grammar.is_mark(letter))
    }

    /// Whether the numbers at the top are rows, as they can be where digits are symbols.
    fn is_digit_grid(&self, lines: &Lines<'_>) -> Result<bool> {
        let mut after = lines.clone();
        let first = after.next().unwrap_or_default();
        if !self.has_digit_marks(first) {
            return Ok(false);
        }
        let cols = self.tokens(first).take(MAX_SIZE_BYTES).count();
        if !self.is_row(first, cols) {
            return Ok(false);
        }
        let is_size = self.starts_case(lines.clone()) || self.starts_case(after.clone());
        let is_grid = after.take(self.limits.max_cells / cols).all(|line| self.is_row(line, cols));
        match (is_size, is_grid) {
            (true, true) => Err(ambiguous(first)),
            // Where neither reading fits, the likelier one gives the clearer error.
            (false, false) => Ok(cols > 2),
            _ => Ok(is_grid),
        }
    }

    /// Whether a size comes next, and then as many lines as it says, the first as wide.
    fn starts_case(&self, mut lines: Lines<'_>) -> bool {
        let Some([rows @ (1..), cols]) = self.size(&mut lines, false) else { return false };
        lines.peek().is_some_and(|row| self.fits(row, cols)) && lines.nth(rows - 1).is_some()
    }

    /// Whether `row` is as wide as a size of `cols` says.
    fn fits(&self, row: &str, cols: usize) -> bool {
        self.has_cells(row, cols) || self.has_cells(row, cols.saturating_add(G::BORDER))
    }
}

fn ambiguous(line: &str) -> Problem {
    invalid(format!(
        "{} fits both as a size and as the first row, since digits are symbols here: send the \
         rows as JSON, or start with the count of cases and then `rows cols`",
        excerpt(line)
    ))
}
