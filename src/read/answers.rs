//! Answers that come to be checked: placements, digits and a student's output.

use serde::de::{Error, MapAccess, SeqAccess};

use super::json::GridField;
use super::lines::{Separators, breaks, offset};
use super::shape::{Fault, Seed, Shape, each_field, required};
use super::sheet::{Grammar, Notation};
use super::source::{Form, Source};
use super::{Reader, Symbols, Tokens, counted, invalid, is_json, malformed};
use crate::battleship::Board;
use crate::kakuro::{Digits, Puzzle};
use crate::problem::{Problem, excerpt};
use crate::{Budget, Cell, Grid, Interrupted};

impl Reader<Symbols> {
    /// Reads `{"grid", "placements"}`. A placement may lie off the board.
    pub fn placed(&self, json: &str, budget: &Budget) -> Result<(Board, Vec<Cell>), Problem> {
        let grid = GridField { reader: self, json, budget, fault: &Fault::default() };
        read(json, grid.fault, Pair(["grid", "placements"], &grid, Placements(&grid)))
    }
}

impl Reader<Tokens> {
    /// Reads `{"grid", "digits"}`. A null becomes 0, and a whole number other than 1 to 9
    /// becomes `u8::MAX`. The two grids may differ in shape.
    pub fn filled(&self, json: &str, budget: &Budget) -> Result<(Puzzle, Digits), Problem> {
        let grid = GridField { reader: self, json, budget, fault: &Fault::default() };
        let (kakuro, digits) =
            read(json, grid.fault, Pair(["grid", "digits"], &grid, Fill(&grid)))?;
        Ok((kakuro.puzzle, digits))
    }

    /// Reads a puzzle in any form, with the `digits` that its JSON object may have.
    pub fn attempted(
        &self,
        text: &str,
        budget: &Budget,
    ) -> Result<(Puzzle, Option<Digits>), Problem> {
        if is_json(text) && text.contains(r#""digits""#) {
            return self.filled(text, budget).map(|(puzzle, digits)| (puzzle, Some(digits)));
        }
        match &self.split(text, budget)?[..] {
            [source] => Ok((self.parse(source, budget)?.puzzle, None)),
            many => Err(malformed(format!("send one puzzle, not {}", many.len()))),
        }
    }
}

/// Reads `{"input", "output"}`.
pub fn submission(json: &str) -> Result<(String, String), Problem> {
    read(json, &Fault::default(), Pair(["input", "output"], Text, Text))
}

fn read<'t, First: Shape<'t>, Second: Shape<'t>>(
    json: &'t str,
    fault: &Fault,
    pair: Pair<First, Second>,
) -> Result<(First::Value, Second::Value), Problem> {
    if !is_json(json) {
        return Err(malformed(format!("the input is not JSON: send {}", pair.outline())));
    }
    fault.read(&Source::whole(json, Form::Json), pair)
}

/// An object with just these two fields.
struct Pair<First, Second>([&'static str; 2], First, Second);

impl<First, Second> Pair<First, Second> {
    fn outline(&self) -> String {
        format!(r#"an object {{"{}": …, "{}": …}}"#, self.0[0], self.0[1])
    }
}

impl<'de, First: Shape<'de>, Second: Shape<'de>> Shape<'de> for Pair<First, Second> {
    type Value = (First::Value, Second::Value);
    const EXPECTED: &'static str = "an object";

    fn array<A: SeqAccess<'de>>(self, _: A) -> Result<Self::Value, A::Error> {
        Err(Error::custom(format_args!("expected {}, found an array", self.outline())))
    }

    fn object<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        let (names, mut shapes, mut values) = (self.0, (Some(self.1), Some(self.2)), (None, None));
        each_field(fields, [names[0], names[1], "id"], |index, fields| {
            if index == 2 {
                fields.next_value::<serde::de::IgnoredAny>()?;
            } else if let Some(shape) = shapes.0.take_if(|_| index == 0) {
                values.0 = Some(fields.next_value_seed(Seed(shape))?);
            } else if let Some(shape) = shapes.1.take() {
                values.1 = Some(fields.next_value_seed(Seed(shape))?);
            }
            Ok(())
        })?;
        Ok((required(values.0, names[0])?, required(values.1, names[1])?))
    }
}

struct Text;

impl Shape<'_> for Text {
    type Value = String;
    const EXPECTED: &'static str = "the text of a file as one string";

    fn text<E: Error>(self, text: &str) -> Result<String, E> {
        Ok(text.trim_start_matches('\u{feff}').into())
    }
}

struct Placements<'a, G>(&'a GridField<'a, G>);

impl<'de, G: Grammar> Shape<'de> for Placements<'_, G> {
    type Value = Vec<Cell>;
    const EXPECTED: &'static str = r#"`placements` as an array of {"row", "col"}"#;

    fn array<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<Cell>, A::Error> {
        let (GridField { reader, budget, fault, .. }, mut cells) = (self.0, Vec::new());
        while let Some((row, col)) =
            items.next_element_seed(Seed(Pair(["row", "col"], Index, Index)))?
        {
            if cells.len() >= reader.limits.max_cells {
                return fault.keep(Err(reader.limits.too_many_cells().within("`placements`")));
            }
            fault.keep(budget.spend(16).map_err(Problem::from))?;
            cells.push(Cell { row, col });
        }
        Ok(cells)
    }
}

struct Index;

impl Shape<'_> for Index {
    type Value = usize;
    const EXPECTED: &'static str = "a row or column as a whole number from 0";

    fn number<E: Error>(self, number: &str) -> Result<usize, E> {
        number.parse().map_err(|_| Self::unexpected(excerpt(number)))
    }
}

