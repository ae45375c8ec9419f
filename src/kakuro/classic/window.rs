//! Windows: some of a model's open cells, cut out to be searched while the others are held.

use super::digits::{is_open, only};
use super::model::{Constraint, Model, WORK_PER_CELL};
use crate::{Budget, Interrupted};

const OUTSIDE: u32 = u32::MAX;

/// Finds windows and cuts them out, in time that depends on their size alone.
pub struct Cutter<'m> {
    model: &'m Model,
    /// The number of each cell and run within the window in hand; [`OUTSIDE`] between calls.
    cell_numbers: Vec<u32>,
    run_numbers: Vec<u32>,
}

impl<'m> Cutter<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self {
            model,
            cell_numbers: vec![OUTSIDE; model.domains.len()],
            run_numbers: vec![OUTSIDE; model.runs.len()],
        }
    }

    /// The open cells, in groups that share no run. The smallest come first, as they are the
    /// quickest to refute.
    pub fn regions(&mut self, budget: &Budget) -> Result<Vec<Vec<u32>>, Interrupted> {
        let mut regions = Vec::new();
        let mut is_seen = vec![false; self.model.domains.len()];
        for (seed, &domain) in self.model.domains.iter().enumerate() {
            if is_open(domain) && !is_seen[seed] {
                let region = self.window(seed as u32, usize::MAX, budget)?;
                region.iter().for_each(|&cell| is_seen[cell as usize] = true);
                regions.push(region);
            }
        }
        regions.sort_by_key(Vec::len);
        Ok(regions)
    }

    /// The open cell `seed` and those nearest to it, at least `size` if its region has as many.
    /// Runs are visited breadth first, and a cell is taken once both of its runs have been. That
    /// keeps a window rich in cycles, along which digits can change.
    pub fn window(
        &mut self,
        seed: u32,
        size: usize,
        budget: &Budget,
    ) -> Result<Vec<u32>, Interrupted> {
        let model = self.model;
        let mut runs = model.through[seed as usize].to_vec();
        (0..).zip(&runs).for_each(|(number, &run)| self.run_numbers[run as usize] = number);
        let mut cells = Vec::new();
        let mut visited = 0;
        while let Some(&run) = runs.get(visited).filter(|_| cells.len() < size) {
            budget.spend(2 * WORK_PER_CELL)?;
            for cell in model.runs[run as usize].cells() {
                if !is_open(model.domains[cell]) {
                    continue;
                }
                let other = model.crossing(run, cell);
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
        Ok(cells)
    }

    /// The model of `cells`, numbered in that order, with every other cell of their runs held to
    /// its digit in `fill`.
    pub fn cut(
        &mut self,
        cells: &[u32],
        fill: &[u8],
        budget: &Budget,
    ) -> Result<Model, Interrupted> {
        let model = self.model;
        (0..).zip(cells).for_each(|(number, &cell)| self.cell_numbers[cell as usize] = number);
        let mut domains: Vec<_> = cells.iter().map(|&cell| model.domains[cell as usize]).collect();
        let mut runs = Vec::with_capacity(cells.len());
        let mut through = Vec::with_capacity(cells.len());
        for &cell in cells {
            budget.spend(4 * WORK_PER_CELL)?;
            through.push(model.through[cell as usize].map(|run| {
                let number = &mut self.run_numbers[run as usize];
                if *number == OUTSIDE {
                    *number = runs.len() as u32;
                    let whole = &model.runs[run as usize];
                    let mut part = Constraint::new(whole.sum);
                    let mut held = 0;
                    for member in whole.cells() {
                        if self.cell_numbers[member] == OUTSIDE {
                            held |= only(fill[member]);
                            part.sum = part.sum.saturating_sub(fill[member]);
                        } else {
                            part.push(self.cell_numbers[member]);
                        }
                    }
                    part.cells().for_each(|member| domains[member] &= !held);
                    runs.push(part);
                }
                *number
            }));
        }
        for cell in cells.iter().map(|&cell| cell as usize) {
            self.cell_numbers[cell] = OUTSIDE;
            model.through[cell].iter().for_each(|&run| self.run_numbers[run as usize] = OUTSIDE);
        }
        Ok(Model::new(domains, through, runs))
    }
}
