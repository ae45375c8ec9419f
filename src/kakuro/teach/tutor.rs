//! Finds the next digit that needs the least.
//!
//! Easy digits wait in a heap, which each placed digit updates. Only when it is empty are pencil
//! marks made, once for the whole grid. They show which cells can be found, and in what order. The
//! first few of those are argued afresh from ever wider surroundings, and the least effort wins. So
//! the work for a step depends on its surroundings, and not on the size of the grid.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::argument::Argument;
use super::marks::Marks;
use super::position::Position;
use super::{Level, Step, Technique, wording};
use crate::kakuro::classic::digits::only;
use crate::kakuro::runs::Runs;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Interrupted};

/// How many of the cells that pencil marks settle are compared, with those filled since.
const SETTLED_COMPARED: usize = 64;
/// How many empty cells are compared for an expert step: most of a newspaper's.
const EMPTY_COMPARED: usize = 128;
/// The most runs in an expert step that is spelt out.
const WIDEST_TRIAL: usize = 64;
/// A cell is tried only if it has at most this many marks.
const MOST_TRIED: u32 = 3;

pub struct Tutor<'a> {
    position: Position<'a>,
    solution: &'a [u8],
    /// The easy cells, by their effort and then in reading order.
    easy: BinaryHeap<Reverse<((Level, usize), usize)>>,
    /// What the techniques of `level` find, as far as they have been needed.
    pencil: Marks<'a>,
    level: Level,
    /// The cells that `pencil` has settled, in that order. Some may have been filled since.
    settled: VecDeque<usize>,
}

impl<'a> Tutor<'a> {
    /// Starts with the givens of `solution` placed, and the cells for which `is_entered` holds.
    pub fn new(
        puzzle: &'a Puzzle,
        runs: &'a Runs,
        solution: &'a Digits,
        is_entered: impl Fn(usize) -> bool,
        budget: &'a Budget,
    ) -> Result<Self, Interrupted> {
        let marks = Marks::new(puzzle, runs, budget);
        let mut position = Position { digits: solution.map(|_| 0), marks };
        let solution = solution.cells();
        for (cell, &mark) in puzzle.marks().cells().iter().enumerate() {
            budget.spend(4)?;
            if (1..=9).contains(&mark) || is_entered(cell) {
                position.place(cell, solution[cell]);
            }
        }
        let mut tutor = Self {
            pencil: position.marks.clone(),
            position,
            solution,
            easy: BinaryHeap::new(),
            level: Level::Easy,
            settled: VecDeque::new(),
        };
        (0..solution.len()).try_for_each(|cell| tutor.offer(cell))?;
        Ok(tutor)
    }

    /// Takes the next step, unless the grid is full.
    pub fn step(&mut self) -> Result<Option<Step>, Interrupted> {
        let Some(argument) = self.next_argument()? else { return Ok(None) };
        let (cell, digit) = (argument.cell, self.solution[argument.cell]);
        let step = wording::step(&self.position, &argument, digit);
        self.pencil.budget.spend(4 * step.message.len())?;
        self.position.place(cell, digit);
        self.pencil.set(cell, only(digit));
        self.pencil.wake_both(cell);
        self.pencil.peers(cell).try_for_each(|peer| self.offer(peer))?;
        Ok(Some(step))
    }

    fn offer(&mut self, cell: usize) -> Result<(), Interrupted> {
        if let Some(argument) = self.argue(cell, Level::Easy, 2)? {
            self.easy.push(Reverse((argument.effort(&self.position), cell)));
        }
        Ok(())
    }

    /// An argument of `level` for `cell`, if that is empty, from about `most` runs.
    fn argue(
        &mut self,
        cell: usize,
        level: Level,
        most: usize,
    ) -> Result<Option<Argument>, Interrupted> {
        let digit = only(self.solution[cell]);
        let marks = if level == Level::Expert { self.pencil.cells[cell] } else { digit };
        if level == Level::Expert
            && let Some(totals) = self.position.by_totals(cell, 2 * most)?
        {
            Ok(Some(totals))
        } else if self.position.is_empty(cell) && marks.count_ones() <= MOST_TRIED {
            self.position.by_proofs(cell, digit, marks, level, most)
        } else {
            Ok(None)
        }
    }

    fn next_argument(&mut self) -> Result<Option<Argument>, Interrupted> {
        while let Some(Reverse((_, cell))) = self.easy.pop() {
            if let Some(argument) = self.argue(cell, Level::Easy, 2)? {
                return Ok(Some(argument));
            }
        }
        for level in [Level::Medium, Level::Hard] {
            if level > self.level {
                self.level = level;
                self.pencil.wake_all();
            }
            self.pencil.propagate(self.level.technique())?;
            self.settled.extend(self.pencil.take_settled());
            let filled = self.settled.iter().take_while(|&&cell| !self.position.is_empty(cell));
            self.settled.drain(..filled.count());
            let cells = Vec::from_iter(self.settled.iter().copied().take(SETTLED_COMPARED));
            if !cells.is_empty() {
                return self.least(&cells, self.level, usize::MAX);
            }
        }
        let cells = Vec::from_iter(self.pencil.open_cells().take(EMPTY_COMPARED));
        let Some(&cell) = cells.first() else { return Ok(None) };
        self.pencil.budget.spend(cell)?;
        if let Some(argument) = self.least(&cells, Level::Expert, WIDEST_TRIAL)? {
            return Ok(Some(argument));
        }
        let runs = self.position.reach(&self.pencil.runs.through(cell), cell, usize::MAX)?;
        Ok(Some(Argument { cell, technique: Technique::Search, runs, proofs: Vec::new() }))
    }

    /// The easiest argument for any of `cells`, within the fewest runs that give one.
    fn least(
        &mut self,
        cells: &[usize],
        level: Level,
        widest: usize,
    ) -> Result<Option<Argument>, Interrupted> {
        let mut arguments = Vec::new();
        let mut most = 2;
        while arguments.is_empty() && most <= widest {
            for &cell in cells {
                arguments.extend(self.argue(cell, level, most)?);
            }
            most *= 3;
        }
        Ok(arguments.into_iter().min_by_key(|argument| argument.effort(&self.position)))
    }
}
