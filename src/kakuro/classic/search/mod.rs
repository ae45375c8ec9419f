//! A complete search that learns a clause from each conflict.
//!
//! This is lazy clause generation (Ohrimenko, Stuckey and Codish, 2009) with literals that are sets
//! of digits. Each decision ([`branching`]) is propagated through the runs and the learnt
//! [`clauses`], and then checked against the [`flows`]. Every narrowing of a domain goes on the
//! [`trail`], along which [`analysis`] turns a conflict into a clause.

mod analysis;
mod branching;
mod clauses;
mod flows;
mod trail;

use super::digits::{ANY, Domain, lowest, only};
use super::model::Model;
use super::{Decision, SparseSet};
use crate::{Budget, Interrupted};
use branching::Brancher;
use clauses::Clauses;
use flows::Flows;
use trail::{Literal, Narrowing, Reason, Trail};

/// The conflicts between restarts. Few, as only a restart undoes an early wrong turn.
const RESTART_CONFLICTS: usize = 50;
/// The narrowings that a restart undoes. Every second one undoes twice as many, every fourth four
/// times as many, and so on. So a large grid is not filled afresh for the sake of one hard spot,
/// which makes a loose 100 × 100 four times as fast.
const RESTART_DEPTH: usize = 200;
/// The most memory for a variable, besides the trail and the clauses, with room for lists to grow.
const BYTES_PER_VARIABLE: usize = 200;
/// The same for each literal that is learnt, with its share of a clause and of the watches.
const BYTES_PER_LITERAL: usize = 64;
/// A search that takes less memory than this need not ask for it.
const FEW_BYTES: usize = 1 << 18;

/// The search of one model. It is of no more use once it has been interrupted.
pub struct ClauseSearch<'b> {
    model: Model,
    trail: Trail,
    /// How many of the trail's narrowings the clauses have seen.
    seen: usize,
    /// The variables whose domain or rank the flows and the brancher have yet to see.
    stale: SparseSet,
    clauses: Clauses,
    flows: Flows,
    brancher: Brancher,
    /// For [`analysis`], the values in each variable's literal. It has none between conflicts.
    resolvent: Vec<Domain>,
    /// The most memory that all but the clauses can take.
    bytes: usize,
    budget: &'b Budget,
}

/// Tells the budget of the memory that a search may take.
fn ask_for(bytes: usize, budget: &Budget) -> Result<(), Interrupted> {
    if bytes < FEW_BYTES { Ok(()) } else { budget.poll(bytes) }
}

impl<'b> ClauseSearch<'b> {
    pub fn new(mut model: Model, budget: &'b Budget) -> Result<Self, Interrupted> {
        model.add_choices();
        let variables = model.domains.len();
        // Each narrowing takes at least one value.
        let values: usize = model.domains.iter().map(|domain| domain.count_ones() as usize).sum();
        let bytes = variables * BYTES_PER_VARIABLE + values * size_of::<Narrowing>();
        ask_for(bytes, budget)?;
        let mut stale = SparseSet::new(variables);
        stale.extend(0..variables);
        Ok(Self {
            trail: Trail::new(&model.domains, values),
            seen: 0,
            stale,
            clauses: Clauses::new(variables),
            flows: Flows::new(&model, budget)?,
            brancher: Brancher::new(model.cell_count(), variables),
            resolvent: vec![0; variables],
            bytes,
            model,
            budget,
        })
    }

    /// Sets the digit to try first in each cell.
    pub fn prefer(&mut self, digits: &[u8]) {
        for (phase, &digit) in self.brancher.phases.iter_mut().zip(digits) {
            *phase = only(digit);
        }
    }

    /// The digit of each cell in the solution that has just been found.
    pub fn digits(&self) -> Vec<u8> {
        self.model.domains[..self.model.cell_count()].iter().map(|&domain| lowest(domain)).collect()
    }

    /// Looks for a solution in which `cell` does not hold `digit`, and says whether there is one.
    /// There must be some solution. It can be asked again, and keeps what it has learnt.
    pub fn avoid(&mut self, cell: usize, digit: u8) -> Result<bool, Interrupted> {
        let differs = Literal { variable: cell, values: ANY & !only(digit) };
        self.backjump(0);
        Ok(self.solve(Some(differs))?.is_ok())
    }

