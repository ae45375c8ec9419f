//! Newspaper Kakuro, against exhaustive search and on puzzles whose answer is known by design.

mod common;

use common::kakuro::{assert_solves, assert_true_conflict, fills, lines, random_puzzle, shared};
use crossrun::Budget;
use crossrun::kakuro::{self, Outcome, Puzzle, Rules};
use fastrand::Rng;

fn solve(puzzle: &Puzzle) -> Outcome<'_> {
    kakuro::solve(puzzle, Rules::Classic, &Budget::unlimited()).unwrap()
}

#[test]
fn small_puzzles_agree_with_exhaustive_search() {
    const MOST: usize = 2000;
    let (mut rng, budget) = (Rng::with_seed(1), Budget::unlimited());
    let mut by_count = [0; 3];
    for _ in 0..3000 {
        let puzzle = random_puzzle(&mut rng, 4, Rules::Classic);
        let all = fills(&puzzle, &lines(&puzzle), Rules::Classic, MOST);
        by_count[all.len().min(2)] += 1;
        match solve(&puzzle) {
            Outcome::Unsolvable(conflict) => {
                assert!(all.is_empty(), "{puzzle:?}");
                assert!(conflict.minimal.is_some());
                assert_true_conflict(&puzzle, &conflict, Rules::Classic);
            }
            Outcome::Solved(mut solution) => {
                assert_solves(&puzzle, solution.digits(), Rules::Classic);
                let other = solution.alternative(&budget).unwrap();
                assert_eq!(other.is_some(), all.len() > 1, "{puzzle:?}");
                if let Some(other) = other {
                    assert_solves(&puzzle, &other, Rules::Classic);
                    assert_ne!(&other, solution.digits());
                }
                if all.len() < MOST {
                    assert_eq!(solution.forced(&budget).unwrap(), shared(&all), "{puzzle:?}");
                }
            }
        }
    }
    assert!(by_count.iter().all(|&count| count > 200), "{by_count:?}");
}
