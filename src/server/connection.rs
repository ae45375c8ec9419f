//! Accepting connections, and dropping the clients that hold one without using it.
//!
//! hyper has one time limit, for idling and headers together, and none for writing. So each
//! connection notes what it waits for, and looks at that on a slow tick. A request costs no timer.

use std::convert::Infallible;
use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout};

use super::headers;
use super::memory::Shortage;
use super::routes::Routes;
use super::service::Service;

/// Bounds the headers, and what a connection holds outside the memory pools.
const BUFFER: usize = 64 << 10;
const LONGEST_TICK: Duration = Duration::from_millis(500);
/// How soon to try again when connections or file descriptors have run out.
const RETRY: Duration = Duration::from_millis(50);

pub async fn accept(
    listener: TcpListener,
    service: &'static Service,
    routes: &'static Routes,
) -> Infallible {
    let shortage = &service.connection_shortage;
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                if !shortage.is_felt() {
                    tracing::warn!("cannot accept a connection for now: {error}");
                }
                shortage.report();
                sleep(RETRY).await;
                continue;
            }
        };
        let slot = loop {
            if service.free_connections.available_permits() == 0 {
                shortage.report();
            }
            if let Ok(slot) = timeout(RETRY, service.free_connections.acquire()).await {
                break slot;
            }
        };
        tokio::spawn(async move {
            converse(stream, service, routes).await;
            drop(slot);
        });
    }
}

async fn converse(mut stream: TcpStream, service: &'static Service, routes: &'static Routes) {
    let (settings, watch) = (&service.settings, &Mutex::new(Watch::default()));
    let _ = stream.set_nodelay(true);
    let respond = service_fn(|request| async move {
        watch.lock().unwrap().enter(Phase::Request);
        let response = routes.respond(request).await;
        let mut watch = watch.lock().unwrap();
        watch.enter(Phase::Idle);
        watch.refused = !response.status().is_success();
        // Where connections are short, clients take turns.
        let last =
            service.draining.load(Ordering::Relaxed) || service.connection_shortage.is_felt();
        Ok::<_, Infallible>(if last { headers::closing(response) } else { response })
    });
    let shortest = settings.header_timeout.min(settings.reply_timeout).min(settings.idle_timeout);
    let tick = LONGEST_TICK.min(shortest / 2);
    let mut ticks = interval_at(Instant::now() + tick, tick);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let may_be_sending = {
        let socket = TokioIo::new(Socket { stream: Pin::new(&mut stream), watch });
        let mut http = pin!(
            http1::Builder::new()
                .header_read_timeout(None)
                .max_buf_size(BUFFER)
                .serve_connection(socket, respond)
        );
        loop {
            tokio::select! {
                biased;
                end = &mut http => break end.map_or_else(|error| error.is_parse(), |()| watch.lock().unwrap().refused),
                _ = ticks.tick() => if watch.lock().unwrap().has_expired(tick, service) { break false },
            }
        }
    };
    if may_be_sending {
        let _ = timeout(settings.body_timeout, discard(&mut stream)).await;
    }
}

/// Closing with bytes unread would reset the connection, and the client would lose its refusal.
async fn discard(stream: &mut TcpStream) {
    let mut bin = vec![0; Shortage::PROGRESS];
    while let Ok(Ok(_)) = timeout(Shortage::PATIENCE, stream.read_exact(&mut bin)).await {}
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Headers,
    /// The request has time limits of its own.
    Request,
    Idle,
}

#[derive(Default)]
struct Watch {
    phase: Phase,
    in_phase: Duration,
    /// A reply that the client has yet to take.
    backlog: Option<Backlog>,
    refused: bool,
}

#[derive(Default)]
struct Backlog {
    age: Duration,
    stalled: Duration,
    taken: usize,
}

impl Watch {
    fn enter(&mut self, phase: Phase) {
        (self.phase, self.in_phase) = (phase, Duration::ZERO);
    }

    fn has_expired(&mut self, tick: Duration, service: &Service) -> bool {
        let (settings, closing) = (&service.settings, service.closing.load(Ordering::Relaxed));
        let crowded = closing || service.connection_shortage.is_felt();
        if let Some(backlog) = &mut self.backlog {
            backlog.age += tick;
            backlog.stalled += tick;
            if backlog.taken >= Shortage::PROGRESS {
                (backlog.stalled, backlog.taken) = (Duration::ZERO, 0);
            }
            let in_the_way = crowded || service.memory.shortage.is_felt();
            return backlog.age > settings.reply_timeout
                || (in_the_way && backlog.stalled > Shortage::PATIENCE);
        }
        self.in_phase += tick;
        match self.phase {
            Phase::Request => false,
            Phase::Idle if closing => true,
            _ if crowded && self.in_phase >= Shortage::PATIENCE => true,
            Phase::Headers => self.in_phase > settings.header_timeout,
            Phase::Idle => self.in_phase > settings.idle_timeout,
        }
    }
}

/// A stream that keeps its watch up to date.
struct Socket<'a> {
    stream: Pin<&'a mut TcpStream>,
    watch: &'a Mutex<Watch>,
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = std::task::ready!(self.stream.as_mut().poll_read(context, buffer));
        let mut watch = self.watch.lock().unwrap();
        if watch.phase == Phase::Idle {
            watch.enter(Phase::Headers);
        }
        Poll::Ready(read)
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = self.stream.as_mut().poll_write_vectored(context, slices);
        match (&written, &mut self.watch.lock().unwrap().backlog) {
            (Poll::Pending, backlog @ None) => *backlog = Some(Backlog::default()),
            (Poll::Ready(Ok(bytes)), Some(backlog)) => backlog.taken += bytes,
            _ => {}
        }
        written
    }

    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes when it has written all that it has.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.watch.lock().unwrap().backlog = None;
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_shutdown(context)
    }
}
