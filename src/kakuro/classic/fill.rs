//! Finds a fill where propagation leaves cells open, and then the cells that can differ from it.
//!
//! A search that fills a large, loose grid from nothing ends with a surplus in one corner and a
//! lack in another, which it cannot bring together. So the start is the flow's fill, in which every
//! sum is right. A cell *offends* if its digit repeats or has been ruled out. Offenders are mended
//! by searching a window around them while all else is held, which keeps the sums right.
//!
//! Windows grow round by round. One that takes in all the open cells joined to its seed is *whole*:
//! it depends on nothing outside, so its search has no limit, and its failure is a proof.

use super::clauses::Literal;
use super::digits::{ANY, is_open, only};
use super::network::{Network, WORK_PER_CELL};
use super::search::Verdict;
use super::window::Cutter;
use crate::kakuro::puzzle::WALL;
use crate::kakuro::{Digits, Puzzle, Square, flow};
use crate::{Budget, Direction, Interrupted};

/// The cells in the first round's windows: enough for a few cycles.
const FIRST_SIZE: usize = 24;
/// Each round's windows are this many times larger, so the failed rounds cost less than the last.
const GROWTH: usize = 3;
/// The work allowed for each cell of a window that is not whole: about one conflict.
const PATIENCE: u64 = 1000;

/// Why there is no fill to give.
pub enum Failure {
    /// There is none, and the contradiction came to light at these runs.
    Refuted(Vec<u32>),
    OutOfWork,
}

/// The digit of each cell that has just one left.
pub fn settled(puzzle: &Puzzle, network: &Network) -> Digits {
    let mut digits = puzzle.marks().clone();
    for (digit, &domain) in digits.cells_mut().iter_mut().zip(&network.domains) {
        // Not `lowest`, so that this is vectorised.
        *digit = (1..=9).map(|digit| digit * u8::from(domain == only(digit))).sum();
    }
    digits
}

/// A fill, unless the budget's count passes `until` first.
pub fn find(
    puzzle: &Puzzle,
    network: &mut Network,
    until: u64,
    budget: &Budget,
) -> Result<Result<Digits, Failure>, Interrupted> {
    let mut fill: Option<Digits> = None;
    loop {
        if let Err(run) = network.propagate(budget)? {
            return Ok(Err(Failure::Refuted(vec![run])));
        }
        let known = settled(puzzle, network);
        if !network.domains.iter().fold(false, |any, &domain| any | is_open(domain)) {
            return Ok(Ok(known));
        }
        let agrees = |fill: &mut Digits| {
            known
                .cells()
                .iter()
                .zip(fill.cells())
                .all(|(&known, &digit)| known == 0 || known == digit)
        };
        if let Some(fill) = fill.take_if(agrees) {
            return mend(network, fill, until, budget);
        }
        if budget.spent() > until {
            return Ok(Err(Failure::OutOfWork));
        }
        let relaxed = rewritten(puzzle, known.cells(), |_, _| true);
        let digits = match flow::solve(&relaxed, budget)? {
            Ok(digits) => fill.insert(digits),
            Err(conflict) => {
                let runs = conflict.clues.iter().map(|&clue| network.run_of(puzzle, clue));
                return Ok(Err(Failure::Refuted(runs.collect())));
            }
        };
        // A cell that alone joins two regions is fixed by their totals, which no run can see.
        for (cell, &digit) in flow::forced(&relaxed, digits, budget)?.cells().iter().enumerate() {
            if digit != 0 && is_open(network.domains[cell]) {
                network.narrow(cell, network.domains[cell] & only(digit));
            }
        }
    }
}

/// The puzzle with other givens, and with only the clues that `keep` their place and direction.
pub fn rewritten(
    puzzle: &Puzzle,
    givens: &[u8],
    keep: impl Fn(usize, Direction) -> bool,
) -> Puzzle {
    let squares = puzzle.marks().cells().iter().zip(givens).zip(puzzle.sums()).enumerate();
    let squares = squares.map(|(at, ((&mark, &given), sums))| {
        let sum = |direction| if keep(at, direction) { sums[direction as usize] } else { 0 };
        match (mark, given) {
            (WALL, _) => {
                Square::Wall { down: sum(Direction::Down), across: sum(Direction::Across) }
            }
            (_, 0) => Square::Blank,
            _ => Square::Given(given),
        }
    });
    Puzzle::new(puzzle.cols(), squares).expect("the walls are the same, and a clue is left")
}

