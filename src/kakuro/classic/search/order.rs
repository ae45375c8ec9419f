//! Which cell the search fills next: the one with the most recent conflicts for each digit left.

use crate::kakuro::classic::digits::Domain;

/// Each conflict counts this much more than the one before, so that the search stays on a knot.
const GROWTH: f32 = 1.05;
/// A conflict counts this much more for a choice, as deciding one narrows a whole run.
const CHOICE_WEIGHT: f32 = 3.0;
/// Activities are scaled down here, well before they overflow.
const CEILING: f32 = 1e20;

/// A tournament between the cells. Only exactly rounded arithmetic is used, so every machine
/// holds the same one.
pub struct Order {
    activity: Vec<f32>,
    bump: f32,
    /// How many of the cells are real, and not choices.
    real: usize,
    /// Node `n` holds the better of nodes `2n` and `2n + 1`; the cells are the second half.
    /// An entry is a score above a cell's number, and a filled cell scores 0.
    tree: Vec<u64>,
    stale: Vec<u32>,
    is_stale: Vec<bool>,
}

impl Order {
    /// Until there are conflicts, earlier cells are favoured.
    pub fn new(cells: usize, real: usize) -> Self {
        Self {
            activity: (0..cells).map(|cell| 1.0 / (cell + 32) as f32).collect(),
            bump: 1.0,
            real,
            tree: vec![0; 2 * cells],
            stale: (0..cells as u32).collect(),
            is_stale: vec![true; cells],
        }
    }

    /// Notes that a cell's domain has changed.
    pub fn touch(&mut self, cell: usize) {
        if !std::mem::replace(&mut self.is_stale[cell], true) {
            self.stale.push(cell as u32);
        }
    }

    /// Notes that a cell has a part in the latest conflict.
    pub fn bump(&mut self, cell: usize) {
        self.activity[cell] += self.bump * if cell < self.real { 1.0 } else { CHOICE_WEIGHT };
        self.touch(cell);
    }

    /// Forgets every conflict, and favours the cells in a new order that depends on `salt` alone.
    pub fn shuffle(&mut self, salt: u64) {
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.bump = 1.0;
        for cell in 0..self.activity.len() {
            self.activity[cell] = (1024 + (mix(mix(salt << 32 | cell as u64)) >> 54)) as f32 * 1e-5;
            self.touch(cell);
        }
    }

    /// Ends a conflict.
    pub fn age(&mut self) {
        self.bump *= GROWTH;
        if self.bump > CEILING {
            self.bump /= CEILING;
            for cell in 0..self.activity.len() {
                self.activity[cell] = (self.activity[cell] / CEILING).max(1.0 / CEILING);
                self.touch(cell);
            }
        }
    }

    /// The real cell with the greatest part in recent conflicts.
    pub fn busiest(&self) -> usize {
        (0..self.real).max_by_key(|&cell| self.activity[cell].to_bits()).unwrap_or(0)
    }

    /// The best cell that is not yet filled.
    pub fn best(&mut self, domains: &[Domain]) -> Option<usize> {
        for cell in self.stale.drain(..).map(|cell| cell as usize) {
            self.is_stale[cell] = false;
            let digits = domains[cell].count_ones();
            let score = if digits > 1 { self.activity[cell] / digits as f32 } else { 0.0 };
            let mut node = domains.len() + cell;
            let mut entry = u64::from(score.to_bits()) << 32 | cell as u64;
            while node > 0 && self.tree[node] != entry {
                self.tree[node] = entry;
                entry = entry.max(self.tree[node ^ 1]);
                node /= 2;
            }
        }
        self.tree.get(1).filter(|&entry| entry >> 32 > 0).map(|&entry| entry as u32 as usize)
    }
}
