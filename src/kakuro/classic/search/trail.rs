//! The narrowings of domains that are in force, in order, each with its reason.
//!
//! Each decision opens a *level*. What holds at level 0, the *root*, holds in every solution.

use crate::kakuro::classic::digits::Domain;
use crate::kakuro::classic::model::Model;

/// "This variable holds one of these values."
#[derive(Clone, Copy)]
pub struct Literal {
    pub variable: usize,
    pub values: Domain,
}

impl Literal {
    pub fn is_false(self, domains: &[Domain]) -> bool {
        domains[self.variable] & self.values == 0
    }

    pub fn is_true(self, domains: &[Domain]) -> bool {
        domains[self.variable] & !self.values == 0
    }
}

/// What narrowed a domain, or what the domains can no longer satisfy.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Decision,
    Run(u32),
    Clause(u32),
    /// The flow of this commodity.
    Flow(u32),
}

#[derive(Clone, Copy)]
pub struct Narrowing {
    pub variable: usize,
    pub before: Domain,
    pub reason: Reason,
    pub level: u32,
}

pub struct Trail {
    /// The domains before the first of the narrowings.
    pub root: Vec<Domain>,
    pub narrowings: Vec<Narrowing>,
    pub level: u32,
    /// How many narrowings have stayed since the last call of [`Self::take_news`].
    old: usize,
}

impl Trail {
    /// A trail with room for `most` narrowings.
    pub fn new(root: &[Domain], most: usize) -> Self {
        Self { root: root.to_vec(), narrowings: Vec::with_capacity(most), level: 0, old: 0 }
    }

    pub fn push(&mut self, variable: usize, before: Domain, reason: Reason) {
        self.narrowings.push(Narrowing { variable, before, reason, level: self.level });
    }

    /// Makes `literal` true.
    pub fn assert(
        &mut self,
        model: &mut Model,
        Literal { variable, values }: Literal,
        reason: Reason,
    ) {
        self.push(variable, model.domains[variable], reason);
        model.domains[variable] &= values;
        model.through(variable).into_iter().for_each(|run| model.wake_if(true, run));
    }

    /// Takes off the narrowings from `place` on, latest first.
    pub fn take_from(&mut self, place: usize) -> impl Iterator<Item = Narrowing> {
        self.old = self.old.min(place);
        self.narrowings.drain(place..).rev()
    }

    /// At level 0, makes the narrowings so far part of the root, where they need no reason.
    pub fn move_to_root(&mut self, domains: &[Domain]) {
        self.old = 0;
        for Narrowing { variable, .. } in self.narrowings.drain(..) {
            self.root[variable] = domains[variable];
        }
    }

    /// The narrowings that are new since the last call.
    pub fn take_news(&mut self) -> &[Narrowing] {
        let old = std::mem::replace(&mut self.old, self.narrowings.len());
        &self.narrowings[old..]
    }
}
