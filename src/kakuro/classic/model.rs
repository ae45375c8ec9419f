//! Cells and runs as a constraint network, and propagation over it.
//!
//! Every cell lies in two runs. A run that is not *pending* is consistent: each digit left to one
//! of its cells is part of some fill of that run.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use super::digits::{self, ANY, Domain, LONGEST, UNCLUED, is_open, lowest, only};
use crate::kakuro::Puzzle;
use crate::kakuro::bits::bits;
use crate::kakuro::puzzle::WALL;
use crate::kakuro::runs::{self, SumRun};
use crate::{Budget, Interrupted};

/// The work of filtering one cell of a run, in the budget's units.
pub const WORK_PER_CELL: usize = 4;

/// Cells that hold different digits, and add up to `sum` unless that is [`UNCLUED`].
#[derive(Clone, Copy, Default)]
pub struct Constraint {
    members: [u32; LONGEST],
    len: u8,
    pub sum: u8,
    /// The extra cell that stands for its set of digits, if it has been given one.
    choice: Option<NonZeroU32>,
    is_pending: bool,
}

impl Constraint {
    pub fn new(sum: u8) -> Self {
        Self { sum, ..Self::default() }
    }

    pub fn push(&mut self, cell: u32) {
        self.members[usize::from(self.len)] = cell;
        self.len += 1;
    }

    pub fn first_cell(&self) -> u32 {
        self.members[0]
    }

    pub fn choice(&self) -> Option<usize> {
        self.choice.map(|cell| cell.get() as usize)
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
    pub domains: Vec<Domain>,
    /// The across run and the down run of each cell.
    pub through: Vec<[u32; 2]>,
    pub runs: Vec<Constraint>,
    pending: VecDeque<u32>,
}

impl Model {
    /// Every run starts as pending.
    pub fn new(domains: Vec<Domain>, through: Vec<[u32; 2]>, mut runs: Vec<Constraint>) -> Self {
        runs.iter_mut().for_each(|run| run.is_pending = true);
        Self { domains, through, pending: (0..runs.len() as u32).collect(), runs }
    }

    /// The network of a puzzle, or its first run that is too long or has an impossible sum.
    pub fn of(puzzle: &Puzzle, budget: &Budget) -> Result<Result<Self, SumRun>, Interrupted> {
        let (marks, cols) = (puzzle.marks().cells(), puzzle.cols());
        let (mut domains, mut through) = (Vec::new(), Vec::new());
        // Enough for a newspaper's grid, without a cost to a large one that fails at once.
        let mut runs = Vec::with_capacity(marks.len().min(1 << 10) / 2);
        let built = runs::scan(puzzle).try_for_each(|line| {
            budget.spend(line.len as usize).map_err(Err)?;
            let usable = digits::usable(line.len as usize, line.sum);
            if usable == 0 {
                return Err(Ok(line));
            }
            let first = line.first as usize;
            if through.len() < marks.len().min(first + LONGEST * cols) {
                let more = marks.len().min(2 * (first + 2 * LONGEST * cols));
                domains.extend(marks[through.len()..more].iter().map(|&mark| initial(mark)));
                through.resize(more, [0; 2]);
            }
            let side = line.direction as usize;
            let mut run = Constraint::new(line.sum as u8);
            for cell in line.cells(cols) {
                run.push(cell as u32);
                domains[cell] &= usable;
                through[cell][side] = runs.len() as u32;
            }
            runs.push(run);
            Ok(())
        });
        if let Err(stop) = built {
            return stop.map(Err);
        }
        domains.resize(marks.len(), 0);
        through.resize(marks.len(), [0; 2]);
        Ok(Ok(Self::new(domains, through, runs)))
    }

    /// Gives each long run that could hold several sets of digits an extra cell, whose domain is its
    /// choice of them. That draws no new conclusion, but clauses that speak of sets say far more.
    pub fn add_choices(&mut self) {
        for (number, run) in (0..).zip(&mut self.runs) {
            let choice = digits::every(run.sets());
            if run.len > 2 && is_open(choice) {
                run.choice = NonZeroU32::new(self.domains.len() as u32);
                self.domains.push(choice);
                self.through.push([number; 2]);
            }
        }
    }

    /// The run that crosses `run` at `cell`.
    pub fn crossing(&self, run: u32, cell: usize) -> u32 {
        self.through[cell][0] ^ self.through[cell][1] ^ run
    }

    /// Whether no cell has a choice left.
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

    /// Takes digits from a cell, for a reason other than one of its runs.
    pub fn narrow(&mut self, cell: usize, domain: Domain) {
        self.domains[cell] = domain;
        self.through[cell].into_iter().for_each(|run| self.wake(run));
    }

    fn wake(&mut self, run: u32) {
        if !std::mem::replace(&mut self.runs[run as usize].is_pending, true) {
            self.pending.push_back(run);
        }
    }

    pub fn next_pending(&mut self) -> Option<u32> {
        self.pending.pop_front().inspect(|&run| self.runs[run as usize].is_pending = false)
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

    /// Makes one run consistent, and tells `narrowed` of each cell that changes and its old
    /// domain. False, with nothing changed, if the run has no fill.
    #[inline]
    pub fn revise(
        &mut self,
        run: u32,
        budget: &Budget,
        mut narrowed: impl FnMut(usize, Domain),
    ) -> Result<bool, Interrupted> {
        let constraint = &self.runs[run as usize];
        let (mut cells, mut domains) = ([0; 16], [0; 16]);
        let (mut open, mut taken, mut total) = (0, 0, 0);
        // Without branches, as they would be mispredicted.
        for cell in constraint.cells() {
            let domain = self.domains[cell];
            (cells[open % 16], domains[open % 16]) = (cell as u32, domain);
            open += usize::from(is_open(domain));
            taken |= domain * Domain::from(!is_open(domain));
            total += lowest(domain) * u8::from(!is_open(domain));
        }
        budget.spend((open + 2) * WORK_PER_CELL)?;
        let is_clued = constraint.sum != UNCLUED;
        if taken.count_ones() as usize + open != constraint.cells().len() {
            return Ok(false);
        }
        let mut filtered = domains.map(|domain| domain & !taken);
        if let Some(cell) = constraint.choice() {
            let before = self.domains[cell];
            let choice =
                digits::filter_choice(&mut filtered[..open], constraint.sets(), before, taken);
            if choice == 0 {
                return Ok(false);
            } else if choice != before {
                self.domains[cell] = choice;
                narrowed(cell, before);
            }
        } else if open == 0 || is_clued && total >= constraint.sum {
            return Ok(!is_clued || open == 0 && total == constraint.sum);
        } else if !digits::filter(&mut filtered[..open], constraint.sum.saturating_sub(total)) {
            return Ok(false);
        }
        let mut changed =
            (0..16).fold(0_u32, |bits, at| bits | u32::from(filtered[at] != domains[at]) << at);
        changed &= (1 << open) - 1;
        for at in bits(changed as u16) {
            let cell = cells[at] as usize;
            self.domains[cell] = filtered[at];
            narrowed(cell, domains[at]);
            self.wake(self.crossing(run, cell));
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
