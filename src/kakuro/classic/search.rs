//! A complete search that learns a clause from each conflict.
//!
//! This is lazy clause generation (Ohrimenko, Stuckey and Codish, 2009) with literals that are sets
//! of digits. The *trail* records each narrowing of a domain with its cause. A decision opens a
//! *level*; what holds at level 0, the *root*, holds in every solution. A conflict is traced back
//! along the trail until one cell of the latest level is left to blame, and a run is asked to explain
//! a narrowing only then.

use super::clauses::{Clauses, Literal};
use super::digits::{self, Domain, LONGEST, lowest, only};
use super::network::{Network, WORK_PER_CELL};
use super::order::Order;
use crate::{Budget, Interrupted};

/// Restarts come after this many conflicts times the next term of Luby's sequence.
const RESTART_UNIT: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Solved,
    Impossible,
    OutOfWork,
}

#[derive(Clone, Copy)]
enum Cause {
    Decision,
    Run(u32),
    Clause(u32),
}

/// One narrowing.
#[derive(Clone, Copy)]
struct Step {
    cell: u32,
    before: Domain,
    cause: Cause,
    level: u32,
    /// The same cell's step before this one.
    previous: u32,
}

struct Trail {
    steps: Vec<Step>,
    /// Each cell's last step.
    latest: Vec<u32>,
    level: u32,
}

impl Trail {
    fn push(&mut self, cell: usize, before: Domain, cause: Cause) {
        let previous = std::mem::replace(&mut self.latest[cell], self.steps.len() as u32);
        self.steps.push(Step { cell: cell as u32, before, cause, level: self.level, previous });
    }

    /// The level at which a cell lost the last of `digits`, some of which it has at the root.
    fn level_of(&self, cell: usize, digits: Domain) -> u32 {
        let mut step = &self.steps[self.latest[cell] as usize];
        while step.before & digits == 0 {
            step = &self.steps[step.previous as usize];
        }
        step.level
    }
}

pub struct Search {
    network: Network,
    root: Vec<Domain>,
    /// The digit to try first in each cell; after [`Verdict::Solved`], the solution.
    pub digits: Vec<u8>,
    trail: Trail,
    /// How many steps the clauses have seen.
    seen: usize,
    clauses: Clauses,
    order: Order,
    /// While a conflict is traced: for each cell, the digits whose loss is to blame.
    blamed: Vec<Domain>,
    /// The cells that have been blamed, and how many of them still are at the latest level.
    suspects: Vec<u32>,
    recent: usize,
}

impl Search {
    pub fn new(network: Network, digits: Vec<u8>) -> Self {
        let cells = network.domains.len();
        Self {
            root: network.domains.clone(),
            network,
            digits,
            trail: Trail { steps: Vec::with_capacity(2 * cells), latest: vec![0; cells], level: 0 },
            seen: 0,
            clauses: Clauses::new(cells),
            order: Order::new(cells),
            blamed: vec![0; cells],
            suspects: Vec::new(),
            recent: 0,
        }
    }

    /// Looks for a solution in which `wish` is true, until the budget has spent `until`. It can be
    /// asked again, and keeps what it has learnt, unless there is no solution at all.
    pub fn solve(
        &mut self,
        wish: Option<Literal>,
        until: u64,
        budget: &Budget,
    ) -> Result<Verdict, Interrupted> {
        self.back_to(0);
        let (mut conflicts, mut luby) = (0, (1_u64, 1));
        loop {
            if let Some(cause) = self.propagate(budget)? {
                if self.trail.level == 0 {
                    return Ok(Verdict::Impossible);
                }
                self.learn(cause, budget)?;
                conflicts += 1;
                continue;
            }
            if self.trail.level == 0 {
                for cell in self.trail.steps.drain(..).map(|step| step.cell as usize) {
                    self.root[cell] = self.network.domains[cell];
                    self.order.touch(cell);
                }
                self.seen = 0;
                if self.clauses.is_full() {
                    self.clauses.halve();
                }
            } else if conflicts >= luby.1 * RESTART_UNIT || self.clauses.is_full() {
                // Knuth's "reluctant doubling" yields Luby's sequence.
                let (count, term) = luby;
                luby = if 1 << count.trailing_zeros() == term {
                    (count + 1, 1)
                } else {
                    (count, 2 * term)
                };
                conflicts = 0;
                self.back_to(0);
                continue;
            }
            let decision = match wish.filter(|wish| !wish.is_true(&self.network.domains)) {
                Some(wish) if wish.is_false(&self.network.domains) => {
                    return Ok(Verdict::Impossible);
                }
                Some(wish) => wish,
                None => match self.order.best(&self.network.domains) {
                    Some(cell) => self.guess(cell),
                    None => break,
                },
            };
            if budget.spent() > until {
                return Ok(Verdict::OutOfWork);
            }
            self.trail.level += 1;
            self.assert(decision, Cause::Decision);
        }
        self.digits
            .iter_mut()
            .zip(&self.network.domains)
            .for_each(|(digit, &domain)| *digit = lowest(domain));
        Ok(Verdict::Solved)
    }

    /// The cell with the greatest part in recent conflicts.
    pub fn busiest(&self) -> usize {
        self.order.busiest()
    }

    /// The digit nearest to the cell's preferred one, so that sums are upset least.
    fn guess(&self, cell: usize) -> Literal {
        let (domain, mut near) = (self.network.domains[cell], only(self.digits[cell]));
        while near & domain == 0 {
            near |= near << 1 | near >> 1;
        }
        Literal { cell: cell as u32, digits: only(lowest(near & domain)) }
    }

