//! Newspaper Kakuro, against exhaustive search and on puzzles whose answer is known by design.

mod common;

use std::time::Duration;

use common::kakuro::{
    assert_solves, assert_true_conflict, clued, fills, lines, lines_with_only, planted,
    random_puzzle, shared, squares,
};
use crossrun::kakuro::{self, Clue, Conflict, Digits, Outcome, Puzzle, Rules, Solution, Square};
use crossrun::{Budget, Direction};
use fastrand::Rng;

fn solve(puzzle: &Puzzle) -> Outcome<'_> {
    kakuro::solve(puzzle, Rules::Classic, &Budget::unlimited()).unwrap()
}

fn solution(puzzle: &Puzzle) -> Solution<'_> {
    match solve(puzzle) {
        Outcome::Solved(solution) => {
            assert_solves(puzzle, solution.digits(), Rules::Classic);
            solution
        }
        Outcome::Unsolvable(conflict) => panic!("{conflict:?} in {puzzle:?}"),
    }
}

fn conflict(puzzle: &Puzzle) -> Conflict {
    let Outcome::Unsolvable(conflict) = solve(puzzle) else { panic!("{puzzle:?} was solved") };
    conflict
}

fn clue(down: u32, across: u32) -> Square {
    Square::Wall { down, across }
}

fn assert_other_fill(puzzle: &Puzzle, solution: &Solution, other: &Digits) {
    assert_solves(puzzle, other, Rules::Classic);
    assert_ne!(other, solution.digits());
}

/// Checks all that is said of a puzzle against its fills, and returns how many it has.
fn assert_agrees(puzzle: &Puzzle) -> usize {
    const MOST: usize = 2000;
    let (all, budget) = (fills(puzzle, &lines(puzzle), Rules::Classic, MOST), Budget::unlimited());
    if all.is_empty() {
        let conflict = conflict(puzzle);
        assert!(conflict.minimal.is_some() && conflict.clues.is_sorted());
        assert_true_conflict(puzzle, &conflict, Rules::Classic);
        return 0;
    }
    let mut solution = solution(puzzle);
    let other = solution.alternative(&budget).unwrap();
    assert_eq!(other.is_some(), all.len() > 1, "{puzzle:?}");
    other.inspect(|other| assert_other_fill(puzzle, &solution, other));
    if all.len() < MOST {
        assert_eq!(solution.forced(&budget).unwrap(), shared(&all), "{puzzle:?}");
    }
    all.len()
}

#[test]
fn small_puzzles_agree_with_exhaustive_search() {
    let (mut rng, mut by_count) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..4000 {
        by_count[assert_agrees(&random_puzzle(&mut rng, 4, Rules::Classic)).min(2)] += 1;
    }
    assert!(by_count.iter().all(|&count| count > 200), "{by_count:?}");
}

#[test]
fn puzzles_that_need_search_agree_with_exhaustive_search() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let fill = planted(&mut rng, 5, 0.15, 4);
        assert!(assert_agrees(&Puzzle::new(5, clued(5, &fill)).unwrap()) > 0);
    }
}

/// Moving 1 between two clues keeps the totals equal, so only a search can tell what is left.
#[test]
fn puzzles_with_moved_and_missing_clues_agree_with_exhaustive_search() {
    let mut rng = Rng::with_seed(7);
    let mut by_count = [0; 3];
    for missing in (0..3).cycle().take(240) {
        let mut squares = clued(5, &planted(&mut rng, 5, 0.1, 6));
        let mut sums = Vec::from_iter(squares.iter_mut().filter_map(|square| match square {
            Square::Wall { across: sum @ 1.., .. } => Some(sum),
            _ => None,
        }));
        rng.shuffle(&mut sums);
        *sums[0] += 1;
        *sums[1] -= 1;
        sums.iter_mut().skip(2).take(missing).for_each(|sum| **sum = 0);
        by_count[assert_agrees(&Puzzle::new(5, squares).unwrap()).min(2)] += 1;
    }
    assert!(by_count[0] > 20 && by_count[2] > 20, "{by_count:?}");
}

#[test]
fn unequal_totals_are_refuted_in_a_large_loose_grid() {
    let mut squares = clued(60, &planted(&mut Rng::with_seed(8), 60, 0.2, 1));
    let sum = squares.iter_mut().skip(1800).find_map(|square| match square {
        Square::Wall { across: sum @ 22..=28, .. } => Some(sum),
        _ => None,
    });
    *sum.unwrap() += 1;
    assert!(!conflict(&Puzzle::new(60, squares).unwrap()).clues.is_empty());
}

#[test]
fn large_grids_are_filled_and_varied() {
    let mut rng = Rng::with_seed(3);
    for (size, draws, unclued) in
        [(20, 1, 0.0), (20, 8, 0.0), (30, 4, 0.1), (100, 1, 0.0), (45, 3, 0.0)]
    {
        let mut squares = clued(size, &planted(&mut rng, size, 0.2, draws));
        for square in squares.iter_mut().filter(|square| **square != Square::Blank) {
            if rng.f64() < unclued {
                *square = Square::BLOCK;
            }
        }
        let puzzle = Puzzle::new(size, squares).unwrap();
        let mut solution = solution(&puzzle);
        let other = solution.alternative(&Budget::unlimited()).unwrap().unwrap();
        assert_other_fill(&puzzle, &solution, &other);
    }
}

