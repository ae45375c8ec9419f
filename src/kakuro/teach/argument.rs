//! The ways to argue for a digit from the few runs that are nearest to its cell.

use std::cmp::Reverse;

use super::position::Position;
use super::proof::{Goal, Proof};
use super::{Level, Technique};
use crate::Interrupted;
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{Domain, LONGEST, UNCLUED};

pub struct Argument {
    pub cell: usize,
    pub technique: Technique,
    /// The runs that it rests on, once for each time that one is used.
    pub runs: Vec<u32>,
    /// One for the digit; or, in a trial, one for the cell's marks and one against each wrong mark.
    pub proofs: Vec<Proof>,
}

impl Argument {
    /// What it asks of a person: its level, and then its runs, the fewer and fuller the better.
    pub fn effort(&self, position: &Position<'_>) -> (Level, usize) {
        let runs = self.runs.iter().map(|&run| LONGEST + position.empty_cells(run).count());
        (self.technique.level(), runs.sum())
    }
}

impl Position<'_> {
    /// Finds `digit` in `cell` by the techniques of `level`, on up to `most` runs around it. They
    /// narrow the cell to `marks`, and show that any but `digit` leads to a contradiction.
    pub fn by_proofs(
        &mut self,
        cell: usize,
        digit: Domain,
        marks: Domain,
        level: Level,
        most: usize,
    ) -> Result<Option<Argument>, Interrupted> {
        let mut own = self.marks.runs.through(cell);
        // The run with fewer empty cells is revised first, as it may be enough.
        own.sort_by_key(|&run| Reverse(self.empty_cells(run).count()));
        let around = self.reach(&own, cell, most)?;
        let refutations = bits(marks & !digit).map(|bit| Goal::Refutes(1 << bit));
        let goals = [Goal::Holds(marks)].into_iter().chain(refutations);
        let proofs = goals.map(|goal| Proof::find(&mut self.marks, &around, level, cell, goal));
        let Some(proofs) = proofs.collect::<Result<Option<Vec<_>>, _>>()? else { return Ok(None) };
        let deductions = proofs.iter().flat_map(|proof| &proof.deductions);
        let runs = Vec::from_iter(deductions.clone().map(|deduction| deduction.run));
        let technique = match runs[..] {
            _ if marks != digit => Technique::Trial,
            [only] if self.empty_cells(only).count() == 1 => Technique::LastCell,
            _ => deductions.map(|each| each.technique).fold(Technique::DigitSets, Ord::max),
        };
        Ok(Some(Argument { cell: proofs[0].cell, technique, runs, proofs }))
    }

    /// Finds a region that meets the rest of the grid only in `cell`, whose digit is then the
    /// difference of the region's across and down totals.
    pub fn by_totals(&self, cell: usize, most: usize) -> Result<Option<Argument>, Interrupted> {
        let [across, down] = self.marks.runs.through(cell);
        for (inside, outside) in [(across, down), (down, across)] {
            let runs = self.reach(&[inside], cell, most)?;
            let counts = |&run: &u32| run != outside && self.marks.sums[run as usize] != UNCLUED;
            if runs.len() < most && runs.iter().all(counts) {
                let technique = Technique::Totals;
                return Ok(Some(Argument { cell, technique, runs, proofs: Vec::new() }));
            }
        }
        Ok(None)
    }
}
