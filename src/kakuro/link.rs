//! A puzzle as a link to the puzz.link player. `read/pzpr.rs` describes the format.

use super::puzzle::{Puzzle, Square};
use crate::Cell;
use crate::problem::{Code, Problem};

/// The letter for each sum. 0 is no clue.
const SUMS: &[u8; 46] = b"-123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Puzzle {
    /// The puzzle as a link to the puzz.link player.
    ///
    /// It fails where a link cannot hold the puzzle: for a given, a sum above 45, or a blank in
    /// the top row or the left column.
    pub fn link(&self) -> Result<String, Problem> {
        let mut inner = Vec::new();
        let mut border = Vec::new();
        for index in 0..self.rows() * self.cols() {
            let cell = self.marks().cell_at(index);
            let refusal = |what| {
                let detail = format!("a link cannot hold {what}, as at {cell}");
                Problem::new(Code::InvalidPuzzle, detail).at(cell)
            };
            let letter = |sum| SUMS.get(sum as usize).ok_or_else(|| refusal("a sum above 45"));
            let is_blank = |row, col| self.square(Cell { row, col }) == Square::Blank;
            match (self.square(cell), cell.row, cell.col) {
                _ if self.rows().min(self.cols()) < 2 => {
                    return Err(refusal("a grid of one row or column"));
                }
                (Square::Given(_), ..) => return Err(refusal("a given digit")),
                (Square::Blank, 0, _) | (Square::Blank, _, 0) => {
                    return Err(refusal("a blank in the top row or the left column"));
                }
                (Square::Blank, ..) => match inner.last_mut() {
                    Some(blanks @ b'k'..=b'y') => *blanks += 1,
                    _ => inner.push(b'k'),
                },
                (Square::Wall { down, .. }, 0, col) if is_blank(1, col) => {
                    border.push(*letter(down)?);
                }
                (Square::Wall { across, .. }, row, 0) if is_blank(row, 1) => {
                    border.push(*letter(across)?);
                }
                (_, 0, _) | (_, _, 0) => {}
                (Square::BLOCK, ..) => inner.push(b'.'),
                (Square::Wall { down, across }, ..) => {
                    inner.extend([letter(down)?, letter(across)?]);
                }
            }
        }
        let size = format!("{}/{}", self.cols() - 1, self.rows() - 1);
        let mut link = format!("https://puzz.link/p?kakuro/{size}/");
        link.extend(inner.into_iter().chain(border).map(char::from));
        // Chat programs leave a closing `.` or `-` out of a link.
        if link.ends_with(['.', '-']) {
            link.push('/');
        }
        Ok(link)
    }
}
