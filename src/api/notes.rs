//! What is told beside text or a picture, in headers or on standard error.

use crate::kakuro::{Fallback, Rules};

/// Proxies refuse replies with more than a few kilobytes of headers.
const LISTED_FALLBACKS: usize = 5;

/// What JSON has fields for, and judge text and SVG do not.
#[derive(Debug, Default)]
pub struct Notes {
    /// How many cases these notes cover.
    cases: usize,
    rules: Vec<Rules>,
    /// The first few, each with its case.
    fallbacks: Vec<(usize, Fallback)>,
    total_fallbacks: usize,
    unclued_runs: usize,
    pub(super) drawn_seed: Option<String>,
}

impl Notes {
    /// The notes on one Kakuro.
    pub(super) fn new(rules: Rules, fallback: Option<Fallback>, unclued_runs: usize) -> Self {
        Self {
            cases: 1,
            rules: vec![rules],
            total_fallbacks: usize::from(fallback.is_some()),
            fallbacks: fallback.map(|fallback| (1, fallback)).into_iter().collect(),
            unclued_runs,
            drawn_seed: None,
        }
    }

    /// Adds the notes on the cases that follow.
    pub fn append(&mut self, later: Self) {
        for rules in later.rules {
            if !self.rules.contains(&rules) {
                self.rules.push(rules);
            }
        }
        let renumbered = later.fallbacks.into_iter().map(|(case, why)| (self.cases + case, why));
        self.fallbacks.extend(renumbered);
        self.fallbacks.truncate(LISTED_FALLBACKS);
        self.total_fallbacks += later.total_fallbacks;
        self.unclued_runs += later.unclued_runs;
        self.cases += later.cases;
        self.drawn_seed = self.drawn_seed.take().or(later.drawn_seed);
    }

    /// The name and the text of each note.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        if !self.rules.is_empty() {
            let names: Vec<_> = self.rules.iter().map(|rules| rules.name()).collect();
            lines.push(("rules", names.join(", ")));
        }
        for (case, Fallback { cause, message, .. }) in &self.fallbacks {
            lines.push(("fallback", format!("{}; case {case}: {message}", cause.name())));
        }
        if let unlisted @ 1.. = self.total_fallbacks - self.fallbacks.len() {
            lines.push(("fallback", format!("and {unlisted} more")));
        }
        if self.unclued_runs > 0 {
            lines.push(("unclued-runs", self.unclued_runs.to_string()));
        }
        lines.extend(self.drawn_seed.clone().map(|seed| ("seed", seed)));
        lines
    }
}
