//! The layout of text, which both puzzles share.
//!
//! ```text
//! body = title* (link+ | pzprv3 | count? case+ zeros? | "1"? title* row+)
//! case = size title* row+ title*        the last case has no title after it
//! ```
//!
//! `layout` tells the kinds of line apart, `split` finds the cases, and `rows` reads one.

mod layout;
mod rows;
mod split;
