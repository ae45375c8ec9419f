//! Regions, and what their totals say.
//!
//! A *region* is a set of runs that are joined by crossings. Its across runs cover the same cells
//! as its down runs, so both add up to the same total.

use super::classic::{self, Decision};
use super::runs::{self, Runs, SumRun};
use super::{Clue, Puzzle};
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

/// Like [`classic::decide`], but first writes in the sum of each run that is alone in its region in
/// having no clue. A search would have to fill the whole region to learn that sum.
pub fn decide(puzzle: &Puzzle, work: u64, budget: &Budget) -> Result<Decision, Interrupted> {
    // An impossible run ends the search at once, so a grid made for repeats is not scanned far.
    let unusual = runs::scan(puzzle).find(|run| run.sum == 0 || !run.is_classic());
    if unusual.is_none_or(|run| !run.is_classic()) {
        return classic::decide(puzzle, work, budget);
    }
    classic::decide(&with_implied_sums(puzzle, budget)?, work, budget)
}

fn with_implied_sums(puzzle: &Puzzle, budget: &Budget) -> Result<Puzzle, Interrupted> {
    let mut implied = puzzle.clone();
    let runs = Runs::find(puzzle, budget)?;
    let mut seen = vec![false; runs.all().len()];
    for seed in 0..seen.len() {
        if !seen[seed]
            && let region = Region::around(&runs, seed as u32, &mut seen, budget)?
            && let [run] = region.unclued[..]
            && let Some(clue) = empty_clue(puzzle, run)
        {
            implied.set_sum(clue, region.balancing_sum(&run));
        }
    }
    Ok(implied)
}

/// Where the clue of `run` would be, unless it starts at the edge of the grid.
fn empty_clue(puzzle: &Puzzle, run: SumRun) -> Option<Clue> {
    let first = run.place(puzzle);
    let (row, col) = match run.direction {
        Direction::Across => (first.row, first.col.checked_sub(1)?),
        Direction::Down => (first.row.checked_sub(1)?, first.col),
    };
    Some(Clue { row, col, direction: run.direction, sum: 0 })
}
