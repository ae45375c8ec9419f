//! Text cut into lines, and lines into fields.

use std::cell::Cell;

use memchr::{memchr_iter, memchr2};

use crate::{Budget, Interrupted};

/// Longer fields and gaps are taken in pieces of so many bytes, with a poll between them.
const PIECE: usize = 4096;
/// Finding a line takes about this many units of the budget's work.
const LINE_WORK: usize = 8;
/// So much work takes about 20 ms, and is done however late it is: a batch that is out of time is
/// still cut into puzzles, and gets an error for each.
const GRACE_WORK: usize = 1 << 23;

/// A space, or a mark that editors leave and nobody sees.
pub fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\u{a0}' | '\u{3000}' | '\u{feff}' | '\u{1a}')
}

/// A space or a tab.
pub fn is_indent(letter: char) -> bool {
    letter == '\t' || is_space(letter)
}

/// How many line breaks `text` holds.
pub fn breaks(text: &str) -> usize {
    match memchr_iter(b'\n', text.as_bytes()).count() {
        0 => memchr_iter(b'\r', text.as_bytes()).count(),
        count => count,
    }
}

/// Where `part`, a slice of `whole`, starts in it.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// At most the first `len` bytes of `text`.
pub fn head(text: &str, len: usize) -> &str {
    &text[..text.floor_char_boundary(len)]
}

/// What stands between cells, besides spaces and tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separators {
    /// A place that is not in use holds a tab.
    dividers: [char; 3],
    /// Whether a field may be quoted, as spreadsheets do.
    has_quotes: bool,
}

impl Separators {
    pub const ANY: Self = Self { dividers: [',', ';', '|'], has_quotes: true };
    pub const WHITESPACE: Self = Self { dividers: ['\t'; 3], has_quotes: false };

    /// The same, but that `mark` may be part of a cell.
    pub fn without(self, mark: char) -> Self {
        let dividers = self.dividers.map(|divider| if divider == mark { '\t' } else { divider });
        Self { dividers, ..self }
    }

    /// Whether `letter` ends a field, even an empty one.
    pub fn divides(self, letter: char) -> bool {
        letter == '\t' || self.dividers.contains(&letter)
    }

    /// Whether `letter` is no part of any cell.
    pub fn is_filler(self, letter: char) -> bool {
        matches!(letter, '\n' | '\r')
            || is_space(letter)
            || self.divides(letter)
            || self.has_quotes && letter == '"'
    }

    /// Whether `line` is a rule of a table, such as `|:--|--:|` or `+---+---+`.
    fn is_rule(self, line: &str) -> bool {
        line.len() <= PIECE
            && line.bytes().all(|byte| b"|+-=: \t".contains(&byte))
            && self.divides('|')
            && line.contains(['|', '+'])
            && ["--", "==", ":-"].iter().any(|stroke| line.contains(stroke))
    }

    /// `line` without the empty fields at its end.
    pub fn unpadded(self, line: &str) -> &str {
        let content = line.trim_end_matches(|letter| self.is_filler(letter)).len();
        &line[..content + usize::from(line[content..].starts_with('"'))]
    }

    /// The fields of `line`.
    pub fn fields(self, line: &str) -> Fields<'_> {
        // Tabs around a line that something else divides are not empty fields.
        let core = line.trim_matches(is_indent);
        let is_indented = core.len() < line.len()
            && !core.contains('\t')
            && core.contains(|letter| is_space(letter) || self.divides(letter));
        let rest = match core.strip_prefix('|').filter(|_| self.divides('|')) {
            Some(framed) => framed.strip_suffix('|').unwrap_or(framed),
            None if is_indented => core,
            None => line,
        };
        Fields { rest, separators: self, after_token: false, after_divider: false }
    }
}

/// Finds lines, and spends from a budget for them.
#[derive(Debug)]
pub struct Scanner<'b> {
    budget: &'b Budget,
    work: Cell<usize>,
    is_cut_short: Cell<bool>,
}

