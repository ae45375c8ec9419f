//! The Battleship solver against plain augmenting paths and exhaustive search.

mod common;

use std::collections::BTreeSet;
use std::time::Duration;

use crossrun::battleship::{self, Board, Tile};
use crossrun::{Budget, Cell, Direction, Grid};
use fastrand::Rng;

type Placement = BTreeSet<Cell>;

fn draw(rows: usize, cols: usize, mut tile: impl FnMut(usize, usize) -> Tile) -> Grid<Tile> {
    Grid::new(cols, (0..rows * cols).map(|at| tile(at / cols, at % cols)).collect()).unwrap()
}

fn random_board(rng: &mut Rng, rows: usize, cols: usize) -> Board {
    let icebergs = [0.0, 0.02, 0.1, 0.25, 0.4][rng.usize(..5)];
    let ice = [0.0, 0.1, 0.5, 0.8][rng.usize(..4)];
    let mut tiles = draw(rows, cols, |_, _| match rng.f64() {
        roll if roll < icebergs => Tile::Iceberg,
        _ if rng.f64() < ice => Tile::Ice,
        _ => Tile::Sea,
    });
    for _ in 0..rng.usize(..6).saturating_sub(3) {
        let mut with_ship = tiles.clone();
        with_ship[Cell { row: rng.usize(..rows), col: rng.usize(..cols) }] = Tile::Ship;
        if Board::new(with_ship.clone()).is_ok() {
            tiles = with_ship;
        }
    }
    Board::new(tiles).unwrap()
}

fn cells_of(board: &Board, tile: Tile) -> Vec<Cell> {
    let tiles = board.tiles();
    (0..tiles.cells().len())
        .map(|at| tiles.cell_at(at))
        .filter(|&cell| tiles[cell] == tile)
        .collect()
}

/// A number for each cell's across run and for its down run.
fn run_numbers(board: &Board) -> Grid<[usize; 2]> {
    let (tiles, cols) = (board.tiles().cells(), board.tiles().cols());
    let mut numbers: Vec<[usize; 2]> = Vec::new();
    for at in 0..tiles.len() {
        let across = if at % cols > 0 && tiles[at - 1] != Tile::Iceberg {
            numbers[at - 1][0]
        } else {
            2 * at
        };
        let down = if at >= cols && tiles[at - cols] != Tile::Iceberg {
            numbers[at - cols][1]
        } else {
            2 * at + 1
        };
        numbers.push([across, down]);
    }
    Grid::new(cols, numbers).unwrap()
}

fn unseen_sea(board: &Board) -> Vec<Cell> {
    let runs = run_numbers(board);
    let taken: Vec<usize> =
        cells_of(board, Tile::Ship).into_iter().flat_map(|ship| runs[ship]).collect();
    let unseen = |&cell: &Cell| runs[cell].iter().all(|run| !taken.contains(run));
    cells_of(board, Tile::Sea).into_iter().filter(unseen).collect()
}

fn count_by_augmenting(board: &Board) -> usize {
    fn augment(
        across: usize,
        edges: &[Vec<usize>],
        seen: &mut [usize],
        root: usize,
        mate: &mut [Option<usize>],
    ) -> bool {
        edges[across].iter().any(|&down| {
            let found = std::mem::replace(&mut seen[down], root) != root
                && mate[down].is_none_or(|other| augment(other, edges, seen, root, mate));
            if found {
                mate[down] = Some(across);
            }
            found
        })
    }
    let runs = run_numbers(board);
    let nodes = 2 * runs.cells().len();
    let mut edges = vec![Vec::new(); nodes];
    unseen_sea(board).into_iter().for_each(|cell| edges[runs[cell][0]].push(runs[cell][1]));
    let (mut seen, mut mate) = (vec![nodes; nodes], vec![None; nodes]);
    let added =
        (0..nodes).filter(|&root| augment(root, &edges, &mut seen, root, &mut mate)).count();
    added + cells_of(board, Tile::Ship).len()
}

