//! A puzzle cut into across and down runs.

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
    pub fn find(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Interrupted> {
        let (marks, sums, cols) = (puzzle.marks().cells(), puzzle.sums(), puzzle.cols());
        let (mut runs, mut through) = (Vec::new(), vec![[0; 2]; marks.len()]);
        for at in (0..marks.len()).filter(|&at| marks[at] != WALL) {
            budget.spend(1)?;
            let left = (at % cols > 0).then(|| at - 1);
            for (direction, before) in
                [(Direction::Across, left), (Direction::Down, at.checked_sub(cols))]
            {
                let side = direction as usize;
                through[at][side] = match before {
                    Some(before) if marks[before] != WALL => through[before][side],
                    _ => {
                        let sum = before.map_or(0, |clue| sums[clue][side]);
                        runs.push(SumRun { first: at as u32, len: 0, sum, direction });
                        runs.len() as u32 - 1
                    }
                };
                runs[through[at][side] as usize].len += 1;
            }
        }
        Ok(Self { cols, runs, through })
    }

    pub fn all(&self) -> &[SumRun] {
        &self.runs
    }

    /// The across run and the down run through a cell that is not a wall.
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

    fn step(&self, run: &SumRun) -> usize {
        [1, self.cols][run.direction as usize]
    }
}
