//! What several test programs share. Each uses a part of it.
#![allow(dead_code)]

pub mod kakuro;
pub mod samples;
#[cfg(feature = "server")]
pub mod server;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossrun::Budget;

/// About how much work `task` counts. It must return that it succeeded.
pub fn work(task: impl FnOnce(&Budget) -> bool) -> u64 {
    let counted = Arc::new(AtomicU64::new(0));
    let latest = counted.clone();
    assert!(task(&Budget::unlimited().with_hook(move |usage| {
        latest.store(usage.work, Relaxed);
        true
    })));
    counted.load(Relaxed)
}
