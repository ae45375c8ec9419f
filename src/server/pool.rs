//! Who may use a thread and memory: semaphores over `spawn_blocking`.
//!
//! Nobody can tell from a request how long it will take, so there are two lanes of permits. A job
//! with a small body starts in the short lane. If it outlasts its slice of work, or needs much
//! memory, it pauses where it is and trades its permit for one of the long lane. So nothing runs
//! twice, and beside 64 searches a small request takes under 1 ms, not 900.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time::timeout_at;

use super::allocator;
use super::memory::{KIB, Memory};
use super::settings::MIB;
use super::share::{Lease, Share};
use crate::Usage;
use crate::problem::{Code, Problem, Result};

/// Short permits for each solver thread. With one, threads sleep between tiny jobs, and a tenth
/// to a quarter fewer of those are answered.
const SHORT_PERMITS: usize = 4;
/// The work that a job may do in the short lane while others wait for it: about 1 ms, which is
/// enough for a judge's file or a newspaper's Kakuro. So 48 slow jobs that come at once hold up a
/// small one for 40 ms, not 1,200.
const SLICE: u64 = 1 << 18;
/// The same while nobody waits: about 30 ms, so that a conflict or a new puzzle passes too.
const LONGEST_SLICE: u64 = 32 * SLICE;
/// How long a job may hold up the short lane while there is no memory for it to pause in.
/// Without this wait, a small budget refuses nine in ten of a burst of middling jobs.
const WAIT_TO_PAUSE: Duration = Duration::from_millis(100);
/// The stack and the allocator's pages of a paused job's thread.
const THREAD: usize = 512 << 10;
/// Parsing, which comes before the size of the grid is known, takes up to so many times the text.
const PARSING: usize = 6;
/// Solving seldom takes more than so many times the text.
const SOLVING: usize = 160;

/// Why a request gets no answer from the pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    QueueFull,
    QueueTimeout,
    Memory,
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let cause = match refusal {
            Refusal::QueueFull => "the queue is full",
            Refusal::QueueTimeout => "time ran out in the queue",
            Refusal::Memory => "no memory came free in time",
        };
        Self::new(Code::Overloaded, format!("{cause}: try again shortly"))
    }
}

pub struct Pool {
    pub short: Lane,
    pub long: Lane,
    pub memory: Memory,
    /// The most memory that a job gets without a long permit.
    small_job: usize,
    /// A job holds memory to parse in when it learns what it needs to solve in, so two jobs could
    /// wait for each other. As in the banker's algorithm, each first claims the most that it may
    /// need, from this copy of their share. The claim ends once it has what it does need.
    /// Without claims, five of six jobs that each need most of the share are refused.
    claims: Share,
    /// The part of `large_jobs` that is held by jobs that wait for more.
    held_by_waiters: AtomicUsize,
}

impl Pool {
    pub fn new(threads: usize, short_queue: usize, long_queue: usize, memory: Memory) -> Self {
        Self {
            short: Lane::new(SHORT_PERMITS * threads, short_queue),
            long: Lane::new(threads, long_queue),
            small_job: (memory.small_jobs.size / 4).min(4 * MIB),
            claims: Share::new(memory.large_jobs.size, KIB),
            held_by_waiters: AtomicUsize::new(0),
            memory,
        }
    }

    /// Waits for a thread for a body of `length` bytes. `caller` closes when the caller leaves.
    pub async fn admit(
        &'static self,
        length: usize,
        time: TimeLimit,
        caller: oneshot::Sender<()>,
    ) -> Result<Ticket, Refusal> {
        let lane = if length > self.small_job / 16 { &self.long } else { &self.short };
        Ok(Ticket {
            pool: self,
            time,
            caller,
            thread: Ok(lane.enter(time).await?),
            memory: self.memory.small_jobs.lease(0).await,
            claim: None,
            reservations: 0,
            for_puzzle: 0,
            search_refusal: None,
            waited: Duration::ZERO,
        })
    }

    /// Paused jobs keep their memory, and must leave half of the share to the short lane.
    fn has_room_to_pause(&self) -> bool {
        let share = &self.memory.small_jobs;
        share.used() < share.size / 2 || self.long.threads.used() < self.long.threads.size
    }
}

#[derive(Clone, Copy)]
pub struct TimeLimit {
    pub arrived: Instant,
    pub length: Duration,
}

impl TimeLimit {
    pub fn deadline(self) -> Instant {
        self.arrived + self.length
    }
}

pub struct Lane {
    pub threads: Share,
    pub queue: Share,
    /// How long the job that started last had waited.
    latest_wait_ms: AtomicU64,
}

impl Lane {
    fn new(threads: usize, queue: usize) -> Self {
        Self {
            threads: Share::new(threads, 1),
            queue: Share::new(queue, 1),
            latest_wait_ms: 0.into(),
        }
    }

    /// Under lasting overload, callers hear at once, and three times as many are answered as from a
    /// plain queue. A burst is let in whole, as nobody has waited long when it arrives.
    async fn enter(&'static self, time: TimeLimit) -> Result<Lease, Refusal> {
        if let Some(thread) = self.threads.try_lease(1) {
            self.latest_wait_ms.store(0, Relaxed);
            return Ok(thread);
        }
        let latest_wait = Duration::from_millis(self.latest_wait_ms.load(Relaxed));
        if self.queue.used() > 0 && latest_wait > time.length / 2 {
            return Err(Refusal::QueueFull);
        }
        let _place = self.queue.try_lease(1).ok_or(Refusal::QueueFull)?;
        // Jobs that started with no time left would keep the threads busy and answer nobody.
        let last_start = time.deadline() - time.length / 10;
        let thread = timeout_at(last_start.into(), self.threads.lease(1)).await;
        let thread = thread.map_err(|_| Refusal::QueueTimeout)?;
        self.latest_wait_ms.store(time.arrived.elapsed().as_millis() as u64, Relaxed);
        Ok(thread)
    }
}

