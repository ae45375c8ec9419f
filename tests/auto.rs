//! The choice of rules for a caller who names none.

mod common;

use common::kakuro::{assert_solves, assert_true_conflict, clued, fills, lines, random_puzzle};
use crossrun::Budget;
use crossrun::kakuro::{self, Auto, FallbackCause, Outcome, Puzzle, Rules, Square};
use fastrand::Rng;

fn auto(puzzle: &Puzzle) -> Auto<'_> {
    kakuro::solve_auto(puzzle, &Budget::unlimited()).unwrap()
}

fn sums_that_need_repeats(puzzle: &Puzzle) -> usize {
    let needs_repeats = |len: u32, sum: u32| {
        (len..=9 * len).contains(&sum) && !((1..=len).sum()..=(10 - len..10).sum()).contains(&sum)
    };
    let lines = lines(puzzle).into_iter();
    lines
        .filter(|line| {
            line.clue.is_some_and(|clue| needs_repeats(line.cells.len() as u32, clue.sum))
        })
        .count()
}

#[test]
fn small_puzzles_get_the_rules_that_exhaustive_search_calls_for() {
    let (mut rng, mut by_case) = (Rng::with_seed(1), [0; 4]);
    for made_for in [Rules::Classic, Rules::Repeats].repeat(2000) {
        let puzzle = random_puzzle(&mut rng, 4, made_for);
        let has_fill = |rules| !fills(&puzzle, &lines(&puzzle), rules, 1).is_empty();
        let Auto { rules, outcome, fallback } = auto(&puzzle);
        let case = match outcome {
            Outcome::Solved(solution) => {
                assert_solves(&puzzle, solution.digits(), rules);
                match kakuro::solve(&puzzle, Rules::Classic, &Budget::unlimited()).unwrap() {
                    Outcome::Solved(classic) => assert_eq!(classic.digits(), solution.digits()),
                    Outcome::Unsolvable(_) => assert!(!has_fill(Rules::Classic)),
                }
                usize::from(!has_fill(Rules::Classic))
            }
            Outcome::Unsolvable(conflict) => {
                assert!(!has_fill(Rules::Repeats));
                assert_true_conflict(&puzzle, &conflict, rules);
                2 + usize::from(sums_that_need_repeats(&puzzle) > 2)
            }
        };
        assert_eq!(rules, [Rules::Classic, Rules::Repeats][case % 2], "{puzzle:?}");
        assert_eq!(fallback.is_some(), case == 1);
        if let Some(fallback) = fallback {
            assert_eq!(fallback.cause, FallbackCause::Unsolvable);
            assert!(fallback.message.is_ascii() && !fallback.message.contains('\n'));
        }
        by_case[case] += 1;
    }
    assert!(by_case.iter().all(|&count| count > 0), "{by_case:?}");
}

#[test]
fn a_run_past_nine_cells_means_repeats_with_or_without_a_fill() {
    for (across, has_fill) in [(50, true), (91, false)] {
        let row = [&[Square::Wall { down: 0, across }], &[Square::Blank; 10][..]].concat();
        let puzzle = Puzzle::new(11, row).unwrap();
        let Auto { rules, outcome, fallback } = auto(&puzzle);
        assert_eq!((rules, matches!(outcome, Outcome::Solved(_))), (Rules::Repeats, has_fill));
        assert_eq!(
            fallback.is_some_and(|fallback| fallback.message.contains("10 cells")),
            has_fill
        );
    }
}

#[test]
fn a_large_easy_puzzle_is_not_given_up() {
    // Each tile has several fills, so every one of them takes a search.
    const TILE: [[u8; 3]; 3] = [[0, 0, 0], [0, 2, 7], [0, 6, 4]];
    let fill: Vec<u8> = (0..300 * 300).map(|at| TILE[at / 300 % 3][at % 3]).collect();
    let puzzle = Puzzle::new(300, clued(300, &fill)).unwrap();
    let Auto { outcome: Outcome::Solved(solution), fallback: None, .. } = auto(&puzzle) else {
        panic!("it has a classic fill");
    };
    assert_solves(&puzzle, solution.digits(), Rules::Classic);
}
