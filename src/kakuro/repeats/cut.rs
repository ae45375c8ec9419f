//! Contradictions, and the counts that explain them.
//!
//! A *trap* is a set of clued runs that holds some excess and has no arc out. Its raising runs then
//! hold all that its other runs allow, and still lack that excess, whatever the other clues say.
//! Once the flow is at its most, the runs that an excess can reach are a trap: a connected part of
//! one side of the minimum cut.

use std::hint::select_unpredictable as select;

use super::network::{Network, filled};
use crate::kakuro::bits::bits;
use crate::kakuro::{Clue, Conflict};
use crate::{Budget, Cell, Direction, Interrupted};

/// How many clues a message points to. The conflict lists them all.
const PLACES_NAMED: usize = 2;
const NONE: u32 = u32::MAX;

/// The clue of `run`, which it cannot reach on its own.
pub(super) fn out_of_reach(network: &Network, run: usize) -> Conflict {
    let line = &network.runs.all()[run];
    let marks =
        network.runs.cells(line).map(|cell| u32::from(network.puzzle.marks().cells()[cell]));
    let (bound, blank) = if network.lack(run) > 0 { ("at most", 9) } else { ("at least", 1) };
    let total: u32 = marks.clone().map(|mark| if mark == 0 { blank } else { mark }).sum();
    let givens = if marks.clone().any(|mark| mark > 0) { ", givens included" } else { "" };
    let cells =
        if line.len == 1 { "cell holds".into() } else { format!("{} cells hold", line.len) };
    let clues = vec![network.runs.clue(line)];
    let message = format!(
        "{} {}, but its {cells} {bound} {total}{givens}",
        subject(clues.iter(), 1),
        line.sum
    );
    Conflict { message, clues, minimal: None }
}

/// The smallest trap of at most `most` runs that is found from an unmet run, on either side.
pub(super) fn smallest_trap(
    network: &Network,
    mut most: usize,
    budget: &Budget,
) -> Result<Option<Conflict>, Interrupted> {
    // A run is reached only once: what leads into an earlier set is no smaller than that is.
    let mut reached_from = filled(NONE, network.run_count(), budget)?;
    let (mut best, mut queue, mut end) = (None, filled(0, network.run_count() + 1, budget)?, 0);
    'roots: for root in network.unmet() {
        budget.spend(1)?;
        if reached_from[root] != NONE {
            continue;
        }
        let is_across = network.sign(root, Direction::Across) * network.lack(root) > 0;
        let raising = if is_across { Direction::Across } else { Direction::Down };
        let (start, mut next, mut excess, mut leaks) = (end, end, 0, false);
        (reached_from[root], queue[end], end) = (root as u32, root as u32, end + 1);
        while next < end {
            let run = queue[next] as usize;
            let (sign, cells) =
                (network.sign(run, raising), network.runs.cells(&network.runs.all()[run]));
            (next, excess) = (next + 1, excess + i64::from(sign * network.lack(run)));
            budget.spend(cells.len())?;
            for cell in cells {
                let other = network.crossing(run, cell);
                let (is_arc, from) = (network.room(cell, sign) > 0, reached_from[other]);
                let is_new = is_arc & (from == NONE);
                reached_from[other] = select(is_new, root as u32, from);
                leaks |= is_arc & (reached_from[other] != root as u32);
                queue[end] = other as u32;
                end += usize::from(is_new);
            }
            if leaks || end - start > most || !network.is_clued(run) {
                continue 'roots;
            }
        }
        if excess > 0 {
            most = end - start - 1;
            best = Some((start..end, raising, excess));
        }
    }
    drop(reached_from);
    best.map(|(part, raising, excess)| describe(network, &queue[part], raising, excess, budget))
        .transpose()
}

fn describe(
    network: &Network,
    trap: &[u32],
    raising: Direction,
    excess: i64,
    budget: &Budget,
) -> Result<Conflict, Interrupted> {
    let clues = in_reading_order(network, trap, budget)?;
    let needy = clues.iter().filter(|clue| clue.direction == raising);
    let (mut count, mut need) = (0, 0);
    for clue in &clues {
        budget.spend(1)?;
        count += usize::from(clue.direction == raising);
        need += select(clue.direction == raising, i64::from(clue.sum), 0);
    }
    let other = if raising == Direction::Across { Direction::Down } else { Direction::Across };
    let them = if count == 1 { "it" } else { "them" };
    let crossing = match clues.len() - count {
        1 => format!("clue that crosses {them} allows"),
        _ => format!("clues that cross {them} allow"),
    };
    let message = format!(
        "{} {need}, but the {other} {crossing} at most {}",
        subject(needy, count),
        need - excess
    );
    Ok(Conflict { message, clues, minimal: None })
}

/// A trap can hold millions of clues: too many to sort between two looks at the budget.
fn in_reading_order(
    network: &Network,
    trap: &[u32],
    budget: &Budget,
) -> Result<Vec<Clue>, Interrupted> {
    let (sums, cols) = (network.puzzle.sums(), network.puzzle.cols());
    let mut chosen = vec![0_u64; (2 * sums.len()).div_ceil(64)];
    for &run in trap {
        budget.spend(1)?;
        let line = &network.runs.all()[run as usize];
        let side = 2 * (line.first as usize - network.runs.step(line)) + line.direction as usize;
        chosen[side / 64] |= 1 << (side % 64);
    }
    let mut clues = Vec::with_capacity(trap.len());
    for (word, sides) in chosen.into_iter().enumerate() {
        for bit in bits(sides) {
            budget.spend(1)?;
            let side = 64 * word + bit;
            let (at, direction) = (side / 2, [Direction::Across, Direction::Down][side % 2]);
            clues.push(Clue { row: at / cols, col: at % cols, direction, sum: sums[at][side % 2] });
        }
    }
    Ok(clues)
}

/// The start of a message about `count` clues of one direction, up to its verb.
fn subject<'c>(clues: impl Iterator<Item = &'c Clue>, count: usize) -> String {
    let named: Vec<_> = clues.take(PLACES_NAMED).collect();
    let places: Vec<_> =
        named.iter().map(|clue| Cell { row: clue.row, col: clue.col }.to_string()).collect();
    let (direction, places) = (named[0].direction, places.join("; "));
    match count {
        1 => format!("the {direction} clue at {places} needs"),
        ..=PLACES_NAMED => format!("these {direction} clues ({places}) need"),
        _ => format!("these {direction} clues ({places}; and {} more) need", count - PLACES_NAMED),
    }
}
