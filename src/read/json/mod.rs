//! Puzzles as JSON. `body` has the objects, and `grid` reads the rows within them.

mod grid;
pub mod outline;

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::body::bad_json;
use super::grammar::{Draft, Grammar, Reader};
use super::lines::{offset, skip_whitespace};
use super::records;
use super::source::{Form, Source, Sources};
use crate::Budget;
use crate::problem::{Result, malformed};

impl<G: Grammar> Reader<G> {
    /// Cuts JSON into objects.
    pub(crate) fn split_json<'t>(&self, text: &'t str) -> Result<Vec<Source<'t>>> {
        let mut sources = Sources::new(text, self.limits);
        let text = skip_whitespace(text).trim_ascii_end();
        if text.starts_with('[') {
            let array = sources.rest.part(text);
            each_item(&array, |item: &RawValue| sources.push(item.get(), Form::Json))?;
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

    /// Reads `{"grid"}`.
    pub(crate) fn json_puzzle(&self, source: &Source<'_>, budget: &Budget) -> Result<Draft<G>> {
        let guessed = outline::lone_grid(source.text);
        outline::read_guessed(
            guessed,
            || G::grid_field(source),
            |grid| self.grid(source, grid, budget),
        )
    }
}

/// Whether one line ends an object and the next starts one, as no single JSON value can.
fn has_many_objects(text: &str) -> bool {
    memchr::memchr_iter(b'}', text.as_bytes()).any(|at| {
        let next = skip_whitespace(&text[at + 1..]);
        next.starts_with('{') && text[at..offset(text, next)].contains(['\n', '\r'])
    })
}

/// Calls `take` with each item of the array that is `source`, until it fails.
pub fn each_item<'t, T: Deserialize<'t>>(
    source: &Source<'t>,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    struct Items<'a, T>(&'a mut dyn FnMut(T) -> bool);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<'_, T> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
            while let Some(item) = items.next_element()? {
                if !self.0(item) {
                    return Err(Error::custom("stopped"));
                }
            }
            Ok(())
        }
    }

    let mut failure = None;
    let mut json = serde_json::Deserializer::from_str(source.text);
    let mut goes_on = |item| take(item).map_err(|problem| failure = Some(problem)).is_ok();
    let outcome = json.deserialize_seq(Items(&mut goes_on)).and_then(|()| json.end());
    outcome.map_err(|error| failure.unwrap_or_else(|| bad_json(source, &error)))
}
