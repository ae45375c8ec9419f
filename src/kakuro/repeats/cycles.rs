//! Which digits differ between solutions, read off the residual graph of one.
//!
//! Two fills differ by cycles that raise and lower cells in turn, where the runs without a clue
//! count as one node. A cell that holds 2 to 8 is an arc both ways, but there and back is no such
//! cycle: a cell *varies* exactly when it lies within a strong component and is not a bridge of it
//! (Boesch and Tindell, 1980).
//!
//! The shortest cycle is a square of four blanks. The runs of each are contracted into one
//! *supernode* first, which on most grids leaves few to search, and saves up to 40% of the time.
//!
//! One depth-first search finds the components (Tarjan, 1972). Within one, each *chord*, an arc
//! that is not in the search tree, varies. So does a tree arc if a chord leaves the subtree below
//! it, which the lowest number reached shows, or else if one enters it, which a count shows.

use std::hint::select_unpredictable as select;
use std::mem::replace;

use super::filled::filled;
use crate::kakuro::runs::Runs;
use crate::kakuro::{Digits, Puzzle};
use crate::{Budget, Interrupted};

const NONE: u32 = u32::MAX;
const UNSEEN: u32 = 0;
/// The number of a supernode whose component is complete.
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
    let mut graph = Graph::new(puzzle, digits, budget)?;
    let Some((tail, chord)) = graph.search::<true>(budget)? else { return Ok(None) };
    // Down the tree to the first chord, along it, and up again. The way that is shared cancels out.
    let mut turn = |change: u32, sign: i8| {
        let cell = &mut other.cells_mut()[change as usize / 2];
        *cell = cell.wrapping_add_signed([sign, -sign][change as usize % 2]);
    };
    turn(chord.change, 1);
    for (mut supernode, sign) in [(tail, 1), (chord.head, -1)] {
        while let Some(&Supernode { via, parent, .. }) = graph.supernodes.get(supernode as usize)
            && via != NONE
        {
            turn(via, sign);
            supernode = parent;
        }
    }
    Ok(Some(other))
}

