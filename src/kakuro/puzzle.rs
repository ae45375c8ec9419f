//! A valid Kakuro puzzle.

use itertools::izip;

use super::Clue;
use crate::{Cell, Direction, Grid, ShapeError};

/// In [`Puzzle::marks`], a block or a clue. A blank is 0 and a given is its digit.
pub(super) const WALL: u8 = 0x80;
/// The mark of a given that is no digit, until the puzzle is checked.
const BAD_GIVEN: u8 = 10;

/// What a cell of the puzzle holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// A cell to fill.
    Blank,
    /// A cell that is already filled with 1 to 9.
    Given(u8),
    /// A block or a clue. A side of 0 has no clue.
    Wall {
        /// The sum of the run below.
        down: u32,
        /// The sum of the run to the right.
        across: u32,
    },
}

impl Square {
    /// A wall without a clue.
    pub const BLOCK: Self = Self::Wall { down: 0, across: 0 };

    /// Its mark and its sums, as a [`Puzzle`] holds them.
    #[inline]
    fn stored(self) -> (u8, [u32; 2]) {
        match self {
            Self::Blank => (0, [0, 0]),
            Self::Given(digit @ 1..=9) => (digit, [0, 0]),
            Self::Given(_) => (BAD_GIVEN, [0, 0]),
            Self::Wall { down, across } => (WALL, [across, down]),
        }
    }

    #[inline]
    fn from_stored((&mark, &[across, down]): (&u8, &[u32; 2])) -> Self {
        match mark {
            0 => Self::Blank,
            WALL => Self::Wall { down, across },
            digit => Self::Given(digit),
        }
    }
}

/// Why some squares do not make a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPuzzle {
    /// They are not a rectangle.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A given is not a digit.
    #[error("the given at {0} must be 1 to 9")]
    BadGiven(Cell),
    /// A clue points at a wall or off the grid.
    #[error("the {1} clue at {0} has no run: remove it or put a blank after it")]
    ClueWithoutRun(Cell, Direction),
    /// There are blanks, the first of them here, but there is not one clue.
    #[error("the grid has blanks, the first at {0}, but no clue: write clues as down\\across")]
    NoClues(Cell),
}

/// A grid in which every clue has a run and every given is a digit. It may have no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    marks: Grid<u8>,
    sums: Vec<[u32; 2]>,
}

impl Puzzle {
    /// Cuts `squares` into rows of `cols`, and checks them.
    pub fn new(
        cols: usize,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Self, InvalidPuzzle> {
        let mut builder = PuzzleBuilder::default();
        squares.into_iter().for_each(|square| builder.push(square));
        builder.build(cols)
    }

    /// Its height.
    pub fn rows(&self) -> usize {
        self.marks.rows()
    }

    /// Its width.
    pub fn cols(&self) -> usize {
        self.marks.cols()
    }

    /// What is at `cell`, which must lie inside.
    pub fn square(&self, cell: Cell) -> Square {
        Square::from_stored((&self.marks[cell], &self.sums[cell.row * self.cols() + cell.col]))
    }

    /// Every square.
    pub fn squares(&self) -> Grid<Square> {
        let squares = izip!(self.marks.cells(), &self.sums).map(Square::from_stored);
        Grid::new(self.cols(), squares.collect()).expect("it has the puzzle's shape")
    }

    /// A byte for each cell: [`WALL`], 0 or a given.
    pub(super) fn marks(&self) -> &Grid<u8> {
        &self.marks
    }

    /// The clues of each cell in reading order, indexed by [`Direction`]; 0 is no clue.
    pub(super) fn sums(&self) -> &[[u32; 2]] {
        &self.sums
    }

    /// Changes the sum of a run that follows a wall at `clue`; 0 erases it. That can leave blanks
    /// without any clue, which the solvers accept.
    pub(super) fn set_sum(&mut self, clue: Clue, sum: u32) {
        self.sums[clue.row * self.marks.cols() + clue.col][clue.direction as usize] = sum;
    }

    /// Finds the first fault in reading order.
    fn validate(&self) -> Result<(), InvalidPuzzle> {
        let marks = self.marks.cells();
        let (rows, cols) = (self.rows(), self.cols());
        // The usual case of no fault is one vectorised pass, and a look along two edges.
        let inner = izip!(marks, &self.sums, &marks[1..], &marks[cols..]);
        let is_suspect = inner.fold(false, |any, (&mark, &[across, down], &right, &below)| {
            any | (mark == BAD_GIVEN)
                | (across != 0) & (right == WALL)
                | (down != 0) & (below == WALL)
        });
        let is_open = |row, col| row < rows && col < cols && marks[row * cols + col] != WALL;
        for row in 0..rows {
            for col in if is_suspect || row + 1 == rows { 0 } else { cols - 1 }..cols {
                let cell = Cell { row, col };
                let direction = match self.square(cell) {
                    Square::Given(BAD_GIVEN) => return Err(InvalidPuzzle::BadGiven(cell)),
                    Square::Wall { across: 1.., .. } if !is_open(row, col + 1) => Direction::Across,
                    Square::Wall { down: 1.., .. } if !is_open(row + 1, col) => Direction::Down,
                    _ => continue,
                };
                return Err(InvalidPuzzle::ClueWithoutRun(cell, direction));
            }
        }
        if self.sums.iter().all(|&sums| sums == [0, 0])
            && let Some(blank) = marks.iter().position(|&mark| mark == 0)
        {
            return Err(InvalidPuzzle::NoClues(self.marks.cell_at(blank)));
        }
        Ok(())
    }
}

/// Collects squares in reading order, for callers that learn the width as they go.
#[derive(Clone, Debug, Default)]
pub struct PuzzleBuilder {
    marks: Vec<u8>,
    sums: Vec<[u32; 2]>,
}

impl PuzzleBuilder {
    /// Makes room for `squares` more.
    pub fn reserve(&mut self, squares: usize) {
        self.marks.reserve(squares);
        self.sums.reserve(squares);
    }

