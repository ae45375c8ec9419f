//! The memory budget, in four pools so that small requests never wait for large ones.
//!
//! Nothing deadlocks: a solve that waits for room holds only its body, which is from another
//! pool, and a body that waits to grow soon gives up.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, SemaphorePermit};

use super::allocator;
use super::settings::MIB;

/// A permit is a KiB, because a semaphore hands out at most 2^32 at once.
const PERMIT: usize = 1024;
/// The program itself and its threads.
const BASE: usize = 12 * MIB;

pub struct Memory {
    pub budget: usize,
    pub small_bodies: Pool,
    pub large_bodies: Pool,
    /// Solves that have a slice of time, and their replies until they are taken.
    pub short_work: Pool,
    /// The same for the others.
    pub long_work: Pool,
    pub shortage: Shortage,
}

impl Memory {
    pub fn new(budget: usize) -> Self {
        // The last two sixteenths are for connections, and for what the allocator holds back.
        let share = |sixteenths: usize| Pool::new((budget - BASE) / 16 * sixteenths);
        Self {
            budget,
            small_bodies: share(1),
            large_bodies: share(3),
            short_work: share(1),
            long_work: share(9),
            shortage: Shortage::default(),
        }
    }

    /// To be called between taking a lease from one of the large pools and using it.
    pub fn expect_growth(&self) {
        allocator::expect_large_request(self.used(), self.budget);
    }

    pub fn used(&self) -> usize {
        let pools = [&self.small_bodies, &self.large_bodies, &self.short_work, &self.long_work];
        pools.iter().map(|pool| pool.size - pool.available()).sum()
    }
}

pub struct Pool {
    pub size: usize,
    free: Semaphore,
}

impl Pool {
    fn new(size: usize) -> Self {
        Self { size: size / PERMIT * PERMIT, free: Semaphore::new(size / PERMIT) }
    }

    /// Nothing while somebody waits for room.
    pub fn available(&self) -> usize {
        self.free.available_permits() * PERMIT
    }

    pub fn try_lease(&'static self, bytes: usize) -> Option<Lease> {
        self.free.try_acquire_many(bytes.div_ceil(PERMIT).try_into().ok()?).ok().map(Lease)
    }

    /// Waits for its turn. `bytes` is at most the size of the pool.
    pub async fn lease(&'static self, bytes: usize) -> Lease {
        let permits = self.free.acquire_many(bytes.div_ceil(PERMIT) as u32).await;
        Lease(permits.expect("a pool is never closed"))
    }
}

/// Some of a pool, which goes back on drop.
pub struct Lease(SemaphorePermit<'static>);

impl Lease {
    pub fn bytes(&self) -> usize {
        self.0.num_permits() * PERMIT
    }

    pub fn merge(&mut self, more: Self) {
        self.0.merge(more.0);
    }

    pub fn shrink_to(&mut self, bytes: usize) {
        self.0.split(self.bytes().saturating_sub(bytes) / PERMIT);
    }
}

/// Bytes that count against the budget for as long as they live.
#[derive(Default)]
pub struct Leased {
    pub bytes: Vec<u8>,
    pub lease: Option<Lease>,
}

impl AsRef<[u8]> for Leased {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Whether somebody has lately gone without. While that is so, clients that stall are dropped.
#[derive(Default)]
pub struct Shortage(Mutex<Option<Instant>>);

impl Shortage {
    /// A client stalls if it moves less than [`Self::PROGRESS`] bytes in this time.
    pub const PATIENCE: Duration = Duration::from_secs(2);
    pub const PROGRESS: usize = 64 << 10;

    pub fn report(&self) {
        *self.0.lock().unwrap() = Some(Instant::now());
    }

    pub fn is_felt(&self) -> bool {
        self.0.lock().unwrap().is_some_and(|reported| reported.elapsed() < Self::PATIENCE)
    }
}
