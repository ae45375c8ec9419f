//! Exact solvers for Battleship placement and Kakuro.

pub mod battleship;
mod budget;
mod grid;
pub mod kakuro;
pub mod problem;
pub mod read;

pub use budget::{Budget, Interrupted};
pub use grid::{Cell, Direction, Grid, Run, ShapeError};
