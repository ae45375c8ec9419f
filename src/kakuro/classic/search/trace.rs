//! Traces a conflict back to the losses of digits that are to blame for it.

use std::cmp::Reverse;

use super::{Cause, Literal, Search};
use crate::kakuro::classic::digits::{self, Domain, LONGEST};
use crate::kakuro::classic::propagate::WORK_PER_CELL;
use crate::{Budget, Interrupted};

/// Empty between conflicts.
pub struct Blame {
    /// For each cell, the digits whose loss is to blame.
    digits: Vec<Domain>,
    /// The cells that have been blamed, and how many of them still are at the latest level.
    suspects: Vec<u32>,
    recent: usize,
}

impl Blame {
    pub fn new(cells: usize) -> Self {
        Self { digits: vec![0; cells], suspects: Vec::new(), recent: 0 }
    }
}

impl Search {
    /// A clause that the conflict breaks, with the level at which each literal became false, latest
    /// first. Only the first is of the latest level.
    pub(super) fn trace(
        &mut self,
        conflict: Cause,
        budget: &Budget,
    ) -> Result<Vec<(u32, Literal)>, Interrupted> {
        self.explain(conflict, None, budget)?;
        // Steps are undone on the way, so that each is explained by the domains of its time.
        while self.blame.recent > 1 {
            let step = self.undo();
            let cell = step.cell as usize;
            let lost = self.blame.digits[cell] & step.before;
            if lost != 0 {
                self.blame.digits[cell] &= !lost;
                self.blame.recent -= usize::from(!self.is_recent(cell));
                self.explain(step.cause, Some(Literal { cell: step.cell, digits: lost }), budget)?;
            }
        }
        self.blame.recent = 0;

        let mut learnt = Vec::with_capacity(self.blame.suspects.len());
        for cell in self.blame.suspects.drain(..) {
            let digits = std::mem::take(&mut self.blame.digits[cell as usize]);
            if digits != 0 {
                learnt.push((self.trail.level_of(cell as usize, digits), Literal { cell, digits }));
            }
        }
        learnt.sort_by_key(|&(level, _)| Reverse(level));
        Ok(learnt)
    }

    /// Blames the losses for which `cause` ruled out `lost`, or else could not be met.
    fn explain(
        &mut self,
        cause: Cause,
        lost: Option<Literal>,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        let lost_by =
            |cell: usize| lost.filter(|lost| lost.cell as usize == cell).map(|lost| lost.digits);
        match cause {
            Cause::Decision => unreachable!("a decision is the first step of its level"),
            Cause::Clause(clause) => {
                for at in 0..self.clauses.literals(clause).len() {
                    let Literal { cell, digits } = self.clauses.literals(clause)[at];
                    if lost_by(cell as usize).is_none() {
                        self.accuse(cell as usize, digits);
                    }
                }
                budget.spend(self.clauses.literals(clause).len() * WORK_PER_CELL)
            }
            Cause::Run(run) => {
                let run = self.network.runs[run as usize];
                let (mut domains, mut widest) = ([0; LONGEST], [0; LONGEST]);
                for (at, cell) in run.cells().enumerate() {
                    domains[at] = lost_by(cell).unwrap_or(self.network.domains[cell]);
                    // What is blamed already costs nothing more.
                    widest[at] =
                        lost_by(cell).unwrap_or(self.root[cell] & !self.blame.digits[cell]);
                }
                let domains = &mut domains[..run.cells().len()];
                if let Some(cell) = run.choice() {
                    let choice = lost_by(cell).unwrap_or(self.network.domains[cell]);
                    let widened = digits::widen_choice(domains, &widest, run.sets(), choice);
                    if lost_by(cell).is_none() {
                        self.accuse(cell, !widened);
                    }
                } else {
                    digits::widen(domains, &widest, run.sum, run.may_repeat);
                }
                run.cells()
                    .enumerate()
                    .for_each(|(at, cell)| self.accuse(cell, widest[at] & !domains[at]));
                budget.spend(domains.len() * 3 * WORK_PER_CELL)
            }
        }
    }

    fn accuse(&mut self, cell: usize, digits: Domain) {
        let digits = digits & self.root[cell] & !self.blame.digits[cell];
        if digits != 0 {
            if self.blame.digits[cell] == 0 {
                self.blame.suspects.push(cell as u32);
                self.order.bump(cell);
            }
            let is_new =
                self.trail.level_of(cell, digits) == self.trail.level && !self.is_recent(cell);
            self.blame.recent += usize::from(is_new);
            self.blame.digits[cell] |= digits;
        }
    }

    fn is_recent(&self, cell: usize) -> bool {
        let digits = self.blame.digits[cell];
        digits != 0 && self.trail.level_of(cell, digits) == self.trail.level
    }
}
