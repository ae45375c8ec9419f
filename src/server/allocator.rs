//! Keeping what mimalloc holds back, which counts against no share, within the memory budget.
//!
//! A large solve is a third faster in memory that the last one freed, and a fifth faster on huge
//! pages. So both stay, unless the budget cannot afford them.

use std::time::Duration;

use mimalloc::sys::{mi_option_arena_purge_immediate_size, mi_option_arena_purge_min_size};
use tokio::runtime::Builder;

use super::settings::MIB;

/// A busy server holds some 40 MB more on huge pages, and a few more for each paused job.
const LEAST_FOR_HUGE_PAGES: usize = 900 * MIB;

/// Threads that stop when idle, and return what was freed: 40 MB then stay after a peak, not 190.
pub fn set_up(runtime: &mut Builder, budget: usize) -> &mut Builder {
    if budget < LEAST_FOR_HUGE_PAGES {
        #[cfg(target_os = "linux")]
        let _ = rustix::thread::disable_transparent_huge_pages(true);
    }
    // In KiB. By default only whole huge pages go back.
    mimalloc::option_set(mi_option_arena_purge_min_size, 64);
    runtime.thread_keep_alive(Duration::from_secs(2)).on_thread_stop(|| mimalloc::collect(true))
}

/// Called when a job has `added` to its memory. While much of the budget is `used`, large blocks go
/// back to the system as they are freed, and all others before a job that needs much.
pub fn adapt(added: usize, used: usize, budget: usize) {
    let is_tight = used > budget / 4;
    // The least size of a large block, in KiB. The larger is mimalloc's default.
    mimalloc::option_set(
        mi_option_arena_purge_immediate_size,
        if is_tight { 512 } else { 32 << 10 },
    );
    if is_tight && added > budget / 32 {
        mimalloc::collect(true);
    }
}