    /// Whether the solution that has just been found is the only one. It is then ruled out.
    pub fn is_unique(&mut self) -> Result<bool, Interrupted> {
        let known = self.digits();
        // A clause against its decisions rules it out. If that is forgotten, it can be found again.
        while self.digits() == known {
            let mut clause = Vec::new();
            for &Narrowing { variable, reason, .. } in &self.trail.narrowings {
                if reason == Reason::Decision {
                    clause.push(Literal { variable, values: !self.model.domains[variable] });
                }
            }
            if clause.is_empty() {
                return Ok(true);
            }
            self.learn(clause)?;
            if self.solve(None)?.is_err() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes on until it has a solution in which `assumption` is true.
    pub fn solve(&mut self, assumption: Option<Literal>) -> Decision<()> {
        let mut conflicts = 0;
        let mut restarts = 0;
        loop {
            if let Some(conflict) = self.propagate()? {
                if self.trail.level == 0 {
                    return Ok(Err(self.cell_near(conflict)));
                }
                self.brancher.note_conflict(&mut self.trail, &self.model.domains);
                self.learn(self.explain(conflict, None))?;
                ask_for(self.bytes + self.clauses.literal_count * BYTES_PER_LITERAL, self.budget)?;
                conflicts += 1;
                continue;
            }
            if self.trail.level == 0 {
                self.trail.move_to_root(&self.model.domains);
                self.seen = 0;
                if self.clauses.is_full() {
                    self.clauses.halve();
                }
            } else if self.clauses.is_full() {
                self.backjump(0);
                continue;
            } else if conflicts >= RESTART_CONFLICTS {
                conflicts = 0;
                restarts += 1;
                self.restart(restarts);
                continue;
            }
            let domains = &self.model.domains;
            let decision = match assumption.filter(|literal| !literal.is_true(domains)) {
                Some(literal) if literal.is_false(domains) => return Ok(Err(literal.variable)),
                literal => literal.or_else(|| self.brancher.decide(domains, &self.flows)),
            };
            let Some(decision) = decision else { return Ok(Ok(())) };
            self.trail.level += 1;
            self.trail.assert(&mut self.model, decision, Reason::Decision);
        }
    }

    fn restart(&mut self, number: u64) {
        let depth = RESTART_DEPTH << number.trailing_zeros();
        let trail = &self.trail.narrowings;
        self.backjump(trail[trail.len().saturating_sub(depth)].level - 1);
        self.brancher.note_restart();
        // A contradiction that takes long to show from one side of a grid is often plain from
        // another. So a restart that is deep enough for the whole grid starts somewhere else,
        // which makes the hardest tight puzzles several times as fast.
        if depth >= 2 * self.model.domains.len() {
            self.brancher.shuffle();
            self.stale.extend(0..self.model.domains.len());
        }
    }

    fn cell_near(&self, conflict: Reason) -> usize {
        let variable = self.explain(conflict, None).first().map_or(0, |first| first.variable);
        self.model.runs[self.model.through(variable)[0]].first_cell()
    }

    /// Draws every conclusion, the cheapest first, or finds a conflict.
    fn propagate(&mut self) -> Result<Option<Reason>, Interrupted> {
        loop {
            while let Some(&narrowing) = self.trail.narrowings.get(self.seen) {
                self.seen += 1;
                self.stale.insert(narrowing.variable);
                let conflict = self.clauses.propagate(
                    narrowing,
                    &mut self.model,
                    &mut self.trail,
                    self.budget,
                )?;
                if conflict.is_some() {
                    return Ok(conflict);
                }
            }
            let Some(run) = self.model.next_pending() else { break };
            let reason = Reason::Run(run as u32);
            let record = |variable, before| self.trail.push(variable, before, reason);
            if !self.model.revise(run, self.budget, record)? {
                return Ok(Some(reason));
            }
        }
        for &variable in self.stale.iter() {
            self.budget.spend(1)?;
            self.brancher.update(variable, self.model.domains[variable]);
            self.flows.update(&self.model, variable);
        }
        self.stale.clear();
        self.flows.repair(&self.model, self.budget)
    }

    /// Undoes the narrowings from the trail's `place` on.
    fn undo_from(&mut self, place: usize) {
        for Narrowing { variable, before, .. } in self.trail.take_from(place) {
            self.model.domains[variable] = before;
            self.stale.insert(variable);
        }
    }

    fn backjump(&mut self, level: u32) {
        if self.trail.level > level {
            self.seen = self.trail.narrowings.partition_point(|kept| kept.level <= level);
            self.undo_from(self.seen);
            self.trail.level = level;
            while self.model.next_pending().is_some() {}
        }
    }
}
