//! Which digits differ between solutions, from the residual graph of one.

use super::network::Network;
use super::sweep::Sweep;
use crate::kakuro::runs::Runs;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Interrupted};

/// Another fill, unless `digits` is the only one.
pub(in crate::kakuro) fn alternative(
    puzzle: &Puzzle,
    digits: &Digits,
    budget: &Budget,
) -> Result<Option<Digits>, Interrupted> {
    for cell in 0..digits.cells().len() {
        if let Some(other) = vary(puzzle, digits, cell, budget)? {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

/// The digits that every fill shares, with 0 where fills differ.
pub(in crate::kakuro) fn forced(
    puzzle: &Puzzle,
    digits: &Digits,
    budget: &Budget,
) -> Result<Digits, Interrupted> {
    let mut forced = digits.clone();
    for (cell, digit) in forced.cells_mut().iter_mut().enumerate() {
        if vary(puzzle, digits, cell, budget)?.is_some() {
            *digit = 0;
        }
    }
    Ok(forced)
}

fn vary(
    puzzle: &Puzzle,
    digits: &Digits,
    cell: usize,
    budget: &Budget,
) -> Result<Option<Digits>, Interrupted> {
    for change in [1, -1].into_iter().filter(|_| puzzle.marks().cells()[cell] == 0) {
        let mut network = Network::of(puzzle, Runs::find(puzzle, budget)?, digits, budget)?;
        if network.room(cell, change) > 0 {
            network.add(cell, change);
            network.room[cell] = 0;
            let ends = network.runs.through(cell).map(|run| run as usize);
            let mut sweep =
                Sweep::new(&network, |run| ends.contains(&run) || !network.is_clued(run));
            for run in ends {
                sweep.settle(&mut network, run, budget)?;
            }
            if ends.iter().all(|&run| network.lack[run] == 0 || !network.is_clued(run)) {
                let mut other = network.digits();
                other.cells_mut()[cell] = digits.cells()[cell].wrapping_add_signed(change as i8);
                return Ok(Some(other));
            }
        }
    }
    Ok(None)
}
