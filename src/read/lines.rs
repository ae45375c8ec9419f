//! Text cut into lines, and lines into fields.

use memchr::{memchr_iter, memchr2};

/// A longer field comes in pieces, so that its reader can poll the budget between them.
const MAX_FIELD: usize = 4096;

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

/// What stands between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separators {
    /// Spaces, tabs, commas and semicolons, with quotes as spreadsheets write them.
    Any,
    /// Spaces and tabs alone, for grids that use the others as symbols.
    Whitespace,
}

impl Separators {
    /// Whether `letter` ends a field, even an empty one.
    pub fn divides(self, letter: char) -> bool {
        letter == '\t' || self == Self::Any && matches!(letter, ',' | ';')
    }

    /// Whether `letter` is no part of any cell.
    pub fn is_filler(self, letter: char) -> bool {
        matches!(letter, '\n' | '\r')
            || is_space(letter)
            || self.divides(letter)
            || self == Self::Any && letter == '"'
    }

    /// `line` without the empty fields at its end.
    pub fn unpadded(self, line: &str) -> &str {
        let content = line.trim_end_matches(|letter| self.is_filler(letter)).len();
        &line[..content + usize::from(line[content..].starts_with('"'))]
    }

    /// The lines of `text`.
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
        let rest = if is_indented { core } else { line };
        Fields { rest, separators: self, after_token: false, after_divider: false }
    }
}

/// The lines that hold more than filler, without the spaces around them.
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
        let content = self.rest.find(|letter| !self.separators.is_filler(letter))?;
        let (before, after) = self.rest.as_bytes().split_at(content);
        let start = before.iter().rposition(|byte| b"\n\r".contains(byte)).map_or(0, |at| at + 1);
        let end = content + memchr2(b'\n', b'\r', after).unwrap_or(after.len());
        let line = &self.rest[start..end];
        self.rest = &self.rest[end..];
        Some(line.trim_matches(is_space))
    }
}

/// The fields of a line, unquoted. Any number of spaces divide once; each tab, comma or
/// semicolon divides, so it can leave an empty field.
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
                    (self.rest, self.after_divider) = (letters.as_str(), true);
                    if !std::mem::take(&mut self.after_token) {
                        return Some("");
                    }
                }
                Some(letter) => {
                    (self.after_token, self.after_divider) = (true, false);
                    if (letter, separators) == ('"', Separators::Any)
                        && let Some((quoted, rest)) = letters.as_str().split_once('"')
                    {
                        self.rest = rest;
                        return Some(quoted.trim_matches(is_space));
                    }
                    let start = &self.rest[..self.rest.floor_char_boundary(MAX_FIELD)];
                    let end = start.find(|next| is_space(next) || separators.divides(next));
                    let token;
                    (token, self.rest) = self.rest.split_at(end.unwrap_or(start.len()));
                    return Some(token);
                }
            }
        }
    }
}
