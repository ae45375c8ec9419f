//! Cells and runs as a constraint model, and the filtering of one run in it.
//!
//! Every cell lies in two runs. A run that is not *pending* is consistent: each digit left to one
//! of its cells is part of some fill of that run.

use std::mem::replace;

use super::digits::{self, Domain, LONGEST, UNCLUED, is_open};
use crate::grid::Sides;
use crate::{Budget, Direction, Interrupted};

/// The work of filtering one cell of a run, in the budget's units.
pub const WORK_PER_CELL: usize = 4;

/// Cells that hold different digits, and add up to `sum` unless that is [`UNCLUED`].
#[derive(Clone, Copy)]
pub struct Constraint {
    members: [u32; LONGEST],
    pub len: u8,
    pub sum: u8,
    direction: Direction,
    is_pending: bool,
}

impl Constraint {
    pub fn first_cell(&self) -> usize {
        self.members[0] as usize
    }

    pub fn sets(&self) -> &'static [Domain] {
        digits::sets(self.len.into(), self.sum)
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.members[..self.len.into()].iter().map(|&cell| cell as usize)
    }
}

/// A whole puzzle, whose walls are cells with no digit, or a part cut from one.
pub struct Model {
    /// The domain of each *variable*: the cells, and then any [choices](Self::add_choices).
    pub domains: Vec<Domain>,
    /// The runs through each cell.
    through: Vec<Sides<u32>>,
    pub runs: Vec<Constraint>,
    /// The pending runs are those from `head` to `tail`, in a ring whose size is a power of two.
    /// Unlike a `VecDeque` it can be added to without a branch, which wins 7% on published puzzles.
    pending: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Model {
    /// Cells that have yet to be put in their runs.
    pub fn new(domains: Vec<Domain>) -> Self {
        // Few grids have more runs than cells, and capacity that is never used costs nothing.
        Self {
            through: vec![Sides::default(); domains.len()],
            runs: Vec::with_capacity(domains.len()),
            pending: Vec::new(),
            head: 0,
            tail: 0,
            domains,
        }
    }

    /// Adds a run, whose cells keep only their `allowed` digits.
    #[inline]
    pub fn add_run(
        &mut self,
        direction: Direction,
        cells: impl Iterator<Item = usize>,
        sum: u8,
        allowed: Domain,
    ) {
        let number = self.runs.len();
        let empty = Constraint { members: [0; LONGEST], len: 0, sum, direction, is_pending: true };
        let run = self.runs.push_mut(empty);
        let (domains, through) = (&mut self.domains[..], &mut self.through[..]);
        for (at, cell) in cells.enumerate() {
            run.members[at] = cell as u32;
            run.len = at as u8 + 1;
            domains[cell] &= allowed;
            through[cell][direction] = number as u32;
        }
    }

    /// Queues every run, once the last has been added.
    pub fn queue_runs(&mut self) {
        self.tail = self.runs.len();
        self.pending = (0..(self.tail as u32 + 1).next_power_of_two()).collect();
    }

    /// Whether the across and down runs can have the same total, as they must. If just one run has
    /// no clue, it gets the sum that this leaves: only a clue narrows a run's domains.
    pub fn balance_totals(&mut self) -> bool {
        let mut totals = Sides::<i64>::default();
        self.runs.iter().for_each(|run| totals[run.direction] += i64::from(run.sum));
        let mut unclued = self.runs.iter_mut().filter(|run| run.sum == UNCLUED);
        match (unclued.next(), unclued.next()) {
            (None, _) => totals.lack(Direction::Across) == 0,
            (Some(lone), None) => {
                let sum = totals.lack(lone.direction);
                lone.sum = sum as u8;
                (1..=45).contains(&sum)
            }
            _ => true,
        }
    }

    /// Gives each run a variable, its choice among its sets of digits. That draws no new conclusion
    /// and gains little on average. But with sets in its clauses, flows and decisions, the search
    /// refutes some tight 20 × 20 puzzles in under 0.3 s that otherwise take over 2 s.
    pub fn add_choices(&mut self) {
        let choices = self.runs.iter().map(|run| digits::which(run.sets(), |set| set != 0));
        self.domains.extend(choices);
    }

    pub fn cell_count(&self) -> usize {
        self.through.len()
    }

    /// The variable that is the choice of `run`.
    pub fn choice(&self, run: usize) -> usize {
        self.cell_count() + run
    }

    /// The across run and the down run of a cell. A choice has its own run twice.
    pub fn through(&self, variable: usize) -> [usize; 2] {
        match self.through.get(variable) {
            Some(runs) => runs.0.map(|run| run as usize),
            None => [variable - self.cell_count(); 2],
        }
    }

    /// The run that crosses `run` at `cell`.
    pub fn crossing(&self, run: usize, cell: usize) -> usize {
        let Sides([across, down]) = self.through[cell];
        (across ^ down) as usize ^ run
    }

    /// Makes a run pending if `is_changed`.
    pub fn wake_if(&mut self, is_changed: bool, run: usize) {
        let is_pending = &mut self.runs[run].is_pending;
        let slot = self.tail & (self.pending.len() - 1);
        self.tail += usize::from(is_changed & !*is_pending);
        *is_pending |= is_changed;
        self.pending[slot] = run as u32;
    }

    pub fn next_pending(&mut self) -> Option<usize> {
        (self.head < self.tail).then(|| {
            let run = self.pending[self.head & (self.pending.len() - 1)] as usize;
            self.head += 1;
            self.runs[run].is_pending = false;
            run
        })
    }

    /// Makes one run consistent, and tells `narrowed` of each variable that changes and its old
    /// domain. False, with nothing changed, if the run has no fill.
    // As a call, it would make published puzzles take a quarter longer.
    #[inline(always)]
    pub fn revise(
        &mut self,
        run: usize,
        budget: &Budget,
        mut narrowed: impl FnMut(usize, Domain),
    ) -> Result<bool, Interrupted> {
        let constraint @ &Constraint { len, sum, .. } = &self.runs[run];
        // The open cells go to the front of these, and the others leave their digits as taken. A
        // branch on each cell would often be mispredicted.
        let mut cells = [0; LONGEST];
        let mut domains = [0; LONGEST];
        let mut open = 0;
        let mut taken = 0;
        for cell in constraint.cells() {
            let domain = self.domains[cell];
            cells[open] = cell as u32;
            domains[open] = domain;
            open += usize::from(is_open(domain));
            taken |= domain * Domain::from(!is_open(domain));
        }
        budget.spend((open + 2) * WORK_PER_CELL)?;
        let (count, total) = digits::count_and_total(taken);
        if count + open as u8 != len {
            return Ok(false);
        }
        let domains = &mut domains[..open];
        let choice = self.choice(run);
        if let Some(&before) = self.domains.get(choice)
            && constraint.sets()[1] != 0
        {
            let left = digits::filter_choice(domains, constraint.sets(), before, taken);
            if left == 0 {
                return Ok(false);
            } else if left != before {
                self.domains[choice] = left;
                narrowed(choice, before);
            }
        } else if open == 0 || sum != UNCLUED && total >= sum {
            return Ok(sum == UNCLUED || open == 0 && total == sum);
        } else if !digits::filter(domains, sum.saturating_sub(total), taken) {
            return Ok(false);
        }
        for (cell, &domain) in cells.iter().map(|&cell| cell as usize).zip(&*domains) {
            let before = replace(&mut self.domains[cell], domain);
            self.wake_if(domain != before, self.crossing(run, cell));
            if domain != before {
                narrowed(cell, before);
            }
        }
        Ok(true)
    }
}
