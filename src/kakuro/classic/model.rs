//! Cells and runs as a constraint model, and propagation over it.
//!
//! Every cell lies in two runs. A run that is not *pending* is consistent: each digit left to one
//! of its cells is part of some fill of that run.

use std::num::NonZeroU32;

use super::digits::{self, ANY, Domain, LONGEST, UNCLUED, is_open, only};
use crate::kakuro::Puzzle;
use crate::kakuro::puzzle::WALL;
use crate::kakuro::runs::{self, SumRun};
use crate::{Budget, Interrupted};

/// The work of filtering one cell of a run, in the budget's units.
pub const WORK_PER_CELL: usize = 4;

/// Cells that hold different digits, and add up to `sum` unless that is [`UNCLUED`].
#[derive(Clone, Copy)]
pub struct Constraint {
    members: [u32; LONGEST],
    len: u8,
    pub sum: u8,
    /// The variable that stands for its set of digits, if it has been given one.
    choice: Option<NonZeroU32>,
    is_pending: bool,
}

impl Constraint {
    pub fn new(sum: u8) -> Self {
        Self { members: [0; LONGEST], len: 0, sum, choice: None, is_pending: true }
    }

    pub fn push(&mut self, cell: u32) {
        self.members[usize::from(self.len)] = cell;
        self.len += 1;
    }

    pub fn first_cell(&self) -> u32 {
        self.members[0]
    }

    pub fn choice(&self) -> Option<usize> {
        self.choice.map(|variable| variable.get() as usize)
    }

    pub fn sets(&self) -> &'static [Domain] {
        digits::sets(self.len.into(), self.sum)
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.members[..self.len.into()].iter().map(|&cell| cell as usize)
    }
}

