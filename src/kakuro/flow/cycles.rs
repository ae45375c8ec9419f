//! Which digits differ between solutions, read off the residual graph of one.
//!
//! Two fills differ by cycles that raise and lower cells in turn, where the runs without a clue
//! count as one node. A cell that holds 2 to 8 is an arc both ways, but there and back is no such
//! cycle: a cell *varies* exactly when it lies within a strong component and is not a bridge of it
//! (Boesch and Tindell, 1980).
//!
//! The shortest cycle is a square of four blanks. The runs of each are merged into one *piece*
//! first, which on most grids leaves few pieces to search.
//!
//! One depth-first search finds the components (Tarjan, 1972). Within one, each *chord*, an arc
//! that is not in the search tree, varies. So does a tree arc if a chord leaves the subtree below
//! it, which the lowest number reached shows, or else if one enters it, which a count shows.

use std::hint::select_unpredictable as select;
use std::mem::replace;

use super::network::{Network, filled};
use super::pseudoflow;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Interrupted};

const NONE: u32 = u32::MAX;
const UNSEEN: u32 = 0;
/// The number of a piece whose component is complete.
const DONE: u32 = u32::MAX;

/// Another fill, unless `digits` is the only one.
pub(in crate::kakuro) fn alternative(
    puzzle: &Puzzle,
    digits: &Digits,
    budget: &Budget,
) -> Result<Option<Digits>, Interrupted> {
    let (cols, mut other) = (puzzle.cols(), digits.clone());
    for row in 1..puzzle.rows() {
        budget.spend(cols)?;
        if let Some((at, sign)) = squares(puzzle, digits, row).next() {
            for (cell, change) in
                [(at, sign), (at + 1, -sign), (at - cols, -sign), (at - cols + 1, sign)]
            {
                other.cells_mut()[cell] = digits.cells()[cell].wrapping_add_signed(change);
            }
            return Ok(Some(other));
        }
    }
    let mut network = Network::of_solution(puzzle, digits, budget)?;
    let chord = Graph::new(&network, digits, budget)?.search(budget)?.chord;
    if chord == NONE {
        return Ok(None);
    }
    // With the chord changed and held, the flow has to find the rest of its cycle.
    let (cell, sign) = (chord as usize / 2, [1, -1][chord as usize % 2]);
    network.add(cell, sign);
    network.freeze(cell);
    pseudoflow::balance(&mut network, budget)?;
    other = network.digits();
    other.cells_mut()[cell] = digits.cells()[cell].wrapping_add_signed(sign as i8);
    Ok(Some(other))
}

/// The digits that every fill shares, with 0 where fills differ.
pub(in crate::kakuro) fn forced(
    puzzle: &Puzzle,
    digits: &Digits,
    budget: &Budget,
) -> Result<Digits, Interrupted> {
    let graph = Graph::new(&Network::of_solution(puzzle, digits, budget)?, digits, budget)?;
    Ok(graph.search(budget)?.forced)
}

/// The squares that stand on `row` and can turn: the bottom left cell, and how it can change.
fn squares(puzzle: &Puzzle, digits: &Digits, row: usize) -> impl Iterator<Item = (usize, i8)> {
    let (cols, first) = (puzzle.cols(), row * puzzle.cols());
    let starts = [first, first - cols + 1, first + 1, first - cols];
    let marks = starts.map(|start| &puzzle.marks().cells()[start..][..cols - 1]);
    let digits = starts.map(|start| &digits.cells()[start..][..cols - 1]);
    let mut signs = vec![0; cols - 1];
    for col in 0..cols - 1 {
        let is_blank = marks[0][col] | marks[1][col] | marks[2][col] | marks[3][col] == 0;
        let can_turn = |up: usize, down: usize| {
            is_blank
                & (digits[up][col].max(digits[up + 1][col]) < 9)
                & (digits[down][col].min(digits[down + 1][col]) > 1)
        };
        signs[col] = select(can_turn(0, 2), 1, -i8::from(can_turn(2, 0)));
    }
    (first..).zip(signs).filter(|&(_, sign)| sign != 0)
}

