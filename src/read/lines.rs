//! Text cut into lines, and lines into fields.

use std::cell::Cell;

use memchr::{memchr_iter, memchr2};

use crate::{Budget, Interrupted};

/// A longer field comes in pieces of so many bytes, so that its reader can poll between them.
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

/// `text` without the whitespace at its start, which is passed a vector at a time.
pub fn skip_whitespace(text: &str) -> &str {
    let is_blank =
        |bytes: &&[u8; 64]| bytes.iter().fold(true, |all, b| all & b.is_ascii_whitespace());
    let blank = text.as_bytes().as_chunks().0.iter().take_while(is_blank).count();
    text[64 * blank..].trim_ascii_start()
}

/// What stands between cells, besides spaces and tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separators {
    commas: bool,
    semicolons: bool,
    bars: bool,
    /// Whether a field may be quoted, as spreadsheets do.
    quotes: bool,
}

impl Separators {
    pub const ANY: Self = Self { commas: true, semicolons: true, bars: true, quotes: true };
    pub const WHITESPACE: Self =
        Self { commas: false, semicolons: false, bars: false, quotes: false };

    /// The same, but that `mark` may be part of a cell.
    pub fn without(mut self, mark: char) -> Self {
        self.commas &= mark != ',';
        self.semicolons &= mark != ';';
        self.bars &= mark != '|';
        self
    }

    /// Whether `letter` ends a field, even an empty one.
    #[inline]
    pub fn divides(self, letter: char) -> bool {
        (letter == '\t')
            | (letter == ',') & self.commas
            | (letter == ';') & self.semicolons
            | (letter == '|') & self.bars
    }

    /// Whether `letter` is no part of any cell.
    #[inline]
    pub fn is_filler(self, letter: char) -> bool {
        matches!(letter, '\n' | '\r')
            || is_space(letter)
            || self.divides(letter)
            || letter == '"' && self.quotes
    }

    /// Whether `line` is a Markdown fence, or a rule of a table such as `|:--|--:|` or `+---+`.
    fn is_rule(self, line: &str) -> bool {
        let is_stroke = |byte| matches!(byte, b'|' | b'+' | b'-' | b'=' | b':' | b' ');
        self.bars
            && line.len() <= PIECE
            && match line.strip_prefix("```") {
                Some(language) => language.chars().all(char::is_alphabetic),
                None => {
                    line.bytes().all(is_stroke)
                        && line.contains(['|', '+'])
                        && ["--", "==", ":-"].iter().any(|stroke| line.contains(stroke))
                }
            }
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
        let rest = match core.strip_prefix('|').filter(|_| self.bars) {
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
        // Many short gaps, each within the grace, add up too.
        let _ = budget.spend(scanner.work.get().min(GRACE_WORK));
        if scanner.is_cut_short.get() { Err(Interrupted) } else { Ok(result) }
    }

    pub fn lines<'t>(&self, text: &'t str, separators: Separators) -> Lines<'t, '_> {
        Lines { rest: text, separators, scanner: self }
    }

    /// Counts `work`, and says whether to go on.
    #[inline]
    fn spend(&self, work: usize) -> bool {
        self.work.update(|done| done + work);
        if self.work.get() > GRACE_WORK && self.budget.spend(work).is_err() {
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
        loop {
            let mut start = 0;
            let (content, _) = self.rest.char_indices().find(|&(at, letter)| {
                if matches!(letter, '\n' | '\r') {
                    start = at + 1;
                }
                !self.separators.is_filler(letter) || !self.scanner.spend(1)
            })?;
            if !self.scanner.spend(LINE_WORK) {
                return None;
            }
            let after = &self.rest.as_bytes()[content..];
            let end = content + memchr2(b'\n', b'\r', after).unwrap_or(after.len());
            let line = self.rest[start..end].trim_matches(is_space);
            self.rest = &self.rest[end..];
            if !self.separators.is_rule(line) {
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

    #[inline(always)]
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
                        && separators.quotes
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
