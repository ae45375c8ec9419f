//! The operations on Battleship boards.

mod check;
mod generate;
mod solve;

pub use check::check;
pub use generate::GenerateOptions;
pub use solve::{BattleshipAnswer, Renames, SolveOptions};
