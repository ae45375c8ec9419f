//! Fills the cells that propagation leaves open, and finds those in which other fills differ.
//!
//! Most differences are local, so a cell is first asked to change inside a small window, with all
//! else held. The windows double until they are whole regions, where a failure is a proof. Without
//! them, each cell of a large loose grid would cost as much as its first fill.

use super::search::ClauseSearch;
use super::{Cutter, Decision};
use crate::kakuro::Digits;
use crate::{Budget, Interrupted};

/// The cells in the first windows: enough for a few cycles.
const FIRST_SIZE: usize = 24;
/// The work allowed for each cell of a window that is less than its region: a few conflicts.
const WORK_PER_WINDOW_CELL: u64 = 2500;
/// One cell in this many, nearest the middle of such a window, is asked to change. Those further
/// out have too few neighbours that can move.
const MIDDLE_SHARE: usize = 4;

/// The digits that propagation left to each cell, and the regions of those that have several.
pub struct Candidates {
    pub cutter: Cutter,
    pub regions: Vec<Vec<usize>>,
}

impl Candidates {
    pub fn new(mut cutter: Cutter, budget: &Budget) -> Result<Self, Interrupted> {
        Ok(Self { regions: cutter.regions(budget)?, cutter })
    }

    /// Writes digits for the regions into `fill`, which has those of the fixed cells.
    pub fn complete(&mut self, fill: &mut Digits, budget: &Budget) -> Decision<()> {
        // No region is searched while the totals of a later one show that it is in vain.
        for region in self.regions.iter().skip(1) {
            if self.cutter.cut(region, fill, budget)?.is_none() {
                return Ok(Err(region[0]));
            }
        }
        for region in &self.regions {
            let digits = match self.cutter.solve(region, fill, budget)? {
                Ok(search) => search.digits(),
                Err(near) => return Ok(Err(near)),
            };
            region.iter().zip(digits).for_each(|(&cell, digit)| fill.cells_mut()[cell] = digit);
        }
        Ok(Ok(()))
    }

    /// Another fill, unless `fill` is the only one.
    pub fn alternative(
        &mut self,
        fill: &Digits,
        budget: &Budget,
    ) -> Result<Option<Digits>, Interrupted> {
        let mut other = fill.clone();
        self.vary(fill, budget, true, |cell, digit| other.cells_mut()[cell] = digit)?;
        Ok(Some(other).filter(|other| other != fill))
    }

    /// The digits that every fill shares, with 0 where fills differ.
    pub fn forced(&mut self, fill: &Digits, budget: &Budget) -> Result<Digits, Interrupted> {
        let mut forced = fill.clone();
        self.vary(fill, budget, false, |cell, _| forced.cells_mut()[cell] = 0)?;
        Ok(forced)
    }

    /// Finds other fills until every cell that can change has done so, or just the first such
    /// fill. Tells `changed` of each cell in which they differ, and of its new digit.
    fn vary(
        &mut self,
        fill: &Digits,
        budget: &Budget,
        is_one_enough: bool,
        mut changed: impl FnMut(usize, u8),
    ) -> Result<(), Interrupted> {
        // The size of the last window in which each cell was asked. No size beats a known answer.
        let mut tried = vec![0; self.cutter.domains.len()];
        for region in &self.regions {
            // A window that would hold most of the region may as well hold it all.
            let sizes = (0..).map(|step| FIRST_SIZE << step);
            for size in sizes.take_while(|size| 2 * size <= region.len()).chain([usize::MAX]) {
                for &seed in region {
                    if tried[seed] >= size {
                        continue;
                    }
                    let window = self.cutter.window(seed, size, budget)?;
                    let known = Vec::from_iter(window.iter().map(|&cell| fill.cells()[cell]));
                    let middle = window.iter().take(size / MIDDLE_SHARE);
                    let model = self.cutter.cut(&window, fill, budget)?.expect("it has a fill");
                    let mut search = ClauseSearch::new(model, budget)?;
                    search.prefer(&known);
                    let work = WORK_PER_WINDOW_CELL.saturating_mul(size as u64);
                    let is_done = budget.limited(work, || {
                        for (number, &cell) in middle.clone().enumerate() {
                            if tried[cell] >= size || !search.avoid(number, known[number])? {
                                continue;
                            }
                            for (&cell, digit) in window.iter().zip(search.digits()) {
                                if digit != fill.cells()[cell] {
                                    tried[cell] = usize::MAX;
                                    changed(cell, digit);
                                }
                            }
                            if is_one_enough {
                                return Ok(true);
                            }
                        }
                        Ok(false)
                    })?;
                    if is_done == Some(true) {
                        return Ok(());
                    }
                    middle.for_each(|&cell| tried[cell] = tried[cell].max(size));
                }
            }
        }
        Ok(())
    }
}
