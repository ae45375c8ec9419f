//! Names the clues that cannot all be met, and as few of them as it can.
//!
//! The search starts with the clues nearest to where the contradiction came to light, takes more
//! until they clash, then drops each that is not needed, farthest first. A clue is dropped only on
//! a proof that the rest still clash, so the conflict is true wherever the work stops.

use std::collections::BTreeSet;

use super::digits::LONGEST;
use super::propagate::{Model, WORK_PER_CELL, initial};
use super::search::{Search, SearchResult};
use super::settle::rewritten;
use super::window::{Cutter, Relaxation};
use crate::kakuro::puzzle::WALL;
use crate::kakuro::runs::{self, SumRun};
use crate::kakuro::{Clue, Conflict, Puzzle, repeats, wording};
use crate::{Budget, Cell, Interrupted};

/// The work allowed for shrinking a conflict, some 20 ms.
const SHRINKING_WORK: u64 = 4_000_000;
/// The work allowed for one set of clues, so that a hard one does not use up all the rest.
const TRIAL_WORK: u64 = SHRINKING_WORK / 16;
/// More clues than this could not even be laid out within that work.
const MOST_TRIED: usize = 2048;
/// How many clues a message names. The conflict lists them all.
const CLUES_NAMED: usize = 4;

/// What is wrong with a run that is too long or has an impossible sum.
pub fn describe(puzzle: &Puzzle, line: SumRun) -> String {
    let (length, sum) = (line.len as usize, line.sum);
    let Some(clue) = line.clue(puzzle).filter(|_| length <= LONGEST) else {
        return format!(
            "{} has {length} cells, but there are only 9 different digits",
            name(puzzle, line)
        );
    };
    let (least, most) = (length * (length + 1) / 2, length * (19 - length) / 2);
    let reach = match length {
        1 => "its 1 cell holds at most 9".into(),
        _ if (sum as usize) < least => {
            format!("{length} different digits add up to at least {least}")
        }
        _ => format!("{length} different digits add up to at most {most}"),
    };
    format!("the {} clue at {} needs {sum}, but {reach}", clue.direction, place(clue))
}

pub fn name(puzzle: &Puzzle, line: SumRun) -> String {
    format!("the {} run from {}", line.direction, puzzle.marks().cell_at(line.first as usize))
}

fn place(clue: Clue) -> Cell {
    Cell { row: clue.row, col: clue.col }
}

/// The conflict of a puzzle in which `line` is too long or has an impossible sum.
pub fn of_line(puzzle: &Puzzle, line: SumRun) -> Conflict {
    let too_long = runs::scan(puzzle).find(|run| run.len as usize > LONGEST);
    let line = too_long.unwrap_or(line);
    // Without clues or givens, runs of up to nine cells can always be filled (König, 1916).
    let minimal =
        too_long.is_none() && puzzle.marks().cells().iter().all(|&mark| mark & !WALL == 0);
    let clues = Vec::from_iter(line.clue(puzzle));
    Conflict {
        message: describe(puzzle, line),
        minimal: Some(minimal || clues.is_empty()),
        clues,
        ..Conflict::default()
    }
}

/// The conflict of a puzzle whose contradiction came to light at the runs `seeds`.
pub fn near(
    puzzle: &Puzzle,
    mut network: Model,
    seeds: &[u32],
    budget: &Budget,
) -> Result<Conflict, Interrupted> {
    let marks = puzzle.marks().cells();
    let givens: Vec<u8> = marks.iter().map(|mark| mark & !WALL).collect();
    network.domains = marks.iter().map(|&mark| initial(mark)).collect();
    let mut cutter = Cutter::new(&network);
    let region = cutter.window(&network, seeds, usize::MAX, budget)?.runs;
    for &run in &region {
        let mut held =
            network.runs[run as usize].cells().map(|cell| givens[cell]).filter(|&given| given > 0);
        let mut seen = [false; 10];
        if let Some(given) =
            held.find(|&given| std::mem::replace(&mut seen[usize::from(given)], true))
        {
            let run = name(puzzle, network.line(puzzle, run));
            let message = format!("the given {given} repeats in {run}, whatever the clues are");
            return Ok(Conflict { message, minimal: Some(true), ..Conflict::default() });
        }
    }
    let has_given = |run: &u32| network.runs[*run as usize].cells().any(|cell| givens[cell] > 0);
    let with_givens = region.iter().copied().filter(has_given).collect();
    let nearest: Vec<u32> =
        region.into_iter().filter(|&run| network.runs[run as usize].sum > 0).collect();
    let mut kept = match repeats::solve(puzzle, budget)? {
        Ok(_) => nearest.clone(),
        Err(count) => count.clues.iter().map(|&clue| network.run_of(puzzle, clue)).collect(),
    };
    let until = budget.spent() + SHRINKING_WORK;
    let mut trials = Trials { network: &network, cutter, givens, with_givens, until, budget };
    let minimal = trials.shrink(&nearest, &mut kept) == Ok(true);
    let mut clues: Vec<Clue> =
        kept.iter().filter_map(|&run| network.line(puzzle, run).clue(puzzle)).collect();
    clues.sort_unstable();
    Ok(worded(puzzle, &trials.givens, clues, minimal, budget))
}

