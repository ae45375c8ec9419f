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

use super::digits::lowest;
use super::model::{Model, WORK_PER_CELL};
use crate::{Budget, Interrupted};
use analysis::Resolvent;
use branching::Brancher;
use clauses::Clauses;
pub use clauses::Literal;
use flows::Flows;
use trail::{Narrowing, Reason, Trail};

/// The conflicts between restarts. Few, as only a restart undoes an early wrong turn.
const RESTART_CONFLICTS: usize = 50;
/// The narrowings that a restart undoes. Every second one undoes twice as many, every fourth four
/// times as many, and so on. So a large grid is not filled afresh for the sake of one hard spot,
/// which makes a loose 100 × 100 three times as fast.
const RESTART_DEPTH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchResult {
    Solved,
    /// With a cell of the last conflict.
    Impossible {
        near: usize,
    },
    OutOfWork,
}

/// What the domains can no longer satisfy.
enum Failure {
    Run(u32),
    Clause(Vec<Literal>),
}

pub struct ClauseSearch {
    model: Model,
    /// How many of the model's variables are cells. The rest are choices.
    cells: usize,
    trail: Trail,
    /// How many of the trail's narrowings the clauses have seen.
    seen: usize,
    /// The variables whose domain or activity the flows and the brancher have yet to see.
    stale: Vec<u32>,
    is_stale: Vec<bool>,
    clauses: Clauses,
    flows: Flows,
    brancher: Brancher,
    resolvent: Resolvent,
}

impl ClauseSearch {
    pub fn new(mut model: Model, budget: &Budget) -> Result<Self, Interrupted> {
        let cells = model.domains.len();
        model.imply_lone_clue();
        model.add_choices(budget)?;
        let variables = model.domains.len();
        Ok(Self {
            cells,
            trail: Trail::new(&model.domains),
            seen: 0,
            stale: (0..variables as u32).collect(),
            is_stale: vec![true; variables],
            clauses: Clauses::new(variables),
            flows: Flows::new(&model, cells, budget)?,
            brancher: Brancher::new(cells, variables),
            resolvent: Resolvent::new(variables),
            model,
        })
    }

    /// Sets the digit to try first in each cell.
    pub fn prefer(&mut self, digits: impl Iterator<Item = u8>) {
        self.backjump(0);
        self.brancher.prefer(digits);
    }

    /// The digit of each cell, after [`SearchResult::Solved`].
    pub fn digits(&self) -> impl Iterator<Item = u8> {
        self.model.domains[..self.cells].iter().map(|&domain| lowest(domain))
    }

    /// Looks for a solution in which `assumption` is true, until the budget has spent `until`. It
    /// can be asked again, and keeps what it has learnt, unless there is no solution at all.
    pub fn solve(
        &mut self,
        assumption: Option<Literal>,
        until: u64,
        budget: &Budget,
    ) -> Result<SearchResult, Interrupted> {
        self.backjump(0);
        let mut conflicts = 0;
        let mut restarts = 0;
        loop {
            if let Some(failure) = self.propagate(budget)? {
                if self.trail.level == 0 {
                    return Ok(SearchResult::Impossible { near: self.cell_near(&failure) });
                }
                self.brancher.note_progress(&mut self.trail, &self.model.domains);
                self.learn(failure, budget)?;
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
                self.restart(restarts, budget)?;
                continue;
            }
            let domains = &self.model.domains;
            let decision = match assumption.filter(|literal| !literal.is_true(domains)) {
                Some(literal) if literal.is_false(domains) => {
                    return Ok(SearchResult::Impossible { near: literal.variable as usize });
                }
                Some(literal) => literal,
                None => match self.brancher.decide(domains, &self.flows) {
                    Some(literal) => literal,
                    None => return Ok(SearchResult::Solved),
                },
            };
            if budget.spent() > until {
                return Ok(SearchResult::OutOfWork);
            }
            self.trail.level += 1;
            self.assert(decision, Reason::Decision);
        }
    }

