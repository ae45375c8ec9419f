//! Generating, grading and teaching, against plain references that share no logic with them.

mod common;

use std::collections::BTreeSet;
use std::time::Duration;

use common::kakuro::{Line, assert_solves, fills, lines, lines_with_only, random_puzzle, squares};
use crossrun::battleship::{self, Tile};
use crossrun::kakuro::{self, Digits, Hint, Level, Puzzle, Recipe, Rules, Square, Step};
use crossrun::problem::Code;
use crossrun::{Budget, Cell, Grid};
use fastrand::Rng;

const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Expert];

/// Generated puzzles that need the totals of a region, and trials within trials.
const RARE: [&str; 2] = [
    r"# 11\ 26\ 9\ # #
      \24 . . . 23\ #
      \11 . . . . 23\
      \9 . . 10\8 . .
      # \30 . . . .
      # # \20 . . .",
    r"# 10\ 13\ 17\ 42\ # 12\ 21\
      \30 . . . . 17\15 . .
      \32 . . . . . . .
      # 30\ 18\ 19\11 . . . .
      \41 . . . . . . .
      \29 . . . . 16\ 9\ 8\
      \32 . . . . . . .
      \13 . . \29 . . . .",
];

type Marks = BTreeSet<u8>;

fn classic(rows: usize, cols: usize, level: Level, seed: u32) -> Puzzle {
    let recipe = Recipe { rows, cols, level, ..Recipe::default() };
    kakuro::generate(&recipe, &seed.to_string(), &Budget::unlimited()).unwrap()
}

/// Small puzzles of every level.
fn samples() -> impl Iterator<Item = Puzzle> {
    (0..40).map(|seed| classic(6 + seed % 3, 6 + seed % 5, LEVELS[seed % 4], seed as u32))
}

fn steps(puzzle: &Puzzle) -> Vec<Step> {
    kakuro::steps(puzzle, &Budget::unlimited()).unwrap()
}

fn hint(puzzle: &Puzzle, digits: &Digits) -> Hint {
    kakuro::hint(puzzle, Some(digits), &Budget::unlimited()).unwrap()
}

fn givens(puzzle: &Puzzle) -> Digits {
    puzzle.squares().map(|square| if let Square::Given(digit) = square { *digit } else { 0 })
}

fn blanks(puzzle: &Puzzle) -> Vec<usize> {
    (0..)
        .zip(squares(puzzle))
        .filter(|(_, square)| *square == Square::Blank)
        .map(|at| at.0)
        .collect()
}

/// Whether the digits so far differ, and the smallest and largest others could make the sum.
fn is_feasible(line: &Line, fill: &[u8]) -> bool {
    let held = || line.cells.iter().map(|&at| u32::from(fill[at])).filter(|&digit| digit > 0);
    let used = held().fold(0_u32, |used, digit| used | 1 << digit);
    let free = || (1..=9_u32).filter(|digit| used >> digit & 1 == 0);
    let (empty, total) = (line.cells.len() - held().count(), held().sum::<u32>());
    let (least, most) = (free().take(empty).sum::<u32>(), free().rev().take(empty).sum::<u32>());
    used.count_ones() as usize == held().count()
        && line.clue.is_none_or(|clue| (total + least..=total + most).contains(&clue.sum))
}

/// Counts the ways to fill the empty ones of `cells`, up to `most`, by trying digits in whichever
/// has the fewest.
fn count_fills(lines: &[Line], cells: &[usize], fill: &mut [u8], most: usize) -> usize {
    let options = |&at: &usize| {
        let mut fill = fill.to_vec();
        let crossing: Vec<_> = lines.iter().filter(|line| line.cells.contains(&at)).collect();
        let fits = |&digit: &u8| {
            fill[at] = digit;
            crossing.iter().all(|line| is_feasible(line, &fill))
        };
        (at, (1..=9).filter(fits).collect::<Vec<u8>>())
    };
    let empty = cells.iter().filter(|&&at| fill[at] == 0);
    let Some((at, digits)) = empty.map(options).min_by_key(|(_, digits)| digits.len()) else {
        return 1;
    };
    let mut count = 0;
    for digit in digits {
        if count < most {
            fill[at] = digit;
            count += count_fills(lines, cells, fill, most - count);
        }
    }
    fill[at] = 0;
    count
}

