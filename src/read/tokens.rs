//! The grammar of Kakuro: one token a cell.

use super::sheet::{Grammar, Limits, Notation};
use super::source::Source;
use super::{invalid, pzpr, spaced};
use crate::Budget;
use crate::kakuro::{InvalidPuzzle, Puzzle, PuzzleBuilder, Rules, Square};
use crate::problem::Problem;

/// The length of each of the judge's tokens.
pub const JUDGE_TOKEN: usize = 7;
/// No token is longer, so a long one is refused without being read.
pub const MAX_TOKEN: usize = 64;

/// The tokens of a Kakuro.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tokens;

/// A Kakuro, with what its form says of its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kakuro {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// `Repeats` for a grid wholly in the judge's tokens; `Classic` for a link or pzprv3 file.
    pub implied_rules: Option<Rules>,
}

/// The squares so far.
pub struct Squares {
    pub builder: PuzzleBuilder,
    /// Whether every one was in the judge's tokens.
    pub is_judge: bool,
}

/// What `token` means, and whether it is one of the judge's.
#[inline]
pub fn square(token: &[u8]) -> Option<(Square, bool)> {
    let is_all = |marks: &[u8]| token.iter().all(|byte| marks.contains(byte));
    let square = match *token {
        [] | [b'.'] => Square::Blank,
        [digit @ b'1'..=b'9'] => Square::Given(digit - b'0'),
        _ if token.len() > MAX_TOKEN => return None,
        [b'.' | b'_', ..] => is_all(b"._").then_some(Square::Blank)?,
        _ => match token.iter().position(|byte| b"\\/".contains(byte)) {
            Some(slash) => {
                Square::Wall { down: sum(&token[..slash])?, across: sum(&token[slash + 1..])? }
            }
            None => is_all(b"#xX").then_some(Square::BLOCK)?,
        },
    };
    Some((square, token.len() == JUDGE_TOKEN && token[0] != b'_'))
}

/// One side of a clue; 0 if it is missing.
fn sum(side: &[u8]) -> Option<u32> {
    if side.iter().all(|byte| b"xX".contains(byte)) {
        return Some(0);
    }
    side.iter().try_fold(0u32, |sum, &byte| {
        sum.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?)
    })
}

/// Checks the squares, and names the place of any fault.
pub fn build(
    builder: PuzzleBuilder,
    cols: usize,
    implied_rules: Option<Rules>,
) -> Result<Kakuro, Problem> {
    let puzzle =
        builder.build_or_try_swapped(cols).map_err(|(error, fits_swapped)| match error {
            InvalidPuzzle::ClueWithoutRun(cell, direction) if fits_swapped => invalid(format!(
                "the {direction} clue at {cell} has no run, and the clues only fit the other way \
             round, as if written across first: write each as down\\across"
            ))
            .at(cell),
            InvalidPuzzle::BadGiven(cell)
            | InvalidPuzzle::ClueWithoutRun(cell, _)
            | InvalidPuzzle::NoClues(cell) => invalid(error.to_string()).at(cell),
            InvalidPuzzle::Shape(_) => invalid(error.to_string()),
        })?;
    Ok(Kakuro { puzzle, implied_rules })
}

impl Notation for Tokens {
    type Value = (Square, bool);
    type Store = Squares;

    #[inline]
    fn value(&self, token: &str) -> Option<Self::Value> {
        square(token.as_bytes())
    }

    fn clue(&self, down: u32, across: u32) -> Option<Self::Value> {
        Some((Square::Wall { down, across }, false))
    }

    fn advice(&self, token: &str) -> String {
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        match token.split_once(['\\', '/']) {
            Some((down, across)) if is_number(down) && is_number(across) => {
                format!("the sum is too large; it can be at most {}", u32::MAX)
            }
            None if is_number(token) => {
                r"a given is 1 to 9; write `.` for a blank, `#` for a block, and a clue as down\across".into()
            }
            _ => r"unknown token; write `#` for a block, `.` for a blank, 1 to 9 for a given, or a clue as down\across".into(),
        }
    }

    fn store(&self, text: &str, max_cells: usize) -> Squares {
        let start = &text.as_bytes()[..text.len().min(32)];
        let is_judge = start.windows(JUDGE_TOKEN).any(|token| token == b"XXXXXXX");
        let mut builder = PuzzleBuilder::default();
        builder.reserve(max_cells.min(1 + text.len() / if is_judge { JUDGE_TOKEN + 1 } else { 2 }));
        Squares { builder, is_judge: true }
    }

    #[inline]
    fn push(squares: &mut Squares, (square, is_judge): Self::Value) {
        squares.builder.push(square);
        squares.is_judge &= is_judge;
    }

    fn push_clean(
        &self,
        squares: &mut Squares,
        row: &str,
        is_escaped: bool,
        room: usize,
        budget: &Budget,
    ) -> Option<usize> {
        let start = squares.builder.len();
        let is_judge = spaced::push_row(
            &mut squares.builder,
            row.as_bytes(),
            is_escaped,
            start + room,
            budget,
        );
        if is_judge.is_none() {
            squares.builder.resize(start);
        }
        squares.is_judge &= is_judge?;
        Some(squares.builder.len() - start)
    }
}

impl Grammar for Tokens {
    type Puzzle = Kakuro;
    type Cell = Square;
    const BORDER: usize = 1;

    fn cell((square, _): (Square, bool)) -> Square {
        square
    }

    fn cells(read: Kakuro) -> crate::Grid<Square> {
        read.puzzle.squares()
    }

    fn is_mark(&self, letter: char) -> bool {
        matches!(letter, '\\' | '/' | '#' | 'x' | 'X' | '.' | '_')
    }

    fn has_empty_blanks(&self, grid: &str) -> bool {
        memchr::memchr2(b'.', b'_', grid.as_bytes()).is_none()
    }

    fn is_top_row(&self, row: &str) -> bool {
        self.tokens(row).all(|token| !matches!(self.value(token), Some((Square::Blank, _))))
    }

    fn build(squares: Squares, cols: usize) -> Result<Kakuro, Problem> {
        build(squares.builder, cols, squares.is_judge.then_some(Rules::Repeats))
    }

    fn shared(source: &Source<'_>, limits: Limits, budget: &Budget) -> Result<Kakuro, Problem> {
        pzpr::kakuro(source, limits, budget)
    }
}
