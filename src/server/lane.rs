//! A bounded queue, worked off by a bounded number of threads of the blocking pool.
//!
//! A thread keeps going until the queue is empty, so under load no job pays for waking one.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

/// However long the queue, a job gets this fraction of its lane's slice.
const LEAST_SLICE: u32 = 10;

pub trait Work: Send + Sync + 'static {
    type Output: Send;

    /// Works for `slice` at most, if there is one.
    fn run(&self, slice: Option<Duration>) -> Self::Output;
}

#[derive(Debug, PartialEq)]
pub enum Failure {
    /// The queue is too long, in jobs or in time.
    Full,
    /// The deadline passed in the queue.
    Late,
    Panicked,
}

pub struct Lane<W: Work> {
    threads: usize,
    max_queue: usize,
    slice: Option<Duration>,
    state: Mutex<State<W>>,
}

struct State<W: Work> {
    queue: VecDeque<Ticket<W>>,
    workers: usize,
    running: usize,
}

struct Ticket<W: Work> {
    /// Weak, so that the body of a caller who leaves is freed at once.
    work: Weak<W>,
    since: Instant,
    output: oneshot::Sender<W::Output>,
}

impl<W: Work> Lane<W> {
    pub fn new(threads: usize, max_queue: usize, slice: Option<Duration>) -> Self {
        let state = Mutex::new(State { queue: VecDeque::new(), workers: 0, running: 0 });
        Self { threads, max_queue, slice, state }
    }

    /// How many jobs run, and how many wait.
    pub fn load(&self) -> (usize, usize) {
        let state = self.state.lock().unwrap();
        (state.running, state.queue.iter().filter(|ticket| !ticket.output.is_closed()).count())
    }

    pub fn has_free_thread(&self) -> bool {
        let state = self.state.lock().unwrap();
        state.running + state.queue.len() < self.threads
    }

    /// Whether a job with so much time left would be let in.
    pub fn admits(&self, time_left: Duration) -> bool {
        self.has_room(&mut self.state.lock().unwrap(), Instant::now(), time_left)
    }

    /// A job that would spend half of its time in the queue is refused, so that under overload the
    /// threads work for callers who can still be answered.
    fn has_room(&self, state: &mut State<W>, now: Instant, time_left: Duration) -> bool {
        let fits = |state: &State<W>| {
            let jobs = state.running + state.queue.len();
            let moves = state.queue.front().is_none_or(|first| now - first.since < time_left / 2);
            jobs < self.threads || (jobs < self.threads + self.max_queue && moves)
        };
        fits(state) || {
            state.queue.retain(|ticket| !ticket.output.is_closed());
            fits(state)
        }
    }

    /// Once `work` has started it is waited for: it watches the deadline itself, and may have a
    /// part of its answer to give.
    pub async fn run(
        &'static self,
        work: &Arc<W>,
        deadline: Instant,
    ) -> Result<W::Output, Failure> {
        let (output, mut outcome) = oneshot::channel();
        let ticket = Ticket { work: Arc::downgrade(work), since: Instant::now(), output };
        if self.enqueue(ticket, deadline)? {
            match tokio::time::timeout_at(deadline.into(), &mut outcome).await {
                Ok(outcome) => return outcome.map_err(|_| Failure::Panicked),
                Err(_) if self.withdraw(work) => return Err(Failure::Late),
                Err(_) => {}
            }
        }
        outcome.await.map_err(|_| Failure::Panicked)
    }

    /// Returns whether it has to wait for another job.
    fn enqueue(&'static self, ticket: Ticket<W>, deadline: Instant) -> Result<bool, Failure> {
        let mut state = self.state.lock().unwrap();
        if !self.has_room(&mut state, ticket.since, deadline - ticket.since) {
            return Err(Failure::Full);
        }
        state.queue.push_back(ticket);
        let jobs = state.running + state.queue.len();
        if state.workers < jobs.min(self.threads) {
            state.workers += 1;
            drop(state);
            tokio::task::spawn_blocking(|| self.work_off());
        }
        Ok(jobs > self.threads)
    }

    /// Returns whether it was still in the queue.
    fn withdraw(&self, work: &Arc<W>) -> bool {
        let queue = &mut self.state.lock().unwrap().queue;
        let place = queue.iter().position(|ticket| ticket.work.as_ptr() == Arc::as_ptr(work));
        place.and_then(|place| queue.remove(place)).is_some()
    }

    fn work_off(&self) {
        let mut state = self.state.lock().unwrap();
        while let Some(Ticket { work, output, .. }) = state.queue.pop_front() {
            let Some(work) = work.upgrade() else { continue };
            // Those who wait share the slice, so that a burst of slow jobs passes quickly.
            let sharers = LEAST_SLICE.min(1 + (state.queue.len() / self.threads) as u32);
            state.running += 1;
            drop(state);
            let slice = self.slice.map(|slice| slice / sharers);
            let outcome = catch_unwind(AssertUnwindSafe(move || work.run(slice)));
            // Before the caller hears, or its next job could find the lane still full.
            self.state.lock().unwrap().running -= 1;
            // A panic drops `output`, which tells the caller.
            drop(outcome.map(|outcome| output.send(outcome)));
            state = self.state.lock().unwrap();
        }
        state.workers -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Work for u32 {
        type Output = u32;

        fn run(&self, _: Option<Duration>) -> u32 {
            12 / self
        }
    }

    #[tokio::test]
    async fn a_panic_costs_one_job_and_no_thread() {
        let lane = &*Box::leak(Box::new(Lane::new(1, 8, None)));
        let deadline = Instant::now() + Duration::from_secs(60);
        let (bad, good) = (Arc::new(0), Arc::new(4));
        let both = tokio::join!(lane.run(&bad, deadline), lane.run(&good, deadline));
        assert_eq!(both, (Err(Failure::Panicked), Ok(3)));
    }

    #[tokio::test]
    async fn a_lone_caller_needs_no_queue() {
        let lane = &*Box::leak(Box::new(Lane::new(1, 0, None)));
        let deadline = Instant::now() + Duration::from_secs(60);
        for _ in 0..2000 {
            assert_eq!(lane.run(&Arc::new(4), deadline).await, Ok(3));
        }
    }
}
