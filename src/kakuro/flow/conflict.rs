//! Reads a contradiction off a flow that cannot be improved.

use super::network::Network;
use crate::kakuro::runs::Runs;
use crate::kakuro::{Clue, Conflict, Puzzle};
use crate::{Budget, Cell, Direction, Interrupted};

/// How many clues a message points to. The conflict lists them all.
const PLACES_NAMED: usize = 3;

/// The first clue that its own run cannot reach.
pub(super) fn out_of_reach(
    puzzle: &Puzzle,
    runs: &Runs,
    budget: &Budget,
) -> Result<Option<Conflict>, Interrupted> {
    for run in runs.all().iter().filter(|run| run.sum > 0) {
        budget.spend(run.len as usize)?;
        let marks = runs.cells(run).map(|cell| u32::from(puzzle.marks().cells()[cell]));
        let total = |blank| marks.clone().map(|mark| if mark == 0 { blank } else { mark }).sum();
        let (bound, total) = match (total(1), total(9)) {
            (least, _) if run.sum < least => ("at least", least),
            (_, most) if run.sum > most => ("at most", most),
            _ => continue,
        };
        let clue = runs.clue(run);
        let cells =
            if run.len == 1 { "1 cell holds".into() } else { format!("{} cells hold", run.len) };
        let givens = if marks.clone().any(|mark| mark > 0) { ", givens included" } else { "" };
        let message = format!(
            "{} needs {}, but its {cells} {bound} {total}{givens}",
            name(&[clue], clue.direction),
            clue.sum
        );
        return Ok(Some(Conflict { message, clues: vec![clue], minimal: None }));
    }
    Ok(None)
}

/// The smallest set of runs, on either side of the minimum cut, that traps some excess.
pub(super) fn smallest(
    network: &Network,
    budget: &Budget,
) -> Result<Option<Conflict>, Interrupted> {
    let mut best: Option<(Direction, Vec<u32>)> = None;
    // For each run, the unmet run from which it was first reached. The two sides share no run.
    let mut reached_from = vec![None; network.lack.len()];
    for root in
        (0..network.lack.len()).filter(|&run| network.lack[run] != 0 && network.is_clued(run))
    {
        if reached_from[root].is_some() {
            continue;
        }
        let raising = if network.excess(root, Direction::Across) > 0 {
            Direction::Across
        } else {
            Direction::Down
        };
        reached_from[root] = Some(root as u32);
        let (mut part, mut next, mut is_closed) = (vec![root as u32], 0, true);
        while let Some(&run) = part.get(next) {
            next += 1;
            let sign = network.sign(run as usize, raising);
            for (cell, other) in network.crossings(run as usize) {
                budget.spend(1)?;
                if network.room(cell, sign) > 0 {
                    let from = reached_from[other].get_or_insert_with(|| {
                        part.push(other as u32);
                        root as u32
                    });
                    is_closed &= *from == root as u32;
                }
            }
        }
        if is_closed && best.as_ref().is_none_or(|(_, best)| part.len() < best.len()) {
            best = Some((raising, part));
        }
    }
    Ok(best.map(|(raising, part)| describe(network, raising, &part)))
}

fn describe(network: &Network, raising: Direction, part: &[u32]) -> Conflict {
    let runs = &network.runs;
    let mut clues: Vec<Clue> =
        part.iter().map(|&run| runs.clue(&runs.all()[run as usize])).collect();
    clues.sort_unstable();
    let (needy, crossing): (Vec<Clue>, Vec<Clue>) =
        clues.iter().partition(|clue| clue.direction == raising);
    let need: i64 = needy.iter().map(|clue| i64::from(clue.sum)).sum();
    let excess: i64 =
        part.iter().map(|&run| i64::from(network.excess(run as usize, raising))).sum();
    let (needs, them) = if needy.len() == 1 { ("needs", "it") } else { ("need", "them") };
    let (clues_that_cross, allow) = if crossing.len() == 1 {
        ("clue that crosses", "allows")
    } else {
        ("clues that cross", "allow")
    };
    let message = format!(
        "{} {needs} {need}, but the {} {clues_that_cross} {them} {allow} at most {}",
        name(&needy, raising),
        crossing[0].direction,
        need - excess
    );
    Conflict { message, clues, minimal: None }
}

fn name(clues: &[Clue], direction: Direction) -> String {
    let places: Vec<_> = clues
        .iter()
        .take(PLACES_NAMED)
        .map(|&Clue { row, col, .. }| Cell { row, col }.to_string())
        .collect();
    let (count, places) = (clues.len(), places.join("; "));
    match count {
        1 => format!("the {direction} clue at {places}"),
        ..=PLACES_NAMED => format!("these {count} {direction} clues ({places})"),
        _ => format!("these {count} {direction} clues ({places}; ...)"),
    }
}
