//! One request as it is worked on: what it may use, how long each phase takes, and its reply.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Delivery, Format, Label, Reply, Timing, Verdict};
use crate::Budget;
use crate::problem::{Code, Problem, Result, bad_option};
use crate::read::{self, Limits, Reader, Source};
use crate::write::{json, svg};

/// A job's share of a server.
pub trait Quota {
    /// Waits until the job may hold `bytes` in all, its body aside. It is called between puzzles.
    fn reserve(&self, bytes: usize) -> Result<()>;

    /// How long the job has waited so far, for a thread or for memory.
    fn waited(&self) -> Duration;

    /// Why a search was refused memory since the last call, if one was.
    fn search_refusal(&self) -> Option<Problem>;
}

pub struct Job<'a> {
    pub budget: &'a Budget,
    pub limits: Limits,
    pub delivery: Delivery,
    /// How much the caller wants each of [`Format::ALL`], from 0 to 1, as in an Accept header.
    pub accept: [f32; 3],
    /// Without one, it never waits and may take any amount of memory.
    pub quota: Option<&'a dyn Quota>,
    /// The bytes to keep free beside the reply and the puzzle in hand.
    pub held: usize,
    /// The time limit, where each puzzle has it to itself.
    pub time_each: Option<Duration>,
    /// The number of the puzzle in hand, from 1.
    pub case: usize,
    pub label: Label,
    pub reply: Reply,
    /// When its body had arrived.
    pub arrived: Instant,
    /// The times so far, and what they were when the puzzle in hand began.
    timing: Timing,
    before_case: Timing,
}

impl<'a> Job<'a> {
    /// A job that starts now, with any format and any amount of memory.
    pub fn new(budget: &'a Budget, limits: Limits, delivery: Delivery) -> Self {
        Self {
            budget,
            limits,
            delivery,
            accept: [1.0; 3],
            quota: None,
            held: 0,
            time_each: None,
            case: 1,
            label: Label::default(),
            reply: Reply::default(),
            arrived: Instant::now(),
            timing: Timing::default(),
            before_case: Timing::default(),
        }
    }

    pub fn reader<G>(&self, grammar: G) -> Reader<G> {
        Reader { grammar, limits: self.limits }
    }

    /// Answers in the format that is named, or else in the most wanted on `offer`. The earlier
    /// one wins a tie.
    pub fn choose_format(&mut self, offer: &[Format]) -> Result<Format> {
        let weight = |format: &Format| self.accept[*format as usize];
        let acceptable = offer.iter().copied().filter(|format| weight(format) > 0.0);
        let best = acceptable.min_by(|first, second| weight(second).total_cmp(&weight(first)));
        self.reply.format = self.delivery.named_format()?.or(best).ok_or_else(|| {
            let types = Vec::from_iter(offer.iter().map(|format| format.content_type())).join(", ");
            let detail = format!("the Accept header excludes all that is on offer here: {types}");
            Problem::new(Code::NotAcceptable, detail)
        })?;
        Ok(self.reply.format)
    }

    /// Begins an operation that answers only in JSON.
    pub fn choose_json(&mut self) -> Result<()> {
        match self.choose_format(&[Format::Json])? {
            Format::Json => Ok(()),
            _ => Err(bad_option("this answer is always JSON: drop format and draw")),
        }
    }

    /// Takes the `id` of `source` for the answer.
    pub fn identify(&mut self, source: &Source<'_>) {
        self.label.id = source.id().map(ToOwned::to_owned);
    }

    /// The same for a whole body, if it is one object.
    pub fn identify_body(&mut self, text: &str) {
        self.identify(&Source::object(text));
        self.label.id.take_if(|_| read::has_many_objects(text));
    }

    /// Asks for the `bytes` that a grid of this size needs, and more for its picture. That ends
    /// the time of parsing.
    pub fn reserve(&mut self, rows: usize, cols: usize, bytes: usize) -> Result<()> {
        let picture =
            if self.reply.format == Format::Svg { svg::check_size(rows, cols)? } else { 0 };
        // While a reply grows, it is held twice.
        let bytes = bytes + picture + self.held + 2 * self.reply.body.len();
        self.quota.map_or(Ok(()), |quota| quota.reserve(bytes))?;
        self.parsed();
        Ok(())
    }

    /// The true cause of `problem`, as a search knows only that it was stopped.
    pub fn cause(&self, problem: Problem) -> Problem {
        let was_stopped = problem.code == Code::DeadlineExceeded;
        self.quota.filter(|_| was_stopped).and_then(Quota::search_refusal).unwrap_or(problem)
    }

    /// Starts the clock for one of many puzzles.
    pub fn begin_case(&mut self, case: usize) {
        self.parsed();
        self.case = case;
        // The last puzzle may have been answered without the search that was refused.
        self.quota.and_then(Quota::search_refusal);
        self.before_case = self.timing;
        self.time_each.inspect(|&limit| self.budget.restart(limit));
    }

    /// After many puzzles, times the whole again.
    pub fn end_cases(&mut self) {
        self.before_case = Timing::default();
    }

    /// Counts the time since the last phase as parsing.
    pub fn parsed(&mut self) {
        self.timing.parse_ms += self.lap();
    }

    /// Counts the time since the last phase as solving.
    pub fn solved(&mut self) {
        self.timing.solve_ms += self.lap();
    }

    /// Adds an answer in text or SVG.
    pub fn write(&mut self, bytes: impl Into<Vec<u8>>, yes: bool) -> Result<()> {
        let bytes = bytes.into();
        if self.reply.body.is_empty() {
            self.reply.body = bytes;
        } else {
            self.reply.body.extend(bytes);
        }
        self.finish(yes)
    }

    /// Adds a JSON `answer` of about `size` bytes, with its label.
    pub fn write_json(&mut self, answer: &impl Serialize, size: usize, yes: bool) -> Result<()> {
        json::write_joined(&self.label, answer, size, &mut self.reply.body, self.budget)?;
        self.finish(yes)
    }

    /// Stops the clock. JSON gets its timing only now, so that the writing is counted.
    pub fn finish(&mut self, yes: bool) -> Result<()> {
        self.lap();
        let Reply { body, format, verdict, timing, .. } = &mut self.reply;
        *timing = self.timing.since(self.before_case);
        *verdict = (*verdict).max(if yes { Verdict::Yes } else { Verdict::No });
        if *format == Format::Json {
            body.pop();
            body.extend(br#","timing":"#);
            json::write(timing, body);
            body.extend(b"}\n");
        }
        Ok(())
    }

    /// The milliseconds of work since the last call.
    fn lap(&mut self) -> f64 {
        let Timing { queue_ms, total_ms, .. } = &mut self.timing;
        let before = *total_ms - *queue_ms;
        *queue_ms = self.quota.map_or(Duration::ZERO, Quota::waited).as_secs_f64() * 1e3;
        *total_ms = self.arrived.elapsed().as_secs_f64() * 1e3;
        *total_ms - *queue_ms - before
    }
}
