//! What a maximum matching says about all the others (Dulmage and Mendelsohn, 1958).
//!
//! Two maximum matchings differ by alternating cycles, and by alternating paths that start at a
//! free node. Each question here takes linear time.

use std::mem::replace;

use super::adjacency::{Adjacency, FREE, mates_of_left, pairs};
use crate::cycles::{self, Arc, NONE, Report};
use crate::{Budget, Interrupted};

/// A graph with a maximum matching.
pub struct Decomposition<'g> {
    pub edges: &'g Adjacency,
    pub mates: &'g [u32],
}

impl Decomposition<'_> {
    /// Which left nodes some maximum matching leaves free: those that an alternating path reaches
    /// from a free one. A smallest vertex cover takes the right end of each of their matched edges,
    /// and the left end of every other.
    pub fn spare(&self, budget: &Budget) -> Result<Vec<bool>, Interrupted> {
        let mut spare = vec![false; self.edges.nodes().len()];
        let mut pending = Vec::new();
        for root in self.free_left() {
            spare[root as usize] = true;
            pending.push(root);
            while let Some(left) = pending.pop() {
                budget.spend(self.edges.of(left).len())?;
                let onward = self.edges.of(left).iter().map(|&right| self.mates[right as usize]);
                pending.extend(onward.filter(|&next| !replace(&mut spare[next as usize], true)));
            }
        }
        Ok(spare)
    }

    /// Another maximum matching, if there is one.
    pub fn alternative(&self, budget: &Budget) -> Result<Option<Vec<u32>>, Interrupted> {
        let mut other = self.mates.to_vec();
        match self.free_left().next() {
            Some(left) => other[self.edges.of(left)[0] as usize] = left,
            None => {
                self.cycles(&[], Report::OneCycle, |left, right| other[right] = left, budget)?
            }
        }
        Ok((other != self.mates).then_some(other))
    }

    /// The edges that are in every maximum matching.
    pub fn forced(&self, budget: &Budget) -> Result<Vec<u32>, Interrupted> {
        let spare = self.spare(budget)?;
        let mut forced = self.mates.to_vec();
        for (_, right) in pairs(self.mates).filter(|&(left, _)| spare[left as usize]) {
            forced[right as usize] = FREE;
        }
        self.cycles(&spare, Report::AllCycles, |_, right| forced[right] = FREE, budget)?;
        Ok(forced)
    }

    fn free_left(&self) -> impl Iterator<Item = u32> {
        let of_left = mates_of_left(self.mates, self.edges.nodes().len());
        self.edges.nodes().filter(move |&left| of_left[left as usize] == FREE)
    }

    /// Calls `found` with a new mate for each right node on the alternating cycles. A path to a
    /// free right node counts as one: a *sink* holds all of those, and may take any other instead.
    fn cycles(
        &self,
        skipped: &[bool],
        report: Report,
        mut found: impl FnMut(u32, usize),
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        let sink = self.edges.nodes().end;
        let all_right: Vec<u32> = (0..self.mates.len() as u32).collect();
        let arcs_of = |tail| {
            let neighbours = match skipped.get(tail as usize) {
                Some(true) => &[],
                _ if tail == sink => &all_right[..],
                _ => self.edges.of(tail),
            };
            neighbours.iter().filter_map(move |&id| {
                let head = self.mates[id as usize].min(sink);
                (head != tail).then_some(Arc { tail, head, id, twin: NONE })
            })
        };
        let take =
            |arc: Arc| found(if arc.tail == sink { FREE } else { arc.tail }, arc.id as usize);
        cycles::search(sink as usize + 1, arcs_of, report, take, budget)
    }
}
