//! The checkers, on right answers and on each way to spoil one.

mod common;

use common::kakuro::{fills, lines, random_puzzle, squares};
use crossrun::battleship::{self, Board, Tile};
use crossrun::kakuro::{self, Digits, FillReport, Puzzle, Rules, Square};
use crossrun::{Budget, Cell, Grid, Violations};
use fastrand::Rng;

fn assert_blames(violations: &Violations, cell: Cell, words: &str) {
    let blames = |broken: &crossrun::Violation| {
        broken.cells.contains(&cell) && broken.message.contains(words)
    };
    assert!(violations.listed.iter().any(blames), "no `{words}` at {cell} in {violations:?}");
}

fn check_fill(puzzle: &Puzzle, digits: &Digits, rules: Rules) -> FillReport {
    kakuro::check(puzzle, digits, rules, &Budget::unlimited()).unwrap()
}

#[test]
fn each_change_to_a_best_placement_is_caught() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::unlimited());
    let mut boards = 0;
    while boards < 300 {
        let tile = |_| match rng.u8(..30) {
            0 => Tile::Ship,
            roll => [Tile::Sea, Tile::Ice, Tile::Iceberg][usize::from(roll % 3)],
        };
        let Ok(board) = Board::new(Grid::new(6, (0..30).map(tile).collect()).unwrap()) else {
            continue;
        };
        boards += 1;
        let tiles = board.tiles();
        let check = |ships: &[Cell]| battleship::check(&board, ships, &budget).unwrap();
        let ships: Vec<Cell> =
            battleship::solve(&board, &budget).unwrap().ships().cells().collect();
        let added: Vec<Cell> =
            ships.iter().copied().filter(|&ship| tiles[ship] == Tile::Sea).collect();
        assert!(check(&ships).optimal && check(&added).optimal);
        if let [_, fewer @ ..] = &added[..] {
            let report = check(fewer);
            assert!(report.valid && !report.optimal);
            assert_eq!((report.count + 1, report.best), (ships.len(), ships.len()));
        }
        for cell in (0..6).flat_map(|row| (0..7).map(move |col| Cell { row, col })) {
            let report = check(&[&ships[..], &[cell]].concat());
            assert!(!report.valid && !report.optimal);
            let words = match tiles.get(cell) {
                None => "outside",
                Some(Tile::Ice) => "on ice",
                Some(Tile::Iceberg) => "on an iceberg",
                Some(_) if ships.contains(&cell) => "more than once",
                Some(_) => "see each other",
            };
            assert_blames(&report.violations, cell, words);
        }
    }
}

#[test]
fn each_change_to_a_fill_is_judged_as_exhaustive_search_judges_it() {
    let (mut rng, mut solvable) = (Rng::with_seed(2), 0);
    for rules in [Rules::Classic, Rules::Repeats].repeat(200) {
        let puzzle = random_puzzle(&mut rng, 4, rules);
        let (lines, squares) = (lines(&puzzle), squares(&puzzle));
        let all = fills(&puzzle, &lines, rules, 200);
        let (Some(fill), true) = (all.first(), all.len() < 200) else { continue };
        solvable += 1;
        for (at, digit) in (0..squares.len()).flat_map(|at| (0..=10).map(move |digit| (at, digit)))
        {
            let (mut changed, cell) = (fill.clone(), fill.cell_at(at));
            changed[cell] = digit;
            let report = check_fill(&puzzle, &changed, rules);
            assert_eq!(report.complete, digit != 0 || squares[at] != Square::Blank);
            assert_eq!(report.valid, digit == 0 || all.contains(&changed));
            let words = match squares[at] {
                _ if report.valid => continue,
                Square::Wall { .. } => "takes no digit",
                Square::Given(_) => "given",
                Square::Blank if digit > 9 => "1 to 9",
                Square::Blank
                    if lines.iter().any(|line| line.clue.is_some() && line.cells.contains(&at)) =>
                {
                    "adds up to"
                }
                Square::Blank => "repeats",
            };
            assert_blames(&report.violations, cell, words);
        }
    }
    assert!(solvable > 200);
}