/// Every way to pick a different digit from each of `marks`, after those `picked`.
fn arrangements(marks: &[Marks], sum: u32, picked: Vec<u8>) -> Vec<Vec<u8>> {
    let total: u32 = picked.iter().map(|&digit| u32::from(digit)).sum();
    let Some(next) = marks.get(picked.len()).filter(|_| total < sum) else {
        return Vec::from_iter((total == sum && picked.len() == marks.len()).then_some(picked));
    };
    let unused = next.iter().filter(|digit| !picked.contains(digit));
    unused.flat_map(|&digit| arrangements(marks, sum, [&picked[..], &[digit]].concat())).collect()
}

/// One use of a level's techniques on one run, as the manual words them.
fn narrowed(marks: &[Marks], sum: u32, level: Level) -> Vec<Marks> {
    let is_open = |marks: &&Marks| marks.len() > 1;
    if level == Level::Hard || level == Level::Medium && marks.iter().filter(is_open).count() == 2 {
        let all = arrangements(marks, sum, Vec::new());
        return (0..marks.len()).map(|at| all.iter().map(|digits| digits[at]).collect()).collect();
    }
    let placed: Marks = marks.iter().filter(|marks| !is_open(marks)).flatten().copied().collect();
    let open: Vec<Marks> = marks.iter().filter(is_open).map(|marks| marks - &placed).collect();
    let places = |digit: &u8| open.iter().filter(|marks| marks.contains(digit)).count();
    let sets: Vec<Marks> = (0_u32..512)
        .filter(|bits| bits.count_ones() as usize == marks.len())
        .map(|bits| (1..=9).filter(|digit| bits >> (digit - 1) & 1 == 1).collect::<Marks>())
        .filter(|set| u32::from(set.iter().sum::<u8>()) == sum && placed.is_subset(set))
        .map(|set| &set - &placed)
        .filter(|set| {
            let can_be_made = set.iter().all(|digit| places(digit) > 0)
                && open.iter().all(|marks| !marks.is_disjoint(set));
            level == Level::Easy || can_be_made
        })
        .collect();
    let usable: Marks = sets.iter().flatten().copied().collect();
    let has_one_place =
        |digit: &&u8| places(digit) == 1 && sets.iter().all(|set| set.contains(digit));
    let narrow = |marks: &Marks| match marks.iter().find(has_one_place) {
        _ if marks.len() == 1 => marks.clone(),
        Some(&digit) if level == Level::Medium => Marks::from([digit]),
        _ => marks & &usable,
    };
    marks.iter().map(narrow).collect()
}

/// How many blanks stay open when the techniques of `level` are used up, from `digits`.
fn left_open(puzzle: &Puzzle, digits: &Digits, level: Level) -> usize {
    let unmarked = |&digit: &u8| if digit == 0 { (1..=9).collect() } else { Marks::from([digit]) };
    let mut marks: Vec<Marks> = digits.cells().iter().map(unmarked).collect();
    let lines = lines(puzzle);
    for level in LEVELS.into_iter().filter(|&lower| lower <= level) {
        let mut before = Vec::new();
        while before != marks {
            before = marks.clone();
            for line in &lines {
                let run: Vec<Marks> = line.cells.iter().map(|&at| marks[at].clone()).collect();
                let after = narrowed(&run, line.clue.unwrap().sum, level);
                line.cells.iter().zip(after).for_each(|(&at, after)| marks[at] = after);
            }
        }
    }
    blanks(puzzle).into_iter().filter(|&at| marks[at].len() > 1).count()
}

/// The first level that leaves fewer than `bound` blanks open.
fn first_level(puzzle: &Puzzle, digits: &Digits, bound: usize) -> Level {
    let will_do =
        |&level: &Level| level == Level::Expert || left_open(puzzle, digits, level) < bound;
    LEVELS.into_iter().find(will_do).unwrap()
}

fn assert_printable(puzzle: &Puzzle) {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let blanks: BTreeSet<usize> = blanks(puzzle).into_iter().collect();
    assert!(givens(puzzle).cells().iter().all(|&digit| digit == 0));
    assert!(blanks.len() * 10 >= (rows - 1) * (cols - 1) * 6, "too few blanks in {puzzle:?}");
    for at in &blanks {
        assert!(blanks.contains(&((rows - at / cols) * cols + cols - at % cols)), "{puzzle:?}");
    }
    for line in lines(puzzle) {
        assert!((2..=9).contains(&line.cells.len()) && line.clue.is_some(), "{puzzle:?}");
    }
    let mut unseen = blanks;
    let mut waiting = Vec::from_iter(unseen.pop_first());
    while let Some(at) = waiting.pop() {
        waiting
            .extend([at - 1, at + 1, at - cols, at + cols].iter().filter(|at| unseen.remove(at)));
    }
    assert!(unseen.is_empty(), "the blanks are not connected in {puzzle:?}");
}