/// What one job holds of the pool. Its methods run on the job's thread, and may block.
pub struct Ticket {
    pool: &'static Pool,
    time: TimeLimit,
    caller: oneshot::Sender<()>,
    /// Its permit of either lane, or why it has none and must stop.
    thread: Result<Lease, Refusal>,
    pub memory: Lease,
    claim: Option<Lease>,
    /// How many times the job has reserved memory for a puzzle, and how much the last time.
    pub reservations: usize,
    for_puzzle: usize,
    /// Why the search for that puzzle did not get the memory that it asked for.
    pub search_refusal: Option<Problem>,
    /// The time spent waiting for threads and memory.
    pub waited: Duration,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if !self.is_short() {
            allocator::give_back();
        }
    }
}

impl Ticket {
    /// The hook of the job's budget: whether it may go on.
    pub fn proceed(&mut self, Usage { work, search_bytes }: Usage) -> bool {
        if search_bytes > 0
            && let Err(problem) = self.reserve(self.for_puzzle + search_bytes)
        {
            self.search_refusal = Some(problem);
            return false;
        }
        if self.is_short() {
            let is_in_the_way = work > SLICE && self.pool.short.queue.used() > 0;
            if work > LONGEST_SLICE || (is_in_the_way && self.pool.has_room_to_pause()) {
                return self.move_to_long_lane().is_ok();
            }
        }
        self.thread.is_ok() && !self.caller.is_closed()
    }

    /// Why the job had to stop, if it lost its thread.
    pub fn refusal(&self) -> Option<Refusal> {
        self.thread.as_ref().err().copied()
    }

    /// Takes the memory to parse `length` bytes in, beside an `inflated` body.
    pub fn prepare(&mut self, length: usize, inflated: usize) -> Result<()> {
        let pool = self.pool;
        let parsing = (PARSING * length + inflated).min(pool.memory.large_jobs.size);
        if self.try_reserve_small(parsing) {
            return Ok(());
        }
        self.move_to_long_lane()?;
        let claim = self.wait(self.time.deadline(), pool.claims.lease(SOLVING * length))?;
        self.reserve(parsing)?;
        self.claim = Some(claim);
        Ok(())
    }

    pub fn reserve_for_puzzle(&mut self, bytes: usize) -> Result<()> {
        self.reservations += 1;
        self.for_puzzle = bytes;
        self.reserve(bytes)
    }

    /// Holds at least `bytes` from now on.
    fn reserve(&mut self, bytes: usize) -> Result<()> {
        let _claim = self.claim.take();
        let Pool { memory, held_by_waiters, .. } = self.pool;
        if bytes <= self.memory.size() || self.try_reserve_small(bytes) {
            return Ok(());
        }
        if bytes > memory.large_jobs.size {
            return Err(memory.too_large(bytes));
        }
        // A paused job must hold none of `large_jobs`, or those ahead of it could wait for ever.
        self.move_to_long_lane()?;
        let held = if self.memory.is_of(&memory.large_jobs) { self.memory.size() } else { 0 };
        let held_by_others = held_by_waiters.fetch_add(held, Relaxed);
        let take = || memory.large_jobs.try_lease(bytes - held);
        // A batch or a search asks for more after its claim has ended, so two could wait for each
        // other. A job therefore waits only if what it needs is left once all but the waiting jobs
        // have ended. Otherwise all of them run out of time, and none is answered.
        let could_deadlock = held > 0 && bytes + held_by_others > memory.large_jobs.size;
        let more = match take() {
            Some(more) => Ok(more),
            None if could_deadlock => Err(Refusal::Memory),
            None => self.wait(self.time.deadline(), memory.shortage.retry(take)),
        };
        held_by_waiters.fetch_sub(held, Relaxed);
        self.memory.add(more?);
        allocator::adapt(memory.used(), memory.budget);
        Ok(())
    }

    fn try_reserve_small(&mut self, bytes: usize) -> bool {
        if !self.is_short() || bytes > self.pool.small_job {
            return false;
        }
        let more = self.pool.memory.small_jobs.try_lease(bytes.saturating_sub(self.memory.size()));
        more.map(|more| self.memory.add(more)).is_some()
    }

    fn is_short(&self) -> bool {
        self.thread.as_ref().is_ok_and(|thread| thread.is_of(&self.pool.short.threads))
    }

    fn move_to_long_lane(&mut self) -> Result<(), Refusal> {
        if self.is_short() {
            self.thread = self.trade_permit();
        }
        self.refusal().map_or(Ok(()), Err)
    }

    fn trade_permit(&mut self) -> Result<Lease, Refusal> {
        tracing::debug!("moving to the long lane");
        let pool = self.pool;
        let room = pool.memory.shortage.retry(|| pool.has_room_to_pause().then_some(()));
        self.wait(self.time.deadline().min(Instant::now() + WAIT_TO_PAUSE), room)?;
        let _stack = pool.memory.small_jobs.try_lease(THREAD);
        // The short permit goes back before the wait.
        self.thread = Err(Refusal::QueueTimeout);
        self.wait(self.time.deadline(), pool.long.enter(self.time))?
    }

    /// Blocks until `future` is ready, unless time runs out or the caller leaves.
    fn wait<T>(&mut self, until: Instant, future: impl Future<Output = T>) -> Result<T, Refusal> {
        let since = Instant::now();
        let output = Handle::current().block_on(async {
            tokio::select! {
                output = timeout_at(until.into(), future) => output.ok(),
                () = self.caller.closed() => None,
            }
        });
        self.waited += since.elapsed();
        output.ok_or(Refusal::Memory)
    }
}
