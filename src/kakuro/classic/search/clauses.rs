//! The clauses that the search has learnt, each watched at two of its literals.

use std::ops::Range;

use crate::kakuro::classic::digits::Domain;

/// Beyond this many clauses, the worse half is forgotten: more would slow propagation. One
/// more is allowed for each variable, as forgetting starts the whole grid afresh.
const MOST_CLAUSES: usize = 4_000;
/// The same for their literals, which bounds memory at 8 MB however long the clauses are.
const MOST_LITERALS: usize = 1 << 20;

/// "This variable holds one of these values."
#[derive(Clone, Copy)]
pub struct Literal {
    pub variable: u32,
    pub values: Domain,
}

impl Literal {
    pub fn is_false(self, domains: &[Domain]) -> bool {
        domains[self.variable as usize] & self.values == 0
    }

    pub fn is_true(self, domains: &[Domain]) -> bool {
        domains[self.variable as usize] & !self.values == 0
    }
}

/// At least one of its literals is true. No two are of the same variable.
struct Clause {
    literals: Range<usize>,
    /// How many decision levels it joined when it was learnt; fewer is better.
    glue: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    values: Domain,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
}

pub struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each variable, the clauses that have it in one of their first two literals.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { clauses: Vec::new(), literals: Vec::new(), watches: vec![Vec::new(); variables] }
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.literals[self.clauses[clause as usize].literals.clone()]
    }

    /// Keeps a clause whose first two literals would be the last to become false.
    pub fn add(&mut self, literals: &[Literal], glue: usize) -> u32 {
        let clause = self.clauses.len() as u32;
        let start = self.literals.len();
        self.literals.extend(literals);
        self.clauses.push(Clause { literals: start..self.literals.len(), glue });
        if let [first, second, ..] = *literals {
            self.watch(clause, first, second);
            self.watch(clause, second, first);
        }
        clause
    }

    fn watch(&mut self, clause: u32, literal: Literal, blocker: Literal) {
        self.watches[literal.variable as usize].push(Watch {
            clause,
            values: literal.values,
            blocker,
        });
    }

    /// The next clause, from a variable's `next`th watch on, in which all literals but the first
    /// have become false, with that literal. The variable's domain was `before` until just now.
    pub fn next_unit(
        &mut self,
        variable: usize,
        before: Domain,
        next: &mut usize,
        domains: &[Domain],
        work: &mut usize,
    ) -> Option<(u32, Literal)> {
        while let Some(&Watch { clause, values, blocker }) = self.watches[variable].get(*next) {
            *next += 1;
            *work += 1;
            if (values & domains[variable] != 0) | (values & before == 0) | blocker.is_true(domains)
            {
                continue;
            }
            *work += 6;
            let literals = &mut self.literals[self.clauses[clause as usize].literals.clone()];
            literals.swap(usize::from(literals[0].variable as usize != variable), 1);
            let first = literals[0];
            self.watches[variable][*next - 1].blocker = first;
            if first.is_true(domains) {
                continue;
            }
            let Some(spare) = (2..literals.len()).find(|&at| !literals[at].is_false(domains))
            else {
                return Some((clause, first));
            };
            literals.swap(1, spare);
            let second = literals[1];
            self.watch(clause, second, first);
            *next -= 1;
            self.watches[variable].swap_remove(*next);
        }
        None
    }

    pub fn is_full(&self) -> bool {
        self.clauses.len() > MOST_CLAUSES + self.watches.len()
            || self.literals.len() > MOST_LITERALS
    }

    /// Forgets the worse half. Clauses are renumbered, so no decision may be in force.
    pub fn halve(&mut self) {
        let mut old = std::mem::replace(self, Self::new(self.watches.len()));
        old.clauses.reverse();
        old.clauses.sort_by_key(|clause| clause.glue);
        for clause in &old.clauses[..old.clauses.len() / 2] {
            if self.literals.len() < MOST_LITERALS / 2 {
                self.add(&old.literals[clause.literals.clone()], clause.glue);
            }
        }
    }
}
