//! Which digits differ between solutions, read off the residual graph of one.
//!
//! Two fills differ by cycles that raise and lower cells in turn, where the runs without a clue
//! count as one node. A cell that holds 2 to 8 is an arc both ways, but there and back is no such
//! cycle: a cell *varies* exactly when it lies within a strong component and is not a bridge of it
//! (Boesch and Tindell, 1980).
//!
//! One depth-first search finds the components (Tarjan, 1972). Within one, each *chord*, an arc
//! that is not in the search tree, varies. So does a tree arc if a chord leaves the subtree below
//! it, which the lowest number reached shows, or else if one enters it, which a count shows.

use std::hint::select_unpredictable as select;

use super::network::Network;
use super::pseudoflow;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Direction, Interrupted};

const UNSEEN: u32 = 0;
/// The number that all runs without a clue share.
const UNCLUED: u32 = 1;
/// The number of a run whose component is complete, or which no cycle can cross.
const DONE: u32 = u32::MAX;
const NO_CELL: u32 = u32::MAX;

/// Another fill, unless `digits` is the only one.
pub(in crate::kakuro) fn alternative(
    puzzle: &Puzzle,
    digits: &Digits,
    budget: &Budget,
) -> Result<Option<Digits>, Interrupted> {
    if let Some(other) = turn_a_square(puzzle, digits, budget)? {
        return Ok(Some(other));
    }
    let mut network = Network::of_solution(puzzle, digits, budget)?;
    let mut chord = None;
    search(&network, budget, |cell, sign| {
        chord = Some((cell, sign));
        false
    })?;
    let Some((cell, sign)) = chord else { return Ok(None) };
    // With the chord changed and held, the flow has to find the rest of its cycle.
    network.add(cell, sign);
    network.freeze(cell);
    pseudoflow::balance(&mut network, budget)?;
    let mut other = network.digits();
    other.cells_mut()[cell] = digits.cells()[cell].wrapping_add_signed(sign as i8);
    Ok(Some(other))
}

/// The digits that every fill shares, with 0 where fills differ.
pub(in crate::kakuro) fn forced(
    puzzle: &Puzzle,
    digits: &Digits,
    budget: &Budget,
) -> Result<Digits, Interrupted> {
    let mut forced = digits.clone();
    let cells = forced.cells_mut();
    search(&Network::of_solution(puzzle, digits, budget)?, budget, |cell, _| {
        cells[cell] = 0;
        true
    })?;
    Ok(forced)
}

/// Looks for the shortest cycle, four blanks in a square, which most loose puzzles have early on.
fn turn_a_square(
    puzzle: &Puzzle,
    digits: &Digits,
    budget: &Budget,
) -> Result<Option<Digits>, Interrupted> {
    let (marks, cols) = (puzzle.marks().cells(), puzzle.cols());
    for row in 1..puzzle.rows() {
        budget.spend(cols)?;
        for at in row * cols + 1..(row + 1) * cols {
            let square = [at, at - 1, at - cols - 1, at - cols];
            if square.iter().fold(0, |any, &cell| any | marks[cell]) != 0 {
                continue;
            }
            for changes in [[1, -1, 1, -1], [-1, 1, -1, 1]] {
                let turned = [0, 1, 2, 3].map(|corner| {
                    digits.cells()[square[corner]].wrapping_add_signed(changes[corner])
                });
                if turned.iter().all(|digit| (1..=9).contains(digit)) {
                    let mut other = digits.clone();
                    square
                        .into_iter()
                        .zip(turned)
                        .for_each(|(cell, digit)| other.cells_mut()[cell] = digit);
                    return Ok(Some(other));
                }
            }
        }
    }
    Ok(None)
}

/// What the search knows of a run.
struct Node {
    /// Its place in the order of the search.
    number: u32,
    /// The chords into it less those out of it.
    inflow: i32,
}

/// A run on the path of the search.
struct Visit {
    run: u32,
    /// The cell that led to it.
    via: u32,
    /// How many of its cells have been tried.
    scanned: u32,
    /// The lowest number that a chord reaches from its subtree.
    lowest: u32,
}

/// Tells `varies` of each cell that does. A chord comes with the sign by which it can change, and
/// an answer of false to it ends the search. The first cell is a chord.
fn search(
    network: &Network,
    budget: &Budget,
    mut varies: impl FnMut(usize, i32) -> bool,
) -> Result<(), Interrupted> {
    let count = network.run_count();
    // `open` holds the runs whose component is not complete.
    let (mut nodes, mut open) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for (run, line) in network.runs.all().iter().enumerate() {
        budget.spend(1)?;
        let number = select(line.sum == 0, UNCLUED, select(line.len == 1, DONE, UNSEEN));
        nodes.push(Node { number, inflow: 0 });
        if line.sum == 0 {
            open.push(run as u32);
        }
    }
    let (mut path, mut finished) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let (unclued, mut latest) = (open.len(), UNCLUED);
    // The runs without a clue go first, and their component stays open until the last of them.
    for turn in 0..unclued + count {
        budget.spend(1)?;
        let root = if turn < unclued { open[turn] } else { (turn - unclued) as u32 };
        if turn >= unclued {
            for run in open.drain(..) {
                budget.spend(1)?;
                nodes[run as usize].number = DONE;
            }
            if nodes[root as usize].number != UNSEEN {
                continue;
            }
            nodes[root as usize].number = latest;
            open.push(root);
        }
        let mut visit = Visit { run: root, via: NO_CELL, scanned: 0, lowest: DONE };
        'path: loop {
            let (run, via) = (visit.run as usize, visit.via as usize);
            let (sign, before) = (network.sign(run, Direction::Across), visit.scanned);
            for (cell, other) in network.crossings(run, before) {
                visit.scanned += 1;
                let is_arc = (network.room(cell, sign) > 0) & (cell != via);
                match select(is_arc, nodes[other].number, DONE) {
                    DONE => {}
                    UNSEEN => {
                        budget.spend((visit.scanned - before) as usize)?;
                        latest += 1;
                        nodes[other].number = latest;
                        open.push(other as u32);
                        let next =
                            Visit { run: other as u32, via: cell as u32, scanned: 0, lowest: DONE };
                        path.push(std::mem::replace(&mut visit, next));
                        continue 'path;
                    }
                    number => {
                        visit.lowest = visit.lowest.min(number);
                        nodes[other].inflow += 1;
                        nodes[run].inflow -= 1;
                        if !varies(cell, sign) {
                            return Ok(());
                        }
                    }
                }
            }
            budget.spend((visit.scanned - before) as usize + 1)?;
            let Some(parent) = path.pop() else { break };
            if visit.lowest < nodes[run].number {
                varies(via, 0);
            } else if network.room(via, sign) == 0 {
                while let Some(member) = open.pop_if(|_| nodes[run].number != DONE) {
                    budget.spend(1)?;
                    nodes[member as usize].number = DONE;
                }
            }
            finished.push([visit.run, parent.run, visit.via]);
            visit = Visit { lowest: parent.lowest.min(visit.lowest), ..parent };
        }
    }
    for [run, parent, via] in finished {
        budget.spend(1)?;
        let inflow = nodes[run as usize].inflow;
        nodes[parent as usize].inflow += inflow;
        if inflow != 0 {
            varies(via as usize, 0);
        }
    }
    Ok(())
}
