//! A valid Kakuro puzzle.

use crate::{Cell, Direction, Grid, ShapeError};

/// In [`Puzzle::marks`], a block or a clue. A blank is 0 and a given is its digit.
pub(super) const WALL: u8 = 0x80;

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
        match self.marks[cell] {
            0 => Square::Blank,
            WALL => {
                let [across, down] = self.sums[cell.row * self.cols() + cell.col];
                Square::Wall { down, across }
            }
            digit => Square::Given(digit),
        }
    }

    /// How many runs have no clue, and so may have any sum.
    pub fn unclued_runs(&self) -> usize {
        let (marks, cols) = (self.marks.cells(), self.cols());
        let open = |mark: &u8| *mark != WALL;
        let from_edge =
            marks[..cols].iter().chain(marks.iter().step_by(cols)).filter(|mark| open(mark));
        let after_wall = |direction: Direction, step: usize| {
            let pairs = marks.iter().zip(&marks[step..]).zip(&self.sums);
            pairs
                .map(|((mark, next), sums)| {
                    usize::from(!open(mark) & open(next) & (sums[direction as usize] == 0))
                })
                .sum::<usize>()
        };
        // A wall that ends a row is not followed by the cell that starts the next.
        let wrapped = (cols..marks.len())
            .step_by(cols)
            .filter(|&at| !open(&marks[at - 1]) && open(&marks[at]));
        from_edge.count() + after_wall(Direction::Across, 1) + after_wall(Direction::Down, cols)
            - wrapped.count()
    }

    /// A byte for each cell: [`WALL`], 0 or a given.
    pub(super) fn marks(&self) -> &Grid<u8> {
        &self.marks
    }

    /// The clues of each cell in reading order, indexed by [`Direction`]; 0 is no clue.
    pub(super) fn sums(&self) -> &[[u32; 2]] {
        &self.sums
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
        const BAD_GIVEN: u8 = 10;
        let (mark, sums) = match square {
            Square::Blank => (0, [0, 0]),
            Square::Given(digit @ 1..=9) => (digit, [0, 0]),
            Square::Given(_) => (BAD_GIVEN, [0, 0]),
            Square::Wall { down, across } => (WALL, [across, down]),
        };
        self.marks.push(mark);
        self.sums.push(sums);
    }

    /// Cuts the squares into rows of `cols`, and checks them.
    pub fn build(self, cols: usize) -> Result<Puzzle, InvalidPuzzle> {
        let (marks, sums) = (Grid::new(cols, self.marks)?, self.sums);
        let walls = vec![WALL; cols];
        let lines_below = marks.lines().skip(1).chain([&walls[..]]);
        for (row, ((line, below), sums)) in
            marks.lines().zip(lines_below).zip(sums.chunks(cols)).enumerate()
        {
            let at = |col| Cell { row, col };
            let bad_givens = line.iter().map(|&mark| mark & !WALL > 9);
            if let Some(col) = first_true(bad_givens) {
                return Err(InvalidPuzzle::BadGiven(at(col)));
            }
            let without_run = |next: &[u8], from: usize, direction: Direction| {
                let stray = next
                    .iter()
                    .zip(&sums[from..])
                    .map(|(&next, sums)| (next == WALL) & (sums[direction as usize] != 0));
                first_true(stray).map_or(Ok(()), |col| {
                    Err(InvalidPuzzle::ClueWithoutRun(at(from + col), direction))
                })
            };
            without_run(&line[1..], 0, Direction::Across)?;
            without_run(&[WALL], cols - 1, Direction::Across)?;
            without_run(below, 0, Direction::Down)?;
        }
        if sums.iter().all(|&sums| sums == [0, 0])
            && let Some(blank) = marks.cells().iter().position(|&mark| mark == 0)
        {
            return Err(InvalidPuzzle::NoClues(marks.cell_at(blank)));
        }
        Ok(Puzzle { marks, sums })
    }
}

/// Like `position`, but the usual case of no match is one vectorised pass.
fn first_true(mut flags: impl Iterator<Item = bool> + Clone) -> Option<usize> {
    flags.clone().fold(false, |any, flag| any | flag).then(|| flags.position(|flag| flag))?
}
