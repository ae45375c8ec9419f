//! A contestant's output for HDU 3338.

use super::lines::{breaks, head, is_space, offset, skip_whitespace};
use super::{Separators, Source};
use crate::kakuro::Digits;
use crate::problem::{counted, excerpt};
use crate::{Budget, Interrupted};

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
        Self { rest: Source::object(text).part(trimmed(text)) }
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
        let cells = rows.saturating_mul(cols);
        let mut digits = Vec::new();
        let mut end = 0;
        for token in text.split_ascii_whitespace().take(cells) {
            let Some(digit) = digit(token) else { break };
            budget.spend(4)?;
            digits.push(digit);
            end = offset(text, token) + token.len();
        }
        // A fill that stops within a later line has a cell too many or too few.
        let (read, rest) = text.split_at(end);
        let next = rest.trim_start_matches([' ', '\t']).chars().next();
        let is_whole = digits.len() == cells
            && (matches!(next, None | Some('\n' | '\r')) || breaks(read) == 0);
        let (claim, rest) = match Digits::new(cols, digits) {
            Ok(digits) if is_whole => (Claim::Fill(digits), rest),
            _ if gives_up(text) => {
                (Claim::NoSolution, text.trim_start_matches(|it| !matches!(it, '\n' | '\r')))
            }
            _ => self.unreadable(rows, cols),
        };
        self.rest = self.rest.part(trimmed(rest));
        Ok(claim)
    }

    /// Names the first fault in as many lines as the grid has rows. The next case may still be
    /// read from what follows them.
    fn unreadable(&self, rows: usize, cols: usize) -> (Claim, &'t str) {
        let mut lines = Separators::except(|_| true).lines(self.rest.text);
        let mut fault = None;
        for _ in 0..rows {
            let Some(line) = lines.peek().filter(|line| !gives_up(line)) else { break };
            lines.next();
            fault = fault.or_else(|| Some(line).zip(row_fault(line, cols)));
        }
        let cut_short = format!("the answer ends before its {}", counted(rows, "row"));
        let (part, why) = fault.unwrap_or((lines.rest, cut_short));
        (Claim::Unreadable(format!("line {}: {why}", self.rest.part(part).line)), lines.rest)
    }
}

/// `text` from the first thing that can be seen.
fn trimmed(text: &str) -> &str {
    skip_whitespace(text).trim_start_matches(|it: char| it.is_ascii_whitespace() || is_space(it))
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
    head(text.trim_ascii_start(), WORDS.len()).eq_ignore_ascii_case(WORDS)
}
