//! Puts right the across run that has just been filled, along augmenting paths.
//!
//! Say that the run falls short. A path raises one of its cells, lowers another cell of that cell's
//! down run, raises another cell of that one's across run, and so on, which keeps every sum on the
//! way. It ends in a run that can bear the change: one without a clue, or a down run whose blanks
//! can make up for it. Those lie below and to the right, so the search always goes on from the cell
//! furthest that way, which takes about half the steps of a breadth-first search.
//!
//! These searches spare most puzzles the network, which takes three to five times as long.

use std::hint::select_unpredictable as select;
use std::iter::successors;
use std::mem::replace;

use super::partial_fill::{CLUED, DIGIT, FIXED, PartialFill, SEEN};
use crate::Direction::{Across, Down};
use crate::kakuro::puzzle::WALL;
use crate::{Budget, Interrupted};

const NONE: u32 = u32::MAX;
/// Keeps the first rows from running out of steps by chance.
const HEAD_START_ROWS: usize = 8;

/// A cell that the search has passed.
#[derive(Clone, Copy)]
struct Step {
    at: u32,
    col: u32,
    /// Its row plus its column.
    diagonal: u32,
    /// Whether the way on from here is down the column, because the way here was along the row.
    turns_down: bool,
    /// The step from which this cell's run was entered.
    before: u32,
    /// The next step that waits on the same diagonal.
    next: u32,
}

/// A search, with the memory and the count of steps that it hands on to the next.
#[derive(Default)]
pub(super) struct PathSearch {
    /// What the digits of the run in hand must still gain. It may be negative.
    shortfall: i32,
    row: usize,
    /// The first cell that is not filled.
    end: usize,
    steps: Vec<Step>,
    /// For each diagonal, the latest step on it that is yet to be followed.
    waiting: Vec<u32>,
    /// No step waits on a later diagonal.
    furthest: usize,
    steps_taken: usize,
}

impl PathSearch {
    /// Makes up the `shortfall` of the across run that ends before `col`. Returns false if there is
    /// no way to, or if finding one would take longer than the network does.
    pub fn make_up(
        &mut self,
        fill: &mut PartialFill,
        row: usize,
        col: usize,
        shortfall: i32,
        budget: &Budget,
    ) -> Result<bool, Interrupted> {
        self.shortfall = shortfall;
        self.row = row;
        self.end = row * fill.width + col;
        self.waiting.resize(row + fill.width, NONE);
        // Random grids take under one step a cell. The network's cost a cell grows with its side.
        let steps_a_cell = 2 + fill.cells.len().isqrt() / 128;
        let allowed = steps_a_cell * (self.end + HEAD_START_ROWS * fill.width);
        // A search that covers much of a large grid has most likely met a conflict.
        let longest = 4096 + fill.cells.len() / 4;
        let last_cell = Step {
            at: self.end as u32 - 1,
            col: col as u32 - 1,
            diagonal: (row + col) as u32 - 1,
            turns_down: false,
            before: NONE,
            next: NONE,
        };
        while self.shortfall != 0 {
            let before = self.shortfall;
            self.steps.clear();
            self.steps.push(last_cell);
            self.search(fill, allowed.saturating_sub(self.steps_taken).min(longest), budget)?;
            if self.shortfall == before {
                return Ok(false);
            }
            self.steps_taken += self.steps.len();
            let (cells, waiting) = (&mut fill.cells[..], &mut self.waiting[..]);
            for step in &self.steps {
                cells[step.at as usize] &= !(SEEN[Across] | SEEN[Down]);
                waiting[step.diagonal as usize] = NONE;
            }
        }
        Ok(true)
    }

