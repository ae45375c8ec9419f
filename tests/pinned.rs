//! Answers pinned by hash: within a version they are the same on every machine.
//!
//! `.ci/run` also runs this on an emulated CPU without AVX2, where the plain code is chosen. A
//! change to which answer a solver picks changes a hash, and belongs in a new version.

use crossrun::kakuro::{self, Outcome, Puzzle, Rules, Square};
use crossrun::{Budget, battleship};

/// FNV-1a, as the standard library's hashers may change between releases.
fn hash(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

/// The fill, another fill and the forced digits; or the conflict.
fn answer(puzzle: &Puzzle, rules: Rules) -> String {
    let budget = Budget::unlimited();
    let puzzle: Puzzle = puzzle.to_string().parse().unwrap();
    match kakuro::solve(&puzzle, rules, &budget).unwrap() {
        Outcome::Solved(mut solution) => {
            let other = solution.alternative(&budget).unwrap();
            let forced = solution.forced(&budget).unwrap();
            let fills = [solution.digits(), &forced].into_iter().chain(&other);
            format!("{:?}", fills.map(|fill| fill.cells()).collect::<Vec<_>>())
        }
        Outcome::Unsolvable(conflict) => serde_json::to_string(&conflict).unwrap(),
    }
}

/// The puzzle with its first across sum one higher.
fn raised(puzzle: &Puzzle) -> Puzzle {
    let mut squares = puzzle.squares().cells().to_vec();
    let sum = squares.iter_mut().find_map(|square| match square {
        Square::Wall { across: sum @ 1.., .. } => Some(sum),
        _ => None,
    });
    *sum.unwrap() += 1;
    Puzzle::new(puzzle.cols(), squares).unwrap()
}

#[test]
fn battleship_answers() {
    let budget = Budget::unlimited();
    let mut answers = String::new();
    for (rows, cols) in [(7, 9), (50, 50), (300, 3), (130, 170)] {
        for iceberg_share in [0.0, 0.02, 0.2, 0.4] {
            let recipe = battleship::Recipe { rows, cols, iceberg_share, ice_share: 0.1 };
            let board = battleship::generate(&recipe, "pinned", &budget).unwrap();
            let board = board.to_string().parse().unwrap();
            let solution = battleship::solve(&board, &budget).unwrap();
            let proof = solution.explain(&budget).unwrap().proof(&budget).unwrap();
            answers += &format!("{:?}{proof:?}", solution.ships().cells().collect::<Vec<_>>());
        }
    }
    assert_eq!(hash(&answers), 15991441701896250407);
}

#[test]
fn answers_with_repeats() {
    let mut answers = String::new();
    for (rows, cols) in [(60, 30), (300, 3), (100, 100)] {
        for block_share in [0.0, 0.2, 0.45] {
            let rules = Rules::Repeats;
            let recipe = kakuro::Recipe { rows, cols, rules, block_share, ..Default::default() };
            let puzzle = kakuro::generate(&recipe, "pinned", &Budget::unlimited()).unwrap();
            answers += &answer(&puzzle, rules);
            answers += &answer(&raised(&puzzle), rules);
        }
    }
    assert_eq!(hash(&answers), 1927847633963291752);
}

#[test]
fn classic_answers() {
    let budget = Budget::unlimited();
    let mut answers = String::new();
    for level in [kakuro::Level::Easy, kakuro::Level::Expert] {
        let recipe = kakuro::Recipe { rows: 13, cols: 13, level, ..Default::default() };
        let puzzle = kakuro::generate(&recipe, "pinned", &budget).unwrap();
        answers += &serde_json::to_string(&kakuro::steps(&puzzle, &budget).unwrap()).unwrap();
        // One solution, none, and with the across sums in the twenties erased, many.
        let erased = (20..30)
            .fold(puzzle.to_string(), |text, sum| text.replace(&format!("\\{sum} "), "\\ "));
        for puzzle in [&puzzle, &raised(&puzzle), &erased.parse().unwrap()] {
            answers += &answer(puzzle, Rules::Classic);
        }
    }
    assert_eq!(hash(&answers), 8300240720305684838);
}
