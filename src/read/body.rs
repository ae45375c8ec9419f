//! The JSON objects that requests are read into, which are also the schemas of the spec.
//!
//! A grid is kept as raw JSON here, since reading it needs the symbols, the limits and a budget.
#![expect(dead_code, reason = "`Source::id` gives an id as it is written; here it is only checked")]

use serde::Deserialize;
use serde_json::value::RawValue;
#[cfg(feature = "server")]
use utoipa::ToSchema;

use super::source::Source;
use super::wording::malformed;
use crate::problem::{Problem, excerpt};

/// A Battleship board.
#[derive(Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema))]
#[serde(deny_unknown_fields)]
pub struct BattleshipPuzzle<'t> {
    #[serde(default)]
    id: PuzzleId,
    #[serde(borrow)]
    #[cfg_attr(feature = "server", schema(value_type = forms::BattleshipGrid))]
    pub(super) grid: &'t RawValue,
}

/// A Kakuro.
#[derive(Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema))]
#[serde(deny_unknown_fields)]
pub struct KakuroPuzzle<'t> {
    #[serde(default)]
    id: PuzzleId,
    #[serde(borrow)]
    #[cfg_attr(feature = "server", schema(value_type = forms::KakuroGrid))]
    pub(super) grid: &'t RawValue,
}

/// A board, with ships to check.
#[derive(Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Placement<'t> {
    #[serde(default)]
    id: PuzzleId,
    #[serde(borrow)]
    #[cfg_attr(feature = "server", schema(value_type = forms::BattleshipGrid))]
    pub(super) grid: &'t RawValue,
    /// The ships. Fixed ones may be left out.
    #[cfg_attr(feature = "server", schema(value_type = Vec<crate::Cell>))]
    pub(super) placements: &'t RawValue,
}

/// A Kakuro, with digits to check.
#[derive(Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Fill<'t> {
    #[serde(default)]
    id: PuzzleId,
    #[serde(borrow)]
    #[cfg_attr(feature = "server", schema(value_type = forms::KakuroGrid))]
    pub(super) grid: &'t RawValue,
    #[cfg_attr(feature = "server", schema(value_type = Vec<forms::DigitRow>))]
    pub(super) digits: &'t RawValue,
}

/// A Kakuro, with the digits entered so far, if any.
#[derive(Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Attempt<'t> {
    #[serde(default)]
    id: PuzzleId,
    #[serde(borrow)]
    #[cfg_attr(feature = "server", schema(value_type = forms::KakuroGrid))]
    pub(super) grid: &'t RawValue,
    #[cfg_attr(feature = "server", schema(value_type = Option<Vec<forms::DigitRow>>))]
    pub(super) digits: Option<&'t RawValue>,
}

/// A contestant's output for HDU 3338.
#[derive(Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// The judge's input.
    pub(super) input: String,
    /// The output to judge.
    pub(super) output: String,
}

/// The caller's name for a puzzle. It comes back as it is written.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema))]
#[serde(untagged, try_from = "&RawValue")]
enum PuzzleId {
    #[default]
    #[serde(skip)]
    Checked,
    Text(String),
    Number(f64),
}

impl TryFrom<&RawValue> for PuzzleId {
    type Error = &'static str;

    fn try_from(id: &RawValue) -> Result<Self, Self::Error> {
        if is_id(id) { Ok(Self::Checked) } else { Err("`id` must be a string or a number") }
    }
}

pub fn is_id(value: &RawValue) -> bool {
    value.get().starts_with(|first| matches!(first, '"' | '-' | '0'..='9'))
}

/// A clue that needs no escaping. A side that is missing, null or 0 has no sum.
#[derive(Deserialize)]
#[cfg_attr(feature = "server", derive(ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Sums {
    #[cfg_attr(feature = "server", schema(value_type = Option<u64>, maximum = 4294967295_u32))]
    pub(super) down: Option<f64>,
    #[cfg_attr(feature = "server", schema(value_type = Option<u64>, maximum = 4294967295_u32))]
    pub(super) across: Option<f64>,
}

/// `number` if it is whole and not negative, however JSON writes it: `3`, `3.0` or `3e0`.
pub fn whole<T: TryFrom<u64>>(number: f64) -> Option<T> {
    T::try_from(number as u64).ok().filter(|_| number as u64 as f64 == number)
}

/// Reads all of `source` as an object with these `fields`.
pub fn object<'t, T: Deserialize<'t>>(source: &Source<'t>, fields: &str) -> Result<T, Problem> {
    // serde would also take an array of the fields' values.
    let text = source.text.trim_ascii_start();
    if !text.starts_with('{') {
        let detail = format!("expected a JSON object with {fields}, found {}", excerpt(text));
        return Err(source.place(text, malformed(detail)));
    }
    serde_json::from_str(source.text).map_err(|error| bad_json(source, &error))
}

/// Words an error in the JSON of `source`, with its place in the body.
#[cold]
pub fn bad_json(source: &Source<'_>, error: &serde_json::Error) -> Problem {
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
    let mut quotes = memchr::memmem::find_iter(source.text.as_bytes(), br#"\""#);
    if cause == "invalid escape"
        || !error.is_data() && quotes.any(|at| !source.text[..at].ends_with('\\'))
    {
        detail += r": double each backslash (`4\\3`), or write a clue as `4/3` or ";
        detail += r#"{"down": 4, "across": 3}"#;
    }
    malformed(detail).on_line(source.line + error.line().saturating_sub(1))
}

/// What the grid's visitor takes. It builds no tree, so these types only describe it.
#[cfg(feature = "server")]
mod forms {
    use serde::Deserialize;
    use utoipa::ToSchema;

    /// `*` is sea, `o` floating ice, `#` an iceberg and `S` a ship that is already placed.
    #[derive(Deserialize, ToSchema)]
    #[serde(untagged)]
    pub enum BattleshipGrid {
        Rows(Vec<BattleshipRow>),
        /// Rows with line breaks between them.
        Text(String),
    }

    /// A string of symbols, or an array of them.
    #[derive(Deserialize, ToSchema)]
    #[serde(untagged)]
    pub enum BattleshipRow {
        Text(String),
        Cells(Vec<Symbol>),
    }

    /// One symbol. Where the options make digits the symbols, it may be a number.
    #[derive(Deserialize, ToSchema)]
    #[serde(untagged)]
    pub enum Symbol {
        Text(String),
        Digit(u8),
    }

    /// `#` is a block, `.` a blank, a digit a given, and `down\across` a clue, with a missing
    /// side left empty.
    #[derive(Deserialize, ToSchema)]
    #[serde(untagged)]
    pub enum KakuroGrid {
        Rows(Vec<KakuroRow>),
        /// Rows with line breaks between them, a puzz.link URL or a pzprv3 file.
        Text(String),
    }

    /// A string of tokens with spaces between them, or an array of cells.
    #[derive(Deserialize, ToSchema)]
    #[serde(untagged)]
    pub enum KakuroRow {
        Text(String),
        Cells(Vec<Option<KakuroCell>>),
    }

    /// A token, a given or a clue. 0, -1 or null may be a grid's own symbol for a block or a blank.
    #[derive(Deserialize, ToSchema)]
    #[serde(untagged)]
    pub enum KakuroCell {
        Token(String),
        Number(i8),
        Clue(super::Sums),
    }

    /// A digit for each filled blank, and null for every other cell; or a string such as `_ 9 7`.
    /// Any other whole number is a violation.
    #[derive(Deserialize, ToSchema)]
    #[serde(untagged)]
    pub enum DigitRow {
        Cells(Vec<Option<isize>>),
        Text(String),
    }
}
