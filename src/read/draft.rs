//! The cells of a grid that need not be a valid puzzle yet, so that an editor can show it.

use super::invalid;
use super::lines::Separators;
use super::sheet::{Grammar, Limits, Notation};
use super::source::Source;
use crate::problem::Problem;
use crate::{Budget, Grid};

/// Reads what the grammar `G` reads, and asks only that it is a rectangle of known cells.
pub struct Draft<'g, G>(pub &'g G);

impl<G: Grammar> Notation for Draft<'_, G> {
    type Value = G::Value;
    type Store = Vec<G::Cell>;

    fn separators(&self) -> Separators {
        self.0.separators()
    }

    fn tokens<'r>(&self, row: &'r str) -> impl Iterator<Item = &'r str> {
        self.0.tokens(row)
    }

    fn value(&self, token: &str) -> Option<G::Value> {
        self.0.value(token)
    }

    fn clue(&self, down: u32, across: u32) -> Option<G::Value> {
        self.0.clue(down, across)
    }

    fn advice(&self, token: &str) -> String {
        self.0.advice(token)
    }

    fn store(&self, _: &str, _: usize) -> Self::Store {
        Vec::new()
    }

    fn push(cells: &mut Self::Store, value: G::Value) {
        cells.push(G::cell(value));
    }
}

impl<G: Grammar> Grammar for Draft<'_, G> {
    type Puzzle = Grid<G::Cell>;
    type Cell = G::Cell;
    const BORDER: usize = G::BORDER;

    fn cell(value: G::Value) -> G::Cell {
        G::cell(value)
    }

    fn cells(cells: Self::Puzzle) -> Self::Puzzle {
        cells
    }

    fn is_mark(&self, letter: char) -> bool {
        self.0.is_mark(letter)
    }

    fn has_empty_blanks(&self, grid: &str) -> bool {
        self.0.has_empty_blanks(grid)
    }

    fn is_top_row(&self, row: &str) -> bool {
        self.0.is_top_row(row)
    }

    fn build(cells: Self::Store, cols: usize) -> Result<Self::Puzzle, Problem> {
        Grid::new(cols, cells).map_err(|error| invalid(error.to_string()))
    }

    fn shared(
        source: &Source<'_>,
        limits: Limits,
        budget: &Budget,
    ) -> Result<Self::Puzzle, Problem> {
        G::shared(source, limits, budget).map(G::cells)
    }
}
