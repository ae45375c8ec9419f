//! What is said of a classic puzzle that has no solution: its repairs, its totals and its limits.

mod common;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use common::kakuro::{SEVEN, assert_true_conflict, clued, fills, lines, parse, random_puzzle};
use crossrun::Budget;
use crossrun::kakuro::{self, Clue, Conflict, Outcome, Puzzle, Rules, Square};
use fastrand::Rng;

fn conflict_within(puzzle: &Puzzle, budget: &Budget) -> Option<Conflict> {
    match kakuro::solve(puzzle, Rules::Classic, budget) {
        Ok(Outcome::Unsolvable(conflict)) => Some(conflict),
        _ => None,
    }
}

fn conflict(text: &str) -> Conflict {
    conflict_within(&parse(text), &Budget::unlimited()).unwrap()
}

/// A budget that runs out after counted work, so at the same point on every machine.
fn budget_of(work: u64) -> Budget {
    Budget::unlimited().with_hook(move |usage| usage.work <= work)
}

/// Each clue with each other sum that has a fill, and whether it has only one.
fn exhaustive_repairs(puzzle: &Puzzle) -> Vec<(Clue, u32, bool)> {
    let (written, mut repairs) = (lines(puzzle), Vec::new());
    for (index, line) in written.iter().enumerate() {
        let Some(clue) = line.clue else { continue };
        for sum in 1..=9 * line.cells.len() as u32 {
            let mut changed = written.clone();
            changed[index].clue = Some(Clue { sum, ..clue });
            if let count @ 1.. = fills(puzzle, &changed, Rules::Classic, 2).len() {
                repairs.push((clue, sum, count == 1));
            }
        }
    }
    repairs.sort_unstable();
    repairs
}

#[test]
fn repairs_are_those_of_exhaustive_search() {
    let mut rng = Rng::with_seed(1);
    let [mut with_givens, mut with_unclued, mut without_repairs] = [0; 3];
    for made_for in [Rules::Classic, Rules::Classic, Rules::Repeats].repeat(1000) {
        let puzzle = random_puzzle(&mut rng, 4, made_for);
        let Some(conflict) = conflict_within(&puzzle, &Budget::unlimited()) else { continue };
        assert_true_conflict(&puzzle, &conflict, Rules::Classic);
        assert!(!conflict.repairs_incomplete && !conflict.shrinking_interrupted);
        let repairs = conflict.repairs.unwrap();
        assert!(repairs.is_sorted_by_key(|repair| !repair.unique));
        let mut found = Vec::from_iter(repairs.iter().map(|one| (one.clue, one.to, one.unique)));
        found.sort_unstable();
        assert_eq!(found, exhaustive_repairs(&puzzle), "{puzzle:?}");
        let has_given = puzzle.squares().cells().iter().any(|one| matches!(one, Square::Given(_)));
        without_repairs += usize::from(found.is_empty());
        with_givens += usize::from(has_given && !found.is_empty());
        with_unclued += usize::from(puzzle.unclued_runs() > 0 && !found.is_empty());
    }
    assert!(with_givens.min(with_unclued).min(without_repairs) > 30);
}

#[test]
fn the_message_leads_with_the_totals_and_the_likeliest_repairs() {
    let Conflict { message, .. } = conflict(&SEVEN.replace(" /12", " /13"));
    assert!(message.starts_with("the totals differ by 1 (152 across, 151 down); "), "{message}");
    assert!(message.contains("13 across at row 3, column 0 could be 12"), "{message}");
    assert!(!message.contains("repeat"), "{message}");
}

#[test]
fn totals_are_those_of_one_region() {
    let Conflict { message, .. } = conflict("# 1/ # 2/\n/1 . /3 .");
    let totals = "the totals differ by 1 in the region of row 1, column 3 (3 across, 2 down)";
    assert!(message.starts_with(totals), "{message}");
}

#[test]
fn no_clue_is_blamed_where_the_givens_clash() {
    let no_digit_left = "/10 1 2 3 4 . # #\n".to_owned()
        + &String::from_iter((5..=9).map(|digit| format!("# # # # # {digit} # #\n")))
        + "/19 . . # # # # #";
    for text in ["/1 3 /12 4 4 .", "/18 . . # 4 4", &no_digit_left] {
        let Conflict { message, clues, minimal, repairs, .. } = conflict(text);
        assert!(message.ends_with("whatever the clues are"), "{message}");
        assert_eq!((clues, minimal, repairs), (vec![], Some(true), Some(vec![])));
    }
}

