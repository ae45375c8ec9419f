//! The extractors: the options in the query, and the body within limits of size, time and memory.
//!
//! axum's `Query` refuses a repeated key, its `Bytes` counts against no budget, and both of them
//! reject in plain text.

use std::future::poll_fn;
use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::{CONTENT_ENCODING, HeaderMap};
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use serde_html_form::Deserializer;
use tokio::time::{Instant, timeout, timeout_at};

use super::app::App;
use super::memory::{Leased, Shortage};
use super::negotiate;
use super::pool::Refusal;
use super::settings::MIB;
use crate::api::{Accept, ProblemDetails};
use crate::problem::{Code, Problem, excerpt};

/// Enough for a judge's board or a newspaper's Kakuro. So much counts as a part of the connection,
/// so it is never refused, and a length that is only promised takes nothing.
const TINY: usize = 16 << 10;
/// Bodies up to this size have a share of memory apart.
const SMALL: usize = MIB / 2;
/// Longer than it takes for stalled clients to be dropped.
const WAIT_FOR_MEMORY: Duration = Duration::from_secs(3);

pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ProblemDetails;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self, ProblemDetails> {
        let query = head.uri.query().unwrap_or_default().as_bytes();
        let options = serde_path_to_error::deserialize(Deserializer::from_bytes(query));
        Ok(Self(options.map_err(invalid_option)?))
    }
}

/// serde's message, in the words of a query string.
fn invalid_option(error: serde_path_to_error::Error<serde::de::value::Error>) -> Problem {
    let cause = error.inner().to_string();
    let missing = cause.strip_prefix("missing field ").map(|name| name.trim_matches('`'));
    let name = error.path();
    let detail = match missing {
        Some(name) => format!("the option {name} is required"),
        None if cause.starts_with("unknown field") => cause.replacen("field", "option", 1),
        None if cause.starts_with("unsupported") => format!("the option {name} is given twice"),
        // serde does not name an option of a flattened struct.
        None if cause.starts_with("invalid type: sequence") => "an option is given twice".into(),
        None => format!("the option {name} has a bad value: {cause}"),
    };
    // serde quotes a bad value whole.
    Problem::new(Code::InvalidOption, detail.chars().take(240).collect::<String>())
}

/// A body as it was sent, and how the client wants its reply.
pub struct Upload {
    pub body: Leased,
    pub is_gzip: bool,
    pub accept: Accept,
    pub accepts_gzip: bool,
}

impl FromRequest<&'static App> for Upload {
    type Rejection = ProblemDetails;

    async fn from_request(request: Request, app: &&'static App) -> Result<Self, ProblemDetails> {
        let (Parts { headers, .. }, body) = request.into_parts();
        let limit = app.settings.body_timeout;
        let body = timeout(limit, receive(body, app)).await.map_err(|_| {
            let advice = "send it faster, or raise --body-timeout-ms";
            let detail = format!("the body did not arrive within {limit:?}: {advice}");
            Problem::new(Code::RequestTimeout, detail)
        })??;
        Ok(Self {
            body,
            is_gzip: is_gzip(&headers)?,
            accept: negotiate::formats(&headers),
            accepts_gzip: negotiate::accepts_gzip(&headers),
        })
    }
}

/// The largest body, before and after decompression.
pub fn limit(app: &App) -> usize {
    app.settings.max_body.min(app.pool.memory.large_bodies.size)
}

pub fn check_length(length: usize, app: &App) -> Result<(), Problem> {
    let limit = limit(app);
    if length <= limit {
        return Ok(());
    }
    let setting = if limit == app.settings.max_body {
        "--max-body (CROSSRUN_MAX_BODY)"
    } else {
        "--memory (CROSSRUN_MEMORY)"
    };
    let detail =
        format!("the body is past the limit of {limit} bytes: send less, or raise {setting}");
    Err(Problem::new(Code::TooLarge, detail))
}

async fn receive(mut body: Body, app: &'static App) -> Result<Leased, Problem> {
    let promised = body.size_hint().exact().map(|length| length as usize);
    check_length(promised.unwrap_or(0), app)?;
    let mut received = Leased::default();
    let mut progress = (Instant::now(), 0);
    while !body.is_end_stream() {
        let (since, length_then) = progress;
        let next = poll_fn(|context| Pin::new(&mut body).poll_frame(context));
        let Ok(frame) = timeout_at(since + Shortage::PATIENCE, next).await else {
            // The more memory a body holds, the faster it has to come.
            let due = length_then + Shortage::PROGRESS.max(received.bytes.capacity() / 16);
            let shortages = [&app.pool.memory.shortage, &app.connection_shortage];
            if received.bytes.len() < due && shortages.into_iter().any(Shortage::is_recent) {
                let detail = "the body stalled while the server was short of room: send it again";
                return Err(Problem::new(Code::RequestTimeout, detail));
            }
            progress = (Instant::now(), received.bytes.len());
            continue;
        };
        let broken = |_| {
            Problem::new(Code::MalformedBody, "the body is cut short, or its chunks are malformed")
        };
        let Some(frame) = frame.transpose().map_err(broken)? else { break };
        let Some(data) = frame.data_ref() else { continue };
        let length = received.bytes.len() + data.len();
        check_length(length, app)?;
        if length > received.bytes.capacity() {
            let capacity = match promised {
                _ if length <= TINY => promised.unwrap_or(TINY).min(TINY),
                Some(promised) => promised,
                None if length <= SMALL => SMALL,
                None => limit(app),
            };
            grow(&mut received, capacity, app).await?;
            progress = (Instant::now(), length);
        }
        received.bytes.extend_from_slice(data);
    }
    Ok(received.trimmed())
}

/// A body leases from each share once at most, so two bodies never wait for each other.
async fn grow(received: &mut Leased, capacity: usize, app: &'static App) -> Result<(), Problem> {
    let memory = &app.pool.memory;
    if capacity > TINY {
        let share = if capacity <= SMALL { &memory.small_bodies } else { &memory.large_bodies };
        if share.used() + capacity > share.size {
            memory.shortage.report();
        }
        let lease = timeout(WAIT_FOR_MEMORY, share.lease(capacity)).await;
        received.lease = Some(lease.map_err(|_| app.metrics.refuse(Refusal::Memory))?);
    }
    received.bytes.reserve_exact(capacity - received.bytes.len());
    Ok(())
}

fn is_gzip(headers: &HeaderMap) -> Result<bool, Problem> {
    let lines = headers.get_all(CONTENT_ENCODING).iter();
    let codings: Vec<_> = lines.map(|line| String::from_utf8_lossy(line.as_bytes())).collect();
    match &*codings.join(", ").to_lowercase() {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => {
            let advice = "send the body plain or as gzip";
            let detail = format!("the Content-Encoding cannot be {}: {advice}", excerpt(other));
            Err(Problem::new(Code::UnsupportedMediaType, detail))
        }
    }
}
