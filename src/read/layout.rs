//! The layout of text, which both puzzles share.
//!
//! ```text
//! body = title* (link+ | pzprv3 | count? case+ | "1"? title* row+)
//! case = size title* row+ title*        the last case has no title after it
//! ```
//!
//! A case runs to the next size, so a case with too few or too many rows spoils only itself.

use std::cell::LazyCell;

use super::lines::{Lines, breaks, offset};
use super::sheet::{Grammar, Sheet};
use super::source::{Form, Source, Sources};
use super::{Reader, counted, invalid, malformed, pzpr};
use crate::problem::{Problem, excerpt};
use crate::{Budget, Cell};

// These keep the look for titles and sizes short, whatever the body holds.
const MAX_TITLE_LINES: usize = 100;
const MAX_TITLE_BYTES: usize = 1000;
const MAX_SIZE_BYTES: usize = 64;

impl<G: Grammar> Reader<G> {
    /// Cuts text into puzzles.
    pub(super) fn split_text<'t>(
        &self,
        text: &'t str,
        budget: &Budget,
    ) -> Result<Vec<Source<'t>>, Problem> {
        let mut sources = Sources::new(text, self.limits, budget);
        let (body, text) =
            (text, unfenced(text).filter(|_| !self.grammar.is_mark('`')).unwrap_or(text));
        let mut lines = self.lines(text);
        let Some(top) = lines.peek() else {
            return Err(malformed("there is no puzzle: the input is empty"));
        };
        self.skip_titles(&mut lines);
        let first = lines.peek().unwrap_or(top);
        let place = |problem| Source::whole(body, Form::Bare).place(first, problem);
        if pzpr::link_path(first).is_some() {
            lines.try_for_each(|link| sources.push(link, Form::Link))?;
        } else if pzpr::is_file(first) {
            sources.push(lines.rest, Form::Pzprv3)?;
        } else if first.starts_with('{') && !self.grammar.is_mark('{') {
            return Err(place(malformed("JSON must start the body: remove the text around it")));
        } else if self.numbers(first).is_none() || self.is_digit_grid(&lines).map_err(place)? {
            sources.push(text, Form::Bare)?;
        } else {
            let count = self.count(&mut lines).map_err(place)?;
            self.split_cases(lines, count, &mut sources)?;
            if count.is_some_and(|count| count > sources.found.len()) {
                let (count, found) = (excerpt(first), sources.found.len());
                return Err(place(invalid(format!(
                    "the count of cases is {count}, but {found} follow: mend the count, and give \
                     each case its size as `rows cols`"
                ))));
            }
        }
        Ok(sources.found)
    }

    fn split_cases<'t>(
        &self,
        mut lines: Lines<'t>,
        count: Option<usize>,
        sources: &mut Sources<'t, '_>,
    ) -> Result<(), Problem> {
        while let Some(first) = lines.peek() {
            let case = &lines.rest[offset(lines.rest, first)..];
            let size = self.size(&mut lines).filter(|_| count != Some(0));
            let Some(size) = size else {
                // Over a grid of one column, a `1` could be a row with a typo in it.
                if count == Some(1) && !self.has_cells(first, 1) {
                    return sources.push(case, Form::Bare);
                }
                let detail = format!(
                    "{} is not what the number above it promises: start with the count of cases, \
                     then give each its size as `rows cols`, even if it is square",
                    excerpt(first)
                );
                return Err(sources.place(first, invalid(detail)));
            };
            if count == Some(sources.found.len() + 1)
                || !self.find_next_case(&mut lines, size, sources)?
            {
                return sources.push(case, Form::Sized { is_last: true });
            }
            sources.push(&case[..offset(case, lines.rest)], Form::Sized { is_last: false })?;
        }
        Ok(())
    }

    /// Moves from the first row of a case to the next size, if there is one.
    fn find_next_case(
        &self,
        lines: &mut Lines<'_>,
        [rows, cols]: [usize; 2],
        sources: &mut Sources<'_, '_>,
    ) -> Result<bool, Problem> {
        let top = lines.clone();
        let border = LazyCell::new(|| {
            let is_exact = top.peek().is_some_and(|row| self.has_cells(row, cols));
            if is_exact { 0 } else { G::BORDER }
        });
        for seen in 0.. {
            let before = lines.clone();
            let Some(line) = lines.next() else { break };
            sources.pass_line()?;
            let is_row = || {
                seen < rows.saturating_add(*border)
                    && self.is_row(line, cols.saturating_add(*border))
            };
            if self.numbers(line).is_some() && !is_row() && self.size(&mut before.clone()).is_some()
            {
                *lines = before;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes the count of cases, if the numbers at the top start with one.
    fn count(&self, lines: &mut Lines<'_>) -> Result<Option<usize>, Problem> {
        let mut after = lines.clone();
        let Some((count, None)) = after.next().and_then(|line| self.numbers(line)) else {
            return Ok(None);
        };
        // Two lone numbers are a size. A third makes the first a count, unless it is a row.
        if self.size(&mut lines.clone()).is_some() {
            let is_size = self.starts_case(lines.clone());
            if self.size(&mut after.clone()).is_none()
                || is_size && !self.starts_case(after.clone())
            {
                return Ok(None);
            }
            if let Some(third) =
                lines.clone().nth(2).filter(|&third| is_size && self.has_digit_marks(third))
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
    fn is_digit_grid(&self, lines: &Lines<'_>) -> Result<bool, Problem> {
        let mut after = lines.clone();
        let first = after.next().unwrap_or_default();
        if !self.has_digit_marks(first) {
            return Ok(false);
        }
        let cols = self.grammar.tokens(first).take(MAX_SIZE_BYTES).count();
        if !self.is_row(first, cols) {
            return Ok(false);
        }
        let is_size = self.starts_case(lines.clone()) || self.starts_case(after.clone());
        match (
            is_size,
            after.take(self.limits.max_cells / cols).all(|line| self.is_row(line, cols)),
        ) {
            (true, true) => Err(ambiguous(first)),
            // Where neither reading fits, the likelier one gives the clearer error.
            (false, false) => Ok(cols > 2),
            (_, is_grid) => Ok(is_grid),
        }
    }

    /// Whether a size comes next, and then as many lines as it says, the first as wide.
    fn starts_case(&self, mut lines: Lines<'_>) -> bool {
        let Some([rows @ (1..), cols]) = self.size(&mut lines) else { return false };
        let fits =
            |row| self.has_cells(row, cols) || self.has_cells(row, cols.saturating_add(G::BORDER));
        lines.peek().is_some_and(fits) && lines.nth(rows - 1).is_some()
    }

    /// Takes a size, on one line or two.
    fn size(&self, lines: &mut Lines<'_>) -> Option<[usize; 2]> {
        match self.numbers(lines.next()?)? {
            (rows, Some(cols)) => Some([rows, cols]),
            (rows, None) => match self.numbers(lines.next()?)? {
                (cols, None) => Some([rows, cols]),
                _ => None,
            },
        }
    }

    /// The one or two numbers of a line that holds nothing else; `usize::MAX` if too large.
    fn numbers(&self, line: &str) -> Option<(usize, Option<usize>)> {
        let is_filler = |letter| self.grammar.separators().is_filler(letter);
        let is_digit = |letter: char| letter.is_ascii_digit();
        let number = |digits: &str| {
            let is_number = !digits.is_empty() && digits.chars().all(is_digit);
            is_number.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let line = line.trim_matches(is_filler);
        if !line.starts_with(is_digit) || line.len() > MAX_SIZE_BYTES {
            return None;
        }
        let Some(end) = line.find(|letter| !is_digit(letter)) else {
            return Some((number(line)?, None));
        };
        let second = line[end..].trim_start_matches(is_filler);
        let second = second.strip_prefix(['x', 'X', '×']).unwrap_or(second);
        Some((number(&line[..end])?, Some(number(second.trim_start_matches(is_filler))?)))
    }

    fn lines<'t>(&self, text: &'t str) -> Lines<'t> {
        self.grammar.separators().lines(text)
    }

    fn has_cells(&self, line: &str, cols: usize) -> bool {
        cols <= self.limits.max_cells
            && self.grammar.tokens(line).take(cols.saturating_add(1)).count() == cols
    }

    fn is_row(&self, line: &str, cols: usize) -> bool {
        self.has_cells(line, cols)
            && self.grammar.tokens(line).all(|token| self.grammar.value(token).is_some())
    }

    /// Whether `line` is words, with more letters than marks, or an underline.
    fn is_wordy(&self, line: &str) -> bool {
        let line = self.grammar.separators().unpadded(line);
        if line.len() > MAX_TITLE_BYTES {
            return false;
        }
        let is_mark = |letter: &char| self.grammar.is_mark(*letter);
        let mut letters = line.chars().filter(|letter| letter.is_alphabetic() && !is_mark(letter));
        let Some(first) = letters.next() else {
            return line.len() > 2
                && line.chars().all(|letter| "-=".contains(letter) && !is_mark(&letter));
        };
        // One letter over and over is an unknown symbol.
        letters.clone().any(|letter| letter != first)
            && letters.count() >= line.chars().filter(is_mark).count()
            && pzpr::link_path(line).is_none()
            && !pzpr::is_file(line)
            && !line.starts_with('{')
    }

    /// Moves past the wordy lines, and counts them.
    fn skip_titles(&self, lines: &mut Lines<'_>) -> usize {
        let titles =
            lines.clone().take(MAX_TITLE_LINES).take_while(|line| self.is_wordy(line)).count();
        lines.take(titles).count()
    }

    /// Moves to the first row. A wordy line with as many cells as a row is a bad row.
    fn skip_to_grid(&self, lines: &mut Lines<'_>) {
        let mut grid = lines.clone();
        let titles = self.skip_titles(&mut grid);
        let Some(top) = (titles > 0).then(|| grid.peek()).flatten() else { return };
        let separators = self.grammar.separators();
        let cols = self.grammar.tokens(top).take(self.limits.max_cells).count();
        let is_title = |line: &&str| {
            // A spreadsheet pads a title to the width of the grid, and may name its separator.
            let words = separators.unpadded(line);
            let is_padded = words.len() < line.len()
                && separators.unpadded(top) == top
                && !words.contains(|letter| separators.divides(letter));
            is_padded || !self.has_cells(line, cols)
        };
        let titles = lines.clone().take(titles).take_while(is_title).count();
        lines.take(titles).for_each(drop);
    }

    /// Reads a grid, with or without a size.
    pub(super) fn parse_grid(
        &self,
        source: &Source<'_>,
        budget: &Budget,
    ) -> Result<G::Puzzle, Problem> {
        let mut lines = self.lines(source.text);
        let size = (source.form != Form::Bare).then(|| self.size(&mut lines)).flatten();
        let is_titled = {
            let before = lines.rest.len();
            self.skip_to_grid(&mut lines);
            lines.rest.len() < before
        };
        let mut sheet = Sheet::new(&self.grammar, lines.rest, self.limits, budget);
        match size {
            Some(size) => self.sized_rows(source, lines.clone(), size, &mut sheet),
            None => self.bare_rows(source, lines.clone(), is_titled, &mut sheet),
        }
        .and_then(|()| match sheet.empty_on_border {
            Some(cell) if !self.grammar.has_empty_blanks(lines.rest) => Err(invalid(format!(
                "the cell at {cell} is empty, though other blanks are written out, so it could be \
                 a block or a stray separator: write `#` or `.` there, or remove the separator"
            ))
            .at(cell)),
            _ => sheet.finish(),
        })
        .and_then(|(store, cols)| G::build(store, cols))
        .map_err(|mut problem| {
            if problem.row == Some(0) && lines.peek().is_some_and(|top| self.is_wordy(top)) {
                problem.detail += "; if this line is a title, remove it";
            }
            source.place_row(lines, problem)
        })
    }

    /// What makes a line of the grid in `lines` a row: a spreadsheet may have padded them all.
    fn trimmer(&self, lines: &Lines<'_>) -> impl Fn(&str) -> &str + use<G> {
        let separators = self.grammar.separators();
        let is_padded = lines.peek().is_some_and(|top| separators.unpadded(top) != top)
            && !self.grammar.has_empty_blanks(lines.rest);
        move |line| if is_padded { separators.unpadded(line) } else { line }
    }

    fn sized_rows(
        &self,
        source: &Source<'_>,
        mut lines: Lines<'_>,
        [rows, cols]: [usize; 2],
        sheet: &mut Sheet<'_, G>,
    ) -> Result<(), Problem> {
        let broken = |part, fault: String| {
            let size = format!("{} of {}", counted(rows, "row"), counted(cols, "cell"));
            source.place(part, invalid(format!("the size promises {size}, but {fault}")))
        };
        if [rows, cols].iter().any(|&side| side == 0 || side == usize::MAX) {
            let fault = if rows.min(cols) == 0 { "is empty" } else { "is too large a number" };
            let detail =
                format!("the size {fault}: give the grid's rows and columns, each 1 or more");
            return Err(source.place(source.text, invalid(detail)));
        }
        let (trim, mut border) = (self.trimmer(&lines), 0);
        while sheet.next.row < rows + border {
            let Some(line) = lines.next() else {
                let (row, width) = (sheet.next.row, counted(sheet.cols, "cell"));
                let found = match border {
                    0 => counted(row, "row"),
                    _ => format!("{} of {width}", counted(row, "row")),
                };
                let fault = format!("the grid has {found}: add what is missing, or mend the size");
                return Err(broken(source.text, fault).at(Cell { row, col: 0 }));
            };
            sheet.row(trim(line))?;
            if sheet.cols != cols {
                border = G::BORDER;
            }
            if sheet.cols != cols + border {
                let fault = format!("row 0 has {}: write the size as `rows cols`", sheet.cols);
                return Err(broken(line, fault).at(Cell { row: 0, col: cols.min(sheet.cols) }));
            }
        }
        sheet.empty_edges = [false; 2];
        if source.form == (Form::Sized { is_last: false }) {
            self.skip_titles(&mut lines);
        }
        lines.next().map_or(Ok(()), |line| {
            let fault = format!(
                "{} is left over: remove it, or mend the size or the count of cases",
                excerpt(line)
            );
            Err(broken(line, fault))
        })
    }

    fn bare_rows(
        &self,
        source: &Source<'_>,
        mut lines: Lines<'_>,
        is_titled: bool,
        sheet: &mut Sheet<'_, G>,
    ) -> Result<(), Problem> {
        let (grid, trim) = (lines.rest, self.trimmer(&lines));
        let top = trim(lines.peek().unwrap_or_default());
        let is_bordered = LazyCell::new(|| self.grammar.is_top_row(top));
        // What a row of nothing but blanks would be made of.
        let divider = LazyCell::new(|| {
            let has_empty_blanks = self.grammar.has_empty_blanks(grid);
            ['\t', ',', ';'].into_iter().find(|&divider| has_empty_blanks && top.contains(divider))
        });
        loop {
            let (before, is_top) = (lines.rest, sheet.next.row == 0);
            let line = lines.next();
            let gap = &before[..line.map_or(before.len(), |line| offset(before, line))];
            if !matches!(gap, "\n" | "\r\n") {
                if !(gap.is_empty() || is_top && is_titled)
                    && let Some(at) = divider.and_then(|divider| gap.find(divider))
                {
                    let detail = "a row of nothing but separators could be blanks or an empty \
                                  line: write its blanks as `.`, or remove it";
                    return Err(source.place(&gap[at..], invalid(detail)));
                }
                if let Some(line) = line.filter(|_| !is_top && breaks(gap) > 1)
                    && (!*is_bordered || self.grammar.is_top_row(trim(line)))
                {
                    let detail = "the blank line above could divide two puzzles: remove it, or \
                                  give each puzzle its size as `rows cols`";
                    return Err(source.place(line, invalid(detail)));
                }
            }
            let Some(line) = line else { return Ok(()) };
            sheet.row(trim(line))?;
        }
    }
}

/// What lies within a Markdown code fence, from the first line break.
fn unfenced(text: &str) -> Option<&str> {
    let inner = text.trim_ascii().strip_prefix("```")?.strip_suffix("\n```")?;
    let inner = inner.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    inner.starts_with(['\n', '\r']).then_some(inner)
}

fn ambiguous(line: &str) -> Problem {
    invalid(format!(
        "{} fits both as a size and as the first row, since digits are symbols here: send the \
         rows as JSON, or start with the count of cases and then `rows cols`",
        excerpt(line)
    ))
}
