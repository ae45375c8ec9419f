//! Short chains of deductions, each about one run.
//!
//! A few runs are revised until the goal is reached. The revisions are then undone, last first.
//! One is kept only if something later needs it, and then with the weakest technique and the
//! fewest facts that give what is needed, as in a constraint solver's lazy explanations.

use std::collections::BTreeMap;

use super::position::Position;
use super::{Level, Technique};
use crate::Interrupted;
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{ANY, Domain, LONGEST, is_open};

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

impl Proof {
    pub fn runs(&self) -> impl Iterator<Item = u32> {
        self.deductions.iter().map(|deduction| deduction.run)
    }
}

/// Reaches `goal` by the techniques of `level` on `runs` alone, nearest first, if that can be done.
/// Where the goal is a digit and another cell's is found on the way, the proof is of that one.
pub fn prove(
    position: &mut Position<'_>,
    runs: &[u32],
    level: Level,
    mut cell: usize,
    mut goal: Goal,
) -> Result<Option<Proof>, Interrupted> {
    let marks = &mut position.marks;
    let mut order = runs.to_vec();
    match goal {
        // Facts flow towards a cell that is to be filled, and away from one that is on trial.
        Goal::Holds(_) => order.reverse(),
        Goal::Refutes(digit) => marks.set(cell, digit),
    }
    // Each run that changed something or failed, with the length of the trail before it did.
    let mut revisions = Vec::new();
    let mut idle = 0;
    for &run in order.iter().cycle() {
        let changes = marks.trail.len();
        if matches!(goal, Goal::Holds(digits) if marks.cells[cell] & !digits == 0) {
            break;
        } else if idle == order.len() {
            marks.undo(0);
            return Ok(None);
        } else if !marks.revise(run, level.technique())? {
            revisions.push((run, changes));
            break;
        }
        idle += 1;
        if marks.trail.len() > changes {
            revisions.push((run, changes));
            idle = 0;
        }
        if matches!(goal, Goal::Holds(digit) if !is_open(digit) && marks.cells[cell] != digit)
            && let Some(found) = marks.trail[changes..].iter().find(|change| change.settles())
        {
            (cell, goal) = (found.cell as usize, Goal::Holds(found.after));
        }
    }
    let deductions = trace_back(position, &revisions, cell, goal);
    position.marks.undo(0);
    Ok(Some(Proof { cell, goal, deductions }))
}

fn trace_back(
    position: &mut Position<'_>,
    revisions: &[(u32, usize)],
    cell: usize,
    goal: Goal,
) -> Vec<Deduction> {
    // The digits that each cell must be narrowed to, for the deductions found so far.
    let mut needed = BTreeMap::new();
    if let Goal::Holds(digits) = goal {
        needed.insert(cell, digits);
    }
    let mut deductions = Vec::new();
    for &(run, changes) in revisions.iter().rev() {
        let has_fill = position.marks.trail.len() > changes;
        position.marks.undo(changes);
        let premises = position.marks.of_run(run);
        let mut conclusions = [ANY; LONGEST];
        for (at, cell) in position.marks.cells_of(run).enumerate() {
            if needed.get(&cell).is_some_and(|digits| premises[at] & !digits != 0) {
                conclusions[at] = needed.remove(&cell).expect("it was found");
            }
        }
        if has_fill && conclusions == [ANY; LONGEST] {
            continue;
        }
        let deduction =
            Deduction::weakest(position, run, premises, has_fill.then_some(conclusions));
        for (cell, premise) in position.marks.cells_of(run).zip(deduction.premises) {
            *needed.entry(cell).or_insert(ANY) &= premise;
        }
        deductions.push(deduction);
    }
    deductions.reverse();
    deductions
}

impl Deduction {
    /// Takes the easiest technique that will do, and then drops the facts that it does not need.
    /// Those that a placed digit gives are the last to go, as they take no deduction.
    fn weakest(
        position: &Position<'_>,
        run: u32,
        mut premises: [Domain; LONGEST],
        conclusions: Option<[Domain; LONGEST]>,
    ) -> Self {
        let cells = position.marks.cells_of(run);
        let follows = |technique: Technique, mut marks: [Domain; LONGEST]| {
            let sum = position.marks.sums[run as usize];
            let has_fill = technique.narrow(&mut marks[..cells.len()], sum);
            conclusions.map_or(!has_fill, |conclusions| {
                marks.iter().zip(conclusions).all(|(marks, allowed)| marks & !allowed == 0)
            })
        };
        let technique = Technique::IN_A_RUN.into_iter().find(|&tried| follows(tried, premises));
        let technique = technique.expect("the revision used one of them");
        let mut admit = |at: usize, digits: Domain| {
            let mut wider = premises;
            wider[at] |= digits;
            if wider != premises && follows(technique, wider) {
                premises = wider;
            }
        };
        let empty = cells.clone().enumerate().filter(|&(_, cell)| position.is_empty(cell));
        let unplaced = empty.map(|(at, cell)| {
            let [across, down] = position.marks.runs.through(cell).map(|run| position.placed(run));
            (at, ANY & !across & !down)
        });
        for placed_too in [0, ANY] {
            let widest = unplaced.clone().map(|(at, digits)| (at, digits | placed_too));
            widest.clone().for_each(|(at, digits)| admit(at, digits));
            widest.for_each(|(at, digits)| bits(digits).for_each(|bit| admit(at, 1 << bit)));
        }
        Self { run, technique, premises, conclusions }
    }
}
