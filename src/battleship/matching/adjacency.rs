//! A bipartite graph and a matching in it, in flat arrays.

use crate::{Budget, Interrupted};

/// The mate of a free node.
pub(super) const FREE: u32 = u32::MAX;

/// How many nodes' neighbours are worth fetching together.
pub(super) const BATCH: usize = 32;

/// For each node of one side, its neighbours on the other. Every node has at least one.
#[derive(Debug)]
pub struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
    target_count: usize,
}

impl Adjacency {
    /// The neighbours of node `n` are `targets[starts[n]..starts[n + 1]]`.
    pub fn new(starts: Vec<u32>, targets: Vec<u32>, target_count: usize) -> Self {
        Self { starts, targets, target_count }
    }

    pub(super) fn nodes(&self) -> std::ops::Range<u32> {
        0..self.starts.len() as u32 - 1
    }

    pub(super) fn target_count(&self) -> usize {
        self.target_count
    }

    pub(super) fn edge_count(&self) -> usize {
        self.targets.len()
    }

    #[inline(always)]
    pub(super) fn of(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.targets[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// Looks up the neighbours of several nodes, and returns how many there are in all. Their cache
    /// misses overlap here, where no branch waits on them.
    #[inline(always)]
    pub(super) fn fetch<'a>(&'a self, nodes: &[u32], lists: &mut [&'a [u32]]) -> usize {
        let (mut total, mut touched) = (0, 0);
        for (list, &node) in lists.iter_mut().zip(nodes) {
            *list = self.of(node);
            total += list.len();
            touched ^= list[0] ^ list[list.len() / 2] ^ list[list.len() - 1];
        }
        std::hint::black_box(touched);
        total
    }

    /// The same edges, listed from the other side.
    pub(super) fn reversed(&self, budget: &Budget) -> Result<Self, Interrupted> {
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
        Ok(Self::new(starts, targets, self.nodes().len()))
    }
}

/// Each node's mate on the other side, or [`FREE`].
#[derive(Clone, Debug)]
pub struct Matching {
    pub(super) of_left: Vec<u32>,
    pub(super) of_right: Vec<u32>,
}

impl Matching {
    pub(super) fn empty(edges: &Adjacency) -> Self {
        Self { of_left: vec![FREE; edges.nodes().len()], of_right: vec![FREE; edges.target_count] }
    }

    /// The edges that `chosen(left, right)` picks, no two of which may share a node.
    pub fn select(
        edges: &Adjacency,
        chosen: impl Fn(u32, u32) -> bool,
        budget: &Budget,
    ) -> Result<Self, Interrupted> {
        let mut matching = Self::empty(edges);
        for left in edges.nodes() {
            budget.spend(edges.of(left).len())?;
            if let Some(&right) = edges.of(left).iter().find(|&&right| chosen(left, right)) {
                matching.join(left, right);
            }
        }
        Ok(matching)
    }

    /// Its edges as (left, right), in order.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(self.of_left.iter().copied()).filter(|&(_, right)| right != FREE)
    }

    /// Leaves their old mates for the caller to see to.
    #[inline(always)]
    pub(super) fn join(&mut self, left: u32, right: u32) {
        self.of_left[left as usize] = right;
        self.of_right[right as usize] = left;
    }

    /// Frees both ends of an edge of the matching.
    pub(super) fn part(&mut self, left: u32, right: u32) {
        self.of_left[left as usize] = FREE;
        self.of_right[right as usize] = FREE;
    }
}
