//! Changes a fill until the techniques of a level finish its puzzle.
//!
//! A round starts by solving from scratch. A move then changes the digit of a cell that is still
//! open, wipes the marks of the runs nearby, and works those out again. It is kept if it leaves
//! fewer marks, and now and then if it leaves a few more. The marks farther off may rest on a sum
//! that has changed, so only the next round can tell for sure. Where cells stay open round after
//! round, a wall is added.

use fastrand::Rng;

use super::fill::{Fill, clued};
use super::layout::Layout;
use crate::kakuro::classic::digits::{ANY, Domain, is_open};
use crate::kakuro::runs::Runs;
use crate::kakuro::teach::Marks;
use crate::kakuro::{Digits, Level, Technique};
use crate::{Budget, Interrupted};

/// After this many rounds the layout is given up.
const MOST_ROUNDS: usize = 200;
/// The moves in a round, for each open cell.
const MOVES: usize = 4;
/// A wall may be tried on a cell that has been open for this many rounds.
const PATIENCE: u8 = 10;
/// It is tried on one such cell in this many, as one wall often frees a whole corner.
const CELLS_PER_WALL: u8 = 8;

/// Changes the fill of `layout`, and perhaps its walls. False if no puzzle came of it.
pub fn anneal(
    layout: &mut Layout,
    level: Level,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<bool, Interrupted> {
    let mut rounds_open = layout.digits.map(|_| 0);
    for _ in 0..MOST_ROUNDS {
        let open = round(&mut layout.digits, level.technique(), rng, budget)?;
        if open.is_empty() {
            return Ok(true);
        }
        for cell in open {
            let rounds = &mut rounds_open.cells_mut()[cell];
            *rounds += 1;
            if *rounds >= PATIENCE && rng.u8(..CELLS_PER_WALL) == 0 {
                // The longer the wait, the more walls may come with it.
                layout.add_wall(cell, usize::from(*rounds / 4), budget)?;
            }
        }
    }
    Ok(false)
}

/// Returns the cells that `technique` left open before the moves.
fn round(
    digits: &mut Digits,
    technique: Technique,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Vec<usize>, Interrupted> {
    let puzzle = clued(digits, budget)?;
    let runs = Runs::find(&puzzle, budget)?;
    let mut marks = Marks::new(&puzzle, &runs, budget);
    marks.wake_all();
    marks.propagate(technique)?;
    let open: Vec<usize> = marks.open_cells().collect();
    let mut fill = Fill::new(digits, &runs);
    for &cell in open.iter().flat_map(|cell| [cell; MOVES]) {
        if !is_open(marks.cells[cell]) {
            continue;
        }
        fill.change(cell, rng);
        marks.trail.clear();
        update_sums(&mut marks, &fill);
        for &cell in &fill.changed {
            for peer in marks.peers(cell) {
                for near in marks.peers(peer) {
                    if marks.cells[near] != ANY {
                        marks.set(near, ANY);
                        marks.wake_both(near);
                    }
                }
                marks.wake_both(peer);
            }
        }
        marks.propagate(technique)?;
        let count = |marks: Domain| marks.count_ones() as i32;
        let added: i32 =
            marks.trail.iter().map(|change| count(change.after) - count(change.before)).sum();
        // Each added mark halves the chance that the move is kept.
        if added > rng.u32(..).trailing_ones() as i32 {
            marks.undo();
            fill.undo();
            update_sums(&mut marks, &fill);
        }
    }
    Ok(open)
}

fn update_sums(marks: &mut Marks<'_>, fill: &Fill<'_>) {
    for run in fill.changed.iter().flat_map(|&cell| marks.runs.through(cell)) {
        marks.sums[run as usize] = fill.sum(run);
    }
}
