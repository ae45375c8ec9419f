//! What goes into the request path, and what comes out.

use std::time::Duration;

use super::options::{Format, Options};
use super::timing::{Stopwatch, Timing};
use crate::Budget;
use crate::kakuro::{Fallback, Rules};
use crate::problem::{Code, Problem};
use crate::read::Limits;

/// All of a request but its body.
pub struct Request<'a> {
    pub options: &'a Options,
    /// The formats that the caller can take, best first. `options.format` overrides them.
    pub accept: &'a [Format],
    /// Whether several answers in JSON are written as JSON Lines.
    pub json_lines: bool,
    pub limits: Limits,
    /// How long it has waited already.
    pub queued: Duration,
    pub budget: &'a Budget,
}

impl Request<'_> {
    /// The format to answer in, of those on `offer`. The first is the default.
    pub(super) fn format(&self, offer: &[Format]) -> Result<Format, Problem> {
        let usual = self.accept.contains(&offer[0]).then_some(offer[0]);
        let acceptable = || self.accept.iter().copied().find(|format| offer.contains(format));
        self.options.format.or(usual).or_else(acceptable).ok_or_else(|| {
            let types: Vec<_> = offer.iter().map(|format| format.content_type()).collect();
            let detail = format!(
                "the Accept header excludes all that is on offer here: {}",
                types.join(", ")
            );
            Problem::new(Code::NotAcceptable, detail)
        })
    }
}

/// The server or the command line, as the request path sees it.
pub trait Host {
    /// Asks, before each solve, to hold about `bytes` in all from then on, the body aside.
    fn reserve(&mut self, _bytes: usize) -> Result<(), Problem> {
        Ok(())
    }

    /// Tells that `done` of `total` puzzles are over. JSON Lines may be drained from `lines`.
    fn progress(&mut self, _done: usize, _total: usize, _lines: Option<&mut Vec<u8>>) {}
}

/// How a request went. Of several puzzles, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Solved, or checked and right.
    #[default]
    Yes,
    /// Without a solution, or checked and wrong.
    No,
    OutOfTime,
    BadInput,
}

impl Verdict {
    pub(super) fn of(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl From<&Problem> for Verdict {
    fn from(problem: &Problem) -> Self {
        if problem.code == Code::DeadlineExceeded { Self::OutOfTime } else { Self::BadInput }
    }
}

/// What judge text and SVG have no room for.
#[derive(Debug, Default)]
pub struct Notes {
    rules: Vec<Rules>,
    fallbacks: Vec<String>,
    unlisted_fallbacks: usize,
}

impl Notes {
    /// Proxies refuse replies with more than a few kilobytes of headers.
    const LISTED_FALLBACKS: usize = 5;

    pub(super) fn add(&mut self, case: usize, rules: Rules, fallback: Option<&Fallback>) {
        if !self.rules.contains(&rules) {
            self.rules.push(rules);
        }
        match fallback {
            Some(_) if self.fallbacks.len() == Self::LISTED_FALLBACKS => {
                self.unlisted_fallbacks += 1
            }
            Some(Fallback { cause, message, .. }) => {
                self.fallbacks.push(format!("{}; case {case}: {message}", cause.name()))
            }
            None => {}
        }
    }

    /// Each kind of rules that was applied, if there are any to report.
    pub fn rules(&self) -> Option<String> {
        let names: Vec<_> = self.rules.iter().map(|rules| rules.name()).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// A line for each case that fell back to repeats.
    pub fn fallbacks(&self) -> impl Iterator<Item = String> {
        let more =
            (self.unlisted_fallbacks > 0).then(|| format!("and {} more", self.unlisted_fallbacks));
        self.fallbacks.iter().cloned().chain(more)
    }
}

pub struct Reply {
    pub body: Vec<u8>,
    pub format: Format,
    pub verdict: Verdict,
    pub notes: Notes,
    pub timing: Timing,
}

impl Reply {
    /// Ends `body`, which is one JSON value.
    pub(super) fn json(mut body: Vec<u8>, verdict: Verdict, watch: &Stopwatch) -> Self {
        body.push(b'\n');
        Self { body, format: Format::Json, verdict, notes: Notes::default(), timing: watch.stop() }
    }
}
