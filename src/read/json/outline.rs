//! Finds the fields of the usual `{"id": …, "grid": …}` from its two ends.
//!
//! serde must pass over a grid to find its end, which costs more than reading its cells, and it
//! cannot reach an id that follows a grid with a bad escape.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::read::body::is_id;
use crate::read::source::{Form, Source};

const ID: &str = r#""id""#;

/// What the ends of an object show.
#[derive(Default)]
pub struct Outline<'t> {
    /// An id that is the first field or the last.
    id: Option<&'t RawValue>,
    /// All that follows `"grid":`, if nothing but an id comes before it.
    pub grid: Option<&'t str>,
}

impl<'t> Outline<'t> {
    pub fn of(json: &'t str) -> Self {
        let Some(fields) = after(json, "{") else { return Self::default() };
        if let Some((id, rest)) = id_field(fields) {
            let rest = after(rest, ",").and_then(|rest| before(rest, "}"));
            return Self { id: Some(id), grid: rest.and_then(grid_field) };
        }
        let Some(fields) = before(fields, "}") else { return Self::default() };
        match last_id(fields) {
            Some((rest, id)) => Self { id: Some(id), grid: grid_field(rest) },
            None => Self { id: None, grid: grid_field(fields) },
        }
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

        if self.form != Form::Json || !self.text.contains(ID) {
            return None;
        }
        let anywhere = || serde_json::from_str(self.text).ok().map(|Identified { id }| id);
        Outline::of(self.text).id.or_else(anywhere).filter(|id| is_id(id))
    }
}

/// The id that starts `fields`, and what follows it.
fn id_field(fields: &str) -> Option<(&RawValue, &str)> {
    let value = after(after(fields, ID)?, ":")?;
    let id = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(value)).ok()?;
    Some((id, after(value, id.get())?)).filter(|_| is_id(id))
}

/// The id that ends `fields`, and what comes before it.
fn last_id(fields: &str) -> Option<(&str, &RawValue)> {
    if before(fields, "]").is_some() || !fields.contains(ID) {
        return None;
    }
    let (others, last) = fields.split_at(fields.rfind(ID)?);
    let (id, rest) = id_field(last)?;
    Some((before(others, ",")?, id)).filter(|_| after(rest, "") == Some(""))
}

fn grid_field(fields: &str) -> Option<&str> {
    after(after(fields, r#""grid""#)?, ":")
}

/// What follows `token`, if that comes next in `json`.
#[inline]
pub fn after<'t>(json: &'t str, token: &str) -> Option<&'t str> {
    json.trim_start_matches([' ', '\n', '\r', '\t']).strip_prefix(token)
}

/// What comes before `token`, if that ends `json`.
#[inline]
fn before<'t>(json: &'t str, token: &str) -> Option<&'t str> {
    json.trim_end_matches([' ', '\n', '\r', '\t']).strip_suffix(token)
}
