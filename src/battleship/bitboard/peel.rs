//! Places the ships that are safe at a glance, 64 cells at a time.
//!
//! Where a run has one open cell left, some best placement has a ship there (Karp and Sipser,
//! 1981). That ship closes the crossing run, which may leave more runs with one cell. On most
//! boards this settles nearly everything before any graph is built, in half the time or less.
//!
//! Bit operations handle 64 down runs at once, so a round works on down runs only, and then
//! transposes the board.

use super::Bitboard;
use super::plane::Plane;
use crate::{Budget, Interrupted};

/// The planes of a thinner board would be mostly padding, one way round or the other.
const THINNEST: usize = 12;
/// With more open cells a run than this, too few runs have only one.
const CROWDED: usize = 4;

/// Moves cells from `open` to `ships`, and clears the open cells that those ships see.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn peel(bitboard: &mut Bitboard, budget: &Budget) -> Result<(), Interrupted> {
    let Bitboard { open, icebergs, ships } = bitboard;
    let (rows, cols) = (open.rows(), open.cols());
    let mut open_before = open.count();
    // Each iceberg starts about one more across run.
    let is_crowded = open_before > CROWDED * (rows.max(cols) + icebergs.count());
    if rows.min(cols) < THINNEST || is_crowded {
        return Ok(());
    }
    let mut spare = Vec::new();
    let mut claims = Plane::empty(rows, cols);
    let mut turned_ships = Plane::empty(cols, rows);
    let mut turned_icebergs = icebergs.clone();
    turned_icebergs.transpose(&mut spare);
    loop {
        for (icebergs, ships) in [(&*icebergs, &mut *ships), (&turned_icebergs, &mut turned_ships)]
        {
            budget.spend(open.words().len())?;
            let height = open.rows();
            spare.resize(height, 0);
            for top in (0..open.words().len()).step_by(height) {
                let (open, claims) = (&mut open.words_mut()[top..], &mut claims.words_mut()[top..]);
                let (icebergs, ships) = (&icebergs.words()[top..], &mut ships.words_mut()[top..]);
                round(open, claims, icebergs, ships, &mut spare);
            }
            open.transpose(&mut spare);
            claims.transpose(&mut spare);
        }
        let open_now = open.count();
        let progress = open_before - open_now + claims.count();
        // Rounds cost about as much for a word as the matching does for a cell or two, and the
        // cells of a crowded board come cheaper.
        if open_now == 0 || progress <= open.words().len() * 3 / 4 + open_now / 48 {
            break;
        }
        open_before = open_now;
    }
    turned_ships.transpose(&mut spare);
    ships.words_mut().iter_mut().zip(turned_ships.words()).for_each(|(word, more)| *word |= more);
    Ok(())
}

/// Works on one strip, which is as tall as `open_above`, the scratch space, is long.
///
/// `claims` are the cells that are alone in their across runs. Each down run puts a ship on the
/// first of them, and closes. Then `claims` become the cells that are alone in their down runs.
#[inline(always)]
fn round(
    open: &mut [u64],
    claims: &mut [u64],
    icebergs: &[u64],
    ships: &mut [u64],
    open_above: &mut [u64],
) {
    let rows = open_above.len();
    let (open, claims) = (&mut open[..rows], &mut claims[..rows]);
    let (icebergs, ships) = (&icebergs[..rows], &mut ships[..rows]);
    let (mut closed, mut seen) = (0, 0);
    for row in 0..rows {
        ships[row] |= claims[row] & !closed;
        closed = closed & !icebergs[row] | claims[row];
        open[row] &= !closed;
        open_above[row] = seen;
        seen = seen & !icebergs[row] | open[row];
    }
    (closed, seen) = (0, 0);
    for row in (0..rows).rev() {
        closed = closed & !icebergs[row] | claims[row];
        open[row] &= !closed;
        claims[row] = open[row] & !(open_above[row] | seen);
        seen = seen & !icebergs[row] | open[row];
    }
}
