//! Where the walls go. Starting from none, they are added in pairs that keep the grid the same when
//! turned by half, until the runs are about as long as those of published puzzles.

use fastrand::Rng;

use crate::kakuro::Digits;
use crate::kakuro::classic::digits::LONGEST;
use crate::{Budget, Grid, Interrupted, random};

/// A wall is tried where the lengths of a cell's runs multiply to this. It gives the run lengths of
/// published puzzles, and leaves few areas too open to have one solution.
const WIDE_OPEN: usize = 30;
/// How many blanks are searched for a way round new walls.
const LONGEST_DETOUR: usize = 96;

pub struct Layout {
    /// A fill without repeats, with 0 for walls.
    pub digits: Digits,
    /// How many more walls would still leave 60% of the inner cells blank.
    spare: usize,
}

impl Layout {
    /// A random layout, unless some run could not be cut to nine cells.
    pub fn draw(
        rows: usize,
        cols: usize,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Self>, Interrupted> {
        // Along a row or a column, these digits repeat only after nine cells.
        let digit =
            |row: usize, col: usize| if row.min(col) == 0 { 0 } else { (row + col) % 9 + 1 };
        let digits = (0..rows * cols).map(|at| digit(at / cols, at % cols) as u8).collect();
        let digits = Grid::new(cols, digits).expect("its size was checked");
        let mut layout = Self { digits, spare: (rows - 1) * (cols - 1) * 2 / 5 };
        // The first half of the grid, shuffled. Their twins are the rest.
        let mut order = Vec::new();
        for cell in 0..=(rows + 1) * cols / 2 {
            budget.spend(2)?;
            order.push(cell);
            order.swap(cell, random::below(rng, cell + 1));
        }
        let wide_open = WIDE_OPEN.min((rows - 1) * (cols - 1) * 2 / 3);
        // Long runs are cut first, while there is room, and single walls come before clumps.
        for (most, opens) in [(1, false), (2, false), (8, false), (1, true), (2, true)] {
            for &cell in &order {
                budget.spend(8)?;
                let [across, down] = layout.lengths(cell);
                if across.max(down) > LONGEST || opens && across * down >= wide_open {
                    layout.add_wall(cell, most, budget)?;
                }
            }
        }
        for cell in order {
            budget.spend(8)?;
            if layout.lengths(cell).iter().any(|&len| len > LONGEST) {
                return Ok(None);
            }
        }
        Ok(Some(layout))
    }

    /// The left column also serves as the wall after the end of the row above.
    fn is_blank(&self, cell: usize) -> bool {
        self.digits.cells().get(cell).is_some_and(|&digit| digit > 0)
    }

    /// The blanks beside an inner cell.
    fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        let cols = self.digits.cols();
        let sides = [cell - 1, cell + 1, cell - cols, cell + cols];
        sides.into_iter().filter(|&next| self.is_blank(next))
    }

    /// The lengths of the two runs through a cell, where any past nine may be counted short.
    fn lengths(&self, cell: usize) -> [usize; 2] {
        [1, self.digits.cols()].map(|step| {
            let before = (0..=LONGEST).take_while(|&back| self.is_blank(cell - back * step));
            let after = (0..=LONGEST).take_while(|&on| self.is_blank(cell + on * step));
            (before.count() + after.count()).saturating_sub(1)
        })
    }

    /// Makes a wall of `cell`, of any blank that this leaves alone in a run, and of their twins:
    /// where they go when the inner cells are turned by half. Changes nothing if that takes more
    /// than `most` pairs or spoils the layout.
    pub fn add_wall(
        &mut self,
        cell: usize,
        most: usize,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        let mut removed = Vec::new();
        let mut waiting = vec![cell];
        while let Some(cell) = waiting.pop() {
            if !self.is_blank(cell) {
                continue;
            }
            budget.spend(LONGEST_DETOUR)?;
            removed.push((cell, std::mem::take(&mut self.digits.cells_mut()[cell])));
            if removed.len() > self.spare.min(2 * most) || !self.has_detour(cell) {
                removed.into_iter().for_each(|(cell, digit)| self.digits.cells_mut()[cell] = digit);
                return Ok(());
            }
            waiting.push(self.digits.cells().len() + self.digits.cols() - cell);
            waiting.extend(self.around(cell).filter(|&next| self.lengths(next).contains(&1)));
        }
        self.spare -= removed.len();
        Ok(())
    }

    /// Whether a short search from one of the blanks beside a new `wall` finds all the others.
    fn has_detour(&self, wall: usize) -> bool {
        let mut found = Vec::from_iter(self.around(wall).take(1));
        for done in 0..LONGEST_DETOUR {
            if self.around(wall).all(|next| found.contains(&next)) {
                return true;
            }
            let Some(&cell) = found.get(done) else { break };
            for next in self.around(cell) {
                if !found.contains(&next) {
                    found.push(next);
                }
            }
        }
        false
    }
}
