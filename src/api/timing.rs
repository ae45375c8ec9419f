//! How long each phase of a request took.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::Job;

/// Times in milliseconds. The `Server-Timing` header holds the same.
#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema)]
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
    /// The phases by name.
    pub fn phases(&self) -> [(&'static str, f64); 4] {
        [
            ("queue", self.queue_ms),
            ("parse", self.parse_ms),
            ("solve", self.solve_ms),
            ("total", self.total_ms),
        ]
    }
}

/// Shares out the working time of a job among its phases, a lap at a time.
pub(super) struct Stopwatch<'a> {
    job: &'a Job<'a>,
    /// The working time at the end of the last lap.
    lap: Duration,
    parse: Duration,
    solve: Duration,
}

impl<'a> Stopwatch<'a> {
    /// The first lap starts when `job` arrived.
    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, lap: Duration::ZERO, parse: Duration::ZERO, solve: Duration::ZERO }
    }

    /// Counts the last lap as parsing.
    pub fn parsed(&mut self) {
        let lap = self.lap();
        self.parse += lap;
    }

    /// Counts the last lap as solving.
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

    pub fn stop(self) -> Timing {
        // Whole tenths of a microsecond print without an exponent.
        let ms = |time: Duration| (time.as_nanos() as u64 / 100) as f64 / 1e4;
        Timing {
            queue_ms: ms(self.job.waited()),
            parse_ms: ms(self.parse),
            solve_ms: ms(self.solve),
            total_ms: ms(self.job.arrived.elapsed()),
        }
    }

    fn lap(&mut self) -> Duration {
        let worked = self.job.arrived.elapsed().saturating_sub(self.job.waited());
        worked.saturating_sub(std::mem::replace(&mut self.lap, worked))
    }
}
