//! Maximum matching in a bipartite graph, whose nodes are *left* or *right*.
//!
//! A node is *free* while no edge of the matching touches it. An *alternating* path goes from left
//! to right along an edge outside the matching, and back along one inside it. One that joins two
//! free nodes *augments*: flipping it gains an edge. A matching without one is maximum (Berge).

mod graph;
mod push;
mod residual;
mod search;

pub(crate) use graph::{Adjacency, Matching};
pub(crate) use residual::Residual;

use crate::{Budget, Interrupted};

pub(crate) fn maximum(edges: &Adjacency, budget: &Budget) -> Result<Matching, Interrupted> {
    let (mut matching, undecided) = search::match_nearby(edges, budget)?;
    if !undecided.is_empty() {
        push::finish(edges, &mut matching, undecided, budget)?;
    }
    Ok(matching)
}
