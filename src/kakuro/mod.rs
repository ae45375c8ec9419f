//! Kakuro: fill each blank with 1 to 9 so that every run adds up to its clue.
//!
//! ```
//! use crossrun::Budget;
//! use crossrun::kakuro::{self, Outcome, Puzzle, Rules, Square};
//!
//! let clue = |down, across| Square::Wall { down, across };
//! let puzzle = Puzzle::new(3, [
//!     Square::BLOCK, clue(4, 0), clue(6, 0),
//!     clue(0, 3), Square::Blank, Square::Blank,
//!     clue(0, 7), Square::Blank, Square::Blank,
//! ])?;
//! let budget = Budget::unlimited();
//! let Outcome::Solved(mut solution) = kakuro::solve(&puzzle, Rules::Classic, &budget)? else {
//!     panic!("it has a solution");
//! };
//! assert_eq!(solution.digits().cells(), [0, 0, 0, 0, 1, 2, 0, 3, 4]);
//! assert_eq!(solution.alternative(&budget)?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod auto;
mod bits;
mod check;
mod classic;
mod conflict;
mod generate;
mod link;
mod puzzle;
mod repairs;
mod repeats;
mod runs;
mod shrink;
mod slips;
mod solve;
mod teach;
mod wording;

pub use answer::{Clue, Conflict, Digits, Fallback, FallbackCause, Repair, Rules};
pub use auto::{Ambiguity, Auto, AutoError, solve_auto};
pub use check::{FillReport, check};
pub use generate::{Recipe, generate};
pub use puzzle::{InvalidPuzzle, Puzzle, PuzzleBuilder, Square};
pub use solve::{Outcome, Solution, find_solution, solve};
pub use teach::{Difficulty, Hint, Level, Step, Technique, difficulty, hint, steps};