/// Checks that the step's clues and `digits` leave its cell no other digit, and then takes it.
fn take(puzzle: &Puzzle, digits: &mut Digits, step: &Step) {
    let at = step.row * puzzle.cols() + step.col;
    assert_eq!(digits.cells()[at], 0, "{step:?}");
    let lines = lines_with_only(puzzle, &step.clues);
    // Leaving other cells out only makes a wrong digit easier to fit.
    let is_used = |line: &&Line| line.clue.is_some() || puzzle.unclued_runs() > 0;
    let cells: Vec<usize> =
        lines.iter().filter(is_used).flat_map(|line| line.cells.clone()).collect();
    for wrong in (1..=9).filter(|&digit| digit != step.digit) {
        let fill = digits.cells_mut();
        fill[at] = wrong;
        let fits = lines.iter().all(|line| is_feasible(line, fill))
            && count_fills(&lines, &cells, fill, 1) > 0;
        assert!(!fits, "{wrong} also fits {step:?} in {puzzle:?}");
    }
    let message = step.message.replace(" (the only place for that digit)", "");
    assert!(
        message.ends_with(&format!(" r{}c{} is {}.", step.row, step.col, step.digit)),
        "{step:?}"
    );
    for gap in ["  ", " .", " ,", " :", "column"] {
        assert!(!message.contains(gap), "{step:?}");
    }
    digits.cells_mut()[at] = step.digit;
}

#[test]
fn generated_puzzles_have_one_solution_and_the_level_asked_for() {
    for (puzzle, level) in samples().zip(LEVELS.into_iter().cycle()) {
        let mut empty = givens(&puzzle);
        assert_eq!(count_fills(&lines(&puzzle), &blanks(&puzzle), empty.cells_mut(), 2), 1);
        assert_eq!(first_level(&puzzle, &empty, 1), level, "{puzzle:?}");
        let difficulty = kakuro::difficulty(&puzzle, &Budget::unlimited()).unwrap();
        assert_eq!((difficulty.level, difficulty.score as usize), (level, level as usize + 1));
        assert_eq!(steps(&puzzle).iter().map(|step| step.level).max(), Some(level));
    }
}

#[test]
fn puzzles_of_every_shape_could_be_printed() {
    let small = (5..=12).flat_map(|rows| (5..=12).map(move |cols| (rows, cols)));
    for (seed, (rows, cols)) in (0..).zip(small.chain([(5, 100), (100, 5), (6, 61), (40, 41)])) {
        for level in [LEVELS[seed as usize % 2], LEVELS[2 + seed as usize % 2]] {
            let puzzle = classic(rows, cols, level, seed);
            assert_eq!((puzzle.rows(), puzzle.cols()), (rows, cols));
            assert_printable(&puzzle);
            assert_eq!(kakuro::difficulty(&puzzle, &Budget::unlimited()).unwrap().level, level);
        }
    }
}

#[test]
fn a_request_that_cannot_be_met_ends_with_the_reason() {
    assert_printable(&classic(3, 3, Level::Easy, 0));
    // Runs of two cells never need more than pencil marks.
    let recipe = Recipe { rows: 3, cols: 3, level: Level::Hard, ..Recipe::default() };
    let problem = kakuro::generate(&recipe, "", &Budget::unlimited()).unwrap_err();
    assert_eq!(problem.code, Code::CannotGenerate);
    assert!(problem.detail.starts_with("no hard puzzle of 3 x 3 was found: try a larger grid"));
}

#[test]
fn a_seed_gives_its_own_puzzle_on_every_machine() {
    let recipe = Recipe { rows: 5, cols: 6, ..Recipe::default() };
    let made = |seed| kakuro::generate(&recipe, seed, &Budget::unlimited()).unwrap();
    let expected = r"# 12\ 24\ 30\ # #
                     \23 . . . 23\ #
                     \26 . . . . 11\
                     # \29 . . . .
                     # # \22 . . .";
    assert_eq!(made("2027-01-02"), expected.parse().unwrap());
    assert_ne!(made("2027-01-02"), made("2027-01-03"));
}

#[test]
fn each_step_is_forced_by_its_clues_and_they_end_at_the_solution() {
    let mut techniques = BTreeSet::new();
    for puzzle in samples().chain(RARE.map(|text| text.parse().unwrap())) {
        let mut digits = givens(&puzzle);
        for step in steps(&puzzle) {
            take(&puzzle, &mut digits, &step);
            techniques.insert(step.technique);
        }
        assert_solves(&puzzle, &digits, Rules::Classic);
    }
    assert_eq!(techniques.len(), 9, "every technique is used: {techniques:?}");
}