impl<'b> Scanner<'b> {
    /// Runs `task`. If the budget runs out, its lines end early, and so its result is dropped.
    pub fn run<T>(budget: &'b Budget, task: impl FnOnce(&Self) -> T) -> Result<T, Interrupted> {
        let scanner = Self { budget, work: 0.into(), is_cut_short: false.into() };
        let result = task(&scanner);
        if scanner.is_cut_short.get() { Err(Interrupted) } else { Ok(result) }
    }

    pub fn lines<'t>(&self, text: &'t str, separators: Separators) -> Lines<'t, '_> {
        Lines { rest: text, separators, scanner: self }
    }

    /// Spends `work`, and says whether to go on.
    fn spend(&self, work: usize) -> bool {
        self.work.update(|done| done + work);
        if self.budget.spend(work).is_err() && self.work.get() > GRACE_WORK {
            self.is_cut_short.set(true);
        }
        !self.is_cut_short.get()
    }
}

/// The lines that hold more than filler or a rule, without the spaces around them.
#[derive(Clone, Debug)]
pub struct Lines<'t, 's> {
    /// What follows the last line given, from its line break.
    pub rest: &'t str,
    separators: Separators,
    scanner: &'s Scanner<'s>,
}

impl<'t> Lines<'t, '_> {
    /// The next line, which stays the next.
    pub fn peek(&self) -> Option<&'t str> {
        self.clone().next()
    }
}

impl<'t> Iterator for Lines<'t, '_> {
    type Item = &'t str;

    fn next(&mut self) -> Option<&'t str> {
        let mut content = 0;
        loop {
            let piece = head(&self.rest[content..], PIECE);
            let filler = piece.find(|letter| !self.separators.is_filler(letter));
            let skipped = filler.unwrap_or(piece.len());
            if piece.is_empty() || !self.scanner.spend(LINE_WORK + skipped) {
                return None;
            }
            content += skipped;
            if filler.is_none() {
                continue;
            }
            let (before, after) = self.rest.as_bytes().split_at(content);
            let start = before.iter().rposition(|byte| b"\n\r".contains(byte));
            content += memchr2(b'\n', b'\r', after).unwrap_or(after.len());
            let line = self.rest[start.map_or(0, |at| at + 1)..content].trim_matches(is_space);
            if !self.separators.is_rule(line) {
                self.rest = &self.rest[content..];
                return Some(line);
            }
        }
    }
}

/// The fields of a line, unquoted. Any number of spaces divide once; every other separator
/// divides each time, so it can leave an empty field.
#[derive(Clone, Debug)]
pub struct Fields<'t> {
    rest: &'t str,
    separators: Separators,
    after_token: bool,
    after_divider: bool,
}

impl<'t> Iterator for Fields<'t> {
    type Item = &'t str;

    #[inline]
    fn next(&mut self) -> Option<&'t str> {
        let separators = self.separators;
        loop {
            let mut letters = self.rest.chars();
            match letters.next() {
                None => return std::mem::take(&mut self.after_divider).then_some(""),
                Some(letter) if is_space(letter) => self.rest = letters.as_str(),
                Some(letter) if separators.divides(letter) => {
                    self.rest = letters.as_str();
                    self.after_divider = true;
                    if !std::mem::take(&mut self.after_token) {
                        return Some("");
                    }
                }
                Some(letter) => {
                    self.after_token = true;
                    self.after_divider = false;
                    if letter == '"'
                        && separators.has_quotes
                        && let Some((quoted, rest)) = letters.as_str().split_once('"')
                    {
                        self.rest = rest;
                        return Some(quoted.trim_matches(is_space));
                    }
                    let piece = head(self.rest, PIECE);
                    let end = piece.find(|next| is_space(next) || separators.divides(next));
                    let token;
                    (token, self.rest) = self.rest.split_at(end.unwrap_or(piece.len()));
                    return Some(token);
                }
            }
        }
    }
}