fn offends(network: &Network, fill: &[u8], cell: usize) -> bool {
    let repeats_in = |run: u32| {
        network.runs[run as usize].cells().filter(|&other| fill[other] == fill[cell]).count() > 1
    };
    network.domains[cell] & only(fill[cell]) == 0
        || network.through[cell].into_iter().any(repeats_in)
}

fn open_cells(network: &Network) -> Vec<usize> {
    (0..network.domains.len()).filter(|&cell| is_open(network.domains[cell])).collect()
}

/// When the search of a window must stop.
fn limit(is_whole: bool, cells: &[u32], budget: &Budget) -> u64 {
    if is_whole { u64::MAX } else { budget.spent() + PATIENCE * cells.len() as u64 }
}

fn mend(
    network: &Network,
    mut digits: Digits,
    until: u64,
    budget: &Budget,
) -> Result<Result<Digits, Failure>, Interrupted> {
    let (fill, mut cutter) = (digits.cells_mut(), Cutter::new(network));
    let (mut seeds, mut size) = (open_cells(network), FIRST_SIZE);
    // The size of the last window that failed with each cell near its middle.
    let mut tried = vec![0; fill.len()];
    while !seeds.is_empty() {
        for seed in std::mem::take(&mut seeds) {
            budget.spend(WORK_PER_CELL)?;
            if !offends(network, fill, seed) {
                continue;
            }
            seeds.push(seed);
            if tried[seed] == size as u32 {
                continue;
            }
            let open = |cell| is_open(network.domains[cell]);
            let window = cutter.window(network, &network.through[seed], size, open, budget)?;
            // Offenders near the rim have too little room to move, so they wait for their own turn.
            let (middle, rim) = window.cells.split_at(window.cells.len().div_ceil(2));
            let rim = rim
                .iter()
                .filter(|&&cell| window.is_whole || !offends(network, fill, cell as usize));
            let cells: Vec<u32> = middle.iter().chain(rim).copied().collect();
            let mut search = cutter.cut(network, &cells, fill, |_| true, budget)?;
            match search.solve(None, limit(window.is_whole, &cells, budget).min(until), budget)? {
                Verdict::Solved => cells
                    .iter()
                    .zip(search.digits)
                    .for_each(|(&cell, digit)| fill[cell as usize] = digit),
                Verdict::Impossible if window.is_whole => {
                    let knot = cells[search.busiest()] as usize;
                    return Ok(Err(Failure::Refuted(network.through[knot].to_vec())));
                }
                _ if budget.spent() > until => return Ok(Err(Failure::OutOfWork)),
                _ => middle.iter().for_each(|&cell| tried[cell as usize] = size as u32),
            }
        }
        size *= GROWTH;
    }
    Ok(Ok(digits))
}

/// Shows `found` other fills, as the cells that change with their new digits, until it returns
/// false or every cell that can differ from `fill` has done so.
pub fn vary(
    network: &Network,
    fill: &[u8],
    budget: &Budget,
    mut found: impl FnMut(&[(usize, u8)]) -> bool,
) -> Result<(), Interrupted> {
    const DECIDED: u32 = u32::MAX;
    let mut cutter = Cutter::new(network);
    let (mut seeds, mut size) = (open_cells(network), FIRST_SIZE);
    // The size of the last window in which each cell would not change.
    let mut tried = vec![0; fill.len()];
    while !seeds.is_empty() {
        for &seed in &seeds {
            if tried[seed] >= size as u32 {
                continue;
            }
            let open = |cell| is_open(network.domains[cell]);
            let window = cutter.window(network, &network.through[seed], size, open, budget)?;
            let cells = window.cells;
            let mut search = cutter.cut(network, &cells, fill, |_| true, budget)?;
            let until = limit(window.is_whole, &cells, budget);
            let middle = if window.is_whole { cells.len() } else { cells.len().div_ceil(2) };
            for (number, cell) in (0..).zip(cells[..middle].iter().map(|&cell| cell as usize)) {
                if tried[cell] == DECIDED {
                    continue;
                }
                tried[cell] = if window.is_whole { DECIDED } else { size as u32 };
                let wish = Literal { cell: number, digits: ANY & !only(fill[cell]) };
                if search.solve(Some(wish), until, budget)? == Verdict::Solved {
                    let other =
                        cells.iter().map(|&cell| cell as usize).zip(search.digits.iter().copied());
                    let changes: Vec<_> =
                        other.filter(|&(cell, digit)| digit != fill[cell]).collect();
                    changes.iter().for_each(|&(cell, _)| tried[cell] = DECIDED);
                    if !found(&changes) {
                        return Ok(());
                    }
                }
            }
        }
        seeds.retain(|&seed| tried[seed] != DECIDED);
        size *= GROWTH;
    }
    Ok(())
}
