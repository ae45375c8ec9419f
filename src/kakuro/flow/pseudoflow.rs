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
use crate::{Budget, Direction, Interrupted};

const NONE: u32 = u32::MAX;
/// Steps for each cell of the grid, at first. A felling takes two, and loses what the trees knew.
const WORK_BETWEEN_FELLINGS: u64 = 4;

#[derive(Clone, Copy)]
struct Node {
    label: u32,
    /// The cell that joins it to its parent.
    up: u32,
    /// How many of its cells lead neither to a lower label nor to a child of the same label.
    scanned: u32,
}

struct Forest<'n, 'p> {
    network: &'n mut Network<'p>,
    raising: Direction,
    nodes: Vec<Node>,
    /// The roots with excess. New ones go first, being in the cache; relabelled ones go last, so
    /// that excess with no way out holds nothing up.
    active: VecDeque<u32>,
}

/// Afterwards no excess can reach a sink, whichever direction is raising.
pub(super) fn balance(network: &mut Network, budget: &Budget) -> Result<(), Interrupted> {
    let mut period = WORK_BETWEEN_FELLINGS * network.puzzle.sums().len() as u64;
    let nodes = Vec::with_capacity(network.run_count());
    let mut forest = Forest { network, raising: Direction::Across, nodes, active: VecDeque::new() };
    // Runs without a clue can give as well as take, which is what the second direction is for.
    for raising in [Direction::Across, Direction::Down] {
        forest.raising = raising;
        let mut until = 0;
        loop {
            if budget.spent() >= until {
                forest.fell(budget)?;
                until = budget.spent() + period;
                period += period / 4;
            }
            let Some(root) = forest.active.pop_front() else { break };
            forest.advance(root as usize, budget)?;
        }
    }
    Ok(())
}

impl Forest<'_, '_> {
    fn excess(&self, run: usize) -> i32 {
        if self.network.is_clued(run) {
            self.network.sign(run, self.raising) * self.network.lack(run)
        } else {
            i32::MIN
        }
    }

    /// Makes each run a tree, and labels it by a breadth-first search back from the sinks.
    fn fell(&mut self, budget: &Budget) -> Result<(), Interrupted> {
        let (mut queue, mut end, mut sources) =
            (filled(0, self.network.run_count() + 1, budget)?, 0, 0);
        self.active.clear();
        self.nodes.clear();
        for run in 0..self.network.run_count() {
            budget.spend(1)?;
            let excess = self.excess(run);
            self.nodes.push(Node { label: select(excess < 0, 0, NONE), up: NONE, scanned: 0 });
            queue[end] = run as u32;
            end += usize::from(excess < 0);
            sources += usize::from(excess > 0);
        }
        let (mut next, mut label) = (0, 0);
        while self.active.len() < sources {
            let Some(run) = queue[..end].get(next).map(|&run| run as usize) else { return Ok(()) };
            (next, label) = (next + 1, self.nodes[run].label + 1);
            if self.excess(run) > 0 {
                self.active.push_front(run as u32);
            }
            let (sign, crossings) =
                (self.network.sign(run, self.raising), self.network.crossings(run, 0));
            budget.spend(crossings.len())?;
            for (cell, other) in crossings {
                let known = &mut self.nodes[other].label;
                let is_new = (self.network.room(cell, -sign) > 0) & (*known == NONE);
                *known = select(is_new, label, *known);
                queue[end] = other as u32;
                end += usize::from(is_new);
            }
        }
        // The rest are at least this far away.
        self.nodes.iter_mut().for_each(|node| node.label = node.label.min(label));
        Ok(())
    }

    /// Merges the tree of `root` into another, or else raises the label of all that share the root's.
    fn advance(&mut self, root: usize, budget: &Budget) -> Result<(), Interrupted> {
        let (label, mut run) = (self.nodes[root].label, root);
        loop {
            let (sign, scanned) = (self.network.sign(run, self.raising), self.nodes[run].scanned);
            let mut crossings = self.network.crossings(run, scanned);
            let unscanned = crossings.len();
            let found = crossings.find(|&(cell, other)| {
                let node = self.nodes[other];
                (node.label < label) & (self.network.room(cell, sign) > 0)
                    | (node.label == label) & (node.up == cell as u32)
            });
            let passed = unscanned - crossings.len();
            drop(crossings);
            budget.spend(passed + 1)?;
            if let Some((cell, other)) = found {
                self.nodes[run].scanned += passed as u32 - 1;
                if self.nodes[other].label < label {
                    self.hang(run, cell as u32);
                    return budget.spend(self.push(root));
                }
                run = other;
            } else {
                let node = &mut self.nodes[run];
                (node.label, node.scanned) = (label + 1, 0);
                if run == root {
                    self.active.push_back(root as u32);
                    return Ok(());
                }
                run = self.network.crossing(run, node.up as usize);
            }
        }
    }

    /// Turns the tree of `run` so that it hangs from `cell`.
    fn hang(&mut self, mut run: usize, mut cell: u32) {
        loop {
            cell = replace(&mut self.nodes[run].up, cell);
            if cell == NONE {
                return;
            }
            // Its parent becomes its child, which the scan may have passed.
            self.nodes[run].scanned = 0;
            run = self.network.crossing(run, cell as usize);
        }
    }

    /// Pushes the excess of `run` up its tree, and returns the number of steps.
    fn push(&mut self, mut run: usize) -> usize {
        let mut sign = self.network.sign(run, self.raising);
        for steps in 1.. {
            let (cell, excess) = (self.nodes[run].up as usize, sign * self.network.lack(run));
            let (parent, room) = (self.network.crossing(run, cell), self.network.room(cell, sign));
            if excess > room {
                self.nodes[run].up = NONE;
                self.active.push_front(run as u32);
            }
            let amount = excess.min(room);
            self.network.add(cell, sign * amount);
            if amount == 0 || self.nodes[parent].up == NONE {
                if (1..=amount).contains(&self.excess(parent)) {
                    self.active.push_front(parent as u32);
                }
                return steps;
            }
            (run, sign) = (parent, -sign);
        }
        unreachable!()
    }
}