/// A whole puzzle, whose walls are cells with no digit, or a part cut from one.
#[derive(Default)]
pub struct Model {
    /// The domain of each *variable*: the cells, and then any choices.
    pub domains: Vec<Domain>,
    /// The across run and the down run of each cell. A choice has its own run twice.
    pub through: Vec<[u32; 2]>,
    pub runs: Vec<Constraint>,
    /// The pending runs are those from `head` to `tail`, in a ring whose size is a power of two.
    /// Unlike a `VecDeque`, it can be added to without a branch.
    pending: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Model {
    /// Every run starts as pending.
    pub fn new(domains: Vec<Domain>, through: Vec<[u32; 2]>, runs: Vec<Constraint>) -> Self {
        let pending = (0..(runs.len() as u32 + 1).next_power_of_two()).collect();
        Self { domains, through, pending, head: 0, tail: runs.len(), runs }
    }

    /// The model of a puzzle, or its first run that is too long or has an impossible sum.
    pub fn of(puzzle: &Puzzle, budget: &Budget) -> Result<Result<Self, SumRun>, Interrupted> {
        let marks = puzzle.marks().cells();
        // All grow with the scan, so that a large grid costs little if it has a bad run early on.
        let mut domains = Vec::new();
        let mut through = Vec::new();
        let mut runs = Vec::with_capacity(marks.len().min(1 << 10) / 2);
        for run in runs::scan(puzzle) {
            budget.spend(run.len as usize)?;
            let usable = digits::usable(run.len as usize, run.sum);
            if usable == 0 {
                return Ok(Err(run));
            }
            let reach = run.first as usize + LONGEST * puzzle.cols();
            if through.len() < marks.len().min(reach) {
                let more = &marks[through.len()..marks.len().min(4 * reach)];
                domains.extend(more.iter().map(|&mark| initial(mark)));
                through.resize(domains.len(), [0; 2]);
            }
            let number = runs.len() as u32;
            let constraint = runs.push_mut(Constraint::new(run.sum as u8));
            for cell in run.cells(puzzle.cols()) {
                constraint.push(cell as u32);
                domains[cell] &= usable;
                through[cell][run.direction as usize] = number;
            }
        }
        domains.resize(marks.len(), 0);
        through.resize(marks.len(), [0; 2]);
        Ok(Ok(Self::new(domains, through, runs)))
    }

    /// If just one run has no clue, gives it the sum that makes the across and down totals agree.
    /// The flows keep to that sum in any case, but only a clue narrows the run's domains.
    pub fn imply_lone_clue(&mut self) {
        let mut unclued = (0..self.runs.len()).filter(|&run| self.runs[run].sum == UNCLUED);
        let (Some(lone), None) = (unclued.next(), unclued.next()) else { return };
        let is_across =
            |run: usize| self.through[self.runs[run].first_cell() as usize][0] == run as u32;
        let sign = |run: usize| if is_across(run) == is_across(lone) { -1 } else { 1 };
        let sum: i64 =
            (0..self.runs.len()).map(|run| sign(run) * i64::from(self.runs[run].sum)).sum();
        if (1..=45).contains(&sum) {
            self.runs[lone].sum = sum as u8;
        }
    }

    /// Gives each run that could hold several sets of digits a variable, its choice of them. That
    /// draws no new conclusion and gains nothing on average. But with sets in its clauses, flows
    /// and decisions, the search refutes some of the hardest tight puzzles ten times as fast.
    pub fn add_choices(&mut self, budget: &Budget) -> Result<(), Interrupted> {
        for (number, run) in (0..).zip(&mut self.runs) {
            budget.spend(WORK_PER_CELL)?;
            let choice = digits::which(run.sets(), |set| set != 0);
            if is_open(choice) {
                run.choice = NonZeroU32::new(self.domains.len() as u32);
                self.domains.push(choice);
                self.through.push([number; 2]);
            }
        }
        Ok(())
    }

    /// The run that crosses `run` at `cell`.
    pub fn crossing(&self, run: u32, cell: usize) -> u32 {
        self.through[cell][0] ^ self.through[cell][1] ^ run
    }

    /// Whether no cell has more than one digit left.
    pub fn is_settled(&self) -> bool {
        !self.domains.iter().fold(false, |any, &domain| any | is_open(domain))
    }

    /// The digit of each cell that has just one left, and 0 for the others.
    pub fn fixed_digits(&self) -> Vec<u8> {
        // Not by `lowest`, so that this is vectorised.
        let digit =
            |&domain| (1..=9).map(|digit| digit * u8::from(domain == only(digit))).sum::<u8>();
        self.domains.iter().map(digit).collect()
    }

    /// Takes values from a variable, for a reason other than one of its runs.
    pub fn narrow(&mut self, variable: usize, domain: Domain) {
        self.domains[variable] = domain;
        self.through[variable].into_iter().for_each(|run| self.wake_if(true, run));
    }

    #[inline]
    fn wake_if(&mut self, is_changed: bool, run: u32) {
        let is_pending = &mut self.runs[run as usize].is_pending;
        let slot = self.tail & (self.pending.len() - 1);
        self.pending[slot] = run;
        self.tail += usize::from(is_changed & !*is_pending);
        *is_pending |= is_changed;
    }

    #[inline]
    pub fn next_pending(&mut self) -> Option<u32> {
        (self.head < self.tail).then(|| {
            let run = self.pending[self.head & (self.pending.len() - 1)];
            self.head += 1;
            self.runs[run as usize].is_pending = false;
            run
        })
    }

    /// Makes every run consistent, or gives the first cell of one that has no fill.
    pub fn propagate(&mut self, budget: &Budget) -> Result<Result<(), u32>, Interrupted> {
        while let Some(run) = self.next_pending() {
            if !self.revise(run, budget, |_, _| {})? {
                return Ok(Err(self.runs[run as usize].first_cell()));
            }
        }
        Ok(Ok(()))
    }

    /// Makes one run consistent, and tells `narrowed` of each variable that changes and its old
    /// domain. False, with nothing changed, if the run has no fill. No step branches on a cell's
    /// domain, as it would often be mispredicted.
    #[inline]
    pub fn revise(
        &mut self,
        run: u32,
        budget: &Budget,
        mut narrowed: impl FnMut(usize, Domain),
    ) -> Result<bool, Interrupted> {
        let constraint = &self.runs[run as usize];
        // The open cells go to the front of these, and the others leave their digits as taken.
        let mut cells = [0; 16];
        let mut domains = [0; 16];
        let mut open = 0;
        let mut taken = 0;
        for cell in constraint.cells() {
            let domain = self.domains[cell];
            cells[open % 16] = cell as u32;
            domains[open % 16] = domain;
            open += usize::from(is_open(domain));
            taken |= domain * Domain::from(!is_open(domain));
        }
        budget.spend((open + 2) * WORK_PER_CELL)?;
        let (count, total) = digits::count_and_total(taken);
        if usize::from(count) + open != constraint.cells().len() {
            return Ok(false);
        }
        let domains = &mut domains[..open];
        if let Some(variable) = constraint.choice() {
            let before = self.domains[variable];
            let choice = digits::filter_choice(domains, constraint.sets(), before, taken);
            if choice == 0 {
                return Ok(false);
            } else if choice != before {
                self.domains[variable] = choice;
                narrowed(variable, before);
            }
        } else if open == 0 || constraint.sum != UNCLUED && total >= constraint.sum {
            return Ok(constraint.sum == UNCLUED || open == 0 && total == constraint.sum);
        } else if !digits::filter_without(domains, constraint.sum.saturating_sub(total), taken) {
            return Ok(false);
        }
        for (&cell, &domain) in cells.iter().zip(&*domains) {
            let before = std::mem::replace(&mut self.domains[cell as usize], domain);
            self.wake_if(domain != before, self.crossing(run, cell as usize));
            if domain != before {
                narrowed(cell as usize, before);
            }
        }
        Ok(true)
    }
}

/// The domain of a cell before any reasoning.
fn initial(mark: u8) -> Domain {
    match mark {
        0 => ANY,
        WALL => 0,
        given => only(given),
    }
}
