//! The open cells of a board as a bipartite graph: across runs on the left, down runs on the right.

use super::bitboard::{Bitboard, Plane, bits, first_of_each_run};
use super::matching::{Adjacency, pairs};
use crate::{Budget, Cell, Interrupted};

/// Runs without an open cell are left out. The rest are numbered by their first, in reading order.
#[derive(Debug)]
pub(super) struct RunGraph {
    pub edges: Adjacency,
    row_of_across: Vec<u32>,
    col_of_down: Vec<u32>,
}

impl RunGraph {
    #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
    pub fn new(bitboard: &Bitboard, budget: &Budget) -> Result<RunGraph, Interrupted> {
        let Bitboard { open, icebergs, .. } = bitboard;
        let cells = open.count();
        let list = || Vec::<u32>::with_capacity(cells + 1);
        let (mut starts, mut targets) = (list(), list());
        let (mut row_of_across, mut col_of_down) = (list(), list());
        // For each strip: the columns whose down run has a number already, and those numbers.
        let mut strips = vec![(0, [0; 64]); open.strips()];
        for row in (0..open.rows).take_while(|_| cells > 0) {
            let mut run_begins = 1;
            for (strip, (numbered, down_of)) in strips.iter_mut().enumerate() {
                let (open, icebergs) = (open[(row, strip)], icebergs[(row, strip)]);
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
                let start =
                    |bit: usize| targets.len() as u32 + (open & !(u64::MAX << bit)).count_ones();
                starts.extend(bits(first_across).map(start));
                targets.extend(bits(open).map(|bit| down_of[bit]));
            }
            row_of_across.resize(starts.len(), row as u32);
            budget.spend(open.cols / 2 + 1)?;
        }
        starts.push(targets.len() as u32);
        let edges = Adjacency { starts, targets, target_count: col_of_down.len() };
        Ok(RunGraph { edges, row_of_across, col_of_down })
    }

    /// Where two runs cross.
    pub fn cell(&self, across: u32, down: u32) -> Cell {
        Cell {
            row: self.row_of_across[across as usize] as usize,
            col: self.col_of_down[down as usize] as usize,
        }
    }

    /// Adds a ship to `ships` for each edge of a matching.
    pub fn place(&self, mates: &[u32], mut ships: Plane) -> Plane {
        pairs(mates).for_each(|(across, down)| ships.set(self.cell(across, down), true));
        ships
    }
}
