//! Finishes a regular board, such as open sea or a repeating pattern, without building its graph.
//! That is twenty times as fast on `stairs`, and costs other boards a row or two.

use super::Bitboard;
use super::plane::first_of_each_run;
use crate::{Budget, Interrupted};

/// Returns whether it has added the rest of a best placement to `bitboard.ships`.
pub fn first_fit(bitboard: &mut Bitboard, budget: &Budget) -> Result<bool, Interrupted> {
    // Which way suits a diagonal pattern depends on how it leans.
    Ok(sweep(bitboard, false, budget)? || sweep(bitboard, true, budget)?)
}

/// Gives each across run the first of its open cells that no earlier ship sees. If that leaves no
/// across run out, or no down run, nothing can do better.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn sweep(bitboard: &mut Bitboard, upwards: bool, budget: &Budget) -> Result<bool, Interrupted> {
    let rows = bitboard.open.rows;
    let mut ships = bitboard.ships.clone();
    // For each strip: the columns whose down run has had an open cell, and those with a ship in it.
    let mut strips = vec![(0, 0); bitboard.open.strips()];
    let (mut across_left_out, mut down_left_out) = (0, 0);
    for row in (0..rows).map(|step| if upwards { rows - 1 - step } else { step }) {
        budget.spend(strips.len())?;
        let (mut run_begins, mut ship_wanted) = (1, 1);
        for (strip, (begun, taken)) in strips.iter_mut().enumerate() {
            let (open, icebergs) = (bitboard.open[(row, strip)], bitboard.icebergs[(row, strip)]);
            let placed = first_of_each_run(open & !*taken, icebergs, &mut ship_wanted);
            let runs = first_of_each_run(open, icebergs, &mut run_begins);
            across_left_out += runs.count_ones() as i32 - placed.count_ones() as i32;
            down_left_out |= *begun & !*taken & icebergs;
            (*begun, *taken) = (*begun & !icebergs | open, *taken & !icebergs | placed);
            ships[(row, strip)] |= placed;
        }
        if across_left_out > 0 && down_left_out != 0 {
            return Ok(false);
        }
    }
    let is_best = across_left_out == 0 || strips.iter().all(|(begun, taken)| begun == taken);
    if is_best {
        bitboard.ships = ships;
    }
    Ok(is_best)
}
