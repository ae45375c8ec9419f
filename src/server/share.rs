//! A semaphore that knows how much of it is in use: of threads, places in a queue, connections or
//! bytes.

use std::ptr;

use axum::body::Bytes;
use tokio::sync::{Semaphore, SemaphorePermit};

pub struct Share {
    pub size: usize,
    /// How much one permit stands for, as a semaphore hands out at most 2^32 at once.
    unit: usize,
    free: Semaphore,
}

impl Share {
    pub fn new(size: usize, unit: usize) -> Self {
        Self { size: size / unit * unit, unit, free: Semaphore::new(size / unit) }
    }

    pub fn used(&self) -> usize {
        self.size - self.free.available_permits() * self.unit
    }

    pub fn try_lease(&'static self, amount: usize) -> Option<Lease> {
        let permit =
            self.free.try_acquire_many(amount.div_ceil(self.unit).try_into().ok()?).ok()?;
        Some(Lease { share: self, permit })
    }

    /// Waits in turn for `amount`, or for the whole share if that is less.
    pub async fn lease(&'static self, amount: usize) -> Lease {
        let permit = self.free.acquire_many(amount.min(self.size).div_ceil(self.unit) as u32).await;
        Lease { share: self, permit: permit.expect("a share is never closed") }
    }
}

/// A part of a share, which goes back on drop.
pub struct Lease {
    share: &'static Share,
    permit: SemaphorePermit<'static>,
}

impl Lease {
    pub fn size(&self) -> usize {
        self.permit.num_permits() * self.share.unit
    }

    pub fn is_of(&self, share: &Share) -> bool {
        ptr::eq(self.share, share)
    }

    /// Grows by `more`, or gives way to it if that is of another share.
    pub fn add(&mut self, more: Self) {
        if self.is_of(more.share) { self.permit.merge(more.permit) } else { *self = more }
    }

    /// Hands `bytes` the part of this lease that they fill, to hold for as long as they live.
    pub fn attach(&mut self, bytes: Vec<u8>) -> Bytes {
        let permits = bytes.len().min(self.size()).div_ceil(self.share.unit);
        Bytes::from_owner(Attached { bytes, _permit: self.permit.split(permits) })
    }
}

struct Attached {
    bytes: Vec<u8>,
    _permit: Option<SemaphorePermit<'static>>,
}

impl AsRef<[u8]> for Attached {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
