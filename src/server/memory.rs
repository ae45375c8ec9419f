//! The memory budget, in four shares so that small requests never wait for large ones.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::settings::MIB;
use super::share::Share;
use crate::problem::{Code, Problem};

pub const KIB: usize = 1024;
/// The program itself and its async threads.
const BASE: usize = 12 * MIB;

pub struct Memory {
    pub budget: usize,
    pub small_bodies: Share,
    pub large_bodies: Share,
    /// Jobs that began in the short lane and need little, and their replies until they are taken.
    pub small_jobs: Share,
    /// The same for all other jobs.
    pub large_jobs: Share,
    pub shortage: Shortage,
}

impl Memory {
    pub fn new(budget: usize) -> Self {
        // The last two sixteenths are for connections, and for what the allocator holds back.
        let share = |sixteenths: usize| Share::new((budget - BASE) / 16 * sixteenths, KIB);
        Self {
            budget,
            small_bodies: share(1),
            large_bodies: share(3),
            small_jobs: share(1),
            large_jobs: share(9),
            shortage: Shortage::default(),
        }
    }

    /// For a job that needs more `bytes` than it could ever have.
    pub fn too_large(&self, bytes: usize) -> Problem {
        let [needed, budget, share] =
            [bytes + MIB - 1, self.budget, self.large_jobs.size].map(|bytes| bytes / MIB);
        let detail = format!(
            "this needs about {needed} MiB, but the memory budget of {budget} MiB leaves \
             {share} MiB to solve in: raise --memory (CROSSRUN_MEMORY)"
        );
        Problem::new(Code::TooLarge, detail)
    }

    pub fn used(&self) -> usize {
        let shares = [&self.small_bodies, &self.large_bodies, &self.small_jobs, &self.large_jobs];
        shares.iter().map(|share| share.used()).sum()
    }
}

/// Whether a request has lately had to wait for memory, or for a connection. While that is so,
/// clients that stall are dropped ahead of their time limits.
#[derive(Default)]
pub struct Shortage(Mutex<Option<Instant>>);

impl Shortage {
    /// A client stalls if it moves less than [`Self::PROGRESS`] bytes in this time.
    pub const PATIENCE: Duration = Duration::from_secs(2);
    pub const PROGRESS: usize = 64 << 10;
    /// How often clients are looked at.
    pub const TICK: Duration = Duration::from_millis(250);

    pub fn report(&self) {
        *self.0.lock().unwrap() = Some(Instant::now());
    }

    /// Reports until an `attempt` succeeds. A place in a semaphore's queue would keep the memory
    /// that comes free from running jobs that need a little more to finish.
    pub async fn retry<T>(&self, attempt: impl Fn() -> Option<T>) -> T {
        loop {
            if let Some(success) = attempt() {
                return success;
            }
            self.report();
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    }

    /// A report lasts until a client that stalled just before it has been looked at.
    pub fn is_recent(&self) -> bool {
        let lasting = Self::PATIENCE + 2 * Self::TICK;
        self.0.lock().unwrap().is_some_and(|reported| reported.elapsed() < lasting)
    }
}
