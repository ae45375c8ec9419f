//! The HTTP server: axum routes onto [`crate::api`], with bounds on time, threads and memory.
//!
//! A request arrives on a [`connection`] and passes the [`layers`] to its handler in [`routes`].
//! The handler takes the [`upload`] and runs it as a [job](run) on the [`pool`], which gives the
//! [`response`]. This file starts and stops all that.

mod allocator;
mod app;
mod connection;
mod gzip;
mod layers;
mod memory;
mod metrics;
mod negotiate;
mod pages;
mod pool;
mod response;
mod routes;
mod run;
mod settings;
mod share;
mod upload;

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::sync::atomic::Ordering;

use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Builder;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use app::App;
pub use routes::declared_spec;
pub use settings::{Listen, Settings};
use settings::{LogFormat, MIB};

/// Serves until a signal comes.
pub fn serve(settings: Settings) -> io::Result<()> {
    let address = settings.listen.address()?;
    start_log(&settings);
    // It lives as long as the process, so that requests and permits need no reference counts.
    let app = &*Box::leak(Box::new(App::new(settings)));
    let runtime = allocator::set_up(&mut Builder::new_multi_thread(), app.pool.memory.budget)
        // The pool sets the real bound. A paused job keeps its thread.
        .max_blocking_threads(2 * app.connections.size)
        .enable_all()
        .build()?;
    let end = runtime.block_on(run(address, app));
    runtime.shutdown_background();
    end
}

async fn run(address: SocketAddr, app: &'static App) -> io::Result<()> {
    let listener = bind(address).map_err(|error| {
        let advice = "choose another address with --listen";
        io::Error::other(format!("cannot listen on {address}: {error}: {advice}"))
    })?;
    let mut next_signal = signals()?;
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        threads = app.pool.long.threads.size,
        queue = app.pool.long.queue.size,
        memory_mib = app.pool.memory.budget / MIB,
        connections = app.connections.size,
        "listening on http://{}",
        listener.local_addr()?
    );
    let router = layers::wrap(routes::router(), app).with_state(app);
    let (close_port, closed) = oneshot::channel();
    let serving = tokio::spawn(connection::serve(listener, router, app, closed));

    let is_ctrl_c = next_signal().await;
    app.draining.store(true, Ordering::Relaxed);
    tracing::info!("shutting down; a second signal ends it at once");
    let finish = async {
        if !is_ctrl_c || app.connections.used() > 0 {
            sleep(app.settings.drain).await;
        }
        let _ = close_port.send(());
        timeout(app.settings.shutdown_timeout, serving).await.is_ok()
    };
    let finished = tokio::select! { finished = finish => finished, _ = next_signal() => false };
    if !finished {
        tracing::warn!(connections = app.connections.used(), "stopped without waiting for all");
    }
    Ok(())
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // With the usual 128, a burst of 1,000 new connections takes 1.4 s, not 0.07.
    socket.listen(4096)
}

fn start_log(settings: &Settings) {
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(settings.log_level);
    let log = log.with_target(false).log_internal_errors(false);
    match settings.log_format {
        LogFormat::Text => log.with_ansi(io::stderr().is_terminal()).init(),
        LogFormat::Json => log.json().flatten_event(true).with_span_list(false).init(),
    }
    // The message of a panic may quote the puzzle.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(tracing::field::display), "panic");
    }));
}

/// Catches SIGTERM and Ctrl-C from now on, as PID 1 ignores them otherwise. Each call of the result
/// waits for one, and tells whether it was Ctrl-C.
fn signals() -> io::Result<impl AsyncFnMut() -> bool> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(not(unix))]
    let (mut interrupt, mut terminate) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_shutdown()?);
    Ok(async move || tokio::select! { _ = interrupt.recv() => true, _ = terminate.recv() => false })
}
