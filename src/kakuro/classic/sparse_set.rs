//! A set of small numbers that keeps the order in which they came, and is emptied in no time
//! (Briggs and Torczon, "An efficient representation for sparse sets", 1993).

use std::ops::Deref;

pub struct SparseSet {
    items: Vec<usize>,
    /// Where each number is among the items. For one that is not there, this is rubbish.
    places: Vec<u32>,
}

impl SparseSet {
    /// An empty set for numbers below `limit`.
    pub fn new(limit: usize) -> Self {
        Self { items: Vec::new(), places: vec![0; limit] }
    }

    /// How many items came before `item`, if it is there.
    pub fn place(&self, item: usize) -> Option<usize> {
        Some(self.places[item] as usize).filter(|&place| self.items.get(place) == Some(&item))
    }

    pub fn contains(&self, item: usize) -> bool {
        self.place(item).is_some()
    }

    /// Adds `item`, and says whether it is new.
    pub fn insert(&mut self, item: usize) -> bool {
        let is_new = !self.contains(item);
        if is_new {
            self.places[item] = self.items.len() as u32;
            self.items.push(item);
        }
        is_new
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = usize>) {
        items.into_iter().for_each(|item| _ = self.insert(item));
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }
}

impl Deref for SparseSet {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.items
    }
}
