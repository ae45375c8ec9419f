//! A greedy start and short breadth-first searches, which finish most boards.

use super::graph::{Adjacency, FREE, Matching};
use crate::{Budget, Interrupted};

const RETIRED: u32 = u32::MAX;

pub(super) fn match_nearby(
    edges: &Adjacency,
    budget: &Budget,
) -> Result<(Matching, Vec<u32>), Interrupted> {
    let mut matching = Matching::empty(edges);
    let mut free = Vec::new();
    for left in edges.nodes() {
        budget.spend(edges.of(left).len())?;
        match edges.of(left).iter().find(|&&right| matching.of_right[right as usize] == FREE) {
            Some(&right) => matching.join(left, right),
            None => free.push(left),
        }
    }
    let mut seen = vec![0; edges.target_count()];
    let mut queue: Vec<(u32, u32)> = Vec::new();
    let limit = budget.spent() + 2 * edges.edge_count() as u64;
    let mut stamp = 0;
    'roots: while budget.spent() < limit
        && let Some(root) = free.pop()
    {
        stamp += 1;
        queue.clear();
        queue.push((root, FREE));
        let mut head = 0;
        while let Some(&(left, _)) = queue.get(head) {
            budget.spend(edges.of(left).len())?;
            for &right in edges.of(left) {
                let mate = matching.of_right[right as usize];
                if mate == FREE {
                    let (mut at, mut right) = (head as u32, right);
                    while let Some(&(left, parent)) = queue.get(at as usize) {
                        let released = matching.of_left[left as usize];
                        matching.join(left, right);
                        (at, right) = (parent, released);
                    }
                    continue 'roots;
                }
                if seen[right as usize] < stamp {
                    seen[right as usize] = stamp;
                    queue.push((mate, head as u32));
                }
            }
            head += 1;
        }
        for &(left, _) in &queue[1..] {
            seen[matching.of_left[left as usize] as usize] = RETIRED;
        }
    }
    Ok((matching, free))
}
