//! Exact solvers for Battleship placement and Kakuro.

pub mod battleship;
mod budget;
mod grid;
pub mod kakuro;
mod matching;
pub mod problem;
pub mod read;
mod violation;

pub use budget::{Budget, Interrupted};
pub use grid::{Cell, Direction, Grid, Run, ShapeError};
pub use violation::{Violation, Violations};
