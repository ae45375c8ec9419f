//! Which cell the search fills next, and with which digit.
//!
//! The cell is the one with the most *activity*, or part in recent conflicts, for each digit that
//! it has left. Its *phase*, the digit that it held last, is tried first. A restart returns to the
//! phases of the longest trail so far, which saves a quarter or more on a tight 30 × 30.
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
/// The activity of a cell that has had no part in a recent conflict.
const IDLE: f32 = 1e-10;
/// How much shorter the longest trail counts after each restart, so that a dead end is given up.
const BEST_DECAY: usize = 30;

pub struct Brancher {
    activity: Vec<f32>,
    increment: f32,
    /// A tournament: node `n` holds the greater of nodes `2n` and `2n + 1`, and the second half are
    /// the cells. An entry is a score above the complement of a cell's number, or 0 if it is filled.
    ranking: Vec<u64>,
    /// For each cell, its phase as a domain, or 0 if it has none yet.
    phases: Vec<Domain>,
    best_phases: Vec<Domain>,
    best_length: usize,
}

impl Brancher {
    /// Every cell must be [updated](Self::update) before the first decision.
    pub fn new(cells: usize) -> Self {
        Self {
            activity: vec![IDLE; cells],
            increment: 1.0,
            ranking: vec![0; 2 * cells],
            phases: vec![0; cells],
            best_phases: vec![0; cells],
            best_length: 0,
        }
    }

    /// The next decision, unless every cell is filled. A cell that cannot have its phase takes the
    /// digit nearest to its flow, so that the sums are upset least.
    pub fn decide(&self, domains: &[Domain], flows: &Flows) -> Option<Literal> {
        let variable = !(*self.ranking.get(1).filter(|&&entry| entry != 0)? as u32);
        let cell = variable as usize;
        let mut near = self.phases[cell] & domains[cell];
        if near == 0 {
            near = only(flows.digit(cell));
        }
        while near & domains[cell] == 0 {
            near |= near << 1 | near >> 1;
        }
        Some(Literal { variable, values: only(lowest(near & domains[cell])) })
    }

    /// Takes in a variable's new domain or activity. A tie goes to the earlier cell, so that the
    /// filled part of a grid grows along one front.
    pub fn update(&mut self, variable: usize, domain: Domain) {
        let Some(&activity) = self.activity.get(variable) else { return };
        let score = activity / domain.count_ones() as f32;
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
        if let Some(activity) = self.activity.get_mut(variable) {
            *activity += self.increment;
        }
    }

    /// Ends a conflict.
    pub fn decay(&mut self, domains: &[Domain]) {
        self.increment *= GROWTH;
        if self.increment > CEILING {
            self.increment /= CEILING;
            for (cell, &domain) in domains[..self.activity.len()].iter().enumerate() {
                if self.activity[cell] != IDLE {
                    self.activity[cell] = (self.activity[cell] / CEILING).max(IDLE);
                    self.update(cell, domain);
                }
            }
        }
    }

    pub fn prefer(&mut self, digits: impl Iterator<Item = u8>) {
        self.best_phases = digits.map(only).collect();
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

/// Only a cell that is filled has a phase to save.
fn save(phases: &mut [Domain], variable: usize, domain: Domain) {
    if let Some(phase) = phases.get_mut(variable).filter(|_| !is_open(domain)) {
        *phase = domain;
    }
}
