//! From a body to its puzzles, whatever their form.

use std::borrow::Cow;

use super::grammar::{Context, Draft, Grammar};
use super::limits::Limits;
use super::lines::{breaks, skip_whitespace};
use super::source::{Form, Source};
use super::wording::malformed;
use crate::problem::Problem;
use crate::{Budget, Grid};

/// The text of a body in UTF-8, or in UTF-16 with a byte-order mark.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>, Problem> {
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

/// Reads one kind of puzzle.
#[derive(Clone, Debug, Default)]
pub struct Reader<G> {
    /// How its cells are written.
    pub grammar: G,
    /// How much to accept.
    pub limits: Limits,
}

impl<G: Grammar> Reader<G> {
    /// Cuts a body into puzzles: a JSON object, an array or lines of them, or text. Only an empty
    /// JSON array gives none.
    ///
    /// It fails only where the puzzles cannot be told apart, are too many, or run to millions of
    /// lines that outlast `budget`. A fault within a puzzle shows when that one is parsed.
    pub fn split<'t>(&self, text: &'t str, budget: &Budget) -> Result<Vec<Source<'t>>, Problem> {
        Context::run(&self.grammar, self.limits, budget, |context| {
            if is_json(text) { context.split_json(text) } else { context.split_text(text) }
        })
    }

    /// Reads one puzzle, and checks it.
    pub fn parse(&self, source: &Source<'_>, budget: &Budget) -> Result<G::Puzzle, Problem> {
        self.read(source, budget, G::puzzle)
    }

    /// Reads the cells of one puzzle, which need only make a rectangle, as for an editor.
    pub fn cells(&self, source: &Source<'_>, budget: &Budget) -> Result<Grid<G::Cell>, Problem> {
        self.read(source, budget, G::cells)
    }

    fn read<T>(
        &self,
        source: &Source<'_>,
        budget: &Budget,
        finish: fn(Draft<G>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        Context::run(&self.grammar, self.limits, budget, |context| {
            let draft = match source.form {
                Form::Json => context.json_puzzle(source),
                _ => context.text_puzzle(source),
            };
            draft.and_then(finish).map_err(|problem| context.locate(source, problem))
        })
    }
}
