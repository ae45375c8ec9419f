//! Puzzles as JSON: objects here, and the rows within them in `grid`.

mod cursor;
mod grid;

pub use cursor::Cursor;
use cursor::after;
pub use grid::rows;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::body::{BattleshipPuzzle, PuzzleId, is_id, object};
use super::lines::skip_whitespace;
use super::source::only;
use super::{Draft, Form, Grammar, Reader, Sheet, Source, Sources, records};
use crate::problem::{Code, Problem, Result, malformed};
use crate::{Budget, ShapeError};

impl<G: Grammar> Reader<G> {
    /// Cuts JSON into objects.
    pub(crate) fn split_json<'t>(&self, body: &'t str) -> Result<Vec<Source<'t>>> {
        let mut sources = Sources::new(body, self.limits);
        let text = skip_whitespace(body).trim_ascii_end();
        let mut json = Cursor::new(sources.rest.part(text));
        if json.take("[") {
            json.items("]", |json| sources.push(json.value::<&RawValue>()?.get(), Form::Json))?;
            json.end()?;
            let items = &sources.found;
            if !items.is_empty() && items.iter().all(|item| item.text.starts_with(['"', '['])) {
                return Err(malformed(
                    r#"the body is an array of rows, not of puzzles: send it as {"grid": [...]}"#,
                ));
            }
        } else if has_many_objects(text) {
            records::split(self.lines(text), &mut sources)?;
        } else {
            sources.push(text, Form::Json)?;
        }
        Ok(sources.found)
    }

    /// Reads `{"grid"}`, which has the same shape for both puzzles.
    pub(crate) fn json_puzzle(&self, source: &Source, budget: &Budget) -> Result<Draft<G>> {
        Ok(self.request::<BattleshipPuzzle, _>(source, &["grid"], |_| Ok(()), budget)?.0)
    }

    /// Reads a `Body` with these `fields`: the grid, and the other one with `read_other`.
    ///
    /// It takes one pass, as serde's own pass over a grid costs more than reading its cells. Only
    /// after a fault does serde read `Body`, since a fault in the JSON is then the true cause.
    pub(crate) fn request<'t, Body: Deserialize<'t>, T>(
        &self,
        source: &Source<'t>,
        fields: &[&str],
        read_other: impl Fn(&mut Cursor) -> Result<T>,
        budget: &Budget,
    ) -> Result<(Draft<G>, Option<T>)> {
        let read = || {
            let (mut id, mut grid, mut other) = (None, None, None);
            let mut json = Cursor::new(*source);
            json.expect("{", "an object")?;
            json.items("}", |json| {
                let name = json.string()?;
                json.expect(":", "`:`")?;
                match &*name {
                    "id" if id.is_none() => id = Some(json.value::<PuzzleId>()?),
                    "grid" if grid.is_none() => grid = Some(self.grid(json, budget)?),
                    name if fields[1..].contains(&name) && other.is_none() => {
                        other = Some(read_other(json)?);
                    }
                    _ => return Err(json.fault("unexpected field")),
                }
                Ok(())
            })?;
            json.end()?;
            Ok((grid.ok_or(ShapeError::Empty)?, other))
        };
        read().map_err(|problem: Problem| match problem.code {
            Code::TooLarge | Code::DeadlineExceeded => problem,
            _ => object::<Body>(source, fields).err().unwrap_or(problem),
        })
    }

    /// Reads an array of rows, or one string that holds any text form of a puzzle.
    fn grid(&self, json: &mut Cursor, budget: &Budget) -> Result<Draft<G>> {
        if !json.is_at("\"") {
            json.expect("[", "`grid` as an array of rows or as one string")?;
            return rows(json, Sheet::new(&self.grammar, json.rest, self.limits, budget));
        }
        let text = json.string()?;
        if text.trim_ascii().is_empty() {
            return Err(ShapeError::Empty.into());
        }
        let source = self.split_text(&text).and_then(only);
        let draft = source.and_then(|source| self.text_puzzle(&source, budget, Ok));
        // Its lines are not lines of the body.
        draft.map_err(|problem| Problem { line: None, ..problem }.within("`grid`"))
    }
}

impl<'t> Source<'t> {
    /// The `id` of a JSON puzzle, a string or a number, as it is written.
    pub fn id(&self) -> Option<&'t RawValue> {
        #[derive(Deserialize)]
        struct Identified<'t> {
            #[serde(borrow)]
            id: &'t RawValue,
        }

        const ID: &str = r#""id""#;
        if self.form != Form::Json || !self.text.contains(ID) {
            return None;
        }
        let (before, rest) = after(self.text, "{")?.split_once(ID)?;
        // Outside any inner object the name is enough, even beside a grid that is not valid JSON.
        let id = match after(rest, ":").filter(|_| !before.contains('{')) {
            Some(value) => Deserialize::deserialize(&mut serde_json::Deserializer::from_str(value)),
            None => serde_json::from_str(self.text).map(|Identified { id }| id),
        };
        id.ok().filter(|id| is_id(id))
    }
}

/// Whether `text` goes on after a first line that is a whole object, or has an object that starts a
/// line where no single JSON value could have one.
pub fn has_many_objects(text: &str) -> bool {
    let text = skip_whitespace(text).trim_ascii_end();
    let first_break = memchr::memchr2(b'\n', b'\r', text.as_bytes());
    first_break.is_some_and(|end| {
        records::is_record(&text[..end])
            || memchr::memchr_iter(b'{', text.as_bytes()).any(|at| {
                let before = text[..at].trim_ascii_end();
                !before.ends_with(['[', ',', ':']) && text[before.len()..at].contains(['\n', '\r'])
            })
    })
}
