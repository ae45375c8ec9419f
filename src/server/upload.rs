//! The extractor: the options in the query, and the body within limits of size, time and memory.
//!
//! axum's `Query` refuses a repeated key, its `Bytes` counts against no budget, and both of them
//! reject in plain text.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::header::{CONTENT_ENCODING, HeaderMap};
use axum::http::request::Parts;
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use serde_html_form::Deserializer;
use tokio::time::{Instant, timeout};

use super::app::App;
use super::memory::Shortage;
use super::negotiate;
use super::pool::Refusal;
use super::settings::MIB;
use super::share::Lease;
use crate::api::{Delivery, ProblemDetails};
use crate::problem::{Code, Problem, Result, bad_option, excerpt, malformed};

/// Enough for a judge's board or a newspaper's Kakuro. So much counts as a part of the connection,
/// so it is never refused, and a length that is only promised takes nothing. Otherwise twenty
/// clients that promise and do not send hold up a tiny request for 3 s.
const TINY: usize = 16 << 10;
/// Bodies up to this size have a share of memory apart, so they pass large ones that wait.
const SMALL: usize = MIB / 2;
/// Longer than it takes for stalled clients to be dropped.
const WAIT_FOR_MEMORY: Duration = Duration::from_secs(3);

/// A request as it was sent.
pub struct Upload<Options> {
    pub options: Options,
    pub delivery: Delivery,
    pub body: Bytes,
    pub is_gzip: bool,
    pub accept: [f32; 3],
    pub accepts_gzip: bool,
}

impl<Options: DeserializeOwned + Send> FromRequest<&'static App> for Upload<Options> {
    type Rejection = ProblemDetails;

    async fn from_request(request: Request, app: &&'static App) -> Result<Self, ProblemDetails> {
        let (Parts { uri, headers, .. }, body) = request.into_parts();
        // `serde(flatten)` would lose the name of a bad option, and cannot read numbers here.
        let is_shared = |pair: &&str| {
            form_urlencoded::parse(pair.as_bytes())
                .any(|(name, _)| Delivery::NAMES.contains(&&*name))
        };
        let (shared, own) = uri.query().unwrap_or("").split('&').partition(is_shared);
        let (delivery, options) = (read_options(shared)?, read_options(own)?);
        let limit = app.settings.body_timeout;
        let body = timeout(limit, receive(body, app)).await.map_err(|_| {
            let advice = "send it faster, or raise --body-timeout-ms";
            let detail = format!("the body did not arrive within {limit:?}: {advice}");
            Problem::new(Code::RequestTimeout, detail)
        })??;
        Ok(Self {
            options,
            delivery,
            body,
            is_gzip: is_gzip(&headers)?,
            accept: negotiate::formats(&headers),
            accepts_gzip: negotiate::accepts_gzip(&headers),
        })
    }
}

/// Reads `name=value` pairs, and puts serde's messages in the words of a query string.
fn read_options<T: DeserializeOwned>(pairs: Vec<&str>) -> Result<T> {
    let query = pairs.join("&");
    // serde would take an empty number for none, and so hide a script's unset variable.
    let mut decoded = form_urlencoded::parse(query.as_bytes());
    if let Some((name, _)) = decoded.find(|(name, value)| value.is_empty() && name != "include") {
        let advice = "give it a value, and in a URL write `#` as %23";
        return Err(bad_option(format!("the option {} is empty: {advice}", excerpt(&name))));
    }
    serde_path_to_error::deserialize(Deserializer::from_bytes(query.as_bytes())).map_err(|error| {
        let (name, cause) = (error.path(), error.inner().to_string());
        let detail = match cause.strip_prefix("missing field ") {
            Some(name) => format!("the option {} is required", name.trim_matches('`')),
            _ if cause.starts_with("unknown field") => {
                // serde lists only the operation's own options.
                let cause = cause.trim_end_matches(", there are no fields");
                cause.replacen("field", "option", 1) + "; all routes take format and timeout_ms"
            }
            _ if cause.starts_with("unsupported") => format!("the option {name} is given twice"),
            // serde does not name an option of a flattened struct.
            _ if cause.starts_with("invalid type: sequence") => "an option is given twice".into(),
            _ => format!("the option {name} has a bad value: {cause}"),
        };
        // serde quotes a bad value whole.
        bad_option(String::from_iter(detail.chars().take(240)))
    })
}

/// The largest body, before and after decompression.
pub fn limit(app: &App) -> usize {
    app.settings.max_body.min(app.pool.memory.large_bodies.size)
}

pub fn check_length(length: usize, app: &App) -> Result<()> {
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

async fn receive(mut body: Body, app: &'static App) -> Result<Bytes> {
    let promised = body.size_hint().exact().map(|length| length as usize);
    check_length(promised.unwrap_or(0), app)?;
    let mut received = Vec::new();
    let mut lease = app.pool.memory.small_bodies.lease(0).await;
    let mut progressed = Instant::now();
    let mut next_progress = 0;
    while !body.is_end_stream() {
        let shortages = [&app.pool.memory.shortage, &app.connection_shortage];
        if progressed.elapsed() > Shortage::PATIENCE
            && shortages.into_iter().any(Shortage::is_recent)
        {
            let detail = "the body stalled while the server was short of room: send it again";
            return Err(Problem::new(Code::RequestTimeout, detail));
        }
        let Ok(frame) = timeout(Shortage::TICK, body.frame()).await else { continue };
        let broken = |_| malformed("the body is cut short, or its chunks are malformed");
        let Some(frame) = frame.transpose().map_err(broken)? else { break };
        let Some(data) = frame.data_ref() else { continue };
        let length = received.len() + data.len();
        check_length(length, app)?;
        if length > received.capacity() {
            let capacity = match promised {
                _ if length <= TINY => promised.unwrap_or(TINY).min(TINY),
                Some(promised) => promised,
                None if length <= SMALL => SMALL,
                None => limit(app),
            };
            if capacity > TINY {
                lease = lease_for_body(capacity, app).await?;
            }
            received.reserve_exact(capacity - received.len());
            next_progress = 0;
        }
        if length >= next_progress {
            // The more memory a body holds, the faster it has to come.
            next_progress = length + Shortage::PROGRESS.max(received.capacity() / 16);
            progressed = Instant::now();
        }
        received.extend_from_slice(data);
    }
    Ok(lease.attach(received))
}

/// A body leases from each share once at most, so two bodies never wait for each other.
async fn lease_for_body(bytes: usize, app: &'static App) -> Result<Lease> {
    let memory = &app.pool.memory;
    let share = if bytes <= SMALL { &memory.small_bodies } else { &memory.large_bodies };
    if share.used() + bytes > share.size {
        memory.shortage.report();
    }
    let lease = timeout(WAIT_FOR_MEMORY, share.lease(bytes)).await;
    lease.map_err(|_| app.metrics.refuse(Refusal::Memory))
}

fn is_gzip(headers: &HeaderMap) -> Result<bool> {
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
