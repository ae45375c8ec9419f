//! Regions, and what their totals say.
//!
//! A *region* is a set of runs that are joined by crossings. Its across runs cover the same cells
//! as its down runs, so both add up to the same total.

use super::classic;
use super::runs::{Runs, SumRun};
use crate::grid::Sides;
use crate::{Budget, Direction, Interrupted};

impl SumRun {
    /// Whether different digits can fill it, givens aside.
    pub fn is_classic(&self) -> bool {
        classic::digits::usable(self.len as usize, self.sum) != 0
    }
}

pub struct Region {
    /// Its runs, by their distance from the one that it was found from.
    pub runs: Vec<u32>,
    /// The sum of its across clues, and of its down clues.
    pub totals: Sides<i64>,
    /// Its runs that have no clue.
    pub unclued: Vec<SumRun>,
}

impl Region {
    /// The region of the run `seed`, whose runs it marks as `seen`.
    pub fn around(
        runs: &Runs,
        seed: u32,
        seen: &mut [bool],
        budget: &Budget,
    ) -> Result<Self, Interrupted> {
        let mut region = Self { runs: vec![seed], totals: Sides::default(), unclued: Vec::new() };
        seen[seed as usize] = true;
        let mut visited = 0;
        while let Some(&number) = region.runs.get(visited) {
            let run = &runs.all()[number as usize];
            budget.spend(2 * run.len as usize)?;
            region.totals[run.direction] += i64::from(run.sum);
            region.unclued.extend((run.sum == 0).then_some(run));
            for other in runs.cells(run).flat_map(|cell| runs.through(cell)) {
                if !std::mem::replace(&mut seen[other as usize], true) {
                    region.runs.push(other);
                }
            }
            visited += 1;
        }
        Ok(region)
    }

    /// The sum that `run` needs for the totals to agree, or one that no run can have.
    pub fn balancing_sum(&self, run: &SumRun) -> u32 {
        let both = self.totals[Direction::Across] + self.totals[Direction::Down];
        let sum = i64::from(run.sum) + both - 2 * self.totals[run.direction];
        u32::try_from(sum).ok().filter(|&sum| sum > 0).unwrap_or(u32::MAX)
    }
}
