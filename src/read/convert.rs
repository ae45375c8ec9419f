//! The standard ways to get a puzzle from text and from serde.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::source::only;
use super::{Grammar, Limits, Reader, Symbols, Tokens};
use crate::Budget;
use crate::battleship::Board;
use crate::kakuro::Puzzle;
use crate::problem::{Problem, Result};

/// Reads one board in any form, with the usual symbols and no limit.
impl FromStr for Board {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self> {
        parse(Symbols::default(), text)
    }
}

/// Reads one puzzle in any form, with no limit.
impl FromStr for Puzzle {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self> {
        Ok(parse(Tokens, text)?.puzzle)
    }
}

/// Reads what `grid` may hold in a request: an array of rows, or one string.
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        deserialize(input)
    }
}

/// Reads what `grid` may hold in a request: an array of rows, or one string.
impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        deserialize(input)
    }
}

fn parse<G: Grammar>(grammar: G, text: &str) -> Result<G::Puzzle> {
    let reader = Reader { grammar, limits: Limits::NONE };
    let budget = Budget::unlimited();
    reader.parse(&only(reader.split(text, &budget)?)?, &budget)
}

fn deserialize<'de, T: FromStr<Err = Problem>, D: Deserializer<'de>>(
    input: D,
) -> Result<T, D::Error> {
    let grid = serde_json::Value::deserialize(input)?;
    format!(r#"{{"grid":{grid}}}"#).parse().map_err(Error::custom)
}
