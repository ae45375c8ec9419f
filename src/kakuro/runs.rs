//! A puzzle cut into across and down runs.

use std::ops::{Index, Range};

use itertools::iproduct;

use super::bits::bits;
use super::puzzle::WALL;
use super::{Clue, Puzzle};
use crate::Direction::Across;
use crate::{Budget, Cell, Direction, Interrupted};

/// A run, with its cells as indices in reading order.
#[derive(Clone, Copy, Debug)]
pub(super) struct SumRun {
    pub first: u32,
    pub len: u32,
    /// Its clue, givens included; 0 if it has none.
    pub sum: u32,
    pub direction: Direction,
}

impl SumRun {
    /// The run whose first cell is `start`.
    #[inline]
    pub fn starting(puzzle: &Puzzle, start: Cell, direction: Direction) -> Self {
        let (marks, cols) = (puzzle.marks().cells(), puzzle.cols());
        let first = start.row * cols + start.col;
        let step = step(direction, cols);
        let is_at_edge = if direction == Across { start.col == 0 } else { start.row == 0 };
        let end = if direction == Across { first - start.col + cols } else { marks.len() };
        let is_open = |at| at < end && marks[at] != WALL;
        let len = (1..).take_while(|offset| is_open(first + offset * step)).count() + 1;
        let sum = if is_at_edge { 0 } else { puzzle.sums()[first - step][direction as usize] };
        Self { first: first as u32, len: len as u32, sum, direction }
    }

    /// Its cells, in a grid that is `cols` wide.
    pub fn cells(self, cols: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        let step = step(self.direction, cols);
        (0..self.len as usize).map(move |offset| self.first as usize + offset * step)
    }

    /// Its clue, if it has one.
    pub fn clue(self, cols: usize) -> Option<Clue> {
        let at = (self.sum > 0).then(|| self.first as usize - step(self.direction, cols))?;
        Some(Clue { row: at / cols, col: at % cols, direction: self.direction, sum: self.sum })
    }
}

/// How far apart the cells of a run are.
fn step(direction: Direction, cols: usize) -> usize {
    if direction == Across { 1 } else { cols }
}

/// Every run, in reading order of their first cells, across before down. Each is found only when
/// it is asked for, so a caller that stops at a bad run pays nothing for the rest of the grid.
#[inline]
pub(super) fn scan(puzzle: &Puzzle) -> impl Iterator<Item = SumRun> {
    let (marks, cols) = (puzzle.marks().cells(), puzzle.cols());
    iproduct!(0..puzzle.rows(), (0..cols).step_by(32)).flat_map(move |(row, from)| {
        // Two bits for each of 32 cells: whether an across run and a down run start there. Walls
        // come at random, so a branch on each cell would often be mispredicted.
        let mut starts = 0;
        for col in (from..cols.min(from + 32)).rev() {
            let at = row * cols + col;
            let across = col == 0 || marks[at - 1] == WALL;
            let down = row == 0 || marks[at - cols] == WALL;
            let sides = u64::from(down) << 1 | u64::from(across);
            starts = starts << 2 | (sides * u64::from(marks[at] != WALL));
        }
        bits(starts).map(move |bit| {
            SumRun::starting(puzzle, Cell { row, col: from + bit / 2 }, Direction::BOTH[bit % 2])
        })
    })
}

impl Puzzle {
    /// How many runs have no clue, and so may have any sum.
    pub fn unclued_runs(&self) -> usize {
        // Every answer needs this, and `scan` would add half to the time of a fill with repeats.
        // Each open cell starts two runs, less one for each open neighbour before it. Pairs are
        // counted in vector code, but those that wrap around the edge are no neighbours.
        let (marks, cols) = (self.marks().cells(), self.cols());
        let are_open = |(one, other): (&u8, &u8)| u32::from(one | other < WALL);
        let count = |step| marks.iter().zip(&marks[step..]).map(are_open).sum::<u32>();
        let wraps = |row| are_open((&marks[row * cols - 1], &marks[row * cols]));
        let wrapped: u32 = (1..self.rows()).map(wraps).sum();
        let clues: u32 = self.sums().as_flattened().iter().map(|&sum| u32::from(sum != 0)).sum();
        (2 * count(0) + wrapped - count(1) - count(cols) - clues) as usize
    }
}

/// All that [`scan`] finds, numbered in that order, with the runs through each cell.
#[derive(Clone)]
pub(super) struct Runs {
    cols: usize,
    runs: Vec<SumRun>,
    through: Vec<[u32; 2]>,
}

impl Runs {
    pub fn find(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Interrupted> {
        let cols = puzzle.cols();
        let mut runs = Vec::with_capacity(puzzle.sums().len());
        let mut through = vec![[0; 2]; puzzle.sums().len()];
        for run in scan(puzzle) {
            for cell in run.cells(cols) {
                through[cell][run.direction as usize] = runs.len() as u32;
            }
            runs.push(run);
            budget.spend(run.len as usize)?;
        }
        Ok(Self { cols, runs, through })
    }

    pub fn all(&self) -> &[SumRun] {
        &self.runs
    }

    /// The number of each run.
    pub fn numbers(&self) -> Range<u32> {
        0..self.runs.len() as u32
    }

    /// The across run and the down run through a cell. A wall gets 0 for both.
    pub fn through(&self, cell: usize) -> [u32; 2] {
        self.through[cell]
    }

    /// The run that crosses `run` at `cell`.
    pub fn crossing(&self, run: u32, cell: usize) -> u32 {
        self.through[cell][0] ^ self.through[cell][1] ^ run
    }

    pub fn cells(&self, run: u32) -> impl ExactSizeIterator<Item = usize> + Clone + use<> {
        self[run].cells(self.cols)
    }

    /// The clue of a run that has one.
    pub fn clue(&self, run: u32) -> Clue {
        self[run].clue(self.cols).expect("it has a clue")
    }
}

impl Index<u32> for Runs {
    type Output = SumRun;

    fn index(&self, run: u32) -> &SumRun {
        &self.runs[run as usize]
    }
}
