//! Battleship placement (HDU 5093).

mod board;

pub use board::{Board, ShipsClash, Tile};
