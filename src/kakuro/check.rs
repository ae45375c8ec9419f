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
    let digit_at = |cell| counted(puzzle.square(cell), digits[cell]);
    let mut violations = Violations::default();
    let mut complete = true;
    let mut across = Tally::default();
    let mut columns = vec![across; cols + 1];
    // Blocks beyond the right and the bottom edge end the last runs.
    for row in 0..=rows {
        for (col, down) in columns.iter_mut().enumerate() {
            budget.spend(2)?;
            let cell = Cell { row, col };
            let is_inside = row < rows && col < cols;
            let (square, digit) =
                if is_inside { (puzzle.square(cell), digits[cell]) } else { (Square::BLOCK, 0) };
            let mut broken = |rule: &str| violations.add([cell], format_args!("{cell} {rule}"));
            match square {
                Square::Blank if digit == 0 => complete = false,
                _ if digit == 0 => {}
                Square::Blank if digit > 9 => broken("must hold a digit from 1 to 9"),
                Square::Given(given) if digit != given => {
                    broken(&format!("must keep its given {given}"));
                }
                Square::Wall { .. } => broken("is a block or a clue, and takes no digit"),
                _ => {}
            }
            if let Square::Wall { down: down_clue, across: across_clue } = square {
                across.check(cell, Direction::Across, rules, digit_at, &mut violations);
                down.check(cell, Direction::Down, rules, digit_at, &mut violations);
                across = Tally { clue: across_clue, ..Tally::default() };
                *down = Tally { clue: down_clue, ..Tally::default() };
            } else {
                across.add(counted(square, digit));
                down.add(counted(square, digit));
            }
        }
    }
    Ok(FillReport { valid: violations.is_empty(), complete, violations })
}

/// The digit that counts in the runs through a cell, or 0.
fn counted(square: Square, digit: u8) -> u8 {
    match (square, digit) {
        (Square::Given(digit), _) | (Square::Blank, digit @ ..=9) => digit,
        _ => 0,
    }
}

/// Says so if `digits` have another shape than the puzzle.
pub(super) fn wrong_shape(puzzle: &Puzzle, digits: &Digits) -> Option<String> {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    ((digits.rows(), digits.cols()) != (rows, cols)).then(|| {
        let shape = format!("{} x {}", digits.rows(), digits.cols());
        format!("the digits are {shape}, but the grid is {rows} x {cols} (rows x columns)")
    })
}

impl Tally {
    fn add(&mut self, digit: u8) {
        self.length += 1;
        self.empty += u32::from(digit == 0);
        self.sum += u32::from(digit);
        self.repeated |= self.used & 1 << digit & !1;
        self.used |= 1 << digit;
    }

    /// Checks a whole run. `end` is the place just past its last cell.
    #[inline(always)]
    fn check(
        self,
        end: Cell,
        direction: Direction,
        rules: Rules,
        digit_at: impl Fn(Cell) -> u8,
        violations: &mut Violations,
    ) {
        let Self { clue, empty, sum, repeated, .. } = self;
        let length = self.length as usize;
        let first @ Cell { row, col } = match direction {
            Direction::Across => Cell { col: end.col - length, ..end },
            Direction::Down => Cell { row: end.row - length, ..end },
        };
        let cells = Run { row, col, direction, length }.cells();
        let run = format_args!("the {direction} run from {first}");
        let (least, most) = (sum + empty, sum + 9 * empty);
        if clue != 0 && !(least..=most).contains(&clue) {
            let (verb, reach) = match empty {
                0 => ("adds up to", sum),
                _ if clue < least => ("will add up to at least", least),
                _ => ("can add up to at most", most),
            };
            let message = format_args!("{run} {verb} {reach}, but its clue is {clue}");
            violations.add(cells.clone(), message);
        } else if rules == Rules::Classic
            && empty > 0
            && !can_finish(self, clue.saturating_sub(sum))
        {
            let message = format_args!("{run} cannot be finished with different digits");
            violations.add(cells.clone(), message);
        }
        if rules == Rules::Classic && repeated != 0 {
            for digit in (1..=9).filter(|digit| repeated >> digit & 1 == 1) {
                let holders = cells.clone().filter(|&cell| digit_at(cell) == digit);
                violations.add(holders, format_args!("{run} repeats the digit {digit}"));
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
