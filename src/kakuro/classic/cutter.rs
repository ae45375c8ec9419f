//! Cuts some cells out of a grid, to be searched while the others are held. Each call takes time
//! for those cells alone, however large the grid is.

use std::sync::Arc;

use super::digits::{Domain, count_and_total, is_open, only};
use super::model::{Model, WORK_PER_CELL};
use super::search::ClauseSearch;
use super::{Decision, SparseSet};
use crate::kakuro::Digits;
use crate::kakuro::runs::Runs;
use crate::{Budget, Interrupted};

pub struct Cutter {
    pub runs: Arc<Runs>,
    /// The sum that each run is held to. These start as the puzzle's clues.
    pub sums: Vec<u8>,
    pub domains: Vec<Domain>,
    /// The runs that the last call came to, in that order.
    pub reached: SparseSet,
    inside: SparseSet,
}

impl Cutter {
    pub fn new(runs: Arc<Runs>, domains: Vec<Domain>) -> Self {
        Self {
            sums: runs.all().iter().map(|run| run.sum as u8).collect(),
            reached: SparseSet::new(runs.all().len()),
            inside: SparseSet::new(domains.len()),
            runs,
            domains,
        }
    }

    /// The open cells, in groups that share no run. The smallest come first, as they are the
    /// quickest to refute.
    pub fn regions(&mut self, budget: &Budget) -> Result<Vec<Vec<usize>>, Interrupted> {
        let mut regions = Vec::new();
        let mut is_seen = vec![false; self.domains.len()];
        for seed in 0..is_seen.len() {
            if is_open(self.domains[seed]) && !is_seen[seed] {
                let region = self.window(seed, usize::MAX, budget)?;
                region.iter().for_each(|&cell| is_seen[cell] = true);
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
        seed: usize,
        size: usize,
        budget: &Budget,
    ) -> Result<Vec<usize>, Interrupted> {
        self.reached.clear();
        self.reached.extend(self.runs.through(seed).map(|run| run as usize));
        let mut cells = Vec::new();
        let mut visited = 0;
        while visited < self.reached.len() && cells.len() < size {
            budget.spend(2 * WORK_PER_CELL)?;
            let run = self.reached[visited] as u32;
            for cell in self.runs.cells(run).filter(|&cell| is_open(self.domains[cell])) {
                let crossing = self.runs.crossing(run, cell) as usize;
                if !self.reached.insert(crossing) && self.reached.place(crossing) < Some(visited) {
                    cells.push(cell);
                }
            }
            visited += 1;
        }
        Ok(cells)
    }

    /// The model of `cells`, numbered in that order, with every other cell of their runs held to
    /// its digit in `fill`, if it has one. `None` if the totals show that there is no solution.
    pub fn cut(
        &mut self,
        cells: &[usize],
        fill: &Digits,
        budget: &Budget,
    ) -> Result<Option<Model>, Interrupted> {
        self.inside.clear();
        for &cell in cells {
            budget.spend(1)?;
            self.inside.insert(cell);
        }
        self.reached.clear();
        let mut model = Model::new(cells.iter().map(|&cell| self.domains[cell]).collect());
        for run in cells.iter().flat_map(|&cell| self.runs.through(cell)) {
            budget.spend(2 * WORK_PER_CELL)?;
            if self.reached.insert(run as usize) {
                let outside = self.runs.cells(run).filter(|&cell| !self.inside.contains(cell));
                let held = outside.fold(0, |held, cell| held | only(fill.cells()[cell]));
                let sum = self.sums[run as usize].saturating_sub(count_and_total(held).1);
                let members = self.runs.cells(run).filter_map(|cell| self.inside.place(cell));
                model.add_run(self.runs[run].direction, members, sum, !held);
            }
        }
        model.queue_runs();
        Ok(model.balance_totals().then_some(model))
    }

    /// A search of what [`Self::cut`] gives, at its first solution.
    pub fn solve<'b>(
        &mut self,
        cells: &[usize],
        fill: &Digits,
        budget: &'b Budget,
    ) -> Decision<ClauseSearch<'b>> {
        let Some(model) = self.cut(cells, fill, budget)? else { return Ok(Err(cells[0])) };
        let mut search = ClauseSearch::new(model, budget)?;
        Ok(search.solve(None)?.map(|()| search).map_err(|near| cells[near]))
    }
}
