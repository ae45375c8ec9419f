//! Counting across the whole grid, which neither single runs nor clauses can do well.
//!
//! A cell adds the same amount to its across run as to its down run. That holds for ten
//! *commodities*: the sum, and how often each digit is used. So each is a flow between across runs
//! and down runs, bounded by the cells' domains and by the runs' sets of digits. One feasible flow
//! of each is kept, and repaired along augmenting paths when a bound tightens. Backtracking only
//! loosens bounds, so it needs no repair. Where there is no path, the runs that were reached form a
//! cut, and the bounds on that cut are a conflict.
//!
//! Without the flows, a search ends with a surplus in one corner and a lack in another, and learns
//! next to nothing from it. The sum makes a loose 30 × 30 some 15 times as fast, and the digits
//! halve the time on a tight one.

use std::array;

use super::Literal;
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{self, ANY, Domain, UNCLUED, only};
use crate::kakuro::classic::model::{Model, WORK_PER_CELL};
use crate::{Budget, Interrupted};

/// The commodity that is the sum. Those below it are the digits, by their bits in a domain.
const SUM: usize = 9;

/// An amount of each commodity, padded to the width of a vector.
type Amounts = [i8; 16];

#[derive(Clone, Copy)]
struct Bounds {
    least: Amounts,
    most: Amounts,
}

impl Bounds {
    const EMPTY: Self = Self { least: [i8::MAX; 16], most: [0; 16] };

    /// The bound that a change of 1 or -1 moves towards.
    fn towards(&self, change: i8) -> &Amounts {
        if change > 0 { &self.most } else { &self.least }
    }

    fn clamp(&self, amounts: Amounts) -> Amounts {
        array::from_fn(|at| amounts[at].max(self.least[at]).min(self.most[at]))
    }
}

/// What a cell can add to its runs, for each domain.
static CELL_BOUNDS: [Bounds; 512] = {
    let mut bounds = [Bounds { least: [0; 16], most: [0; 16] }; 512];
    let mut domain = 1_usize;
    while domain < 512 {
        let Bounds { least, most } = &mut bounds[domain];
        let mut bit = 0;
        while bit < SUM {
            least[bit] = (domain == 1 << bit) as i8;
            most[bit] = (domain >> bit & 1) as i8;
            bit += 1;
        }
        least[SUM] = domain.trailing_zeros() as i8 + 1;
        most[SUM] = domain.ilog2() as i8 + 1;
        domain += 1;
    }
    bounds
};

fn cell_bounds(domain: Domain) -> &'static Bounds {
    &CELL_BOUNDS[usize::from(domain & ANY)]
}

fn run_bounds(model: &Model, run: usize) -> Bounds {
    let run = &model.runs[run];
    let mut bounds = Bounds::EMPTY;
    // A clued run without a choice has just its first set.
    for set in bits(run.choice().map_or(1, |choice| model.domains[choice])) {
        let used = cell_bounds(run.sets()[set]).most;
        bounds.least = array::from_fn(|at| bounds.least[at].min(used[at]));
        bounds.most = array::from_fn(|at| bounds.most[at].max(used[at]));
    }
    (bounds.least[SUM], bounds.most[SUM]) = (run.sum as i8, run.sum as i8);
    if run.sum == UNCLUED {
        let len = run.cells().len() as i8;
        bounds = Bounds { least: [0; 16], ..*cell_bounds(ANY) };
        (bounds.least[SUM], bounds.most[SUM]) = (len * (len + 1) / 2, len * (19 - len) / 2);
    }
    bounds
}

/// A run in the flows.
struct Junction {
    total: Amounts,
    bounds: Bounds,
    /// The last search for a path that reached it, and through which cell.
    reached_in: u64,
    reached_by: u32,
}

impl Junction {
    /// A commodity of which it has too little or too much, and the change of 1 or -1 that helps.
    fn need(&self) -> Option<(usize, i8)> {
        let wanted = self.bounds.clamp(self.total);
        let differing =
            u128::from_le_bytes(array::from_fn(|at| (wanted[at] ^ self.total[at]) as u8));
        let commodity = differing.checked_ilog2()? as usize / 8;
        Some((commodity, (wanted[commodity] - self.total[commodity]).signum()))
    }
}

pub struct Flows {
    /// What each cell adds to its runs. It is always within the cell's bounds.
    amounts: Vec<Amounts>,
    junctions: Vec<Junction>,
    /// Includes every run whose totals are out of its bounds.
    unmet: Vec<u32>,
    searches: u64,
    /// The runs that the last search reached, each with the change that it would need to pass on.
    queue: Vec<(u32, i8)>,
}

