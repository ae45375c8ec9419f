//! The cycles of a residual graph, by which one matching or flow differs from all the others.
//!
//! An edge that can change both ways is two *twin* arcs, but there and back is no cycle. So an edge
//! lies on a cycle exactly when it is within a strong component and is not a bridge of it (Boesch
//! and Tindell, 1980).
//!
//! One depth-first search finds the components (Tarjan, 1972). Within one, each *chord*, an arc
//! that is neither in the search tree nor the twin of one that is, lies on a cycle. So does a tree
//! arc if a chord leaves the subtree below it, which the lowest place reached shows, or else if one
//! enters it, which a count shows.

use std::mem::replace;

use crate::{Budget, Interrupted};

/// No arc or node has this number.
pub const NONE: u32 = u32::MAX;
const UNSEEN: u32 = NONE;
const CLOSED: u32 = NONE - 1;

#[derive(Clone, Copy)]
pub struct Arc {
    pub tail: u32,
    pub head: u32,
    /// The caller's number for it. Twins differ only in the lowest bit.
    pub id: u32,
}

/// Which arcs a search reports.
#[derive(PartialEq)]
pub enum Report {
    /// Those of one cycle.
    OneCycle,
    /// At least one arc of each edge that lies on a cycle.
    AllCycles,
}

/// A node whose component is not complete. Its *place* is its index among them.
struct Visit<Arcs> {
    /// The tree arc into it, and the place of that arc's tail.
    entry: Arc,
    parent: u32,
    /// Whether the twin of that arc is in the graph.
    leads_back: bool,
    /// The lowest place that a chord reaches from its subtree.
    lowest: u32,
    untried: Arcs,
}

/// Calls `found` with the arcs that `report` asks for, in linear time.
pub fn search<Arcs: Iterator<Item = Arc>>(
    node_count: usize,
    arcs_of: impl Fn(u32) -> Arcs,
    report: Report,
    mut found: impl FnMut(Arc),
    budget: &Budget,
) -> Result<(), Interrupted> {
    let mut places = vec![UNSEEN; node_count];
    // For each node, the chords into it less those out of it.
    let mut inflows = vec![0; node_count];
    // Unused memory is never touched, whereas growing would copy without polling.
    let mut open = Vec::with_capacity(node_count);
    let enter = |entry: Arc, parent| Visit {
        entry,
        parent,
        leads_back: false,
        lowest: NONE,
        untried: arcs_of(entry.head),
    };
    for root in 0..node_count as u32 {
        if places[root as usize] != UNSEEN || arcs_of(root).next().is_none() {
            continue;
        }
        places[root as usize] = 0;
        open.push(enter(Arc { tail: root, head: root, id: NONE }, NONE));
        let mut here = 0;
        'visits: while let Some(visit) = open.get_mut(here as usize) {
            for arc in &mut visit.untried {
                budget.spend(1)?;
                match places[arc.head as usize] {
                    CLOSED => {}
                    UNSEEN => {
                        let parent = replace(&mut here, open.len() as u32);
                        places[arc.head as usize] = here;
                        open.push(enter(arc, parent));
                        continue 'visits;
                    }
                    _ if arc.id == visit.entry.id ^ 1 => visit.leads_back = true,
                    place => {
                        found(arc);
                        if report == Report::OneCycle {
                            tree_path(&open, place, here, found);
                            return Ok(());
                        }
                        visit.lowest = visit.lowest.min(place);
                        inflows[arc.head as usize] += 1;
                        inflows[arc.tail as usize] -= 1;
                    }
                }
            }
            let Visit { entry, parent, leads_back, lowest, .. } = *visit;
            if lowest < here {
                found(entry);
                open[parent as usize].lowest = lowest.min(open[parent as usize].lowest);
            } else if !leads_back {
                // The component is complete. Children come off before their parents.
                for Visit { entry, .. } in open.drain(here as usize..).rev() {
                    places[entry.head as usize] = CLOSED;
                    let inflow = inflows[entry.head as usize];
                    inflows[entry.tail as usize] += inflow;
                    if inflow != 0 {
                        found(entry);
                    }
                }
            }
            here = parent;
        }
    }
    Ok(())
}

/// Reports the way through the tree from one place to another: up by twins, and then down.
fn tree_path<Arcs>(open: &[Visit<Arcs>], mut from: u32, mut to: u32, mut found: impl FnMut(Arc)) {
    while from != to {
        let Visit { entry, parent, .. } = open[from.max(to) as usize];
        if from > to {
            found(Arc { tail: entry.head, head: entry.tail, id: entry.id ^ 1 });
            from = parent;
        } else {
            found(entry);
            to = parent;
        }
    }
}