#[test]
fn the_totals_give_the_sum_of_a_lone_run_without_a_clue() {
    let puzzle = parse(
        "
        # 45/ 17/ # 40/ 45/ 3/ # 40/ 8/
        /17 . . 40/ . . . 1/17 . .
        /27 . . . . . /9 . . 34/
        /7 . 7/16 . . . 13/ 26/16 . .
        /45 . . . . . . . . .
        /2 . 1/36 . . . . . . .
        /21 . . . . . 9/12 . . .
        /4 . 17/32 . . . . . . .
        /30 . . . . . 1/15 . . .
        /19 . . . /9 . . . /6 .",
    );
    assert!(kakuro::find_solution(&puzzle, Rules::Classic, &budget_of(100_000)).unwrap().is_none());
}

/// A grid with one wrong sum, in which most clues can take up the difference between the totals.
fn loose_grid(side: usize) -> Puzzle {
    let digit = |at: usize| match (at / side, at % side) {
        (row, col) if row == 0 || col == 0 || (row + 2 * col) % 5 == 0 => 0,
        (row, col) => 1 + ((row + 2 * col) % 9) as u8,
    };
    let mut squares = clued(side, &Vec::from_iter((0..side * side).map(digit)));
    if let Square::Wall { across, .. } = &mut squares[2 * side] {
        *across += 1;
    }
    Puzzle::new(side, squares).unwrap()
}

#[test]
fn a_long_conflict_is_not_listed_once_time_has_run_out() {
    // This much work finds the contradiction and its region, but does not narrow it down.
    let (puzzle, work) = (loose_grid(250), 4_000_000);
    assert!(kakuro::find_solution(&puzzle, Rules::Classic, &budget_of(work)).unwrap().is_none());
    assert!(kakuro::solve(&puzzle, Rules::Classic, &budget_of(work)).is_err());
}

#[test]
fn unequal_totals_are_refuted_without_a_search() {
    let budget = Budget::unlimited().with_hook(|usage| usage.search_bytes == 0);
    let puzzle = loose_grid(100);
    assert!(kakuro::find_solution(&puzzle, Rules::Classic, &budget).unwrap().is_none());
}

/// Copies of `SEVEN`, of which the first has a wrong sum, and the last is `last`.
fn tiles(count: usize, last: &str) -> Puzzle {
    parse(&[&SEVEN.replace(" /12", " /13"), &SEVEN.repeat(count - 2), last].concat())
}

#[test]
fn repairs_take_the_rest_of_the_grid_into_account() {
    let repairs = |puzzle| conflict_within(&puzzle, &Budget::unlimited()).unwrap().repairs.unwrap();
    let alone = repairs(parse(&SEVEN.replace(" /12", " /13")));
    assert!(alone.iter().any(|repair| repair.unique));
    assert_eq!(repairs(tiles(3, SEVEN)), alone);
    let beside_loose = repairs(tiles(3, "\n# 10/ 10/ # # # #\n/10 . . # # # #\n/10 . . # # # #"));
    assert_eq!(beside_loose.len(), alone.len());
    assert!(beside_loose.iter().all(|repair| !repair.unique));
    assert_eq!(repairs(tiles(3, &SEVEN.replace(" /12", " /13"))), []);
}

#[test]
fn the_repairs_of_a_large_grid_cost_about_one_more_solve() {
    let work = |puzzle: &Puzzle| {
        let (budget, spent) = counting();
        kakuro::solve(puzzle, Rules::Classic, &budget).unwrap();
        spent.load(Ordering::Relaxed)
    };
    let (right, wrong) = (parse(&SEVEN.repeat(5000)), tiles(5000, SEVEN));
    assert!(work(&wrong) < 4 * work(&right), "{} against {}", work(&wrong), work(&right));
}

/// A budget that never runs out, and the work that it has counted.
fn counting() -> (Budget, Arc<AtomicU64>) {
    let spent = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&spent);
    let budget = Budget::unlimited().with_hook(move |usage| {
        counter.store(usage.work, Ordering::Relaxed);
        true
    });
    (budget, spent)
}

#[test]
fn work_that_the_clock_cuts_short_is_told() {
    let puzzle = loose_grid(9);
    let (counting, spent) = counting();
    let whole = conflict_within(&puzzle, &counting).unwrap();
    let mut cut_short = [0; 2];
    for twentieths in 0..20 {
        let budget = budget_of(spent.load(Ordering::Relaxed) * twentieths / 20);
        let Some(cut) = conflict_within(&puzzle, &budget) else { continue };
        assert!(cut.shrinking_interrupted || cut.clues == whole.clues);
        assert!(cut.repairs_incomplete || cut.repairs == whole.repairs);
        assert_eq!(cut.message.contains("time ran out while"), cut.shrinking_interrupted);
        assert_eq!(cut.message.ends_with("repairs was cut short"), cut.repairs_incomplete);
        assert!(
            cut.repairs
                .iter()
                .flatten()
                .all(|one| whole.repairs.iter().any(|all| all.contains(one)))
        );
        cut_short[0] += usize::from(cut.shrinking_interrupted);
        cut_short[1] += usize::from(cut.repairs_incomplete);
    }
    assert!(cut_short.iter().all(|&count| count > 0), "{cut_short:?}");
}
