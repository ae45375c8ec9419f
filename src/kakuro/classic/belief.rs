//! Guesses a fill that meets nearly every clue, by reinforced belief propagation (Braunstein and
//! Zecchina, "Learning by message passing in networks of discrete synapses", 2006).
//!
//! A run weighs all of its fills by what the crossing runs think of their digits, and tells each
//! cell the odds that result. Sweep by sweep, a cell also leans harder on the digits that it already
//! favours, until each has settled on one. Only exactly rounded arithmetic is used, in a fixed
//! order, so every machine makes the same guess. No answer depends on the guess being good.

use std::array;

use super::digits::{self, Domain, LONGEST};
use super::propagate::{Constraint, Model};
use crate::kakuro::bits::bits;
use crate::{Budget, Direction, Interrupted};

/// Runs are taken in bands of about this many edges, which bounds their memory at 6 MB.
const BAND_EDGES: usize = 1 << 20;
/// No digit weighs less than this, so a cell can change its mind and no product underflows.
const LEAST: f32 = 1e-4;

/// A weight for each digit. The greatest is 1.
type Odds = [f32; 9];

#[derive(Clone, Copy)]
struct Belief {
    /// What its across run and its down run last said.
    heard: [Odds; 2],
    leaning: Odds,
}

impl Belief {
    fn odds(&self) -> Odds {
        scaled(array::from_fn(|bit| self.heard[0][bit] * self.heard[1][bit] * self.leaning[bit]))
    }
}

/// Putting a digit in a cell, as a step between two subsets of a run's digits.
struct Edge {
    from: u16,
    to: u16,
    /// Nine times the cell's place in the run, plus the digit's bit.
    choice: u8,
}

/// A digit for each cell of a consistent network, unless the budget's count passes `until` first.
/// More `sweeps` leave fewer clues unmet.
pub fn guess(
    network: &Model,
    sweeps: usize,
    until: u64,
    budget: &Budget,
) -> Result<Option<Vec<u8>>, Interrupted> {
    let mut beliefs =
        vec![Belief { heard: [[1.0; 9]; 2], leaning: [1.0; 9] }; network.domains.len()];
    let (mut edges, mut band) = (Vec::new(), Vec::new());
    for (number, run) in (0..).zip(&network.runs) {
        let start = edges.len();
        draw(network, run, &mut edges);
        budget.spend(2 * (edges.len() - start))?;
        let side = run.cells().any(|cell| network.through[cell][1] == number);
        band.push((run, usize::from(side), start..edges.len()));
        if edges.len() > BAND_EDGES || number as usize + 1 == network.runs.len() {
            for sweep in 1..=sweeps {
                for (run, side, range) in &band {
                    budget.spend(range.len() / 2 + 8 * run.cells().len())?;
                    tell(
                        run,
                        *side,
                        &edges[range.clone()],
                        sweep as f32 / sweeps as f32,
                        &mut beliefs,
                    );
                }
                if budget.spent() > until {
                    return Ok(None);
                }
            }
            edges.clear();
            band.clear();
        }
    }
    let favourite =
        |odds: Odds| (1..=9).max_by_key(|&digit| odds[usize::from(digit) - 1].to_bits());
    Ok(beliefs.iter().map(|belief| favourite(belief.odds())).collect())
}

/// Adds the edges whose paths are the fills of `run`. They go from node 0 to the last edge's end.
fn draw(network: &Model, run: &Constraint, edges: &mut Vec<Edge>) {
    let domains: Vec<Domain> = run.cells().map(|cell| network.domains[cell]).collect();
    let can_finish = digits::finishing(&domains, run.sum);
    let (mut subsets, mut nodes, mut layer) = (vec![0], [0; 512], 0..1);
    for (place, &domain) in domains.iter().enumerate() {
        for from in layer.clone() {
            for bit in bits(domain & !subsets[from]) {
                let subset: Domain = subsets[from] | 1 << bit;
                if can_finish(place, subset) {
                    // All the whole fills share the one node that no other subset needs.
                    let to = &mut nodes
                        [if place + 1 == domains.len() { 0 } else { usize::from(subset) }];
                    if *to == 0 {
                        *to = subsets.len() as u16;
                        subsets.push(subset);
                    }
                    edges.push(Edge {
                        from: from as u16,
                        to: *to,
                        choice: (9 * place + bit) as u8,
                    });
                }
            }
        }
        layer = layer.end..subsets.len();
    }
}

/// Tells each cell of a run the weight of the fills that give it each digit.
fn tell(run: &Constraint, side: usize, edges: &[Edge], firmness: f32, beliefs: &mut [Belief]) {
    let (mut weights, mut totals) = ([[0.0; 9]; LONGEST], [[0.0; 9]; LONGEST]);
    for (weights, cell) in weights.iter_mut().zip(run.cells()) {
        let Belief { heard, leaning } = &beliefs[cell];
        *weights = array::from_fn(|bit| heard[1 - side][bit] * leaning[bit] + LEAST);
    }
    // The weight of all the paths to each node, and of all those from it.
    let (mut before, mut after) = ([0.0_f32; 512], [0.0_f32; 512]);
    let node = |node: u16| usize::from(node) % 512;
    (before[0], after[edges.last().map_or(0, |edge| node(edge.to))]) = (1e10, 1.0);
    let (weights, flat_totals) = (weights.as_flattened(), totals.as_flattened_mut());
    for &Edge { from, to, choice } in edges {
        before[node(to)] += before[node(from)] * weights[usize::from(choice)];
    }
    for &Edge { from, to, choice } in edges.iter().rev() {
        flat_totals[usize::from(choice)] += before[node(from)] * after[node(to)];
        after[node(from)] += after[node(to)] * weights[usize::from(choice)];
    }
    for (totals, cell) in totals.into_iter().zip(run.cells()) {
        let belief = &mut beliefs[cell];
        belief.heard[side] = scaled(totals);
        if side == Direction::Down as usize {
            belief.leaning = belief.odds().map(|odds| 1.0 - firmness + firmness * odds + LEAST);
        }
    }
}

fn scaled(odds: Odds) -> Odds {
    // Positive floats are ordered as their bits are, which are quicker to compare.
    let greatest = f32::from_bits(
        odds.iter().fold(1e-30_f32.to_bits(), |most, odds| most.max(odds.to_bits())),
    );
    odds.map(|odds| odds / greatest)
}
