//! All that a request does on the blocking pool: inflating, solving, writing and deflating.

use std::io::{Read, Write};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::lane::Work;
use super::memory::{Lease, Leased, Memory, Pool};
use super::settings::{MIB, Settings};
use super::{body, headers};
use crate::Budget;
use crate::api::{self, Format, Host, Options, Reply, Timing};
use crate::problem::{Code, Problem};
use crate::read::Limits;

/// Parsing, which comes before the size of the grid is known, takes up to so many times the body.
const PARSING: usize = 6;
/// What a job gets even if waking its thread took all its time. Most need no more.
const LEAST_TIME: Duration = Duration::from_micros(200);
/// A shorter reply is a packet or two anyway.
const LEAST_TO_DEFLATE: usize = 2048;
/// Gzip takes about a millisecond over this, and then looks at the budget.
const GZIP_STEP: usize = 256 << 10;

pub struct Job {
    pub settings: &'static Settings,
    pub memory: &'static Memory,
    pub options: Options,
    pub accept: Vec<Format>,
    pub body: Leased,
    pub body_is_gzip: bool,
    pub accepts_gzip: bool,
    pub arrived: Instant,
    pub deadline: Instant,
    pub cancelled: Arc<AtomicBool>,
}

pub enum Outcome {
    Answered(Response, Timing),
    Failed(Problem),
    /// It needs more time than its slice, or more memory than such jobs get. Solves are
    /// deterministic, so it can start again elsewhere.
    Outgrown,
    /// The deadline passed while it waited for memory.
    Starved,
}

impl Work for Job {
    type Output = Outcome;

    fn run(&self, slice: Option<Duration>) -> Outcome {
        let pool = if slice.is_some() { &self.memory.short_work } else { &self.memory.long_work };
        let mut wanted = pool.size.min(PARSING * self.body.bytes.len());
        loop {
            let lease = match (pool.try_lease(wanted), slice) {
                (Some(lease), _) => lease,
                (None, Some(_)) => return Outcome::Outgrown,
                (None, None) => match self.wait_for(pool, wanted) {
                    Some(lease) => lease,
                    None => return Outcome::Starved,
                },
            };
            let now = Instant::now();
            let end = slice.map_or(self.deadline, |slice| self.deadline.min(now + slice));
            let budget =
                Budget::until(end.max(now + LEAST_TIME)).cancelled_by(self.cancelled.clone());
            let sliced = slice.is_some();
            if !sliced {
                self.memory.expect_growth();
            }
            let mut room =
                Room { job: self, budget: &budget, pool, sliced, lease, inflated: 0, missed: None };
            let reply = self.respond(&mut room);
            let cut_short = budget.was_interrupted() && Instant::now() < self.deadline;
            match (room.missed, reply) {
                (missed, _) if sliced && (missed.is_some() || cut_short) => {
                    return Outcome::Outgrown;
                }
                // Doubling keeps a batch, whose needs creep up, from starting again and again.
                (Some(missed), _) => wanted = missed.max(pool.size.min(2 * wanted)),
                (None, Ok(reply)) => return self.deliver(reply, room.lease),
                (None, Err(problem)) => return Outcome::Failed(problem),
            }
        }
    }
}

impl Job {
    fn is_wanted(&self) -> bool {
        !self.cancelled.load(Ordering::Relaxed) && Instant::now() < self.deadline
    }

    /// Keeps its thread meanwhile, so the queue behind it keeps its order and its bound.
    fn wait_for(&self, pool: &'static Pool, bytes: usize) -> Option<Lease> {
        let mut lease = pin!(pool.lease(bytes));
        while self.is_wanted() {
            self.memory.shortage.report();
            let a_while = tokio::time::timeout(Duration::from_millis(10), &mut lease);
            if let Ok(lease) = tokio::runtime::Handle::current().block_on(a_while) {
                return Some(lease);
            }
        }
        None
    }

