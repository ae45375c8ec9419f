//! Fills the cells that propagation leaves open, and finds those that can differ from a fill.
//!
//! A search that fills a large grid from nothing ends with a surplus in one corner and a lack in
//! another, which it cannot bring together. So the start is a guess in which every sum is right. A
//! cell *offends* if its digit repeats or has been ruled out. Offenders are mended by searching a
//! window around them while all else is held, which keeps the sums right.
//!
//! Windows grow round by round. One that takes in every cell joined to its seed is *whole*: it
//! depends on nothing outside, so its failure is a proof.

use std::ops::RangeInclusive;

use super::balance::balance;
use super::belief;
use super::digits::{ANY, is_open, only};
use super::propagate::{Model, WORK_PER_CELL};
use super::search::{Literal, Search, SearchResult};
use super::window::{Cutter, Relaxation, Window};
use crate::kakuro::Digits;
use crate::{Budget, Interrupted};

/// The cells in the first round's windows: enough for a few cycles.
const FIRST_SIZE: usize = 24;
/// The work allowed for each cell of a window that is not whole, from less than a conflict to a few.
/// It is more in a large grid, where a whole window is a poor last resort.
const PATIENCE: RangeInclusive<usize> = 2500..=15_000;
/// One run in this many, nearest the seed, must be mended. The others give room to move.
const CORE_SHARE: usize = 16;
/// Up to this many cells are quicker to search outright than to guess.
const FEW_CELLS: usize = 160;
/// The sweeps of the first guess, which is good enough for a loose grid.
const FIRST_SWEEPS: usize = 32;
/// The work allowed for mending a guess, for each cell and sweep: about twice that of making it.
const MENDING_WORK: u64 = 100;

/// Why there is no fill to give.
pub enum Failure {
    /// There is none, and the contradiction came to light at these runs.
    Refuted(Vec<u32>),
    OutOfWork,
}

/// The open cells of a puzzle, as a network of their own.
pub struct Open {
    /// Where each of them is in the grid.
    places: Vec<u32>,
    network: Model,
}

impl Open {
    /// From a consistent network, and a fill with repeats that agrees with its settled cells.
    pub fn new(whole: &Model, digits: &Digits, budget: &Budget) -> Result<Self, Interrupted> {
        let is_left = |&cell: &u32| is_open(whole.domains[cell as usize]);
        let places: Vec<u32> = (0..whole.domains.len() as u32).filter(is_left).collect();
        let mut network =
            Cutter::new(whole).cut(whole, &places, digits.cells(), |_| Relaxation::None, budget)?;
        network.domains = pick(&whole.domains, &places);
        Ok(Self { places, network })
    }

    /// Turns that fill into a classic one, unless the budget's count passes `until` first. A poor
    /// guess can cost far more to mend than a better one does to make, so each gets limited work.
    pub fn fill(
        &self,
        whole: &Model,
        digits: &mut Digits,
        until: u64,
        budget: &Budget,
    ) -> Result<Result<(), Failure>, Interrupted> {
        let (cells, mut sweeps) = (self.places.len(), FIRST_SWEEPS);
        let mut fill = pick(digits.cells(), &self.places);
        let mut unfinished = None;
        let mut is_outright = cells <= FEW_CELLS || self.is_scattered(budget)?;
        while budget.spent() <= until {
            if !is_outright {
                let Some(guess) = belief::guess(&self.network, sweeps, until, budget)? else {
                    break;
                };
                fill = guess;
                balance(&self.network, &mut fill, budget)?;
            }
            let work = MENDING_WORK * (cells * sweeps) as u64;
            let size = if is_outright { cells } else { FIRST_SIZE };
            match self.mend(
                &mut fill,
                &mut unfinished,
                size,
                until.min(budget.spent() + work),
                budget,
            )? {
                (SearchResult::Solved, _) => {
                    self.places
                        .iter()
                        .zip(fill)
                        .for_each(|(&place, digit)| digits.cells_mut()[place as usize] = digit);
                    return Ok(Ok(()));
                }
                (SearchResult::Impossible, knot) => {
                    return Ok(Err(Failure::Refuted(
                        whole.through[self.places[knot] as usize].to_vec(),
                    )));
                }
                (SearchResult::OutOfWork, _) => (is_outright, sweeps) = (false, 2 * sweeps),
            }
        }
        Ok(Err(Failure::OutOfWork))
    }