    fn assert(&mut self, literal: Literal, cause: Cause) {
        let cell = literal.cell as usize;
        let before = self.network.domains[cell];
        self.trail.push(cell, before, cause);
        self.network.narrow(cell, before & literal.digits);
    }

    /// Draws every conclusion, or finds a run or clause that cannot be met.
    fn propagate(&mut self, budget: &Budget) -> Result<Option<Cause>, Interrupted> {
        loop {
            while let Some(&Step { cell, before, .. }) = self.trail.steps.get(self.seen) {
                self.seen += 1;
                let (cell, mut next, mut work) = (cell as usize, 0, WORK_PER_CELL);
                self.order.touch(cell);
                while let Some((clause, last)) = self.clauses.next_unit(
                    cell,
                    before,
                    &mut next,
                    &self.network.domains,
                    &mut work,
                ) {
                    if last.is_false(&self.network.domains) {
                        return Ok(Some(Cause::Clause(clause)));
                    }
                    self.assert(last, Cause::Clause(clause));
                }
                budget.spend(work)?;
            }
            let Some(run) = self.network.next_pending() else { return Ok(None) };
            let record = |cell, before| self.trail.push(cell, before, Cause::Run(run));
            if !self.network.revise(run, budget, record)? {
                return Ok(Some(Cause::Run(run)));
            }
        }
    }

    fn undo(&mut self) -> Step {
        let step = self.trail.steps.pop().expect("every level starts with a decision");
        let cell = step.cell as usize;
        self.network.domains[cell] = step.before;
        self.trail.latest[cell] = step.previous;
        self.order.touch(cell);
        step
    }

    fn back_to(&mut self, level: u32) {
        if self.trail.level > level {
            while self.trail.steps.last().is_some_and(|step| step.level > level) {
                self.undo();
            }
            while self.network.next_pending().is_some() {}
            (self.trail.level, self.seen) = (level, self.trail.steps.len());
        }
    }

    /// Learns a clause from a conflict, goes back to where it first applies, and applies it.
    fn learn(&mut self, conflict: Cause, budget: &Budget) -> Result<(), Interrupted> {
        self.explain(conflict, None, budget)?;
        // Steps are undone on the way, so that each is explained by the domains of its time.
        while self.recent > 1 {
            let step = self.undo();
            let cell = step.cell as usize;
            let lost = self.blamed[cell] & step.before;
            if lost != 0 {
                self.blamed[cell] &= !lost;
                self.recent -= usize::from(!self.is_recent(cell));
                self.explain(step.cause, Some(Literal { cell: step.cell, digits: lost }), budget)?;
            }
        }
        let mut learnt = Vec::with_capacity(self.suspects.len());
        for cell in self.suspects.drain(..) {
            let digits = std::mem::take(&mut self.blamed[cell as usize]);
            if digits != 0 {
                learnt.push((self.trail.level_of(cell as usize, digits), Literal { cell, digits }));
            }
        }
        learnt.sort_by_key(|&(level, _)| std::cmp::Reverse(level));
        let glue = learnt.chunk_by(|left, right| left.0 == right.0).count();
        let literals: Vec<_> = learnt.iter().map(|&(_, literal)| literal).collect();
        self.recent = 0;
        self.order.age();
        self.back_to(learnt.get(1).map_or(0, |&(level, _)| level));
        let clause = self.clauses.add(&literals, glue);
        self.assert(literals[0], Cause::Clause(clause));
        budget.spend(literals.len() * 2 * WORK_PER_CELL)
    }

    /// Blames the losses for which `cause` ruled out `lost`, or else could not be met.
    fn explain(
        &mut self,
        cause: Cause,
        lost: Option<Literal>,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        let subject = lost.map(|lost| lost.cell as usize);
        match cause {
            Cause::Decision => unreachable!("a decision is the first step of its level"),
            Cause::Clause(clause) => {
                for at in 0..self.clauses.literals(clause).len() {
                    let Literal { cell, digits } = self.clauses.literals(clause)[at];
                    if subject != Some(cell as usize) {
                        self.blame(cell as usize, digits);
                    }
                }
                budget.spend(self.clauses.literals(clause).len() * WORK_PER_CELL)
            }
            Cause::Run(run) => {
                let run = self.network.runs[run as usize];
                let (mut domains, mut widest) = ([0; LONGEST], [0; LONGEST]);
                for (at, cell) in run.cells().enumerate() {
                    (domains[at], widest[at]) = match lost {
                        Some(lost) if subject == Some(cell) => (lost.digits, lost.digits),
                        // What is blamed already costs nothing more.
                        _ => (self.network.domains[cell], self.root[cell] & !self.blamed[cell]),
                    };
                }
                let len = run.cells().len();
                digits::widen(&mut domains[..len], &widest, run.sum);
                run.cells()
                    .enumerate()
                    .for_each(|(at, cell)| self.blame(cell, widest[at] & !domains[at]));
                budget.spend(len * 3 * WORK_PER_CELL)
            }
        }
    }

    fn blame(&mut self, cell: usize, digits: Domain) {
        let digits = digits & self.root[cell] & !self.blamed[cell];
        if digits != 0 {
            if self.blamed[cell] == 0 {
                self.suspects.push(cell as u32);
                self.order.bump(cell);
            }
            let is_new =
                self.trail.level_of(cell, digits) == self.trail.level && !self.is_recent(cell);
            self.recent += usize::from(is_new);
            self.blamed[cell] |= digits;
        }
    }

    fn is_recent(&self, cell: usize) -> bool {
        self.blamed[cell] != 0 && self.trail.level_of(cell, self.blamed[cell]) == self.trail.level
    }
}
