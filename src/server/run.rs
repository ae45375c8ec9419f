//! One request's turn on the pool: inflate, call the operation, deflate.

use std::borrow::Cow;
use std::io;
use std::num::NonZeroU64;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::response::{IntoResponse, Response};
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::timeout_at;

use super::app::App;
use super::memory::Leased;
use super::pool::{Refusal, Ticket, TimeLimit};
use super::settings::Settings;
use super::upload::{self, Upload};
use super::{gzip, response};
use crate::api::{self, Job, ProblemDetails, Reply};
use crate::problem::{Code, Problem};
use crate::read::{self, Limits};
use crate::{Budget, Interrupted};

/// How long a job has to notice its deadline by itself.
const GRACE: Duration = Duration::from_millis(20);

pub type Outcome = Result<Response, ProblemDetails>;

impl App {
    /// Runs `operation` on the text of `upload`, until it ends, time runs out or the caller leaves.
    pub async fn run(
        &'static self,
        upload: Upload,
        timeout_ms: Option<NonZeroU64>,
        operation: impl FnOnce(&str, &Job<'_>) -> Result<Reply, Problem> + Send + 'static,
    ) -> Outcome {
        let asked = timeout_ms.map_or(self.settings.timeout, |ms| Duration::from_millis(ms.get()));
        let length = asked.min(self.settings.max_timeout);
        let time = TimeLimit { arrived: Instant::now(), length };
        // hyper drops this future when the caller leaves, and that closes the channel.
        let (caller, _listening) = oneshot::channel();
        let admitted = self.pool.admit(upload.body.bytes.len(), time, caller).await;
        let refuse = |refusal| self.metrics.refuse(refusal);
        let ticket = Arc::new(Mutex::new(admitted.map_err(refuse)?));
        let watched = Arc::downgrade(&ticket);
        let span = tracing::Span::current();
        let mut working =
            spawn_blocking(move || span.in_scope(|| self.work(&upload, ticket, time, operation)));
        let is_parsing =
            |ticket: Arc<Mutex<Ticket>>| ticket.try_lock().is_ok_and(|ticket| !ticket.has_parsed);
        let outcome = match timeout_at((time.deadline() + GRACE).into(), &mut working).await {
            Ok(outcome) => outcome,
            // serde can take 80 ms over a large body without a poll, and no answer is ready yet.
            Err(_) if watched.upgrade().is_some_and(is_parsing) => Err(Problem::from(Interrupted))?,
            Err(_) => working.await,
        };
        outcome.map_err(|_| response::bug())?.map_err(refuse)?
    }

    fn work(
        &self,
        upload: &Upload,
        ticket: Arc<Mutex<Ticket>>,
        time: TimeLimit,
        operation: impl FnOnce(&str, &Job<'_>) -> Result<Reply, Problem>,
    ) -> Result<Outcome, Refusal> {
        ticket.lock().unwrap().waited = time.arrived.elapsed();
        let hooked = ticket.clone();
        let budget = Budget::until(time.deadline())
            .with_hook(move |usage| hooked.lock().unwrap().proceed(usage.work));
        let Settings { max_cells, max_items, .. } = self.settings;
        let mut job = Job::new(&budget, Limits { max_cells, max_items });
        job.accept = upload.accept;
        job.arrived = time.arrived;
        job.quota = Some(&*ticket);

        let body = self.plain_body(upload, &ticket, &budget);
        let text = body.as_deref().map_err(Problem::clone).and_then(read::decode);
        let outcome =
            text.as_deref().map_err(Problem::clone).and_then(|text| operation(text, &job));
        // An operation takes any interruption for the end of its time, so the pool's reason wins.
        let refusal = ticket.lock().unwrap().refusal;
        let reply = match (outcome, refusal) {
            (Ok(reply), None | Some(Refusal::QueueTimeout)) => reply,
            (Err(error), None) if error.code != Code::Overloaded => {
                return Ok(Err(ProblemDetails::from(error).identified(&text.unwrap_or_default())));
            }
            _ => return Err(refusal.unwrap_or(Refusal::Memory)),
        };
        self.metrics.time(&reply.timing);
        let deflated = upload.accepts_gzip.then(|| gzip::deflate(&reply.body, &budget)).flatten();
        let headers = response::headers(&reply, deflated.is_some());
        let bytes = deflated.unwrap_or(reply.body);
        let body = Leased { bytes, lease: ticket.lock().unwrap().lease.take() }.trimmed();
        Ok(Ok((headers, Body::from(Bytes::from_owner(body))).into_response()))
    }

    /// The body without its compression, once there is memory to parse it in.
    fn plain_body<'u>(
        &self,
        upload: &'u Upload,
        ticket: &Mutex<Ticket>,
        budget: &Budget,
    ) -> Result<Cow<'u, [u8]>, Problem> {
        let sent = &upload.body.bytes;
        if !upload.is_gzip {
            ticket.lock().unwrap().prepare(sent.len(), 0)?;
            return Ok(sent.into());
        }
        // The first pass only measures, so a bomb takes no memory and a good body no copying.
        let length = gzip::inflate(sent, &mut io::sink(), upload::limit(self), budget)?;
        upload::check_length(length, self)?;
        ticket.lock().unwrap().prepare(length, length)?;
        let mut plain = Vec::with_capacity(length);
        gzip::inflate(sent, &mut plain, length, budget)?;
        Ok(plain.into())
    }
}

impl api::Quota for Mutex<Ticket> {
    fn reserve(&self, bytes: usize) -> Result<(), Problem> {
        let mut ticket = self.lock().unwrap();
        ticket.has_parsed = true;
        ticket.reserve(bytes)
    }

    fn waited(&self) -> Duration {
        self.lock().unwrap().waited
    }
}
