//! Shrinks a set of clues that have no classic fill, until none of them can be dropped.
//!
//! It starts with the clues nearest to where the contradiction came to light, takes more until
//! they clash, then drops each that is not needed, farthest first. A clue is dropped only on a
//! proof that the rest still clash, so the conflict is true wherever the work stops.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::classic::digits::{ANY, LONGEST, UNCLUED};
use super::classic::{self, Cutter, SparseSet};
use super::runs::Runs;
use super::{Clue, Digits, Puzzle};
use crate::grid::Sides;
use crate::{Budget, Interrupted};

/// One set of clues gets this share of the work, so that a hard one does not use up all the rest.
const TRIAL_SHARE: u64 = 16;
/// This many clues are quick to list, so they are given even if time has run out.
const QUICK_TO_LIST: usize = 1 << 14;

/// Clues that cannot all be met, even with all the others erased: an unsatisfiable core. They lie
/// in one *region*, a set of runs that are joined by crossings.
pub struct Core<'a> {
    /// The runs of the clues, nearest to the contradiction first.
    pub kept: Vec<u32>,
    /// The sum of the region's across clues, and of its down clues, unless a run has no clue. Both
    /// cover the same cells, so they should be equal.
    pub totals: Option<Sides<i64>>,
    /// Whether the region is the puzzle's only one.
    pub is_whole: bool,
    /// The puzzle with every clue erased.
    pub cutter: Cutter,
    givens: &'a Digits,
    runs_with_givens: Vec<u32>,
    /// The cells of the trial in hand.
    cells: SparseSet,
    budget: &'a Budget,
}

impl<'a> Core<'a> {
    /// The clues around the cell `near` which [`classic::solve`] found a contradiction. No run may
    /// be too long, or have a given twice.
    pub fn around(
        puzzle: &'a Puzzle,
        near: usize,
        budget: &'a Budget,
    ) -> Result<Self, Interrupted> {
        let givens = puzzle.marks();
        let runs = Arc::new(Runs::find(puzzle, budget)?);
        // With every cell open, a window is the whole region.
        let mut cutter = Cutter::new(runs.clone(), vec![ANY; givens.cells().len()]);
        cutter.window(near, usize::MAX, budget)?;
        cutter.domains = classic::initial_domains(puzzle);
        cutter.sums.fill(UNCLUED);
        let mut kept = Vec::new();
        let mut totals = Sides::default();
        for run in cutter.reached.iter().map(|&run| run as u32).filter(|&run| runs[run].sum > 0) {
            budget.spend(4)?;
            totals[runs[run].direction] += i64::from(runs[run].sum);
            kept.push(run);
        }
        let totals = (kept.len() == cutter.reached.len()).then_some(totals);
        if let Some(run) = runs.through(near).into_iter().find(|&run| !runs[run].is_classic()) {
            kept = vec![run];
        }
        let given = (0..givens.cells().len()).filter(|&cell| matches!(givens.cells()[cell], 1..=9));
        Ok(Self {
            kept,
            totals,
            is_whole: cutter.reached.len() == runs.all().len(),
            runs_with_givens: given.flat_map(|cell| runs.through(cell)).collect(),
            cells: SparseSet::new(givens.cells().len()),
            cutter,
            givens,
            budget,
        })
    }

    /// The clues in reading order.
    pub fn clues(&self) -> Result<Vec<Clue>, Interrupted> {
        let mut clues = BTreeSet::new();
        for &run in &self.kept {
            clues.insert(self.cutter.runs.clue(run));
            if clues.len() > QUICK_TO_LIST {
                self.budget.spend(32)?;
            }
        }
        Ok(Vec::from_iter(clues))
    }

    /// Drops most of the clues that are not needed, in few trials.
    pub fn narrow(&mut self, work: u64) -> Result<Option<()>, Interrupted> {
        self.budget.limited(work, || {
            let mut count = 1;
            while count < self.kept.len() {
                self.try_keeping(self.kept[..count].to_vec(), false, work)?;
                count *= 2;
            }
            self.drop_chunks(0, work)
        })
    }

    /// Drops all that are not needed, where the first `needed` are in every conflict. True if what
    /// is left is shown to be minimal.
    pub fn minimise(&mut self, needed: usize, work: u64) -> Result<bool, Interrupted> {
        let is_minimal = self.budget.limited(work, || {
            self.drop_chunks(needed, work)?;
            self.drop_each(needed, 1, work)
        })?;
        Ok(is_minimal == Some(true))
    }

    fn drop_chunks(&mut self, needed: usize, work: u64) -> Result<(), Interrupted> {
        let mut chunk = (self.kept.len() - needed) / 4;
        while chunk > 1 {
            self.drop_each(needed, chunk, work)?;
            chunk /= 2;
        }
        Ok(())
    }

    /// Drops each `chunk` of clues that is not needed. True if every trial came to an end.
    fn drop_each(&mut self, needed: usize, chunk: usize, work: u64) -> Result<bool, Interrupted> {
        let mut is_sure = true;
        for start in (needed..self.kept.len()).step_by(chunk).rev() {
            let mut rest = self.kept.clone();
            rest.drain(start..rest.len().min(start + chunk));
            is_sure &= self.try_keeping(rest, chunk == 1, work)?;
        }
        Ok(is_sure)
    }

    /// Keeps just the clues of `runs` if they cannot be met in their own cells or, if `everywhere`,
    /// in a way that leaves the rest of the grid a fill. False if that takes too much work to tell.
    fn try_keeping(
        &mut self,
        runs: Vec<u32>,
        everywhere: bool,
        work: u64,
    ) -> Result<bool, Interrupted> {
        self.budget.spend(4 * runs.len())?;
        self.cells.clear();
        for &run in &runs {
            self.cutter.sums[run as usize] = self.cutter.runs[run].sum as u8;
            self.cells.extend(self.cutter.runs.cells(run));
        }
        let can_meet = self.budget.limited(work / TRIAL_SHARE, || {
            if everywhere {
                self.add_cramped_cells()?;
            }
            Ok(self.cutter.solve(&self.cells, self.givens, self.budget)?.is_ok())
        });
        runs.iter().for_each(|&run| self.cutter.sums[run as usize] = UNCLUED);
        if can_meet == Ok(Some(false)) {
            self.kept = runs;
        }
        Ok(can_meet?.is_some())
    }

    /// Adds cells to the trial until any fill of them extends to the whole grid. It does once each
    /// blank left has as many digits free as either of its runs has blanks left (Borodin, Kostochka
    /// and Woodall, "List edge and list total colourings of multigraphs", 1997).
    fn add_cramped_cells(&mut self) -> Result<(), Interrupted> {
        let runs = &self.cutter.runs;
        let is_blank = |&cell: &usize| self.givens.cells()[cell] == 0;
        let mut waiting = Vec::from_iter(self.cells.iter().flat_map(|&cell| runs.through(cell)));
        waiting.extend(&self.runs_with_givens);
        while let Some(run) = waiting.pop() {
            self.budget.spend(8)?;
            let filled =
                runs.cells(run).filter(|cell| !is_blank(cell) || self.cells.contains(*cell));
            let filled = filled.count();
            for cell in runs.cells(run).filter(is_blank) {
                let crossing = runs[runs.crossing(run, cell)];
                if filled + crossing.len as usize > LONGEST && self.cells.insert(cell) {
                    waiting.extend(runs.through(cell));
                }
            }
        }
        Ok(())
    }
}
