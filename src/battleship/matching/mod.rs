//! Maximum matching in a bipartite graph, whose nodes are *left* or *right*.
//!
//! A node is *free* while no edge of the matching touches it. An *alternating* path goes from left
//! to right along an edge outside the matching, and back along one inside it. One that joins two
//! free nodes *augments*: flipping it gains an edge. A matching without one is maximum (Berge).

mod adjacency;
mod decomposition;
mod push_relabel;
mod search;

pub use adjacency::{Adjacency, Matching};
pub use decomposition::Decomposition;

use crate::{Budget, Interrupted};

pub fn maximum(edges: &Adjacency, budget: &Budget) -> Result<Matching, Interrupted> {
    let (mut matching, undecided) = search::match_nearby(edges, budget)?;
    if !undecided.is_empty() {
        push_relabel::finish(edges, &mut matching, undecided, budget)?;
    }
    Ok(matching)
}
