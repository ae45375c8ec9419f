//! The JSON objects of requests. They are the schemas of the spec, and give a bad body its error.
#![expect(dead_code, reason = "`json` takes the values in one pass; these say what is wrong")]

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
#[cfg(feature = "server")]
use utoipa::ToSchema;

use super::Source;
use crate::problem::{Problem, Result, excerpt, malformed};

/// A value that serde passes over, as reading it needs the symbols, the limits and a budget.
/// `tests/openapi/shared.yaml` describes its forms.
macro_rules! opaque {
    ($($name:ident),*) => {$(
        #[derive(Deserialize)]
        #[cfg_attr(feature = "server", derive(ToSchema), schema(value_type = Value))]
        struct $name(IgnoredAny);
    )*};
}
opaque!(BattleshipGrid, KakuroGrid, Ships, Entries);

/// An object with an optional `id` and these fields, and no others.
macro_rules! with_id {
    ($($(#[$doc:meta])* $name:ident { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Deserialize)]
        #[cfg_attr(feature = "server", derive(ToSchema))]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[serde(default)]
            id: PuzzleId,
            $($fields)*
        }
    )*};
}
with_id! {
    /// A Battleship board.
    BattleshipPuzzle { grid: BattleshipGrid }
    /// A Kakuro.
    KakuroPuzzle { grid: KakuroGrid }
    /// A board, with ships to check.
    Placement { grid: BattleshipGrid, placements: Ships }
    /// A Kakuro, with digits to check.
    Fill { grid: KakuroGrid, digits: Entries }
    /// A Kakuro, with the digits entered so far, if any.
    Attempt { grid: KakuroGrid, digits: Option<Entries> }
}

/// A contestant's output for HDU 3338.
#[derive(Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// The judge's input.
    pub input: String,
    /// The output to judge.
    pub output: String,
}

/// The caller's name for a puzzle. It comes back as it is written.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema), schema(value_type = Value))]
#[serde(try_from = "&RawValue")]
pub struct PuzzleId(());

impl TryFrom<&RawValue> for PuzzleId {
    type Error = &'static str;

    fn try_from(id: &RawValue) -> Result<Self, Self::Error> {
        is_id(id).then_some(Self(())).ok_or("`id` must be a string or a number")
    }
}

pub fn is_id(value: &RawValue) -> bool {
    value.get().starts_with(|first| matches!(first, '"' | '-' | '0'..='9'))
}

/// A clue that needs no escaping. A side that is missing, null or 0 has no sum.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sums {
    pub down: Option<f64>,
    pub across: Option<f64>,
}

/// `number` if it is whole and not negative, however JSON writes it: `3`, `3.0` or `3e0`.
pub fn whole<T: TryFrom<u64>>(number: f64) -> Option<T> {
    T::try_from(number as u64).ok().filter(|_| number as u64 as f64 == number)
}

/// Reads all of `source` as an object with these `fields`.
pub fn object<'t, T: Deserialize<'t>>(source: &Source<'t>, fields: &[&str]) -> Result<T> {
    // serde would also take an array of the fields' values.
    let text = source.text.trim_ascii_start();
    if !text.starts_with('{') {
        let fields = fields.iter().format("` and `");
        let detail = format!("expected a JSON object with `{fields}`, found {}", excerpt(text));
        return Err(source.place(text, malformed(detail)));
    }
    serde_json::from_str(source.text).map_err(|error| bad_json(source, &error))
}

/// Words an error in the JSON of `source`, with its place in the body.
#[cold]
pub fn bad_json(source: &Source, error: &serde_json::Error) -> Problem {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    // serde quotes the caller's text whole.
    let cause = match cause.rsplit_once(", expected ") {
        Some((found, expected)) if let Some(name) = found.strip_prefix("unknown field `") => {
            let name = excerpt(name.strip_suffix('`').unwrap_or(name));
            format!("unknown field {name}, expected {expected}: options do not go in the body")
        }
        Some((found, expected)) if found.starts_with("invalid type: string") => {
            format!("invalid type: string, expected {expected}")
        }
        _ => cause.into(),
    };
    let cause = cause.replace("expected f64", "expected a number");
    let column = error.column() + if error.line() == 1 { source.indent } else { 0 };
    let mut detail = format!("bad JSON at column {column}: {cause}");
    // A clue that ends a string with one backslash hides the quote, and spoils what follows.
    let mut quotes = source.text.match_indices(r#"\""#);
    if cause == "invalid escape"
        || !error.is_data() && quotes.any(|(at, _)| !source.text[..at].ends_with('\\'))
    {
        detail += r": double each backslash (`4\\3`), or write a clue as `4/3` or ";
        detail += r#"{"down": 4, "across": 3}"#;
    }
    malformed(detail).on_line(source.line + error.line().saturating_sub(1))
}
