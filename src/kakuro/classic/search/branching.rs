//! Which variable the search fixes next, and to which value.
//!
//! The variable is one from the latest conflict that has any open, with the fewest values left.
//! Its *phase*, the value that it held on the longest trail so far, is tried first. Phases make a
//! tight 30 × 30 twice as fast, and a loose 100 × 100 five times.

use super::Literal;
use super::flows::Flows;
use super::trail::{Narrowing, Trail};
use crate::kakuro::classic::digits::{Domain, is_open, lowest, only};

/// How much shorter the longest trail counts after each restart, so that a dead end is given up.
const LONGEST_DECAY: usize = 100;

pub struct Brancher {
    /// For each variable, the time of its last conflict.
    times: Vec<u64>,
    /// A clock that counts conflicts.
    now: u64,
    /// A tournament: node `n` holds the greater of nodes `2n` and `2n + 1`, and the second half are
    /// the variables. An entry is a score above the complement of a number, or 0 once it is fixed.
    ranking: Vec<u64>,
    /// For each variable, its phase as a domain, or 0 if it has none yet.
    pub phases: Vec<Domain>,
    longest: usize,
}

impl Brancher {
    /// Every variable must be [updated](Self::update) before the first decision. Choices start
    /// behind the cells, as they are better left to follow from those until there is a conflict.
    pub fn new(cells: usize, variables: usize) -> Self {
        let mut times = vec![1; cells];
        times.resize(variables, 0);
        let ranking = vec![0; 2 * variables];
        Self { times, now: 1, ranking, phases: vec![0; variables], longest: 0 }
    }

    /// The next decision, unless every variable is fixed. A cell that cannot have its phase takes
    /// the digit nearest to its flow, so that the sums are upset least.
    pub fn decide(&self, domains: &[Domain], flows: &Flows) -> Option<Literal> {
        let best = *self.ranking.get(1).filter(|&&entry| entry != 0)?;
        let variable = !(best as u32) as usize;
        let domain = domains[variable];
        let mut near = self.phases[variable] & domain;
        if near == 0 {
            near = flows.digit(variable).map_or(domain, only);
        }
        while near & domain == 0 {
            near |= near << 1 | near >> 1;
        }
        Some(Literal { variable, values: only(lowest(near & domain)) })
    }

    /// Takes in a variable's new domain or time. A tie goes to the earlier cell, so that the filled
    /// part of a grid grows along one front.
    pub fn update(&mut self, variable: usize, domain: Domain) {
        let score = self.times[variable] << 4 | u64::from(domain.count_zeros());
        let ranked = score << 32 | u64::from(!(variable as u32));
        let mut entry = if is_open(domain) { ranked } else { 0 };
        let mut node = self.times.len() + variable;
        while node > 0 && self.ranking[node] != entry {
            self.ranking[node] = entry;
            entry = entry.max(self.ranking[node ^ 1]);
            node /= 2;
        }
    }

    /// Moves the clock on, and takes the phases if the trail is the longest yet.
    pub fn note_conflict(&mut self, trail: &mut Trail, domains: &[Domain]) {
        self.now += 1;
        if trail.narrowings.len() > self.longest {
            self.longest = trail.narrowings.len();
            for &Narrowing { variable, .. } in trail.take_news() {
                if !is_open(domains[variable]) {
                    self.phases[variable] = domains[variable];
                }
            }
        }
    }

    /// Notes that a variable has a part in the latest conflict.
    pub fn bump(&mut self, variable: usize) {
        self.times[variable] = self.now;
    }

    pub fn note_restart(&mut self) {
        self.longest = self.longest.saturating_sub(LONGEST_DECAY);
    }

    /// Forgets every conflict, and ranks the variables in an order that depends on the clock alone.
    pub fn shuffle(&mut self) {
        let mut rng = fastrand::Rng::with_seed(self.now);
        self.times.fill_with(|| self.now - rng.u64(..self.now));
    }
}