fn all_best_placements(board: &Board) -> Vec<Placement> {
    let runs = run_numbers(board);
    let mut placements = vec![Placement::from_iter(cells_of(board, Tile::Ship))];
    for cell in cells_of(board, Tile::Sea) {
        let apart = |ship: &Cell| (0..2).all(|side| runs[*ship][side] != runs[cell][side]);
        let fitting = placements.iter().filter(|ships| ships.iter().all(apart));
        placements.extend(fitting.map(|ships| ships | &[cell].into()).collect::<Vec<_>>());
    }
    let best = placements.iter().map(Placement::len).max().unwrap();
    placements.retain(|ships| ships.len() == best);
    placements
}

fn assert_legal(board: &Board, ships: &[Cell]) {
    let runs = run_numbers(board);
    let used: BTreeSet<usize> = ships.iter().flat_map(|&ship| runs[ship]).collect();
    assert_eq!(used.len(), 2 * ships.len(), "two ships share a run");
    assert!(ships.is_sorted());
    assert!(ships.iter().all(|&ship| matches!(board.tiles()[ship], Tile::Sea | Tile::Ship)));
    assert!(cells_of(board, Tile::Ship).iter().all(|fixed| ships.contains(fixed)));
}

/// Solves, and checks the placement and the proof that it is best. Returns the count.
fn proven_count(board: &Board) -> usize {
    let budget = Budget::unlimited();
    let solution = battleship::solve(board, &budget).unwrap();
    let ships: Vec<Cell> = solution.ships().cells().collect();
    assert_legal(board, &ships);
    assert_eq!(solution.ships().count(), ships.len());
    let proof = solution.explain(&budget).unwrap().proof(&budget).unwrap();
    assert_eq!(proof.len() + cells_of(board, Tile::Ship).len(), ships.len());
    let (runs, mut covered) = (run_numbers(board), board.tiles().map(|_| false));
    let mut lengths = vec![0; 2 * runs.cells().len()];
    for (numbers, _) in
        runs.cells().iter().zip(board.tiles().cells()).filter(|(_, tile)| **tile != Tile::Iceberg)
    {
        numbers.iter().for_each(|&number| lengths[number] += 1);
    }
    for run in proof {
        let side = usize::from(run.direction == Direction::Down);
        let number = runs[Cell { row: run.row, col: run.col }][side];
        assert_eq!(run.length, lengths[number]);
        for cell in run.cells() {
            assert!(board.tiles()[cell] != Tile::Iceberg && runs[cell][side] == number);
            covered[cell] = true;
        }
    }
    assert!(unseen_sea(board).into_iter().all(|cell| covered[cell]));
    ships.len()
}

#[test]
fn tiny_boards_agree_with_exhaustive_search() {
    let (mut rng, budget, mut unique) = (Rng::with_seed(1), Budget::unlimited(), 0);
    for _ in 0..3000 {
        let (rows, cols) = (rng.usize(1..=4), rng.usize(1..=5));
        let board = random_board(&mut rng, rows, cols);
        let best = all_best_placements(&board);
        assert_eq!(proven_count(&board), best[0].len());
        let solution = battleship::solve(&board, &budget).unwrap();
        match solution.alternative(&budget).unwrap() {
            Some(other) => {
                assert!(other != *solution.ships() && best.contains(&other.cells().collect()))
            }
            None => {
                assert_eq!(best.len(), 1);
                unique += 1;
            }
        }
        let shared = best.iter().fold(best[0].clone(), |shared, ships| &shared & ships);
        assert_eq!(Placement::from_iter(solution.forced(&budget).unwrap().cells()), shared);
    }
    assert!((300..2700).contains(&unique));
}

#[test]
fn boards_of_every_shape_agree_with_augmenting_paths() {
    let mut rng = Rng::with_seed(2);
    let sides = [1, 2, 11, 12, 13, 31, 32, 63, 64, 65, 127, 128, 129];
    for (rows, cols) in sides.into_iter().flat_map(|rows| sides.map(|cols| (rows, cols))) {
        for _ in 0..3 {
            let board = random_board(&mut rng, rows, cols);
            assert_eq!(proven_count(&board), count_by_augmenting(&board), "{rows} x {cols}");
        }
    }
}