/// For each run, the first run of its piece.
fn pieces(network: &Network, digits: &Digits, budget: &Budget) -> Result<Vec<u32>, Interrupted> {
    let (puzzle, mut earlier) = (network.puzzle, Vec::with_capacity(network.run_count()));
    let mut first_unclued = None;
    for run in 0..network.run_count() as u32 {
        budget.spend(1)?;
        earlier.push(if network.is_clued(run as usize) {
            run
        } else {
            *first_unclued.get_or_insert(run)
        });
    }
    for row in 1..puzzle.rows() {
        budget.spend(puzzle.cols())?;
        for (at, _) in squares(puzzle, digits, row) {
            let mut runs = [network.runs.through(at), network.runs.through(at - puzzle.cols() + 1)];
            let mut first = NONE;
            for run in runs.as_flattened_mut() {
                // Two steps nearly always get there, and are quicker taken than tested for.
                *run = earlier[earlier[*run as usize] as usize];
                while earlier[*run as usize] != *run {
                    let further = earlier[earlier[*run as usize] as usize];
                    earlier[replace(run, further) as usize] = further;
                }
                first = first.min(*run);
            }
            runs.as_flattened().iter().for_each(|&run| earlier[run as usize] = first);
        }
    }
    for run in 0..earlier.len() {
        budget.spend(1)?;
        earlier[run] = earlier[earlier[run] as usize];
    }
    Ok(earlier)
}

/// A way to change a cell, which leads from one piece to another.
#[derive(Clone, Copy)]
struct Arc {
    /// Twice the cell, plus 1 if the change lowers it.
    change: u32,
    head: u32,
    /// The next arc out of the same piece.
    next: u32,
}

#[derive(Clone, Copy)]
struct Piece {
    /// The first arc out of it that the search has not tried.
    untried: u32,
    /// Its place in the order of the search.
    number: u32,
    /// The chords into it less those out of it.
    inflow: i32,
}

/// A piece on the path of the search.
struct Visit {
    piece: u32,
    /// The cell that led to it, and whether that also leads back.
    via: u32,
    leads_back: bool,
    /// The lowest number that a chord reaches from its subtree.
    lowest: u32,
}

/// The residual graph between pieces, and what is known of it so far.
struct Graph {
    pieces: Vec<Piece>,
    arcs: Vec<Arc>,
    forced: Digits,
    /// A change that some cycle makes, provided that no square can turn.
    chord: u32,
}

impl Graph {
    fn new(network: &Network, digits: &Digits, budget: &Budget) -> Result<Self, Interrupted> {
        let mut piece_of = pieces(network, digits, budget)?;
        for (piece, run) in piece_of.iter_mut().zip(network.runs.all()) {
            budget.spend(1)?;
            // No cycle passes a single cell with a clue.
            *piece = select((run.len == 1) & (run.sum > 0), NONE, *piece);
        }
        let mut pieces =
            filled(Piece { untried: NONE, number: UNSEEN, inflow: 0 }, piece_of.len(), budget)?;
        // Unused room is never touched, whereas growing would copy without polling.
        let mut arcs = Vec::with_capacity(2 * digits.cells().len());
        let (mut forced, mut chord) = (digits.clone(), NONE);
        let (cols, mut between) = (digits.cols(), vec![0; digits.cols()]);
        // Walls point at the first run, which spares a branch but needs there to be one.
        piece_of.resize(piece_of.len().max(1), NONE);
        for (row, line) in forced.cells_mut().chunks_mut(cols).enumerate() {
            budget.spend(cols)?;
            let ends = |cell| network.runs.through(cell).map(|run| piece_of[run as usize]);
            let mut count = 0;
            for (digit, cell) in line.iter_mut().zip(row * cols..) {
                let [across, down] = ends(cell);
                let can_change =
                    (network.puzzle.marks().cells()[cell] == 0) & (across.max(down) != NONE);
                let is_inside = can_change & (across == down);
                chord = select(is_inside, 2 * cell as u32 + u32::from(*digit == 9), chord);
                *digit &= u8::from(is_inside).wrapping_sub(1);
                between[count] = cell;
                count += usize::from(can_change & !is_inside);
            }
            for &cell in &between[..count] {
                let ends = ends(cell);
                for (side, sign) in [(0, 1), (1, -1)] {
                    let (has_room, first) =
                        (network.room(cell, sign) > 0, &mut pieces[ends[side] as usize].untried);
                    let next = replace(first, select(has_room, arcs.len() as u32, *first));
                    arcs.push(Arc { change: (2 * cell + side) as u32, head: ends[1 - side], next });
                    arcs.truncate(arcs.len() - usize::from(!has_room));
                }
            }
        }
        Ok(Self { pieces, arcs, forced, chord })
    }

