//! Shrinks a set of clues that have no classic fill, until none of them can be dropped.
//!
//! It starts with the clues nearest to where the contradiction came to light, takes more until
//! they clash, then drops each that is not needed, farthest first. A clue is dropped only on a
//! proof that the rest still clash, so the conflict is true wherever the work stops.

use std::collections::BTreeSet;

use super::Puzzle;
use super::classic::digits::{ANY, LONGEST, only};
use super::classic::is_fillable;
use super::runs::{Runs, SumRun};
use crate::{Budget, Interrupted};

/// One set of clues gets this share of the work, so that a hard one does not use up all the rest.
const TRIAL_SHARE: u64 = 16;
/// More clues than this could not even be laid out within the work.
const MOST_TRIED: usize = 2048;

/// Tries sets of clues with all the others erased. The sets that it shrinks are runs whose clues
/// clash, nearest to the contradiction first.
pub struct Trials<'a> {
    marks: &'a [u8],
    runs: &'a Runs,
    /// The given digits of each run.
    givens: Vec<u16>,
    work: u64,
    until: u64,
    budget: &'a Budget,
}

impl<'a> Trials<'a> {
    /// Trials that take about `work` in all. No run may be too long, or have a given twice.
    pub fn new(
        puzzle: &'a Puzzle,
        runs: &'a Runs,
        work: u64,
        budget: &'a Budget,
    ) -> Result<Self, Interrupted> {
        let marks = puzzle.marks().cells();
        let mut givens = Vec::with_capacity(runs.all().len());
        for run in runs.numbers() {
            budget.spend(runs[run].len as usize)?;
            givens.push(runs.cells(run).fold(0, |givens, cell| givens | only(marks[cell])));
        }
        Ok(Self { marks, runs, givens, work, until: budget.spent() + work, budget })
    }

    /// Drops most of what is not needed from `kept`, in few trials.
    pub fn narrow(&self, kept: &mut Vec<u32>) -> Result<(), Interrupted> {
        let mut count = 1;
        while count < kept.len() {
            if self.can_meet(&kept[..count], false)? == Some(false) {
                kept.truncate(count);
            }
            count *= 2;
        }
        self.drop_chunks(kept, 0)
    }

    /// Drops all that is not needed from `kept`, whose first `needed` are in every conflict. True
    /// if it is then shown to be minimal.
    pub fn minimise(&self, kept: &mut Vec<u32>, needed: usize) -> Result<bool, Interrupted> {
        self.drop_chunks(kept, needed)?;
        self.drop_each(kept, needed, 1)
    }

    fn run(&self, number: u32) -> &SumRun {
        &self.runs[number]
    }

    fn has_work_left(&self) -> bool {
        self.budget.spent() < self.until
    }

    fn drop_chunks(&self, kept: &mut Vec<u32>, needed: usize) -> Result<(), Interrupted> {
        let mut chunk = (kept.len() - needed) / 4;
        while chunk > 1 {
            self.drop_each(kept, needed, chunk)?;
            chunk /= 2;
        }
        Ok(())
    }

    /// Drops each `chunk` of `kept` that is not needed. True if every trial came to an end.
    fn drop_each(
        &self,
        kept: &mut Vec<u32>,
        needed: usize,
        chunk: usize,
    ) -> Result<bool, Interrupted> {
        let mut is_sure = true;
        for start in (needed..kept.len()).step_by(chunk).rev() {
            if !self.has_work_left() {
                return Ok(false);
            }
            self.budget.spend(kept.len())?;
            let rest = [&kept[..start], &kept[kept.len().min(start + chunk)..]].concat();
            match self.can_meet(&rest, chunk == 1)? {
                Some(false) => *kept = rest,
                verdict => is_sure &= verdict.is_some(),
            }
        }
        Ok(is_sure)
    }

    /// Whether the clues of `clued` can be met in their own cells and, if `everywhere`, in a way
    /// that leaves the rest of the grid a fill. `None` if that takes too much work to tell.
    fn can_meet(&self, clued: &[u32], everywhere: bool) -> Result<Option<bool>, Interrupted> {
        if !self.has_work_left() || clued.len() > MOST_TRIED {
            return Ok(None);
        }
        let mut cells = clued.iter().flat_map(|&run| self.runs.cells(run)).collect();
        if everywhere && !self.add_cramped(&mut cells)? {
            return Ok(None);
        }
        self.budget.spend(16 * cells.len())?;
        let mut touched = Vec::from_iter(cells.iter().flat_map(|&cell| self.runs.through(cell)));
        touched.sort_unstable();
        touched.dedup();
        let renumber = |run: u32| touched.partition_point(|&other| other < run);
        let mut sums = vec![0; touched.len()];
        for &number in clued {
            let run = self.run(number);
            if !run.is_classic() {
                return Ok(Some(false));
            }
            sums[renumber(number)] = run.sum;
        }
        let mut part = Vec::with_capacity(cells.len());
        for cell in cells {
            let through = self.runs.through(cell);
            let digits = match self.marks[cell] {
                0 => through.iter().fold(ANY, |free, &run| free & !self.givens[run as usize]),
                given => only(given),
            };
            if digits == 0 {
                return Ok(Some(false));
            }
            part.push((through.map(|run| renumber(run) as u32), digits));
        }
        is_fillable(&part, &sums, self.work / TRIAL_SHARE, self.budget)
    }

    /// Adds cells until any fill of `cells` extends to the whole grid. It does once each blank left
    /// has as many digits free as either of its runs has blanks left (Borodin, Kostochka and
    /// Woodall, "List edge and list total colourings of multigraphs", 1997). False if the
    /// work runs out first.
    fn add_cramped(&self, cells: &mut BTreeSet<usize>) -> Result<bool, Interrupted> {
        let mut waiting = Vec::from_iter(cells.iter().flat_map(|&cell| self.runs.through(cell)));
        self.budget.spend(self.givens.len() / 8)?;
        waiting.extend((0..).zip(&self.givens).filter(|(_, given)| **given != 0).map(|run| run.0));
        while self.has_work_left()
            && let Some(run) = waiting.pop()
        {
            self.budget.spend(32)?;
            let members = self.runs.cells(run);
            let is_filled = |cell: &usize| self.marks[*cell] > 0 || cells.contains(cell);
            let filled = members.clone().filter(is_filled).count();
            for cell in members.filter(|&cell| self.marks[cell] == 0) {
                let through = self.runs.through(cell);
                let crossing = self.run(self.runs.crossing(run, cell));
                if filled + crossing.len as usize > LONGEST && cells.insert(cell) {
                    waiting.extend(through);
                }
            }
        }
        Ok(waiting.is_empty())
    }
}
