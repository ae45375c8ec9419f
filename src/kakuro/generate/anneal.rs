//! Changes a fill until the techniques of a level finish its puzzle.
//!
//! A round starts by solving from scratch. A move then changes the digit of a cell that is still
//! open, wipes the marks of the runs nearby, and works those out again. It is kept if it leaves
//! fewer marks, and now and then if it leaves a few more. The marks farther off may rest on a sum
//! that has changed, so only the next round can tell for sure. Where cells stay open round after
//! round, a wall is added.

use fastrand::Rng;

use super::clued;
use super::fill::Fill;
use super::layout::Layout;
use crate::kakuro::classic::digits::{ANY, is_open, usable};
use crate::kakuro::runs::Runs;
use crate::kakuro::teach::Marks;
use crate::kakuro::{Digits, Level, Technique};
use crate::{Budget, Interrupted, random};

/// Changes the fill of `layout`, and perhaps its walls. False if no puzzle came of it.
pub fn anneal(
    layout: &mut Layout,
    level: Level,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<bool, Interrupted> {
    scramble(&mut layout.digits, rng, budget)?;
    // For each cell, the rounds in which it was open since a wall was last tried there.
    let mut stalls = vec![0_u8; layout.digits.cells().len()];
    for _ in 0..200 {
        let open = round(&mut layout.digits, level.technique(), rng, budget)?;
        if open.is_empty() {
            return Ok(true);
        }
        for cell in open {
            stalls[cell] += 1;
            if usize::from(stalls[cell]) >= 10 && rng.u8(..8) == 0 {
                layout.add_wall(cell, 3, budget)?;
                stalls[cell] = 0;
            }
        }
    }
    Ok(false)
}

/// Makes the fill random, but with a leaning to sums that few digits can make.
fn scramble(digits: &mut Digits, rng: &mut Rng, budget: &Budget) -> Result<(), Interrupted> {
    let runs = Runs::find(&clued(digits, budget)?, budget)?;
    let blanks: Vec<usize> =
        (0..digits.cells().len()).filter(|&at| digits.cells()[at] > 0).collect();
    let mut fill = Fill::new(digits, &runs);
    let marks = |fill: &Fill<'_>, cell: usize| {
        let usable = |run: u32| usable(runs.all()[run as usize].len as usize, fill.sum(run).into());
        runs.through(cell).map(|run| usable(run).count_ones()).iter().sum::<u32>()
    };
    for pass in 0..4 {
        for &cell in &blanks {
            budget.spend(32)?;
            let before = marks(&fill, cell);
            fill.change(cell, rng);
            if pass > 0 && (fill.changed.len() > 1 || marks(&fill, cell) > before) {
                fill.undo();
            }
        }
    }
    Ok(())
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
    let (heat, longest) = (2, 2);
    for _ in 0..3 * open.len() {
        let cell = open[random::below(rng, open.len())];
        if !is_open(marks.cells[cell]) {
            continue;
        }
        fill.change(cell, rng);
        if fill.changed.len() > longest {
            fill.undo();
            continue;
        }
        marks.trail.clear();
        update_sums(&mut marks, &fill);
        for run in fill.changed.iter().flat_map(|&cell| runs.through(cell)) {
            for crossing in marks.cells_of(run).flat_map(|cell| runs.through(cell)) {
                for cell in marks.cells_of(crossing) {
                    if marks.cells[cell] != ANY {
                        marks.assign(cell, ANY);
                    }
                }
                marks.wake(crossing);
            }
        }
        marks.propagate(technique)?;
        let cost = |marks: u16| marks.count_ones() as i32 + i32::from(is_open(marks));
        let added: i32 =
            marks.trail.iter().map(|change| cost(change.after) - cost(change.before)).sum();
        if added > (heat * rng.u32(..).trailing_ones()) as i32 {
            marks.undo(0);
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
