//! Finds the next digit that needs the least.
//!
//! Easy digits wait in a heap, which each placed digit updates. Only when it is empty are pencil
//! marks made, once for the whole grid. They show which cells can be found, and in what order; the
//! first few of those are then proved afresh from the runs around them, and the simplest proof
//! wins. So the work for a step depends on its surroundings, and not on the size of the grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::marks::{Marks, WORK_PER_RUN};
use super::position::Position;
use super::proof::{Goal, Proof, prove};
use super::{Level, Step, Technique, wording};
use crate::Interrupted;
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{self, ANY, Domain, UNCLUED, is_open, only};
use crate::kakuro::{Digits, Puzzle};

/// How many of the cells that pencil marks find are compared.
const CELLS_COMPARED: usize = 24;
/// How many open cells are looked at for an expert step: all of a newspaper's.
const CELLS_TRIED: usize = 200;
/// How many of the trials that fail soonest are compared.
const TRIALS_COMPARED: usize = 6;
/// A trial is given up once it has changed this many marks.
const LONGEST_TRIAL: usize = 200;
/// The most runs whose totals are compared.
const LARGEST_REGION: usize = 32;

/// Why a cell holds its digit.
pub enum Reason {
    /// One proof of the digit; or one of the cell's marks, then one against each wrong mark.
    Proofs(Vec<Proof>),
    /// These runs meet the rest of the grid only in the cell.
    Totals(Vec<u32>),
    /// These runs have one fill.
    Search(Vec<u32>),
}

/// What the sum of a run and the digits placed in it say about its empty cells.
#[derive(Clone, Copy, Default)]
struct Outlook {
    digits: Domain,
    /// The empty cells and digit sets that a person has to think of.
    effort: u8,
}

pub struct Tutor<'a> {
    position: Position<'a>,
    solution: &'a [u8],
    outlooks: Vec<Outlook>,
    /// Each easy cell under its effort, and then the number of digits placed when it was offered:
    /// of two equal steps, the one that the last digit opened comes first.
    easy: BinaryHeap<(Reverse<u8>, u32, Reverse<u32>)>,
    placed: u32,
    /// All that `level` finds, once easy steps have run out.
    pencil: Option<Marks<'a>>,
    level: Level,
    /// The cells that `pencil` has settled and that may still be empty, the earliest last.
    settled: Vec<usize>,
    /// No cell before this one is empty.
    first_empty: usize,
}

impl<'a> Tutor<'a> {
    /// Starts from fresh `marks` with the cells of `solution` for which `is_placed` holds.
    pub fn new(
        puzzle: &'a Puzzle,
        marks: Marks<'a>,
        solution: &'a Digits,
        is_placed: impl Fn(usize) -> bool,
    ) -> Result<Self, Interrupted> {
        let (budget, runs) = (marks.budget, marks.sums.len());
        let mut tutor = Self {
            position: Position::new(puzzle, marks),
            solution: solution.cells(),
            outlooks: vec![Outlook::default(); runs],
            easy: BinaryHeap::new(),
            placed: 0,
            pencil: None,
            level: Level::Medium,
            settled: Vec::new(),
            first_empty: 0,
        };
        let cells = (0..solution.cells().len()).filter(|&cell| solution.cells()[cell] > 0);
        for cell in cells.clone().filter(|&cell| is_placed(cell)) {
            budget.spend(WORK_PER_RUN)?;
            tutor.position.place(cell, tutor.solution[cell]);
        }
        for run in 0..runs as u32 {
            budget.spend(WORK_PER_RUN)?;
            tutor.review(run);
        }
        for cell in cells {
            budget.spend(2)?;
            tutor.offer(cell);
        }
        Ok(tutor)
    }

    /// Takes the next step, unless the grid is full.
    pub fn step(&mut self) -> Result<Option<Step>, Interrupted> {
        while self.first_empty < self.solution.len() && !self.is_to_fill(self.first_empty) {
            self.first_empty += 1;
        }
        if self.first_empty == self.solution.len() {
            return Ok(None);
        }
        let (cell, reason) = match self.by_digit_sets()? {
            Some(proof) => (proof.cell, Reason::Proofs(vec![proof])),
            None => match self.by_pencil_marks()? {
                Some(proof) => (proof.cell, Reason::Proofs(vec![proof])),
                None => self.across_runs()?,
            },
        };
        let digit = self.solution[cell];
        let step = wording::step(&self.position, cell, digit, &reason);
        self.position.marks.budget.spend(4 * step.message.len())?;
        self.position.place(cell, digit);
        self.placed += 1;
        for run in self.position.marks.runs.through(cell) {
            self.review(run);
            self.position.marks.cells_of(run).for_each(|cell| self.offer(cell));
        }
        if let Some(pencil) = self.pencil.as_mut().filter(|pencil| is_open(pencil.cells[cell])) {
            pencil.assign(cell, only(digit));
        }
        Ok(Some(step))
    }

