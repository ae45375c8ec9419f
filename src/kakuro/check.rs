//! Checks a fill against the rules. It shares no logic with the solvers.

use std::fmt::Arguments;

use serde::Serialize;

use super::{Digits, Puzzle, Rules, Square};
use crate::{Budget, Cell, Direction, Interrupted, Run, Violations};

/// The verdict on a fill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct FillReport {
    /// Whether it breaks no rule so far.
    pub valid: bool,
    /// Whether every blank is filled.
    pub complete: bool,
    /// What it breaks.
    #[serde(flatten)]
    pub violations: Violations,
}

impl FillReport {
    /// The report on an answer that is wrong as a whole.
    pub(crate) fn rejection(reason: Arguments<'_>) -> Self {
        let mut violations = Violations::default();
        violations.add([], reason);
        Self { valid: false, complete: false, violations }
    }
}

struct Checker<'a> {
    puzzle: &'a Puzzle,
    digits: &'a Digits,
    rules: Rules,
    budget: &'a Budget,
    complete: bool,
    violations: Violations,
}

/// Checks `digits`, in which 0 is a cell not filled yet. Givens may be left out.
pub fn check(
    puzzle: &Puzzle,
    digits: &Digits,
    rules: Rules,
    budget: &Budget,
) -> Result<FillReport, Interrupted> {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    if (digits.rows(), digits.cols()) != (rows, cols) {
        let shape = format!("{} x {}", digits.rows(), digits.cols());
        return Ok(FillReport::rejection(format_args!(
            "the digits are {shape}, but the grid is {rows} x {cols} (rows x columns)"
        )));
    }
    let violations = Violations::default();
    let mut checker = Checker { puzzle, digits, rules, budget, complete: true, violations };
    for row in 0..rows {
        for col in 0..cols {
            budget.spend(1)?;
            let cell = Cell { row, col };
            checker.check_cell(cell);
            if col == 0 {
                checker.check_run(cell, Direction::Across, 0)?;
            }
            if row == 0 {
                checker.check_run(cell, Direction::Down, 0)?;
            }
            if let Square::Wall { down, across } = puzzle.square(cell) {
                checker.check_run(Cell { row, col: col + 1 }, Direction::Across, across)?;
                checker.check_run(Cell { row: row + 1, col }, Direction::Down, down)?;
            }
        }
    }
    let Checker { complete, violations, .. } = checker;
    Ok(FillReport { valid: violations.is_empty(), complete, violations })
}

impl Checker<'_> {
    fn check_cell(&mut self, cell: Cell) {
        let digit = self.digits[cell];
        let mut broken =
            |rule: Arguments<'_>| self.violations.add([cell], format_args!("{cell} {rule}"));
        match self.puzzle.square(cell) {
            Square::Wall { .. } if digit != 0 => {
                broken(format_args!("is a block or a clue, and takes no digit"))
            }
            Square::Given(given) if digit != 0 && digit != given => {
                broken(format_args!("must keep its given {given}"))
            }
            Square::Blank if digit > 9 => broken(format_args!("must hold a digit from 1 to 9")),
            Square::Blank if digit == 0 => self.complete = false,
            _ => {}
        }
    }

    /// Checks the run from `first`, if there is one. A `clue` of 0 allows any sum.
    fn check_run(
        &mut self,
        first: Cell,
        direction: Direction,
        clue: u32,
    ) -> Result<(), Interrupted> {
        // The digit that counts in a cell's runs, or 0. There is none past the end of the run.
        let counted = |cell: Cell| match (*self.digits.get(cell)?, self.puzzle.square(cell)) {
            (_, Square::Wall { .. }) => None,
            (_, Square::Given(digit)) | (digit @ ..=9, _) => Some(usize::from(digit)),
            _ => Some(0),
        };
        let ray = Run { row: first.row, col: first.col, direction, length: usize::MAX }.cells();
        let cells = ray.clone().take_while(|&cell| counted(cell).is_some());
        let mut counts = [0; 10];
        for digit in ray.map_while(counted) {
            self.budget.spend(1)?;
            counts[digit] += 1;
        }
        let empty = counts[0];
        let sum: u32 = (0..).zip(counts).map(|(digit, count)| digit * count).sum();
        let (least, most) = (sum + empty, sum + 9 * empty);
        let run = format_args!("the {direction} run from {first}");
        let is_classic = self.rules == Rules::Classic;
        if clue != 0 && !(least..=most).contains(&clue) {
            let (verb, reach) = match empty {
                0 => ("adds up to", sum),
                _ if clue < least => ("will add up to at least", least),
                _ => ("can add up to at most", most),
            };
            let message = format_args!("{run} {verb} {reach}, but its clue is {clue}");
            self.violations.add(cells.clone(), message);
        } else if is_classic && empty > 0 && !can_finish(counts, clue.saturating_sub(sum)) {
            let message = format_args!("{run} cannot be finished with different digits");
            self.violations.add(cells.clone(), message);
        }
        for digit in (1..=9).filter(|&digit| is_classic && counts[digit] > 1) {
            let holders = cells.clone().filter(|&cell| counted(cell) == Some(digit));
            self.violations.add(holders, format_args!("{run} repeats the digit {digit}"));
        }
        Ok(())
    }
}

/// Whether a run's empty cells can take different unused digits that add up to `rest`, or to
/// anything if that is 0. `counts` says how often the run holds each digit, with 0 for empty.
fn can_finish(counts: [u32; 10], rest: u32) -> bool {
    // Bit `n` of `sums[count]` says that `count` of the digits so far can add up to `n`.
    let mut sums = [0_u64; 10];
    sums[0] = 1;
    for digit in (1..=9).filter(|&digit| counts[digit] == 0) {
        (1..=9).rev().for_each(|count| sums[count] |= sums[count - 1] << digit);
    }
    let reached = sums.get(counts[0] as usize).copied().unwrap_or(0);
    if rest == 0 { reached != 0 } else { reached.unbounded_shr(rest) & 1 == 1 }
}