#[test]
fn a_ship_is_forced_exactly_when_ice_in_its_place_costs_one() {
    let (mut rng, budget) = (Rng::with_seed(3), Budget::unlimited());
    for _ in 0..60 {
        let board = random_board(&mut rng, 14, 13);
        let solution = battleship::solve(&board, &budget).unwrap();
        let needed = |&ship: &Cell| {
            let mut tiles = board.tiles().clone();
            std::mem::replace(&mut tiles[ship], Tile::Ice) == Tile::Ship
                || count_by_augmenting(&Board::new(tiles).unwrap()) < solution.ships().count()
        };
        let forced = solution.explain(&budget).unwrap().forced(&budget).unwrap();
        assert!(forced.cells().eq(solution.ships().cells().filter(needed)));
    }
}

#[test]
fn boards_without_sea_hold_no_ship() {
    for tile in [Tile::Ice, Tile::Iceberg] {
        assert_eq!(proven_count(&Board::new(draw(20, 70, |_, _| tile)).unwrap()), 0);
    }
}

/// Each row and column of the staircase has two sea cells, so the runs form one long chain.
#[test]
fn a_snake_is_filled_from_end_to_end() {
    let size = 700;
    for (flip_rows, flip_cols, ring) in (0..8).map(|way| (way & 1 > 0, way & 2 > 0, way & 4 > 0)) {
        let flip = |place, flipped| if flipped { size - 1 - place } else { place };
        let tiles = draw(size, size, |row, col| {
            let (row, col) = (flip(row, flip_rows), flip(col, flip_cols));
            let sea = col == row || col == row + 1 || ring && (row, col) == (size - 1, 0);
            if sea { Tile::Sea } else { Tile::Ice }
        });
        let (board, budget) = (Board::new(tiles).unwrap(), Budget::unlimited());
        assert_eq!(proven_count(&board), size);
        let solution = battleship::solve(&board, &budget).unwrap();
        let other = solution.explain(&budget).unwrap().alternative(&budget).unwrap();
        assert_eq!(other.map(|ships| ships.count()), ring.then_some(size));
    }
}

#[test]
fn boards_with_long_paths_are_proven_best() {
    let mut rng = Rng::with_seed(4);
    for (slope, period, ice) in [
        (2, 5, 0.1),
        (2, 5, 0.0),
        (1, 4, 0.05),
        (1, 3, 0.0),
        (2, 3, 0.0),
        (3, 10, 0.3),
        (7, 50, 0.1),
    ] {
        let tiles = draw(300, 260, |row, col| match (row + slope * col) % period {
            0 => Tile::Iceberg,
            _ if rng.f64() < ice => Tile::Ice,
            _ => Tile::Sea,
        });
        assert!(proven_count(&Board::new(tiles).unwrap()) > 1000);
    }
}

#[test]
fn a_tall_board_takes_no_more_work_than_a_wide_one() {
    let mut rng = Rng::with_seed(6);
    let tall = draw(2000, 100, |_, _| if rng.f64() < 0.05 { Tile::Iceberg } else { Tile::Sea });
    let wide = draw(100, 2000, |row, col| tall[Cell { row: col, col: row }]);
    let [tall, wide] = [tall, wide].map(|tiles| Board::new(tiles).unwrap());
    assert_eq!(proven_count(&tall), proven_count(&wide));
    let work = |board| common::work(|budget| battleship::solve(board, budget).is_ok());
    assert!(work(&tall) < work(&wide) * 5 / 4);
}

#[test]
fn an_empty_budget_stops_the_solver() {
    let board = random_board(&mut Rng::with_seed(5), 100, 100);
    assert!(battleship::solve(&board, &Budget::within(Duration::ZERO)).is_err());
}
