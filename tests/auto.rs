//! The choice of rules for a caller who names none.

mod common;

use common::kakuro::{
    SEVEN, assert_solves, assert_true_conflict, clued, fills, lines, parse, planted, random_puzzle,
    squares,
};
use crossrun::Budget;
use crossrun::kakuro::{
    self, Ambiguity, Auto, AutoError, FallbackCause, Outcome, Puzzle, Rules, Square,
};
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
        let Auto { rules, outcome, fallback } =
            match kakuro::solve_auto(&puzzle, &Budget::unlimited()) {
                Err(AutoError::Ambiguous(Ambiguity::Slip(conflict))) => {
                    assert!(has_fill(Rules::Repeats));
                    assert_true_conflict(&puzzle, &conflict, Rules::Classic);
                    continue;
                }
                answer => answer.unwrap(),
            };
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

#[test]
fn a_sum_that_needs_a_repeat_gets_one() {
    let puzzle = parse("/18 . .");
    let Auto { outcome: Outcome::Solved(solution), fallback: Some(fallback), .. } = auto(&puzzle)
    else {
        panic!("it has a fill with repeats");
    };
    assert_eq!(solution.digits().cells(), [0, 9, 9]);
    assert!(fallback.message.contains("at most 17"), "{fallback:?}");
}

#[test]
fn two_wrong_sums_that_cancel_are_asked_about() {
    let puzzle = parse(&SEVEN.replacen("23/", "24/", 1).replace(" /12", " /13"));
    let error = kakuro::solve_auto(&puzzle, &Budget::unlimited()).unwrap_err();
    assert!(matches!(error, AutoError::Ambiguous(Ambiguity::Slip(_))), "{error:?}");
    assert!(error.to_string().contains("at row"), "{error}");
}

#[test]
fn no_single_slip_in_a_newspaper_puzzle_is_solved_with_repeats() {
    let (right, mut asked) = (squares(&parse(SEVEN)), 0);
    for at in 0..right.len() {
        let typed = (1..=9).map(Square::Given).chain([Square::Blank, Square::BLOCK]);
        let mut slips = Vec::from_iter(typed.map(|square| {
            let mut squares = right.clone();
            squares[at] = square;
            squares
        }));
        for neighbour in [at + 1, at + 7].into_iter().filter(|&other| other < right.len()) {
            slips.push(right.clone());
            slips.last_mut().unwrap().swap(at, neighbour);
        }
        for puzzle in slips.into_iter().filter_map(|squares| Puzzle::new(7, squares).ok()) {
            match kakuro::solve_auto(&puzzle, &Budget::unlimited()) {
                Ok(answer) => assert_eq!(answer.rules, Rules::Classic, "{puzzle:?}"),
                Err(_) => asked += 1,
            }
        }
    }
    assert!(asked > 50, "{asked}");
}

#[test]
fn random_hdu_grids_of_each_size_get_a_fill() {
    let mut rng = Rng::with_seed(2);
    for size in [3, 4, 5, 6, 7, 8, 10, 12, 16, 24] {
        let unfilled = (0..300).filter(|trial| {
            let blocks = [0.1, 0.25, 0.45][trial % 3];
            let is_wall = |at| at < size || at % size == 0;
            let digit = |at| if is_wall(at) || rng.f64() < blocks { 0 } else { rng.u8(1..=9) };
            let fill = Vec::from_iter((0..size * size).map(digit));
            let puzzle = Puzzle::new(size, clued(size, &fill)).unwrap();
            kakuro::solve_auto(&puzzle, &Budget::unlimited()).is_err()
        });
        assert!(unfilled.count() <= 3, "at {size} x {size}");
    }
}

#[test]
fn a_search_that_uses_up_its_work_is_asked_about() {
    // One large region whose sums lean low: too loose to propagate, and too tight to guess.
    let (mut rng, size) = (Rng::with_seed(3), 200);
    let fill = planted(&mut rng, size, 0.15, 3);
    let puzzle = Puzzle::new(size, clued(size, &fill)).unwrap();
    let error = kakuro::solve_auto(&puzzle, &Budget::unlimited()).unwrap_err();
    assert_eq!(error, Ambiguity::OutOfWork.into());
}
