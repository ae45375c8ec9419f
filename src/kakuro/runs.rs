//! A puzzle cut into across and down runs.

use std::ops::{Index, Range};

use super::bits::{bits, open_bits};
use super::puzzle::WALL;
use super::{Clue, Puzzle};
use crate::Direction::{Across, Down};
use crate::grid::Sides;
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
        let marks = puzzle.marks().cells();
        let cols = puzzle.cols();
        let first = start.row * cols + start.col;
        let step = step(direction, cols);
        let before = if direction == Across { start.col } else { start.row };
        let most = if direction == Across { cols - start.col } else { marks.len() };
        let is_open = |at| marks.get(at).is_some_and(|&mark| mark != WALL);
        let len = (1..most).find(|offset| !is_open(first + offset * step)).unwrap_or(most);
        let sum = if before == 0 { 0 } else { puzzle.sums()[first - step][direction as usize] };
        Self { first: first as u32, len: len as u32, sum, direction }
    }

    /// Its cells, in a grid that is `cols` wide.
    pub fn cells(self, cols: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        let step = step(self.direction, cols);
        (0..self.len as usize).map(move |offset| self.first as usize + offset * step)
    }

    /// Its clue, if it has one.
    pub fn clue(self, puzzle: &Puzzle) -> Option<Clue> {
        (self.sum > 0).then(|| self.clue_in(puzzle.cols()))
    }

    fn clue_in(self, cols: usize) -> Clue {
        let at = self.first as usize - step(self.direction, cols);
        Clue { row: at / cols, col: at % cols, direction: self.direction, sum: self.sum }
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
    let mut stretch = Cell { row: 0, col: 0 };
    let mut starts = starts_from(puzzle, stretch);
    std::iter::from_fn(move || {
        while starts.0 == [0, 0] {
            stretch.col += 64;
            if stretch.col >= puzzle.cols() {
                stretch = Cell { row: stretch.row + 1, col: 0 };
            }
            if stretch.row >= puzzle.rows() {
                return None;
            }
            starts = starts_from(puzzle, stretch);
        }
        let bit = (starts[Across] | starts[Down]).trailing_zeros() as usize;
        let direction = if starts[Across] >> bit & 1 == 1 { Across } else { Down };
        starts[direction] ^= 1 << bit;
        Some(SumRun::starting(puzzle, Cell { col: stretch.col + bit, ..stretch }, direction))
    })
}

/// A bit for each of the 64 cells of a row from `from` on: whether a run starts there. Walls come
/// at random, so a branch on each cell would often be mispredicted.
fn starts_from(puzzle: &Puzzle, from: Cell) -> Sides<u64> {
    let line = |row: usize| &puzzle.marks().cells()[row * puzzle.cols()..][..puzzle.cols()];
    let here = open_bits(&line(from.row)[from.col..]);
    let left = here << 1 | u64::from(from.col > 0 && line(from.row)[from.col - 1] != WALL);
    let above = from.row.checked_sub(1).map_or(0, |row| open_bits(&line(row)[from.col..]));
    Sides([here & !left, here & !above])
}

/// The clues of `runs`, which can be millions: too many to sort between two looks at the budget.
pub(super) fn clues_in_reading_order(
    puzzle: &Puzzle,
    runs: impl ExactSizeIterator<Item = SumRun>,
    budget: &Budget,
) -> Result<Vec<Clue>, Interrupted> {
    let (sums, cols) = (puzzle.sums().as_flattened(), puzzle.cols());
    let mut chosen = vec![0_u64; sums.len().div_ceil(64)];
    let mut clues = Vec::with_capacity(runs.len());
    for run in runs {
        budget.spend(1)?;
        let side = 2 * (run.first as usize - step(run.direction, cols)) + run.direction as usize;
        chosen[side / 64] |= 1 << (side % 64);
    }
    for (first, sides) in (0..).step_by(64).zip(chosen) {
        for side in bits(sides).map(|bit| first + bit) {
            budget.spend(1)?;
            let (wall, direction) = (side / 2, Direction::BOTH[side % 2]);
            clues.push(Clue { row: wall / cols, col: wall % cols, direction, sum: sums[side] });
        }
    }
    Ok(clues)
}

impl Puzzle {
    /// How many runs have no clue, and so may have any sum.
    pub fn unclued_runs(&self) -> usize {
        // Every clue has a run, so counting both is enough, and these loops are vectorised. Every
        // answer needs this, and `scan` would add half to the time of a fill with repeats.
        let (marks, cols) = (self.marks().cells(), self.cols());
        let after_wall = |step: usize| -> u32 {
            let pairs = marks.iter().zip(&marks[step..]);
            pairs.map(|(&mark, &next)| u32::from((mark == WALL) & (next != WALL))).sum()
        };
        let top = marks[..cols].iter().filter(|&&mark| mark != WALL).count();
        // A run at the left edge is counted already if the row above ends in a wall.
        let is_uncounted = |&at: &usize| (marks[at] != WALL) & (at == 0 || marks[at - 1] != WALL);
        let left = (0..marks.len()).step_by(cols).filter(is_uncounted).count();
        let clues: u32 = self.sums().as_flattened().iter().map(|&sum| u32::from(sum != 0)).sum();
        top + left + (after_wall(1) + after_wall(cols)) as usize - clues as usize
    }
}

/// All that [`scan`] finds, numbered in that order, with the runs through each cell.
pub(super) struct Runs {
    cols: usize,
    runs: Vec<SumRun>,
    through: Vec<[u32; 2]>,
}

impl Runs {
    pub fn find(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Interrupted> {
        let cols = puzzle.cols();
        let mut runs = Vec::new();
        let mut through = vec![[0; 2]; puzzle.sums().len()];
        scan(puzzle).try_for_each(|run| {
            for cell in run.cells(cols) {
                through[cell][run.direction as usize] = runs.len() as u32;
            }
            runs.push(run);
            budget.spend(run.len as usize)
        })?;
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
        self[run].clue_in(self.cols)
    }
}

impl Index<u32> for Runs {
    type Output = SumRun;

    fn index(&self, run: u32) -> &SumRun {
        &self.runs[run as usize]
    }
}
