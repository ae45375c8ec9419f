//! Kakuro with repeats, against exhaustive search and a plain Dinic.

mod common;

use common::kakuro::{assert_solves, assert_true_conflict, fills, lines, random_puzzle};
use crossrun::Budget;
use crossrun::kakuro::{self, Outcome, Rules};
use fastrand::Rng;

#[test]
fn tiny_puzzles_agree_with_exhaustive_search() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::unlimited());
    for _ in 0..3000 {
        let puzzle = random_puzzle(&mut rng, 4, Rules::Repeats);
        match kakuro::solve(&puzzle, Rules::Repeats, &budget).unwrap() {
            Outcome::Solved(mut solution) => {
                assert_solves(&puzzle, solution.digits(), Rules::Repeats);
                let all = fills(&puzzle, &lines(&puzzle), Rules::Repeats, 2);
                assert_eq!(solution.alternative(&budget).unwrap().is_some(), all.len() > 1);
            }
            Outcome::Unsolvable(conflict) => {
                assert_true_conflict(&puzzle, &conflict, Rules::Repeats)
            }
        }
    }
}
