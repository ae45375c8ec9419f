//! Mends the across run that has just been filled, along augmenting paths.
//!
//! Say that the run lacks something. A path raises one of its cells, lowers another cell of that
//! cell's down run, raises another cell of that one's across run, and so on, which keeps every sum
//! on the way. It ends in a run that can bear the change: one without a clue, or a down run whose
//! blanks can make up for it. Those lie below and to the right, so the search always goes on from
//! the cell furthest that way, which takes a third of the steps of a breadth-first search.

use std::hint::select_unpredictable as select;

use super::board::{Board, CLUED, DIGIT, FIXED, SEEN};
use crate::kakuro::puzzle::WALL;
use crate::{Budget, Interrupted};

const NONE: u32 = u32::MAX;
/// Random grids take up to seven steps a cell, and most less than one. Past this, the pseudoflow
/// is quicker.
const STEPS_A_CELL: usize = 8;
/// Keeps the first rows from running out of steps by chance.
const HEAD_START_ROWS: usize = 16;
/// Once one clue is given up the pseudoflow has to run, so only searches this short still pay.
const SHORT_SEARCH: usize = 256;

/// A cell that the search has passed.
#[derive(Clone, Copy)]
struct Step {
    row: u32,
    col: u32,
    /// Whether the way on from here is down the column, because the way here was along the row.
    turns_down: bool,
    /// The step from which this cell's run was entered.
    before: u32,
    /// The next step that waits on the same diagonal.
    next: u32,
}

/// What the searches share.
pub(super) struct Mender {
    steps: Vec<Step>,
    /// For each diagonal, `row + col`, the latest step on it that is yet to be followed.
    waiting: Vec<u32>,
    steps_taken: usize,
}

impl Mender {
    pub fn new(board: &Board) -> Self {
        let diagonals = board.cells.len() / board.width + board.width;
        Self { steps: Vec::new(), waiting: vec![NONE; diagonals], steps_taken: 0 }
    }

    /// Makes up the `lack` of the across run that ends before `col`, or gives its clue up.
    pub fn mend(
        &mut self,
        board: &mut Board,
        row: usize,
        col: usize,
        mut lack: i32,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        let cells_filled = (row + HEAD_START_ROWS) * board.width;
        let (allowed, longest) = match board.is_exact {
            true => (STEPS_A_CELL * cells_filled, SHORT_SEARCH + board.cells.len() / 4),
            false => (cells_filled / 2, SHORT_SEARCH),
        };
        while lack != 0 {
            let before = lack;
            self.search(
                board,
                row,
                col,
                &mut lack,
                allowed.saturating_sub(self.steps_taken).min(longest),
            );
            self.steps_taken += self.steps.len();
            budget.spend(self.steps.len())?;
            for Step { row, col, .. } in self.steps.drain(..) {
                board.cells[row as usize * board.width + col as usize] &= !(SEEN[0] | SEEN[1]);
                self.waiting[(row + col) as usize] = NONE;
            }
            if lack == before {
                board.is_exact = false;
                break;
            }
        }
        Ok(())
    }

    /// Takes about `limit` steps at most, and stops once a path that it has used is full.
    fn search(
        &mut self,
        board: &mut Board,
        last_row: usize,
        end_col: usize,
        lack: &mut i32,
        limit: usize,
    ) {
        let (width, end, sign) = (board.width, last_row * board.width + end_col, lack.signum());
        let (row, col) = (last_row as u32, end_col as u32 - 1);
        self.steps.push(Step { row, col, turns_down: false, before: NONE, next: NONE });
        let (mut from, mut furthest, mut waiting) = (0, 0, 0);
        while self.steps.len() < limit {
            let Step { mut row, mut col, turns_down, .. } = self.steps[from as usize];
            let (side, down, right) =
                (usize::from(turns_down), u32::from(turns_down), u32::from(!turns_down));
            let (mut at, stride) =
                (row as usize * width + col as usize, select(turns_down, width, 1));
            if board.cells[at] & SEEN[side] == 0 {
                while board.cells[at - stride] < WALL {
                    (at, row, col) = (at - stride, row - down, col - right);
                }
                if board.cells[at - stride] & CLUED[side] == 0 {
                    self.augment(board, from, lack, i32::MAX);
                    return;
                }
                let spent_digit = select(turns_down == (sign > 0), 1, 9);
                while (board.cells[at] < WALL) & (at < end) {
                    let (cell, column, diagonal) =
                        (board.cells[at], col as usize, (row + col) as usize);
                    board.cells[at] = cell | SEEN[side];
                    let leads_on =
                        (cell & (FIXED | SEEN[1 - side]) == 0) & (cell & DIGIT != spent_digit);
                    let (step, next) = (self.steps.len() as u32, self.waiting[diagonal]);
                    self.steps.push(Step { row, col, turns_down: !turns_down, before: from, next });
                    self.waiting[diagonal] = select(leads_on, step, next);
                    furthest = furthest.max(select(leads_on, diagonal, 0));
                    waiting += usize::from(leads_on);

                    let need = board.need[column];
                    let slack = if sign > 0 { need } else { 8 * board.blanks[column] - need };
                    if select(leads_on & (row > board.top[column]), slack, 0) > 0 {
                        let (amount, is_full) = self.augment(board, step, lack, slack);
                        board.need[column] -= sign * amount;
                        if is_full {
                            return;
                        }
                    }
                    (at, row, col) = (at + stride, row + down, col + right);
                }
            }
            if waiting == 0 {
                return;
            }
            while self.waiting[furthest] == NONE {
                furthest -= 1;
            }
            from = self.waiting[furthest];
            self.waiting[furthest] = self.steps[from as usize].next;
            waiting -= 1;
        }
    }

    /// Sends up to `slack` along the path to `last`. Returns how much went, and whether more could not have reached the run of `last`.
    fn augment(&self, board: &mut Board, last: u32, lack: &mut i32, slack: i32) -> (i32, bool) {
        let (width, sign) = (board.width, lack.signum());
        let steps = std::iter::successors(Some(&self.steps[last as usize]), |step| {
            self.steps.get(step.before as usize)
        });
        let path = steps.take_while(|step| step.before != NONE).map(|step| {
            (step.row as usize * width + step.col as usize, select(step.turns_down, sign, -sign))
        });
        let mut rooms =
            path.clone().map(|(at, change)| 4 + change * (5 - i32::from(board.cells[at] & DIGIT)));
        let into_last = rooms.next().map_or(slack, |room| room.min(slack));
        let up_to_last = rooms.fold(lack.abs(), i32::min);
        let amount = into_last.min(up_to_last);
        for (at, change) in path {
            board.cells[at] = board.cells[at].wrapping_add_signed((change * amount) as i8);
        }
        *lack -= sign * amount;
        (amount, amount == up_to_last)
    }
}