    /// Clears each digit that varies.
    fn search(mut self, budget: &Budget) -> Result<Self, Interrupted> {
        let (pieces, cells) = (&mut self.pieces[..], self.forced.cells_mut());
        // `open` holds the pieces whose component is not complete.
        let mut open = Vec::with_capacity(pieces.len());
        let (mut path, mut finished) =
            (Vec::with_capacity(pieces.len()), Vec::with_capacity(pieces.len()));
        let mut latest = UNSEEN;
        for root in 0..pieces.len() {
            budget.spend(1)?;
            if pieces[root].untried != NONE {
                path.push(Visit { piece: root as u32, via: NONE, leads_back: false, lowest: DONE });
            }
            while let Some(visit) = path.last_mut() {
                budget.spend(1)?;
                let piece = visit.piece as usize;
                if pieces[piece].number == UNSEEN {
                    latest += 1;
                    pieces[piece].number = latest;
                    open.push(visit.piece);
                }
                if let Some(&Arc { change, head, next }) =
                    self.arcs.get(pieces[piece].untried as usize)
                {
                    pieces[piece].untried = next;
                    let (cell, number) = (change / 2, pieces[head as usize].number);
                    if number == UNSEEN {
                        path.push(Visit {
                            piece: head,
                            via: cell,
                            leads_back: false,
                            lowest: DONE,
                        });
                        continue;
                    }
                    let is_chord = (cell != visit.via) & (number != DONE);
                    visit.leads_back |= cell == visit.via;
                    visit.lowest = visit.lowest.min(select(is_chord, number, DONE));
                    pieces[head as usize].inflow += i32::from(is_chord);
                    pieces[piece].inflow -= i32::from(is_chord);
                    cells[cell as usize] &= u8::from(is_chord).wrapping_sub(1);
                    // A later chord may be an earlier one seen from its other end, the wrong way round.
                    self.chord = select(is_chord & (self.chord == NONE), change, self.chord);
                    continue;
                }
                let Visit { via, leads_back, lowest, .. } = *visit;
                path.pop();
                if lowest < pieces[piece].number {
                    cells[via as usize] = 0;
                } else if !leads_back {
                    while let Some(member) = open.pop_if(|_| pieces[piece].number != DONE) {
                        budget.spend(1)?;
                        pieces[member as usize].number = DONE;
                    }
                }
                if let Some(parent) = path.last_mut() {
                    parent.lowest = parent.lowest.min(lowest);
                    finished.push([piece as u32, parent.piece, via]);
                }
            }
        }
        for [piece, parent, via] in finished {
            budget.spend(1)?;
            let inflow = pieces[piece as usize].inflow;
            pieces[parent as usize].inflow += inflow;
            cells[via as usize] &= u8::from(inflow != 0).wrapping_sub(1);
        }
        Ok(self)
    }
}
