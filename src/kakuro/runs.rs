//! A puzzle cut into across and down runs.

use std::iter::once;

use super::bits::bits;
use super::puzzle::WALL;
use super::{Clue, Puzzle};
use crate::{Budget, Cell, Direction, Interrupted, Run};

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
        let (before, most) = match direction {
            Direction::Across => (start.col, cols - start.col),
            Direction::Down => (start.row, usize::MAX),
        };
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

    /// Where it lies.
    pub fn place(self, puzzle: &Puzzle) -> Run {
        let Cell { row, col } = puzzle.marks().cell_at(self.first as usize);
        Run { row, col, direction: self.direction, length: self.len as usize }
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
    if direction == Direction::Across { 1 } else { cols }
}

/// Every run, in reading order of their first cells, across before down. Each is found only when
/// it is asked for, so a caller that stops at a bad run pays nothing for the rest of the grid.
#[inline]
pub(super) fn scan(puzzle: &Puzzle) -> impl Iterator<Item = SumRun> {
    let lines = puzzle.marks().lines();
    let lines_above = once(None).chain(lines.clone().map(Some));
    lines.zip(lines_above).enumerate().flat_map(move |(row, (line, above))| {
        (0..line.len()).step_by(STRETCH).flat_map(move |from| {
            bits(starts(line, above, from)).map(move |bit| {
                let start = Cell { row, col: from + bit / 2 };
                SumRun::starting(puzzle, start, Direction::BOTH[bit % 2])
            })
        })
    })
}

/// How many cells [`starts`] looks at.
const STRETCH: usize = 32;

/// Two bits for each cell from column `from`: whether an across run starts there, and whether a
/// down run does. Walls come at random, so a branch on each cell would often be mispredicted.
#[inline]
fn starts(line: &[u8], above: Option<&[u8]>, from: usize) -> u64 {
    let open = |marks: &[u8]| {
        let stretch = marks[from..].iter().take(STRETCH);
        stretch.rev().fold(0, |open, &mark| open << 2 | u64::from(mark != WALL))
    };
    let here = open(line);
    let left = here << 2 | u64::from(from > 0 && line[from - 1] != WALL);
    here & !left | (here & !above.map_or(0, open)) << 1
}

impl Puzzle {
    /// How many runs have no clue, and so may have any sum.
    pub fn unclued_runs(&self) -> usize {
        scan(self).filter(|run| run.sum == 0).count()
    }
}

/// All that [`scan`] finds, with the runs through each cell.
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

    /// The across run and the down run through a cell. A wall gets 0 for both.
    pub fn through(&self, cell: usize) -> [u32; 2] {
        self.through[cell]
    }

    pub fn cells(&self, run: &SumRun) -> impl ExactSizeIterator<Item = usize> + Clone + use<> {
        run.cells(self.cols)
    }

    /// The clue of a run that has one.
    pub fn clue(&self, run: &SumRun) -> Clue {
        run.clue_in(self.cols)
    }

    /// How far apart its cells are.
    pub fn step(&self, run: &SumRun) -> usize {
        step(run.direction, self.cols)
    }
}
