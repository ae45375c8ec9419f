//! A bipartite graph and a matching in it, in flat arrays.

use crate::{Budget, Interrupted};

/// The mate of a free node. It leaves the top bit for a search's marks.
pub const FREE: u32 = u32::MAX >> 1;

/// For each node of one side, its neighbours on the other. Every node has at least one.
#[derive(Debug)]
pub struct Adjacency {
    /// The neighbours of node `n` are `targets[starts[n]..starts[n + 1]]`.
    pub starts: Vec<u32>,
    pub targets: Vec<u32>,
    /// How many nodes the other side has.
    pub target_count: usize,
}

impl Adjacency {
    pub fn nodes(&self) -> std::ops::Range<u32> {
        0..self.starts.len() as u32 - 1
    }

    #[inline(always)]
    pub fn of(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.targets[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// The same edges, listed from the other side.
    pub fn reversed(&self, budget: &Budget) -> Result<Self, Interrupted> {
        // Shifted by one, so that filling the lists leaves each start in its place.
        let mut starts = vec![0u32; self.target_count + 2];
        self.targets.iter().for_each(|&target| starts[target as usize + 2] += 1);
        (2..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut targets = vec![0; self.targets.len()];
        for node in self.nodes() {
            budget.spend(self.of(node).len())?;
            for &target in self.of(node) {
                let next = &mut starts[target as usize + 1];
                targets[*next as usize] = node;
                *next += 1;
            }
        }
        starts.pop();
        Ok(Self { starts, targets, target_count: self.nodes().len() })
    }
}

/// The edges of a matching, as (mate, node).
pub fn pairs(mates: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    mates.iter().copied().zip(0..).filter(|&(left, _)| left != FREE)
}

/// The same matching from the other side: each left node's mate.
pub fn mates_of_left(mates: &[u32], left_count: usize) -> Vec<u32> {
    let mut of_left = vec![FREE; left_count];
    pairs(mates).for_each(|(left, right)| of_left[left as usize] = right);
    of_left
}
