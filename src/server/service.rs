//! What all connections share, and the way of a solver request through it.
//!
//! Nobody can tell from a request how long it will take, so it passes through up to three lanes,
//! each with threads of its own. The first two give it a slice of time, and if that is not enough
//! it starts again in the next. So a request only ever waits behind others of its own kind.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;

use super::job::{Job, Outcome};
use super::lane::{Failure, Lane};
use super::memory::{Leased, Memory, Shortage};
use super::metrics::Metrics;
use super::settings::{Capacity, Settings};
use super::{body, headers};
use crate::api::{Options, Task};
use crate::problem::{Code, Problem};

/// Enough for a judge's board or a newspaper's Kakuro, many times over.
const QUICK_SLICE: Duration = Duration::from_millis(2);
/// Enough for a judge's file, or for a conflict in a newspaper's Kakuro.
const MEDIUM_SLICE: Duration = Duration::from_millis(30);

pub struct Service {
    pub settings: Settings,
    pub capacity: Capacity,
    pub memory: Memory,
    pub metrics: Metrics,
    pub free_connections: Semaphore,
    pub connection_shortage: Shortage,
    /// A signal has come, so `/readyz` says no and connections close after their next reply.
    pub draining: AtomicBool,
    /// The port is closed, so idle connections close too.
    pub closing: AtomicBool,
    quick: Lane<Job>,
    medium: Lane<Job>,
    pub long: Lane<Job>,
}

impl Service {
    pub fn new(settings: Settings) -> Self {
        let capacity @ Capacity { threads, queue, memory, connections, .. } = settings.capacity();
        Self {
            settings,
            capacity,
            memory: Memory::new(memory),
            metrics: Metrics::new(),
            free_connections: Semaphore::new(connections),
            connection_shortage: Shortage::default(),
            draining: AtomicBool::new(false),
            closing: AtomicBool::new(false),
            quick: Lane::new(threads, connections, Some(QUICK_SLICE)),
            medium: Lane::new(threads, connections, Some(MEDIUM_SLICE)),
            long: Lane::new(threads, queue, None),
        }
    }

    pub fn open_connections(&self) -> usize {
        self.capacity.connections - self.free_connections.available_permits()
    }

    pub fn report(&self) -> String {
        let lanes = [("quick", &self.quick), ("medium", &self.medium), ("long", &self.long)];
        self.metrics.report(
            lanes.map(|(name, lane)| (name, lane.load())),
            &self.memory,
            self.open_connections(),
        )
    }

    pub async fn solve(&'static self, task: Task, request: Request) -> Response {
        let (head, body) = request.into_parts();
        let query = form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes());
        let options = Options::new(task, query);
        let asked = options.as_ref().ok().and_then(|options| options.timeout);
        let timeout = asked.unwrap_or(self.settings.timeout).min(self.settings.max_timeout);
        // Bad options wait for the body, so that the connection can be kept.
        match self.receive(body, timeout).await {
            Ok(body) => self.answer(&head, options, body, timeout).await.into_response(),
            Err(problem) => headers::closing(problem.into_response()),
        }
    }

    async fn receive(&'static self, body: Body, timeout: Duration) -> Result<Leased, Problem> {
        let Self { settings, memory, .. } = self;
        let promised = body.size_hint().lower();
        if promised > body::limit(settings, memory) as u64 {
            return Err(body::too_large(settings, memory));
        } else if promised > body::SMALL as u64 && !self.long.admits(timeout) {
            return Err(self.failure(Failure::Full));
        }
        let received = body::receive(body, settings, memory, &self.connection_shortage).await?;
        received.ok_or_else(|| self.refuse("memory", "there is no memory free for this body"))
    }

    async fn answer(
        &'static self,
        head: &Parts,
        options: Result<Options, Problem>,
        body: Leased,
        timeout: Duration,
    ) -> Result<Response, Problem> {
        let (arrived, length) = (Instant::now(), body.bytes.len());
        let job = Arc::new(Job {
            settings: &self.settings,
            memory: &self.memory,
            options: options?,
            accept: headers::accepted_formats(&head.headers),
            body,
            body_is_gzip: headers::body_is_gzip(&head.headers)?,
            accepts_gzip: headers::accepts_gzip(&head.headers),
            arrived,
            deadline: arrived + timeout,
            cancelled: Arc::default(),
        });
        // When the caller leaves, this future is dropped.
        let _cancel = SetOnDrop(&job.cancelled);
        let run = |lane: &'static Lane<Job>| lane.run(&job, job.deadline);
        let mut outcome = Ok(Outcome::Outgrown);
        if length <= body::TINY {
            outcome = run(&self.quick).await;
        }
        // While the long lane can start at once, there is no need to risk a second start.
        let Memory { short_work, long_work, .. } = &self.memory;
        if matches!(outcome, Ok(Outcome::Outgrown))
            && length <= body::SMALL
            && !(self.long.has_free_thread() && long_work.available() >= short_work.size)
        {
            outcome = run(&self.medium).await;
        }
        if matches!(outcome, Ok(Outcome::Outgrown)) {
            outcome = run(&self.long).await;
        }
        match outcome.map_err(|failure| self.failure(failure))? {
            Outcome::Answered(response, timing) => {
                self.metrics.time(&timing);
                Ok(response)
            }
            Outcome::Failed(problem) => Err(problem),
            Outcome::Starved | Outcome::Outgrown => {
                Err(self.refuse("memory", "time ran out while waiting for memory"))
            }
        }
    }

    fn failure(&self, failure: Failure) -> Problem {
        match failure {
            Failure::Full => self.refuse("queue_full", "the queue is full"),
            Failure::Late => self.refuse("queue_timeout", "time ran out in the queue"),
            Failure::Panicked => bug(),
        }
    }

    fn refuse(&self, reason: &'static str, cause: &str) -> Problem {
        self.metrics.refuse(reason);
        Problem::new(Code::Overloaded, format!("{cause}: try again shortly"))
    }
}

pub fn bug() -> Problem {
    Problem::new(Code::Internal, "this request met a bug in crossrun: please report it")
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
