//! From a body to its puzzles, whatever their form.

use std::borrow::Cow;

use super::lines::{breaks, skip_whitespace};
use super::{Draft, Form, Grammar, Reader, Source};
use crate::problem::{Result, malformed};
use crate::{Budget, Grid};

/// The text of a body in UTF-8, or in UTF-16 with a byte-order mark.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, broken) = encoding_rs::UTF_8.decode(body);
    if broken {
        let readable = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let detail = format!("the text is not valid {}: save it as UTF-8", encoding.name());
        return Err(malformed(detail).on_line(1 + breaks(readable)));
    }
    Ok(text)
}

/// Whether a body is JSON: it starts with `{` or `[`.
pub fn is_json(text: &str) -> bool {
    skip_whitespace(text).starts_with(['{', '['])
}

impl<G: Grammar> Reader<G> {
    /// Cuts a body into puzzles: a JSON object, an array or lines of them, or text. Only an empty
    /// JSON array gives none.
    ///
    /// It fails only where the puzzles cannot be told apart, or are too many. A fault within a
    /// puzzle shows when that one is parsed, and so does the end of `budget`.
    pub fn split<'t>(&self, text: &'t str, budget: &Budget) -> Result<Vec<Source<'t>>> {
        let _ = budget.spend(text.len() / 16);
        if is_json(text) { self.split_json(text) } else { self.split_text(text) }
    }

    /// Reads one puzzle, and checks it.
    pub fn parse(&self, source: &Source, budget: &Budget) -> Result<G::Puzzle> {
        self.read(source, budget, G::puzzle)
    }

    /// Reads the cells of one puzzle, which need only make a rectangle, as for an editor.
    pub fn cells(&self, source: &Source, budget: &Budget) -> Result<Grid<G::Cell>> {
        self.read(source, budget, G::cells)
    }

    fn read<T>(
        &self,
        source: &Source,
        budget: &Budget,
        finish: fn(Draft<G>) -> Result<T>,
    ) -> Result<T> {
        match source.form {
            Form::Json => finish(self.json_puzzle(source, budget)?),
            _ => self.text_puzzle(source, budget, finish),
        }
    }
}
