//! Places the ships that are safe at a glance, 64 cells at a time.
//!
//! Where a run has one open cell left, some best placement has a ship there (Karp and Sipser,
//! 1981). That ship closes the crossing run, which may leave more runs with one cell. On most
//! boards this settles nearly everything before any graph is built, in half the time or less.
//!
//! Rounds take the down runs and the across runs in turn. A round is given *claims*, the cells that
//! are alone in their crossing runs. Each run puts a ship on its first claim, and closes. The cells
//! that are alone in the other runs become the next round's claims.

use super::{Bitboard, Plane};
use crate::{Budget, Interrupted};

/// With more open cells a run than this, too few runs have only one.
const CROWDED: usize = 15;

/// Moves cells from `open` to `ships`, and clears the open cells that those ships see.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn peel(bitboard: &mut Bitboard, budget: &Budget) -> Result<(), Interrupted> {
    let Bitboard { open, icebergs, ships } = bitboard;
    let rows = open.rows;
    let mut open_before = open.count();
    // Each iceberg starts about one more across run.
    if open_before > CROWDED * (rows.max(open.cols) + icebergs.count()) {
        return Ok(());
    }
    let words = open.words.len();
    let mut claims = Plane::empty(rows, open.cols);
    let mut behind = claims.clone();
    let carries = &mut vec![0; 2 * rows];
    loop {
        budget.spend(2 * words)?;
        carries.fill(0);
        for start in (0..words).step_by(rows) {
            let strip = |plane| strip_at(plane, start, rows);
            let (open, claims, icebergs) = (strip(open), strip(&mut claims), strip(icebergs));
            let (ships, behind) = (strip(ships), strip(&mut behind));
            down_round(open, claims, icebergs, ships, behind);
            rightwards(open, claims, icebergs, ships, behind, carries);
        }
        carries.fill(0);
        for start in (0..words).step_by(rows).rev() {
            let strip = |plane| strip_at(plane, start, rows);
            leftwards(
                strip(open),
                strip(&mut claims),
                strip(icebergs),
                strip(&mut behind),
                carries,
            );
        }
        let open_now = open.count();
        let progress = open_before - open_now + claims.count();
        // Rounds cost about as much for a word as the matching does for a cell or two, and the
        // cells of a crowded board come cheaper.
        if open_now == 0 || progress <= words * 3 / 4 + open_now / 48 {
            return Ok(());
        }
        open_before = open_now;
    }
}

/// The words of a strip. Loops vectorise best where all strips are seen to have the same length.
#[inline(always)]
fn strip_at(plane: &mut Plane, start: usize, rows: usize) -> &mut [u64] {
    &mut plane.words[start..][..rows]
}

/// A whole round on the down runs of one strip.
#[inline(always)]
fn down_round(
    open: &mut [u64],
    claims: &mut [u64],
    icebergs: &[u64],
    ships: &mut [u64],
    open_above: &mut [u64],
) {
    let (mut closed, mut seen) = (0, 0);
    for row in 0..open.len() {
        ships[row] |= claims[row] & !closed;
        closed = closed & !icebergs[row] | claims[row];
        open[row] &= !closed;
        open_above[row] = seen;
        seen = seen & !icebergs[row] | open[row];
    }
    (closed, seen) = (0, 0);
    for row in (0..open.len()).rev() {
        closed = closed & !icebergs[row] | claims[row];
        open[row] &= !closed;
        claims[row] = open[row] & !(open_above[row] | seen);
        seen = seen & !icebergs[row] | open[row];
    }
}

/// The first half of a round on the across runs, for each strip from the left.
#[inline(always)]
fn rightwards(
    open: &mut [u64],
    claims: &[u64],
    icebergs: &[u64],
    ships: &mut [u64],
    open_to_left: &mut [u64],
    carries: &mut [u64],
) {
    let (closed, seen) = carries.split_at_mut(open.len());
    let seen = &mut seen[..open.len()];
    for row in 0..open.len() {
        let closed = after(claims[row], icebergs[row], &mut closed[row]);
        ships[row] |= claims[row] & !closed;
        open[row] &= !(closed | claims[row]);
        open_to_left[row] = after(open[row], icebergs[row], &mut seen[row]);
    }
}

/// The second half, for each strip from the right.
#[inline(always)]
fn leftwards(
    open: &mut [u64],
    claims: &mut [u64],
    icebergs: &[u64],
    open_to_left: &[u64],
    carries: &mut [u64],
) {
    let (closed, seen) = carries.split_at_mut(open.len());
    let seen = &mut seen[..open.len()];
    for row in 0..open.len() {
        open[row] &= !before(claims[row], icebergs[row], &mut closed[row]);
        let open_to_right = before(open[row], icebergs[row], &mut seen[row]);
        claims[row] = open[row] & !(open_to_left[row] | open_to_right);
    }
}

/// The places in a word that come after one of `cells` in their across run. `carry` is 1 if the run
/// that goes on from one word to the next has had such a cell.
#[inline(always)]
fn after(cells: u64, icebergs: u64, carry: &mut u64) -> u64 {
    // In this sum each cell starts a carry, and each iceberg stops it.
    let carries = (!icebergs).wrapping_add(cells).wrapping_add(*carry) ^ !icebergs ^ cells;
    *carry = (carries & !icebergs | cells) >> 63;
    carries
}

/// The mirror image of [`after`]. Sums carry one way only, so this doubles its reach six times.
#[inline(always)]
fn before(cells: u64, icebergs: u64, carry: &mut u64) -> u64 {
    let mut clear = !icebergs >> 1;
    let mut places = cells >> 1 | *carry << 63;
    for reach in [1, 2, 4, 8, 16, 32] {
        places |= places >> reach & clear;
        clear &= clear >> reach;
    }
    *carry = (places & !icebergs | cells) & 1;
    places
}
