//! Finds the next digit that needs the least.
//!
//! Easy digits wait in a heap, which each placed digit updates. Only when it is empty are pencil
//! marks made, once for the whole grid. They show which cells can be found, and in what order. The
//! first few of those are argued afresh from ever wider surroundings, and the least effort wins. So
//! the work for a step depends on its surroundings, and not on the size of the grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::argument::Argument;
use super::marks::{Change, Marks};
use super::position::Position;
use super::{Level, Step, Technique, wording};
use crate::kakuro::classic::digits::{is_open, only};
use crate::kakuro::runs::Runs;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Interrupted};

/// How many changes of pencil marks are searched for cells to compare.
const CHANGES_COMPARED: usize = 256;
/// How many empty cells are compared for an expert step: most of a newspaper's.
const CELLS_COMPARED: usize = 128;
/// The most runs in an expert step that is spelt out.
const WIDEST_TRIAL: usize = 64;
/// A cell is tried only if it has at most this many marks.
const MOST_TRIED: u32 = 3;

pub struct Tutor<'a> {
    position: Position<'a>,
    solution: &'a [u8],
    /// The easy cells, by their effort and then by when they were offered: of two equal steps, the
    /// one that the last digit opened comes first.
    easy: BinaryHeap<(Reverse<usize>, usize, Reverse<usize>)>,
    steps_taken: usize,
    /// What the techniques of `level` find, as far as they have been needed.
    pencil: Marks<'a>,
    level: Level,
    /// No earlier change in the trail of `pencil` settles an empty cell.
    first_change: usize,
    /// No earlier cell is empty.
    first_cell: usize,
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
        let mut position = Position {
            puzzle,
            digits: solution.map(|_| 0),
            marks: Marks::new(puzzle, runs, budget),
            is_reached: vec![false; runs.all().len()],
        };
        let solution = solution.cells();
        for (cell, &mark) in puzzle.marks().cells().iter().enumerate() {
            budget.spend(4)?;
            if (1..=9).contains(&mark) || is_entered(cell) {
                position.place(cell, solution[cell]);
            }
        }
        // One sweep settles every easy cell, and a few others.
        let mut pencil = position.marks.clone();
        pencil.wake_all();
        pencil.sweep(Technique::DigitSets)?;
        pencil.wake_all();
        let mut tutor = Self {
            pencil,
            position,
            solution,
            easy: BinaryHeap::new(),
            steps_taken: 0,
            level: Level::Medium,
            first_change: 0,
            first_cell: 0,
        };
        for cell in 0..solution.len() {
            if !is_open(tutor.pencil.cells[cell]) {
                tutor.offer(cell)?;
            }
        }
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
        self.steps_taken += 1;
        self.pencil.peers(cell).try_for_each(|peer| self.offer(peer))?;
        Ok(Some(step))
    }

    fn easy_argument(&mut self, cell: usize) -> Result<Option<Argument>, Interrupted> {
        if !self.position.is_empty(cell) {
            return Ok(None);
        }
        self.position.by_deduction(cell, only(self.solution[cell]), Level::Easy, 2)
    }

    fn offer(&mut self, cell: usize) -> Result<(), Interrupted> {
        if let Some(argument) = self.easy_argument(cell)? {
            let (_, effort) = argument.effort(&self.position);
            self.easy.push((Reverse(effort), self.steps_taken, Reverse(cell)));
        }
        Ok(())
    }

    fn next_argument(&mut self) -> Result<Option<Argument>, Interrupted> {
        while let Some((_, _, Reverse(cell))) = self.easy.pop() {
            if let Some(argument) = self.easy_argument(cell)? {
                return Ok(Some(argument));
            }
        }
        let cells = self.next_settled()?;
        if !cells.is_empty() {
            return self.least(&cells, usize::MAX, |tutor, cell, most| {
                tutor.position.by_deduction(cell, only(tutor.solution[cell]), tutor.level, most)
            });
        }
        let cells = (self.first_cell..self.solution.len()).filter(|&at| self.position.is_empty(at));
        let cells: Vec<usize> = cells.take(CELLS_COMPARED).collect();
        let Some(&cell) = cells.first() else { return Ok(None) };
        self.first_cell = cell;
        let spelt_out = self.least(&cells, WIDEST_TRIAL, |tutor, cell, most| {
            let (digit, marks) = (only(tutor.solution[cell]), tutor.pencil.cells[cell]);
            match tutor.position.by_totals(cell, 2 * most)? {
                None if marks.count_ones() <= MOST_TRIED => {
                    tutor.position.by_trial(cell, digit, marks, most)
                }
                totals => Ok(totals),
            }
        })?;
        if spelt_out.is_some() {
            return Ok(spelt_out);
        }
        let runs = self.position.surroundings(cell, usize::MAX)?;
        Ok(Some(Argument { cell, technique: Technique::Search, runs, proofs: Vec::new() }))
    }

    /// The first few empty cells that pencil marks settle, at the lowest level that settles any.
    fn next_settled(&mut self) -> Result<Vec<usize>, Interrupted> {
        let is_new =
            |change: &Change| change.settles() && self.position.is_empty(change.cell as usize);
        loop {
            self.pencil.propagate(self.level.technique())?;
            let trail = &self.pencil.trail;
            self.first_change +=
                trail[self.first_change..].iter().take_while(|old| !is_new(old)).count();
            if self.first_change < trail.len() || self.level == Level::Hard {
                let changes = trail[self.first_change..].iter().take(CHANGES_COMPARED);
                return Ok(changes
                    .filter(|new| is_new(new))
                    .map(|new| new.cell as usize)
                    .collect());
            }
            self.level = Level::Hard;
            self.pencil.wake_all();
        }
    }

    /// The easiest argument for any of `cells`, within the fewest runs that give one.
    fn least(
        &mut self,
        cells: &[usize],
        widest: usize,
        argue: impl Fn(&mut Self, usize, usize) -> Result<Option<Argument>, Interrupted>,
    ) -> Result<Option<Argument>, Interrupted> {
        let mut arguments = Vec::new();
        let mut most = 2;
        while arguments.is_empty() && most <= widest {
            for &cell in cells {
                arguments.extend(argue(self, cell, most)?);
            }
            most *= 3;
        }
        Ok(arguments.into_iter().min_by_key(|argument| argument.effort(&self.position)))
    }
}
