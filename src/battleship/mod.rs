//! Battleship placement (HDU 5093): put as many ships as possible on sea, so that no two share a
//! row or a column unless an iceberg lies between them.
//!
//! ```
//! use crossrun::battleship::{self, Board, Tile::*};
//! use crossrun::{Budget, Grid};
//!
//! let board = Board::new(Grid::new(3, vec![
//!     Sea, Iceberg, Sea,
//!     Ice, Sea, Sea,
//! ])?)?;
//! let budget = Budget::unlimited();
//! let solution = battleship::solve(&board, &budget)?;
//! assert_eq!(solution.ships().count(), 3);
//! assert_eq!(solution.explain(&budget)?.proof(&budget)?.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod board;
mod check;
mod generate;
mod matching;
mod run_graph;
mod solve;

pub use board::{Board, ShipsClash, Tile};
pub use check::{PlacementReport, check};
pub use generate::{Recipe, generate};
pub use solve::{Explanation, Ships, Solution, solve};
