//! Cells, runs and rectangular grids, which both puzzles share.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::{Budget, Interrupted};

/// Solvers number cells, runs and sums with 32 bits; this leaves them room.
pub(crate) const MAX_CELLS: usize = 1 << 27;

/// A place in a grid. Rows and columns count from 0, top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Cell {
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub col: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}

/// The way that a run goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Left to right.
    Across,
    /// Top to bottom.
    Down,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Across => "across",
            Self::Down => "down",
        })
    }
}

impl Direction {
    /// Across, then down.
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];
}

/// A value for each direction, across first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides<T>(pub [T; 2]);

impl Sides<i64> {
    /// How much less `direction` has than the other one.
    pub fn lack(self, direction: Direction) -> i64 {
        self.0[0] + self.0[1] - 2 * self[direction]
    }
}

impl<T> Index<Direction> for Sides<T> {
    type Output = T;

    fn index(&self, direction: Direction) -> &T {
        &self.0[direction as usize]
    }
}

impl<T> IndexMut<Direction> for Sides<T> {
    fn index_mut(&mut self, direction: Direction) -> &mut T {
        &mut self.0[direction as usize]
    }
}

/// A line of cells from one wall or edge to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Run {
    /// The row of its first cell.
    pub row: usize,
    /// The column of its first cell.
    pub col: usize,
    /// The way that it goes.
    pub direction: Direction,
    /// Its number of cells.
    pub length: usize,
}

impl Run {
    /// Its cells, from the first.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.length).map(move |step| match self.direction {
            Direction::Across => Cell { row: self.row, col: self.col + step },
            Direction::Down => Cell { row: self.row + step, col: self.col },
        })
    }
}

/// Why some cells do not make a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    /// There are no cells.
    #[error("the grid is empty: it needs at least one row of at least one cell")]
    Empty,
    /// The cells do not divide into whole rows.
    #[error("the last row is short: every row needs the same number of cells")]
    Ragged,
    /// There are more cells than the solvers can number.
    #[error("the grid has more than {MAX_CELLS} cells")]
    TooLarge,
}

/// A rectangle of at least one cell, stored in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    cols: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Cuts `cells` into rows of `cols`.
    pub fn new(cols: usize, cells: Vec<T>) -> Result<Self, ShapeError> {
        match cells.len() {
            0 => Err(ShapeError::Empty),
            len if len > MAX_CELLS => Err(ShapeError::TooLarge),
            len if !len.is_multiple_of(cols) => Err(ShapeError::Ragged),
            _ => Ok(Self { cols, cells }),
        }
    }

    /// Its height.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    /// Its width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every cell, in reading order, to change.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Every row, from the top.
    pub fn lines(&self) -> std::slice::ChunksExact<'_, T> {
        self.cells.chunks_exact(self.cols)
    }

    /// What is at `cell`, unless that lies outside.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        (cell.row < self.rows() && cell.col < self.cols).then(|| &self[cell])
    }

    /// The place of the cell that is `index`th in reading order.
    pub fn cell_at(&self, index: usize) -> Cell {
        Cell { row: index / self.cols, col: index % self.cols }
    }

    /// A grid of the same shape, with `change` applied to each cell.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { cols: self.cols, cells: self.cells.iter().map(change).collect() }
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.cells[cell.row * self.cols..][..self.cols][cell.col]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.cells[cell.row * self.cols..][..self.cols][cell.col]
    }
}

/// Turns rows of `cols` into columns, and applies `turn` to each cell. It suits short rows.
pub(crate) fn transposed<T: Copy>(
    cells: &[T],
    cols: usize,
    turn: impl Fn(T) -> T,
    budget: &Budget,
) -> Result<Vec<T>, Interrupted> {
    let mut columns = Vec::with_capacity(cells.len());
    for col in 0..cols {
        budget.spend(cells.len() / cols)?;
        columns.extend(cells.chunks_exact(cols).map(|row| turn(row[col])));
    }
    Ok(columns)
}
