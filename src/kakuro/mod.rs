//! Kakuro.

mod answer;
mod puzzle;
mod runs;

pub use answer::{Clue, Conflict, Digits, Fallback, FallbackCause, Rules};
pub use puzzle::{InvalidPuzzle, Puzzle, PuzzleBuilder, Square};
