//! The open cells of a board as a bipartite graph: across runs on the left, down runs on the right.

use super::bitboard::{Bitboard, Plane, bits, first_of_each_run};
use super::matching::{Adjacency, Matching};
use crate::{Budget, Cell, Interrupted};

/// Runs without an open cell are left out. The rest are numbered by their first, in reading order.
#[derive(Debug)]
pub(super) struct RunGraph {
    pub edges: Adjacency,
    row_of_across: Vec<u32>,
    col_of_down: Vec<u32>,
}

impl RunGraph {
    pub fn new(bitboard: &Bitboard, budget: &Budget) -> Result<Self, Interrupted> {
        build(&bitboard.open, &bitboard.icebergs, budget)
    }

    /// Where two runs cross.
    pub fn cell(&self, across: u32, down: u32) -> Cell {
        Cell {
            row: self.row_of_across[across as usize] as usize,
            col: self.col_of_down[down as usize] as usize,
        }
    }

    pub fn place(&self, matching: &Matching, ships: &mut Plane) {
        matching.pairs().for_each(|(across, down)| ships.set(self.cell(across, down), true));
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn build(open: &Plane, icebergs: &Plane, budget: &Budget) -> Result<RunGraph, Interrupted> {
    let cells = open.count();
    let list = || Vec::<u32>::with_capacity(cells + 1);
    let (mut starts, mut targets) = (list(), list());
    let (mut row_of_across, mut col_of_down) = (list(), list());
    // For each strip: the columns whose down run has a number already, and those numbers.
    let mut strips = vec![(0, [0; 64]); open.cols().div_ceil(64)];
    for row in (0..open.rows()).take_while(|_| cells > 0) {
        let mut run_begins = 1;
        let words = open.row(row).zip(icebergs.row(row));
        for (strip, ((open, icebergs), (numbered, down_of))) in words.zip(&mut strips).enumerate() {
            let first_across = first_of_each_run(open, icebergs, &mut run_begins);
            let first_down = open & !*numbered;
            *numbered = *numbered & !icebergs | open;
            if open == 0 {
                continue;
            }
            for bit in bits(first_down) {
                down_of[bit] = col_of_down.len() as u32;
                col_of_down.push((strip * 64 + bit) as u32);
            }
            let before = targets.len() as u32;
            starts.extend(
                bits(first_across).map(|bit| before + (open & !(u64::MAX << bit)).count_ones()),
            );
            targets.extend(bits(open).map(|bit| down_of[bit]));
        }
        row_of_across.resize(starts.len(), row as u32);
        budget.spend(open.cols() / 2 + 1)?;
    }
    starts.push(targets.len() as u32);
    Ok(RunGraph {
        edges: Adjacency::new(starts, targets, col_of_down.len()),
        row_of_across,
        col_of_down,
    })
}
