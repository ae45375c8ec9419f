//! The ways to argue for a digit from the few runs that are nearest to its cell.
//!
//! Those runs are revised in turn until the goal is reached. Each revision, last first, is then
//! dropped if the goal is still reached without it, or else given the easiest technique that
//! will do.

use super::marks::Marks;
use super::position::Position;
use super::{Level, Technique};
use crate::Interrupted;
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{ANY, Domain, UNCLUED, is_open, only};

/// Applied in order to the marks that the placed digits leave, its deductions reach its goal.
pub struct Chain {
    pub cell: usize,
    /// A wrong digit that the cell is supposed to hold, or else [`ANY`].
    pub supposed: Domain,
    /// The marks that the cell is narrowed to, or none for a contradiction.
    pub goal: Domain,
    /// Each is a run, and what is applied to it.
    pub deductions: Vec<(u32, Technique)>,
}

/// A chain that narrows a cell, and then one against each wrong digit that this leaves it.
pub struct Proof(pub Vec<Chain>);

impl Proof {
    /// One that takes `runs` all at once, by a technique that is not about a single run.
    pub fn at_once(cell: usize, runs: Vec<u32>, technique: Technique) -> Self {
        let deductions = runs.into_iter().map(|run| (run, technique)).collect();
        Self(vec![Chain { cell, supposed: ANY, goal: ANY, deductions }])
    }

    pub fn cell(&self) -> usize {
        self.0[0].cell
    }

    /// The runs that it rests on, once for each time that one is used.
    pub fn runs(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|chain| &chain.deductions).map(|&(run, _)| run)
    }

    /// The hardest that it uses.
    pub fn technique(&self) -> Technique {
        let [chain] = &self.0[..] else { return Technique::Trial };
        let techniques = chain.deductions.iter().map(|&(_, technique)| technique);
        techniques.max().unwrap_or(Technique::DigitSets)
    }
}

impl Position<'_> {
    /// A proof of `level` for `cell`, if that is empty, from about `most` runs around it.
    pub fn prove(
        &mut self,
        cell: usize,
        level: Level,
        most: usize,
    ) -> Result<Option<Proof>, Interrupted> {
        if !self.is_empty(cell) {
            return Ok(None);
        }
        let digit = only(self.solution[cell]);
        let mut marks = digit;
        if level == Level::Expert {
            if let Some(proof) = self.by_totals(cell, 2 * most)? {
                return Ok(Some(proof));
            }
            marks = self.pencil.cells[cell];
        }
        let mut own = self.marks.runs.through(cell);
        // The run with fewer empty cells is revised first, as it may be enough.
        own.sort_by_key(|&run| self.empty_cells(run).count());
        let runs = self.reach(&own, cell, most)?;
        let trials = bits(marks & !digit).map(|bit| (1 << bit, 0));
        let mut chains = Vec::new();
        for (supposed, goal) in [(ANY, marks)].into_iter().chain(trials) {
            let mut chain = Chain { cell, supposed, goal, deductions: Vec::new() };
            if !chain.find(&runs, level, &mut self.marks)? {
                return Ok(None);
            }
            chains.push(chain);
        }
        Ok(Some(Proof(chains)))
    }

    /// Finds a region that meets the rest of the grid only in `cell`, whose digit is then the
    /// difference of the region's across and down totals.
    fn by_totals(&self, cell: usize, most: usize) -> Result<Option<Proof>, Interrupted> {
        let [across, down] = self.marks.runs.through(cell);
        for (inside, outside) in [(across, down), (down, across)] {
            let runs = self.reach(&[inside], cell, most)?;
            let counts = |&run: &u32| run != outside && self.marks.sums[run as usize] != UNCLUED;
            if runs.len() < most && runs.iter().all(counts) {
                return Ok(Some(Proof::at_once(cell, runs, Technique::Totals)));
            }
        }
        Ok(None)
    }
}

impl Chain {
    /// Looks for its deductions, in `runs` alone. Where the goal is a digit and another cell's is
    /// found on the way, the chain ends there.
    fn find(
        &mut self,
        runs: &[u32],
        level: Level,
        marks: &mut Marks<'_>,
    ) -> Result<bool, Interrupted> {
        marks.set(self.cell, marks.cells[self.cell] & self.supposed);
        let mut revisions = Vec::new();
        let mut idle = 0;
        for &run in runs.iter().cycle() {
            if self.is_reached(marks) {
                break;
            } else if idle == runs.len() {
                marks.undo(0);
                return Ok(false);
            }
            let time = marks.trail.len();
            marks.revise(run, level.technique())?;
            idle += 1;
            if marks.trail.len() > time {
                revisions.push((run, time));
                idle = 0;
            }
            if self.goal.count_ones() == 1
                && !self.is_reached(marks)
                && let Some(found) = marks.trail[time..].iter().find(|new| !is_open(new.after))
            {
                (self.cell, self.goal) = (found.cell, found.after);
            }
        }
        for (run, time) in revisions.into_iter().rev() {
            marks.undo(time);
            if !self.is_sound(0, marks)? {
                for technique in Technique::IN_A_RUN {
                    self.deductions.insert(0, (run, technique));
                    if self.is_sound(0, marks)? {
                        break;
                    }
                    self.deductions.remove(0);
                }
            }
        }
        marks.undo(0);
        Ok(true)
    }

    /// Whether the deductions after the first `done` reach the goal from `marks`.
    pub fn is_sound(&self, done: usize, marks: &mut Marks<'_>) -> Result<bool, Interrupted> {
        let time = marks.trail.len();
        marks.set(self.cell, marks.cells[self.cell] & self.supposed);
        let mut is_reached = self.is_reached(marks);
        for &(run, technique) in &self.deductions[done..] {
            marks.revise(run, technique)?;
            is_reached |= self.is_reached(marks);
        }
        marks.undo(time);
        Ok(is_reached)
    }

    fn is_reached(&self, marks: &Marks<'_>) -> bool {
        marks.cells[self.cell] & !self.goal == 0
            || marks.trail.last().is_some_and(|change| change.after == 0)
    }
}
