//! What a maximum matching says about all the others (Dulmage and Mendelsohn, 1958).
//!
//! Two maximum matchings differ by alternating cycles, and by alternating paths that start at a
//! free node. Each question here takes linear time.

use super::adjacency::{Adjacency, FREE, Matching};
use crate::{Budget, Interrupted};

/// A graph with a maximum matching.
pub struct Decomposition<'g> {
    pub edges: &'g Adjacency,
    pub matching: &'g Matching,
}

impl Decomposition<'_> {
    /// Which left nodes some maximum matching leaves free. A smallest vertex cover takes the right
    /// end of each of their matched edges, and the left end of every other.
    pub fn spare(&self, budget: &Budget) -> Result<Vec<bool>, Interrupted> {
        reached_from_free(self.edges, &self.matching.of_left, &self.matching.of_right, budget)
    }

    /// Another maximum matching, if there is one.
    pub fn alternative(&self, budget: &Budget) -> Result<Option<Matching>, Interrupted> {
        let Matching { of_left, of_right } = self.matching;
        let mut other = self.matching.clone();
        // An edge with a free end can take the place of the matched edge at its other end.
        for left in self.edges.nodes() {
            budget.spend(self.edges.of(left).len())?;
            for &right in self.edges.of(left) {
                match (of_left[left as usize], of_right[right as usize]) {
                    (FREE, rival) => other.part(rival, right),
                    (mate, FREE) => other.part(left, mate),
                    _ => continue,
                }
                other.join(left, right);
                return Ok(Some(other));
            }
        }
        let component = self.cycles(&vec![false; of_left.len()], budget)?;
        let onward = |left: u32| self.within_component(left, &component);
        let Some(mut left) = self.edges.nodes().find(|&left| onward(left).is_some()) else {
            return Ok(None);
        };
        // A walk that stays in its component must come round to a node that it has passed.
        let mut passed = vec![false; of_left.len()];
        while let Some(right) = onward(left) {
            budget.spend(self.edges.of(left).len())?;
            if std::mem::replace(&mut passed[left as usize], true) {
                if other.of_left[left as usize] == right {
                    break;
                }
                other.join(left, right);
            }
            left = of_right[right as usize];
        }
        Ok(Some(other))
    }

    /// The edges that are in every maximum matching.
    pub fn forced(&self, budget: &Budget) -> Result<Matching, Interrupted> {
        let Matching { of_left, of_right } = self.matching;
        let mut on_path = self.spare(budget)?;
        let spare_right =
            reached_from_free(&self.edges.reversed(budget)?, of_right, of_left, budget)?;
        for (left, right) in self.matching.pairs() {
            on_path[left as usize] |= spare_right[right as usize];
        }
        let component = self.cycles(&on_path, budget)?;
        let mut forced = Matching::empty(self.edges);
        for (left, right) in self.matching.pairs() {
            budget.spend(1)?;
            if !on_path[left as usize] && self.within_component(left, &component).is_none() {
                forced.join(left, right);
            }
        }
        Ok(forced)
    }

    /// A neighbour, other than its mate, by which `left` lies on an alternating cycle.
    fn within_component(&self, left: u32, component: &[u32]) -> Option<u32> {
        self.edges.of(left).iter().copied().find(|&right| {
            let next = self.matching.of_right[right as usize];
            next != left && component[next as usize] == component[left as usize]
        })
    }

    /// Labels the left nodes by strong component along alternating paths (Pearce, 2016). Those in
    /// `skip`, which must hold every free one and every neighbour of a free one, share a label.
    fn cycles(&self, skip: &[bool], budget: &Budget) -> Result<Vec<u32>, Interrupted> {
        // A node's rank is 0, then the earliest visit that it can reach, then its final label.
        let mut rank: Vec<u32> = skip.iter().map(|&skip| if skip { u32::MAX } else { 0 }).collect();
        let (mut visits, mut label) = (0, u32::MAX);
        let (mut path, mut unlabelled) = (Vec::new(), Vec::new());
        for root in self.edges.nodes() {
            let mut enter = (rank[root as usize] == 0).then_some(root);
            loop {
                if let Some(left) = enter.take() {
                    budget.spend(self.edges.of(left).len())?;
                    visits += 1;
                    rank[left as usize] = visits;
                    path.push((left, visits, self.edges.of(left)));
                }
                let Some((left, visit, rest)) = path.last_mut() else { break };
                let left = *left as usize;
                while let Some((&right, after)) = rest.split_first() {
                    let next = self.matching.of_right[right as usize];
                    if rank[next as usize] == 0 {
                        enter = Some(next);
                        break;
                    }
                    rank[left] = rank[left].min(rank[next as usize]);
                    *rest = after;
                }
                if enter.is_none() {
                    unlabelled.push(left);
                    if rank[left] == *visit {
                        label -= 1;
                        while let Some(member) = unlabelled.pop_if(|member| rank[*member] >= *visit)
                        {
                            rank[member] = label;
                        }
                    }
                    path.pop();
                }
            }
        }
        Ok(rank)
    }
}

/// The nodes of one side that an alternating path reaches from a free node of that side.
fn reached_from_free(
    edges: &Adjacency,
    mates: &[u32],
    mates_back: &[u32],
    budget: &Budget,
) -> Result<Vec<bool>, Interrupted> {
    let mut reached: Vec<bool> = mates.iter().map(|&mate| mate == FREE).collect();
    let mut pending = Vec::new();
    for root in edges.nodes().filter(|&node| mates[node as usize] == FREE) {
        pending.push(root);
        while let Some(node) = pending.pop() {
            budget.spend(edges.of(node).len())?;
            let onward = edges.of(node).iter().map(|&across| mates_back[across as usize]);
            pending.extend(
                onward.filter(|&next| !std::mem::replace(&mut reached[next as usize], true)),
            );
        }
    }
    Ok(reached)
}
