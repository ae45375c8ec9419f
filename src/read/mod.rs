//! Bytes to puzzles, as people write, save and share them. `docs/input.md` shows every form.
//!
//! For one puzzle, use [`str::parse`] or serde:
//!
//! ```
//! use crossrun::{battleship::Board, kakuro::Puzzle};
//!
//! let board: Board = "*#*".parse()?;
//! assert_eq!(serde_json::to_string(&board)?, r#"["*#*"]"#);
//! let puzzle: Puzzle = "https://puzz.link/p?kakuro/1/1/k55".parse()?;
//! assert_eq!(puzzle.to_string(), "# 5\\\n\\5 .");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Reader`] takes many puzzles, other symbols, limits and a budget. [`Reader::split`] cuts a
//! body into one [`Source`] a puzzle, and [`Reader::parse`] reads one. Text that can be read in
//! two ways is refused, never guessed at.
//!
//! ```
//! use crossrun::Budget;
//! use crossrun::read::{Limits, Reader, Symbols};
//!
//! let reader = Reader { grammar: Symbols::default(), limits: Limits::default() };
//! let budget = Budget::unlimited();
//! let sources = reader.split("2 3\n*o*\n#**\n", &budget)?;
//! let board = reader.parse(&sources[0], &budget)?;
//! assert_eq!(board.tiles().cols(), 3);
//! # Ok::<(), crossrun::problem::Problem>(())
//! ```

// `text` and `json` find the rows, `sheet` keeps them rectangular and within the limits, and a
// `Grammar` (`battleship` or `kakuro`) says what each cell means.
mod answers;
mod battleship;
pub(crate) mod body;
mod convert;
mod grammar;
mod json;
mod kakuro;
mod limits;
mod lines;
mod output;
mod pzpr;
mod reader;
mod records;
mod sheet;
mod source;
mod text;

pub use answers::submission;
pub use battleship::Symbols;
#[doc(hidden)]
pub use grammar::Grammar;
pub use grammar::Reader;
use grammar::{Draft, Notation};
#[cfg(feature = "server")]
pub(crate) use json::has_many_objects;
pub use kakuro::{Kakuro, Tokens};
pub use limits::Limits;
use lines::{Lines, Separators};
pub use output::{Claim, JudgeOutput};
pub use reader::{decode, is_json};
pub use records::{is_record, records};
use sheet::Sheet;
use source::{Form, Sources};
pub use source::{SharedSource, Source};
