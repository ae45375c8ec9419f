//! Regions, and what their totals say.
//!
//! A *region* is a set of runs that are joined by crossings. Its across runs cover the same cells
//! as its down runs, so both add up to the same total.

use std::mem::replace;

use super::runs::{Runs, SumRun};
use super::{Puzzle, classic};
use crate::grid::Sides;
use crate::{Budget, Cell, Interrupted};

impl SumRun {
    /// Whether different digits can fill it, givens aside.
    pub fn is_classic(&self) -> bool {
        classic::digits::usable(self.len as usize, self.sum) != 0
    }
}

pub struct Region {
    /// Its runs that have a clue, by their distance from the cell that it was found from.
    pub clued: Vec<u32>,
    /// The sum of its across clues, and of its down clues, unless a run has no clue.
    pub totals: Option<Sides<i64>>,
    /// Whether it is the puzzle's only region.
    pub is_whole: bool,
}

impl Region {
    /// The region of an open `cell`.
    pub fn around(
        puzzle: &Puzzle,
        runs: &Runs,
        cell: Cell,
        budget: &Budget,
    ) -> Result<Self, Interrupted> {
        let [seed, _] = runs.through(cell.row * puzzle.cols() + cell.col);
        let mut seen = vec![false; runs.all().len()];
        seen[seed as usize] = true;
        let mut found = vec![seed];
        let mut totals = Sides::default();
        let mut visited = 0;
        while let Some(&number) = found.get(visited) {
            let run = runs[number];
            budget.spend(2 * run.len as usize)?;
            totals[run.direction] += i64::from(run.sum);
            let crossing = runs.cells(number).flat_map(|cell| runs.through(cell));
            found.extend(crossing.filter(|&other| !replace(&mut seen[other as usize], true)));
            visited += 1;
        }
        found.retain(|&number| runs[number].sum > 0);
        let totals = (found.len() == visited).then_some(totals);
        Ok(Self { clued: found, totals, is_whole: visited == seen.len() })
    }
}
