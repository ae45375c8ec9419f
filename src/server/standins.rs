//! The request bodies, until the reader derives them.
#![expect(dead_code, reason = "these types are only described")]

use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, Type};

use crate::Cell;

/// `*` is sea, `o` floating ice, `#` an iceberg and `S` a ship that is already placed.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum BattleshipGrid {
    Rows(Vec<BattleshipRow>),
    /// Rows with line breaks between them.
    Text(String),
}

/// A string of symbols, or an array of them.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum BattleshipRow {
    Text(String),
    Cells(Vec<Symbol>),
}

/// One symbol. Where the options make digits the symbols, it may be a number.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Symbol {
    Text(String),
    Digit(u8),
}

/// `#` is a block, `.` a blank, a digit a given, and `down\across` a clue, with a missing side left empty.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum KakuroGrid {
    Rows(Vec<KakuroRow>),
    /// Rows with line breaks between them, a puzz.link URL or a pzprv3 file.
    Text(String),
}

/// A string of tokens with spaces between them, or an array of cells.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum KakuroRow {
    Text(String),
    Cells(Vec<KakuroCell>),
}

/// A token, a given, or a clue that needs no escaping.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum KakuroCell {
    Token(String),
    Given(u8),
    Clue(Sums),
}

/// A side that is missing, null or 0 has no clue.
#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Sums {
    down: Option<u32>,
    across: Option<u32>,
}

#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BattleshipPuzzle {
    grid: BattleshipGrid,
}

#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct KakuroPuzzle {
    grid: KakuroGrid,
}

#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    grid: BattleshipGrid,
    /// The ships. Fixed ones may be left out.
    placements: Vec<Cell>,
}

#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Fill {
    grid: KakuroGrid,
    #[schema(schema_with = digits)]
    digits: (),
}

/// No type of Rust's will do: any whole number is read, and a wrong one is a violation.
fn digits() -> ArrayBuilder {
    let digit =
        ObjectBuilder::new().schema_type(SchemaType::from_iter([Type::Integer, Type::Null]));
    let description = "A digit for each filled blank, and null for every other cell.";
    ArrayBuilder::new().items(ArrayBuilder::new().items(digit)).description(Some(description))
}

#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// The judge's input.
    input: String,
    /// The output to judge.
    output: String,
}

pub use Fill as Attempt;
