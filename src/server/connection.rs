//! Accepting connections, and dropping the clients that hold one without using it.
//!
//! `axum::serve` sets no time limits. hyper has one, for idling and headers together, and none for
//! writing. So each connection notes what it waits for, and looks at that on a slow tick.
//!
//! | mechanism | without it |
//! |---|---|
//! | dropping clients that stall in a shortage | a newcomer waits 10 s or is refused, not 2 s |
//! | counting a reader's progress | a steady reader of a large reply is dropped too |
//! | closing after each reply in a shortage | busy clients keep a newcomer out for ever |
//! | watching for a client that left | work that it left with a byte unread runs to its limit |
//! | discarding a refused body | its sender gets a reset, and not the refusal |
//! | the small buffer | 200 clients with long headers take 94 MiB, not 30 |
//! | `TCP_NODELAY` | the second of two pipelined replies takes 40 ms |
//! | vectored writes | a reply is copied: 95 MiB at the peak for a large one, not 72 |

use std::convert::Infallible;
use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, header};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, Interest, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};
use tower::ServiceExt;

use super::app::App;
use super::memory::Shortage;
use super::share::Lease;

/// Bounds the headers, and what a connection holds outside the shares of memory.
const BUFFER: usize = 64 << 10;
/// How soon to try again when file descriptors have run out.
const RETRY: Duration = Duration::from_millis(50);

/// Accepts until `closed`, and then waits for the requests in flight.
pub async fn serve(
    listener: TcpListener,
    router: Router,
    app: &'static App,
    mut closed: oneshot::Receiver<()>,
) {
    let graceful = GracefulShutdown::new();
    loop {
        let (stream, slot) = tokio::select! {
            accepted = accept(&listener, app) => accepted,
            _ = &mut closed => break,
        };
        tokio::spawn(converse(stream, slot, router.clone(), graceful.watcher(), app));
    }
    drop(listener);
    graceful.shutdown().await;
}

async fn accept(listener: &TcpListener, app: &'static App) -> (TcpStream, Lease) {
    let shortage = &app.connection_shortage;
    let stream = loop {
        match listener.accept().await {
            Ok((stream, _)) => break stream,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
            Err(_) if shortage.is_recent() => {}
            Err(error) => tracing::warn!("cannot accept a connection for now: {error}"),
        }
        shortage.report();
        sleep(RETRY).await;
    };
    (stream, shortage.retry(|| app.connections.try_lease(1)).await)
}

async fn converse(stream: TcpStream, _slot: Lease, router: Router, shutdown: Watcher, app: &App) {
    let _ = stream.set_nodelay(true);
    let socket = Socket::new(stream);
    let respond = service_fn(|request| async {
        socket.state().enter(Phase::Request);
        let Ok(mut response) = router.clone().oneshot(request).await;
        let refused = !response.status().is_success();
        if refused {
            // This lets hyper see that the body is unread, and say that the connection will close.
            tokio::task::yield_now().await;
        }
        // Where connections are short, clients take turns.
        if app.draining.load(Ordering::Relaxed) || app.connection_shortage.is_recent() {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        let mut state = socket.state();
        state.refused = refused;
        state.enter(Phase::Reply);
        Ok::<_, Infallible>(response)
    });
    let http = http1::Builder::new()
        .header_read_timeout(None)
        .max_buf_size(BUFFER)
        .serve_connection(TokioIo::new(socket.clone()), respond);
    let expiry = async {
        while !socket.state().has_expired(app) {
            sleep(Shortage::TICK).await;
        }
    };
    let may_be_sending = tokio::select! {
        biased;
        end = shutdown.watch(http) => match end {
            Ok(()) => socket.state().refused,
            Err(error) => error.is_parse(),
        },
        () = expiry => false,
    };
    if may_be_sending {
        let _ = timeout(app.settings.body_timeout, discard(socket)).await;
    }
}

/// Closing with bytes unread would reset the connection, and the client would lose its refusal.
async fn discard(mut socket: Socket) {
    let mut bin = vec![0; Shortage::PROGRESS];
    while let Ok(Ok(_)) = timeout(Shortage::PATIENCE, socket.read_exact(&mut bin)).await {}
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Headers,
    /// The request has time limits of its own.
    Request,
    Reply,
    Idle,
}

struct State {
    stream: TcpStream,
    phase: Phase,
    entered: Instant,
    /// When the phase began, or the client last took a good part of its reply.
    progressed: Instant,
    taken_since: usize,
    refused: bool,
}

impl State {
    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.entered = Instant::now();
        self.progressed = self.entered;
    }

    fn has_expired(&self, app: &App) -> bool {
        let mut is_in_the_way = app.connection_shortage.is_recent();
        let limit = match self.phase {
            Phase::Request => return self.client_has_left(),
            Phase::Headers => app.settings.header_timeout,
            Phase::Idle => app.settings.idle_timeout,
            Phase::Reply => {
                is_in_the_way |=
                    app.pool.memory.shortage.is_recent() || app.draining.load(Ordering::Relaxed);
                app.settings.reply_timeout
            }
        };
        self.entered.elapsed() > limit
            || (is_in_the_way && self.progressed.elapsed() > Shortage::PATIENCE)
    }

    /// hyper sees this at once, but only if the client has sent nothing after its body.
    fn client_has_left(&self) -> bool {
        let ready = pin!(self.stream.ready(Interest::READABLE));
        let now = ready.poll(&mut Context::from_waker(Waker::noop()));
        matches!(now, Poll::Ready(Ok(ready)) if ready.is_read_closed())
    }
}

/// A stream that keeps its state up to date as hyper uses it.
#[derive(Clone)]
struct Socket(Arc<Mutex<State>>);

impl Socket {
    fn new(stream: TcpStream) -> Self {
        let now = Instant::now();
        Self(Arc::new(Mutex::new(State {
            stream,
            phase: Phase::Headers,
            entered: now,
            progressed: now,
            taken_since: 0,
            refused: false,
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let mut state = self.state();
        ready!(Pin::new(&mut state.stream).poll_read(context, buffer))?;
        if state.phase == Phase::Idle {
            state.enter(Phase::Headers);
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let mut state = self.state();
        let written = ready!(Pin::new(&mut state.stream).poll_write_vectored(context, slices))?;
        state.taken_since += written;
        if state.taken_since >= Shortage::PROGRESS {
            state.taken_since = 0;
            state.progressed = Instant::now();
        }
        Poll::Ready(Ok(written))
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
        let mut state = self.state();
        if state.phase == Phase::Reply {
            state.enter(Phase::Idle);
        }
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.state().stream).poll_shutdown(context)
    }
}
