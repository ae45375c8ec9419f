//! Cuts text into puzzles. A case runs to the next size, so one with too few or too many rows
//! spoils only itself.

use crate::problem::{Result, excerpt, invalid, malformed};
use crate::read::lines::{has_digit, offset};
use crate::read::{Form, Grammar, Lines, Reader, Source, Sources, pzpr, records};

/// What the first line of a body is, titles aside.
enum Opening {
    Row,
    /// The size of the first case, or its first half.
    Size,
    /// One number for the size of a square, as in ZOJ 1002.
    Side,
    /// How many cases follow.
    Count(usize),
}

impl<G: Grammar> Reader<G> {
    pub(crate) fn split_text<'t>(&self, body: &'t str) -> Result<Vec<Source<'t>>> {
        let mut sources = Sources::new(body, self.limits);
        let mut lines = self.lines(body);
        let top =
            lines.peek().ok_or_else(|| malformed("there is no puzzle: the input is empty"))?;
        let first = self.skip_words(&mut lines, |_| true).unwrap_or(top);
        if pzpr::is_link(first) {
            // A link that has lost its start would pass for a title.
            let is_titled = top.contains(' ') || !top.contains("kakuro/");
            records::split(if is_titled { lines } else { self.lines(body) }, &mut sources)?;
        } else if pzpr::is_variant(top) && self.lines(body).nth(1).is_some_and(pzpr::is_file) {
            sources.push(body, Form::Pzprv3)?;
        } else if pzpr::is_file(first) {
            sources.push(&body[offset(body, first)..], Form::Pzprv3)?;
        } else {
            self.split_grids(lines, first, &mut sources)
                .map_err(|problem| Source::object(body).place(first, problem))?;
        }
        Ok(sources.found)
    }

    /// Cuts the `lines` that follow the titles, of which this is the `first`.
    fn split_grids<'t>(
        &self,
        mut lines: Lines<'t>,
        first: &str,
        sources: &mut Sources<'t>,
    ) -> Result<()> {
        if first.starts_with('{') && !self.grammar.is_mark('{') {
            return Err(malformed("JSON must start the body: remove the text around it"));
        }
        let shown = || excerpt(first);
        let count = match self.opening(&lines, first)? {
            Opening::Row => return sources.push(sources.rest.text, Form::Bare),
            _ if self.is_closing(lines.clone()) => {
                return Err(malformed(format!("there is no puzzle: {} ends the input", shown())));
            }
            Opening::Size => return self.split_cases(lines, false, sources),
            Opening::Side => return self.split_cases(lines, true, sources),
            Opening::Count(count) => count,
        };
        lines.next();
        // Over a grid of one column, a `1` could be a row with a typo in it.
        if count == 1
            && self.size(&mut lines.clone(), false).is_none()
            && lines.peek().is_some_and(|top| !self.has_cells(top, 1))
        {
            return sources.push(lines.rest, Form::Bare);
        }
        self.split_cases(lines, false, sources)?;
        match sources.found.len() {
            found @ 1.. if found == count => Ok(()),
            found => Err(invalid(format!(
                "the count of cases is {}, but {found} follow: start with the count, then give \
                 each case its size as `rows cols`",
                shown()
            ))),
        }
    }

    /// Decides by what the lines below bear out.
    fn opening(&self, lines: &Lines, first: &str) -> Result<Opening> {
        let Some((number, second_number)) = self.numbers(first) else { return Ok(Opening::Row) };
        let mut below = lines.clone();
        below.next();
        let fits_size = || self.starts_case(lines.clone());
        let fits_count = || second_number.is_none() && self.starts_case(below.clone());
        let are_symbols = |line: &str| {
            line.chars().filter(char::is_ascii_digit).all(|digit| self.grammar.is_mark(digit))
        };
        let ambiguous = |line| {
            Err(invalid(format!(
                "{} fits both as a size and as the first row, since digits are symbols here: send \
                 the rows as JSON, or start with the count of cases and then `rows cols`",
                excerpt(line)
            )))
        };
        if are_symbols(first) {
            let cols = self.width(first);
            let mut rows = lines.clone().take(self.limits.max_cells / cols.max(1));
            match (fits_size() || fits_count(), rows.all(|line| self.is_row(line, cols))) {
                (true, true) => return ambiguous(first),
                // Where neither reading fits, the likelier one gives the clearer error.
                (false, fits_rows) if fits_rows || cols > 2 => return Ok(Opening::Row),
                _ => {}
            }
        }
        let mut next = below.clone();
        let second = next.next().unwrap_or_default();
        let is_lone = |line| matches!(self.numbers(line), Some((_, None)));
        Ok(match (self.numbers(second), next.next()) {
            _ if second_number.is_some() => Opening::Size,
            // A 1 may also be the count of cases, or a typo in a grid of one column.
            (None, Some(_)) if number == 1 && self.has_cells(second, 1) => Opening::Side,
            (None, _) if number > 1 && self.fits(second, number) => Opening::Side,
            // Two lone numbers are a size. A third makes the first a count, unless it is a row.
            (Some((_, None)), Some(third)) if is_lone(third) => match (fits_size(), fits_count()) {
                (true, false) => Opening::Size,
                (true, true) if are_symbols(third) => return ambiguous(third),
                _ => Opening::Count(number),
            },
            (Some((_, None)), _) => Opening::Size,
            _ => Opening::Count(number),
        })
    }

    /// Cuts `lines` before each size. There is no case unless they start with one.
    fn split_cases<'t>(
        &self,
        mut lines: Lines<'t>,
        is_square: bool,
        sources: &mut Sources<'t>,
    ) -> Result<()> {
        let text = lines.rest;
        let mut next = lines.peek().zip(self.size(&mut lines, is_square));
        while let Some((first, [rows, cols])) = next.take() {
            // The first line of the next case's title.
            let mut title = None;
            // Without a digit there is no other size, and a tall board is not passed over twice.
            let may_have_size = has_digit(lines.rest);
            for row in (0..).take_while(|_| may_have_size) {
                let mut from = lines.clone();
                let Some(line) = lines.next() else { break };
                let Some((number, _)) = self.numbers(line) else {
                    title = title.or(Some(line)).filter(|_| row >= rows && self.is_wordy(line));
                    continue;
                };
                // Givens, or digits that are symbols, can make a row look like a size.
                let is_row = || self.is_row(line, cols);
                if number == 0 && self.is_closing(from.clone()) && !is_row() {
                    let case = &text[offset(text, first)..offset(text, line)];
                    return sources.push(case, Form::Sized { is_square });
                }
                if !(row < rows && is_row())
                    && let Some(size) = self.size(&mut from, is_square)
                {
                    next = Some((line, size));
                    lines = from;
                    break;
                }
                title = None;
            }
            let end = next.map_or(text.len(), |(size, _)| offset(text, title.unwrap_or(size)));
            sources.push(&text[offset(text, first)..end], Form::Sized { is_square })?;
        }
        Ok(())
    }

    /// Whether all that is left is the `0` or `0 0` with which judges close their input.
    fn is_closing(&self, mut lines: Lines) -> bool {
        matches!(lines.next().and_then(|line| self.numbers(line)), Some((0, None | Some(0))))
            && lines.next().is_none()
    }

    /// Whether a size comes next, and then as many lines as it says, the first as wide.
    fn starts_case(&self, mut lines: Lines) -> bool {
        let Some([rows @ (1..), cols]) = self.size(&mut lines, false) else { return false };
        lines.peek().is_some_and(|row| self.fits(row, cols)) && lines.nth(rows - 1).is_some()
    }

    /// Whether `row` is as wide as a size of `cols` says.
    fn fits(&self, row: &str, cols: usize) -> bool {
        self.has_cells(row, cols) || self.has_cells(row, cols + G::BORDER)
    }
}
