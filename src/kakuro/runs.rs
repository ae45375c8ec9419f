//! A puzzle cut into across and down runs.

use std::hint::select_unpredictable as select;

use super::puzzle::WALL;
use super::{Clue, Puzzle};
use crate::{Budget, Direction, Interrupted};

/// A run, with its cells as indices in reading order.
#[derive(Clone, Copy, Debug)]
pub(super) struct SumRun {
    pub first: u32,
    pub len: u32,
    /// Its clue, givens included; 0 if it has none.
    pub sum: u32,
    pub direction: Direction,
}

/// Every run of a puzzle, in reading order of their first cells.
pub(super) struct Runs {
    cols: usize,
    runs: Vec<SumRun>,
    through: Vec<[u32; 2]>,
}

impl Runs {
    /// Walls come at random, so nothing branches on them: each cell writes the two runs that
    /// might start there, and keeps those that do.
    pub fn find(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Interrupted> {
        let (marks, sums, cols) = (puzzle.marks(), puzzle.sums(), puzzle.cols());
        let walls = vec![WALL; cols];
        let lines = || marks.lines().zip([&walls[..]].into_iter().chain(marks.lines()));
        let starts = |line: &[u8], before: &[u8]| -> u32 {
            line.iter()
                .zip(before)
                .map(|(&mark, &before)| u32::from((mark != WALL) & (before == WALL)))
                .sum()
        };
        let mut total = 0;
        for (line, above) in lines() {
            budget.spend(cols / 8)?;
            total += starts(line, &[WALL]) + starts(&line[1..], line) + starts(line, above);
        }
        let mut runs = Vec::with_capacity(total as usize + 1);
        let (mut through, mut count) = (Vec::with_capacity(sums.len()), 0);
        let mut crossing = vec![0; cols];
        for (row, (line, above)) in lines().enumerate() {
            budget.spend(cols)?;
            let run =
                |at: usize, sum, direction| SumRun { first: at as u32, len: 0, sum, direction };
            runs.resize((count + 2 * cols).min(total as usize + 1), run(0, 0, Direction::Across));
            through.resize((row + 1) * cols, [0; 2]);
            let (runs, through, crossing) =
                (&mut runs[..], &mut through[row * cols..][..cols], &mut crossing[..cols]);
            // The top row stands in for the one above it, since an open cell has no sums.
            let (here, over) =
                (&sums[row * cols..][..cols], &sums[row.saturating_sub(1) * cols..][..cols]);
            let (mut across, mut left, mut left_sum) = (0, WALL, 0);
            for col in 0..cols {
                let (at, is_open) = (row * cols + col, line[col] != WALL);
                runs[count] = run(at, left_sum, Direction::Across);
                across = select(left == WALL, count, across);
                count += usize::from(is_open & (left == WALL));
                runs[count] = run(at, over[col][1], Direction::Down);
                let down = select(above[col] == WALL, count, crossing[col]);
                count += usize::from(is_open & (above[col] == WALL));
                runs[across].len += u32::from(is_open);
                runs[down].len += u32::from(is_open);
                through[col] = [across, down].map(|run| select(is_open, run as u32, 0));
                (left, left_sum, crossing[col]) = (line[col], here[col][0], down);
            }
        }
        runs.truncate(count);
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
        let (first, step) = (run.first as usize, self.step(run));
        (0..run.len as usize).map(move |offset| first + offset * step)
    }

    /// The clue of a run that has one.
    pub fn clue(&self, run: &SumRun) -> Clue {
        let at = run.first as usize - self.step(run);
        Clue { row: at / self.cols, col: at % self.cols, direction: run.direction, sum: run.sum }
    }

    /// How far apart its cells are.
    pub fn step(&self, run: &SumRun) -> usize {
        [1, self.cols][run.direction as usize]
    }
}
