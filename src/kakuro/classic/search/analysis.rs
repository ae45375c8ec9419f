//! Conflict analysis: resolves a conflict with the reasons on the trail, latest first, until only
//! one variable of the latest level is left in it. A run explains a narrowing only when asked here.
//!
//! The clause in the making is the *resolvent*. All of its literals are false.

use std::mem::take;

use super::trail::{Narrowing, Reason};
use super::{ClauseSearch, Literal};
use crate::Interrupted;
use crate::kakuro::classic::digits::{self, LONGEST};
use crate::kakuro::classic::model::WORK_PER_CELL;

impl ClauseSearch<'_> {
    /// Learns a clause from `literals` of which one must be true but none is. Then goes back to
    /// where that clause first applies, and applies it.
    pub(super) fn learn(&mut self, mut literals: Vec<Literal>) -> Result<(), Interrupted> {
        let mut variables = Vec::new();
        let (last, second) = loop {
            self.budget.spend(literals.len() * 2 * WORK_PER_CELL)?;
            for Literal { variable, values } in literals {
                // Values that were lost at the root need no mention.
                let values = values & self.trail.root[variable];
                if values != 0 && self.resolvent[variable] == 0 {
                    variables.push(variable);
                    self.brancher.bump(variable);
                    self.stale.insert(variable);
                }
                self.resolvent[variable] |= values;
            }
            // The last two variables whose literals became false.
            let lost =
                |narrowing: &Narrowing| self.resolvent[narrowing.variable] & narrowing.before;
            let trail = self.trail.narrowings.iter().enumerate().rev();
            let mut causes = trail.filter(|(_, narrowing)| lost(narrowing) != 0);
            let (place, &last) = causes.next().expect("the level before had no conflict");
            let second =
                causes.map(|(_, &cause)| cause).find(|cause| cause.variable != last.variable);
            if second.is_none_or(|second| second.level < last.level) {
                break (last, second);
            }
            let removed = Literal { variable: last.variable, values: lost(&last) };
            self.resolvent[removed.variable] &= !removed.values;
            // Each narrowing is explained by the domains of its time.
            self.undo_from(place);
            literals = self.explain(last.reason, Some(removed));
            literals.retain(|literal| literal.variable != removed.variable);
        };

        // Those two go first, to be watched.
        let latest = [last].into_iter().chain(second).map(|narrowing| narrowing.variable);
        let literal = |variable| Literal { variable, values: take(&mut self.resolvent[variable]) };
        let literals = latest.chain(variables).map(literal).filter(|literal| literal.values != 0);
        let mut learnt = Vec::from_iter(literals);
        learnt.shrink_to_fit();
        let first = learnt[0];
        self.backjump(second.map_or(0, |second| second.level));
        let clause = self.clauses.add(learnt);
        self.trail.assert(&mut self.model, first, Reason::Clause(clause));
        Ok(())
    }

    /// The false literals for which `reason` has `removed` some values, or else has failed. That
    /// variable may have a literal among them too.
    pub(super) fn explain(&self, reason: Reason, removed: Option<Literal>) -> Vec<Literal> {
        match reason {
            Reason::Decision => unreachable!("a decision is the first narrowing of its level"),
            Reason::Run(run) => self.explain_run(run as usize, removed),
            Reason::Clause(clause) => self.clauses.all[clause as usize].clone(),
            Reason::Flow(commodity) => self.flows.cut(&self.model, commodity as usize),
        }
    }

    /// With a variable held to its `removed` values, the run has no fill. The literals are as few
    /// of the values that the others have lost as will keep it so.
    fn explain_run(&self, run: usize, removed: Option<Literal>) -> Vec<Literal> {
        let held_or = |variable, domain| match removed {
            Some(removed) if removed.variable == variable => removed.values,
            _ => domain,
        };
        let constraint = &self.model.runs[run];
        let mut domains = [0; LONGEST];
        let mut widest = [0; LONGEST];
        for (at, cell) in constraint.cells().enumerate() {
            domains[at] = held_or(cell, self.model.domains[cell]);
            // What is in the resolvent already costs nothing more.
            widest[at] = held_or(cell, self.trail.root[cell] & !self.resolvent[cell]);
        }
        let variable = self.model.choice(run);
        let choice = held_or(variable, self.model.domains[variable]);
        let domains = &mut domains[..constraint.len.into()];
        let values = !digits::widen(domains, &widest, constraint.sum, choice);
        let lost = widest.iter().zip(&*domains).map(|(widest, domain)| widest & !domain);
        let literals = constraint.cells().zip(lost).chain([(variable, values)]);
        literals.map(|(variable, values)| Literal { variable, values }).collect()
    }
}
