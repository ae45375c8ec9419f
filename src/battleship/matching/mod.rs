//! Maximum matching in a bipartite graph, whose nodes are *left* or *right*.
//!
//! A matching is held as `mates`: for each right node, its left node or else [`FREE`]. An
//! *alternating* path goes from left to right along an edge outside the matching, and back along
//! one inside it. One that joins two free nodes *augments*: flipping it gains an edge. A matching
//! without one is maximum (Berge).

mod adjacency;
mod decomposition;
mod push_relabel;
mod search;

pub use adjacency::{Adjacency, FREE, mates_of_left, pairs};
pub use decomposition::{alternative, forced, spare};

use crate::{Budget, Interrupted};

/// The mates of a maximum matching.
pub fn maximum(edges: &Adjacency, budget: &Budget) -> Result<Vec<u32>, Interrupted> {
    let (mut mates, undecided) = search::match_nearby(edges, budget)?;
    if !undecided.is_empty() {
        push_relabel::finish(edges, &mut mates, undecided, budget)?;
    }
    Ok(mates)
}
