//! Random Kakuro, and plain references that share no logic with the solvers.

use crossrun::kakuro::{Clue, Conflict, Digits, Puzzle, Rules, Square};
use crossrun::{Cell, Direction, Grid};
use fastrand::Rng;

/// A newspaper puzzle of 20 runs, with one solution.
pub const SEVEN: &str = "
    # 23/ 28/ 12/ # 24/ 8/
    /14 . . . 17/7 . .
    /35 . . . . . .
    /12 . . 9/15 . . 23/
    # 4/8 . . 3/8 . .
    /25 . . . . . .
    /8 . . /19 . . .";

/// A puzzle in short tokens.
pub fn parse(text: &str) -> Puzzle {
    let sum = |side: &str| side.parse().unwrap_or(0);
    let square = |token: &str| match (token, token.split_once('/')) {
        (_, Some((down, across))) => Square::Wall { down: sum(down), across: sum(across) },
        ("#", _) => Square::BLOCK,
        _ => token.parse().map_or(Square::Blank, Square::Given),
    };
    let cols = text.trim().lines().next().unwrap().split_whitespace().count();
    Puzzle::new(cols, text.split_whitespace().map(square)).unwrap()
}

/// A run's cells, as indices in reading order, with its clue if it has one.
#[derive(Clone, Debug)]
pub struct Line {
    pub cells: Vec<usize>,
    pub clue: Option<Clue>,
}

pub fn squares(puzzle: &Puzzle) -> Vec<Square> {
    let cols = puzzle.cols();
    (0..puzzle.rows() * cols)
        .map(|at| puzzle.square(Cell { row: at / cols, col: at % cols }))
        .collect()
}

/// Each run with the wall before it, unless it starts at the edge.
fn stretches(cols: usize, open: &[bool]) -> Vec<(Option<usize>, Direction, Vec<usize>)> {
    let rows = open.len() / cols;
    let across = (0..rows).map(|row| (Direction::Across, (row * cols..(row + 1) * cols).collect()));
    let down =
        (0..cols).map(|col| (Direction::Down, (col..open.len()).step_by(cols).collect::<Vec<_>>()));
    let mut found = Vec::new();
    for (direction, line) in across.chain(down) {
        found.push((None, direction, Vec::new()));
        for at in line {
            if open[at] {
                found.last_mut().unwrap().2.push(at);
            } else {
                found.push((Some(at), direction, Vec::new()));
            }
        }
    }
    found.retain(|(_, _, cells)| !cells.is_empty());
    found
}

pub fn lines(puzzle: &Puzzle) -> Vec<Line> {
    let (squares, cols) = (squares(puzzle), puzzle.cols());
    let open: Vec<bool> =
        squares.iter().map(|square| !matches!(square, Square::Wall { .. })).collect();
    let clue = |at: usize, direction| {
        let Square::Wall { down, across } = squares[at] else { unreachable!() };
        let sum = if direction == Direction::Down { down } else { across };
        (sum > 0).then_some(Clue { row: at / cols, col: at % cols, direction, sum })
    };
    let runs = stretches(cols, &open).into_iter();
    runs.map(|(wall, direction, cells)| Line {
        cells,
        clue: wall.and_then(|at| clue(at, direction)),
    })
    .collect()
}

/// The puzzle's runs with every clue erased but `kept`, which must be clues of it.
pub fn lines_with_only(puzzle: &Puzzle, kept: &[Clue]) -> Vec<Line> {
    let mut lines = lines(puzzle);
    for line in &mut lines {
        line.clue = line.clue.filter(|clue| kept.contains(clue));
    }
    assert_eq!(lines.iter().filter(|line| line.clue.is_some()).count(), kept.len(), "{kept:?}");
    lines
}

