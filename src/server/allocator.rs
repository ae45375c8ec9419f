//! Making large solves fast and an idle server small.
//!
//! A large solve gains much from huge pages and from memory that the last one freed. But one live
//! byte keeps a whole huge page, and mimalloc returns memory only while it is being called.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

/// Freed memory is kept for at least this long after the last large request.
pub const KEEP_WARM: Duration = Duration::from_secs(2);

/// A little under the 32 MiB in which mimalloc carves up its memory.
const CHUNK: usize = (32 << 20) - (128 << 10);

/// The most that requests have held lately, or 0 if none was large.
static PEAK: AtomicUsize = AtomicUsize::new(0);
static IS_TIGHT: AtomicBool = AtomicBool::new(false);

pub fn set_up() {
    #[cfg(target_os = "linux")]
    {
        // The first chunk holds the small things that live long. Over time the kernel would merge
        // them into huge pages that can never be returned.
        let small = std::hint::black_box(Box::new(0_u8));
        let first_chunk = (&raw const *small).map_addr(|at| at & !(CHUNK.next_power_of_two() - 1));
        // SAFETY: this advice changes no memory, and a range that is not mapped is only an error.
        unsafe { libc::madvise(first_chunk.cast_mut().cast(), CHUNK, libc::MADV_NOHUGEPAGE) };
    }
    allow_huge_pages(false);
    // In KiB. By default only whole huge pages go back.
    mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_min_size, 64);
}

/// Returns freed memory whenever there has been no large request for a while.
pub async fn tidy_when(is_idle: impl Fn() -> bool) {
    let runtime = tokio::runtime::Handle::current();
    let mut unswept = 0;
    loop {
        tokio::time::sleep(KEEP_WARM).await;
        let peak = PEAK.swap(0, Ordering::Relaxed);
        unswept = peak.max(unswept);
        if peak > 0 || !is_idle() {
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
        tokio::time::sleep(Duration::from_millis(100)).await;
        let peak = std::mem::take(&mut unswept);
        let _ = runtime.spawn_blocking(move || sweep(2 * peak)).await;
    }
}

/// mimalloc returns only what it has handed out, but a huge page fills the gaps around that too.
/// So this takes whole free chunks, without touching them, and frees them again.
fn sweep(bytes: usize) {
    mimalloc::collect(true);
    let mut chunks = vec![Vec::<u8>::new(); bytes.div_ceil(CHUNK)];
    for chunk in &mut chunks {
        let _ = chunk.try_reserve_exact(CHUNK);
    }
    drop(std::hint::black_box(chunks));
    mimalloc::collect(true);
}

/// Freed memory counts against no budget, so none is kept while much of the budget is `used`.
pub fn expect_large_request(used: usize, budget: usize) {
    let is_tight = used > budget / 4;
    if IS_TIGHT.swap(is_tight, Ordering::Relaxed) != is_tight {
        // In KiB: a freed block of this size goes back at once. The larger is the default.
        let size = if is_tight { 512 } else { 32 << 10 };
        mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_immediate_size, size);
        mimalloc::collect(is_tight);
    }
    if PEAK.fetch_max(used.max(1), Ordering::Relaxed) == 0 {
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
