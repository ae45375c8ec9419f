//! Meets the clues one at a time, at the expense of those not met yet.

use super::network::Network;
use crate::{Budget, Direction, Interrupted};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Settled,
    Seen,
    Stuck,
}

pub(super) struct Sweep {
    states: Vec<State>,
    /// A run, the cell that led to it, and the place here of the run before.
    queue: Vec<[u32; 3]>,
}

impl Sweep {
    pub fn new(network: &Network, is_open: impl Fn(usize) -> bool) -> Self {
        let state = |run| if is_open(run) { State::Open } else { State::Settled };
        Self { states: (0..network.lack.len()).map(state).collect(), queue: Vec::new() }
    }

    pub fn settle(
        &mut self,
        network: &mut Network,
        root: usize,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        if !network.is_clued(root) {
            return Ok(());
        }
        self.states[root] = State::Settled;
        let raising = if network.excess(root, Direction::Across) > 0 {
            Direction::Across
        } else {
            Direction::Down
        };
        while network.lack[root] != 0 && self.states[root] != State::Stuck {
            self.queue.clear();
            self.queue.push([root as u32, 0, 0]);
            self.states[root] = State::Seen;
            let (mut next, mut found) = (0, None);
            while next < self.queue.len() && found.is_none() {
                let run = self.queue[next][0] as usize;
                let sign = network.sign(run, raising);
                for (cell, other) in
                    network.crossings(run).filter(|&(cell, _)| network.room(cell, sign) > 0)
                {
                    budget.spend(1)?;
                    if self.states[other] == State::Open {
                        found = Some((cell, next, sign));
                        break;
                    } else if self.states[other] == State::Settled {
                        self.states[other] = State::Seen;
                        self.queue.push([other as u32, cell as u32, next as u32]);
                    }
                }
                next += 1;
            }
            for step in &self.queue {
                self.states[step[0] as usize] =
                    if found.is_some() { State::Settled } else { State::Stuck };
            }
            let path = std::iter::successors(found, |&(_, at, sign)| {
                (at > 0).then(|| (self.queue[at][1] as usize, self.queue[at][2] as usize, -sign))
            });
            let amount = path
                .clone()
                .map(|(cell, _, sign)| network.room(cell, sign))
                .fold(network.lack[root].abs(), i32::min);
            path.for_each(|(cell, _, sign)| network.add(cell, sign * amount));
        }
        Ok(())
    }
}
