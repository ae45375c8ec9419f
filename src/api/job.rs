//! What a request may use, and what its caller can take.

use std::time::{Duration, Instant};

use super::Format;
use crate::Budget;
use crate::problem::{Code, Problem};
use crate::read::Limits;

/// All of a request but its body and its options.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub budget: &'a Budget,
    pub limits: Limits,
    pub accept: Accept,
    /// When its body had arrived.
    pub arrived: Instant,
    /// Without one, it never waits and may take any amount of memory.
    pub quota: Option<&'a dyn Quota>,
    /// The bytes that it holds from earlier puzzles.
    held: usize,
    /// How long it waited during earlier puzzles.
    waited_before: Duration,
}

/// A job's share of a server.
pub trait Quota {
    /// Waits until the job may hold `bytes` in all, its body aside. It is called between puzzles.
    fn reserve(&self, bytes: usize) -> Result<(), Problem>;

    /// How long the job has waited so far, for a thread or for memory.
    fn waited(&self) -> Duration;
}

impl<'a> Job<'a> {
    /// A job that starts now, with any format and any amount of memory.
    pub fn new(budget: &'a Budget, limits: Limits) -> Self {
        Self {
            budget,
            limits,
            accept: Accept::new(|_| 1.0),
            arrived: Instant::now(),
            quota: None,
            held: 0,
            waited_before: Duration::ZERO,
        }
    }

    /// The job for the next of many puzzles, after a reply of `written` bytes.
    pub(super) fn after(&self, written: usize) -> Self {
        Self {
            arrived: Instant::now(),
            // While a reply grows, it is held twice.
            held: 2 * written,
            waited_before: self.waited(),
            ..*self
        }
    }

    /// Asks for the `bytes` that the next puzzle needs.
    pub(super) fn reserve(&self, bytes: usize) -> Result<(), Problem> {
        self.quota.map_or(Ok(()), |quota| quota.reserve(self.held + bytes))
    }

    /// How long it has waited since it arrived.
    pub(super) fn waited(&self) -> Duration {
        self.quota.map_or(Duration::ZERO, Quota::waited) - self.waited_before
    }
}

/// How much the caller wants each format, from 0 to 1, as in an Accept header.
#[derive(Clone, Copy, Debug)]
pub struct Accept([f32; 3]);

impl Accept {
    pub fn new(weight: impl FnMut(Format) -> f32) -> Self {
        Self([Format::Json, Format::Text, Format::Svg].map(weight))
    }

    /// The `named` format, or else the most wanted on `offer`. The earlier one wins a tie.
    pub(super) fn choose(self, named: Option<Format>, offer: &[Format]) -> Result<Format, Problem> {
        let weight = |format: Format| self.0[format as usize];
        let acceptable = offer.iter().copied().filter(|&format| weight(format) > 0.0);
        let best = acceptable.min_by(|&first, &second| weight(second).total_cmp(&weight(first)));
        named.or(best).ok_or_else(|| {
            let types: Vec<_> = offer.iter().map(|format| format.content_type()).collect();
            let types = types.join(", ");
            let detail = format!("the Accept header excludes all that is on offer here: {types}");
            Problem::new(Code::NotAcceptable, detail)
        })
    }
}
