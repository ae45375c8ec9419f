//! The ways to argue for a digit from the few runs that are nearest to its cell.

use std::cmp::Reverse;

use super::position::Position;
use super::proof::{Goal, Proof, prove};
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
        let runs = self.runs.iter().map(|&run| LONGEST + position.count_empty(run));
        (self.technique.level(), runs.sum())
    }
}

impl Position<'_> {
    /// Up to `most` runs around `cell`. Of its own two, the one with fewer empty cells is second.
    pub fn surroundings(&mut self, cell: usize, most: usize) -> Result<Vec<u32>, Interrupted> {
        let mut runs = self.marks.runs.through(cell);
        runs.sort_by_key(|&run| Reverse(self.count_empty(run)));
        self.reach(&runs, cell, most)
    }

    /// Finds `digit` in `cell` by the techniques of `level`, or another digit on the way to it.
    pub fn by_deduction(
        &mut self,
        cell: usize,
        digit: Domain,
        level: Level,
        most: usize,
    ) -> Result<Option<Argument>, Interrupted> {
        let runs = self.surroundings(cell, most)?;
        Ok(prove(self, &runs, level, cell, Goal::Holds(digit))?.map(|proof| {
            let technique = match &proof.deductions[..] {
                [only] if self.count_empty(only.run) == 1 => Technique::LastCell,
                all => all.iter().map(|each| each.technique).fold(Technique::DigitSets, Ord::max),
            };
            Argument {
                cell: proof.cell,
                technique,
                runs: proof.runs().collect(),
                proofs: vec![proof],
            }
        }))
    }

    /// Finds `digit` in `cell` by showing that each of its other `marks` leads to a contradiction.
    pub fn by_trial(
        &mut self,
        cell: usize,
        digit: Domain,
        marks: Domain,
        most: usize,
    ) -> Result<Option<Argument>, Interrupted> {
        let runs = self.surroundings(cell, most)?;
        let refutations = bits(marks & !digit).map(|bit| Goal::Refutes(1 << bit));
        let goals = [Goal::Holds(marks)].into_iter().chain(refutations);
        let proofs = goals.map(|goal| prove(self, &runs, Level::Hard, cell, goal));
        Ok(proofs.collect::<Result<Option<Vec<_>>, _>>()?.map(|proofs| {
            let runs = proofs.iter().flat_map(Proof::runs).collect();
            Argument { cell, technique: Technique::Trial, runs, proofs }
        }))
    }

    /// Finds a region that meets the rest of the grid only in `cell`, whose digit is then the
    /// difference of the region's across and down totals.
    pub fn by_totals(&mut self, cell: usize, most: usize) -> Result<Option<Argument>, Interrupted> {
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
