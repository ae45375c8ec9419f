//! Text cut into lines, and lines into fields.

use std::iter;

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

/// Whether `text` has a digit, which is sought a vector at a time.
pub fn has_digit(text: &str) -> bool {
    let has_one = |bytes: &[u8]| bytes.iter().fold(false, |any, byte| any | byte.is_ascii_digit());
    text.as_bytes().chunks(128).any(has_one)
}

/// What may stand between and around the cells of a grid, besides spaces and tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separators {
    /// A comma, a semicolon and a bar, with a tab in place of each that does not divide cells.
    dividers: [char; 3],
    has_quotes: bool,
    has_fences: bool,
}

impl Separators {
    /// All that spreadsheets and Markdown write, but for the marks that belong to cells.
    #[inline]
    pub fn except(is_in_cells: impl Fn(char) -> bool) -> Self {
        Self {
            dividers: [',', ';', '|'].map(|mark| if is_in_cells(mark) { '\t' } else { mark }),
            has_quotes: !is_in_cells('"'),
            has_fences: !is_in_cells('`'),
        }
    }

    /// The same, but that `mark` divides nothing.
    pub fn without(self, mark: char) -> Self {
        Self { dividers: self.dividers.map(|it| if it == mark { '\t' } else { it }), ..self }
    }

    /// Whether `letter` ends a field, even an empty one.
    #[inline]
    pub fn divides(self, letter: char) -> bool {
        self.dividers.iter().fold(letter == '\t', |any, &divider| any | (letter == divider))
    }

    /// Whether `letter` is no part of any cell.
    #[inline]
    pub fn is_filler(self, letter: char) -> bool {
        matches!(letter, '\n' | '\r')
            || is_space(letter)
            || self.divides(letter)
            || letter == '"' && self.has_quotes
    }

    /// Whether `line` is a Markdown fence, or a rule of a table such as `|:--|--:|` or `+---+`.
    fn is_rule(self, line: &str) -> bool {
        match line.strip_prefix("```") {
            Some(language) => self.has_fences && language.chars().all(char::is_alphabetic),
            None => {
                is_strokes(line)
                    && self.divides('|')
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

    /// The fields of `line`, unquoted. Any number of spaces divide once; every other separator
    /// divides each time, so it can leave an empty field.
    #[inline]
    pub fn fields(self, line: &str) -> impl Iterator<Item = &str> {
        // Tabs around a line that something else divides are not empty fields.
        let core = line.trim_matches(is_indent);
        let is_indented = core.len() < line.len()
            && !core.contains('\t')
            && core.contains(|letter| is_space(letter) || self.divides(letter));
        let line = match core.strip_prefix('|').filter(|_| self.divides('|')) {
            Some(framed) => framed.strip_suffix('|').unwrap_or(framed),
            None if is_indented => core,
            None => line,
        };
        let mut rest = Some(line).filter(|line| !line.chars().all(is_space));
        iter::from_fn(move || {
            let text = rest?.trim_start_matches(is_space);
            if let Some(next) = text.strip_prefix(|letter| self.divides(letter)) {
                rest = Some(next);
                return Some("");
            }
            let quoted = text.strip_prefix('"').filter(|_| self.has_quotes);
            let (field, after) = match quoted.and_then(|quoted| quoted.split_once('"')) {
                Some((field, after)) => (field.trim_matches(is_space), after),
                None => {
                    let end = text.find(|letter| self.divides(letter) || is_space(letter));
                    text.split_at(end.unwrap_or(text.len()))
                }
            };
            let after = after.trim_start_matches(is_space);
            let next = after.strip_prefix(|letter| self.divides(letter));
            rest = next.or(Some(after).filter(|after| !after.is_empty()));
            Some(field)
        })
    }
}

/// Whether `line` holds only what the rule of a table is drawn with.
pub fn is_strokes(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'|' | b'+' | b'-' | b'=' | b':' | b' '))
        && line.contains(['|', '+'])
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
