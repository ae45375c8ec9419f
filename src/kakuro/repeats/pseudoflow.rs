//! Moves as much excess as can be moved, by Hochbaum's pseudoflow algorithm (Operations Research
//! 56, 2008).
//!
//! The runs form a forest in which only roots hold an excess or a deficit. A root with excess
//! looks through its tree for an arc to another tree, hangs its own from there, and pushes the
//! excess towards the new root. Wherever an arc fills on the way, the tree splits.
//!
//! A run's *label* is at most its distance to a *sink*: a deficit, or a run without a clue. Labels
//! never fall from a root to its leaves, so a label below the root's belongs to another tree.
//! Children are not listed: they turn up in the scan for arcs.
//!
//! Every so often the forest is felled and the labels are made exact, which also drops the excess
//! that can reach no sink. The pauses grow, so the worst case stays that of the generic algorithm,
//! `O(runs^2 * cells)`.

use std::collections::VecDeque;
use std::hint::select_unpredictable as select;
use std::mem::replace;

use super::network::{Network, filled};
use super::residual::{Arc, BLOCK, Residual, SPAN};
use crate::{Budget, Direction, Interrupted};

const NONE: u32 = u32::MAX;
/// Stands for the room of an arc from a parent to its child, which follows from its twin's.
const TO_CHILD: i32 = 15;
/// For each room, how far above the head of an arc a label must be for the scan to stop there.
const RISES: [u64; 16] = [NONE as u64, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0];
/// The search for labels takes this many runs through each of its stages, so that their cache
/// misses overlap.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
struct Node {
    /// The arc to its parent.
    up: u32,
    /// Its arcs before this one lead neither to a lower label nor to a child of the same label.
    current: u32,
}

struct Forest {
    graph: Residual,
    labels: Vec<u32>,
    nodes: Vec<Node>,
    /// The roots with excess. New ones go first, being in the cache; relabelled ones go last, so
    /// that excess with no way out holds nothing up.
    active: VecDeque<u32>,
}

/// Afterwards no excess can reach a sink, whichever direction is raising.
pub(super) fn balance(network: &mut Network, budget: &Budget) -> Result<(), Interrupted> {
    let count = network.run_count();
    for raising in [Direction::Across, Direction::Down] {
        if network.unmet().any(|run| network.sign(run, raising) * network.lack(run) > 0) {
            let mut forest = Forest {
                graph: Residual::new(network, raising, budget)?,
                labels: filled(0, count, budget)?,
                nodes: filled(Node { up: NONE, current: 0 }, count, budget)?,
                active: VecDeque::new(),
            };
            forest.drain(budget)?;
            forest.graph.apply(network, raising, budget)?;
        }
        // Runs without a clue can give as well as take, which is what the second direction is for.
        if (0..count).all(|run| network.is_clued(run)) {
            break;
        }
    }
    Ok(())
}

impl Forest {
    fn drain(&mut self, budget: &Budget) -> Result<(), Interrupted> {
        // At first, the work between two fellings takes about twice as long as one of them.
        let mut period = self.graph.arcs.len() as u64;
        loop {
            self.fell(budget)?;
            if !self.active.is_empty() {
                self.relabel(budget)?;
                self.active.retain(|&run| self.labels[run as usize] != NONE);
            }
            if self.active.is_empty() {
                return Ok(());
            }
            let until = budget.spent() + period;
            period += period / 8;
            while budget.spent() < until
                && let Some(root) = self.active.pop_front()
            {
                self.advance(root as usize, budget)?;
            }
        }
    }

    /// Makes each run a tree.
    fn fell(&mut self, budget: &Budget) -> Result<(), Interrupted> {
        self.active.clear();
        for run in 0..self.nodes.len() {
            budget.spend(1)?;
            let first = Node { up: NONE, current: self.graph.arcs_of(run).start as u32 };
            let up = replace(&mut self.nodes[run], first).up;
            if up != NONE {
                self.disown(run, up as usize);
            }
            self.active.extend((self.graph.excess[run] > 0).then_some(run as u32));
        }
        Ok(())
    }

    /// Lets the run at the head of `up` forget its child.
    fn disown(&mut self, child: usize, up: usize) {
        self.graph.set_twin(child, up, SPAN - self.graph.arcs[up].room());
    }

