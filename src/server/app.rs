//! The state that all requests share.

use std::sync::atomic::AtomicBool;

use tokio::sync::Semaphore;

use super::memory::Shortage;
use super::metrics::Metrics;
use super::pool::Pool;
use super::settings::{Capacity, Settings};

pub struct App {
    pub settings: Settings,
    pub capacity: Capacity,
    pub pool: Pool,
    pub metrics: Metrics,
    pub free_connections: Semaphore,
    pub connection_shortage: Shortage,
    /// A signal has come, so `/readyz` says no and connections close after their next reply.
    pub draining: AtomicBool,
}

impl App {
    pub fn new(settings: Settings) -> Self {
        let capacity = settings.capacity();
        Self {
            settings,
            capacity,
            pool: Pool::new(capacity),
            metrics: Metrics::new(),
            free_connections: Semaphore::new(capacity.connections),
            connection_shortage: Shortage::default(),
            draining: AtomicBool::new(false),
        }
    }

    pub fn open_connections(&self) -> usize {
        self.capacity.connections - self.free_connections.available_permits()
    }
}
