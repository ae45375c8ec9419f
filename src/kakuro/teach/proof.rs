//! Short chains of deductions, each about one run.
//!
//! A few runs are revised until the goal is reached. The revisions are then undone, last first.
//! One is kept only if something later needs it, and then with the weakest technique and the
//! fewest facts that give what is needed, as in a constraint solver's lazy explanations.

use std::collections::BTreeMap;

use super::Technique;
use super::marks::WORK_PER_RUN;
use super::position::Position;
use crate::Interrupted;
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{ANY, Domain, LONGEST};

#[derive(Clone, Copy)]
pub enum Goal {
    /// The cell holds one of these digits.
    Holds(Domain),
    /// This digit in the cell leads to a contradiction.
    Refutes(Domain),
}

/// If each cell of a run holds one of its `premises`, then it holds one of its `conclusions`.
pub struct Deduction {
    pub run: u32,
    pub technique: Technique,
    pub premises: [Domain; LONGEST],
    /// None where the run then has no fill.
    pub conclusions: Option<[Domain; LONGEST]>,
}

/// Each premise comes from an earlier deduction, a placed digit or the digit that is on trial.
pub struct Proof {
    pub cell: usize,
    pub goal: Goal,
    pub deductions: Vec<Deduction>,
}

/// Reaches `goal` by using `technique` on `runs` alone, if that can be done.
pub fn prove(
    position: &mut Position<'_>,
    runs: &[u32],
    technique: Technique,
    cell: usize,
    goal: Goal,
) -> Result<Option<Proof>, Interrupted> {
    let marks = &mut position.marks;
    let mut order = runs.to_vec();
    match goal {
        // Facts flow towards a cell that is to be filled, and away from one that is on trial.
        Goal::Holds(_) => order.reverse(),
        Goal::Refutes(digit) => marks.set(cell, digit),
    }
    // Each run that changed something, with the length of the trail before it did.
    let mut revisions = Vec::new();
    let mut idle = 0;
    for &run in order.iter().cycle() {
        let changes = marks.trail.len();
        if matches!(goal, Goal::Holds(digits) if marks.cells[cell] & !digits == 0) {
            break;
        } else if idle == order.len() {
            marks.undo(0);
            return Ok(None);
        } else if !marks.revise(run, technique)? {
            revisions.push((run, changes));
            break;
        }
        idle += 1;
        if marks.trail.len() > changes {
            revisions.push((run, changes));
            idle = 0;
        }
    }
    let mut proof = Proof { cell, goal, deductions: Vec::new() };
    proof.trace_back(position, &revisions)?;
    position.marks.undo(0);
    Ok(Some(proof))
}

impl Proof {
    fn trace_back(
        &mut self,
        position: &mut Position<'_>,
        revisions: &[(u32, usize)],
    ) -> Result<(), Interrupted> {
        // The digits that a cell must be narrowed to, for the deductions found so far.
        let mut needed = BTreeMap::new();
        if let Goal::Holds(digits) = self.goal {
            needed.insert(self.cell, digits);
        }
        for &(run, changes) in revisions.iter().rev() {
            position.marks.budget.spend(WORK_PER_RUN)?;
            let after = position.marks.of_run(run);
            position.marks.undo(changes);
            let premises = position.marks.of_run(run);
            let mut conclusions = [ANY; LONGEST];
            for (at, cell) in position.marks.cells_of(run).enumerate() {
                if needed.get(&cell).is_some_and(|digits| premises[at] & !digits != 0) {
                    conclusions[at] = needed.remove(&cell).expect("it was found");
                }
            }
            // A revision that changed nothing was recorded only for its contradiction.
            let conclusions = (after != premises).then_some(conclusions);
            if conclusions == Some([ANY; LONGEST]) {
                continue;
            }
            let technique = Technique::Arrangements;
            let mut deduction = Deduction { run, technique, premises, conclusions };
            deduction.weaken(position);
            for (cell, premise) in position.marks.cells_of(run).zip(deduction.premises) {
                *needed.entry(cell).or_insert(ANY) &= premise;
            }
            self.deductions.push(deduction);
        }
        self.deductions.reverse();
        Ok(())
    }
}

impl Deduction {
    /// Takes the easiest technique that will do, and then drops the facts that it does not need.
    /// Those that a placed digit gives are the last to go, as they take no deduction.
    fn weaken(&mut self, position: &Position<'_>) {
        let sum = position.marks.sums[self.run as usize];
        let cells = position.marks.cells_of(self.run);
        let holds = |technique: Technique, mut marks: [Domain; LONGEST]| {
            let has_fill = technique.narrow(&mut marks[..cells.len()], sum);
            self.conclusions.map_or(!has_fill, |conclusions| {
                marks.iter().zip(conclusions).all(|(marks, allowed)| marks & !allowed == 0)
            })
        };
        let easiest = Technique::IN_A_RUN.into_iter().find(|&tried| holds(tried, self.premises));
        self.technique = easiest.expect("the revision used one of them");
        let mut admit = |at: usize, digits: Domain| {
            let mut wider = self.premises;
            wider[at] |= digits;
            if wider != self.premises && holds(self.technique, wider) {
                self.premises = wider;
            }
        };
        let empty = cells.clone().enumerate().filter(|&(_, cell)| position.is_empty(cell));
        for always in [0, ANY] {
            let widest = empty.clone().map(|(at, cell)| (at, position.unused(cell) | always));
            widest.clone().for_each(|(at, digits)| admit(at, digits));
            widest.for_each(|(at, digits)| bits(digits).for_each(|bit| admit(at, 1 << bit)));
        }
    }
}
