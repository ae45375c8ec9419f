//! Which two runs cross at each cell.
//!
//! Runs with a clue are numbered from 1, in the reading order of their clues. One pass does that
//! with no branch on a wall. A network built from it takes half as long as by walking each run.

use std::hint::select_unpredictable as select;

use itertools::izip;

use crate::kakuro::puzzle::WALL;
use crate::kakuro::{Clue, Digits, Puzzle};
use crate::{Budget, Cell, Direction, Interrupted};

/// The number that all runs without a clue share.
pub const UNCLUED: usize = 0;

pub struct Crossings {
    /// For each cell that is no wall, its across run and its down run.
    pub runs: Vec<[u32; 2]>,
    pub tallies: Vec<Tally>,
}

/// What one run holds.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub blanks: u32,
    /// How far its digits fall short of an across clue, or exceed a down clue.
    pub excess: i32,
}

impl Crossings {
    pub fn new(puzzle: &Puzzle, digits: &Digits, budget: &Budget) -> Result<Self, Interrupted> {
        let (marks, sums, cols) = (puzzle.marks(), puzzle.sums(), puzzle.cols());
        let clues: u32 = sums.as_flattened().iter().map(|&sum| u32::from(sum > 0)).sum();
        let mut tallies = vec![Tally::default(); clues as usize + 1];
        let mut runs = vec![[0; 2]; sums.len()];
        // The runs that go on into the next cell of the row, and of each column.
        let mut down_runs = vec![UNCLUED; cols];
        let mut latest = UNCLUED;
        let mut step = |run: &mut usize, mark: u8, digit: u8, sum: u32, sign: i32| {
            latest += usize::from(sum > 0);
            *run = select(sum > 0, latest, select(mark == WALL, UNCLUED, *run));
            tallies[*run].blanks += u32::from(mark == 0);
            tallies[*run].excess += sign * (sum.min(i32::MAX as u32) as i32 - i32::from(digit));
            *run as u32
        };
        for (marks, digits, sums, runs) in
            izip!(marks.lines(), digits.lines(), sums.chunks(cols), runs.chunks_mut(cols))
        {
            budget.spend(cols)?;
            let mut across = UNCLUED;
            for (&mark, &digit, sums, runs, down) in
                izip!(marks, digits, sums, runs, &mut down_runs)
            {
                runs[0] = step(&mut across, mark, digit, sums[0], 1);
                runs[1] = step(down, mark, digit, sums[1], -1);
            }
        }
        Ok(Self { runs, tallies })
    }
}

/// The clues of the `chosen` runs, in reading order.
pub fn clues(puzzle: &Puzzle, chosen: impl Fn(usize) -> bool) -> impl Iterator<Item = Clue> {
    let mut run = UNCLUED;
    puzzle.sums().as_flattened().iter().enumerate().filter_map(move |(side, &sum)| {
        run += usize::from(sum > 0);
        ((sum > 0) & chosen(run)).then(|| {
            let Cell { row, col } = puzzle.marks().cell_at(side / 2);
            Clue { row, col, direction: Direction::BOTH[side % 2], sum }
        })
    })
}
