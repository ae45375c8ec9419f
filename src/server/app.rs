//! The state that all requests share.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::thread::available_parallelism;

use super::memory::{Memory, Shortage};
use super::metrics::Metrics;
use super::pool::Pool;
use super::settings::{MIB, Settings, default_memory};
use super::share::Share;

pub struct App {
    pub settings: Settings,
    pub pool: Pool,
    pub metrics: Metrics,
    pub connections: Share,
    pub connection_shortage: Shortage,
    /// A signal has come, so `/readyz` says no and connections close after their next reply.
    pub draining: AtomicBool,
}

impl App {
    /// What the `settings` leave open follows the machine or the container.
    pub fn new(settings: Settings) -> Self {
        let cpus = available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = settings.threads.unwrap_or(cpus);
        let memory = settings.memory.unwrap_or_else(|| default_memory(threads));
        let connections = settings.max_connections.unwrap_or(2 * (memory / MIB));
        let queue = settings.max_queue.map_or(connections, |queue| queue as usize);
        Self {
            settings,
            pool: Pool::new(threads, connections, queue, Memory::new(memory)),
            metrics: Metrics::new(),
            connections: Share::new(connections, 1),
            connection_shortage: Shortage::default(),
            draining: AtomicBool::new(false),
        }
    }
}
