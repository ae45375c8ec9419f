//! Mends the across run that has just been filled, along augmenting paths.
//!
//! Say that the run lacks something. A path raises one of its cells, lowers another cell of that
//! cell's down run, raises another cell of that one's across run, and so on, which keeps every sum
//! on the way. It ends in a run that can bear the change: one without a clue, or a down run whose
//! blanks can make up for it. Those lie below and to the right, so the search always goes on from
//! the cell furthest that way, which takes about half the steps of a breadth-first search.

use std::hint::select_unpredictable as select;
use std::iter::successors;
use std::mem::replace;

use super::partial_fill::{CLUED, DIGIT, FIXED, PartialFill, SEEN};
use crate::kakuro::puzzle::WALL;
use crate::{Budget, Interrupted};

const NONE: u32 = u32::MAX;
/// The searches may take about as long as the pseudoflow would: this many steps for each cell
/// filled, and [`STEPS_A_MEND`] for each wrong run. Most random grids take under one a cell.
const STEPS_A_CELL: usize = 3;
const STEPS_A_MEND: usize = 600;
/// Keeps the first rows from running out of steps by chance.
const HEAD_START_ROWS: usize = 16;
/// Once one clue is given up the pseudoflow has to run, so only searches this short still pay.
const SHORT_SEARCH: usize = 256;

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
pub(super) struct Mender {
    /// What the run in hand still lacks.
    lack: i32,
    /// The first cell that is not filled.
    end: usize,
    steps: Vec<Step>,
    /// For each diagonal, the latest step on it that is yet to be followed.
    waiting: Vec<u32>,
    waiting_count: usize,
    /// No step waits on a later diagonal.
    furthest: usize,
    steps_taken: usize,
    mends: usize,
}

impl Mender {
    pub fn new(fill: &PartialFill) -> Self {
        let diagonals = fill.cells.len() / fill.width + fill.width;
        Self { waiting: vec![NONE; diagonals], ..Self::default() }
    }

    /// Makes up the `lack` of the across run that ends before `col`, or gives its clue up.
    pub fn mend(
        &mut self,
        fill: &mut PartialFill,
        row: usize,
        col: usize,
        lack: i32,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        (self.lack, self.end) = (lack, row * fill.width + col);
        self.mends += 1;
        let cells_filled = self.end + HEAD_START_ROWS * fill.width;
        let (allowed, longest) = if fill.is_exact {
            // A search that covers much of the grid has most likely met a conflict.
            let longest = SHORT_SEARCH + fill.cells.len() / 4;
            (STEPS_A_CELL * cells_filled + STEPS_A_MEND * self.mends, longest)
        } else {
            (cells_filled / 2, SHORT_SEARCH)
        };
        let [at, col, diagonal] = [self.end as u32 - 1, col as u32 - 1, (row + col) as u32 - 1];
        while self.lack != 0 {
            let lacked = self.lack;
            self.steps.push(Step {
                at,
                col,
                diagonal,
                turns_down: false,
                before: NONE,
                next: NONE,
            });
            self.search(fill, allowed.saturating_sub(self.steps_taken).min(longest), budget)?;
            self.steps_taken += self.steps.len();
            let (cells, waiting) = (&mut fill.cells[..], &mut self.waiting[..]);
            for steps in self.steps.chunks(1 << 16) {
                budget.spend(steps.len() / 4)?;
                for step in steps {
                    cells[step.at as usize] &= !(SEEN[0] | SEEN[1]);
                    waiting[step.diagonal as usize] = NONE;
                }
            }
            self.steps.clear();
            if self.lack == lacked {
                fill.is_exact = false;
                break;
            }
        }
        Ok(())
    }

