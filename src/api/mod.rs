//! The operations that the server and the command line share. All of this is synchronous.
//!
//! An operation is a function that takes the text of a request, a struct of options and a [`Job`],
//! and writes to the job's [`Reply`]. Those for one puzzle are in [`battleship`] and [`kakuro`].
//! [`solve`], [`batch`] and [`generate`] serve both.

pub mod battleship;
mod details;
mod generator;
mod job;
pub mod kakuro;
mod options;
mod reply;
mod solver;

pub use details::{ProblemDetails, bug};
pub use generator::{Generate, generate};
pub use job::{Job, Quota};
pub use options::{Delivery, Format};
pub use reply::{Label, Reply, Timing, Verdict};
pub use solver::{FailedItem, Game, Solver, batch, no_puzzle, solve};