    /// Whether there are more than a few cells, but few in each separate region.
    fn is_scattered(&self, budget: &Budget) -> Result<bool, Interrupted> {
        let (network, mut cutter) = (&self.network, Cutter::new(&self.network));
        let mut seen = vec![false; self.places.len()];
        for seed in 0..seen.len() {
            if !seen[seed] {
                let region = cutter.window(network, &network.through[seed], FEW_CELLS, budget)?;
                if !region.is_whole {
                    return Ok(false);
                }
                region.cells.iter().for_each(|&cell| seen[cell as usize] = true);
            }
        }
        Ok(seen.len() > FEW_CELLS)
    }

    /// Mends every offender. Where that is impossible, the cell is near the contradiction.
    /// The search of a whole window that runs out of work is left `unfinished`, to go on next time.
    fn mend(
        &self,
        fill: &mut [u8],
        unfinished: &mut Option<(Window, Search)>,
        mut size: usize,
        until: u64,
        budget: &Budget,
    ) -> Result<(SearchResult, usize), Interrupted> {
        let (network, mut cutter) = (&self.network, Cutter::new(&self.network));
        // The size of the last window that failed with each cell in its core.
        let (mut tried, mut offenders_before) = (vec![0; fill.len()], usize::MAX);
        loop {
            let mut offenders = 0;
            for seed in 0..fill.len() {
                budget.spend(WORK_PER_CELL)?;
                if network.allows(fill, seed, fill[seed]) {
                    continue;
                }
                offenders += 1;
                if tried[seed] == size {
                    continue;
                }
                let mut window = self.window(&mut cutter, seed, size, budget)?;
                let (mut search, core) = self.mending(&mut cutter, &window, fill, budget)?;
                if let Some(earlier) = unfinished.take_if(|(earlier, _)| {
                    window.is_whole && earlier.cells.contains(&(seed as u32))
                }) {
                    (window, search) = earlier;
                    search.prefer(pick(fill, &window.cells));
                }
                match search.solve(None, self.limit(&window, budget).min(until), budget)? {
                    SearchResult::Solved => window
                        .cells
                        .iter()
                        .zip(search.digits())
                        .for_each(|(&cell, digit)| fill[cell as usize] = digit),
                    SearchResult::Impossible if window.is_whole => {
                        return Ok((
                            SearchResult::Impossible,
                            window.cells[search.busiest()] as usize,
                        ));
                    }
                    SearchResult::OutOfWork if window.is_whole => {
                        *unfinished = Some((window, search))
                    }
                    _ => window.cells[..core].iter().for_each(|&cell| tried[cell as usize] = size),
                }
                if budget.spent() > until {
                    return Ok((SearchResult::OutOfWork, seed));
                }
            }
            if offenders == 0 {
                return Ok((SearchResult::Solved, 0));
            }
            if offenders >= std::mem::replace(&mut offenders_before, offenders) {
                size *= 2;
            }
        }
    }

