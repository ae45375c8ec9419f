//! Answers that come to be checked, with their puzzles.

use serde::Deserialize;

use super::battleship::Symbols;
use super::body::{Attempt, Fill, Placement, Submission, object, whole};
use super::grammar::{Draft, Grammar, Reader};
use super::json::{self, outline};
use super::kakuro::Tokens;
use super::output::digit;
use super::source::{Form, Source, only};
use crate::battleship::Board;
use crate::kakuro::{Digits, Puzzle};
use crate::problem::{Result, malformed};
use crate::{Budget, Cell};

impl Reader<Symbols> {
    /// Reads `{"grid", "placements"}`. A placement may lie off the board.
    pub fn placed(&self, json: &str, budget: &Budget) -> Result<(Board, Vec<Cell>)> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "an object with `row` and `col`")]
        struct Ship {
            row: f64,
            col: f64,
        }

        let source = Source::object(json);
        let exact = || {
            let Placement { grid, placements, .. } = object(&source, "`grid` and `placements`")?;
            Ok((grid.0.get(), placements.0.get()))
        };
        let misshapen =
            || malformed("each of `placements` needs `row` and `col`, as whole numbers from 0");
        let guessed = outline::grid_and(json, r#""placements""#);
        outline::read_guessed(guessed, exact, |(grid, placements)| {
            let board = self.field(&source, grid, budget)?;
            // serde would take `[1, 2]` for an object, though it could as well mean x and y.
            if placements.matches('[').nth(1).is_some() {
                return Err(misshapen());
            }
            let mut cells = Vec::new();
            json::each_item(&source.part(placements), |Ship { row, col }| {
                self.limits.check_cells(cells.len() + 1).map_err(|it| it.within("`placements`"))?;
                let (row, col) = whole(row).zip(whole(col)).ok_or_else(misshapen)?;
                cells.push(Cell { row, col });
                Ok(budget.spend(16)?)
            })?;
            Ok((board, cells))
        })
    }
}

impl Reader<Tokens> {
    /// Reads `{"grid", "digits"}`. A null becomes 0, and a whole number other than 1 to 9
    /// becomes `u8::MAX`. The two grids may differ in shape.
    pub fn filled(&self, json: &str, budget: &Budget) -> Result<(Puzzle, Digits)> {
        let source = Source::object(json);
        let exact = || {
            let Fill { grid, digits, .. } = object(&source, "`grid` and `digits`")?;
            Ok((grid.0.get(), digits.0.get()))
        };
        outline::read_guessed(outline::grid_and(json, r#""digits""#), exact, |(grid, digits)| {
            let puzzle = self.field(&source, grid, budget)?.puzzle;
            Ok((puzzle, self.digits(Numerals { zero: u8::MAX }, &source, digits, budget)?))
        })
    }

    /// Reads one puzzle in any form, with the `digits` that its JSON object may have. Among
    /// those a 0 is a cell not filled yet, as a null is.
    pub fn attempted(&self, text: &str, budget: &Budget) -> Result<(Puzzle, Option<Digits>)> {
        let source = only(self.split(text, budget)?)?;
        if source.form != Form::Json {
            return Ok((self.parse(&source, budget)?.puzzle, None));
        }
        let Attempt { grid, digits, .. } = object(&source, "`grid`")?;
        let puzzle = self.field(&source, grid.0.get(), budget)?.puzzle;
        let digits =
            digits.map(|json| self.digits(Numerals { zero: 0 }, &source, json.0.get(), budget));
        Ok((puzzle, digits.transpose()?))
    }

    fn digits(
        &self,
        numerals: Numerals,
        source: &Source<'_>,
        json: &str,
        budget: &Budget,
    ) -> Result<Digits> {
        if outline::after(json, "[").is_none() {
            return Err(source.place(json, malformed("`digits` must be an array of rows")));
        }
        let reader = Reader { grammar: numerals, limits: self.limits };
        reader.field(source, json, budget).map_err(|problem| problem.within("`digits`"))
    }
}

impl<G: Grammar> Reader<G> {
    /// Reads the grid that is `json`, a part of `source`.
    fn field(&self, source: &Source<'_>, json: &str, budget: &Budget) -> Result<G::Puzzle> {
        G::puzzle(self.grid(source, json, budget)?)
    }
}

/// Reads `{"input", "output"}`.
pub fn submission(json: &str) -> Result<(String, String)> {
    let Submission { input, output } = object(&Source::object(json), "`input` and `output`")?;
    let unmarked = |text: String| text.strip_prefix('\u{feff}').map(String::from).unwrap_or(text);
    Ok((unmarked(input), unmarked(output)))
}

/// How the cells of a fill are written.
struct Numerals {
    /// What a written 0 becomes: an empty cell in an attempt, but a bad digit in a fill to check.
    zero: u8,
}

impl Grammar for Numerals {
    type Cell = u8;
    type Puzzle = Digits;
    type Store = Vec<u8>;

    fn store(_: &str, _: usize) -> Vec<u8> {
        Vec::new()
    }

    #[inline]
    fn push(&self, digits: &mut Vec<u8>, token: &str, _: Cell) -> Result<(), String> {
        let digit = match token {
            "null" => Some(0),
            "0" => Some(self.zero),
            _ => digit(token),
        };
        digits.push(digit.ok_or("write a digit, or null where there is none")?);
        Ok(())
    }

    fn cells((digits, cols): Draft<Self>) -> Result<Digits> {
        Ok(Digits::new(cols, digits)?)
    }

    fn puzzle(draft: Draft<Self>) -> Result<Digits> {
        Self::cells(draft)
    }
}