/// The digits that every fill shares, with 0 where fills differ.
pub(in crate::kakuro) fn forced(
    puzzle: &Puzzle,
    digits: &Digits,
    budget: &Budget,
) -> Result<Digits, Interrupted> {
    let mut graph = Graph::new(puzzle, digits, budget)?;
    graph.search::<false>(budget)?;
    Ok(graph.forced)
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

/// For each run, the first run of its supernode.
fn supernodes(
    puzzle: &Puzzle,
    runs: &Runs,
    digits: &Digits,
    budget: &Budget,
) -> Result<Vec<u32>, Interrupted> {
    let (mut earlier, mut first_unclued) = (Vec::with_capacity(runs.all().len() + 1), None);
    for (index, run) in (0..).zip(runs.all()) {
        budget.spend(1)?;
        earlier.push(if run.sum > 0 { index } else { *first_unclued.get_or_insert(index) });
    }
    for row in 1..puzzle.rows() {
        budget.spend(puzzle.cols())?;
        for (at, _) in squares(puzzle, digits, row) {
            let mut runs = [runs.through(at), runs.through(at - puzzle.cols() + 1)];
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

/// A way to change a cell, which leads from one supernode to another.
#[derive(Clone, Copy)]
struct Arc {
    /// Twice the cell, plus 1 if the change lowers it.
    change: u32,
    head: u32,
    /// The next arc out of the same supernode.
    next: u32,
}

#[derive(Clone, Copy)]
struct Supernode {
    /// The first arc out of it that the search has not tried.
    untried: u32,
    /// Its place in the order of the search.
    number: u32,
    /// The supernode before it in the search tree, and the change that led from there.
    parent: u32,
    via: u32,
}

/// What the search has learnt about the subtree of a supernode.
#[derive(Clone, Copy)]
struct Visit {
    supernode: u32,
    /// Whether the cell that led to it also leads back.
    leads_back: bool,
    /// The lowest number that a chord reaches from it.
    lowest: u32,
}

/// The residual graph between supernodes, and what is known of it so far.
struct Graph {
    supernodes: Vec<Supernode>,
    arcs: Vec<Arc>,
    forced: Digits,
    /// A change within one supernode.
    inner: u32,
}

impl Graph {
    fn new(puzzle: &Puzzle, digits: &Digits, budget: &Budget) -> Result<Self, Interrupted> {
        let runs = Runs::find(puzzle, budget)?;
        let mut supernode_of = supernodes(puzzle, &runs, digits, budget)?;
        for (supernode, run) in supernode_of.iter_mut().zip(runs.all()) {
            budget.spend(1)?;
            // No cycle passes a single cell with a clue.
            *supernode = select((run.len == 1) & (run.sum > 0), NONE, *supernode);
        }
        let mut supernodes = filled(
            Supernode { untried: NONE, number: UNSEEN, parent: NONE, via: NONE },
            supernode_of.len(),
            budget,
        )?;
        // Unused memory is never touched, whereas growing would copy without polling.
        let mut arcs = Vec::with_capacity(2 * digits.cells().len());
        let (mut forced, mut inner) = (digits.clone(), NONE);
        let (cols, mut between) = (digits.cols(), vec![0; digits.cols()]);
        // Walls point at the first run, which spares a branch but needs there to be one.
        supernode_of.resize(supernode_of.len().max(1), NONE);
        for (row, line) in forced.cells_mut().chunks_mut(cols).enumerate() {
            budget.spend(cols)?;
            let ends = |cell| runs.through(cell).map(|run| supernode_of[run as usize]);
            let mut count = 0;
            for (digit, cell) in line.iter_mut().zip(row * cols..) {
                let [across, down] = ends(cell);
                let can_change = (puzzle.marks().cells()[cell] == 0) & (across.max(down) != NONE);
                let is_inside = can_change & (across == down);
                inner = select(is_inside, 2 * cell as u32 + u32::from(*digit == 9), inner);
                *digit &= u8::from(is_inside).wrapping_sub(1);
                between[count] = cell;
                count += usize::from(can_change & !is_inside);
            }
            for &cell in &between[..count] {
                budget.spend(1)?;
                let ends = ends(cell);
                for (side, full) in [(0, 9), (1, 1)] {
                    let (can_move, first) = (
                        digits.cells()[cell] != full,
                        &mut supernodes[ends[side] as usize].untried,
                    );
                    let next = replace(first, select(can_move, arcs.len() as u32, *first));
                    arcs.push(Arc { change: (2 * cell + side) as u32, head: ends[1 - side], next });
                    arcs.truncate(arcs.len() - usize::from(!can_move));
                }
            }
        }
        Ok(Self { supernodes, arcs, forced, inner })
    }

    /// Clears each digit that varies, or with `FIRST` stops at the first chord and gives its tail.
    fn search<const FIRST: bool>(
        &mut self,
        budget: &Budget,
    ) -> Result<Option<(u32, Arc)>, Interrupted> {
        if FIRST && self.inner != NONE {
            return Ok(Some((NONE, Arc { change: self.inner, head: NONE, next: NONE })));
        }
        let (supernodes, cells) = (&mut self.supernodes[..], self.forced.cells_mut());
        // `open` holds the finished supernodes whose component is not complete.
        let [mut open, mut finished] = [(); 2].map(|()| Vec::with_capacity(supernodes.len()));
        let (mut path, mut latest) = (Vec::with_capacity(supernodes.len()), UNSEEN);
        // For each supernode, the chords into it less those out of it.
        let mut inflows = filled(0, supernodes.len(), budget)?;
        for root in 0..supernodes.len() as u32 {
            budget.spend(1)?;
            if supernodes[root as usize].number != UNSEEN
                || supernodes[root as usize].untried == NONE
            {
                continue;
            }
            let mut visit = Visit { supernode: root, leads_back: false, lowest: DONE };
            'visits: loop {
                let supernode = visit.supernode as usize;
                if supernodes[supernode].number == UNSEEN {
                    latest += 1;
                    supernodes[supernode].number = latest;
                }
                let Supernode { mut untried, number, via, .. } = supernodes[supernode];
                while let Some(&arc) = self.arcs.get(untried as usize) {
                    budget.spend(1)?;
                    untried = arc.next;
                    let head = &mut supernodes[arc.head as usize];
                    match head.number {
                        DONE => {}
                        UNSEEN => {
                            (head.parent, head.via) = (visit.supernode, arc.change);
                            supernodes[supernode].untried = untried;
                            let child =
                                Visit { supernode: arc.head, leads_back: false, lowest: DONE };
                            path.push(replace(&mut visit, child));
                            continue 'visits;
                        }
                        _ if arc.change == via ^ 1 => visit.leads_back = true,
                        _ if FIRST => return Ok(Some((visit.supernode, arc))),
                        reached => {
                            visit.lowest = visit.lowest.min(reached);
                            inflows[arc.head as usize] += 1;
                            inflows[supernode] -= 1;
                            cells[arc.change as usize / 2] = 0;
                        }
                    }
                }
                budget.spend(1)?;
                if visit.lowest < number {
                    cells[via as usize / 2] = 0;
                }
                if visit.lowest < number || visit.leads_back {
                    open.push(supernode);
                    finished.push(supernode);
                } else {
                    supernodes[supernode].number = DONE;
                    while let Some(member) =
                        open.pop_if(|member| supernodes[*member].number > number)
                    {
                        budget.spend(1)?;
                        supernodes[member].number = DONE;
                    }
                }
                let Some(above) = path.pop() else { break };
                visit = Visit { lowest: above.lowest.min(visit.lowest), ..above };
            }
        }
        for supernode in finished {
            budget.spend(1)?;
            let Supernode { parent, via, .. } = supernodes[supernode];
            inflows[parent as usize] += inflows[supernode];
            cells[via as usize / 2] &= u8::from(inflows[supernode] != 0).wrapping_sub(1);
        }
        Ok(None)
    }
}