impl Flows {
    /// Every variable must be [updated](Self::update) before the first repair.
    pub fn new(model: &Model, cells: usize, budget: &Budget) -> Result<Self, Interrupted> {
        let mut junctions = Vec::with_capacity(model.runs.len());
        for run in 0..model.runs.len() {
            budget.spend(WORK_PER_CELL)?;
            let bounds = run_bounds(model, run);
            junctions.push(Junction { total: [0; 16], bounds, reached_in: 0, reached_by: 0 });
        }
        let mut flows = Self {
            amounts: vec![[0; 16]; cells],
            junctions,
            unmet: Vec::new(),
            searches: 0,
            queue: Vec::new(),
        };
        // A start near the means of a cell's runs leaves only short paths to find, which halves
        // the time on a loose 100 × 100.
        let mean = |run: u32| {
            let run = &model.runs[run as usize];
            if run.sum == UNCLUED { 5.0 } else { f32::from(run.sum) / run.cells().len() as f32 }
        };
        for (cell, &[across, down]) in model.through[..cells].iter().enumerate() {
            budget.spend(WORK_PER_CELL)?;
            let mut amounts = [0; 16];
            amounts[SUM] = (mean(across) + mean(down) + 1.0) as i8 / 2;
            flows.set(model, cell, amounts);
        }
        Ok(flows)
    }

    /// A digit that, with those of all the other cells, makes every sum right. A choice has none.
    pub fn digit(&self, variable: usize) -> Option<u8> {
        self.amounts.get(variable).map(|amounts| amounts[SUM] as u8)
    }

    /// Takes in a variable's new domain.
    #[inline]
    pub fn update(&mut self, model: &Model, variable: usize) {
        if let Some(&amounts) = self.amounts.get(variable) {
            let clamped = cell_bounds(model.domains[variable]).clamp(amounts);
            if clamped != amounts {
                self.set(model, variable, clamped);
            }
        } else {
            let [run, _] = model.through[variable];
            self.junctions[run as usize].bounds = run_bounds(model, run as usize);
            self.unmet.push(run);
        }
    }

    fn set(&mut self, model: &Model, cell: usize, amounts: Amounts) {
        let before = std::mem::replace(&mut self.amounts[cell], amounts);
        for run in model.through[cell] {
            let total = &mut self.junctions[run as usize].total;
            *total = array::from_fn(|at| total[at] + amounts[at] - before[at]);
            self.unmet.push(run);
        }
    }

    /// Meets the bounds of every run, or else gives a clause that the domains break.
    pub fn repair(
        &mut self,
        model: &Model,
        budget: &Budget,
    ) -> Result<Option<Vec<Literal>>, Interrupted> {
        while let Some(&run) = self.unmet.last() {
            let Some((commodity, change)) = self.junctions[run as usize].need() else {
                self.unmet.pop();
                continue;
            };
            let is_augmented = self.augment(model, run, commodity, change);
            budget.spend(self.queue.len() * WORK_PER_CELL)?;
            if !is_augmented {
                return Ok(Some(self.cut(model, commodity)));
            }
        }
        Ok(None)
    }

    /// Changes the total of `start` by `change`, along a shortest path of cells that go up and down
    /// in turn, to a run that has room for the difference. False if there is none.
    fn augment(&mut self, model: &Model, start: u32, commodity: usize, change: i8) -> bool {
        self.searches += 1;
        self.junctions[start as usize].reached_in = self.searches;
        self.queue.clear();
        self.queue.push((start, change));
        let mut visited = 0;
        while let Some(&(run, change)) = self.queue.get(visited) {
            visited += 1;
            for cell in model.runs[run as usize].cells() {
                let next = model.crossing(run, cell);
                let junction = &mut self.junctions[next as usize];
                let limit = cell_bounds(model.domains[cell]).towards(change)[commodity];
                if (self.amounts[cell][commodity] == limit) | (junction.reached_in == self.searches)
                {
                    continue;
                }
                (junction.reached_in, junction.reached_by) = (self.searches, cell as u32);
                let room = junction.bounds.towards(change)[commodity] - junction.total[commodity];
                if room * change > 0 {
                    self.push(model, start, next, commodity, change);
                    return true;
                }
                self.queue.push((next, -change));
            }
        }
        false
    }

    /// Follows the path back from `run` to `start`, changing each cell on it.
    fn push(&mut self, model: &Model, start: u32, mut run: u32, commodity: usize, mut change: i8) {
        while run != start {
            let cell = self.junctions[run as usize].reached_by as usize;
            self.amounts[cell][commodity] += change;
            for run in model.through[cell] {
                self.junctions[run as usize].total[commodity] += change;
            }
            run = model.crossing(run, cell);
            change = -change;
        }
    }

    /// After a blocked search: a cell that leaves the runs reached, or one of those runs, must go
    /// past the bound that it is at.
    fn cut(&self, model: &Model, commodity: usize) -> Vec<Literal> {
        let mut clause = Vec::new();
        for &(run, change) in &self.queue {
            let constraint = &model.runs[run as usize];
            for cell in constraint.cells() {
                if self.junctions[model.crossing(run, cell) as usize].reached_in != self.searches {
                    let amount = self.amounts[cell][commodity];
                    let values = digits::which(&[1, 2, 3, 4, 5, 6, 7, 8, 9].map(only), |digit| {
                        (cell_bounds(digit).most[commodity] - amount) * change > 0
                    });
                    clause.push(Literal { variable: cell as u32, values });
                }
            }
            if let Some(choice) = constraint.choice().filter(|_| commodity != SUM) {
                let bound = self.junctions[run as usize].bounds.towards(-change)[commodity];
                let values = digits::which(constraint.sets(), |set| {
                    (cell_bounds(set).most[commodity] - bound) * change < 0
                });
                clause.push(Literal { variable: choice as u32, values });
            }
        }
        clause
    }
}