    fn is_to_fill(&self, cell: usize) -> bool {
        self.solution[cell] > 0 && self.position.is_empty(cell)
    }

    fn review(&mut self, run: u32) {
        let taken = self.position.taken[run as usize];
        let empty = self.position.empty_cells(run).count();
        let mut outlook = Outlook { digits: 0, effort: empty as u8 };
        for &set in digits::sets(empty, self.position.rest(run)) {
            let fits = set != 0 && set & taken == 0;
            outlook.digits |= set * Domain::from(fits);
            outlook.effort += u8::from(fits);
        }
        if self.position.marks.sums[run as usize] == UNCLUED {
            outlook.digits = ANY;
        }
        self.outlooks[run as usize] = outlook;
    }

    /// The effort of an easy step in `cell`, and the runs whose clues it needs, if there is one.
    fn easy_way(&self, cell: usize) -> Option<(u8, [u32; 2])> {
        /// More than the effort of any one clue.
        const SECOND_CLUE: u8 = 32;
        let runs = self.position.marks.runs.through(cell);
        let [across, down] = runs.map(|run| self.outlooks[run as usize]);
        let unused = self.position.marks.cells[cell];
        let ways = [
            (across.digits, across.effort, [runs[0]; 2]),
            (down.digits, down.effort, [runs[1]; 2]),
            (across.digits & down.digits, across.effort + down.effort + SECOND_CLUE, runs),
        ];
        let ways = ways.into_iter().filter(|(digits, ..)| !is_open(digits & unused));
        ways.map(|(_, effort, runs)| (effort, runs)).min()
    }

    fn offer(&mut self, cell: usize) {
        if self.position.is_empty(cell)
            && let Some((effort, _)) = self.easy_way(cell)
        {
            self.easy.push((Reverse(effort), self.placed, Reverse(cell as u32)));
        }
    }

    fn by_digit_sets(&mut self) -> Result<Option<Proof>, Interrupted> {
        let offers = std::iter::from_fn(|| self.easy.pop());
        let mut cells = offers.map(|(_, _, Reverse(cell))| cell as usize);
        let Some(cell) = cells.find(|&cell| self.position.is_empty(cell)) else { return Ok(None) };
        let (_, [across, down]) = self.easy_way(cell).expect("an easy step stays easy");
        let goal = Goal::Holds(only(self.solution[cell]));
        prove(&mut self.position, &[down, across], Technique::DigitSets, cell, goal)
    }

    fn by_pencil_marks(&mut self) -> Result<Option<Proof>, Interrupted> {
        let cells = self.next_settled()?;
        let mut most = 2;
        while !cells.is_empty() {
            for level in [Level::Medium, Level::Hard].into_iter().filter(|&at| at <= self.level) {
                let mut proofs = Vec::new();
                for &cell in &cells {
                    let goal = Goal::Holds(only(self.solution[cell]));
                    proofs.extend(prove_nearby(&mut self.position, most, level, cell, goal)?);
                }
                if !proofs.is_empty() {
                    return Ok(proofs.into_iter().min_by_key(Proof::effort));
                }
            }
            most *= 3;
        }
        Ok(None)
    }

    /// The first few empty cells that pencil marks settle, at the lowest level that settles any.
    fn next_settled(&mut self) -> Result<Vec<usize>, Interrupted> {
        let position = &self.position;
        let pencil = self.pencil.get_or_insert_with(|| {
            let mut pencil = position.marks.clone();
            pencil.wake_all();
            pencil
        });
        loop {
            let earliest = std::iter::from_fn(|| self.settled.pop());
            let cells: Vec<usize> =
                earliest.filter(|&cell| position.is_empty(cell)).take(CELLS_COMPARED).collect();
            self.settled.extend(cells.iter().rev());
            if !cells.is_empty() || pencil.is_idle() && self.level == Level::Hard {
                return Ok(cells);
            } else if pencil.is_idle() {
                self.level = Level::Hard;
                pencil.wake_all();
            }
            pencil.propagate(self.level.technique())?;
            let settling = pencil.trail.drain(..).filter(|change| !is_open(change.after));
            self.settled.extend(settling.rev().map(|change| change.cell as usize));
        }
    }

