//! Conflict analysis: resolves a conflict with the reasons on the trail, latest first, until only
//! one variable of the latest level is left in it. A run explains a narrowing only when asked here.

use std::cmp::Reverse;

use super::trail::Reason;
use super::{ClauseSearch, Failure, Literal};
use crate::kakuro::classic::digits::{self, Domain, LONGEST};
use crate::kakuro::classic::model::WORK_PER_CELL;
use crate::{Budget, Interrupted};

/// The clause in the making, all of whose literals are false. It is empty between conflicts.
pub struct Resolvent {
    /// The values in each variable's literal.
    values: Vec<Domain>,
    /// The variables that have had a literal.
    variables: Vec<u32>,
    /// How many of the literals became false at the latest level.
    recent: usize,
}

impl Resolvent {
    pub fn new(variables: usize) -> Self {
        Self { values: vec![0; variables], variables: Vec::new(), recent: 0 }
    }
}

impl ClauseSearch {
    /// A clause that the conflict breaks, with the level at which each literal became false, latest
    /// first. Only the first is of the latest level.
    pub(super) fn analyse(
        &mut self,
        failure: Failure,
        budget: &Budget,
    ) -> Result<Vec<(u32, Literal)>, Interrupted> {
        match failure {
            Failure::Run(run) => self.explain_run(run, None, budget)?,
            Failure::Clause(literals) => {
                for Literal { variable, values } in literals {
                    self.include(variable as usize, values);
                }
            }
        }
        // Narrowings are undone on the way, so that each is explained by the domains of its time.
        while self.resolvent.recent > 1 {
            let narrowing = self.undo();
            let variable = narrowing.variable as usize;
            let values = self.resolvent.values[variable] & narrowing.before;
            if values == 0 {
                continue;
            }
            self.resolvent.values[variable] &= !values;
            self.resolvent.recent -= usize::from(!self.is_recent(variable));
            match narrowing.reason {
                Reason::Decision => unreachable!("a decision is the first narrowing of its level"),
                Reason::Clause(clause) => self.explain_clause(clause, variable, budget)?,
                Reason::Run(run) => self.explain_run(run, Some((variable, values)), budget)?,
            }
        }
        self.resolvent.recent = 0;

        let mut learnt = Vec::with_capacity(self.resolvent.variables.len());
        for variable in self.resolvent.variables.drain(..) {
            let values = std::mem::take(&mut self.resolvent.values[variable as usize]);
            if values != 0 {
                let level = self.trail.level_of(variable as usize, values);
                learnt.push((level, Literal { variable, values }));
            }
        }
        learnt.sort_by_key(|&(level, _)| Reverse(level));
        Ok(learnt)
    }

    /// Includes the false literals for which `clause` narrowed the variable `narrowed`.
    fn explain_clause(
        &mut self,
        clause: u32,
        narrowed: usize,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        let len = self.clauses.literals(clause).len();
        for at in 0..len {
            let Literal { variable, values } = self.clauses.literals(clause)[at];
            if variable as usize != narrowed {
                self.include(variable as usize, values);
            }
        }
        budget.spend(len * WORK_PER_CELL)
    }

    /// Includes the lost values for which `run` took some values from a variable, or else failed.
    fn explain_run(
        &mut self,
        run: u32,
        taken: Option<(usize, Domain)>,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        let run = self.model.runs[run as usize];
        let taken_from = |variable| taken.filter(|taken| taken.0 == variable).map(|taken| taken.1);
        let mut domains = [0; LONGEST];
        let mut widest = [0; LONGEST];
        for (at, cell) in run.cells().enumerate() {
            domains[at] = taken_from(cell).unwrap_or(self.model.domains[cell]);
            // What is in the resolvent already costs nothing more.
            widest[at] =
                taken_from(cell).unwrap_or(self.trail.root[cell] & !self.resolvent.values[cell]);
        }
        let domains = &mut domains[..run.cells().len()];
        if let Some(variable) = run.choice() {
            let choice = taken_from(variable).unwrap_or(self.model.domains[variable]);
            let widened = digits::widen_choice(domains, &widest, run.sets(), choice);
            if taken_from(variable).is_none() {
                self.include(variable, !widened);
            }
        } else {
            digits::widen(domains, &widest, run.sum);
        }
        for (at, cell) in run.cells().enumerate() {
            self.include(cell, widest[at] & !domains[at]);
        }
        budget.spend(domains.len() * 3 * WORK_PER_CELL)
    }

    /// Adds values that a variable has lost to its literal. Those lost at the root need no mention.
    fn include(&mut self, variable: usize, values: Domain) {
        let values = values & self.trail.root[variable] & !self.resolvent.values[variable];
        if values == 0 {
            return;
        }
        if self.resolvent.values[variable] == 0 {
            self.resolvent.variables.push(variable as u32);
            self.brancher.bump(variable);
            self.mark_stale(variable);
        }
        if self.trail.level_of(variable, values) == self.trail.level && !self.is_recent(variable) {
            self.resolvent.recent += 1;
        }
        self.resolvent.values[variable] |= values;
    }

    fn is_recent(&self, variable: usize) -> bool {
        let values = self.resolvent.values[variable];
        values != 0 && self.trail.level_of(variable, values) == self.trail.level
    }
}
