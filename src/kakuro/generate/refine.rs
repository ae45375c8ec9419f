//! A local search that changes a fill until the techniques of a level finish its puzzle.
//!
//! A round starts by solving from scratch. A move then changes the digit of a cell that is still
//! open, wipes the marks of the runs nearby, and works those out again. It is kept unless it leaves
//! more marks. The marks farther off may rest on a sum that has changed, so only the next round can
//! tell for sure.
//!
//! Where cells stay open round after round, a wall is added, and a move may leave a few more marks.
//! Without that tolerance, about one corner in 200,000 cells never closes.

use fastrand::Rng;

use super::fill::Fill;
use super::layout::Layout;
use crate::kakuro::Technique;
use crate::kakuro::classic::digits::{ANY, Domain, is_open};
use crate::{Budget, Interrupted};

/// After this many rounds the layout is given up.
const MOST_ROUNDS: u8 = 200;
/// The moves in a round, for each open cell.
const MOVES: usize = 4;
/// A wall may be tried on a cell that has been open for this many rounds.
const PATIENCE: u8 = 8;
/// It is tried on one such cell in this many, as one wall often frees a whole corner.
const CELLS_PER_WALL: u8 = 8;

/// Changes the fill of `layout`, and perhaps its walls. False if no puzzle came of it.
pub fn refine(
    layout: &mut Layout,
    technique: Technique,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<bool, Interrupted> {
    let mut rounds_open = vec![0_u8; layout.digits.cells().len()];
    for _ in 0..MOST_ROUNDS {
        let mut fill = Fill::new(&mut layout.digits, budget)?;
        fill.marks.revise_all(technique)?;
        fill.marks.propagate(technique)?;
        let open = Vec::from_iter(fill.marks.open_cells());
        if open.is_empty() {
            return Ok(true);
        }
        for &cell in open.iter().flat_map(|cell| [cell; MOVES]) {
            if is_open(fill.marks.cells[cell]) {
                try_move(&mut fill, cell, rounds_open[cell] / 4, technique, rng)?;
            }
        }
        for cell in open {
            rounds_open[cell] += 1;
            if rounds_open[cell] >= PATIENCE && rng.u8(..CELLS_PER_WALL) == 0 {
                // The longer the wait, the more walls may come with it.
                layout.add_wall(cell, usize::from(rounds_open[cell] / 4), budget)?;
            }
        }
    }
    Ok(false)
}

/// Changes the digit of `cell`, unless that adds more than `tolerance` marks.
fn try_move(
    fill: &mut Fill<'_>,
    cell: usize,
    tolerance: u8,
    technique: Technique,
    rng: &mut Rng,
) -> Result<(), Interrupted> {
    fill.change(cell, rng);
    let marks = &mut fill.marks;
    marks.trail.clear();
    for &cell in &fill.changed {
        for peer in marks.peers(cell) {
            marks.peers(peer).for_each(|near| marks.set(near, ANY));
        }
    }
    marks.propagate(technique)?;
    let count = |marks: Domain| marks.count_ones() as i32;
    let added = marks.trail.iter().map(|change| count(change.after) - count(change.before));
    if added.sum::<i32>() > tolerance.into() {
        marks.undo(0);
        fill.undo();
    }
    Ok(())
}