    fn respond(&self, room: &mut Room<'_>) -> Result<Reply, Problem> {
        let inflated = self.body_is_gzip.then(|| self.inflate(room)).transpose()?;
        let Settings { max_cells, max_items, .. } = *self.settings;
        let request = api::Request {
            options: &self.options,
            accept: &self.accept,
            json_lines: false,
            limits: Limits { max_cells, max_items },
            queued: self.arrived.elapsed(),
            budget: room.budget,
        };
        api::respond(&request, inflated.as_ref().unwrap_or(&self.body.bytes), room)
    }

    fn inflate(&self, room: &mut Room<'_>) -> Result<Vec<u8>, Problem> {
        let broken = |error| {
            Problem::new(
                Code::MalformedBody,
                format!(
                    "the body is cut short, or is not gzip as its Content-Encoding says: {error}"
                ),
            )
        };
        let limit = body::limit(self.settings, self.memory);
        // The first pass only measures, so a bomb takes no memory and a good body no copying.
        let (mut gzip, mut length) = (MultiGzDecoder::new(self.body.as_ref()), 0);
        loop {
            let step =
                std::io::copy(&mut gzip.by_ref().take(GZIP_STEP as u64), &mut std::io::sink());
            match step.map_err(broken)? as usize {
                0 => break,
                step => length += step,
            }
            if length > limit {
                return Err(body::too_large(self.settings, self.memory));
            }
            room.budget.spend(GZIP_STEP)?;
        }
        room.inflated = length;
        room.reserve((PARSING * length).min(room.pool.size.saturating_sub(length)))?;
        let (mut gzip, mut bytes) = (MultiGzDecoder::new(self.body.as_ref()), vec![0; length]);
        for step in bytes.chunks_mut(GZIP_STEP) {
            gzip.read_exact(step).map_err(broken)?;
            room.budget.spend(step.len())?;
        }
        Ok(bytes)
    }

    /// None if time runs out, and then the reply goes as it is.
    fn deflate(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let mut gzip = GzEncoder::new(Vec::with_capacity(bytes.len() / 4), Compression::fast());
        for step in bytes.chunks(GZIP_STEP) {
            self.is_wanted().then(|| gzip.write_all(step))?.ok()?;
        }
        gzip.finish().ok()
    }

    fn deliver(&self, reply: Reply, mut lease: Lease) -> Outcome {
        let (mut headers, mut bytes) = (headers::of_reply(&reply), reply.body);
        if self.accepts_gzip
            && bytes.len() >= LEAST_TO_DEFLATE
            && let Some(deflated) = self.deflate(&bytes)
        {
            headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            bytes = deflated;
        }
        lease.shrink_to(bytes.capacity());
        let mut response =
            Response::new(Bytes::from_owner(Leased { bytes, lease: Some(lease) }).into());
        *response.headers_mut() = headers;
        Outcome::Answered(response, reply.timing)
    }
}

/// The memory of one attempt.
struct Room<'a> {
    job: &'a Job,
    budget: &'a Budget,
    pool: &'static Pool,
    sliced: bool,
    lease: Lease,
    inflated: usize,
    /// What it asked for in vain. The attempt is then void.
    missed: Option<usize>,
}

impl Host for Room<'_> {
    fn reserve(&mut self, bytes: usize) -> Result<(), Problem> {
        let wanted = bytes + self.inflated;
        if wanted <= self.lease.bytes() {
            return Ok(());
        } else if wanted > self.pool.size && !self.sliced {
            let detail = format!(
                "this needs about {} MiB, but the memory budget of {} MiB leaves {} MiB to solve in: raise --memory (CROSSRUN_MEMORY)",
                wanted.div_ceil(MIB),
                self.job.memory.budget / MIB,
                self.pool.size / MIB
            );
            return Err(Problem::new(Code::TooLarge, detail));
        }
        // One job with a slice must not take all that such jobs have.
        let fair = !self.sliced || wanted <= self.pool.size / 4;
        if fair && let Some(more) = self.pool.try_lease(wanted - self.lease.bytes()) {
            self.lease.merge(more);
            if !self.sliced {
                self.job.memory.expect_growth();
            }
            return Ok(());
        }
        self.missed = self.missed.max(Some(wanted));
        // A batch would go on to its next item.
        self.budget.restart(Duration::ZERO);
        Err(crate::Interrupted.into())
    }
}
