//! The clauses that the search has learnt, each watched at two of its literals.

use super::trail::{Literal, Narrowing, Reason, Trail};
use crate::kakuro::classic::digits::Domain;
use crate::kakuro::classic::model::{Model, WORK_PER_CELL};
use crate::{Budget, Interrupted};

/// Beyond this many clauses, the longer half is forgotten: more would slow propagation. One
/// more is allowed for each variable, as forgetting starts the whole grid afresh.
const MOST_CLAUSES: usize = 4_000;
/// The same for their literals, which bounds memory however long the clauses are.
const MOST_LITERALS: usize = 1 << 20;

pub struct Clauses {
    /// In each, at least one literal is true, and no two are of the same variable.
    pub all: Vec<Vec<Literal>>,
    pub literal_count: usize,
    /// For each variable, the clauses that have it in one of their first two literals, and the
    /// values of that literal.
    watches: Vec<Vec<(u32, Domain)>>,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { all: Vec::new(), literal_count: 0, watches: vec![Vec::new(); variables] }
    }

    /// Keeps a clause whose first two literals would be the last to become false.
    pub fn add(&mut self, literals: Vec<Literal>) -> u32 {
        let clause = self.all.len() as u32;
        if let Some(watched) = literals.get(..2) {
            watched.iter().for_each(|one| self.watches[one.variable].push((clause, one.values)));
        }
        self.literal_count += literals.len();
        self.all.push(literals);
        clause
    }

    /// Visits the clauses in which `narrowing` has made a watched literal false. Asserts the
    /// literal of each that has just one left, or finds one with none.
    pub fn propagate(
        &mut self,
        Narrowing { variable, before, .. }: Narrowing,
        model: &mut Model,
        trail: &mut Trail,
        budget: &Budget,
    ) -> Result<Option<Reason>, Interrupted> {
        budget.spend(WORK_PER_CELL + self.watches[variable].len())?;
        let mut next = 0;
        while let Some(&(clause, values)) = self.watches[variable].get(next) {
            next += 1;
            let domains = &model.domains;
            if (values & domains[variable] != 0) | (values & before == 0) {
                continue;
            }
            budget.spend(WORK_PER_CELL)?;
            let literals = &mut self.all[clause as usize][..];
            // The false literal goes second.
            literals.swap(usize::from(literals[0].variable != variable), 1);
            if literals[0].is_true(domains) {
                continue;
            }
            if let Some(spare) = (2..literals.len()).find(|&at| !literals[at].is_false(domains)) {
                literals.swap(1, spare);
                self.watches[literals[1].variable].push((clause, literals[1].values));
                next -= 1;
                self.watches[variable].swap_remove(next);
            } else if literals[0].is_false(domains) {
                return Ok(Some(Reason::Clause(clause)));
            } else {
                trail.assert(model, literals[0], Reason::Clause(clause));
            }
        }
        Ok(None)
    }

    pub fn is_full(&self) -> bool {
        self.all.len() > MOST_CLAUSES + self.watches.len() || self.literal_count > MOST_LITERALS
    }

    /// Forgets the longer half. Clauses are renumbered, so no decision may be in force.
    pub fn halve(&mut self) {
        let mut kept = std::mem::take(&mut self.all);
        kept.reverse();
        kept.sort_by_key(Vec::len);
        kept.truncate(kept.len() / 2);
        self.watches.fill(Vec::new());
        self.literal_count = 0;
        kept.into_iter().for_each(|literals| _ = self.add(literals));
    }
}
