//! The grammar of Kakuro: one token a cell.

mod dialect;
mod spaced;
mod token;

use dialect::{Dialect, is_symbol, own_clue};
use token::{JUDGE_TOKEN, square};

use super::lines::offset;
use super::{Draft, Grammar, Limits, Notation, Source, pzpr};
use crate::kakuro::{InvalidPuzzle, Puzzle, PuzzleBuilder, Rules, Square};
use crate::problem::{Result, invalid};
use crate::{Budget, Cell, Grid};

/// How a grid writes its blanks is judged from this many of its tokens.
const SAMPLE: usize = 10_000;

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

impl Notation for Tokens {
    type Store = Squares;

    fn clue_mark(top: &str) -> Option<char> {
        // What follows the first sum. A 0 or a -1 may be a block.
        let mut numbers = top.split(|letter: char| !letter.is_ascii_digit());
        let sum = numbers.find(|number| number.parse().is_ok_and(|sum: u32| sum > 1))?;
        let next = top[offset(top, sum) + sum.len()..].chars().next().unwrap_or(' ');
        // A sum that ends its clue has the mark before it, as in `0,4`.
        let mark = if matches!(next, ' ' | '\t' | ')') { ',' } else { next };
        (!top.contains(['\\', '/'])).then_some(mark)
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

    fn push_clue(squares: &mut Squares, down: u32, across: u32) -> Result<(), String> {
        squares.builder.push(Square::Wall { down, across });
        squares.rules = None;
        Ok(())
    }

    fn push_clean(
        &self,
        Squares { builder, rules, .. }: &mut Squares,
        row: &str,
        is_escaped: bool,
        max_cells: usize,
    ) -> Option<usize> {
        let start = builder.len();
        let Some(is_judge) =
            spaced::push_row(builder, row.as_bytes(), is_escaped, start + max_cells)
        else {
            builder.resize(start);
            return None;
        };
        rules.take_if(|_| !is_judge);
        Some(builder.len() - start)
    }
}

impl Grammar for Tokens {
    type Cell = Square;
    type Puzzle = Kakuro;
    const BORDER: usize = 1;

    fn is_cell(&self, token: &str) -> bool {
        square(token.as_bytes()).is_some()
    }

    fn is_mark(&self, letter: char) -> bool {
        matches!(letter, '\\' | '/' | '#' | 'x' | 'X' | '.' | '_')
    }

    fn has_empty_blanks<'t>(tokens: impl Iterator<Item = &'t str>) -> bool {
        let mut corner = None;
        !tokens.take(SAMPLE).any(|token| {
            let is_own = token != *corner.get_or_insert(token) && !Self.is_cell(token);
            token.starts_with(['.', '_']) || is_own && is_symbol(token)
        })
    }

    fn fits_top_row(token: &str) -> bool {
        let known = square(token.as_bytes()).map(|(square, _)| square);
        let square = known.or_else(|| Some(own_clue(token)?.0));
        !matches!(square, Some(Square::Blank | Square::Wall { across: 1.., .. })) || token == "-1"
    }

    fn shared(source: &Source, limits: Limits, budget: &Budget) -> Result<Draft<Self>> {
        let (builder, cols) = pzpr::kakuro(source, limits, budget)?;
        Ok((Squares { builder, rules: Some(Rules::Classic), dialect: Dialect::default() }, cols))
    }

    fn cells((squares, cols): Draft<Self>) -> Result<Grid<Square>> {
        squares.dialect.check(&squares.builder, cols)?;
        Ok(Grid::new(cols, squares.builder.squares().collect())?)
    }

    fn puzzle((squares, cols): Draft<Self>) -> Result<Kakuro> {
        squares.dialect.check(&squares.builder, cols)?;
        let built = squares.builder.build_or_try_swapped(cols);
        let puzzle = built.map_err(|(error, fits_swapped)| {
            let mut problem = invalid(error.to_string());
            if fits_swapped {
                problem.detail += "; the clues only fit the other way round, as if written across \
                                   first: write each as down\\across";
            }
            match error {
                InvalidPuzzle::ClueWithoutRun(cell, _) | InvalidPuzzle::NoClues(cell) => {
                    problem.at(cell)
                }
                _ => problem,
            }
        })?;
        Ok(Kakuro { puzzle, implied_rules: squares.rules })
    }
}