    /// Takes about `limit` steps at most, and stops once a path that it has used is full.
    fn search(
        &mut self,
        fill: &mut PartialFill,
        limit: usize,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        self.furthest = 0;
        let mut from = 0;
        while self.steps.len() < limit {
            let before = self.steps.len();
            let is_over = match self.steps[from as usize].turns_down {
                true => self.walk::<true>(fill, from),
                false => self.walk::<false>(fill, from),
            };
            budget.spend(self.steps.len() - before)?;
            let waiting = &self.waiting[..=self.furthest];
            if !is_over && let Some(furthest) = waiting.iter().rposition(|&step| step != NONE) {
                self.furthest = furthest;
            } else {
                break;
            }
            from = self.waiting[self.furthest];
            self.waiting[self.furthest] = self.steps[from as usize].next;
        }
        Ok(())
    }

    /// Steps on each cell of the run entered at `from`. Returns whether the search is over.
    fn walk<const DOWN: bool>(&mut self, fill: &mut PartialFill, from: u32) -> bool {
        let along = if DOWN { Down } else { Across };
        let (stride, right) = if DOWN { (fill.width, 0) } else { (1, 1) };
        let Step { at, mut col, mut diagonal, .. } = self.steps[from as usize];
        let mut at = at as usize;
        if fill.cells[at] & SEEN[along] != 0 {
            return false;
        }
        while fill.cells[at - stride] < WALL {
            (at, col, diagonal) = (at - stride, col - right, diagonal - 1);
        }
        if fill.cells[at - stride] & CLUED[along] == 0 {
            self.augment(fill, from, i32::MAX);
            return true;
        }
        let sign = self.shortfall.signum();
        let stuck_digit = if DOWN == (sign > 0) { 1 } else { 9 };
        while (fill.cells[at] < WALL) & (!DOWN | (at < self.end)) {
            let cell = fill.cells[at];
            fill.cells[at] = cell | SEEN[along];
            // A cell that is fixed, or whose other run has been walked, has bits above its digit.
            let leads_on = (cell < FIXED) & (cell != stuck_digit);
            let step = self.steps.len() as u32;
            let first = &mut self.waiting[diagonal as usize];
            let next = replace(first, select(leads_on, step, *first));
            let turns_down = !DOWN;
            self.steps.push(Step { at: at as u32, col, diagonal, turns_down, before: from, next });
            if !DOWN {
                let is_unfinished = diagonal - col > fill.top[col as usize];
                let (need, blanks) = (fill.need[col as usize], fill.blanks[col as usize]);
                let slack = if sign > 0 { need } else { 8 * blanks - need };
                if select(leads_on & is_unfinished, slack, 0) > 0 {
                    let (amount, is_full) = self.augment(fill, step, slack);
                    fill.lower_need(self.row, col as usize, sign * amount);
                    if is_full {
                        return true;
                    }
                }
            }
            (at, col, diagonal) = (at + stride, col + right, diagonal + 1);
        }
        self.furthest = self.furthest.max(diagonal as usize - 1);
        false
    }

    /// Sends up to `slack` along the path to `last`. Returns how much went, and whether that is all
    /// that could reach the run before `last`.
    fn augment(&mut self, fill: &mut PartialFill, last: u32, slack: i32) -> (i32, bool) {
        let sign = self.shortfall.signum();
        let step = |number: u32| self.steps.get(number as usize);
        let path = successors(step(last), |later| step(later.before))
            .take_while(|step| step.before != NONE)
            .map(|step| (step.at as usize, select(step.turns_down, sign, -sign)));
        let capacity =
            |(at, change): (usize, i32)| 4 + change * (5 - i32::from(fill.cells[at] & DIGIT));
        let mut capacities = path.clone().map(capacity);
        let into_last = capacities.next().map_or(slack, |capacity| capacity.min(slack));
        let up_to_last = capacities.fold(self.shortfall.abs(), i32::min);
        let amount = into_last.min(up_to_last);
        for (at, change) in path {
            fill.cells[at] = fill.cells[at].wrapping_add_signed((change * amount) as i8);
        }
        self.shortfall -= sign * amount;
        (amount, amount == up_to_last)
    }
}
