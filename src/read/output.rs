//! A contestant's output for HDU 3338.

use super::lines::{Separators, breaks, offset, skip_whitespace};
use super::source::Source;
use crate::kakuro::Digits;
use crate::problem::{counted, excerpt};
use crate::{Budget, Grid, Interrupted};

/// 0 for `_`, and `u8::MAX` for a whole number that is no digit.
#[inline]
pub fn digit(token: &str) -> Option<u8> {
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

/// A contestant's output, read as judges do: any whitespace divides cells.
#[derive(Clone, Debug)]
pub struct JudgeOutput<'t> {
    rest: Source<'t>,
}

impl<'t> JudgeOutput<'t> {
    /// Starts at its first case.
    pub fn new(text: &'t str) -> Self {
        let mut output = Self { rest: Source::object(text) };
        output.advance(text);
        output
    }

    /// Whether any text is left.
    pub fn has_more(&self) -> bool {
        !self.rest.text.is_empty()
    }

    /// Reads the answer to the next case, whose grid has this size.
    pub fn next_answer(
        &mut self,
        rows: usize,
        cols: usize,
        budget: &Budget,
    ) -> Result<Claim, Interrupted> {
        let text = self.rest.text;
        if gives_up(text) {
            self.advance(text.trim_start_matches(|letter| !matches!(letter, '\n' | '\r')));
            return Ok(Claim::NoSolution);
        }
        let mut digits = Vec::new();
        let mut rest = text;
        for token in text.split_ascii_whitespace().take(rows.saturating_mul(cols)) {
            let Some(digit) = digit(token) else { break };
            let end = offset(rest, token) + token.len();
            budget.spend(end)?;
            rest = &rest[end..];
            digits.push(digit);
        }
        // A fill that stops within a later line has a cell too many or too few.
        let read = &text[..offset(text, rest)];
        let next = rest.trim_start_matches([' ', '\t']).chars().next();
        let is_whole = digits.len() == rows.saturating_mul(cols)
            && (matches!(next, None | Some('\n' | '\r')) || breaks(read) == 0);
        if is_whole && let Ok(digits) = Grid::new(cols, digits) {
            self.advance(rest);
            return Ok(Claim::Fill(digits));
        }

        Ok(self.skip_unreadable(rows, cols))
    }

    /// Gives up as many lines as the grid has rows, so that the next case may still be read, and
    /// names their first fault.
    fn skip_unreadable(&mut self, rows: usize, cols: usize) -> Claim {
        let mut lines = Separators::WHITESPACE.lines(self.rest.text);
        let mut fault = None;
        for _ in 0..rows {
            let Some(line) = lines.peek().filter(|line| !gives_up(line)) else { break };
            lines.next();
            fault = fault.or_else(|| Some(line).zip(row_fault(line, cols)));
        }
        let (part, why) = fault.unwrap_or_else(|| {
            (lines.rest, format!("the answer ends before its {}", counted(rows, "row")))
        });
        let line = self.rest.part(part).line;
        self.advance(lines.rest);
        Claim::Unreadable(format!("line {line}: {why}"))
    }

    /// Moves to the first thing in `rest`, an end of the text.
    fn advance(&mut self, rest: &'t str) {
        let rest = skip_whitespace(rest)
            .trim_start_matches(|letter| Separators::WHITESPACE.is_filler(letter));
        self.rest = self.rest.part(rest);
    }
}

fn row_fault(line: &str, cols: usize) -> Option<String> {
    let tokens = line.split_ascii_whitespace();
    if let Some(stray) = tokens.clone().find(|token| digit(token).is_none()) {
        return Some(format!("{} is neither a digit nor `_`", excerpt(stray)));
    }
    let cells = tokens.count();
    (cells != cols).then(|| format!("the row has {}, not {cols}", counted(cells, "cell")))
}

fn gives_up(text: &str) -> bool {
    const WORDS: &str = "no solution";
    text.trim_ascii_start()
        .get(..WORDS.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(WORDS))
}
