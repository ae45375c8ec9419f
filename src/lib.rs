//! Exact solvers for two grid problems: [`battleship`] placement (HDU 5093) and [`kakuro`], both
//! the newspaper kind and the kind with repeats (HDU 3338). Each module opens with an example.
//!
//! ```
//! use crossrun::battleship::{self, Board};
//! use crossrun::kakuro::{self, Hint, Level, Recipe};
//! use crossrun::Budget;
//!
//! let budget = Budget::unlimited();
//! let board: Board = "*#*\no**".parse()?;
//! assert_eq!(battleship::solve(&board, &budget)?.ships().count(), 3);
//!
//! let puzzle = kakuro::generate(&Recipe::default(), "any seed", &budget)?;
//! assert_eq!(kakuro::difficulty(&puzzle, &budget)?.level, Level::Medium);
//! if let Hint::Step { step } = kakuro::hint(&puzzle, None, &budget)? {
//!     println!("{puzzle}\n{}", step.message);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Both modules have `solve`, `check` and `generate`, and a `Solution` with `alternative` and
//! `forced`. Both puzzles work with [`str::parse`], `Display` and serde; [`read`] takes whole files.
//! Every call that may be long takes a [`Budget`], which can stop it. All of this is synchronous;
//! with `default-features = false` the crate holds no HTTP or async code.

#![forbid(unsafe_code)]

pub mod battleship;
mod budget;
mod cycles;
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

pub use budget::{Budget, Interrupted, Usage};
pub use grid::{Cell, Direction, Grid, Run, ShapeError};
#[cfg(feature = "server")]
#[doc(hidden)]
pub use server::declared_spec;
pub use violation::{Violation, Violations};
