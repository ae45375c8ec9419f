//! Answers that come to be checked, with their puzzles.

use serde::Deserialize;

use super::body::{Attempt, Fill, Placement, Submission, object, whole};
use super::json::{self, Cursor};
use super::output::digit;
use super::source::only;
use super::{Form, Grammar, Notation, Reader, Sheet, Source, Symbols, Tokens};
use crate::battleship::Board;
use crate::kakuro::{Digits, Puzzle};
use crate::problem::{Result, malformed};
use crate::{Budget, Cell};

impl Reader<Symbols> {
    /// Reads `{"grid", "placements"}`. A placement may lie off the board.
    pub fn placed(&self, json: &str, budget: &Budget) -> Result<(Board, Vec<Cell>)> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Ship {
            row: f64,
            col: f64,
        }

        const MISSHAPEN: &str =
            "each of `placements` needs `row` and `col`, as whole numbers from 0";
        let placements = |json: &mut Cursor| {
            let mut cells = Vec::new();
            json.expect("[", "`placements` as an array")?;
            json.items("]", |json| {
                // serde would take `[1, 2]` for an object, though it could as well mean x and y.
                if !json.is_at("{") {
                    return Err(json.fault(MISSHAPEN));
                }
                let Ship { row, col } = json.value()?;
                let (row, col) = whole(row).zip(whole(col)).ok_or_else(|| json.fault(MISSHAPEN))?;
                cells.push(Cell { row, col });
                self.limits.check_cells(cells.len()).map_err(|it| it.within("`placements`"))?;
                Ok(budget.spend(16)?)
            })?;
            Ok(cells)
        };
        let fields = &["grid", "placements"];
        let (grid, cells) =
            self.request::<Placement, _>(&Source::object(json), fields, placements, budget)?;
        Ok((Symbols::puzzle(grid)?, cells.ok_or(malformed("missing field `placements`"))?))
    }
}

impl Reader<Tokens> {
    /// Reads `{"grid", "digits"}`. A null becomes 0, and a whole number other than 1 to 9
    /// becomes `u8::MAX`. The two grids may differ in shape.
    pub fn filled(&self, json: &str, budget: &Budget) -> Result<(Puzzle, Digits)> {
        let numerals = Numerals { zero: u8::MAX };
        let (puzzle, digits) = self.with_digits::<Fill>(&Source::object(json), numerals, budget)?;
        Ok((puzzle, digits.ok_or(malformed("missing field `digits`"))?))
    }

    /// Reads one puzzle in any form, with the `digits` that its JSON object may have. Among
    /// those a 0 is a cell not filled yet, as a null is.
    pub fn attempted(&self, text: &str, budget: &Budget) -> Result<(Puzzle, Option<Digits>)> {
        let source = only(self.split(text, budget)?)?;
        match source.form {
            Form::Json => self.with_digits::<Attempt>(&source, Numerals { zero: 0 }, budget),
            _ => Ok((self.parse(&source, budget)?.puzzle, None)),
        }
    }

    fn with_digits<'t, Body: Deserialize<'t>>(
        &self,
        source: &Source<'t>,
        numerals: Numerals,
        budget: &Budget,
    ) -> Result<(Puzzle, Option<Digits>)> {
        let digits = |json: &mut Cursor| {
            if json.take("null") {
                return Ok(None);
            }
            json.expect("[", "`digits` as an array of rows")?;
            let rows = json::rows(json, Sheet::new(&numerals, "", self.limits, budget));
            let digits = rows.and_then(|(digits, cols)| Ok(Digits::new(cols, digits)?));
            digits.map(Some).map_err(|problem| problem.within("`digits`"))
        };
        let (grid, digits) =
            self.request::<Body, _>(source, &["grid", "digits"], digits, budget)?;
        Ok((Tokens::puzzle(grid)?.puzzle, digits.flatten()))
    }
}

/// Reads `{"input", "output"}`.
pub fn submission(json: &str) -> Result<(String, String)> {
    let Submission { input, output } = object(&Source::object(json), &["input", "output"])?;
    let unmarked = |text: String| text.strip_prefix('\u{feff}').map(String::from).unwrap_or(text);
    Ok((unmarked(input), unmarked(output)))
}

/// How the cells of a fill are written.
struct Numerals {
    /// What a written 0 becomes: an empty cell in an attempt, but a bad digit in a fill to check.
    zero: u8,
}

impl Notation for Numerals {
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
}