#[test]
fn what_a_step_says_of_each_cell_is_true_unless_it_is_supposed() {
    let mut claims = 0;
    for puzzle in samples() {
        let solution = kakuro::find_solution(&puzzle, Rules::Classic, &Budget::unlimited());
        let solution = solution.unwrap().unwrap();
        for Step { message, .. } in steps(&puzzle) {
            let stated = message.split("Suppose").next().unwrap();
            for cell in blanks(&puzzle).into_iter().map(|at| solution.digits().cell_at(at)) {
                for claim in stated.split(&format!("r{}c{} is ", cell.row, cell.col)).skip(1) {
                    let claim = claim.replace(" or ", ", ");
                    let listed = claim.trim_start_matches("not ").split(['.', 'r']).next().unwrap();
                    let is_listed = listed.contains(&solution.digits()[cell].to_string());
                    assert_ne!(is_listed, claim.starts_with("not "), "{cell} in {message}");
                    claims += 1;
                }
            }
        }
    }
    assert!(claims > 1000, "{claims}");
}

#[test]
fn hints_are_of_the_easiest_level_and_lead_to_the_solution() {
    for puzzle in samples() {
        let mut digits = givens(&puzzle);
        let mut empty = blanks(&puzzle).len();
        while let Hint::Step { step } = hint(&puzzle, &digits) {
            if step.level > Level::Easy {
                assert_eq!(first_level(&puzzle, &digits, empty), step.level, "{step:?}");
            }
            let has_last_cell = lines(&puzzle)
                .iter()
                .any(|line| line.cells.iter().filter(|&&at| digits.cells()[at] == 0).count() == 1);
            assert!(!has_last_cell || step.clues.len() <= 1, "{step:?}");
            take(&puzzle, &mut digits, &step);
            empty -= 1;
        }
        assert_eq!(hint(&puzzle, &digits), Hint::Complete);
        assert_solves(&puzzle, &digits, Rules::Classic);
    }
}