    /// Labels the runs by a breadth-first search back from the sinks, as far as the active ones.
    fn relabel(&mut self, budget: &Budget) -> Result<(), Interrupted> {
        let (graph, labels) = (&self.graph, &mut self.labels[..]);
        let mut level = Vec::with_capacity(labels.len());
        level.extend((0..labels.len() as u32).filter(|&run| graph.excess[run as usize] < 0));
        labels.fill(NONE);
        level.iter().for_each(|&run| labels[run as usize] = 0);
        let mut next_level = Vec::with_capacity(labels.len());
        let (mut found, mut heads) = (Vec::new(), Vec::new());
        let (mut label, mut unreached) = (1, self.active.iter().peekable());
        while !level.is_empty() {
            for batch in level.chunks(BATCH) {
                for &run in batch {
                    let arcs = graph.arcs_of(run as usize);
                    let len = found.len() + arcs.len();
                    // Whole blocks spare a branch on the length of the run.
                    for start in arcs.step_by(BLOCK) {
                        found.extend_from_slice(&graph.arcs[start..][..BLOCK]);
                    }
                    found.truncate(len);
                }
                budget.spend(found.len() + 1)?;
                heads.extend(found.iter().map(|arc| {
                    let is_new = (arc.room() < SPAN) & (labels[arc.head()] == NONE);
                    select(is_new, arc.head() as u32, NONE)
                }));
                found.clear();
                keep(&mut heads, |run| run != NONE);
                keep(&mut heads, |run| replace(&mut labels[run as usize], label) == NONE);
                next_level.append(&mut heads);
            }
            label += 1;
            while unreached.next_if(|&&run| labels[run as usize] != NONE).is_some() {}
            if unreached.peek().is_none() {
                // The rest are at least this far away.
                labels.iter_mut().for_each(|known| *known = label.min(*known));
                break;
            }
            level.clear();
            (level, next_level) = (next_level, level);
        }
        Ok(())
    }

    /// Merges the tree of `root` into another, or else raises the label of all that share the root's.
    fn advance(&mut self, root: usize, budget: &Budget) -> Result<(), Interrupted> {
        let (label, mut run) = (self.labels[root], root);
        loop {
            let (all, node) = (self.graph.arcs_of(run), self.nodes[run]);
            let unscanned = &self.graph.arcs[node.current as usize..all.end];
            let found = unscanned.iter().position(|arc| {
                u64::from(self.labels[arc.head()]) + RISES[arc.room() as usize] <= label.into()
            });
            budget.spend(found.unwrap_or(unscanned.len()) + 1)?;
            if let Some(passed) = found {
                let (arc, index) = (unscanned[passed], node.current + passed as u32);
                self.nodes[run].current = index;
                if arc.room() != TO_CHILD {
                    self.hang(run, index);
                    return budget.spend(self.push(root));
                }
                self.nodes[run].current += 1;
                run = arc.head();
            } else {
                (self.labels[run], self.nodes[run].current) = (label + 1, all.start as u32);
                if run == root {
                    self.active.push_back(root as u32);
                    return Ok(());
                }
                run = self.graph.arcs[node.up as usize].head();
            }
        }
    }

    /// Turns the tree of `run` so that it hangs from the arc `up`.
    fn hang(&mut self, mut run: usize, mut up: u32) {
        loop {
            self.graph.set_twin(run, up as usize, TO_CHILD);
            let old = replace(&mut self.nodes[run].up, up);
            if old == NONE {
                return;
            }
            // Its parent becomes its child, which the scan may have passed.
            self.nodes[run].current = self.graph.arcs_of(run).start as u32;
            self.disown(run, old as usize);
            (run, up) = (self.graph.arcs[old as usize].head(), self.graph.twins[old as usize]);
        }
    }

    /// Pushes the excess of `run` up its tree, and returns the number of steps.
    fn push(&mut self, mut run: usize) -> usize {
        let (mut amount, mut steps) = (replace(&mut self.graph.excess[run], 0), 1);
        while amount > 0 && self.nodes[run].up != NONE {
            let up = self.nodes[run].up as usize;
            let arc = self.graph.arcs[up];
            self.graph.arcs[up] = Arc::new(arc.head(), (arc.room() - amount).max(0));
            if amount > arc.room() {
                self.graph.excess[run] = amount - arc.room();
                (self.nodes[run].up, amount) = (NONE, arc.room());
                self.disown(run, up);
                self.active.push_front(run as u32);
            }
            (run, steps) = (arc.head(), steps + 1);
        }
        self.graph.excess[run] += amount;
        if (1..=amount).contains(&self.graph.excess[run]) {
            self.active.push_front(run as u32);
        }
        steps
    }
}

/// Like `retain`, but with no branch on the outcome.
fn keep(runs: &mut Vec<u32>, mut is_kept: impl FnMut(u32) -> bool) {
    let (slots, mut kept) = (&mut runs[..], 0);
    for next in 0..slots.len() {
        let run = slots[next];
        slots[kept] = run;
        kept += usize::from(is_kept(run));
    }
    runs.truncate(kept);
}
