//! The value of `grid`. Rows and cells go straight onto a sheet, with no tree in between.

use std::fmt;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::outline::after;
use crate::problem::{Problem, Result, invalid};
use crate::read::body::{Sums, bad_json, whole};
use crate::read::grammar::{Draft, Grammar, Reader};
use crate::read::lines::is_indent;
use crate::read::sheet::Sheet;
use crate::read::source::{Source, only};
use crate::{Budget, ShapeError};

impl<G: Grammar> Reader<G> {
    /// Reads the grid that is `json`, a slice of `source`.
    pub(crate) fn grid(
        &self,
        source: &Source<'_>,
        json: &str,
        budget: &Budget,
    ) -> Result<Draft<G>> {
        let sheet = || Sheet::new(self, json, budget);
        if let Some(draft) = after(json, "[").and_then(|rows| clean_rows(rows, sheet())) {
            return Ok(draft);
        }
        let mut input = serde_json::Deserializer::from_str(json);
        let mut visitor = GridVisitor { sheet: sheet(), level: Level::Grid, outcome: None };
        match (input.deserialize_any(&mut visitor).and_then(|()| input.end()), visitor.outcome) {
            (Err(error), None | Some(Ok(_))) => Err(bad_json(&source.part(json), &error)),
            (_, Some(outcome)) => outcome,
            (_, None) => visitor.sheet.finish(),
        }
    }

    /// Reads a grid that came as one string.
    fn string_grid(&self, text: &str, budget: &Budget) -> Result<Draft<G>> {
        if text.trim_ascii().is_empty() {
            return Err(ShapeError::Empty.into());
        }
        let draft =
            self.split_text(text).and_then(|sources| self.text_puzzle(&only(sources)?, budget));
        // Its lines are not lines of the body.
        draft.map_err(|problem| Problem { line: None, ..problem }.within("`grid`"))
    }
}

/// The fast way through the usual `["…", …]` and `[["…", …], …]`, from within the first bracket:
/// 8 ms against serde's 29 for a million cells. Anything else, and any fault, is left to serde.
fn clean_rows<G: Grammar>(mut rest: &str, mut sheet: Sheet<'_, G>) -> Option<Draft<G>> {
    let mut spaced = Vec::new();
    loop {
        let row;
        (row, rest) = match after(rest, "\"") {
            Some(text) => {
                let end = memchr::memchr(b'"', text.as_bytes())?;
                (&text[..end], &text[end + 1..])
            }
            None => join_cells(after(rest, "[")?, &mut spaced)?,
        };
        sheet.push_clean(row, true).then(|| sheet.end_row())?.ok()?;
        let Some(more) = after(rest, ",") else { break };
        rest = more;
    }
    after(after(rest, "]")?, "")?.is_empty().then(|| sheet.finish())?.ok()
}

/// Writes the inside of an array of strings as one row, with a space after each, and gives that
/// row and what follows the array. A string that is empty or has a space would not stay one cell.
fn join_cells<'s, 't>(json: &'t str, row: &'s mut Vec<u8>) -> Option<(&'s str, &'t str)> {
    // These bound the copy, and the time between two polls of the budget.
    const MAX_ROW_BYTES: usize = 1 << 20;
    const MAX_CELL_BYTES: usize = 64;
    let mut rest = after(json, "\"")?.as_bytes();
    row.clear();
    while row.len() < MAX_ROW_BYTES {
        let len = rest.iter().take(MAX_CELL_BYTES).position(|byte| matches!(byte, b'"' | b' '));
        let (cell, end) = rest.split_at(len.filter(|&len| len > 0)?);
        cell.iter().for_each(|&byte| row.push(byte));
        row.push(b' ');
        rest = match end {
            [b'"', b',', b'"', next @ ..] | [b'"', b',', b' ', b'"', next @ ..] => next,
            _ => {
                let end = json[json.len() - end.len()..].strip_prefix('"')?;
                match after(end, ",") {
                    Some(next) => after(next, "\"")?.as_bytes(),
                    None => return str::from_utf8(row).ok().zip(after(end, "]")),
                }
            }
        };
    }
    None
}

/// What the next value must be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Grid,
    Row,
    Cell,
}

struct GridVisitor<'a, G: Grammar> {
    sheet: Sheet<'a, G>,
    level: Level,
    /// What stopped the reading, since serde's errors carry only words; or a grid that came whole.
    outcome: Option<Result<Draft<G>>>,
}

impl<G: Grammar> GridVisitor<'_, G> {
    /// Keeps the problem, if there is one, and stops serde.
    #[inline]
    fn keep<E: Error>(&mut self, result: Result<()>) -> Result<(), E> {
        result.map_err(|problem| {
            self.outcome = Some(Err(problem));
            E::custom("stopped")
        })
    }

    /// Takes a value that can only be a cell.
    #[inline]
    fn token<E: Error>(&mut self, token: &str) -> Result<(), E> {
        if self.level != Level::Cell {
            return Err(E::invalid_type(Unexpected::Other(token), &self));
        }
        let pushed = self.sheet.push(token);
        self.keep(pushed)
    }
}

impl<'de, G: Grammar> DeserializeSeed<'de> for &mut GridVisitor<'_, G> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de, G: Grammar> Visitor<'de> for &mut GridVisitor<'_, G> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            Level::Grid => write!(f, "`grid` as an array of rows or as one string"),
            Level::Row => write!(f, "row {} as a string or an array", self.sheet.next.row),
            Level::Cell => write!(f, "a cell at {}", self.sheet.next),
        }
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        let pushed = match self.level {
            Level::Cell => self.sheet.push(text.trim_matches(is_indent)),
            Level::Row => self.sheet.push_row(text.trim_end_matches(['\n', '\r'])),
            Level::Grid => {
                self.outcome = Some(self.sheet.reader.string_grid(text, self.sheet.budget));
                Ok(())
            }
        };
        self.keep(pushed)
    }

    #[inline]
    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.token(itoa::Buffer::new().format(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.token(itoa::Buffer::new().format(number))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.token(&number.to_string())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.token("null")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let level = self.level;
        self.level = match level {
            Level::Grid => Level::Row,
            Level::Row => Level::Cell,
            Level::Cell => return Err(Error::invalid_type(Unexpected::Seq, &self)),
        };
        while let Some(()) = items.next_element_seed(&mut *self)? {}
        self.level = level;
        let ended = if level == Level::Row { self.sheet.end_row() } else { Ok(()) };
        self.keep(ended)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        if self.level != Level::Cell {
            return Err(Error::invalid_type(Unexpected::Map, &self));
        }
        let Sums { down, across } = Sums::deserialize(MapAccessDeserializer::new(fields))?;
        let cell = self.sheet.next;
        let pushed = match [down, across].map(|sum| sum.map_or(Some(0), whole)) {
            [Some(down), Some(across)] => self.sheet.push_clue(down, across),
            _ => {
                let detail = format!("a sum at {cell} is not a whole number up to {}", u32::MAX);
                Err(invalid(detail).at(cell))
            }
        };
        self.keep(pushed)
    }
}
