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
//! more than halve the time on a tight one.

use std::array;

use super::{Literal, Reason};
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{ANY, Domain, UNCLUED, only, which};
use crate::kakuro::classic::model::{Constraint, Model, WORK_PER_CELL};
use crate::{Budget, Interrupted};

/// The commodity that is the sum. Those below it are the digits, by their bits in a domain.
const SUM: usize = 9;

/// An amount of each commodity, padded to the width of a vector.
type Amounts = [i8; 16];

#[derive(Clone, Copy, Default)]
struct Bounds {
    least: Amounts,
    most: Amounts,
}

impl Bounds {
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
    let constraint = &model.runs[run];
    if constraint.sum == UNCLUED {
        let len = constraint.len as i8;
        let mut bounds = *cell_bounds(ANY);
        (bounds.least[SUM], bounds.most[SUM]) = (len * (len + 1) / 2, len * (19 - len) / 2);
        return bounds;
    }
    let sets = bits(model.domains[model.choice(run)]).map(|set| constraint.sets()[set]);
    let (in_all, in_some) = sets.fold((ANY, 0), |(all, some), set| (all & set, some | set));
    let mut bounds = Bounds { least: cell_bounds(in_all).most, most: cell_bounds(in_some).most };
    (bounds.least[SUM], bounds.most[SUM]) = (constraint.sum as i8, constraint.sum as i8);
    bounds
}

/// A run in the flows.
#[derive(Clone, Default)]
struct Junction {
    total: Amounts,
    bounds: Bounds,
    /// The last search for a path that reached it, and through which cell.
    reached_in: u64,
    reached_by: usize,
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

#[derive(Default)]
pub struct Flows {
    /// What each cell adds to its runs. It is always within the cell's bounds.
    amounts: Vec<Amounts>,
    junctions: Vec<Junction>,
    /// Includes every run whose totals are out of its bounds.
    unmet: Vec<usize>,
    searches: u64,
    /// The runs that the last search reached, each with the change that it would need to pass on.
    queue: Vec<(usize, i8)>,
}

impl Flows {
    /// Every variable must be [updated](Self::update) before the first repair.
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, Interrupted> {
        let mut flows = Self {
            amounts: vec![[0; 16]; model.cell_count()],
            junctions: vec![Junction::default(); model.runs.len()],
            ..Self::default()
        };
        // A start near the means of a cell's runs leaves only short paths to find, which halves
        // the time on a loose 100 × 100.
        let mean = |run: usize| match model.runs[run] {
            Constraint { sum: UNCLUED, .. } => 5.0,
            Constraint { sum, len, .. } => f32::from(sum) / f32::from(len),
        };
        for cell in 0..model.cell_count() {
            budget.spend(WORK_PER_CELL)?;
            let [across, down] = model.through(cell).map(mean);
            let mut amounts = [0; 16];
            amounts[SUM] = (across + down + 1.0) as i8 / 2;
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
            let [run, _] = model.through(variable);
            self.junctions[run].bounds = run_bounds(model, run);
            self.unmet.push(run);
        }
    }

    fn set(&mut self, model: &Model, cell: usize, amounts: Amounts) {
        let before = std::mem::replace(&mut self.amounts[cell], amounts);
        for run in model.through(cell) {
            let total = &mut self.junctions[run].total;
            *total = array::from_fn(|at| total[at] + amounts[at] - before[at]);
            self.unmet.push(run);
        }
    }

    /// Meets the bounds of every run, or else names a flow that is blocked.
    pub fn repair(
        &mut self,
        model: &Model,
        budget: &Budget,
    ) -> Result<Option<Reason>, Interrupted> {
        while let Some(&run) = self.unmet.last() {
            let Some((commodity, change)) = self.junctions[run].need() else {
                self.unmet.pop();
                continue;
            };
            let is_augmented = self.augment(model, run, commodity, change);
            budget.spend(self.queue.len() * WORK_PER_CELL)?;
            if !is_augmented {
                return Ok(Some(Reason::Flow(commodity as u32)));
            }
        }
        Ok(None)
    }

    /// Changes the total of `start` by `change`, along a shortest path of cells that go up and down
    /// in turn, to a run that has slack for the difference. False if there is none.
    fn augment(&mut self, model: &Model, start: usize, commodity: usize, change: i8) -> bool {
        self.searches += 1;
        self.junctions[start].reached_in = self.searches;
        self.queue.clear();
        self.queue.push((start, change));
        let mut visited = 0;
        while let Some(&(run, change)) = self.queue.get(visited) {
            visited += 1;
            for cell in model.runs[run].cells() {
                let next = model.crossing(run, cell);
                let junction = &mut self.junctions[next];
                let limit = cell_bounds(model.domains[cell]).towards(change)[commodity];
                if (self.amounts[cell][commodity] == limit) | (junction.reached_in == self.searches)
                {
                    continue;
                }
                (junction.reached_in, junction.reached_by) = (self.searches, cell);
                let slack = junction.bounds.towards(change)[commodity] - junction.total[commodity];
                if slack * change > 0 {
                    self.push(model, start, next, commodity, change);
                    return true;
                }
                self.queue.push((next, -change));
            }
        }
        false
    }

    /// Follows the path back from `run` to `start`, changing each cell on it.
    fn push(
        &mut self,
        model: &Model,
        start: usize,
        mut run: usize,
        commodity: usize,
        mut change: i8,
    ) {
        while run != start {
            let cell = self.junctions[run].reached_by;
            self.amounts[cell][commodity] += change;
            for run in model.through(cell) {
                self.junctions[run].total[commodity] += change;
            }
            run = model.crossing(run, cell);
            change = -change;
        }
    }

    /// After a blocked search, a clause that the domains break: a cell that leaves the runs
    /// reached, or one of those runs, must go past the bound that it is at.
    pub fn cut(&self, model: &Model, commodity: usize) -> Vec<Literal> {
        let past = |variable, values: &[Domain], bound: i8, change: i8| Literal {
            variable,
            values: which(values, |value| {
                (cell_bounds(value).most[commodity] - bound) * change > 0
            }),
        };
        let digits = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(only);
        let mut clause = Vec::new();
        for &(run, change) in &self.queue {
            for cell in model.runs[run].cells() {
                if self.junctions[model.crossing(run, cell)].reached_in != self.searches {
                    clause.push(past(cell, &digits, self.amounts[cell][commodity], change));
                }
            }
            if commodity != SUM {
                let bound = self.junctions[run].bounds.towards(-change)[commodity];
                clause.push(past(model.choice(run), model.runs[run].sets(), bound, -change));
            }
        }
        clause
    }
}
