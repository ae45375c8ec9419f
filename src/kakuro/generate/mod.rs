//! Makes puzzles from a seed.
//!
//! A classic puzzle starts as a [`layout`] of walls. Its fill is then [`refine`]d until the
//! techniques of the level finish the puzzle, which also proves that it has one solution. If an
//! easier level finishes it too, single digits are changed until that is no longer so.

mod fill;
mod layout;
mod refine;

use fastrand::Rng;

use super::{Level, Puzzle, Rules, difficulty};
use crate::problem::{Code, Problem, Result};
use crate::{Budget, Grid, random};
use fill::{Fill, clued};
use layout::Layout;

/// The judge writes a sum in three digits.
const LARGEST_SUM: u16 = 999;
/// The work after which a request for a classic puzzle is given up. It is many times the usual.
const MOST_WORK: u64 = 100_000_000;
const MOST_WORK_PER_CELL: u64 = 50_000;
/// How many changes are tried on a puzzle that is too easy, before starting again.
const HARDENING_TRIES: usize = 300;

/// What kind of puzzle to make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The height, with the top row of clues.
    pub rows: usize,
    /// The width, with the left column of clues.
    pub cols: usize,
    /// Classic for a newspaper's puzzle, or repeats for a case of HDU 3338.
    pub rules: Rules,
    /// Under classic rules: the level that the puzzle is to have.
    pub level: Level,
    /// With repeats: the chance, from 0 to 1, that an inner cell is a wall.
    pub block_share: f64,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { rows: 11, cols: 11, rules: Rules::Classic, level: Level::Medium, block_share: 0.2 }
    }
}

/// Makes a puzzle. Within a version, a recipe and a seed give the same one on every machine.
///
/// A classic puzzle has exactly one solution, no givens, and runs of 2 to 9 cells. Its blanks are
/// connected, are at least 60% of the inner cells, and look the same when turned by half. A puzzle
/// with repeats has a solution, and sums of at most three digits.
///
/// Fails with [`Code::InvalidOption`] if a size or share is out of range, and with
/// [`Code::CannotGenerate`] if a fixed amount of work finds no puzzle of the level.
///
/// ```
/// use crossrun::Budget;
/// use crossrun::kakuro::{self, Level, Recipe};
///
/// let budget = Budget::unlimited();
/// let recipe = Recipe { level: Level::Hard, ..Recipe::default() };
/// let puzzle = kakuro::generate(&recipe, "2027-01-02", &budget)?;
/// assert_eq!(kakuro::difficulty(&puzzle, &budget)?.level, Level::Hard);
/// # Ok::<(), crossrun::problem::Problem>(())
/// ```
pub fn generate(recipe: &Recipe, seed: &str, budget: &Budget) -> Result<Puzzle> {
    let rng = &mut random::seeded(seed);
    match recipe.rules {
        Rules::Classic => classic(recipe, rng, budget),
        Rules::Repeats => with_repeats(recipe, rng, budget),
    }
}

fn with_repeats(recipe: &Recipe, rng: &mut Rng, budget: &Budget) -> Result<Puzzle> {
    let Recipe { rows, cols, block_share, .. } = *recipe;
    random::check_size(rows, cols, 2..=usize::MAX)?;
    random::check_share("the share of blocks", block_share)?;
    let mut digits = vec![0; rows * cols];
    let mut down_sums = vec![0; cols];
    for line in digits.chunks_exact_mut(cols).skip(1) {
        let mut across = 0;
        for (cell, down) in line.iter_mut().zip(&mut down_sums).skip(1) {
            budget.spend(2)?;
            let digit = rng.u16(1..=9);
            (across, *down) = (across + digit, *down + digit);
            if rng.f64() < block_share || across.max(*down) > LARGEST_SUM {
                (across, *down) = (0, 0);
            } else {
                *cell = digit as u8;
            }
        }
    }
    Ok(clued(&Grid::new(cols, digits).expect("its size was checked"), budget)?)
}

fn classic(recipe: &Recipe, rng: &mut Rng, budget: &Budget) -> Result<Puzzle> {
    let Recipe { rows, cols, level, .. } = *recipe;
    random::check_size(rows, cols, 3..=1000)?;
    let until = budget.spent() + MOST_WORK + MOST_WORK_PER_CELL * (rows * cols) as u64;
    while budget.spent() < until {
        let Some(mut layout) = Layout::draw(rows, cols, rng, budget)? else { continue };
        Fill::new(&mut layout.digits, budget)?.scramble(rng)?;
        if refine::refine(&mut layout, level.technique(), rng, budget)?
            && let Some(puzzle) = harden(Fill::new(&mut layout.digits, budget)?, level, rng)?
        {
            return Ok(puzzle);
        }
    }
    let detail = format!(
        "no {level} puzzle of {rows} x {cols} was found: try a larger grid, another level or \
         another seed"
    );
    Err(Problem::new(Code::CannotGenerate, detail))
}

/// Changes a fill whose puzzle is at most of `level` until it is of that level. A change is kept if
/// the puzzle still has one solution and has not become too hard.
fn harden(mut fill: Fill<'_>, level: Level, rng: &mut Rng) -> Result<Option<Puzzle>> {
    let blanks = Vec::from_iter(fill.marks.open_cells());
    for _ in 0..HARDENING_TRIES {
        let puzzle = clued(fill.digits, fill.marks.budget)?;
        match difficulty(&puzzle, fill.marks.budget) {
            Ok(found) if found.level == level => return Ok(Some(puzzle)),
            Ok(found) if found.level < level => {}
            Err(problem) if problem.code != Code::NotUnique => return Err(problem),
            _ => fill.undo(),
        }
        fill.change(blanks[random::below(rng, blanks.len())], rng);
    }
    Ok(None)
}
