//! The phases of an answer, each timed: parse, solve, write.

use std::time::Duration;

use serde::Serialize;

use super::options::JsonOnly;
use super::{Format, Job, Notes, Reply, Timing, Verdict};
use crate::problem::Problem;
use crate::write::{json, svg};

/// An answer in the making. Parsing starts when its job arrives.
pub struct Task<'a> {
    pub job: &'a Job<'a>,
    pub format: Format,
    /// The working time at the end of the last phase.
    lap: Duration,
    parse: Duration,
    solve: Duration,
}

impl<'a> Task<'a> {
    pub fn new(job: &'a Job<'a>, format: Format) -> Self {
        Self { job, format, lap: Duration::ZERO, parse: Duration::ZERO, solve: Duration::ZERO }
    }

    /// For an operation that answers only in JSON.
    pub fn in_json(job: &'a Job<'a>, named: Option<JsonOnly>) -> Result<Self, Problem> {
        Ok(Self::new(job, job.accept.choose(named.map(|_| Format::Json), &[Format::Json])?))
    }

    /// Reserves `bytes` for solving a grid of this size, and more for its picture.
    pub fn reserve(&self, rows: usize, cols: usize, bytes: usize) -> Result<(), Problem> {
        let picture = if self.format == Format::Svg { svg::check_size(rows, cols)? } else { 0 };
        self.job.reserve(bytes + picture)
    }

    /// Counts the time since the last phase as parsing.
    pub fn parsed(&mut self) {
        let lap = self.lap();
        self.parse += lap;
    }

    /// Counts the time since the last phase as solving.
    pub fn solved(&mut self) {
        let lap = self.lap();
        self.solve += lap;
    }

    /// Counts the phases of one of many puzzles as its own.
    pub fn add(&mut self, puzzle: &Timing) {
        let duration = |ms: f64| Duration::from_nanos((ms * 1e6) as u64);
        self.parse += duration(puzzle.parse_ms);
        self.solve += duration(puzzle.solve_ms);
    }

    /// Writes `answer`, which takes about `size` bytes and ends in a [`json::Pending`] timing.
    pub fn json(self, answer: &impl Serialize, size: usize, yes: bool) -> Result<Reply, Problem> {
        let body = json::write_within(answer, size, self.job.budget)?;
        Ok(self.reply(body, yes))
    }

    /// Stops the clock. JSON gets its timing only now, so that the writing is counted.
    pub fn reply(self, mut body: Vec<u8>, yes: bool) -> Reply {
        // Whole tenths of a microsecond print without an exponent.
        let ms = |time: Duration| (time.as_nanos() as u64 / 100) as f64 / 1e4;
        let timing = Timing {
            queue_ms: ms(self.job.waited()),
            parse_ms: ms(self.parse),
            solve_ms: ms(self.solve),
            total_ms: ms(self.job.arrived.elapsed()),
        };
        if self.format == Format::Json {
            json::fill_pending(&timing, &mut body);
            body.push(b'\n');
        }
        let verdict = if yes { Verdict::Yes } else { Verdict::No };
        Reply { body, format: self.format, verdict, notes: Notes::default(), timing }
    }

    /// Joins the text for each of `count` cases, from 1. One that fails takes the request with it.
    pub fn join(
        job: &Job<'_>,
        count: usize,
        answer: impl Fn(usize, &Job<'_>) -> Result<Reply, Problem>,
    ) -> Result<Reply, Problem> {
        let mut task = Task::new(job, Format::Text);
        task.parsed();
        let mut body = Vec::new();
        let mut notes = Notes::default();
        for case in 1..=count {
            let part = answer(case, &job.after(body.len()))?;
            body.extend(part.body);
            notes.append(part.notes);
            task.add(&part.timing);
        }
        Ok(Reply { notes, ..task.reply(body, true) })
    }

    fn lap(&mut self) -> Duration {
        let worked = self.job.arrived.elapsed().saturating_sub(self.job.waited());
        worked.saturating_sub(std::mem::replace(&mut self.lap, worked))
    }
}
