//! The HTTP server: a thin door onto [`crate::api`], with bounds on time, threads and memory.
//!
//! A request goes `connection` → `routes` → `service`, which reads its `body` and queues a `job`
//! in a `lane`. This file starts and stops all that.

mod allocator;
mod body;
mod connection;
mod headers;
mod job;
mod lane;
mod memory;
mod metrics;
mod pages;
mod routes;
mod service;
mod settings;
mod spec;

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::sync::atomic::Ordering;

use tokio::net::{TcpListener, TcpSocket};
use tokio::time::{sleep, timeout};

use routes::Routes;
use service::Service;
use settings::{Capacity, LogFormat, MIB};
pub use settings::{Listen, Settings};

/// Serves until a signal comes.
pub fn serve(settings: Settings) -> io::Result<()> {
    let address = settings.listen.address()?;
    start_log(&settings);
    let service = &*Box::leak(Box::new(Service::new(settings)));
    allocator::set_up();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(service.capacity.cpus)
        .max_blocking_threads(3 * service.capacity.threads + 1)
        .thread_keep_alive(allocator::KEEP_WARM)
        .enable_all()
        .build()?;
    let end = runtime.block_on(run(address, service));
    runtime.shutdown_background();
    end
}

async fn run(address: SocketAddr, service: &'static Service) -> io::Result<()> {
    let mut signals = Signals::new()?;
    let listener = bind(address).map_err(|error| {
        io::Error::other(format!(
            "cannot listen on {address}: {error}: choose another address with --listen"
        ))
    })?;
    let Capacity { threads, queue, memory, connections, .. } = service.capacity;
    let (version, memory_mib) = (env!("CARGO_PKG_VERSION"), memory / MIB);
    tracing::info!(
        version,
        threads,
        queue,
        memory_mib,
        connections,
        "listening on http://{}",
        listener.local_addr()?
    );
    let routes = Box::leak(Box::new(Routes::new(service)));
    let accepting = tokio::spawn(connection::accept(listener, service, routes));
    tokio::spawn(allocator::tidy_when(|| service.long.load() == (0, 0)));

    let by_keyboard = signals.next().await;
    service.draining.store(true, Ordering::Relaxed);
    tracing::info!("shutting down; a second signal ends it at once");
    let finish = async {
        if !by_keyboard || service.open_connections() > 0 {
            sleep(service.settings.drain).await;
        }
        accepting.abort();
        let _ = accepting.await;
        service.closing.store(true, Ordering::Relaxed);
        let all_closed = service.free_connections.acquire_many(connections as u32);
        timeout(service.settings.shutdown_timeout, all_closed).await.is_ok()
    };
    let finished = tokio::select! { finished = finish => finished, _ = signals.next() => false };
    if !finished {
        tracing::warn!(connections = service.open_connections(), "stopped without waiting for all");
    }
    Ok(())
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // With the usual 128, some of a burst of new connections would wait a second to be retried.
    socket.listen(4096)
}

fn start_log(settings: &Settings) {
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(settings.log_level);
    let log = log.with_target(false).log_internal_errors(false);
    match settings.log_format {
        LogFormat::Text => log.with_ansi(io::stderr().is_terminal()).init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    // The message of a panic may quote the puzzle.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(tracing::field::display), "panic");
    }));
}

/// SIGTERM and Ctrl-C. PID 1 ignores both unless it handles them.
struct Signals {
    #[cfg(unix)]
    unix: [tokio::signal::unix::Signal; 2],
}

impl Signals {
    fn new() -> io::Result<Self> {
        #[cfg(unix)]
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self {
            #[cfg(unix)]
            unix: [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?],
        })
    }

    /// Returns whether it was Ctrl-C.
    async fn next(&mut self) -> bool {
        #[cfg(unix)]
        {
            let [interrupt, terminate] = &mut self.unix;
            tokio::select! { _ = interrupt.recv() => true, _ = terminate.recv() => false }
        }
        #[cfg(not(unix))]
        tokio::signal::ctrl_c().await.is_ok()
    }
}
