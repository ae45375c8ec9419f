//! Receiving a body, within its limits of size, time and memory.

use std::future::poll_fn;
use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use tokio::time::{Instant, timeout, timeout_at};

use super::memory::{Leased, Memory, Shortage};
use super::settings::{MIB, Settings};
use crate::problem::{Code, Problem};

/// Enough for a judge's board or a newspaper's Kakuro. It counts as a part of its connection, so it
/// is never refused for memory.
pub const TINY: usize = 16 << 10;
/// A body up to this size may well be quick to solve. It has memory and lanes apart.
pub const SMALL: usize = MIB / 2;
/// A buffer grows by this factor as bytes arrive, so a length that is only promised takes nothing.
const GROWTH: usize = 4;
/// Bodies that wait to grow may be waiting for each other, so they soon give up.
const WAIT_FOR_ROOM: Duration = Duration::from_secs(1);

/// The largest body. While a buffer grows, the old one counts too.
pub fn limit(settings: &Settings, memory: &Memory) -> usize {
    settings.max_body.min(memory.large_bodies.size / (GROWTH + 1) * GROWTH - 2048)
}

pub fn too_large(settings: &Settings, memory: &Memory) -> Problem {
    let limit = limit(settings, memory);
    let setting = if limit == settings.max_body {
        "--max-body (CROSSRUN_MAX_BODY)"
    } else {
        "--memory (CROSSRUN_MEMORY)"
    };
    Problem::new(
        Code::TooLarge,
        format!("the body is past the limit of {limit} bytes: send less, or raise {setting}"),
    )
}

/// None if there is no room for it.
pub async fn receive(
    mut body: Body,
    settings: &Settings,
    memory: &'static Memory,
    connections: &Shortage,
) -> Result<Option<Leased>, Problem> {
    let most = body.size_hint().exact().map_or(limit(settings, memory), |length| length as usize);
    let started = Instant::now();
    let (deadline, mut checked, mut length_then) = (started + settings.body_timeout, started, 0);
    let mut received = Leased::default();
    while !body.is_end_stream() {
        let next = poll_fn(|context| Pin::new(&mut body).poll_frame(context));
        let Ok(frame) = timeout_at(deadline.min(checked + Shortage::PATIENCE), next).await else {
            let stalls = received.bytes.len() - length_then < Shortage::PROGRESS;
            (checked, length_then) = (Instant::now(), received.bytes.len());
            let detail = if checked >= deadline {
                let ms = settings.body_timeout.as_millis();
                format!(
                    "the body did not arrive within {ms} ms: send it faster, or raise --body-timeout-ms"
                )
            } else if stalls && (memory.shortage.is_felt() || connections.is_felt()) {
                "the body stalled while the server was short of room: send it again".into()
            } else {
                continue;
            };
            return Err(Problem::new(Code::RequestTimeout, detail));
        };
        let broken = |_| {
            Problem::new(Code::MalformedBody, "the body is cut short, or its chunks are malformed")
        };
        let Some(frame) = frame.transpose().map_err(broken)? else { break };
        let Some(data) = frame.data_ref() else { continue };
        let length = received.bytes.len() + data.len();
        if length > most {
            return Err(too_large(settings, memory));
        } else if length > received.bytes.capacity()
            && !grow(&mut received, length, most, memory).await
        {
            return Ok(None);
        }
        received.bytes.extend_from_slice(data);
    }
    Ok(Some(received))
}

/// Makes room for `length` bytes, in steps that end on `most` exactly.
async fn grow(received: &mut Leased, length: usize, most: usize, memory: &'static Memory) -> bool {
    let mut capacity = most;
    while capacity / GROWTH >= length {
        capacity /= GROWTH;
    }
    if capacity <= TINY {
        received.bytes.reserve_exact(capacity - received.bytes.len());
        return true;
    }
    let pool = if capacity <= SMALL { &memory.small_bodies } else { &memory.large_bodies };
    let mut lease = pool.try_lease(capacity);
    if lease.is_none() {
        memory.shortage.report();
        lease = timeout(WAIT_FOR_ROOM, pool.lease(capacity)).await.ok();
    }
    if lease.is_some() {
        if capacity > SMALL {
            memory.expect_growth();
        }
        received.bytes.reserve_exact(capacity - received.bytes.len());
    }
    received.lease = lease;
    received.lease.is_some()
}
