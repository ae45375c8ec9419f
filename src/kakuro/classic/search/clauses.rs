//! The clauses that the search has learnt, each watched at two of its literals.

use std::ops::Range;

use crate::kakuro::classic::digits::Domain;

/// Beyond this many clauses, the worse half is forgotten: more would slow propagation.
const MOST_CLAUSES: usize = 4_000;
/// The same for their literals, which bounds memory at 8 MB however long the clauses are.
const MOST_LITERALS: usize = 1 << 20;

/// "This cell holds one of these digits."
#[derive(Clone, Copy)]
pub struct Literal {
    pub cell: u32,
    pub digits: Domain,
}

impl Literal {
    pub fn is_false(self, domains: &[Domain]) -> bool {
        domains[self.cell as usize] & self.digits == 0
    }

    pub fn is_true(self, domains: &[Domain]) -> bool {
        domains[self.cell as usize] & !self.digits == 0
    }
}

/// At least one of its literals is true. No two are of the same cell.
struct Clause {
    literals: Range<usize>,
    /// How many decision levels it joined when it was learnt; fewer is better.
    glue: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    digits: Domain,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
}

pub struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each cell, the clauses that have it in one of their first two literals.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(cells: usize) -> Self {
        Self { clauses: Vec::new(), literals: Vec::new(), watches: vec![Vec::new(); cells] }
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.literals[self.clauses[clause as usize].literals.clone()]
    }

    /// Keeps a clause whose first two literals would be the last to become false.
    pub fn add(&mut self, literals: &[Literal], glue: usize) -> u32 {
        let (clause, start) = (self.clauses.len() as u32, self.literals.len());
        self.literals.extend(literals);
        self.clauses.push(Clause { literals: start..self.literals.len(), glue });
        if let [first, second, ..] = *literals {
            self.watch(clause, first, second);
            self.watch(clause, second, first);
        }
        clause
    }

    fn watch(&mut self, clause: u32, literal: Literal, blocker: Literal) {
        self.watches[literal.cell as usize].push(Watch { clause, digits: literal.digits, blocker });
    }

    /// Goes through the watches of a cell that has just lost `lost`, from the `next`th, as far as a
    /// clause that is not yet true and has only its first literal left, if that.
    pub fn next_unit(
        &mut self,
        cell: usize,
        lost: Domain,
        next: &mut usize,
        domains: &[Domain],
        work: &mut usize,
    ) -> Option<(u32, Literal)> {
        while let Some(&Watch { clause, digits, blocker }) = self.watches[cell].get(*next) {
            *next += 1;
            *work += 1;
            if (digits & domains[cell] != 0) | (digits & lost == 0) | blocker.is_true(domains) {
                continue;
            }
            *work += 6;
            let literals = &mut self.literals[self.clauses[clause as usize].literals.clone()];
            literals.swap(usize::from(literals[0].cell as usize != cell), 1);
            let first = literals[0];
            self.watches[cell][*next - 1].blocker = first;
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
            self.watches[cell].swap_remove(*next);
        }
        None
    }

    pub fn is_full(&self) -> bool {
        self.clauses.len() > MOST_CLAUSES || self.literals.len() > MOST_LITERALS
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
