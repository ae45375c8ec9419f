//! Bytes to puzzles, as people write, save and share them. `docs/input.md` shows every form.
//!
//! [`Reader::split`] cuts a body into one [`Source`] a puzzle, and [`Reader::parse`] reads one.
//! `json` and `layout` find the rows, `sheet` keeps them rectangular and within the limits, and a
//! [`Grammar`] (`symbols` or `tokens`) says what each cell means. Text that can be read in
//! two ways is refused, never guessed at.
//!
//! ```
//! use crossrun::Budget;
//! use crossrun::read::{Limits, Reader, Symbols};
//!
//! let reader = Reader { grammar: Symbols::default(), limits: Limits::default() };
//! let budget = Budget::unlimited();
//! let sources = reader.split("2 3\n*o*\n#**\n", &budget)?;
//! let board = reader.parse(&sources[0], &budget)?;
//! assert_eq!(board.tiles().cols(), 3);
//! # Ok::<(), crossrun::problem::Problem>(())
//! ```

mod answers;
mod draft;
mod json;
mod layout;
mod lines;
mod pzpr;
mod shape;
mod sheet;
mod source;
mod spaced;
mod symbols;
mod tokens;

use std::borrow::Cow;

pub use answers::{Claim, JudgeOutput, submission};
pub use sheet::{Grammar, Limits};
pub use source::Source;
pub use symbols::Symbols;
pub use tokens::{Kakuro, Tokens};

use crate::problem::{Code, Problem};
use crate::{Budget, Grid};
use source::Form;

/// The text of a body in UTF-8, or in UTF-16 with a byte-order mark.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let (text, encoding, broken) = encoding_rs::UTF_8.decode(body);
    if broken {
        let readable = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let detail = format!("the text is not valid {}: save it as UTF-8", encoding.name());
        return Err(malformed(detail).on_line(1 + lines::breaks(readable)));
    }
    Ok(text)
}

/// Whether a body is JSON: it starts with `{` or `[`.
pub fn is_json(text: &str) -> bool {
    text.trim_ascii_start().starts_with(['{', '['])
}

/// Whether `line` is a puzzle by itself: a JSON object or a link.
pub fn is_record(line: &str) -> bool {
    let line = line.trim_ascii();
    line.starts_with('{') && line.ends_with('}') || pzpr::link_path(line).is_some()
}

/// Cuts part of a stream of JSON Lines, or of a list of links, into puzzles. It starts on line
/// `first_line` of the stream. A bad line is a source too, which fails when it is parsed.
pub fn records(text: &str, first_line: usize) -> impl Iterator<Item = Source<'_>> {
    let lines = (first_line..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
    lines.map(|(line, text)| match pzpr::link_path(text.trim()) {
        Some(_) if !is_json(text) => Source { line, ..Source::whole(text.trim(), Form::Link) },
        _ => Source { line, ..Source::object(text) },
    })
}

/// Reads one kind of puzzle.
#[derive(Clone, Debug, Default)]
pub struct Reader<G> {
    /// How its cells are written.
    pub grammar: G,
    /// How much to accept.
    pub limits: Limits,
}

impl<G: Grammar> Reader<G> {
    /// Cuts a body into puzzles: a JSON object, an array or lines of them, or text.
    ///
    /// It fails only where the puzzles cannot be told apart, are too many, or run to millions of
    /// lines that outlast `budget`. A fault within a puzzle shows when that one is parsed.
    pub fn split<'t>(&self, text: &'t str, budget: &Budget) -> Result<Vec<Source<'t>>, Problem> {
        if is_json(text) {
            return json::split(text, self.limits, budget);
        }
        let content = text.trim_ascii();
        let is_one_line = memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_none();
        if is_one_line && !content.is_empty() && pzpr::link_path(content).is_none() {
            return Err(malformed(
                "the text has no line break: `curl -d` strips them, so use --data-binary \
                 (a grid of one row needs a line break at its end)",
            ));
        }
        self.split_text(text, budget)
    }

    /// Reads the cells of one puzzle, which need only be a rectangle.
    pub fn cells(&self, source: &Source<'_>, budget: &Budget) -> Result<Grid<G::Cell>, Problem> {
        Reader { grammar: draft::Draft(&self.grammar), limits: self.limits }.parse(source, budget)
    }

    /// Reads one puzzle.
    pub fn parse(&self, source: &Source<'_>, budget: &Budget) -> Result<G::Puzzle, Problem> {
        match source.form {
            Form::Json => self.parse_object(source, budget),
            Form::Bare | Form::Sized { .. } => self.parse_grid(source, budget),
            Form::Link | Form::Pzprv3 => G::shared(source, self.limits, budget),
        }
    }
}

fn malformed(detail: impl Into<String>) -> Problem {
    Problem::new(Code::MalformedBody, detail)
}

fn invalid(detail: impl Into<String>) -> Problem {
    Problem::new(Code::InvalidPuzzle, detail)
}

/// Such as "1 row" or "3 rows".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
