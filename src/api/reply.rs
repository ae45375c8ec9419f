//! Answers, written out.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::Format;
use crate::kakuro::{Fallback, Rules};
use crate::problem::{Code, Problem};

/// Proxies refuse replies with more than a few kilobytes of headers.
const LISTED_FALLBACKS: usize = 5;

/// All that a job has written so far.
#[derive(Default)]
pub struct Reply {
    pub body: Vec<u8>,
    pub format: Format,
    pub verdict: Verdict,
    pub timing: Timing,
    pub drawn_seed: Option<String>,
    rules: Vec<&'static str>,
    fallbacks: Vec<String>,
    unlisted_fallbacks: usize,
    unclued_runs: usize,
}

impl Reply {
    /// Keeps what text or a picture cannot say about a Kakuro.
    pub fn note(&mut self, case: usize, rules: Rules, fallback: Option<Fallback>, unclued: usize) {
        if !self.rules.contains(&rules.name()) {
            self.rules.push(rules.name());
        }
        if let Some(Fallback { cause, message }) = fallback {
            if self.fallbacks.len() < LISTED_FALLBACKS {
                self.fallbacks.push(format!("{}; case {case}: {message}", cause.name()));
            } else {
                self.unlisted_fallbacks += 1;
            }
        }
        self.unclued_runs += unclued;
    }

    /// What is told beside text or a picture, by name, in headers or on standard error.
    pub fn notes(self) -> Vec<(&'static str, String)> {
        let mut notes = Vec::new();
        if !self.rules.is_empty() {
            notes.push(("rules", self.rules.join(", ")));
        }
        notes.extend(self.fallbacks.into_iter().map(|fallback| ("fallback", fallback)));
        if self.unlisted_fallbacks > 0 {
            notes.push(("fallback", format!("and {} more", self.unlisted_fallbacks)));
        }
        if self.unclued_runs > 0 {
            notes.push(("unclued-runs", self.unclued_runs.to_string()));
        }
        let seed = self.drawn_seed.filter(|_| self.format != Format::Json);
        notes.extend(seed.map(|seed| ("seed", seed)));
        notes
    }
}

/// How a request went. Of several puzzles, the greatest counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Solved, or checked and right.
    #[default]
    Yes,
    /// Without a solution, or checked and wrong.
    No,
    OutOfTime,
    BadInput,
}

impl From<&Problem> for Verdict {
    fn from(problem: &Problem) -> Self {
        if problem.code == Code::DeadlineExceeded { Self::OutOfTime } else { Self::BadInput }
    }
}

/// What ties a JSON answer to its puzzle.
#[serde_with::skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub struct Label {
    #[schema(ignore)]
    pub file: Option<String>,
    /// The puzzle's `id`, a string or a number, as it was written.
    #[schema(value_type = Option<Value>)]
    pub id: Option<Box<RawValue>>,
    /// Of a generated puzzle: the seed that makes it again.
    pub seed: Option<String>,
}

/// Times in milliseconds. The `Server-Timing` header holds the same.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
pub struct Timing {
    /// Waiting for a thread or for memory.
    pub queue_ms: f64,
    /// From the body to the grid.
    pub parse_ms: f64,
    /// From the grid to the answer.
    pub solve_ms: f64,
    /// All of these, and writing the reply.
    pub total_ms: f64,
}

impl Timing {
    pub fn phases(self) -> [f64; 4] {
        [self.queue_ms, self.parse_ms, self.solve_ms, self.total_ms]
    }

    /// What has been added since `before`, in whole tenths of a microsecond, which print short.
    pub fn since(self, before: Self) -> Self {
        let [queue_ms, parse_ms, solve_ms, total_ms] = std::array::from_fn(|phase| {
            ((self.phases()[phase] - before.phases()[phase]) * 1e4) as u64 as f64 / 1e4
        });
        Self { queue_ms, parse_ms, solve_ms, total_ms }
    }
}
