//! Everything that can be concluded about a whole puzzle without a search.

use super::digits::{is_open, only};
use super::open::Failure;
use super::propagate::Model;
use crate::kakuro::puzzle::WALL;
use crate::kakuro::{Digits, Puzzle, PuzzleBuilder, Square, repeats};
use crate::{Budget, Direction, Interrupted};

/// Narrows `network` by single runs and by the totals of regions, and gives a fill that agrees with
/// its settled cells. Any cells that stay open may repeat a digit, but all sums are right.
pub fn settle(
    puzzle: &Puzzle,
    network: &mut Model,
    until: u64,
    budget: &Budget,
) -> Result<Result<Digits, Failure>, Interrupted> {
    loop {
        if let Err(run) = network.propagate(budget)? {
            return Ok(Err(Failure::Refuted(vec![run])));
        }
        let mut known = puzzle.marks().clone();
        for (digit, &domain) in known.cells_mut().iter_mut().zip(&network.domains) {
            // Not `lowest`, so that this is vectorised.
            *digit = (1..=9).map(|digit| digit * u8::from(domain == only(digit))).sum();
        }
        if network.is_settled() {
            return Ok(Ok(known));
        }
        if budget.spent() > until {
            return Ok(Err(Failure::OutOfWork));
        }
        let relaxed = rewritten(puzzle, known.cells(), |_, _| true, budget)?;
        let digits = match repeats::solve(&relaxed, budget)? {
            Ok(digits) => digits,
            Err(conflict) => {
                let runs = conflict.clues.iter().map(|&clue| network.run_of(puzzle, clue));
                return Ok(Err(Failure::Refuted(runs.collect())));
            }
        };
        // A cell that alone joins two regions is fixed by their totals, which no run can see.
        let forced = repeats::forced(&relaxed, &digits, budget)?;
        if forced == known {
            return Ok(Ok(digits));
        }
        for (cell, &digit) in forced.cells().iter().enumerate() {
            if digit != 0 && is_open(network.domains[cell]) {
                network.narrow(cell, network.domains[cell] & only(digit));
            }
        }
    }
}

/// The puzzle with other givens, and with only the clues to `keep`, by place and direction.
pub fn rewritten(
    puzzle: &Puzzle,
    givens: &[u8],
    keep: impl Fn(usize, Direction) -> bool,
    budget: &Budget,
) -> Result<Puzzle, Interrupted> {
    let mut builder = PuzzleBuilder::default();
    builder.reserve(givens.len());
    for (at, (&mark, sums)) in puzzle.marks().cells().iter().zip(puzzle.sums()).enumerate() {
        budget.spend(1)?;
        let sum = |direction| if keep(at, direction) { sums[direction as usize] } else { 0 };
        builder.push(match (mark, givens[at]) {
            (WALL, _) => {
                Square::Wall { down: sum(Direction::Down), across: sum(Direction::Across) }
            }
            (_, 0) => Square::Blank,
            (_, given) => Square::Given(given),
        });
    }
    Ok(builder.build(puzzle.cols()).expect("the walls are the same, and a clue is left"))
}
