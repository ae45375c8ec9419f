//! Explains why a puzzle has no classic fill: a few clues that clash, and the ways to repair them.

use std::collections::BTreeSet;

use super::classic::digits::LONGEST;
use super::shrink::Core;
use super::{Clue, Conflict, Puzzle, repairs, repeats, runs, wording};
use crate::{Budget, Interrupted};

/// The work allowed for each of the two stages of shrinking a conflict: about 5 ms.
const SHRINKING_WORK: u64 = 750_000;
/// More for a conflict with repairs, which a person is likely to read. Hard puzzles need it.
const FURTHER_WORK: u64 = 16_000_000;

/// The conflict of a puzzle whose contradiction came to light `near` an open cell.
pub fn explain(puzzle: &Puzzle, near: usize, budget: &Budget) -> Result<Conflict, Interrupted> {
    if let Some(conflict) = whatever_the_clues(puzzle, budget)? {
        return Ok(conflict);
    }
    let mut core = Core::around(puzzle, near, budget)?;
    // From here on there is a true conflict to give, even if time runs out.
    _ = core.narrow(SHRINKING_WORK);
    let (repairs, is_complete) = repairs::find(puzzle, &core, budget);
    // A clue that can be repaired is in every conflict, so it goes first and needs no trial.
    let needed = BTreeSet::from_iter(repairs.iter().map(|repair| repair.clue));
    core.kept.sort_by_key(|&run| !needed.contains(&core.cutter.runs.clue(run)));
    let work = if is_complete && !needed.is_empty() { FURTHER_WORK } else { SHRINKING_WORK };
    let mut minimal = core.minimise(needed.len(), work);
    let mut clues = core.clues()?;
    let nearest = core.kept.first().map(|&run| core.cutter.runs[run]);
    let totals = wording::totals(&core, puzzle.marks().cell_at(near));
    drop(core);
    let cause = match nearest.filter(|run| !run.is_classic()) {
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
        totals,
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
            (wording::unfillable(puzzle, run), run.clue(puzzle.cols()))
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
    budget.spend(puzzle.sums().len())?;
    let mut erased = puzzle.clone();
    for clue in runs::scan(puzzle).filter_map(|run| run.clue(puzzle.cols())) {
        budget.spend(8)?;
        if clues.binary_search(&clue).is_err() {
            erased.set_sum(clue, 0);
        }
    }
    Ok(repeats::solve(&erased, budget)?.err().map(|cut| wording::of_cut(puzzle, cut)))
}
