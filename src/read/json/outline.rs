//! Finds the fields of the usual objects from their names, with an `id` first, last or not at all.
//!
//! serde must pass over a grid to find its end, which costs more than reading its cells, and it
//! cannot reach an id that follows a grid with a bad escape. What is found here is a guess, which
//! is right if each value then reads as whole JSON.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::problem::{Code, Problem, Result};
use crate::read::body::is_id;
use crate::read::source::{Form, Source};

const ID: &str = r#""id""#;
const GRID: &str = r#""grid""#;
const SPACES: [char; 4] = [' ', '\n', '\r', '\t'];

impl<'t> Source<'t> {
    /// The `id` of a JSON puzzle, a string or a number, as it is written.
    pub fn id(&self) -> Option<&'t RawValue> {
        #[derive(Deserialize)]
        struct Identified<'t> {
            #[serde(borrow)]
            id: &'t RawValue,
        }

        if self.form != Form::Json || !self.text.contains(ID) {
            return None;
        }
        let anywhere = || serde_json::from_str(self.text).ok().map(|Identified { id }| id);
        let fields = after(self.text, "{")?;
        let at_an_end = first_id(fields).or_else(|| last_id(before(fields, "}")?));
        at_an_end.map(|(id, _)| id).or_else(anywhere).filter(|id| is_id(id))
    }
}

/// Reads the `guessed` values or, if they fail, the `exact` ones, which show the true fault.
pub fn read_guessed<Values, T>(
    guessed: Option<Values>,
    exact: impl FnOnce() -> Result<Values>,
    read: impl Fn(Values) -> Result<T>,
) -> Result<T> {
    match guessed.map(&read) {
        None | Some(Err(Problem { code: Code::MalformedBody | Code::InvalidPuzzle, .. })) => {
            read(exact()?)
        }
        Some(outcome) => outcome,
    }
}

/// The value of `grid`, in an object of no more.
pub fn lone_grid(json: &str) -> Option<&str> {
    value(without_id(json)?, GRID)
}

/// The values of `grid` and of the field with this quoted `name`, in either order.
pub fn grid_and<'t>(json: &'t str, name: &str) -> Option<(&'t str, &'t str)> {
    let in_order = |first, second: &str| {
        let rest = value(without_id(json)?, first)?;
        let (one, other) = rest.split_at(memchr::memmem::find(rest.as_bytes(), second.as_bytes())?);
        Some((before(one, ",")?, value(other, second)?))
    };
    in_order(GRID, name).or_else(|| in_order(name, GRID).map(|(other, grid)| (grid, other)))
}

/// The fields of an object, but for an id at either end.
fn without_id(json: &str) -> Option<&str> {
    let fields = before(after(json, "{")?, "}")?;
    match first_id(fields) {
        Some((_, rest)) => after(rest, ","),
        None => Some(last_id(fields).map_or(fields, |(_, others)| others)),
    }
}

/// The id that starts `fields`, and what follows it.
fn first_id(fields: &str) -> Option<(&RawValue, &str)> {
    let rest = value(fields, ID)?;
    let id = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?;
    Some((id, after(rest, id.get())?)).filter(|_| is_id(id))
}

/// The id that ends `fields`, and what comes before it.
fn last_id(fields: &str) -> Option<(&RawValue, &str)> {
    if before(fields, "]").is_some() || !fields.contains(ID) {
        return None;
    }
    let (others, last) = fields.split_at(fields.rfind(ID)?);
    let (id, rest) = first_id(last)?;
    Some((id, before(others, ",")?)).filter(|_| after(rest, "") == Some(""))
}

/// All that follows `name` and its colon, if that is the first of the `fields`.
fn value<'t>(fields: &'t str, name: &str) -> Option<&'t str> {
    after(after(fields, name)?, ":")
}

/// What follows `token`, if that comes next in `json`.
#[inline]
pub fn after<'t>(json: &'t str, token: &str) -> Option<&'t str> {
    json.trim_start_matches(SPACES).strip_prefix(token)
}

/// What comes before `token`, if that ends `json`.
#[inline]
fn before<'t>(json: &'t str, token: &str) -> Option<&'t str> {
    json.trim_end_matches(SPACES).strip_suffix(token)
}
