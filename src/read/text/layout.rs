//! Tells titles, sizes and rows apart.

use crate::read::grammar::{Grammar, Reader};
use crate::read::lines::Lines;
use crate::read::pzpr;

// These keep the look for titles and sizes short, whatever the body holds.
const MAX_TITLE_LINES: usize = 100;
const MAX_TITLE_BYTES: usize = 1000;
pub const MAX_SIZE_BYTES: usize = 64;

impl<G: Grammar> Reader<G> {
    pub(crate) fn lines<'t>(&self, text: &'t str) -> Lines<'t> {
        self.grammar.separators().lines(text)
    }

    pub(crate) fn tokens<'t>(&self, line: &'t str) -> impl Iterator<Item = &'t str> {
        G::tokens(line, self.grammar.separators())
    }

    pub(crate) fn has_cells(&self, line: &str, cols: usize) -> bool {
        cols <= self.limits.max_cells
            && self.tokens(line).take(cols.saturating_add(1)).count() == cols
    }

    pub(crate) fn is_row(&self, line: &str, cols: usize) -> bool {
        self.has_cells(line, cols) && self.tokens(line).all(|token| self.grammar.is_cell(token))
    }

    /// The one or two numbers of a line that holds nothing else; `usize::MAX` if too large.
    pub(crate) fn numbers(&self, line: &str) -> Option<(usize, Option<usize>)> {
        let is_filler = |letter| self.grammar.separators().is_filler(letter);
        let is_digit = |letter: char| letter.is_ascii_digit();
        let number = |digits: &str| {
            let is_number = !digits.is_empty() && digits.chars().all(is_digit);
            is_number.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let line = line.trim_start_matches(is_filler);
        let line = line.starts_with(is_digit).then(|| line.trim_end_matches(is_filler));
        let line = line.filter(|line| line.len() <= MAX_SIZE_BYTES)?;
        let Some(end) = line.find(|letter| !is_digit(letter)) else {
            return Some((number(line)?, None));
        };
        let second = line[end..].trim_start_matches(is_filler);
        let second = second.strip_prefix(['x', 'X', '×']).unwrap_or(second);
        Some((number(&line[..end])?, Some(number(second.trim_start_matches(is_filler))?)))
    }

    /// Takes the next line, and gives its number if it holds just one.
    pub(crate) fn lone_number(&self, lines: &mut Lines<'_>) -> Option<usize> {
        let (first, second) = self.numbers(lines.next()?)?;
        second.is_none().then_some(first)
    }

    /// Takes a size: two numbers on one line or two or, where grids `are_square`, one number.
    pub(crate) fn size(&self, lines: &mut Lines<'_>, are_square: bool) -> Option<[usize; 2]> {
        let (rows, cols) = self.numbers(lines.next()?)?;
        Some([rows, cols.or(are_square.then_some(rows)).or_else(|| self.lone_number(lines))?])
    }

    /// Whether all that is left is the `0` or `0 0` with which judges close their input.
    pub(crate) fn is_closing(&self, lines: &Lines<'_>) -> bool {
        let mut lines = lines.clone();
        matches!(lines.next().and_then(|line| self.numbers(line)), Some((0, None | Some(0))))
            && lines.next().is_none()
    }

    /// Whether `line` is words, with more letters than marks, or an underline.
    pub(crate) fn is_wordy(&self, line: &str) -> bool {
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
        // One letter over and over is an unknown symbol, and lone letters may be parts of cells.
        letters.clone().any(|letter| letter != first)
            && letters.count() >= line.chars().filter(is_mark).count()
            && line.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1)
            && !pzpr::is_link(line)
            && !pzpr::is_file(line)
            && !line.starts_with('{')
    }

    /// Moves past the wordy lines. Gives their number, and the line after them.
    pub(crate) fn skip_titles<'t>(&self, lines: &mut Lines<'t>) -> (usize, Option<&'t str>) {
        let mut titles = 0;
        loop {
            match lines.peek() {
                Some(line) if titles < MAX_TITLE_LINES && self.is_wordy(line) => lines.next(),
                next => return (titles, next),
            };
            titles += 1;
        }
    }

    /// Moves to the first row, and gives it. A wordy line with as many cells as a row is a bad row.
    pub(crate) fn skip_to_grid<'t>(&self, lines: &mut Lines<'t>) -> Option<&'t str> {
        let (titles, top) = match self.skip_titles(&mut lines.clone()) {
            (0, top) => return top,
            (_, None) => return lines.peek(),
            (titles, Some(top)) => (titles, top),
        };
        let separators = self.grammar.separators();
        let cols = self.tokens(top).take(self.limits.max_cells).count();
        let is_title = |line: &&str| {
            // A spreadsheet pads a title to the width of the grid, and may name its separator.
            let words = separators.unpadded(line);
            let is_padded = words.len() < line.len()
                && separators.unpadded(top) == top
                && (!words.contains(|letter| separators.divides(letter))
                    || !separators.fields(words).any(|field| self.grammar.is_cell(field)));
            is_padded || !self.has_cells(line, cols)
        };
        let titles = lines.clone().take(titles).take_while(is_title).count();
        lines.take(titles).for_each(drop);
        lines.peek()
    }
}
