//! Keeping what mimalloc holds back, which counts against no share, within the memory budget.
//!
//! A large solve is a third faster in memory that the last one freed, and a fifth faster on huge
//! pages. So both stay, unless the budget cannot afford them.

use std::ffi::c_long;
use std::time::Duration;

use mimalloc::sys::{mi_option_arena_purge_immediate_size, mi_option_arena_purge_min_size};
use tokio::runtime::Builder;

use super::settings::MIB;

/// A busy server holds some 40 MB more on huge pages, and a few more for each paused job.
const LEAST_FOR_HUGE_PAGES: usize = 900 * MIB;
/// The least size of a block that goes back at once. The usual one is mimalloc's default.
const TIGHT_KIB: c_long = 512;
const USUAL_KIB: c_long = 32 << 10;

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

/// While much of the budget is `used`, large blocks go back to the system as they are freed.
pub fn adapt(used: usize, budget: usize) {
    let was_tight = is_tight();
    let size = if used > budget / 4 { TIGHT_KIB } else { USUAL_KIB };
    mimalloc::option_set(mi_option_arena_purge_immediate_size, size);
    if !was_tight {
        give_back();
    }
}

/// While memory is tight, returns the smaller blocks too, with the pages that this thread keeps.
/// Without that after each long job, a mix of large requests takes 134 MiB of a budget of 128.
pub fn give_back() {
    if is_tight() {
        mimalloc::collect(true);
    }
}

fn is_tight() -> bool {
    mimalloc::option_get(mi_option_arena_purge_immediate_size) == TIGHT_KIB
}
