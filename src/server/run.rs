//! One request's turn on the pool: inflate, call the operation, deflate.

use std::io;
use std::mem::take;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::response::Response;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::timeout_at;

use super::app::App;
use super::pool::{Refusal, Ticket, TimeLimit};
use super::upload::{self, Upload};
use super::{gzip, response};
use crate::api::{self, Job, ProblemDetails, Quota};
use crate::problem::{Code, Problem, Result};
use crate::read::{self, Limits};
use crate::{Budget, Interrupted};

/// How long a job has to notice its deadline by itself, and to write what it has.
const GRACE: Duration = Duration::from_millis(35);

pub type Outcome = Result<Response, ProblemDetails>;
type Operation<Options> = fn(&str, Options, &mut Job) -> Result<()>;

impl App {
    /// Runs `operation` on the text of `upload`, until it ends, time runs out or the caller leaves.
    pub async fn run<Options: Send + 'static>(
        &'static self,
        upload: Upload<Options>,
        operation: Operation<Options>,
    ) -> Outcome {
        let asked = upload.delivery.timeout().unwrap_or(self.settings.timeout);
        let time =
            TimeLimit { arrived: Instant::now(), length: asked.min(self.settings.max_timeout) };
        // hyper drops this future when the caller leaves, and that closes the channel.
        let (caller, _listening) = oneshot::channel();
        let admitted = self.pool.admit(upload.body.len(), time, caller).await;
        let refuse = |refusal| self.metrics.refuse(refusal);
        let ticket = Arc::new(Mutex::new(admitted.map_err(refuse)?));
        let watched = Arc::downgrade(&ticket);
        let span = tracing::Span::current();
        let mut working =
            spawn_blocking(move || span.in_scope(|| self.work(upload, operation, ticket, time)));
        let has_nothing_to_give = |ticket: Arc<Mutex<Ticket>>| {
            ticket.try_lock().is_ok_and(|ticket| ticket.reservations < 2)
        };
        let outcome = match timeout_at((time.deadline() + GRACE).into(), &mut working).await {
            Ok(outcome) => outcome,
            // A linear pass over a huge body, such as serde's, does not poll. It soon ends by
            // itself, and holds its permit until then. A job that has reserved memory twice is
            // past its first puzzle, and is waited for.
            Err(_) if watched.upgrade().is_some_and(has_nothing_to_give) => {
                Err(Problem::from(Interrupted))?
            }
            Err(_) => working.await,
        };
        outcome.map_err(|_| api::bug())?.map_err(refuse)?
    }

    fn work<Options>(
        &self,
        upload: Upload<Options>,
        operation: Operation<Options>,
        ticket: Arc<Mutex<Ticket>>,
        time: TimeLimit,
    ) -> Result<Outcome, Refusal> {
        ticket.lock().unwrap().waited = time.arrived.elapsed();
        let hooked = ticket.clone();
        let budget = Budget::until(time.deadline())
            .with_hook(move |usage| hooked.lock().unwrap().proceed(usage));
        let limits =
            Limits { max_cells: self.settings.max_cells, max_items: self.settings.max_items };
        let mut job = Job::new(&budget, limits, upload.delivery);
        job.accept = upload.accept;
        job.arrived = time.arrived;
        job.quota = Some(&*ticket);

        let sent = &upload.body[..];
        let mut inflated = Vec::new();
        let outcome = (|| {
            let plain = if upload.is_gzip {
                // The first pass only measures, so a bomb takes no memory and a good body no copy.
                let length = gzip::inflate(sent, &mut io::sink(), upload::limit(self), &budget)?;
                upload::check_length(length, self)?;
                ticket.lock().unwrap().prepare(length, length)?;
                job.held = length;
                inflated.reserve_exact(length);
                gzip::inflate(sent, &mut inflated, length, &budget)?;
                &inflated
            } else {
                ticket.lock().unwrap().prepare(sent.len(), 0)?;
                sent
            };
            let text = read::decode(plain)?;
            job.identify_body(&text);
            operation(&text, upload.options, &mut job)
        })();

        // An operation takes any interruption for the end of its time, so the pool's reason wins.
        let refusal = ticket.lock().unwrap().refusal();
        match (outcome.map_err(|problem| job.cause(problem)), refusal) {
            (Ok(()), None | Some(Refusal::QueueTimeout)) => {}
            (Err(problem), None) if problem.code != Code::Overloaded => {
                return Ok(Err(ProblemDetails { id: job.label.id, ..problem.into() }));
            }
            _ => return Err(refusal.unwrap_or(Refusal::Memory)),
        }
        self.metrics.time(&job.reply.timing);
        let plain = take(&mut job.reply.body);
        let deflated = upload.accepts_gzip.then(|| gzip::deflate(&plain, &budget)).flatten();
        let is_gzip = deflated.is_some();
        let body = ticket.lock().unwrap().memory.attach(deflated.unwrap_or(plain));
        Ok(Ok(response::answer(job.reply, body, is_gzip)))
    }
}

impl Quota for Mutex<Ticket> {
    fn reserve(&self, bytes: usize) -> Result<()> {
        self.lock().unwrap().reserve_for_puzzle(bytes)
    }

    fn waited(&self) -> Duration {
        self.lock().unwrap().waited
    }

    fn search_refusal(&self) -> Option<Problem> {
        self.lock().unwrap().search_refusal.take()
    }
}