    fn across_runs(&mut self) -> Result<(usize, Reason), Interrupted> {
        let cells = (self.first_empty..self.solution.len()).filter(|&cell| self.is_to_fill(cell));
        let cells: Vec<usize> = cells.take(CELLS_TRIED).collect();
        self.position.marks.budget.spend(cells[cells.len() - 1] - self.first_empty)?;
        let mut ways = Vec::from_iter(self.by_totals(&cells)?);
        ways.extend(self.by_trials(&cells)?);
        if let Some(way) = ways.into_iter().min_by_key(|(_, reason)| reason.length()) {
            return Ok(way);
        }
        let cell = cells[0];
        let runs = self.position.marks.runs.through(cell);
        Ok((cell, Reason::Search(self.position.reach(&runs, cell, usize::MAX)?)))
    }

    fn by_totals(&mut self, cells: &[usize]) -> Result<Option<(usize, Reason)>, Interrupted> {
        let (mut best, mut most) = (None, LARGEST_REGION + 1);
        for &cell in cells {
            let [across, down] = self.position.marks.runs.through(cell);
            for (inside, outside) in [(across, down), (down, across)] {
                let region = self.position.reach(&[inside], cell, most)?;
                let is_clued = |&run: &u32| self.position.marks.sums[run as usize] != UNCLUED;
                if region.len() < most && !region.contains(&outside) && region.iter().all(is_clued)
                {
                    most = region.len();
                    best = Some((cell, Reason::Totals(region)));
                }
            }
        }
        Ok(best)
    }

    fn by_trials(&mut self, cells: &[usize]) -> Result<Vec<(usize, Reason)>, Interrupted> {
        let pencil = self.pencil.as_mut().expect("pencil marks were tried first");
        let mut failing = Vec::new();
        'cells: for &cell in cells {
            let mut changes = 0;
            for bit in bits(pencil.cells[cell] & !only(self.solution[cell])) {
                pencil.assign(cell, 1 << bit);
                let mut fails = false;
                while !fails && !pencil.is_idle() && pencil.trail.len() < LONGEST_TRIAL {
                    fails = !pencil.sweep(Technique::Arrangements)?;
                }
                changes += pencil.trail.len();
                pencil.undo(0);
                if !fails {
                    continue 'cells;
                }
            }
            failing.push((changes, cell));
        }
        failing.sort_unstable();
        let mut ways = Vec::new();
        for &(_, cell) in failing.iter().take(TRIALS_COMPARED) {
            let marks = pencil.cells[cell];
            let wrong = bits(marks & !only(self.solution[cell])).map(|bit| Goal::Refutes(1 << bit));
            let mut proofs = Vec::new();
            for goal in [Goal::Holds(marks)].into_iter().chain(wrong) {
                let mut most = 2;
                proofs.push(loop {
                    match prove_nearby(&mut self.position, most, Level::Hard, cell, goal)? {
                        Some(proof) => break proof,
                        None => most *= 2,
                    }
                });
            }
            ways.push((cell, Reason::Proofs(proofs)));
        }
        Ok(ways)
    }
}

/// Tries to reach `goal` with the `most` runs that are nearest to `cell`.
fn prove_nearby(
    position: &mut Position<'_>,
    most: usize,
    level: Level,
    cell: usize,
    goal: Goal,
) -> Result<Option<Proof>, Interrupted> {
    let runs = position.reach(&position.marks.runs.through(cell), cell, most)?;
    prove(position, &runs, level.technique(), cell, goal)
}

impl Proof {
    /// The deductions and the facts that a person has to keep in mind.
    fn effort(&self) -> usize {
        let facts = self.deductions.iter().flat_map(|deduction| deduction.premises);
        3 * self.deductions.len() + facts.filter(|&fact| is_open(fact) && fact != ANY).count()
    }
}

impl Reason {
    /// About how many sentences it takes. Adding up a clue counts as half of one.
    fn length(&self) -> usize {
        match self {
            Self::Proofs(proofs) => proofs.iter().map(|proof| proof.deductions.len()).sum(),
            Self::Totals(runs) | Self::Search(runs) => runs.len() / 2,
        }
    }
}