    /// The search that mends the core of a window, and how many of its cells are in the core.
    /// Offences further out may stay: with so little room, mending them too would nearly always fail.
    fn mending(
        &self,
        cutter: &mut Cutter,
        window: &Window,
        fill: &[u8],
        budget: &Budget,
    ) -> Result<(Search, usize), Interrupted> {
        let network = &self.network;
        let mut core_runs = Vec::new();
        if !window.is_whole {
            core_runs.extend(&window.runs[..(window.runs.len() / CORE_SHARE).max(2)]);
            core_runs.sort_unstable();
        }
        let is_core = |run: &u32| window.is_whole || core_runs.binary_search(run).is_ok();
        let ease = |run: u32| {
            let cells = network.runs[run as usize].cells();
            let digits = cells.clone().fold(0, |digits, cell| digits | only(fill[cell]));
            if digits.count_ones() as usize == cells.len() || is_core(&run) {
                Relaxation::None
            } else {
                Relaxation::Repeats
            }
        };
        let mut part = cutter.cut(network, &window.cells, fill, ease, budget)?;
        let core = window
            .cells
            .partition_point(|&cell| network.through[cell as usize].iter().all(is_core));
        for (domain, &cell) in part.domains.iter_mut().zip(&window.cells[..core]) {
            *domain &= network.domains[cell as usize];
        }
        Ok((Search::new(part, pick(fill, &window.cells)), core))
    }

    /// Shows `found` other fills, as the places that change with their new digits, until it returns
    /// false or every cell that can differ from `digits` has done so.
    pub fn vary(
        &self,
        digits: &Digits,
        until: u64,
        budget: &Budget,
        mut found: impl FnMut(&[(usize, u8)]) -> bool,
    ) -> Result<(), Interrupted> {
        const DECIDED: usize = usize::MAX;
        let (fill, mut cutter) = (pick(digits.cells(), &self.places), Cutter::new(&self.network));
        // The size of the last window in which each cell would not change.
        let mut tried = vec![0; fill.len()];
        let mut size = if self.is_scattered(budget)? { FEW_CELLS } else { FIRST_SIZE };
        while tried.iter().any(|&tried| tried != DECIDED) {
            for seed in 0..fill.len() {
                if budget.spent() > until {
                    return Ok(());
                }
                if tried[seed] >= size {
                    continue;
                }
                let window = self.window(&mut cutter, seed, size, budget)?;
                let cells = &window.cells;
                let part = cutter.cut(&self.network, cells, &fill, |_| Relaxation::None, budget)?;
                let (mut search, until) =
                    (Search::new(part, pick(&fill, cells)), self.limit(&window, budget).min(until));
                let core = if window.is_whole { cells.len() } else { cells.len().div_ceil(4) };
                for (number, cell) in (0..).zip(cells[..core].iter().map(|&cell| cell as usize)) {
                    if tried[cell] >= size && (tried[cell] == DECIDED || !window.is_whole) {
                        continue;
                    }
                    tried[cell] = if window.is_whole { DECIDED } else { size };
                    let wish = Literal { cell: number, digits: ANY & !only(fill[cell]) };
                    if search.solve(Some(wish), until, budget)? != SearchResult::Solved {
                        continue;
                    }
                    let mut changes = Vec::new();
                    for (cell, digit) in
                        cells.iter().map(|&cell| cell as usize).zip(search.digits())
                    {
                        if digit != fill[cell] {
                            tried[cell] = DECIDED;
                            changes.push((self.places[cell] as usize, digit));
                        }
                    }
                    if !found(&changes) {
                        return Ok(());
                    }
                }
            }
            size *= 2;
        }
        Ok(())
    }

    /// When the search of a window must stop.
    fn limit(&self, window: &Window, budget: &Budget) -> u64 {
        let patience = (2 * self.places.len()).clamp(*PATIENCE.start(), *PATIENCE.end());
        if window.is_whole {
            u64::MAX
        } else {
            budget.spent() + (patience * window.cells.len()) as u64
        }
    }

    /// A window that would hold most of the cells may as well be whole.
    fn window(
        &self,
        cutter: &mut Cutter,
        seed: usize,
        size: usize,
        budget: &Budget,
    ) -> Result<Window, Interrupted> {
        let size = if 2 * size > self.places.len() { usize::MAX } else { size };
        cutter.window(&self.network, &self.network.through[seed], size, budget)
    }
}

fn pick<T: Copy>(values: &[T], cells: &[u32]) -> Vec<T> {
    cells.iter().map(|&cell| values[cell as usize]).collect()
}