fn one_run(sum: u32, digits: &[u8]) -> (Puzzle, Digits) {
    let squares = [Square::Wall { down: 0, across: sum }]
        .into_iter()
        .chain(digits.iter().map(|_| Square::Blank));
    let cols = digits.len() + 1;
    (Puzzle::new(cols, squares).unwrap(), Grid::new(cols, [&[0], digits].concat()).unwrap())
}

#[test]
fn a_partial_fill_is_valid_until_its_sum_is_out_of_reach() {
    for (digits, fault) in
        [([5, 0, 0], None), ([9, 8, 0], Some("at least 18")), ([1, 2, 0], Some("at most 12"))]
    {
        let (puzzle, digits) = one_run(15, &digits);
        let report = check_fill(&puzzle, &digits, Rules::Classic);
        assert_eq!((report.valid, report.complete), (fault.is_none(), false));
        fault.inspect(|words| assert_blames(&report.violations, Cell { row: 0, col: 3 }, words));
    }
}

#[test]
fn a_classic_run_is_valid_only_while_different_digits_can_finish_it() {
    let mut rng = Rng::with_seed(3);
    let mut cases = vec![(4, vec![2, 0]), (46, vec![0; 9]), (45, vec![0; 9]), (50, vec![0; 10])];
    cases.extend((0..2000).map(|_| {
        let digit = |_| if rng.bool() { 0 } else { rng.u8(1..=9) };
        let digits = Vec::from_iter((0..4).map(digit));
        (rng.u32(1..=36), digits)
    }));
    for (sum, digits) in cases {
        let held = digits.iter().filter(|&&digit| digit > 0);
        let finishes = |set: u32| {
            let members = Vec::from_iter((1..=9).filter(|digit| set >> (digit - 1) & 1 == 1));
            let matched = members.iter().filter(|member| digits.contains(member)).count();
            (members.len(), matched) == (digits.len(), held.clone().count())
                && u32::from(members.iter().sum::<u8>()) == sum
        };
        let (puzzle, fill) = one_run(sum, &digits);
        let report = check_fill(&puzzle, &fill, Rules::Classic);
        assert_eq!(report.valid, (0..512).any(finishes), "{sum} from {digits:?}");
    }
}

#[test]
fn a_repeat_breaks_only_the_classic_rules() {
    let (puzzle, digits) = one_run(13, &[4, 5, 4]);
    assert!(check_fill(&puzzle, &digits, Rules::Repeats).valid);
    let listed = check_fill(&puzzle, &digits, Rules::Classic).violations.listed;
    assert_eq!(listed.len(), 1);
    assert_eq!(listed[0].cells, [1, 3].map(|col| Cell { row: 0, col }));
}

#[test]
fn reports_are_bounded_and_give_the_total() {
    let (puzzle, digits) = one_run(5, &[10; 300]);
    let violations = check_fill(&puzzle, &digits, Rules::Repeats).violations;
    assert_eq!((violations.listed.len(), violations.total), (100, 301));
    let (_, digits) = one_run(5, &[1; 300]);
    assert_eq!(check_fill(&puzzle, &digits, Rules::Repeats).violations.listed[0].cells.len(), 100);
}

#[test]
fn digits_of_another_shape_are_wrong() {
    let report = check_fill(&one_run(3, &[1, 2]).0, &one_run(3, &[3]).1, Rules::Classic);
    assert!(!report.valid && report.violations.listed[0].message.contains("1 x 2"));
}

#[test]
fn the_runs_without_a_clue_are_counted() {
    let mut rng = Rng::with_seed(7);
    let mut most = 0;
    for _ in 0..2000 {
        let puzzle = random_puzzle(&mut rng, 6, Rules::Repeats);
        let unclued = lines(&puzzle).iter().filter(|line| line.clue.is_none()).count();
        assert_eq!(puzzle.unclued_runs(), unclued, "{puzzle}");
        most = most.max(unclued);
    }
    assert!(most > 2);
}
