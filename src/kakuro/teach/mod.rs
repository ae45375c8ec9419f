//! Solves classic Kakuro as a person does, to grade it and to teach it.
//!
//! Each [`technique`] narrows the pencil [`marks`] of one run. To [`grade`] a puzzle is to find the
//! easiest that finish it. The [`tutor`] chooses the next digit for a [`position`], by the easiest
//! [`proof`], which [`wording`] turns into sentences.

mod grade;
mod marks;
mod position;
mod proof;
mod technique;
mod tutor;
mod wording;

use serde::Serialize;

pub use grade::Difficulty;
pub(super) use marks::Marks;
pub use technique::{Level, Technique};

use super::check::wrong_shape;
use super::{Clue, Digits, Puzzle, Rules, find_solution};
use crate::problem::{Code, Problem, Result, invalid};
use crate::{Budget, Cell};
use tutor::Tutor;

/// One digit, and how to find it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Step {
    /// The row of the cell.
    pub row: usize,
    /// The column of the cell.
    pub col: usize,
    /// The digit that goes there.
    pub digit: u8,
    /// The level of `technique`.
    pub level: Level,
    /// The hardest technique that it uses.
    pub technique: Technique,
    /// With the digits placed so far these force the digit, even if every other clue is erased.
    pub clues: Vec<Clue>,
    /// The reasoning, in a puzzler's words. `r2c3` is the cell at row 2, column 3.
    pub message: String,
}

/// What to tell somebody who is part of the way through a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Hint {
    /// Every entry is right, and there is more to do.
    Step {
        /// The easiest next digit.
        step: Step,
    },
    /// Some entries are not the solution's.
    Mistake {
        /// Their cells, in reading order.
        wrong: Vec<Cell>,
    },
    /// The puzzle is solved.
    Complete,
}

/// Grades a classic puzzle. Fails with [`Code::NoSolution`] or [`Code::NotUnique`] unless it has
/// exactly one solution.
pub fn difficulty(puzzle: &Puzzle, budget: &Budget) -> Result<Difficulty> {
    only_solution(puzzle, budget)?;
    Ok(grade::grade(Marks::new(puzzle, budget)?)?)
}

/// A step for each blank, in an order that a person could follow. Fails as [`difficulty`] does.
pub fn steps(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Step>> {
    let solution = only_solution(puzzle, budget)?;
    let mut tutor = Tutor::new(puzzle, &solution, |_| false, budget)?;
    Ok(std::iter::from_fn(|| tutor.step().transpose()).collect::<Result<_, _>>()?)
}

/// The hint for somebody who has entered `digits`, in which 0 is a cell not filled yet. Givens may
/// be left out. Fails as [`difficulty`] does, or if `digits` has another shape than the puzzle.
pub fn hint(puzzle: &Puzzle, digits: Option<&Digits>, budget: &Budget) -> Result<Hint> {
    if let Some(fault) = digits.and_then(|digits| wrong_shape(puzzle, digits)) {
        return Err(invalid(fault));
    }
    let solution = only_solution(puzzle, budget)?;
    let entry = |cell: usize| digits.map_or(0, |digits| digits.cells()[cell]);
    let is_wrong = |&cell: &usize| entry(cell) != 0 && entry(cell) != solution.cells()[cell];
    let wrong = (0..solution.cells().len()).filter(is_wrong);
    let wrong = Vec::from_iter(wrong.map(|at| solution.cell_at(at)));
    if !wrong.is_empty() {
        return Ok(Hint::Mistake { wrong });
    }
    let mut tutor = Tutor::new(puzzle, &solution, |cell| entry(cell) > 0, budget)?;
    Ok(tutor.step()?.map_or(Hint::Complete, |step| Hint::Step { step }))
}

fn only_solution(puzzle: &Puzzle, budget: &Budget) -> Result<Digits> {
    let Some(mut solution) = find_solution(puzzle, Rules::Classic, budget)? else {
        let detail = "the puzzle has no solution without repeats: solve it to see the conflict";
        return Err(Problem::new(Code::NoSolution, detail));
    };
    let Some(other) = solution.alternative(budget)? else { return Ok(solution.digits().clone()) };
    let mut pairs = other.cells().iter().zip(solution.digits().cells());
    let cell = other.cell_at(pairs.position(|(a, b)| a != b).expect("the fills differ"));
    let detail = format!("the puzzle has several solutions, which differ at {cell}");
    Err(Problem::new(Code::NotUnique, detail).at(cell))
}
