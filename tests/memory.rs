//! The classic solver tells its budget's hook of the memory that its searches take, before they do.
//! This is a program of its own with one test, as it counts every allocation.

mod common;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use common::kakuro::{clued, planted};
use crossrun::Budget;
use crossrun::kakuro::{self, Outcome, Puzzle, Rules, Square};
use fastrand::Rng;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// What a solver may take without telling: this much for each cell, and one small search. Much of
/// that is spare room in lists, which is counted here but never written to.
const BYTES_PER_CELL: usize = 192;
const SMALL_SEARCH: usize = 1 << 18;

static TOLD: AtomicUsize = AtomicUsize::new(0);

/// Solves `puzzle` as far as `work` allows, and returns the most that the hook was told.
fn assert_told_enough(puzzle: &Puzzle, work: u64) -> usize {
    let untold = HEAP.current_usage() + BYTES_PER_CELL * puzzle.rows() * puzzle.cols();
    let check = move || {
        let (peak, allowed) = (HEAP.peak_usage(), untold + SMALL_SEARCH + TOLD.load(Relaxed));
        assert!(peak <= allowed, "{peak} bytes were taken, and {allowed} allowed");
    };
    let budget = Budget::unlimited().with_hook(move |usage| {
        check();
        TOLD.fetch_max(usage.search_bytes, Relaxed);
        usage.work < work
    });
    TOLD.store(0, Relaxed);
    HEAP.reset_peak_usage();
    if let Ok(Outcome::Solved(mut solution)) = kakuro::solve(puzzle, Rules::Classic, &budget) {
        _ = solution.forced(&budget);
    }
    check();
    TOLD.load(Relaxed)
}

#[test]
fn the_hook_is_told_of_enough_memory_in_time() {
    let mut rng = Rng::with_seed(1);
    // Large loose regions, with long runs and with short ones; then a search that learns much.
    for (size, blocks, draws) in [(150, 0.1, 1), (150, 0.3, 1), (60, 0.15, 3)] {
        let mut squares = clued(size, &planted(&mut rng, size, blocks, draws));
        let right = Puzzle::new(size, squares.clone()).unwrap();
        assert!(assert_told_enough(&right, 30_000_000) > SMALL_SEARCH);

        let sum = squares.iter_mut().skip(size * size / 2).find_map(|square| match square {
            Square::Wall { across: sum @ 22..=28, .. } => Some(sum),
            _ => None,
        });
        *sum.unwrap() += 1;
        assert_told_enough(&Puzzle::new(size, squares).unwrap(), 30_000_000);
    }
}
