//! One request's turn on the pool: inflate, call the operation, deflate.

use std::borrow::Cow;
use std::io;
use std::num::NonZeroU64;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::response::{IntoResponse, Response};
use tokio::sync::oneshot;

use super::app::App;
use super::memory::Leased;
use super::pool::{Refusal, Ticket, TimeLimit};
use super::settings::Settings;
use super::upload::{self, Upload};
use super::{gzip, reply};
use crate::api::{self, Job, ProblemDetails, Reply};
use crate::problem::{Code, Problem};
use crate::read::{self, Limits};
use crate::{Budget, Interrupted};

pub type Answer = Result<Response, ProblemDetails>;

impl App {
    /// Runs `operation` on the text of `upload`, until it ends, time runs out or the caller leaves.
    pub async fn run(
        &'static self,
        upload: Upload,
        timeout_ms: Option<NonZeroU64>,
        operation: impl FnOnce(&str, &Job<'_>) -> Result<Reply, Problem> + Send + 'static,
    ) -> Answer {
        let asked = timeout_ms.map_or(self.settings.timeout, |ms| Duration::from_millis(ms.get()));
        let length = asked.min(self.settings.max_timeout);
        let time = TimeLimit { arrived: Instant::now(), length };
        // hyper drops this future when the caller leaves, and that closes the channel.
        let (caller, _listening) = oneshot::channel();
        let admitted = self.pool.admit(upload.body.bytes.len(), time, caller).await;
        let refuse = |refusal| self.metrics.refuse(refusal);
        let mut ticket = admitted.map_err(refuse)?;
        let span = tracing::Span::current();
        let finished = tokio::task::spawn_blocking(move || {
            ticket.waited = time.arrived.elapsed();
            span.in_scope(|| self.work(&upload, Arc::new(Mutex::new(ticket)), time, operation))
        });
        finished.await.map_err(|_| reply::bug())?.map_err(refuse)?
    }

    fn work(
        &self,
        upload: &Upload,
        ticket: Arc<Mutex<Ticket>>,
        time: TimeLimit,
        operation: impl FnOnce(&str, &Job<'_>) -> Result<Reply, Problem>,
    ) -> Result<Answer, Refusal> {
        let hooked = ticket.clone();
        let budget = Budget::until(time.deadline()).with_hook(move |spent| {
            hooked.lock().unwrap().proceed(spent).then_some(()).ok_or(Interrupted)
        });
        let Settings { max_cells, max_items, .. } = self.settings;
        let mut job = Job::new(&budget, Limits { max_cells, max_items });
        job.accept = upload.accept;
        job.arrived = time.arrived;
        job.lease = Some(&*ticket);

        let outcome = self.plain_body(upload, &ticket, &budget).map_err(ProblemDetails::from);
        let outcome = outcome.and_then(|body| {
            let text = read::decode(&body)?;
            operation(&text, &job).map_err(|error| ProblemDetails::from(error).identified(&text))
        });
        // An operation takes any interruption for the end of its time.
        let refusal = ticket.lock().unwrap().refusal;
        let reply = match (outcome, refusal) {
            (Ok(reply), None | Some(Refusal::QueueTimeout)) => reply,
            (Err(error), None) if error.problem.code != Code::Overloaded => return Ok(Err(error)),
            _ => return Err(refusal.unwrap_or(Refusal::Memory)),
        };
        self.metrics.time(&reply.timing);
        let deflated = upload.accepts_gzip.then(|| gzip::deflate(&reply.body, &budget)).flatten();
        let headers = reply::headers(&reply, deflated.is_some());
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

impl api::Lease for Mutex<Ticket> {
    fn reserve(&self, bytes: usize) -> Result<(), Problem> {
        self.lock().unwrap().reserve(bytes)
    }

    fn waited(&self) -> Duration {
        self.lock().unwrap().waited
    }
}
