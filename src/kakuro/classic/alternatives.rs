//! Finds the cells in which another fill can differ from a known one.
//!
//! Most differences are local, so a cell is first asked to change inside a small window, with all
//! else held. The windows double until they are whole regions, where a failure is a proof. Without
//! them, each cell of a large loose grid would cost as much as its first fill.

use super::digits::{ANY, only};
use super::model::Model;
use super::search::{ClauseSearch, Literal, SearchResult};
use super::window::Cutter;
use crate::kakuro::Digits;
use crate::{Budget, Interrupted};

/// The cells in the first windows: enough for a few cycles.
const FIRST_SIZE: usize = 24;
/// The work allowed for each cell of a window that is less than its region: a few conflicts.
const WORK_PER_WINDOW_CELL: u64 = 2500;
/// One cell in this many, nearest the middle of such a window, is asked to change. Those further
/// out have too few neighbours that can move.
const MIDDLE_SHARE: usize = 4;
/// In place of a window's size, for a cell that has been shown to change or not to.
const DECIDED: u32 = u32::MAX;

/// The digits that propagation left to each cell, from which other fills are sought.
#[derive(Default)]
pub struct Candidates {
    model: Model,
    regions: Vec<Vec<u32>>,
}

impl Candidates {
    pub(super) fn new(model: Model, regions: Vec<Vec<u32>>) -> Self {
        Self { model, regions }
    }

    /// Whether `digits` is the only fill, or `None` if `work` was too little to tell.
    pub fn is_unique(
        &self,
        digits: &Digits,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<bool>, Interrupted> {
        let until = budget.spent().saturating_add(work);
        let mut is_unique = true;
        self.vary(digits, until, budget, |_| {
            is_unique = false;
            false
        })?;
        Ok((!is_unique || budget.spent() <= until).then_some(is_unique))
    }

    /// Another fill, unless `digits` is the only one.
    pub fn alternative(
        &self,
        digits: &Digits,
        budget: &Budget,
    ) -> Result<Option<Digits>, Interrupted> {
        let mut other = None;
        self.vary(digits, u64::MAX, budget, |changes| {
            let other = other.insert(digits.clone()).cells_mut();
            changes.iter().for_each(|&(cell, digit)| other[cell] = digit);
            false
        })?;
        Ok(other)
    }

    /// The digits that every fill shares, with 0 where fills differ.
    pub fn forced(&self, digits: &Digits, budget: &Budget) -> Result<Digits, Interrupted> {
        let mut forced = digits.clone();
        self.vary(digits, u64::MAX, budget, |changes| {
            changes.iter().for_each(|&(cell, _)| forced.cells_mut()[cell] = 0);
            true
        })?;
        Ok(forced)
    }

    /// Shows `found` other fills, as the cells that change with their new digits. Stops when it
    /// returns false, the budget's count passes `until`, or every cell that can change has done so.
    fn vary(
        &self,
        digits: &Digits,
        until: u64,
        budget: &Budget,
        mut found: impl FnMut(&[(usize, u8)]) -> bool,
    ) -> Result<(), Interrupted> {
        let fill = digits.cells();
        let mut cutter = Cutter::new(&self.model);
        // The size of the last window in which each cell would not change.
        let mut tried = vec![0; self.model.domains.len()];
        for region in &self.regions {
            let mut size = FIRST_SIZE;
            while region.iter().any(|&cell| tried[cell as usize] != DECIDED) {
                // A window that would hold most of the region may as well hold it all.
                let is_whole = 2 * size > region.len();
                let mark = if is_whole { DECIDED } else { size as u32 };
                for &seed in region {
                    if tried[seed as usize] >= mark {
                        continue;
                    } else if budget.spent() > until {
                        return Ok(());
                    }
                    let window =
                        if is_whole { region } else { &cutter.window(seed, size, budget)? };
                    let (middle, until) = if is_whole {
                        (&window[..], until)
                    } else {
                        let work = WORK_PER_WINDOW_CELL * size as u64;
                        (&window[..size / MIDDLE_SHARE], until.min(budget.spent() + work))
                    };
                    let mut search = ClauseSearch::new(cutter.cut(window, fill, budget)?, budget)?;
                    for (number, cell) in (0..).zip(middle.iter().map(|&cell| cell as usize)) {
                        if tried[cell] >= mark {
                            continue;
                        }
                        tried[cell] = mark;
                        search.prefer(window.iter().map(|&cell| fill[cell as usize]));
                        let differs = Literal { variable: number, values: ANY & !only(fill[cell]) };
                        if search.solve(Some(differs), until, budget)? != SearchResult::Solved {
                            continue;
                        }
                        let other = window.iter().map(|&cell| cell as usize).zip(search.digits());
                        let changes: Vec<_> =
                            other.filter(|&(cell, digit)| digit != fill[cell]).collect();
                        changes.iter().for_each(|&(cell, _)| tried[cell] = DECIDED);
                        if !found(&changes) {
                            return Ok(());
                        }
                    }
                }
                size *= 2;
            }
        }
        Ok(())
    }
}