#[test]
fn any_puzzle_is_taught_if_it_has_one_solution_and_refused_if_not() {
    let (mut rng, budget) = (Rng::with_seed(13), Budget::unlimited());
    let mut seen = [0; 3];
    for _ in 0..3000 {
        let puzzle = random_puzzle(&mut rng, 4, Rules::Classic);
        let solutions = fills(&puzzle, &lines(&puzzle), Rules::Classic, 2);
        seen[solutions.len()] += 1;
        let expected = [Some(Code::NoSolution), None, Some(Code::NotUnique)][solutions.len()];
        let problems = [
            kakuro::difficulty(&puzzle, &budget).err(),
            kakuro::steps(&puzzle, &budget).err(),
            kakuro::hint(&puzzle, None, &budget).err(),
        ];
        assert_eq!(problems.map(|problem| problem.map(|found| found.code)), [expected; 3]);
        if let [solution] = &solutions[..] {
            let mut digits = givens(&puzzle);
            steps(&puzzle).iter().for_each(|step| take(&puzzle, &mut digits, step));
            assert_eq!(&digits, solution);
        }
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn wrong_entries_are_reported() {
    let mut rng = Rng::with_seed(13);
    for puzzle in samples() {
        let mut digits = givens(&puzzle);
        // The corner is a wall, which takes no digit.
        let mut wrong = vec![Cell { row: 0, col: 0 }];
        digits[wrong[0]] = 1;
        for Step { row, col, digit, .. } in steps(&puzzle) {
            let entry = [0, digit, digit % 9 + 1][rng.usize(..3)];
            digits[Cell { row, col }] = entry;
            wrong.extend((entry != 0 && entry != digit).then_some(Cell { row, col }));
        }
        wrong.sort();
        assert_eq!(hint(&puzzle, &digits), Hint::Mistake { wrong });
    }
}

#[test]
fn digits_of_another_shape_are_refused() {
    let digits = Grid::new(6, vec![0; 30]).unwrap();
    let puzzle = classic(6, 5, Level::Easy, 0);
    let problem = kakuro::hint(&puzzle, Some(&digits), &Budget::unlimited()).unwrap_err();
    assert_eq!(problem.detail, "the digits are 5 x 6, but the grid is 6 x 5 (rows x columns)");
}

#[test]
fn a_hint_reads_as_a_puzzler_would_say_it() {
    let puzzle: Puzzle = r"# 23\ 10\
                           \16 . .
                           \8 . .
                           \9 . ."
        .parse()
        .unwrap();
    let Hint::Step { step } = hint(&puzzle, &givens(&puzzle)) else { panic!("it is empty") };
    assert_eq!(
        step.message,
        "The 16 across in two cells is 7+9, so r1c1 is 7 or 9. Then the 23 down in three cells \
         is 6+8+9, so r1c1 is 9."
    );
}

#[test]
fn a_digit_that_needs_no_clue_is_explained_by_the_digits_placed() {
    let puzzle: Puzzle = r"# # # # # # # # #
                           # 1 2 3 4 5 6 7 .
                           # # # # # # # \9 9"
        .parse()
        .unwrap();
    let Hint::Step { step } = hint(&puzzle, &givens(&puzzle)) else { panic!("it has a blank") };
    assert_eq!(
        step.message,
        "Cell r1c8 cannot repeat the 1, 2, 3, 4, 5, 6 or 7 in its across run. Cell r1c8 cannot \
         repeat the 9 in its down run. So r1c8 is 8."
    );
}

#[test]
fn copies_of_a_puzzle_score_as_it_does() {
    for puzzle in samples() {
        let stacked = Puzzle::new(puzzle.cols(), squares(&puzzle).repeat(5)).unwrap();
        let [one, five] = [puzzle, stacked].map(|it| kakuro::difficulty(&it, &Budget::unlimited()));
        assert_eq!(one, five);
    }
}

#[test]
fn cases_with_repeats_are_solvable_and_fit_the_judge() {
    let budget = Budget::unlimited();
    for (rows, cols) in [(2, 2), (2, 700), (700, 3), (40, 60), (250, 250)] {
        for block_share in [0.0, 0.3, 1.0] {
            let recipe =
                Recipe { rows, cols, rules: Rules::Repeats, block_share, ..Recipe::default() };
            let puzzle = kakuro::generate(&recipe, "judge", &budget).unwrap();
            assert!(lines(&puzzle).iter().all(|line| line.clue.unwrap().sum <= 999));
            let solution = kakuro::find_solution(&puzzle, Rules::Repeats, &budget).unwrap();
            assert_solves(&puzzle, solution.unwrap().digits(), Rules::Repeats);
            let share = 1.0 - blanks(&puzzle).len() as f64 / ((rows - 1) * (cols - 1)) as f64;
            assert!(rows * cols < 100 || (share - block_share).abs() < 0.06, "{share}");
        }
    }
}

#[test]
fn boards_have_the_shares_asked_for() {
    for (ice_share, iceberg_share) in [(0.0, 0.0), (0.1, 0.3), (0.7, 0.3), (0.0, 1.0)] {
        let recipe = battleship::Recipe { rows: 100, cols: 200, ice_share, iceberg_share };
        let board = battleship::generate(&recipe, "judge", &Budget::unlimited()).unwrap();
        assert_eq!((board.tiles().rows(), board.tiles().cols()), (100, 200));
        for (kind, share) in [(Tile::Ice, ice_share), (Tile::Iceberg, iceberg_share)] {
            let count = board.tiles().cells().iter().filter(|&&tile| tile == kind).count();
            assert!((count as f64 / 20_000.0 - share).abs() < 0.02, "{count} of {kind:?}");
        }
    }
}

#[test]
fn a_size_or_share_out_of_range_is_refused() {
    let budget = Budget::unlimited();
    let repeats = Recipe { rules: Rules::Repeats, ..Recipe::default() };
    for recipe in [
        Recipe { rows: 2, ..Recipe::default() },
        Recipe { cols: 1001, ..Recipe::default() },
        Recipe { rows: 1, ..repeats },
        Recipe { rows: usize::MAX, ..repeats },
        Recipe { block_share: f64::NAN, ..repeats },
    ] {
        assert_eq!(kakuro::generate(&recipe, "", &budget).unwrap_err().code, Code::InvalidOption);
    }
    for (cols, ice_share, iceberg_share) in [(0, 0.0, 0.0), (5, -0.1, 0.5), (5, 0.6, 0.6)] {
        let recipe = battleship::Recipe { rows: 5, cols, ice_share, iceberg_share };
        let problem = battleship::generate(&recipe, "", &budget).unwrap_err();
        assert_eq!(problem.code, Code::InvalidOption);
    }
}

#[test]
fn a_spent_budget_stops_the_work() {
    let (puzzle, spent) = (classic(9, 9, Level::Easy, 0), || Budget::within(Duration::ZERO));
    let problems = [
        kakuro::generate(&Recipe::default(), "", &spent()).err(),
        battleship::generate(&battleship::Recipe::default(), "", &spent()).err(),
        kakuro::difficulty(&puzzle, &spent()).err(),
        kakuro::steps(&puzzle, &spent()).err(),
    ];
    assert!(problems.into_iter().all(|problem| problem.unwrap().code == Code::DeadlineExceeded));
}