    fn restart(&mut self, number: usize, budget: &Budget) -> Result<(), Interrupted> {
        let depth = RESTART_DEPTH << number.trailing_zeros();
        self.backjump(self.trail.level_before(depth));
        self.brancher.return_to_best();
        // A contradiction that takes long to show from one side of a grid is often plain from
        // another. So a restart that is deep enough for the whole grid starts somewhere else.
        if depth >= 2 * self.model.domains.len() {
            self.brancher.shuffle(number as u64, &self.model.domains);
        }
        budget.spend(self.cells / 16)
    }

    fn cell_near(&self, failure: &Failure) -> usize {
        let run = match failure {
            Failure::Run(run) => *run,
            Failure::Clause(literals) => {
                literals.first().map_or(0, |first| self.model.through[first.variable as usize][0])
            }
        };
        self.model.runs[run as usize].first_cell() as usize
    }

    fn assert(&mut self, literal: Literal, reason: Reason) {
        let variable = literal.variable as usize;
        let before = self.model.domains[variable];
        self.trail.push(variable, before, reason);
        self.model.narrow(variable, before & literal.values);
    }

    fn mark_stale(&mut self, variable: usize) {
        if !std::mem::replace(&mut self.is_stale[variable], true) {
            self.stale.push(variable as u32);
        }
    }

    /// Draws every conclusion, the cheapest first, or finds a conflict.
    fn propagate(&mut self, budget: &Budget) -> Result<Option<Failure>, Interrupted> {
        loop {
            if let Some(clause) = self.propagate_clauses(budget)? {
                return Ok(Some(Failure::Clause(self.clauses.literals(clause).to_vec())));
            }
            let Some(run) = self.model.next_pending() else { break };
            let record = |variable, before| self.trail.push(variable, before, Reason::Run(run));
            if !self.model.revise(run, budget, record)? {
                return Ok(Some(Failure::Run(run)));
            }
        }
        for variable in self.stale.drain(..).map(|variable| variable as usize) {
            self.is_stale[variable] = false;
            self.brancher.update(variable, self.model.domains[variable]);
            self.flows.update(&self.model, variable);
        }
        Ok(self.flows.repair(&self.model, budget)?.map(Failure::Clause))
    }

    /// Asserts the literal of each clause that has just one left, or finds a clause with none.
    fn propagate_clauses(&mut self, budget: &Budget) -> Result<Option<u32>, Interrupted> {
        while let Some(&Narrowing { variable, before, .. }) = self.trail.narrowings.get(self.seen) {
            let variable = variable as usize;
            self.seen += 1;
            self.mark_stale(variable);
            let mut next = 0;
            let mut work = WORK_PER_CELL;
            while let Some((clause, last)) =
                self.clauses.next_unit(variable, before, &mut next, &self.model.domains, &mut work)
            {
                if last.is_false(&self.model.domains) {
                    return Ok(Some(clause));
                }
                self.assert(last, Reason::Clause(clause));
            }
            budget.spend(work)?;
        }
        Ok(None)
    }

    fn undo(&mut self) -> Narrowing {
        let narrowing = self.trail.pop();
        let variable = narrowing.variable as usize;
        self.brancher.save_phase(variable, self.model.domains[variable]);
        self.model.domains[variable] = narrowing.before;
        self.mark_stale(variable);
        narrowing
    }

    fn backjump(&mut self, level: u32) {
        if self.trail.level > level {
            while self.trail.narrowings.last().is_some_and(|last| last.level > level) {
                self.undo();
            }
            while self.model.next_pending().is_some() {}
            self.trail.level = level;
            self.seen = self.trail.narrowings.len();
        }
    }

    /// Learns a clause from a conflict, goes back to where it first applies, and applies it.
    fn learn(&mut self, failure: Failure, budget: &Budget) -> Result<(), Interrupted> {
        let learnt = self.analyse(failure, budget)?;
        let glue = learnt.chunk_by(|left, right| left.0 == right.0).count();
        let literals: Vec<_> = learnt.iter().map(|&(_, literal)| literal).collect();
        self.backjump(learnt.get(1).map_or(0, |&(level, _)| level));
        self.brancher.decay(&self.model.domains);
        let clause = self.clauses.add(&literals, glue);
        self.assert(literals[0], Reason::Clause(clause));
        budget.spend(literals.len() * 2 * WORK_PER_CELL)
    }
}