/// Gives the count that explains why `clues` clash, if the flow finds one, or else names them.
fn worded(
    puzzle: &Puzzle,
    givens: &[u8],
    clues: Vec<Clue>,
    minimal: bool,
    budget: &Budget,
) -> Conflict {
    let minimal = Some(minimal);
    if clues.is_empty() {
        let message =
            "the givens leave no way to fill the grid without a repeat, whatever the clues are";
        return Conflict { message: message.into(), clues, minimal, ..Conflict::default() };
    }
    let kept: Vec<_> =
        clues.iter().map(|clue| (clue.row * puzzle.cols() + clue.col, clue.direction)).collect();
    let erased = rewritten(
        puzzle,
        givens,
        |at, direction| kept.binary_search(&(at, direction)).is_ok(),
        budget,
    );
    if let Ok(Err(count)) = erased.and_then(|erased| repeats::solve(&erased, budget)) {
        return Conflict { minimal, ..wording::of_cut(puzzle, count) };
    }
    let named = clues
        .iter()
        .take(CLUES_NAMED)
        .map(|&clue| format!("{} {} at {}", clue.sum, clue.direction, place(clue)));
    let named = named.collect::<Vec<_>>().join("; ");
    let message = match clues.len() {
        1 => format!("the clue {named} cannot be met with these givens, unless a digit repeats"),
        count => {
            let more = if count > CLUES_NAMED { "; ..." } else { "" };
            format!("these {count} clues cannot all be met unless a digit repeats ({named}{more})")
        }
    };
    Conflict { message, clues, minimal, ..Conflict::default() }
}

/// Tries sets of clues with all the others erased.
struct Trials<'a> {
    network: &'a Model,
    cutter: Cutter,
    givens: Vec<u8>,
    with_givens: Vec<u32>,
    until: u64,
    budget: &'a Budget,
}

impl Trials<'_> {
    /// Makes `kept`, whose clues clash, smaller. True if it is then shown to be minimal.
    fn shrink(&mut self, nearest: &[u32], kept: &mut Vec<u32>) -> Result<bool, Interrupted> {
        let mut count = 4;
        while count < kept.len().min(nearest.len()) {
            if self.try_only(&nearest[..count], false)? == SearchResult::Impossible {
                *kept = nearest[..count].to_vec();
            }
            count *= 2;
        }
        let mut chunk = kept.len() / 4;
        while chunk > 1 {
            self.drop_each(kept, chunk, false)?;
            chunk /= 2;
        }
        self.drop_each(kept, 1, false)?;
        self.drop_each(kept, 1, true)
    }

    /// Drops each `chunk` of `kept` that is not needed. True if every trial came to an end.
    fn drop_each(
        &mut self,
        kept: &mut Vec<u32>,
        chunk: usize,
        everywhere: bool,
    ) -> Result<bool, Interrupted> {
        let mut is_sure = true;
        for start in (0..kept.len()).step_by(chunk).rev() {
            if self.budget.spent() >= self.until {
                return Ok(false);
            }
            self.budget.spend(kept.len())?;
            let rest = [&kept[..start], &kept[kept.len().min(start + chunk)..]].concat();
            match self.try_only(&rest, everywhere)? {
                SearchResult::Impossible => *kept = rest,
                verdict => is_sure &= verdict == SearchResult::Solved,
            }
        }
        Ok(is_sure)
    }

    /// Whether the clues of `runs` can be met in their own cells and, if `everywhere`, in a way
    /// that leaves the rest of the grid a fill.
    fn try_only(&mut self, runs: &[u32], everywhere: bool) -> Result<SearchResult, Interrupted> {
        if self.budget.spent() >= self.until || runs.len() > MOST_TRIED {
            return Ok(SearchResult::OutOfWork);
        }
        let network = self.network;
        let mut cells: BTreeSet<usize> =
            runs.iter().flat_map(|&run| network.runs[run as usize].cells()).collect();
        if everywhere {
            self.add_cramped(&mut cells)?;
        }
        let cells: Vec<u32> = cells.into_iter().map(|cell| cell as u32).collect();
        let clued: BTreeSet<_> = runs.iter().collect();
        let part = self.cutter.cut(
            network,
            &cells,
            &self.givens,
            |run| if clued.contains(&run) { Relaxation::None } else { Relaxation::NoClue },
            self.budget,
        )?;
        let mut search = Search::new(part, vec![5; cells.len()]);
        search.solve(None, self.until.min(self.budget.spent() + TRIAL_WORK), self.budget)
    }

    /// Adds cells until any fill of `cells` extends to the whole grid. It does once each blank left
    /// has as many digits free as either of its runs has blanks left (Borodin, Kostochka and
    /// Woodall, "List edge and list total colourings of multigraphs", 1997).
    fn add_cramped(&self, cells: &mut BTreeSet<usize>) -> Result<(), Interrupted> {
        let network = self.network;
        let mut waiting: Vec<u32> = cells.iter().flat_map(|&cell| network.through[cell]).collect();
        waiting.extend(&self.with_givens);
        while let Some(run) = waiting.pop() {
            self.budget.spend(8 * WORK_PER_CELL)?;
            let members = network.runs[run as usize].cells();
            let filled = members
                .clone()
                .filter(|cell| self.givens[*cell] > 0 || cells.contains(cell))
                .count();
            for cell in members.filter(|&cell| self.givens[cell] == 0) {
                let crossing = network.runs[network.crossing(run, cell) as usize].cells().len();
                if filled + crossing > LONGEST && cells.insert(cell) {
                    waiting.extend(network.through[cell]);
                }
            }
        }
        Ok(())
    }
}
