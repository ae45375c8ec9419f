//! The layout of text, which both puzzles share.
//!
//! ```text
//! body = title* (link+ | pzprv3 | count? case+ zeros? | "1"? title* row+)
//! case = size title* row+ title*        the last case has no title after it
//! ```
//!
//! This file tells the kinds of line apart, `split` finds the cases, and `rows` reads one.

mod rows;
mod split;

use super::{Grammar, Lines, Reader, pzpr};
use crate::grid::MAX_CELLS;

// These keep the look for titles and sizes short, whatever the body holds.
const MAX_TITLE_LINES: usize = 100;
const MAX_TITLE_BYTES: usize = 1000;
const MAX_SIZE_BYTES: usize = 64;

impl<G: Grammar> Reader<G> {
    pub(crate) fn lines<'t>(&self, text: &'t str) -> Lines<'t> {
        self.grammar.separators().lines(text)
    }

    fn tokens<'t>(&self, line: &'t str) -> impl Iterator<Item = &'t str> {
        G::tokens(line, self.grammar.separators())
    }

    /// How many cells `line` has, up to the limit.
    fn width(&self, line: &str) -> usize {
        self.tokens(line).take(self.limits.max_cells).count()
    }

    fn has_cells(&self, line: &str, cols: usize) -> bool {
        cols <= self.limits.max_cells && self.tokens(line).take(cols + 1).count() == cols
    }

    fn is_row(&self, line: &str, cols: usize) -> bool {
        self.has_cells(line, cols) && self.tokens(line).all(|token| self.grammar.is_cell(token))
    }

    /// The one or two numbers of a line that holds nothing else; `MAX_CELLS` for any larger.
    fn numbers(&self, line: &str) -> Option<(usize, Option<usize>)> {
        let is_filler = |letter| self.grammar.separators().is_filler(letter);
        let is_digit = |letter: char| letter.is_ascii_digit();
        let number = |text: &str| {
            let digits = text.trim_matches(is_filler);
            let is_number = !digits.is_empty() && digits.chars().all(is_digit);
            is_number.then(|| digits.parse().unwrap_or(MAX_CELLS).min(MAX_CELLS))
        };
        let line =
            Some(line.trim_start_matches(is_filler)).filter(|it| it.starts_with(is_digit))?;
        let line =
            Some(line.trim_end_matches(is_filler)).filter(|it| it.len() <= MAX_SIZE_BYTES)?;
        Some(match line.split_once(['x', 'X', '×']).or_else(|| line.split_once(is_filler)) {
            Some((first, second)) => (number(first)?, Some(number(second)?)),
            None => (number(line)?, None),
        })
    }

    /// Takes a size: two numbers on one line or two or, if it `is_square`, one number.
    fn size(&self, lines: &mut Lines, is_square: bool) -> Option<[usize; 2]> {
        match self.numbers(lines.next()?)? {
            (rows, Some(cols)) => Some([rows, cols]),
            (side, None) if is_square => Some([side, side]),
            (rows, None) => match self.numbers(lines.next()?)? {
                (cols, None) => Some([rows, cols]),
                _ => None,
            },
        }
    }

    /// Whether `line` is words, with more letters than marks, or an underline.
    fn is_wordy(&self, line: &str) -> bool {
        let line = self.grammar.separators().unpadded(line);
        if line.len() > MAX_TITLE_BYTES || pzpr::is_link(line) {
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
            && !pzpr::is_file(line)
            && !line.starts_with('{')
    }

    /// Moves past the wordy lines that could be a title, and gives the line after them.
    fn skip_words<'t>(
        &self,
        lines: &mut Lines<'t>,
        is_title: impl Fn(&str) -> bool,
    ) -> Option<&'t str> {
        for _ in 0..MAX_TITLE_LINES {
            match lines.peek() {
                Some(line) if self.is_wordy(line) && is_title(line) => lines.next(),
                next => return next,
            };
        }
        lines.peek()
    }

    /// Moves to the first row, and gives it. A wordy line with as many cells as a row is a bad row.
    fn skip_to_grid<'t>(&self, lines: &mut Lines<'t>) -> Option<&'t str> {
        let separators = self.grammar.separators();
        let mut grid = lines.clone();
        let top = self.skip_words(&mut grid, |_| true);
        let Some(top) = top.filter(|_| grid.rest.len() < lines.rest.len()) else {
            return top.or_else(|| lines.peek());
        };
        let cols = self.width(top);
        self.skip_words(lines, |line| {
            // A spreadsheet pads a title to the width of the grid, and may name its separator.
            let words = separators.unpadded(line);
            let is_padded = words.len() < line.len()
                && separators.unpadded(top) == top
                && (!words.contains(|letter| separators.divides(letter))
                    || !separators.fields(words).any(|field| self.grammar.is_cell(field)));
            is_padded || !self.has_cells(line, cols)
        })
    }
}
