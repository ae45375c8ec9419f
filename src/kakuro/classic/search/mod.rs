//! A complete search that learns a clause from each conflict.
//!
//! This is lazy clause generation (Ohrimenko, Stuckey and Codish, 2009) with literals that are sets
//! of digits. The *trail* records each narrowing of a domain with its cause. A decision opens a
//! *level*; what holds at level 0, the *root*, holds in every solution. A conflict is traced back
//! along the trail until one cell of the latest level is left to blame, and a run is asked to explain
//! a narrowing only then.

mod clauses;
mod order;
mod trace;

use super::digits::{Domain, is_open, lowest, only};
use super::propagate::{Model, WORK_PER_CELL};
use crate::{Budget, Interrupted};
use clauses::Clauses;
pub use clauses::Literal;
use order::Order;
use trace::Blame;

/// The conflicts between restarts. Few, as only a restart undoes an early wrong turn.
const RESTART_CONFLICTS: usize = 50;
/// The restarts after which the search starts afresh in some other place. A contradiction that
/// takes endless counting from one side of a grid is often plain from the other.
const SHUFFLE_RESTARTS: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchResult {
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
    /// Its first `cells` cells are real, and the rest are choices.
    network: Model,
    cells: usize,
    root: Vec<Domain>,
    /// The digit to try first in each cell, and the one that it held last.
    preferred: Vec<u8>,
    last_held: Vec<u8>,
    trail: Trail,
    /// How many steps the clauses have seen.
    seen: usize,
    clauses: Clauses,
    order: Order,
    blame: Blame,
    restarts: u64,
}

impl Search {
    pub fn new(mut network: Model, preferred: Vec<u8>) -> Self {
        let cells = network.domains.len();
        network.add_choices();
        let all = network.domains.len();
        let mut search = Self {
            root: network.domains.clone(),
            network,
            cells,
            preferred: Vec::new(),
            last_held: Vec::new(),
            trail: Trail { steps: Vec::with_capacity(2 * all), latest: vec![0; all], level: 0 },
            seen: 0,
            clauses: Clauses::new(all),
            order: Order::new(all, cells),
            blame: Blame::new(all),
            restarts: 0,
        };
        search.prefer(preferred);
        search
    }

    /// Sets the digit to try first in each cell.
    pub fn prefer(&mut self, mut digits: Vec<u8>) {
        for run in self.network.runs.iter().filter(|run| run.choice().is_some()) {
            let held = run.cells().fold(0, |held, cell| held | only(digits[cell]));
            let nearest = (1..).zip(run.sets()).min_by_key(|&(_, set)| (held & !set).count_ones());
            digits.push(nearest.map_or(1, |(number, _)| number));
        }

        self.preferred = digits;
    }

    /// The digit of each cell, after [`SearchResult::Solved`].
    pub fn digits(&self) -> impl Iterator<Item = u8> {
        self.network.domains[..self.cells].iter().map(|&domain| lowest(domain))
    }

    /// Looks for a solution in which `wish` is true, until the budget has spent `until`. It can be
    /// asked again, and keeps what it has learnt, unless there is no solution at all.
    pub fn solve(
        &mut self,
        wish: Option<Literal>,
        until: u64,
        budget: &Budget,
    ) -> Result<SearchResult, Interrupted> {
        self.back_to(0);
        self.last_held.clone_from(&self.preferred);
        let (mut conflicts, first_restart) = (0, self.restarts);
        loop {
            if let Some(cause) = self.propagate(budget)? {
                if self.trail.level == 0 {
                    return Ok(SearchResult::Impossible);
                }
                self.learn(cause, budget)?;
                conflicts += 1;
                continue;
            }
            if self.trail.level == 0 {
                for cell in self.trail.steps.drain(..).map(|step| step.cell as usize) {
                    self.root[cell] = self.network.domains[cell];
                }
                self.seen = 0;
                if self.clauses.is_full() {
                    self.clauses.halve();
                }
            } else if conflicts >= RESTART_CONFLICTS || self.clauses.is_full() {
                self.back_to(0);
                // The preferred digits are nearly right, but to return to them for ever hinders a proof.
                if self.restarts - first_restart < SHUFFLE_RESTARTS {
                    self.last_held.clone_from(&self.preferred);
                }
                (conflicts, self.restarts) = (0, self.restarts + 1);
                if self.restarts.is_multiple_of(SHUFFLE_RESTARTS) {
                    self.order.shuffle(self.restarts);
                }
                budget.spend(self.cells / 16)?;
                continue;
            }
            let domains = &self.network.domains;
            let decision = match wish.filter(|wish| !wish.is_true(domains)) {
                Some(wish) if wish.is_false(domains) => return Ok(SearchResult::Impossible),
                Some(wish) => wish,
                None => match self.order.best(domains) {
                    Some(cell) => self.guess(cell),
                    None => return Ok(SearchResult::Solved),
                },
            };
            if budget.spent() > until {
                return Ok(SearchResult::OutOfWork);
            }
            self.trail.level += 1;
            self.assert(decision, Cause::Decision);
        }
    }

    /// The cell with the greatest part in recent conflicts.
    pub fn busiest(&self) -> usize {
        self.order.busiest()
    }

    /// The digit nearest to the one that the cell held last, so that sums are upset least.
    fn guess(&self, cell: usize) -> Literal {
        let (domain, mut near) = (self.network.domains[cell], only(self.last_held[cell]));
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
        if !is_open(self.network.domains[cell]) {
            self.last_held[cell] = lowest(self.network.domains[cell]);
        }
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
        let learnt = self.trace(conflict, budget)?;
        let glue = learnt.chunk_by(|left, right| left.0 == right.0).count();
        let literals: Vec<_> = learnt.iter().map(|&(_, literal)| literal).collect();
        self.order.age();
        self.back_to(learnt.get(1).map_or(0, |&(level, _)| level));
        let clause = self.clauses.add(&literals, glue);
        self.assert(literals[0], Cause::Clause(clause));
        budget.spend(literals.len() * 2 * WORK_PER_CELL)
    }
}
