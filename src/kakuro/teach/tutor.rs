//! Finds the next digit that needs the least.
//!
//! Easy cells wait in a queue, which each placed digit updates. Only when it is empty are pencil
//! marks made, once for the whole grid. They show which cells can be found, and in what order. The
//! first few of those are argued afresh from ever wider surroundings, and the least effort wins. So
//! the work for a step depends on its surroundings, and not on the size of the grid.

use std::collections::{BTreeSet, VecDeque};

use super::marks::Marks;
use super::position::Position;
use super::proof::Proof;
use super::{Level, Step, Technique, wording};
use crate::kakuro::classic::digits::is_open;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Interrupted};

/// How many of the cells that pencil marks settle are compared, with those filled since.
const SETTLED_COMPARED: usize = 32;
/// How many empty cells are compared for an expert step: most of a newspaper's.
const EMPTY_COMPARED: usize = 128;
/// The most runs in an expert step that is spelt out.
const WIDEST_TRIAL: usize = 64;

pub struct Tutor<'a> {
    position: Position<'a>,
    /// The effort and the cell of each easy step. Some have been taken since.
    easy: BTreeSet<(usize, usize)>,
    /// The hardest level that the pencil marks have needed.
    level: Level,
    /// The cells that they have settled, in that order. Some have been filled since.
    settled: VecDeque<usize>,
}

impl<'a> Tutor<'a> {
    /// Starts with the givens of `solution` placed, and the cells for which `is_entered` holds.
    pub fn new(
        puzzle: &Puzzle,
        solution: &'a Digits,
        is_entered: impl Fn(usize) -> bool,
        budget: &'a Budget,
    ) -> Result<Self, Interrupted> {
        let marks = Marks::new(puzzle, budget)?;
        let mut position = Position {
            solution: solution.cells(),
            digits: solution.map(|_| 0),
            pencil: marks.clone(),
            marks,
        };
        for (cell, &mark) in puzzle.marks().cells().iter().enumerate() {
            budget.spend(4)?;
            if (1..=9).contains(&mark) || is_entered(cell) {
                position.place(cell);
            }
        }
        let mut tutor =
            Self { position, easy: BTreeSet::new(), level: Level::Easy, settled: VecDeque::new() };
        (0..solution.cells().len()).try_for_each(|cell| tutor.offer(cell))?;
        Ok(tutor)
    }

    /// Takes the next step, unless the grid is full.
    pub fn step(&mut self) -> Result<Option<Step>, Interrupted> {
        let Some(proof) = self.next_proof()? else { return Ok(None) };
        let step = wording::step(&mut self.position, &proof)?;
        self.position.marks.budget.spend(4 * step.message.len())?;
        self.position.place(proof.cell());
        self.position.marks.peers(proof.cell()).try_for_each(|peer| self.offer(peer))?;
        Ok(Some(step))
    }

    fn offer(&mut self, cell: usize) -> Result<(), Interrupted> {
        if let Some(proof) = self.position.prove(cell, Level::Easy, 2)? {
            self.easy.insert((self.position.effort(proof.runs()), cell));
        }
        Ok(())
    }

    fn next_proof(&mut self) -> Result<Option<Proof>, Interrupted> {
        let position = &mut self.position;
        while let Some((_, cell)) = self.easy.pop_first() {
            if let Some(proof) = position.prove(cell, Level::Easy, 2)? {
                return Ok(Some(proof));
            }
        }
        for level in [Level::Medium, Level::Hard] {
            if level > self.level {
                self.level = level;
                position.pencil.revise_all(level.technique())?;
            }
            position.pencil.propagate(self.level.technique())?;
            let settling = position.pencil.trail.drain(..).filter(|change| !is_open(change.after));
            self.settled.extend(settling.map(|change| change.cell));
            while self.settled.pop_front_if(|cell| !position.is_empty(*cell)).is_some() {}
            let cells = Vec::from_iter(self.settled.iter().copied().take(SETTLED_COMPARED));
            if !cells.is_empty() {
                return least(position, &cells, self.level, usize::MAX);
            }
        }
        let cells = Vec::from_iter(position.pencil.open_cells().take(EMPTY_COMPARED));
        let Some(&cell) = cells.first() else { return Ok(None) };
        position.marks.budget.spend(cell)?;
        if let Some(proof) = least(position, &cells, Level::Expert, WIDEST_TRIAL)? {
            return Ok(Some(proof));
        }
        let region = position.reach(&position.marks.runs.through(cell), cell, usize::MAX)?;
        Ok(Some(Proof::at_once(cell, region, Technique::Search)))
    }
}

/// The easiest proof for any of `cells`, within the fewest runs that give one.
fn least(
    position: &mut Position<'_>,
    cells: &[usize],
    level: Level,
    widest: usize,
) -> Result<Option<Proof>, Interrupted> {
    let mut proofs = Vec::new();
    let mut most = 2;
    while proofs.is_empty() && most <= widest {
        for &cell in cells {
            proofs.extend(position.prove(cell, level, most)?);
        }
        most *= 3;
    }
    let effort = |proof: &Proof| (proof.technique().level(), position.effort(proof.runs()));
    Ok(proofs.into_iter().min_by_key(effort))
}
