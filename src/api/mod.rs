//! The operations that the server and the command line share. All of this is synchronous.
//!
//! [`battleship`] and [`kakuro`] have a function and a struct of options for each operation. It
//! takes the text of a request and a [`Job`], and gives a [`Reply`]. Where a request holds many
//! puzzles, a [`Solver`] answers each on its own: the server collects those answers, and the command
//! line prints them as they come.

pub mod battleship;
mod details;
mod game;
mod generator;
mod job;
pub mod kakuro;
mod label;
mod notes;
mod options;
mod reply;
mod solver;
mod task;

pub use details::ProblemDetails;
pub use game::Game;
pub use generator::{Generate, Generator};
pub use job::{Accept, Job, Quota};
pub use notes::Notes;
pub use options::Format;
pub use reply::{Reply, Timing, Verdict};
pub use solver::{FailedItem, Solver, no_puzzle};