    /// Takes about `limit` steps at most, and stops once a path that it has used is full.
    fn search(
        &mut self,
        fill: &mut PartialFill,
        limit: usize,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        (self.waiting_count, self.furthest) = (0, 0);
        let mut from = 0;
        while self.steps.len() < limit {
            let taken = self.steps.len();
            let is_over = match self.steps[from as usize].turns_down {
                true => self.walk::<true>(fill, from),
                false => self.walk::<false>(fill, from),
            };
            budget.spend(self.steps.len() - taken)?;
            if is_over || self.waiting_count == 0 {
                break;
            }
            while self.waiting[self.furthest] == NONE {
                self.furthest -= 1;
            }
            from = self.waiting[self.furthest];
            self.waiting[self.furthest] = self.steps[from as usize].next;
            self.waiting_count -= 1;
        }
        Ok(())
    }

    /// Steps on each cell of the run that is entered at `from`. Returns whether the search is over.
    fn walk<const DOWN: bool>(&mut self, fill: &mut PartialFill, from: u32) -> bool {
        let (side, stride) = if DOWN { (1, fill.width) } else { (0, 1) };
        let Step { at, mut col, mut diagonal, .. } = self.steps[from as usize];
        let (mut at, right, sign) = (at as usize, u32::from(!DOWN), self.lack.signum());
        if fill.cells[at] & SEEN[side] != 0 {
            return false;
        }
        while fill.cells[at - stride] < WALL {
            (at, col, diagonal) = (at - stride, col - right, diagonal - 1);
        }
        if fill.cells[at - stride] & CLUED[side] == 0 {
            self.augment(fill, from, i32::MAX);
            return true;
        }
        let digit_without_room = if DOWN == (sign > 0) { 1 } else { 9 };
        while (fill.cells[at] < WALL) & (!DOWN | (at < self.end)) {
            let cell = fill.cells[at];
            fill.cells[at] = cell | SEEN[side];
            let leads_on =
                (cell & (FIXED | SEEN[1 - side]) == 0) & (cell & DIGIT != digit_without_room);
            let (step, first) = (self.steps.len() as u32, &mut self.waiting[diagonal as usize]);
            let next = replace(first, select(leads_on, step, *first));
            self.steps.push(Step {
                at: at as u32,
                col,
                diagonal,
                turns_down: !DOWN,
                before: from,
                next,
            });
            self.furthest = self.furthest.max(select(leads_on, diagonal as usize, 0));
            self.waiting_count += usize::from(leads_on);
            if !DOWN {
                let (col, row) = (col as usize, diagonal - col);
                let slack =
                    if sign > 0 { fill.need[col] } else { 8 * fill.blanks[col] - fill.need[col] };
                if select(leads_on & (row > fill.top[col]), slack, 0) > 0 {
                    let (amount, is_full) = self.augment(fill, step, slack);
                    fill.need[col] -= sign * amount;
                    if is_full {
                        return true;
                    }
                }
            }
            (at, col, diagonal) = (at + stride, col + right, diagonal + 1);
        }
        false
    }

    /// Sends up to `slack` along the path to `last`. Returns how much went, and whether that is all
    /// that could reach the run before `last`.
    fn augment(&mut self, fill: &mut PartialFill, last: u32, slack: i32) -> (i32, bool) {
        let sign = self.lack.signum();
        let steps =
            successors(self.steps.get(last as usize), |step| self.steps.get(step.before as usize));
        let path = steps
            .take_while(|step| step.before != NONE)
            .map(|step| (step.at as usize, select(step.turns_down, sign, -sign)));
        let mut rooms =
            path.clone().map(|(at, change)| 4 + change * (5 - i32::from(fill.cells[at] & DIGIT)));
        let into_last = rooms.next().map_or(slack, |room| room.min(slack));
        let up_to_last = rooms.fold(self.lack.abs(), i32::min);
        let amount = into_last.min(up_to_last);
        for (at, change) in path {
            fill.cells[at] = fill.cells[at].wrapping_add_signed((change * amount) as i8);
        }
        self.lack -= sign * amount;
        (amount, amount == up_to_last)
    }
}
