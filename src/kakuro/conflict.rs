//! Explains why a puzzle has no classic fill: a few clues that clash, and the ways to repair them.

use std::collections::BTreeSet;

use super::classic::digits::LONGEST;
use super::region::Region;
use super::runs::{self, Runs};
use super::shrink::Trials;
use super::{Clue, Conflict, Puzzle, repairs, repeats, wording};
use crate::{Budget, Cell, Interrupted};

/// The work allowed for each of the two stages of shrinking a conflict: about 5 ms.
const SHRINKING_WORK: u64 = 750_000;
/// More for a conflict with repairs, which a person is likely to read. Hard puzzles need it.
const FURTHER_WORK: u64 = 16_000_000;
/// A conflict of up to this many clues is quick to list, so it is given even if time has run out.
const QUICK_TO_LIST: usize = 1 << 14;

/// The conflict of a puzzle whose contradiction came to light `near` an open cell.
pub fn explain(puzzle: &Puzzle, near: Cell, budget: &Budget) -> Result<Conflict, Interrupted> {
    if let Some(conflict) = whatever_the_clues(puzzle, budget)? {
        return Ok(conflict);
    }
    let runs = Runs::find(puzzle, budget)?;
    let run = |&number: &u32| runs[number];
    let region = Region::around(puzzle, &runs, near, budget)?;
    let trials = |work| Trials::new(puzzle, &runs, work, budget);
    let mut kept = region.clued.clone();
    // From here on there is a true conflict to give, even if time runs out.
    _ = trials(SHRINKING_WORK).and_then(|trials| trials.narrow(&mut kept));
    let (repairs, is_complete) = repairs::find(puzzle, region.totals, kept.iter().map(run), budget);
    let listing = if kept.len() > QUICK_TO_LIST { budget } else { &Budget::unlimited() };
    // A clue that can be repaired is in every conflict, so it goes first and needs no trial.
    let needed = BTreeSet::from_iter(repairs.iter().map(|repair| repair.clue));
    for at in 0..kept.len() {
        listing.spend(4)?;
        if needed.contains(&runs.clue(kept[at])) {
            kept[..=at].rotate_right(1);
        }
    }
    let work = if is_complete && !needed.is_empty() { FURTHER_WORK } else { SHRINKING_WORK };
    let mut minimal = trials(work).and_then(|trials| trials.minimise(&mut kept, needed.len()));
    let mut clues = runs::clues_in_reading_order(puzzle, kept.iter().map(run), listing)?;
    let cause = match kept.iter().map(run).find(|run| !run.is_classic()) {
        Some(run) => Some(wording::unfillable(puzzle, run)),
        None if !repairs.is_empty() => None,
        None => Some(match cut_among(puzzle, &clues, budget) {
            Ok(Some(conflict)) => {
                clues = conflict.clues;
                conflict.message
            }
            no_cut => {
                minimal = no_cut.and(minimal);
                wording::clash(&clues)
            }
        }),
    };
    let parts = [
        wording::totals(&region, near),
        cause,
        minimal.is_err().then(|| "time ran out while the clues were being narrowed down".into()),
        wording::repairs(&repairs),
        (!is_complete).then(|| "the search for repairs was cut short".into()),
    ];
    Ok(Conflict {
        message: Vec::from_iter(parts.into_iter().flatten()).join("; "),
        clues,
        minimal: Some(minimal == Ok(true)),
        repairs: Some(repairs),
        repairs_incomplete: !is_complete,
        shrinking_interrupted: minimal.is_err(),
    })
}

/// The conflict of the first run that has too many cells, or a given twice.
pub fn whatever_the_clues(
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Option<Conflict>, Interrupted> {
    let marks = puzzle.marks().cells();
    for run in runs::scan(puzzle) {
        budget.spend(run.len as usize)?;
        let mut seen = [false; 10];
        let mut givens = run.cells(puzzle.cols()).map(|cell| marks[cell]).filter(|&mark| mark > 0);
        let (message, clue) = if run.len as usize > LONGEST {
            (wording::unfillable(puzzle, run), run.clue(puzzle))
        } else if let Some(given) =
            givens.find(|&given| std::mem::replace(&mut seen[usize::from(given)], true))
        {
            (wording::repeated_given(puzzle, run, given), None)
        } else {
            continue;
        };
        return Ok(Some(Conflict {
            message,
            clues: Vec::from_iter(clue),
            minimal: Some(clue.is_none()),
            repairs: Some(Vec::new()),
            ..Conflict::default()
        }));
    }
    Ok(None)
}

/// Some of `clues`, which are sorted, that clash even if digits may repeat. A count explains those.
fn cut_among(
    puzzle: &Puzzle,
    clues: &[Clue],
    budget: &Budget,
) -> Result<Option<Conflict>, Interrupted> {
    let mut erased = puzzle.clone();
    for clue in runs::scan(puzzle).filter_map(|run| run.clue(puzzle)) {
        budget.spend(8)?;
        if clues.binary_search(&clue).is_err() {
            erased.set_sum(clue, 0);
        }
    }
    Ok(repeats::solve(&erased, budget)?.err().map(|cut| wording::of_cut(puzzle, cut)))
}
