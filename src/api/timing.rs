//! How long each phase of a request took.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

/// Times in milliseconds. The `Server-Timing` header holds the same.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Timing {
    /// Waiting for a solver thread.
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

/// It stops when it is first read or serialised. So it goes last in a reply, to count the writing.
pub(super) struct Stopwatch {
    queued: Duration,
    started: Instant,
    lap: Cell<Instant>,
    parse: Cell<Duration>,
    solve: Cell<Duration>,
    stopped: OnceCell<Timing>,
}

impl Stopwatch {
    pub fn start(queued: Duration) -> Self {
        let started = Instant::now();
        let (parse, solve) = Default::default();
        Self { queued, started, lap: started.into(), parse, solve, stopped: OnceCell::new() }
    }

    /// Counts the time since the last lap as parsing.
    pub fn parsed(&self) {
        self.parse.update(|before| before + self.lap());
    }

    /// Counts the time since the last lap as solving.
    pub fn solved(&self) {
        self.solve.update(|before| before + self.lap());
    }

    /// Counts the time since the last lap in the total alone.
    pub fn written(&self) {
        self.lap();
    }

    /// Counts the phases of one item of a batch as its own.
    pub fn add(&self, item: &Self) {
        self.parse.update(|before| before + item.parse.get());
        self.solve.update(|before| before + item.solve.get());
    }

    pub fn stop(&self) -> Timing {
        // Whole tenths of a microsecond print without an exponent.
        let ms = |time: Duration| (time.as_nanos() as u64 / 100) as f64 / 1e4;
        *self.stopped.get_or_init(|| Timing {
            queue_ms: ms(self.queued),
            parse_ms: ms(self.parse.get()),
            solve_ms: ms(self.solve.get()),
            total_ms: ms(self.queued + self.started.elapsed()),
        })
    }

    fn lap(&self) -> Duration {
        let now = Instant::now();
        now - self.lap.replace(now)
    }
}

impl Serialize for Stopwatch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stop().serialize(serializer)
    }
}
