//! Push-relabel.

use super::graph::{Adjacency, FREE, Matching};
use crate::{Budget, Interrupted};

const NEVER: u32 = 1 << 30;

pub(super) fn finish(
    edges: &Adjacency,
    matching: &mut Matching,
    mut active: Vec<u32>,
    budget: &Budget,
) -> Result<(), Interrupted> {
    let reversed = edges.reversed(budget)?;
    let mut distance = vec![0; edges.target_count()];
    let mut queue = Vec::new();
    while !active.is_empty() {
        queue.clear();
        for (right, (distance, &mate)) in distance.iter_mut().zip(&matching.of_right).enumerate() {
            *distance = NEVER;
            if mate == FREE {
                *distance = 0;
                queue.push(right as u32);
            }
        }
        let mut head = 0;
        while let Some(&right) = queue.get(head) {
            head += 1;
            budget.spend(reversed.of(right).len())?;
            for &left in reversed.of(right) {
                let next = matching.of_left[left as usize];
                if next != FREE && distance[next as usize] == NEVER {
                    distance[next as usize] = distance[right as usize] + 1;
                    queue.push(next);
                }
            }
        }
        let limit = budget.spent() + edges.edge_count() as u64;
        while !active.is_empty() && budget.spent() < limit {
            let mut kept = 0;
            for at in 0..active.len() {
                let left = active[at];
                budget.spend(edges.of(left).len())?;
                let (mut best, mut nearest, mut second) = (0, NEVER, NEVER);
                for &right in edges.of(left) {
                    let here = distance[right as usize];
                    second = second.min(here.max(nearest));
                    if here < nearest {
                        (best, nearest) = (right, here);
                    }
                }
                if nearest < NEVER {
                    let evicted = matching.of_right[best as usize];
                    matching.join(left, best);
                    distance[best as usize] = (second + 1).min(NEVER);
                    if evicted != FREE {
                        matching.of_left[evicted as usize] = FREE;
                        active[kept] = evicted;
                        kept += 1;
                    }
                }
            }
            active.truncate(kept);
        }
    }
    Ok(())
}
