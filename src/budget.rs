//! "Should I stop?": a deadline, a cancel flag and a count of the work done.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A unit of work is a few nanoseconds, so the clock is read about every 0.1 ms.
const WORK_BETWEEN_POLLS: u64 = 1 << 14;

/// The deadline passed, or the caller cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of time or cancelled")]
pub struct Interrupted;

/// What a solver tells the hook of its [`Budget`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Usage {
    /// The work done so far, in units of a few nanoseconds.
    pub work: u64,
    /// The memory that a search is about to take, beyond what follows from the size of its grid.
    pub search_bytes: usize,
}

/// When a solver must give up. The clock can cut work short, but never steers a choice.
#[derive(Debug, Default)]
pub struct Budget {
    deadline: Cell<Option<Instant>>,
    cancelled: Option<Arc<AtomicBool>>,
    hook: Option<Hook>,
    spent: Cell<u64>,
    next_poll: Cell<u64>,
    /// The count at which the task in hand must stop, if it is [limited](Self::limited).
    limit: Cell<Option<u64>>,
    interrupted: Cell<bool>,
}

struct Hook(Box<dyn Fn(Usage) -> bool + Send>);

impl fmt::Debug for Hook {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Hook")
    }
}

impl Budget {
    /// A budget that never runs out.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// A budget that runs out at `deadline`.
    pub fn until(deadline: Instant) -> Self {
        Self { deadline: Some(deadline).into(), ..Self::default() }
    }

    /// A budget that runs out `limit` from now.
    pub fn within(limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit).into(), ..Self::default() }
    }

    /// Also runs out once another thread sets `flag`.
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    /// Calls `hook` about every 0.1 ms of solving, and before a search takes memory. It may block,
    /// to let other work go first, or return false, to stop the solver.
    pub fn with_hook(self, hook: impl Fn(Usage) -> bool + Send + 'static) -> Self {
        Self { hook: Some(Hook(Box::new(hook))), ..self }
    }

    /// Moves the deadline to `limit` from now.
    pub fn restart(&self, limit: Duration) {
        self.deadline.set(Instant::now().checked_add(limit));
    }

    /// Whether some work has been cut short by this budget.
    pub fn was_interrupted(&self) -> bool {
        self.interrupted.get()
    }

    /// Counts `work`, in units of about one cell or edge visited, and polls now and then.
    #[inline]
    pub(crate) fn spend(&self, work: usize) -> Result<(), Interrupted> {
        self.spent.set(self.spent.get() + work as u64);
        if self.spent.get() < self.next_poll.get() { Ok(()) } else { self.poll(0) }
    }

    /// The work counted so far, which is the same on every machine.
    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// What `task` gives, or `None` if it needs more than `work`.
    pub(crate) fn limited<T>(
        &self,
        work: u64,
        task: impl FnOnce() -> Result<T, Interrupted>,
    ) -> Result<Option<T>, Interrupted> {
        let outer = self.limit.get();
        let limit = self.spent().saturating_add(work).min(outer.unwrap_or(u64::MAX));
        self.limit.set(Some(limit));
        self.next_poll.update(|next| next.min(limit));
        let result = task();
        self.limit.set(outer);
        match result {
            Err(_) if self.spent() >= limit => self.poll(0).map(|()| None),
            result => result.map(Some),
        }
    }

    /// Asks whether to go on, with `search_bytes` for a search.
    #[cold]
    pub(crate) fn poll(&self, search_bytes: usize) -> Result<(), Interrupted> {
        let limit = self.limit.get().unwrap_or(u64::MAX);
        if self.spent() >= limit {
            return Err(Interrupted);
        }
        let usage = Usage { work: self.spent.get(), search_bytes };
        if self.deadline.get().is_some_and(|deadline| Instant::now() >= deadline)
            || self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.hook.as_ref().is_some_and(|Hook(hook)| !hook(usage))
        {
            self.interrupted.set(true);
            return Err(Interrupted);
        }
        self.next_poll.set(limit.min(self.spent() + WORK_BETWEEN_POLLS));
        Ok(())
    }
}
