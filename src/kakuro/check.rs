//! Checks a fill against the rules. It shares no logic with the solvers.
//!
//! One pass in reading order keeps a tally for each run, which is twice as fast as walking each.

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
    pub(crate) fn rejection(reason: &str) -> Self {
        let mut violations = Violations::default();
        violations.add([], format_args!("{reason}"));
        Self { valid: false, complete: false, violations }
    }
}

/// What has been seen of the run that a row or a column is in.
#[derive(Clone, Copy, Default)]
struct Tally {
    clue: u32,
    length: u32,
    empty: u32,
    sum: u32,
    /// Bit `n` stands for the digit `n`.
    used: u16,
    repeated: u16,
}

struct Checker<'a> {
    puzzle: &'a Puzzle,
    digits: &'a Digits,
    rules: Rules,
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
    if let Some(fault) = wrong_shape(puzzle, digits) {
        return Ok(FillReport::rejection(&fault));
    }
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let mut checker =
        Checker { puzzle, digits, rules, complete: true, violations: Violations::default() };
    let mut columns = vec![Tally::default(); cols];
    for row in 0..rows {
        let mut across = Tally::default();
        for (col, down) in columns.iter_mut().enumerate() {
            budget.spend(2)?;
            let cell = Cell { row, col };
            let square = puzzle.square(cell);
            let digit = checker.check_cell(cell, square);
            if let Square::Wall { down: down_clue, across: across_clue } = square {
                checker.check_run(across, cell, Direction::Across);
                checker.check_run(*down, cell, Direction::Down);
                across = Tally { clue: across_clue, ..Tally::default() };
                *down = Tally { clue: down_clue, ..Tally::default() };
                continue;
            }
            for tally in [&mut across, down] {
                tally.length += 1;
                tally.empty += u32::from(digit == 0);
                tally.sum += u32::from(digit);
                tally.repeated |= tally.used & 1 << digit & !1;
                tally.used |= 1 << digit;
            }
        }
        checker.check_run(across, Cell { row, col: cols }, Direction::Across);
    }
    for (col, down) in columns.into_iter().enumerate() {
        checker.check_run(down, Cell { row: rows, col }, Direction::Down);
    }
    let Checker { complete, violations, .. } = checker;
    Ok(FillReport { valid: violations.is_empty(), complete, violations })
}

/// Says so if `digits` have another shape than the puzzle.
pub(super) fn wrong_shape(puzzle: &Puzzle, digits: &Digits) -> Option<String> {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    ((digits.rows(), digits.cols()) != (rows, cols)).then(|| {
        let shape = format!("{} x {}", digits.rows(), digits.cols());
        format!("the digits are {shape}, but the grid is {rows} x {cols} (rows x columns)")
    })
}

impl Checker<'_> {
    /// Returns the digit that counts in the cell's runs, or 0.
    fn check_cell(&mut self, cell: Cell, square: Square) -> u8 {
        let digit = self.digits[cell];
        let mut broken = |rule: std::fmt::Arguments<'_>| {
            self.violations.add([cell], format_args!("{cell} {rule}"))
        };
        match square {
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
        self.counted(cell, square)
    }

    fn counted(&self, cell: Cell, square: Square) -> u8 {
        match (square, self.digits[cell]) {
            (Square::Given(digit), _) | (Square::Blank, digit @ ..=9) => digit,
            _ => 0,
        }
    }

    /// `end` is the place just past the run's last cell.
    fn check_run(&mut self, tally: Tally, end: Cell, direction: Direction) {
        let Tally { clue, empty, sum, repeated, .. } = tally;
        let length = tally.length as usize;
        let Cell { row, col } = match direction {
            Direction::Across => Cell { col: end.col - length, ..end },
            Direction::Down => Cell { row: end.row - length, ..end },
        };
        let first = Cell { row, col };
        let cells = Run { row, col, direction, length }.cells();
        let (least, most) = (sum + empty, sum + 9 * empty);
        if clue != 0 && !(least..=most).contains(&clue) {
            let (verb, reach) = match empty {
                0 => ("adds up to", sum),
                _ if clue < least => ("will add up to at least", least),
                _ => ("can add up to at most", most),
            };
            let message = format_args!(
                "the {direction} run from {first} {verb} {reach}, but its clue is {clue}"
            );
            self.violations.add(cells.clone(), message);
        } else if self.rules == Rules::Classic
            && empty > 0
            && !can_finish(tally, clue.saturating_sub(sum))
        {
            let run = format_args!("the {direction} run from {first}");
            let message = format_args!("{run} cannot be finished with different digits");
            self.violations.add(cells.clone(), message);
        }
        if self.rules == Rules::Classic && repeated != 0 {
            for digit in (1..=9).filter(|digit| repeated >> digit & 1 == 1) {
                let holds = |&cell: &Cell| self.counted(cell, self.puzzle.square(cell)) == digit;
                let holders: Vec<Cell> = cells.clone().filter(holds).collect();
                self.violations.add(
                    holders,
                    format_args!("the {direction} run from {first} repeats the digit {digit}"),
                );
            }
        }
    }
}

/// Whether a run's empty cells can take different unused digits that add up to `rest`, or to
/// anything if that is 0.
fn can_finish(Tally { empty, used, .. }: Tally, rest: u32) -> bool {
    // Bit `n` of `sums[count]` says that `count` of the digits so far can add up to `n`.
    let mut sums = [0_u64; 10];
    sums[0] = 1;
    for digit in (1..=9).filter(|&digit| used >> digit & 1 == 0) {
        (1..=9).rev().for_each(|count| sums[count] |= sums[count - 1] << digit);
    }
    let reached = sums.get(empty as usize).copied().unwrap_or(0);
    if rest == 0 { reached != 0 } else { reached.unbounded_shr(rest) & 1 == 1 }
}
