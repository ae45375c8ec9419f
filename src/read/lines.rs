//! Text cut into lines, and lines into fields.

use memchr::{memchr_iter, memchr2, memrchr2};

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

    pub fn lines(self, text: &str) -> Lines<'_> {
        Lines { rest: text, separators: self }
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

/// The lines that hold more than filler or a rule, without the spaces around them.
#[derive(Clone, Debug)]
pub struct Lines<'t> {
    /// What follows the last line given, from its line break.
    pub rest: &'t str,
    separators: Separators,
}

impl<'t> Lines<'t> {
    /// The next line, which stays the next.
    pub fn peek(&self) -> Option<&'t str> {
        self.clone().next()
    }
}

impl<'t> Iterator for Lines<'t> {
    type Item = &'t str;

    fn next(&mut self) -> Option<&'t str> {
        loop {
            let content = skip_whitespace(self.rest);
            let content = content.trim_start_matches(|letter| self.separators.is_filler(letter));
            if content.is_empty() {
                return None;
            }
            let (before, after) = self.rest.as_bytes().split_at(offset(self.rest, content));
            let start = memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
            let end = before.len() + memchr2(b'\n', b'\r', after).unwrap_or(after.len());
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
#[derive(Debug)]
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
                    let end = self.rest.find(|next| is_space(next) || separators.divides(next));
                    let token;
                    (token, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
                    return Some(token);
                }
            }
        }
    }
}
