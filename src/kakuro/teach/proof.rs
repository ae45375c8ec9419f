//! Short chains of deductions, each about one run.
//!
//! A few runs are revised in turn until the goal is reached. Each revision, last first, is then
//! dropped if the goal is still reached without it, or else given the easiest technique that
//! will do.

use super::marks::Marks;
use super::{Level, Technique};
use crate::Interrupted;
use crate::kakuro::classic::digits::{Domain, is_open};

#[derive(Clone, Copy)]
pub enum Goal {
    /// The cell holds one of these digits.
    Holds(Domain),
    /// This digit in the cell leads to a contradiction.
    Refutes(Domain),
}

#[derive(Clone, Copy)]
pub struct Deduction {
    pub run: u32,
    pub technique: Technique,
}

/// Applied in order to the marks that the placed digits leave, its deductions reach its goal.
pub struct Proof {
    pub cell: usize,
    pub goal: Goal,
    pub deductions: Vec<Deduction>,
}

impl Proof {
    /// Reaches `goal` by the techniques of `level` on `runs` alone, which come nearest first.
    /// Where the goal is a digit and another cell's is found on the way, the proof is of that one.
    pub fn find(
        marks: &mut Marks<'_>,
        runs: &[u32],
        level: Level,
        cell: usize,
        goal: Goal,
    ) -> Result<Option<Self>, Interrupted> {
        let mut proof = Self { cell, goal, deductions: Vec::new() };
        let mut order = runs.to_vec();
        match goal {
            // Facts flow towards a cell that is to be filled, and away from one that is on trial.
            Goal::Holds(_) => order.reverse(),
            Goal::Refutes(digit) => marks.set(cell, digit),
        }
        let technique = level.technique();
        let mut has_fill = true;
        let mut idle = 0;
        for &run in order.iter().cycle() {
            if !has_fill || proof.is_narrowed(marks) || idle == order.len() {
                break;
            }
            let changes = marks.trail.len();
            has_fill = marks.revise(run, technique)?;
            idle += 1;
            if !has_fill || marks.trail.len() > changes {
                proof.deductions.push(Deduction { run, technique });
                idle = 0;
            }
            if matches!(goal, Goal::Holds(digit) if !is_open(digit) && marks.cells[cell] != digit)
                && let Some(found) = marks.trail[changes..].iter().find(|new| !is_open(new.after))
            {
                (proof.cell, proof.goal) = (found.cell, Goal::Holds(found.after));
            }
        }
        marks.undo();
        if idle == order.len() {
            return Ok(None);
        }
        proof.shorten(marks)?;
        Ok(Some(proof))
    }

    fn shorten(&mut self, marks: &mut Marks<'_>) -> Result<(), Interrupted> {
        for at in (0..self.deductions.len()).rev() {
            let run = self.deductions.remove(at).run;
            if self.is_sound(marks)? {
                continue;
            }
            for technique in Technique::IN_A_RUN {
                self.deductions.insert(at, Deduction { run, technique });
                if self.is_sound(marks)? {
                    break;
                }
                self.deductions.remove(at);
            }
        }
        Ok(())
    }

    fn is_sound(&self, marks: &mut Marks<'_>) -> Result<bool, Interrupted> {
        if let Goal::Refutes(digit) = self.goal {
            marks.set(self.cell, digit);
        }
        let mut has_fill = true;
        for deduction in &self.deductions {
            has_fill &= marks.revise(deduction.run, deduction.technique)?;
        }
        let is_reached = !has_fill || self.is_narrowed(marks);
        marks.undo();
        Ok(is_reached)
    }

    fn is_narrowed(&self, marks: &Marks<'_>) -> bool {
        matches!(self.goal, Goal::Holds(digits) if marks.cells[self.cell] & !digits == 0)
    }
}