struct Fill<'a>(&'a GridField<'a, Tokens>);

impl<'de> Shape<'de> for Fill<'_> {
    type Value = Digits;
    const EXPECTED: &'static str = "`digits` as an array of rows";

    fn array<A: SeqAccess<'de>>(self, rows: A) -> Result<Digits, A::Error> {
        let fault = self.0.fault;
        let (digits, cols) =
            self.0.rows(&Numerals, rows).inspect_err(|_| fault.within("`digits`"))?;
        fault.keep(
            Grid::new(cols, digits).map_err(|error| invalid(error.to_string()).within("`digits`")),
        )
    }
}

/// How the cells of a fill are written.
struct Numerals;

impl Notation for Numerals {
    type Value = u8;
    type Store = Vec<u8>;

    #[inline]
    fn value(&self, token: &str) -> Option<u8> {
        match token {
            "null" => Some(0),
            _ => digit(token),
        }
    }

    fn advice(&self, _: &str) -> String {
        "write a digit, or null where there is none".into()
    }

    fn store(&self, _: &str, _: usize) -> Vec<u8> {
        Vec::new()
    }

    fn push(digits: &mut Vec<u8>, digit: u8) {
        digits.push(digit);
    }
}

/// 0 for `_`, and `u8::MAX` for a whole number that is no digit.
#[inline]
fn digit(token: &str) -> Option<u8> {
    // One test for both, since they come in no order that a processor can predict.
    if let &[byte] = token.as_bytes()
        && let value @ 0..=9 =
            if byte == b'_' { 0 } else { byte.wrapping_sub(b'1').saturating_add(1) }
    {
        return Some(value);
    }
    let number = token.strip_prefix('-').unwrap_or(token);
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(u8::MAX)
}

/// What an output says of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A fill, with 0 for `_` and `u8::MAX` for a whole number other than 1 to 9.
    Fill(Digits),
    /// That there is no solution.
    NoSolution,
    /// Nothing that can be read: why, and on which line.
    Unreadable(String),
}

/// A student's output, read as judges do: any whitespace divides cells.
#[derive(Clone, Debug)]
pub struct JudgeOutput<'t> {
    rest: &'t str,
    /// The line on which `rest` starts, from 1.
    line: usize,
}

impl<'t> JudgeOutput<'t> {
    /// Starts at its first case.
    pub fn new(text: &'t str) -> Self {
        let mut output = Self { rest: text, line: 1 };
        output.advance(text);
        output
    }

    /// Whether any text is left.
    pub fn has_more(&self) -> bool {
        !self.rest.is_empty()
    }

    /// Reads the answer to the next case, whose grid has this size.
    pub fn next_answer(
        &mut self,
        rows: usize,
        cols: usize,
        budget: &Budget,
    ) -> Result<Claim, Interrupted> {
        let mut lines = Separators::Whitespace.lines(self.rest);
        if gives_up(self.rest) {
            lines.next();
            self.advance(lines.rest);
            return Ok(Claim::NoSolution);
        }
        let (mut digits, mut rest) = (Vec::new(), self.rest);
        let mut tokens = self.rest.split_ascii_whitespace().take(rows.saturating_mul(cols));
        let stray = loop {
            let Some(token) = tokens.next() else { break None };
            let Some(digit) = digit(token) else { break Some(token) };
            let end = offset(rest, token) + token.len();
            budget.spend(end)?;
            rest = &rest[end..];
            digits.push(digit);
        };
        // A fill that stops within a later line has a cell too many or too few.
        let read = &self.rest[..offset(self.rest, rest)];
        let is_whole = digits.len() == rows.saturating_mul(cols)
            && (rest
                .trim_start_matches([' ', '\t'])
                .chars()
                .next()
                .is_none_or(|next| "\r\n".contains(next))
                || breaks(read) == 0);
        if is_whole && let Ok(digits) = Grid::new(cols, digits) {
            self.advance(rest);
            return Ok(Claim::Fill(digits));
        }

        // Give up as many lines as the grid has rows, and the next case may still be read.
        let mut fault = None;
        for _ in 0..rows {
            let Some(line) = lines.peek().filter(|line| !gives_up(line)) else { break };
            lines.next();
            budget.spend(line.len())?;
            let cells = line.split_ascii_whitespace().count();
            fault = fault.or_else(|| match stray {
                Some(token) if offset(self.rest, token) < offset(self.rest, lines.rest) => {
                    Some((token, format!("{} is neither a digit nor `_`", excerpt(token))))
                }
                _ => (cells != cols)
                    .then(|| (line, format!("the row has {}, not {cols}", counted(cells, "cell")))),
            });
        }
        let (part, why) = fault.unwrap_or_else(|| {
            (lines.rest, format!("the answer ends before its {}", counted(rows, "row")))
        });
        let line = self.line + breaks(&self.rest[..offset(self.rest, part)]);
        self.advance(lines.rest);
        Ok(Claim::Unreadable(format!("line {line}: {why}")))
    }

    /// Moves to the first thing in `rest`, an end of the text.
    fn advance(&mut self, rest: &'t str) {
        let rest = rest.trim_start_matches(|letter| Separators::Whitespace.is_filler(letter));
        self.line += breaks(&self.rest[..offset(self.rest, rest)]);
        self.rest = rest;
    }
}

fn gives_up(text: &str) -> bool {
    const WORDS: &str = "no solution";
    text.trim_ascii_start()
        .get(..WORDS.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(WORDS))
}
