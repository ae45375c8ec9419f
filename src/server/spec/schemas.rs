//! The shapes that are read or written by hand for speed, and so have no type of their own.
#![expect(dead_code, reason = "these types are only described")]

use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, Ref, RefOr, Schema, Type};

use crate::Cell;
use crate::api::{BattleshipAnswer, FailedItem, KakuroAnswer, Timing};

pub type Schemas = Vec<(String, RefOr<Schema>)>;
pub type Named = fn(&mut Schemas) -> Ref;

/// Adds the schema of `T` and all that it refers to.
pub fn named<T: ToSchema>(schemas: &mut Schemas) -> Ref {
    schemas.push((T::name().into(), T::schema()));
    T::schemas(schemas);
    Ref::from_schema_name(T::name())
}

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

#[derive(ToSchema)]
pub struct BattleshipPuzzles(Vec<BattleshipPuzzle>);

#[derive(ToSchema)]
pub struct KakuroPuzzles(Vec<KakuroPuzzle>);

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

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum BattleshipItem<'w> {
    Answer(Box<BattleshipAnswer<'w>>),
    Error(FailedItem),
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum KakuroItem<'w> {
    Answer(Box<KakuroAnswer<'w>>),
    Error(FailedItem),
}

#[derive(ToSchema)]
pub struct BattleshipBatch<'w> {
    /// An answer or an error for each board, in order.
    results: Vec<BattleshipItem<'w>>,
    /// How many of them are errors.
    failed: usize,
    timing: Timing,
}

#[derive(ToSchema)]
pub struct KakuroBatch<'w> {
    /// An answer or an error for each puzzle, in order.
    results: Vec<KakuroItem<'w>>,
    /// How many of them are errors.
    failed: usize,
    timing: Timing,
}

#[derive(ToSchema)]
pub struct Health {
    /// Always `ok`.
    status: String,
    /// The version of crossrun.
    version: String,
}