/// Blanks where `fill` has digits, and the clues that those add up to.
pub fn clued(cols: usize, fill: &[u8]) -> Vec<Square> {
    let open: Vec<bool> = fill.iter().map(|&digit| digit > 0).collect();
    let mut squares: Vec<_> =
        open.iter().map(|&open| if open { Square::Blank } else { Square::BLOCK }).collect();
    for (wall, direction, cells) in stretches(cols, &open) {
        if let Some(Square::Wall { down, across }) = wall.map(|at| &mut squares[at]) {
            let side = if direction == Direction::Down { down } else { across };
            *side = cells.iter().map(|&at| u32::from(fill[at])).sum();
        }
    }
    squares
}

/// A random fill with 0 for walls. Under classic rules, a cell with no digit left is a wall.
pub fn random_fill(rng: &mut Rng, rows: usize, cols: usize, blocks: f64, rules: Rules) -> Vec<u8> {
    let mut fill = vec![0; rows * cols];
    let palette: &[u8] = match rng.u8(..4) {
        0 => &[1, 2, 3, 4],
        1 => &[1, 2, 8, 9],
        _ => &[1, 2, 3, 4, 5, 6, 7, 8, 9],
    };
    for at in (cols..fill.len()).filter(|at| at % cols > 0) {
        let back = |step| {
            (0..at + 1)
                .rev()
                .step_by(step)
                .skip(1)
                .map(|at| fill[at])
                .take_while(|&digit| digit > 0)
        };
        let allowed = |digit: &u8| {
            rules == Rules::Repeats || back(1).chain(back(cols)).all(|used| used != *digit)
        };
        let choices: Vec<u8> = palette.iter().copied().filter(allowed).collect();
        fill[at] = if rng.f64() < blocks { 0 } else { rng.choice(choices).unwrap_or(0) };
    }
    fill
}

/// A fill without repeats. Each cell takes the lowest of `draws` free digits, so more draws make
/// tighter sums; a cell with none left is a wall.
pub fn planted(rng: &mut Rng, size: usize, blocks: f64, draws: usize) -> Vec<u8> {
    let mut fill = vec![0; size * size];
    for at in (size..fill.len()).filter(|at| at % size > 0) {
        let back = |step| {
            (0..=at).rev().step_by(step).skip(1).map(|at| fill[at]).take_while(|&used| used > 0)
        };
        let free: Vec<u8> =
            (1..=9).filter(|&digit| back(1).chain(back(size)).all(|used| used != digit)).collect();
        let digit = (0..draws).filter_map(|_| rng.choice(&free)).min();
        fill[at] = digit.filter(|_| rng.f64() >= blocks).map_or(0, |&digit| digit);
    }
    fill
}

/// A puzzle of at most `size` rows and columns with none, one or many solutions, and at times
/// givens, runs without a clue, and runs that start at the edge.
pub fn random_puzzle(rng: &mut Rng, size: usize, rules: Rules) -> Puzzle {
    loop {
        let (rows, cols) = (rng.usize(2..=size), rng.usize(2..=size));
        let mut fill = random_fill(rng, rows, cols, 0.2, rules);
        if rng.u8(..8) == 0 {
            fill[rng.usize(..cols)] = rng.u8(1..=9);
        }
        let mut squares = clued(cols, &fill);
        let [givens, erased, slips] =
            [0.2, 0.15, 0.2].map(|share| if rng.u8(..3) == 0 { share } else { 0.0 });
        for (square, &digit) in squares.iter_mut().zip(&fill) {
            if let Square::Wall { down, across } = square {
                for sum in [down, across].into_iter().filter(|sum| **sum > 0) {
                    if rng.f64() < erased {
                        *sum = 0;
                    } else if rng.f64() < slips {
                        *sum = sum.saturating_add_signed(rng.i32(-2..=2));
                    }
                }
            } else if rng.f64() < givens {
                *square = Square::Given(if rng.f64() < slips { rng.u8(1..=9) } else { digit });
            }
        }
        if let Ok(puzzle) = Puzzle::new(cols, squares) {
            return puzzle;
        }
    }
}

