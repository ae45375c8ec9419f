//! Making large solves fast and an idle server small.
//!
//! A large solve gains much from huge pages and from memory that the last one freed. But one live
//! byte keeps a whole huge page, and mimalloc returns memory only while it is being called.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Freed memory is kept for at least this long after the last large request.
pub const KEEP_WARM: Duration = Duration::from_secs(2);

static IS_WANTED: AtomicBool = AtomicBool::new(false);
static IS_TIGHT: AtomicBool = AtomicBool::new(false);

pub fn set_up() {
    allow_huge_pages(false);
    // In KiB. By default only whole huge pages go back.
    mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_min_size, 64);
}

/// Returns freed memory whenever there has been no large request for a while.
pub async fn tidy_when(is_idle: impl Fn() -> bool) {
    let runtime = tokio::runtime::Handle::current();
    loop {
        tokio::time::sleep(KEEP_WARM).await;
        if IS_WANTED.swap(false, Ordering::Relaxed) || !is_idle() {
            continue;
        }
        allow_huge_pages(false);
        let _ = runtime.spawn_blocking(|| mimalloc::collect(true)).await;
        // Each async thread has pages that only it can free. The pause spreads these tasks over them.
        for _ in 0..2 * runtime.metrics().num_workers() {
            runtime.spawn(async {
                mimalloc::collect(true);
                std::thread::sleep(Duration::from_micros(500));
            });
        }
    }
}

/// Freed memory counts against no budget, so none is kept while the budget `is_tight`.
pub fn expect_large_request(is_tight: bool) {
    if IS_TIGHT.swap(is_tight, Ordering::Relaxed) != is_tight {
        // In KiB: a freed block of this size goes back at once. The larger is the default.
        let size = if is_tight { 512 } else { 32 << 10 };
        mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_immediate_size, size);
        mimalloc::collect(is_tight);
    }
    if !IS_WANTED.swap(true, Ordering::Relaxed) {
        allow_huge_pages(true);
    }
}

#[cfg(target_os = "linux")]
fn allow_huge_pages(allow: bool) {
    let (disable, unused) = (libc::c_ulong::from(!allow), libc::c_ulong::MIN);
    // SAFETY: this call takes no pointer, and only sets a flag of the process.
    unsafe { libc::prctl(libc::PR_SET_THP_DISABLE, disable, unused, unused, unused) };
}

#[cfg(not(target_os = "linux"))]
fn allow_huge_pages(_: bool) {}
