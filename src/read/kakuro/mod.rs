//! The grammar of Kakuro: one token a cell.

mod dialect;
mod spaced;
mod token;

use super::body::{KakuroPuzzle, object};
use super::grammar::Grammar;
use super::limits::Limits;
use super::pzpr;
use super::source::Source;
use super::wording::invalid;
use crate::kakuro::{InvalidPuzzle, Puzzle, PuzzleBuilder, Rules, Square};
use crate::problem::Problem;
use crate::{Budget, Cell, Grid};
use dialect::{Dialect, is_symbol, marked_clue};
use token::{JUDGE_TOKEN, square};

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
#[derive(Debug)]
pub struct Squares {
    builder: PuzzleBuilder,
    /// Whether every one was in the judge's tokens.
    is_judge: bool,
    /// The rules that their form implies otherwise.
    rules: Option<Rules>,
    /// Made when the first token needs it.
    dialect: Option<Box<Dialect>>,
}

impl Squares {
    fn check_dialect(&self, cols: usize) -> Result<(), Problem> {
        self.dialect.as_ref().map_or(Ok(()), |dialect| dialect.check(&self.builder, cols))
    }
}

impl Grammar for Tokens {
    type Cell = Square;
    type Puzzle = Kakuro;
    type Store = Squares;
    const BORDER: usize = 1;

    fn clue_mark(top: &str) -> Option<char> {
        // What follows the first sum. A 0 or a -1 may be a block.
        let mut pieces = top.split_inclusive(|letter: char| !letter.is_ascii_digit());
        let sum = pieces.find(|piece| piece.contains(|digit| matches!(digit, '2'..='9')))?;
        sum.chars().next_back().filter(|_| !top.contains(['\\', '/']))
    }

    fn is_cell(&self, token: &str) -> bool {
        square(token.as_bytes()).is_some()
    }

    fn is_mark(&self, letter: char) -> bool {
        matches!(letter, '\\' | '/' | '#' | 'x' | 'X' | '.' | '_')
    }

    fn has_empty_blanks<'t>(grid: &str, mut tokens: impl Iterator<Item = &'t str>) -> bool {
        let corner = tokens.next();
        memchr::memchr2(b'.', b'_', grid.as_bytes()).is_none()
            && !tokens
                .any(|token| Some(token) != corner && !Self.is_cell(token) && is_symbol(token))
    }

    fn fits_top_row(token: &str) -> bool {
        let known = square(token.as_bytes()).map(|(square, _)| square);
        let square = known.or_else(|| marked_clue(token).map(|(clue, _)| clue));
        !matches!(square, Some(Square::Blank | Square::Wall { across: 1.., .. })) || token == "-1"
    }

    fn store(text: &str, max_cells: usize) -> Squares {
        let start = &text.as_bytes()[..text.len().min(32)];
        let is_judge = start.windows(JUDGE_TOKEN).any(|token| token == b"XXXXXXX");
        let mut builder = PuzzleBuilder::default();
        builder.reserve(max_cells.min(1 + text.len() / if is_judge { JUDGE_TOKEN + 1 } else { 2 }));
        Squares { builder, is_judge: true, rules: None, dialect: None }
    }

    #[inline(always)]
    fn push(&self, squares: &mut Squares, token: &str, cell: Cell) -> Result<(), String> {
        let (square, is_judge) = match square(token.as_bytes()) {
            Some(known) if !token.is_empty() => known,
            _ => {
                let dialect = squares.dialect.get_or_insert_default();
                (dialect.square(token, cell, &squares.builder)?, false)
            }
        };
        squares.builder.push(square);
        squares.is_judge &= is_judge;
        Ok(())
    }

    fn push_clue(squares: &mut Squares, down: u32, across: u32) -> bool {
        squares.builder.push(Square::Wall { down, across });
        squares.is_judge = false;
        true
    }

    fn push_clean(
        &self,
        squares: &mut Squares,
        row: &str,
        is_escaped: bool,
        max_cells: usize,
        budget: &Budget,
    ) -> Option<usize> {
        let builder = &mut squares.builder;
        let start = builder.len();
        let max_len = start + max_cells;
        let Some(is_judge) = spaced::push_row(builder, row.as_bytes(), is_escaped, max_len, budget)
        else {
            builder.resize(start);
            return None;
        };
        squares.is_judge &= is_judge;
        Some(squares.builder.len() - start)
    }

    fn shared(
        source: &Source<'_>,
        limits: Limits,
        budget: &Budget,
    ) -> Result<(Squares, usize), Problem> {
        let (builder, cols) = pzpr::kakuro(source, limits, budget)?;
        Ok((Squares { builder, is_judge: false, rules: Some(Rules::Classic), dialect: None }, cols))
    }

    fn grid_field<'t>(source: &Source<'t>) -> Result<&'t str, Problem> {
        Ok(object::<KakuroPuzzle<'_>>(source, "`grid`")?.grid.get())
    }

    fn cells(squares: Squares, cols: usize) -> Result<Grid<Square>, Problem> {
        squares.check_dialect(cols)?;
        Ok(Grid::new(cols, squares.builder.squares().collect())?)
    }

    fn puzzle(squares: Squares, cols: usize) -> Result<Kakuro, Problem> {
        squares.check_dialect(cols)?;
        let implied_rules = squares.is_judge.then_some(Rules::Repeats).or(squares.rules);
        let (error, fits_swapped) = match squares.builder.build_or_try_swapped(cols) {
            Ok(puzzle) => return Ok(Kakuro { puzzle, implied_rules }),
            Err(failure) => failure,
        };
        Err(match error {
            InvalidPuzzle::ClueWithoutRun(cell, direction) if fits_swapped => invalid(format!(
                "the {direction} clue at {cell} has no run, and the clues only fit the other way \
                 round, as if written across first: write each as down\\across"
            ))
            .at(cell),
            InvalidPuzzle::BadGiven(cell)
            | InvalidPuzzle::ClueWithoutRun(cell, _)
            | InvalidPuzzle::NoClues(cell) => invalid(error.to_string()).at(cell),
            InvalidPuzzle::Shape(shape) => shape.into(),
        })
    }
}