#[test]
fn a_cell_is_forced_exactly_when_no_other_digit_can_be_given_there() {
    let fill = planted(&mut Rng::with_seed(4), 16, 0.25, 6);
    let puzzle = Puzzle::new(16, clued(16, &fill)).unwrap();
    let mut found = solution(&puzzle);
    let forced = found.forced(&Budget::unlimited()).unwrap();
    let mut by_kind = [0; 2];
    for at in (0..fill.len()).filter(|&at| fill[at] > 0).step_by(5) {
        let can_differ = (1..=9).filter(|&digit| digit != fill[at]).any(|digit| {
            let mut squares = squares(&puzzle);
            squares[at] = Square::Given(digit);
            matches!(solve(&Puzzle::new(16, squares).unwrap()), Outcome::Solved(_))
        });
        assert_eq!(forced.cells()[at], if can_differ { 0 } else { fill[at] }, "cell {at}");
        by_kind[usize::from(can_differ)] += 1;
    }
    assert!(by_kind.iter().all(|&count| count > 3), "{by_kind:?}");
}

#[test]
fn a_slip_is_in_the_conflict_and_a_minimal_one_needs_every_clue() {
    let (mut rng, mut minimal) = (Rng::with_seed(5), 0);
    for _ in 0..20 {
        let mut squares = clued(10, &planted(&mut rng, 10, 0.3, 20));
        let across =
            |at: usize| if let Square::Wall { across, .. } = squares[at] { across } else { 0 };
        let at = rng.choice(Vec::from_iter((0..100).filter(|&at| across(at) > 0))).unwrap();
        let slip =
            Clue { row: at / 10, col: at % 10, direction: Direction::Across, sum: across(at) + 1 };
        if let Square::Wall { across, .. } = &mut squares[at] {
            *across = slip.sum;
        }
        let puzzle = Puzzle::new(10, squares).unwrap();
        let Conflict { clues, minimal: is_minimal, .. } = conflict(&puzzle);
        assert!(clues.contains(&slip));
        if is_minimal == Some(true) && clues.len() > 1 {
            minimal += 1;
            for dropped in &clues {
                let kept = Vec::from_iter(clues.iter().copied().filter(|clue| clue != dropped));
                let mut squares = common::kakuro::squares(&puzzle);
                squares
                    .iter_mut()
                    .filter(|square| **square != Square::Blank)
                    .for_each(|wall| *wall = Square::BLOCK);
                for kept in lines_with_only(&puzzle, &kept).iter().filter_map(|line| line.clue) {
                    if let Square::Wall { down, across } = &mut squares[kept.row * 10 + kept.col] {
                        *(if kept.direction == Direction::Down { down } else { across }) = kept.sum;
                    }
                }
                solution(&Puzzle::new(10, squares).unwrap());
            }
        }
    }
    assert!(minimal >= 5, "{minimal}");
}

#[test]
fn a_bad_run_is_named() {
    let row = |first, rest: &[Square]| {
        conflict(&Puzzle::new(rest.len() + 1, [&[first], rest].concat()).unwrap())
    };
    let long = row(clue(0, 50), &[Square::Blank; 10]);
    assert_eq!(
        long.message,
        "the across run from row 0, column 1 has 10 cells, but there are only 9 different digits"
    );
    let huge = row(clue(0, u32::MAX), &[Square::Blank; 2]);
    assert_eq!(
        huge.message,
        "the across clue at row 0, column 0 needs 4294967295, \
         but 2 different digits add up to at most 17; \
         4294967295 across at row 0, column 0 could be 17 (15 repairs found)"
    );
    assert_eq!((huge.clues.len(), huge.minimal), (1, Some(true)));
    let twice = row(Square::BLOCK, &[Square::Given(4); 2]);
    assert_eq!(
        twice.message,
        "the given 4 repeats in the across run from row 0, column 1, whatever the clues are"
    );
    assert!(twice.clues.is_empty());
}

#[test]
fn a_count_is_given_where_it_explains_the_conflict() {
    let blank = Square::Blank;
    let squares = [
        Square::BLOCK,
        clue(10, 0),
        clue(10, 0),
        clue(0, 10),
        blank,
        blank,
        clue(0, 11),
        blank,
        blank,
    ];
    let conflict = conflict(&Puzzle::new(3, squares).unwrap());
    assert!(
        conflict.message.starts_with("the totals differ by 1 (21 across, 20 down)"),
        "{conflict:?}"
    );
    assert_eq!((conflict.clues.len(), conflict.minimal), (4, Some(true)));
}

#[test]
fn running_out_of_time_is_never_an_answer() {
    let puzzle = Puzzle::new(40, clued(40, &planted(&mut Rng::with_seed(6), 40, 0.2, 1))).unwrap();
    let spent = || Budget::within(Duration::ZERO);
    assert!(kakuro::solve(&puzzle, Rules::Classic, &spent()).is_err());
    let mut solution = solution(&puzzle);
    assert!(solution.alternative(&spent()).is_err() && solution.forced(&spent()).is_err());
}
