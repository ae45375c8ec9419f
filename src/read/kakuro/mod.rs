//! The grammar of Kakuro: one token a cell.

mod dialect;
mod spaced;
mod token;

use super::body::{KakuroPuzzle, object};
use super::grammar::{Draft, Grammar};
use super::limits::Limits;
use super::pzpr;
use super::source::Source;
use crate::kakuro::{InvalidPuzzle, Puzzle, PuzzleBuilder, Rules, Square};
use crate::problem::{Result, invalid};
use crate::{Budget, Cell, Grid};
use dialect::{Dialect, dashed_clue, is_symbol, marked_clue};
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
    /// `Repeats` for as long as every one is in the judge's tokens.
    rules: Option<Rules>,
    dialect: Dialect,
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
        let next = sum.chars().next_back().filter(|_| !top.contains(['\\', '/']))?;
        // A sum that ends its clue has the mark before it, as in `0,4`.
        Some(if matches!(next, ' ' | '\t' | ')') { ',' } else { next })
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
        let square = known.or_else(|| Some(dashed_clue(token).or(marked_clue(token))?.0));
        !matches!(square, Some(Square::Blank | Square::Wall { across: 1.., .. })) || token == "-1"
    }

    fn store(text: &str, max_cells: usize) -> Squares {
        let start = &text.as_bytes()[..text.len().min(32)];
        let is_judge = start.windows(JUDGE_TOKEN).any(|token| token == b"XXXXXXX");
        let mut builder = PuzzleBuilder::default();
        builder.reserve(max_cells.min(1 + text.len() / if is_judge { JUDGE_TOKEN + 1 } else { 2 }));
        Squares { builder, rules: Some(Rules::Repeats), dialect: Dialect::default() }
    }

    #[inline(always)]
    fn push(&self, squares: &mut Squares, token: &str, cell: Cell) -> Result<(), String> {
        let (square, is_judge) = match square(token.as_bytes()) {
            Some(known) => known,
            None => (squares.dialect.square(token, cell, &squares.builder)?, false),
        };
        squares.dialect.has_empty_fields |= token.is_empty();
        squares.builder.push(square);
        squares.rules.take_if(|_| !is_judge);
        Ok(())
    }

    fn push_clue(squares: &mut Squares, down: u32, across: u32) -> bool {
        squares.builder.push(Square::Wall { down, across });
        squares.rules = None;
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
        squares.rules.take_if(|_| !is_judge);
        Some(squares.builder.len() - start)
    }

    fn shared(source: &Source<'_>, limits: Limits, budget: &Budget) -> Result<Draft<Self>> {
        let (builder, cols) = pzpr::kakuro(source, limits, budget)?;
        Ok((Squares { builder, rules: Some(Rules::Classic), dialect: Dialect::default() }, cols))
    }

    fn grid_field<'t>(source: &Source<'t>) -> Result<&'t str> {
        Ok(object::<KakuroPuzzle<'_>>(source, "`grid`")?.grid.0.get())
    }

    fn cells((squares, cols): Draft<Self>) -> Result<Grid<Square>> {
        squares.dialect.check(&squares.builder, cols)?;
        Ok(Grid::new(cols, squares.builder.squares().collect())?)
    }

    fn puzzle((squares, cols): Draft<Self>) -> Result<Kakuro> {
        squares.dialect.check(&squares.builder, cols)?;
        let (error, fits_swapped) = match squares.builder.build_or_try_swapped(cols) {
            Ok(puzzle) => return Ok(Kakuro { puzzle, implied_rules: squares.rules }),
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
