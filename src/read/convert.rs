//! The standard ways to get a puzzle from text and from serde.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::battleship::Symbols;
use super::grammar::{Context, Grammar};
use super::kakuro::Tokens;
use super::limits::Limits;
use super::reader::Reader;
use super::source::only;
use crate::Budget;
use crate::battleship::Board;
use crate::kakuro::Puzzle;
use crate::problem::Problem;

/// Reads one board in any form, with the usual symbols and no limit.
impl FromStr for Board {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        parse(Symbols::default(), text)
    }
}

/// Reads one puzzle in any form, with no limit.
impl FromStr for Puzzle {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        Ok(parse(Tokens, text)?.puzzle)
    }
}

/// Reads what `grid` may hold in a request: an array of rows, or one string.
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        deserialize(&Symbols::default(), input)
    }
}

/// Reads what `grid` may hold in a request: an array of rows, or one string.
impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(deserialize(&Tokens, input)?.puzzle)
    }
}

fn parse<G: Grammar>(grammar: G, text: &str) -> Result<G::Puzzle, Problem> {
    let reader = Reader { grammar, limits: Limits::NONE };
    let budget = Budget::unlimited();
    reader.parse(&only(reader.split(text, &budget)?)?, &budget)
}

fn deserialize<'de, G: Grammar, D: Deserializer<'de>>(
    grammar: &G,
    input: D,
) -> Result<G::Puzzle, D::Error> {
    let read = Context::run(grammar, Limits::NONE, &Budget::unlimited(), |context| {
        Ok(context.visit_grid("", input))
    });
    read.map_err(Error::custom)??.and_then(G::puzzle).map_err(Error::custom)
}