/// Up to `most` fills that meet `lines`, by trying every digit in every cell.
pub fn fills(puzzle: &Puzzle, lines: &[Line], rules: Rules, most: usize) -> Vec<Digits> {
    let squares = squares(puzzle);
    // Clued cells go first, so that free cells do not multiply a hopeless search.
    let mut order = Vec::new();
    for clued in [true, false] {
        for &at in
            lines.iter().filter(|line| line.clue.is_some() == clued).flat_map(|line| &line.cells)
        {
            if squares[at] == Square::Blank && !order.contains(&at) {
                order.push(at);
            }
        }
    }
    let mut fill: Vec<u8> = squares
        .iter()
        .map(|square| if let Square::Given(digit) = square { *digit } else { 0 })
        .collect();
    let mut found = Vec::new();
    if lines.iter().all(|line| can_be_met(line, &fill, rules)) {
        extend(lines, rules, &order, &mut fill, &mut |fill| {
            found.push(Grid::new(puzzle.cols(), fill.to_vec()).unwrap());
            found.len() < most
        });
    }
    found
}

fn extend(
    lines: &[Line],
    rules: Rules,
    order: &[usize],
    fill: &mut [u8],
    report: &mut dyn FnMut(&[u8]) -> bool,
) -> bool {
    let Some((&at, rest)) = order.split_first() else { return report(fill) };
    let crossing: Vec<_> = lines.iter().filter(|line| line.cells.contains(&at)).collect();
    let go_on = (1..=9).all(|digit| {
        fill[at] = digit;
        !crossing.iter().all(|line| can_be_met(line, fill, rules))
            || extend(lines, rules, rest, fill, report)
    });
    fill[at] = 0;
    go_on
}

/// Exact once the line is full.
fn can_be_met(line: &Line, fill: &[u8], rules: Rules) -> bool {
    let mut counts = [0; 10];
    line.cells.iter().for_each(|&at| counts[usize::from(fill[at])] += 1);
    let sum: u32 = (0..).zip(counts).map(|(digit, count)| digit * count).sum();
    let in_reach =
        line.clue.is_none_or(|clue| (sum + counts[0]..=sum + 9 * counts[0]).contains(&clue.sum));
    in_reach && (rules == Rules::Repeats || counts[1..].iter().all(|&count| count < 2))
}

pub fn assert_solves(puzzle: &Puzzle, digits: &Digits, rules: Rules) {
    assert_eq!((digits.rows(), digits.cols()), (puzzle.rows(), puzzle.cols()));
    for (square, &digit) in squares(puzzle).into_iter().zip(digits.cells()) {
        let allowed = match square {
            Square::Blank => 1..=9,
            Square::Given(given) => given..=given,
            Square::Wall { .. } => 0..=0,
        };
        assert!(allowed.contains(&digit), "{digit} on {square:?}");
    }
    for line in lines(puzzle) {
        assert!(can_be_met(&line, digits.cells(), rules), "{line:?} is broken");
    }
}

/// By exhaustive search, so for small puzzles only.
pub fn assert_true_conflict(puzzle: &Puzzle, conflict: &Conflict, rules: Rules) {
    let solvable =
        |kept: &[Clue]| !fills(puzzle, &lines_with_only(puzzle, kept), rules, 1).is_empty();
    assert!(!solvable(&conflict.clues), "{conflict:?} can be met in {puzzle:?}");
    for dropped in (0..conflict.clues.len()).filter(|_| conflict.minimal == Some(true)) {
        let mut rest = conflict.clues.clone();
        rest.remove(dropped);
        assert!(solvable(&rest), "{conflict:?} is not minimal in {puzzle:?}");
    }
}

/// What all of `fills` share, with 0 where they differ.
pub fn shared(fills: &[Digits]) -> Digits {
    let mut shared = fills[0].clone();
    for (at, digit) in shared.cells_mut().iter_mut().enumerate() {
        if fills.iter().any(|fill| fill.cells()[at] != *digit) {
            *digit = 0;
        }
    }
    shared
}
