//! Which variable the search fixes next, and to which value.
//!
//! The variable is the one with the most *activity*, or part in recent conflicts, for each value
//! that it has left. Its *phase*, the value that it held last, is tried first. A restart returns to
//! the phases of the longest trail so far, which saves a quarter or more on a tight 30 × 30.
//!
//! Only exactly rounded arithmetic is used, so every machine makes the same decisions.

use super::Literal;
use super::flows::Flows;
use super::trail::Trail;
use crate::kakuro::classic::digits::{Domain, is_open, lowest, only};

/// Each conflict counts this much more than the one before, so that the search stays in one place.
const GROWTH: f32 = 1.1;
/// Activities are scaled down here, well before they overflow.
const CEILING: f32 = 1e20;
/// The activity of a cell that has had no part in a recent conflict. A choice starts with none, as
/// it is better left to follow from its cells until it has been in one.
const IDLE: f32 = 1e-10;
/// How much shorter the longest trail counts after each restart, so that a dead end is given up.
const BEST_DECAY: usize = 30;

pub struct Brancher {
    activity: Vec<f32>,
    increment: f32,
    /// A tournament: node `n` holds the greater of nodes `2n` and `2n + 1`, and the second half are
    /// the variables. An entry is a score above the complement of a number, or 0 once it is fixed.
    ranking: Vec<u64>,
    /// For each variable, its phase as a domain, or 0 if it has none yet.
    phases: Vec<Domain>,
    best_phases: Vec<Domain>,
    best_length: usize,
}

impl Brancher {
    /// Every variable must be [updated](Self::update) before the first decision.
    pub fn new(cells: usize, variables: usize) -> Self {
        let mut activity = vec![IDLE; cells];
        activity.resize(variables, 0.0);
        Self {
            activity,
            increment: 1.0,
            ranking: vec![0; 2 * variables],
            phases: vec![0; variables],
            best_phases: vec![0; variables],
            best_length: 0,
        }
    }

    /// The next decision, unless every variable is fixed. A cell that cannot have its phase takes
    /// the digit nearest to its flow, so that the sums are upset least.
    pub fn decide(&self, domains: &[Domain], flows: &Flows) -> Option<Literal> {
        let best = *self.ranking.get(1).filter(|&&entry| entry != 0)?;
        let variable = !(best as u32);
        let domain = domains[variable as usize];
        let mut near = self.phases[variable as usize] & domain;
        if near == 0 {
            near = flows.digit(variable as usize).map_or(domain, only);
        }
        while near & domain == 0 {
            near |= near << 1 | near >> 1;
        }
        Some(Literal { variable, values: only(lowest(near & domain)) })
    }

    /// Takes in a variable's new domain or activity. A tie goes to the earlier cell, so that the
    /// filled part of a grid grows along one front.
    pub fn update(&mut self, variable: usize, domain: Domain) {
        let score = self.activity[variable] / domain.count_ones() as f32;
        let ranked = u64::from(score.to_bits()) << 32 | u64::from(!(variable as u32));
        let mut entry = if is_open(domain) { ranked } else { 0 };
        let mut node = self.activity.len() + variable;
        while node > 0 && self.ranking[node] != entry {
            self.ranking[node] = entry;
            entry = entry.max(self.ranking[node ^ 1]);
            node /= 2;
        }
    }

    /// Notes that a variable has a part in the latest conflict.
    pub fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.increment;
    }

    /// Ends a conflict.
    pub fn decay(&mut self, domains: &[Domain]) {
        self.increment *= GROWTH;
        if self.increment > CEILING {
            self.increment /= CEILING;
            for (variable, &domain) in domains.iter().enumerate() {
                if self.activity[variable] > IDLE {
                    self.activity[variable] = (self.activity[variable] / CEILING).max(IDLE);
                    self.update(variable, domain);
                }
            }
        }
    }

    /// Forgets every conflict, and ranks the variables in an order that depends on `seed` alone.
    pub fn shuffle(&mut self, seed: u64, domains: &[Domain]) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for (variable, &domain) in domains.iter().enumerate() {
            self.activity[variable] = self.increment * f32::from(rng.u8(100..200)) * 1e-4;
            self.update(variable, domain);
        }
    }

    pub fn prefer(&mut self, digits: impl Iterator<Item = u8>) {
        self.best_phases.iter_mut().zip(digits).for_each(|(phase, digit)| *phase = only(digit));
        self.best_length = 0;
        self.return_to_best();
    }

    /// Notes the domain that a variable is about to give up.
    pub fn save_phase(&mut self, variable: usize, domain: Domain) {
        save(&mut self.phases, variable, domain);
    }

    /// At a conflict, keeps the phases if the trail is the longest yet.
    pub fn note_progress(&mut self, trail: &mut Trail, domains: &[Domain]) {
        if trail.narrowings.len() > self.best_length {
            self.best_length = trail.narrowings.len();
            for variable in trail.take_news() {
                save(&mut self.best_phases, variable, domains[variable]);
            }
        }
    }

    pub fn return_to_best(&mut self) {
        self.phases.clone_from(&self.best_phases);
        self.best_length = self.best_length.saturating_sub(BEST_DECAY);
    }
}

/// Only a variable that is fixed has a phase to save.
fn save(phases: &mut [Domain], variable: usize, domain: Domain) {
    if !is_open(domain) {
        phases[variable] = domain;
    }
}
