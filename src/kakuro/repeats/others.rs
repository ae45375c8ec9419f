//! The other fills, which differ from one by [`cycles`] that raise and lower cells in turn.
//!
//! The runs are nodes, and a blank is an arc out of its across run if it can rise, and out of its
//! down run if it can fall. The shortest cycle is a square of four blanks. The runs of each are
//! contracted into one *supernode* first, which leaves few to search, and halves the time.

use std::hint::select_unpredictable as select;
use std::iter::successors;
use std::mem::replace;

use itertools::izip;

use super::crossings::{Crossings, UNCLUED};
use crate::cycles::{self, Arc, NONE, Report};
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Interrupted};

/// Another fill, unless `digits` is the only one.
pub fn alternative(
    puzzle: &Puzzle,
    digits: &Digits,
    budget: &Budget,
) -> Result<Option<Digits>, Interrupted> {
    let mut other = digits.clone();
    let mut change = |cell: usize, amount| {
        other.cells_mut()[cell] = digits.cells()[cell].wrapping_add_signed(amount);
    };
    budget.spend(digits.cells().len())?;
    let cols = puzzle.cols();
    if let Some((at, sign)) = squares(&moves(puzzle, digits), cols).next() {
        for (offset, amount) in [(0, sign), (1, -sign), (cols, -sign), (cols + 1, sign)] {
            change(at + offset, amount);
        }
    } else {
        search(puzzle, digits, Report::OneCycle, change, budget)?;
    }
    Ok((other != *digits).then_some(other))
}

/// The digits that every fill shares, with 0 where fills differ.
pub fn forced(puzzle: &Puzzle, digits: &Digits, budget: &Budget) -> Result<Digits, Interrupted> {
    let mut forced = digits.clone();
    search(puzzle, digits, Report::AllCycles, |cell, _| forced.cells_mut()[cell] = 0, budget)?;
    Ok(forced)
}

/// For each cell, bit 0 says whether it can rise and bit 1 whether it can fall.
fn moves(puzzle: &Puzzle, digits: &Digits) -> Vec<u8> {
    let of_cell = |(&mark, &digit): (&u8, &u8)| {
        u8::from(mark == 0) * (u8::from(digit < 9) + 2 * u8::from(digit > 1))
    };
    puzzle.marks().cells().iter().zip(digits.cells()).map(of_cell).collect()
}

/// The squares that can turn: the top left cell of each, and how it can change.
fn squares(moves: &[u8], cols: usize) -> impl Iterator<Item = (usize, i8)> {
    let diagonal = moves.get(cols + 1..).unwrap_or_default();
    let mut signs: Vec<i8> = izip!(moves, diagonal, &moves[1..], &moves[cols..])
        .map(|(corner, opposite, right, below)| {
            let can_rise = |rising: u8, falling: u8| rising & falling >> 1 == 1;
            let (own, others) = (corner & opposite, right & below);
            select(can_rise(own, others), 1, -i8::from(can_rise(others, own)))
        })
        .collect();
    signs.iter_mut().skip(cols - 1).step_by(cols).for_each(|at_edge| *at_edge = 0);
    signs.into_iter().enumerate().filter(|&(_, sign)| sign != 0)
}

/// Calls `found` with the cells that `report` asks for, and a change that each can make. Ask for
/// one cycle only where no square can turn: the way through a supernode is not reported.
fn search(
    puzzle: &Puzzle,
    digits: &Digits,
    report: Report,
    mut found: impl FnMut(usize, i8),
    budget: &Budget,
) -> Result<(), Interrupted> {
    let moves = moves(puzzle, digits);
    let Crossings { runs, tallies } = Crossings::new(puzzle, digits, budget)?;
    let mut supernodes: Vec<u32> = (0..tallies.len() as u32).collect();
    for (at, _) in squares(&moves, puzzle.cols()) {
        budget.spend(4)?;
        unite(&mut supernodes, [runs[at], runs[at + puzzle.cols() + 1]]);
    }
    for run in 0..supernodes.len() {
        supernodes[run] = supernodes[supernodes[run] as usize];
    }
    // The arcs out of each supernode are a linked list of (id, head, next). An id is twice the
    // arc's cell, plus 1 if it lowers the cell.
    let mut first_arcs = vec![NONE; supernodes.len()];
    let mut arcs = Vec::with_capacity(2 * moves.len());
    for (cell, (&moves, runs)) in moves.iter().zip(runs).enumerate() {
        budget.spend(1)?;
        // No cycle passes the only blank of a clue.
        let is_free = |run: u32| (run as usize == UNCLUED) | (tallies[run as usize].blanks > 1);
        if !((moves > 0) & is_free(runs[0]) & is_free(runs[1])) {
            continue;
        }
        let ends = [supernodes[runs[0] as usize], supernodes[runs[1] as usize]];
        if ends[0] == ends[1] {
            found(cell, if moves & 1 == 1 { 1 } else { -1 });
            if report == Report::OneCycle {
                return Ok(());
            }
            continue;
        }
        for side in 0..2 {
            let first = &mut first_arcs[ends[side] as usize];
            let next = replace(first, select(moves >> side & 1 == 1, arcs.len() as u32, *first));
            arcs.push(((2 * cell + side) as u32, ends[1 - side], next));
        }
    }
    let linked = |number: u32| arcs.get(number as usize);
    let arcs_of = |tail: u32| {
        successors(linked(first_arcs[tail as usize]), move |&&(.., next)| linked(next))
            .map(move |&(id, head, _)| Arc { tail, head, id })
    };
    let change = |arc: Arc| found(arc.id as usize / 2, [1, -1][arc.id as usize % 2]);
    cycles::search(first_arcs.len(), arcs_of, report, change, budget)
}

/// Joins the sets of `runs`, in a forest in which each run points to an `earlier` one or to itself.
#[inline]
fn unite(earlier: &mut [u32], mut runs: [[u32; 2]; 2]) {
    let mut first = NONE;
    for run in runs.as_flattened_mut() {
        // Two steps nearly always get there, and are quicker taken than tested for.
        *run = earlier[earlier[*run as usize] as usize];
        while earlier[*run as usize] != *run {
            let further = earlier[earlier[*run as usize] as usize];
            earlier[replace(run, further) as usize] = further;
        }
        first = first.min(*run);
    }
    runs.as_flattened().iter().for_each(|&run| earlier[run as usize] = first);
}
