//! The best placement, and what explains it.
//!
//! A ship takes an across run and a down run, so a best placement is a maximum matching between
//! them. What can be settled on the bitboard is, and a graph is built only for the rest.

use std::convert::identity;

use super::Board;
use super::bitboard::{Bitboard, Plane, first_fit, peel, run_through};
use super::matching::{self, FREE, mates_of_left, pairs};
use super::run_graph::RunGraph;
use crate::grid::transposed;
use crate::{Budget, Cell, Direction, Grid, Interrupted, Run};

/// A set of ships on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ships(Plane);

impl Ships {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.count()
    }

    /// Their cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.cells()
    }

    /// For each row of the board, the columns of its ships.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        (0..self.0.rows).map(|row| self.0.columns(row))
    }
}

/// A placement of as many ships as the board can hold.
#[derive(Debug)]
pub struct Solution<'b> {
    board: &'b Board,
    ships: Ships,
}

/// Places as many ships as possible.
pub fn solve<'b>(board: &'b Board, budget: &Budget) -> Result<Solution<'b>, Interrupted> {
    let tiles = board.tiles();
    // A tall board has many across runs that would each search in vain, so it is transposed. The
    // rows of a narrow one would also leave most of each word empty, so that is done to its tiles.
    let is_tall = tiles.rows() > 2 * tiles.cols();
    let mut bitboard = if !is_tall {
        Bitboard::new(tiles, budget)?
    } else if tiles.cols() < 32 {
        let columns = transposed(tiles.cells(), tiles.cols(), identity, budget)?;
        Bitboard::new(&Grid::new(tiles.rows(), columns).expect("it is a whole board"), budget)?
    } else {
        let Bitboard { open, icebergs, ships } = Bitboard::new(tiles, budget)?;
        Bitboard {
            open: open.transposed(),
            icebergs: icebergs.transposed(),
            ships: ships.transposed(),
        }
    };
    if !first_fit(&mut bitboard, budget)? {
        peel(&mut bitboard, budget)?;
        let graph = RunGraph::new(&bitboard, budget)?;
        bitboard.ships = graph.place(&matching::maximum(&graph.edges, budget)?, bitboard.ships);
    }
    let ships = if is_tall { bitboard.ships.transposed() } else { bitboard.ships };
    Ok(Solution { board, ships: Ships(ships) })
}

impl Solution<'_> {
    /// The ships, fixed ones included.
    pub fn ships(&self) -> &Ships {
        &self.ships
    }

    /// Takes the ships out.
    pub fn into_ships(self) -> Ships {
        self.ships
    }

    /// Another best placement, unless this one is unique.
    pub fn alternative(&self, budget: &Budget) -> Result<Option<Ships>, Interrupted> {
        self.explain(budget)?.alternative(budget)
    }

    /// The ships that are in every best placement.
    pub fn forced(&self, budget: &Budget) -> Result<Ships, Interrupted> {
        self.explain(budget)?.forced(budget)
    }

    /// Prepares the proof and the comparison with other placements, in linear time. Several
    /// questions to one [`Explanation`] share that work.
    pub fn explain(&self, budget: &Budget) -> Result<Explanation<'_>, Interrupted> {
        let bitboard = Bitboard::new(self.board.tiles(), budget)?;
        let graph = RunGraph::new(&bitboard, budget)?;
        let mut mates = vec![FREE; graph.edges.target_count];
        for across in graph.edges.nodes() {
            let crossing = graph.edges.of(across);
            budget.spend(crossing.len())?;
            let has_ship = |&&down: &&u32| self.ships.0.contains(graph.cell(across, down));
            if let Some(&down) = crossing.iter().find(has_ship) {
                mates[down as usize] = across;
            }
        }
        Ok(Explanation { board: self.board, fixed: bitboard.ships, graph, mates })
    }
}

/// Why a [`Solution`] is best, and how other best placements differ from it.
#[derive(Debug)]
pub struct Explanation<'b> {
    board: &'b Board,
    fixed: Plane,
    graph: RunGraph,
    mates: Vec<u32>,
}

impl Explanation<'_> {
    /// One run for each added ship. Together they cover every sea cell that no fixed ship sees.
    /// A run holds one ship at most, so no placement has more (König's theorem).
    pub fn proof(&self, budget: &Budget) -> Result<Vec<Run>, Interrupted> {
        let spare = matching::spare(&self.graph.edges, &self.mates, budget)?;
        let of_across = mates_of_left(&self.mates, spare.len());
        let cover = pairs(&of_across).map(|(down, across)| {
            let direction =
                if spare[across as usize] { Direction::Down } else { Direction::Across };
            let run = run_through(self.board.tiles(), self.graph.cell(across, down), direction);
            budget.spend(run.length).map(|()| run)
        });
        cover.collect()
    }

    /// Another best placement, unless this one is unique.
    pub fn alternative(&self, budget: &Budget) -> Result<Option<Ships>, Interrupted> {
        let other = matching::alternative(&self.graph.edges, &self.mates, budget)?;
        Ok(other.map(|other| self.with_fixed(&other)))
    }

    /// The ships that are in every best placement.
    pub fn forced(&self, budget: &Budget) -> Result<Ships, Interrupted> {
        Ok(self.with_fixed(&matching::forced(&self.graph.edges, &self.mates, budget)?))
    }

    fn with_fixed(&self, mates: &[u32]) -> Ships {
        Ships(self.graph.place(mates, self.fixed.clone()))
    }
}
