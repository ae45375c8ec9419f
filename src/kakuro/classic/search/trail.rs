//! The narrowings of domains that are in force, in order, each with its reason.
//!
//! Each decision opens a *level*. What holds at level 0, the *root*, holds in every solution.

use crate::kakuro::classic::digits::Domain;

#[derive(Clone, Copy)]
pub enum Reason {
    Decision,
    Run(u32),
    Clause(u32),
}

#[derive(Clone, Copy)]
pub struct Narrowing {
    pub variable: u32,
    pub before: Domain,
    pub reason: Reason,
    pub level: u32,
    /// Where on the trail the same variable was narrowed before.
    previous: u32,
}

pub struct Trail {
    /// The domains before the first of the narrowings.
    pub root: Vec<Domain>,
    pub narrowings: Vec<Narrowing>,
    pub level: u32,
    /// Where each variable was last narrowed.
    latest: Vec<u32>,
    /// How many narrowings have stayed since the last call of [`Self::take_news`].
    old: usize,
}

impl Trail {
    pub fn new(root: &[Domain]) -> Self {
        Self {
            root: root.to_vec(),
            narrowings: Vec::with_capacity(2 * root.len()),
            level: 0,
            latest: vec![0; root.len()],
            old: 0,
        }
    }

    pub fn push(&mut self, variable: usize, before: Domain, reason: Reason) {
        let previous = std::mem::replace(&mut self.latest[variable], self.narrowings.len() as u32);
        let variable = variable as u32;
        self.narrowings.push(Narrowing { variable, before, reason, level: self.level, previous });
    }

    pub fn pop(&mut self) -> Narrowing {
        let last = self.narrowings.pop().expect("every level starts with a decision");
        self.latest[last.variable as usize] = last.previous;
        self.old = self.old.min(self.narrowings.len());
        last
    }

    /// At level 0, makes the narrowings so far part of the root, where they need no reason.
    pub fn move_to_root(&mut self, domains: &[Domain]) {
        self.old = 0;
        for Narrowing { variable, .. } in self.narrowings.drain(..) {
            self.root[variable as usize] = domains[variable as usize];
        }
    }

    /// The variables of the narrowings that are new since the last call.
    pub fn take_news(&mut self) -> impl Iterator<Item = usize> {
        let old = std::mem::replace(&mut self.old, self.narrowings.len());
        self.narrowings[old..].iter().map(|narrowing| narrowing.variable as usize)
    }

    /// The highest level that has none of the last `count` narrowings.
    pub fn level_before(&self, count: usize) -> u32 {
        self.narrowings[self.narrowings.len().saturating_sub(count)].level - 1
    }

    /// The level at which a variable lost the last of `values`, some of which it has at the root.
    pub fn level_of(&self, variable: usize, values: Domain) -> u32 {
        let mut narrowing = &self.narrowings[self.latest[variable] as usize];
        while narrowing.before & values == 0 {
            narrowing = &self.narrowings[narrowing.previous as usize];
        }
        narrowing.level
    }
}
