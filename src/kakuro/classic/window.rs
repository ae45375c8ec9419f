//! Small parts of a large network, to be searched alone.

use super::digits::{Domain, UNCLUED, only};
use super::propagate::{Constraint, Model, WORK_PER_CELL};

use crate::{Budget, Interrupted};

const OUTSIDE: u32 = u32::MAX;

/// Which of its two demands a run drops when it is cut out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relaxation {
    None,
    NoClue,
    Repeats,
}

/// The surroundings of some runs, found breadth first.
pub struct Window {
    /// The runs reached, nearest first.
    pub runs: Vec<u32>,
    /// The cells where two visited runs cross, nearest first.
    pub cells: Vec<u32>,
    /// Whether there is nothing more to reach.
    pub is_whole: bool,
}

/// Finds windows and cuts them out, in time that depends on their size alone.
pub struct Cutter {
    /// The number of each cell and run within the part in hand; [`OUTSIDE`] between calls.
    cell_numbers: Vec<u32>,
    run_numbers: Vec<u32>,
}

impl Cutter {
    pub fn new(network: &Model) -> Self {
        let (cells, runs) = (network.domains.len(), network.runs.len());
        Self { cell_numbers: vec![OUTSIDE; cells], run_numbers: vec![OUTSIDE; runs] }
    }

    /// Spreads from `seeds` until it has `size` cells.
    /// Taking only crossings keeps a window rich in cycles, along which digits can change.
    pub fn window(
        &mut self,
        network: &Model,
        seeds: &[u32],
        size: usize,
        budget: &Budget,
    ) -> Result<Window, Interrupted> {
        let (mut runs, mut cells, mut visited) = (seeds.to_vec(), Vec::new(), 0);
        (0..).zip(seeds).for_each(|(number, &run)| self.run_numbers[run as usize] = number);
        while let Some(&run) = runs.get(visited).filter(|_| cells.len() < size) {
            budget.spend(2 * WORK_PER_CELL)?;
            for cell in network.runs[run as usize].cells() {
                let other = network.crossing(run, cell);
                let number = &mut self.run_numbers[other as usize];
                if *number == OUTSIDE {
                    *number = runs.len() as u32;
                    runs.push(other);
                } else if (*number as usize) < visited {
                    cells.push(cell as u32);
                }
            }
            visited += 1;
        }
        runs.iter().for_each(|&run| self.run_numbers[run as usize] = OUTSIDE);
        Ok(Window { is_whole: visited == runs.len(), runs, cells })
    }

    /// The network of `cells`, numbered in that order, with every other cell held to its digit in
    /// `fill`. A cell may keep its own digit even if that has been ruled out. A digit may be 0, for
    /// unknown, unless it is held in a run that keeps its clue.
    pub fn cut(
        &mut self,
        network: &Model,
        cells: &[u32],
        fill: &[u8],
        ease: impl Fn(u32) -> Relaxation,
        budget: &Budget,
    ) -> Result<Model, Interrupted> {
        (0..).zip(cells).for_each(|(number, &cell)| self.cell_numbers[cell as usize] = number);
        let mut domains: Vec<Domain> = cells
            .iter()
            .map(|&cell| network.domains[cell as usize] | only(fill[cell as usize]))
            .collect();
        let (mut runs, mut through) =
            (Vec::with_capacity(cells.len()), Vec::with_capacity(cells.len()));
        for &cell in cells {
            budget.spend(4 * WORK_PER_CELL)?;
            through.push(network.through[cell as usize].map(|run| {
                if self.run_numbers[run as usize] == OUTSIDE {
                    self.run_numbers[run as usize] = runs.len() as u32;
                    let whole = &network.runs[run as usize];
                    let (mut part, mut held) = (Constraint::default(), 0);
                    let ease = ease(run);
                    part.sum = if ease == Relaxation::NoClue { UNCLUED } else { whole.sum };
                    part.may_repeat = ease == Relaxation::Repeats;
                    for member in whole.cells() {
                        if self.cell_numbers[member] == OUTSIDE {
                            held |= only(fill[member]);
                            part.sum = part.sum.saturating_sub(fill[member]);
                        } else {
                            part.push(self.cell_numbers[member]);
                        }
                    }
                    part.cells()
                        .filter(|_| !part.may_repeat)
                        .for_each(|member| domains[member] &= !held);
                    runs.push(part);
                }
                self.run_numbers[run as usize]
            }));
        }
        for cell in cells.iter().map(|&cell| cell as usize) {
            self.cell_numbers[cell] = OUTSIDE;
            network.through[cell].iter().for_each(|&run| self.run_numbers[run as usize] = OUTSIDE);
        }
        Ok(Model::new(domains, through, runs))
    }
}
