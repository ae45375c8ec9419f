//! What a maximum matching says about all the others (Dulmage and Mendelsohn, 1958).
//!
//! Two maximum matchings differ by alternating cycles, and by alternating paths that start at a
//! free node. Each question here takes linear time.

use std::mem::replace;

use super::adjacency::{Adjacency, FREE, mates_of_left, pairs};
use crate::cycles::{self, Arc, Report};
use crate::{Budget, Interrupted};

/// Which left nodes some maximum matching leaves free: those that an alternating path reaches from
/// a free one. A smallest vertex cover takes the right end of each of their matched edges, and the
/// left end of every other.
pub fn spare(edges: &Adjacency, mates: &[u32], budget: &Budget) -> Result<Vec<bool>, Interrupted> {
    let mut spare = vec![true; edges.nodes().len()];
    pairs(mates).for_each(|(left, _)| spare[left as usize] = false);
    let mut pending: Vec<u32> = edges.nodes().filter(|&left| spare[left as usize]).collect();
    while let Some(left) = pending.pop() {
        budget.spend(edges.of(left).len())?;
        let onward = edges.of(left).iter().map(|&right| mates[right as usize]);
        pending.extend(onward.filter(|&next| !replace(&mut spare[next as usize], true)));
    }
    Ok(spare)
}

/// Another maximum matching, if there is one.
pub fn alternative(
    edges: &Adjacency,
    mates: &[u32],
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Interrupted> {
    let mut other = mates.to_vec();
    match (0..).zip(mates_of_left(mates, edges.nodes().len())).find(|&(_, mate)| mate == FREE) {
        Some((left, _)) => other[edges.of(left)[0] as usize] = left,
        None => {
            search(edges, mates, &[], Report::OneCycle, |right, left| other[right] = left, budget)?
        }
    }
    Ok((other != mates).then_some(other))
}

/// The edges that are in every maximum matching.
pub fn forced(edges: &Adjacency, mates: &[u32], budget: &Budget) -> Result<Vec<u32>, Interrupted> {
    let spare = spare(edges, mates, budget)?;
    let unless_spare = |&left| if spare.get(left as usize) == Some(&true) { FREE } else { left };
    let mut forced: Vec<u32> = mates.iter().map(unless_spare).collect();
    search(edges, mates, &spare, Report::AllCycles, |right, _| forced[right] = FREE, budget)?;
    Ok(forced)
}

/// Calls `found` with each right node of the alternating cycles, and its new mate. A path to a free
/// right node counts as a cycle: a *sink* holds all of those, and may take any other instead.
fn search(
    edges: &Adjacency,
    mates: &[u32],
    skipped: &[bool],
    report: Report,
    mut found: impl FnMut(usize, u32),
    budget: &Budget,
) -> Result<(), Interrupted> {
    let sink = edges.nodes().end;
    let all_right: Vec<u32> = (0..mates.len() as u32).collect();
    let arcs_of = |tail| {
        let neighbours = match skipped.get(tail as usize) {
            Some(true) => &[],
            _ if tail == sink => &all_right[..],
            _ => edges.of(tail),
        };
        let arc = move |&right| Arc { tail, head: sink.min(mates[right as usize]), id: 2 * right };
        neighbours.iter().map(arc).filter(|arc| arc.head != arc.tail)
    };
    let take =
        |arc: Arc| found(arc.id as usize / 2, if arc.tail == sink { FREE } else { arc.tail });
    cycles::search(sink as usize + 1, arcs_of, report, take, budget)
}
