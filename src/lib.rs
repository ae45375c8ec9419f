//! Exact solvers for two grid problems: [`battleship`] placement (HDU 5093) and [`kakuro`], both
//! the newspaper kind and the kind with repeats (HDU 3338). Each module opens with an example.
//!
//! Puzzles come from their constructors, or from text and JSON through [`read`]. Every solver
//! takes a [`Budget`], which can stop it. All of this is synchronous; with
//! `default-features = false` the crate holds no HTTP or async code.

pub mod battleship;
mod budget;
mod grid;
pub mod kakuro;
pub mod problem;
mod random;
pub mod read;
mod spelling;
mod violation;

#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "server")]
mod write;

pub use budget::{Budget, Interrupted};
pub use grid::{Cell, Direction, Grid, Run, ShapeError};
pub use violation::{Violation, Violations};