    /// Adds the next square.
    #[inline]
    pub fn push(&mut self, square: Square) {
        let (mark, sums) = square.stored();
        self.marks.push(mark);
        self.sums.push(sums);
    }

    /// Cuts the squares into rows of `cols`, and checks them.
    pub fn build(self, cols: usize) -> Result<Puzzle, InvalidPuzzle> {
        self.build_or_try_swapped(cols).map_err(|(error, _)| error)
    }

    /// Like `build`, but an error also says whether the clues would fit with their sides swapped.
    pub(crate) fn build_or_try_swapped(self, cols: usize) -> Result<Puzzle, (InvalidPuzzle, bool)> {
        let marks = Grid::new(cols, self.marks).map_err(|error| (error.into(), false))?;
        let mut puzzle = Puzzle { marks, sums: self.sums };
        let Err(error) = puzzle.validate() else { return Ok(puzzle) };
        puzzle.sums.iter_mut().for_each(|sums| sums.reverse());
        Err((error, puzzle.validate().is_ok()))
    }

    /// How many squares it holds.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.marks.len()
    }

    /// Adds blanks, or drops the last squares, until it holds `len`.
    #[inline]
    pub(crate) fn resize(&mut self, len: usize) {
        self.marks.resize(len, 0);
        self.sums.resize(len, [0, 0]);
    }

    /// Replaces the square that is `index`th in reading order.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, square: Square) {
        (self.marks[index], self.sums[index]) = square.stored();
    }

    /// Whether the square that is `index`th in reading order is a blank or a given.
    pub(crate) fn is_open(&self, index: usize) -> bool {
        self.marks.get(index).is_some_and(|&mark| mark != WALL)
    }

    /// Erases each sum that has no run, where rows have `cols` and start with a wall.
    pub(crate) fn erase_idle_sums(&mut self, cols: usize) {
        for index in 0..self.len() {
            self.sums[index][0] *= u32::from(self.is_open(index + 1));
            self.sums[index][1] *= u32::from(self.is_open(index + cols));
        }
    }

    /// The first blank that lies in no run with a sum, where rows have `cols`.
    pub(crate) fn first_unclued(&self, cols: usize) -> Option<Cell> {
        let mut has_sum_above = vec![false; cols];
        let mut cells = self.marks.iter().zip(&self.sums);
        for row in 0..self.len().checked_div(cols)? {
            let mut has_sum_left = false;
            for (col, (&mark, &[across, down])) in (0..cols).zip(&mut cells) {
                let is_open = mark != WALL;
                has_sum_above[col] = has_sum_above[col] & is_open | (down > 0);
                has_sum_left = has_sum_left & is_open | (across > 0);
                if (mark == 0) & !(has_sum_above[col] | has_sum_left) {
                    return Some(Cell { row, col });
                }
            }
        }
        None
    }

    /// Every square, in reading order.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        izip!(&self.marks, &self.sums).map(Square::from_stored)
    }
}
