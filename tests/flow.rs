//! Kakuro with repeats, against exhaustive search and a plain Dinic.

mod common;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use common::kakuro::{
    self as reference, Line, assert_solves, clued, lines, lines_with_only, squares,
};
use crossrun::kakuro::{self, Clue, Conflict, Outcome, Puzzle, Rules, Solution, Square};
use crossrun::{Budget, Direction, Interrupted};
use fastrand::Rng;

/// Arcs as head and room, each next to its reverse.
struct Dinic {
    arcs: Vec<(usize, i64)>,
    out: Vec<Vec<usize>>,
}

impl Dinic {
    fn join(&mut self, from: usize, to: usize, room: i64) {
        for (tail, arc) in [(from, (to, room)), (to, (from, 0))] {
            self.out[tail].push(self.arcs.len());
            self.arcs.push(arc);
        }
    }

    fn max_flow(&mut self, source: usize, sink: usize) -> i64 {
        let mut total = 0;
        loop {
            let mut levels = vec![None; self.out.len()];
            let mut queue = VecDeque::from([(source, 0)]);
            while let Some((node, level)) = queue.pop_front() {
                if levels[node].is_none() {
                    levels[node] = Some(level);
                    let arcs = self.out[node].iter().map(|&arc| self.arcs[arc]);
                    queue.extend(arcs.filter(|arc| arc.1 > 0).map(|arc| (arc.0, level + 1)));
                }
            }
            match self.send(source, sink, i64::MAX, &mut levels) {
                0 => return total,
                sent => total += sent,
            }
        }
    }

    fn send(&mut self, node: usize, sink: usize, most: i64, levels: &mut [Option<u32>]) -> i64 {
        if node == sink {
            return most;
        }
        let mut sent = 0;
        for arc in self.out[node].clone() {
            let (head, room) = self.arcs[arc];
            if sent < most && room > 0 && levels[head] == levels[node].map(|level| level + 1) {
                let amount = self.send(head, sink, room.min(most - sent), levels);
                self.arcs[arc].1 -= amount;
                self.arcs[arc ^ 1].1 += amount;
                sent += amount;
            }
        }
        levels[node] = levels[node].filter(|_| sent == most);
        sent
    }
}

/// The least and the most that each cell may hold.
fn ranges(puzzle: &Puzzle) -> Vec<[i64; 2]> {
    let range = |square| match square {
        Square::Blank => [1, 9],
        Square::Given(digit) => [digit.into(); 2],
        Square::Wall { .. } => [0, 0],
    };
    squares(puzzle).into_iter().map(range).collect()
}

fn has_fill(lines: &[Line], ranges: &[[i64; 2]]) -> bool {
    let [unclued, source, sink] = [0, 1, 2].map(|extra| lines.len() + extra);
    let mut dinic = Dinic { arcs: Vec::new(), out: vec![Vec::new(); sink + 1] };
    let (mut ends, mut supplies) = (vec![[unclued; 2]; ranges.len()], vec![0; unclued + 1]);
    for (node, line) in lines.iter().enumerate() {
        let Some(clue) = line.clue else { continue };
        line.cells.iter().for_each(|&at| ends[at][clue.direction as usize] = node);
        let need = i64::from(clue.sum) - line.cells.iter().map(|&at| ranges[at][0]).sum::<i64>();
        supplies[node] = if clue.direction == Direction::Across { need } else { -need };
        supplies[unclued] -= supplies[node];
    }
    for (&[across, down], [least, most]) in ends.iter().zip(ranges) {
        dinic.join(across, down, most - least);
    }
    for (node, &supply) in supplies.iter().enumerate() {
        dinic.join(source, node, supply.max(0));
        dinic.join(node, sink, (-supply).max(0));
    }
    dinic.max_flow(source, sink) == supplies.iter().filter(|&&supply| supply > 0).sum::<i64>()
}

/// The solution, once it and its alternative have been checked, or a checked conflict.
fn solve(puzzle: &Puzzle) -> Result<Solution<'_>, Conflict> {
    let budget = Budget::unlimited();
    match kakuro::solve(puzzle, Rules::Repeats, &budget).unwrap() {
        Outcome::Solved(mut solution) => {
            let (digits, forced) = (solution.digits().clone(), solution.forced(&budget).unwrap());
            assert_solves(puzzle, &digits, Rules::Repeats);
            let other = solution.alternative(&budget).unwrap();
            assert_eq!(other.is_none(), forced == digits, "{puzzle:?}");
            if let Some(other) = other {
                assert_solves(puzzle, &other, Rules::Repeats);
                assert_ne!(other, digits);
            }
            Ok(solution)
        }
        Outcome::Unsolvable(conflict) => {
            assert!(conflict.clues.is_sorted() && conflict.minimal.is_none());
            assert!(conflict.message.is_ascii() && conflict.message.len() < 200);
            let lines = lines_with_only(puzzle, &conflict.clues);
            assert!(!has_fill(&lines, &ranges(puzzle)), "{conflict:?} can be met in {puzzle:?}");
            assert_true_count(&conflict.message, &lines, &ranges(puzzle));
            Err(conflict)
        }
    }
}

/// Works the message's two numbers out again from the clues that `lines` has kept.
fn assert_true_count(message: &str, lines: &[Line], ranges: &[[i64; 2]]) {
    let is_needy = |clue: Clue| message.split(' ').nth(1) == Some(&clue.direction.to_string());
    let (mut need, mut bound, mut counted) = (0, 0, vec![0; ranges.len()]);
    for line in lines {
        let Some(clue) = line.clue else { continue };
        *(if is_needy(clue) { &mut need } else { &mut bound }) += i64::from(clue.sum);
        line.cells.iter().for_each(|&at| counted[at] += if is_needy(clue) { 1 } else { -1 });
    }
    let is_lower = message.contains("at least");
    for (times, [least, most]) in counted.into_iter().zip(ranges) {
        bound += times * if (times < 0) | is_lower { least } else { most };
    }
    assert!(if is_lower { need < bound } else { need > bound }, "{message}");
    assert!(message.contains(&format!(" {need}, but ")), "{message}: not {need}");
    assert!(
        message.trim_end_matches(", givens included").ends_with(&format!(" {bound}")),
        "{message}: not {bound}"
    );
}

/// Rows of `down\across`, `#`, `.` and givens.
fn parse(rows: &[&str]) -> Puzzle {
    let square = |token: &str| match (token, token.split_once('\\')) {
        (_, Some((down, across))) => {
            Square::Wall { down: down.parse().unwrap_or(0), across: across.parse().unwrap_or(0) }
        }
        ("#", _) => Square::BLOCK,
        _ => token.parse().map_or(Square::Blank, Square::Given),
    };
    let squares = rows.iter().flat_map(|row| row.split_whitespace()).map(square);
    Puzzle::new(rows[0].split_whitespace().count(), squares).unwrap()
}

/// A solvable puzzle with one of several spreads of digits, which then may lose clues, gain givens
/// and have its clues moved. Digits at the ends of their range make paths long and many.
fn varied_puzzle(rng: &mut Rng, rows: usize, cols: usize) -> Option<Puzzle> {
    let blocks = rng.choice([0.0, 0.03, 0.1, 0.2, 0.35, 0.5])?;
    let (spread, noise) = (rng.u8(..5), rng.choice([0.0, 0.02, 0.1])?);
    let heights: Vec<f64> = (0..rows + cols).map(|_| rng.f64()).collect();
    let mut fill = reference::random_fill(rng, rows, cols, blocks, Rules::Repeats);
    for (at, digit) in fill.iter_mut().enumerate().filter(|(_, digit)| **digit > 0) {
        let (row, col) = (at / cols, at % cols);
        let is_high = match spread {
            0 => continue,
            1 => rng.bool(),
            2 => (row / 5 + col / 5) % 2 == 0,
            _ => heights[row] < heights[rows + col],
        };
        *digit = if rng.f64() < noise { rng.u8(1..=9) } else { 1 + 8 * u8::from(is_high) };
    }
    let mut squares = clued(cols, &fill);
    let [givens, erased, moved] =
        [0.2, 0.03, 0.05].map(|share| rng.f64() * share * f64::from(rng.u8(..3) / 2));
    let mut owed = 1;
    for (square, &digit) in squares.iter_mut().zip(&fill) {
        match square {
            Square::Wall { down, across } => {
                if *across > 1 && rng.f64() < moved {
                    (*across, owed) = (across.wrapping_add_signed(owed), -owed);
                }
                [down, across].into_iter().filter(|_| rng.f64() < erased).for_each(|sum| *sum = 0);
            }
            _ if rng.f64() < givens => *square = Square::Given(digit),
            _ => {}
        }
    }
    Puzzle::new(cols, squares).ok()
}

#[test]
fn tiny_puzzles_agree_with_exhaustive_search() {
    const MOST_FILLS: usize = 500;
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..4000 {
        let puzzle = reference::random_puzzle(&mut rng, 4, Rules::Repeats);
        let fills = reference::fills(&puzzle, &lines(&puzzle), Rules::Repeats, MOST_FILLS);
        seen[fills.len().min(2)] += 1;
        match solve(&puzzle) {
            Ok(_) if fills.len() == MOST_FILLS => {}
            Ok(mut solution) => assert_eq!(
                solution.forced(&Budget::unlimited()),
                Ok(reference::shared(&fills)),
                "{puzzle:?}"
            ),
            Err(conflict) => reference::assert_true_conflict(&puzzle, &conflict, Rules::Repeats),
        }
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn a_digit_is_forced_exactly_when_dinic_finds_no_other() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..400 {
        let (rows, cols) = (rng.usize(3..12), rng.usize(3..12));
        let Some(puzzle) = varied_puzzle(&mut rng, rows, cols) else { continue };
        let Ok(mut solution) = solve(&puzzle) else { continue };
        let (lines, forced) = (lines(&puzzle), solution.forced(&Budget::unlimited()).unwrap());
        for (at, &digit) in solution.digits().cells().iter().enumerate() {
            let mut ranges = ranges(&puzzle);
            let ([least, most], held) = (ranges[at], i64::from(digit));
            let varies = [[least, held - 1], [held + 1, most]].into_iter().any(|range| {
                ranges[at] = range;
                range[0] <= range[1] && has_fill(&lines, &ranges)
            });
            assert_eq!(forced.cells()[at], if varies { 0 } else { digit }, "{at} in {puzzle:?}");
        }
    }
}

#[test]
fn every_shape_and_spread_gets_a_fill_or_a_true_conflict() {
    let (mut rng, mut seen) = (Rng::with_seed(3), [0; 2]);
    let widths = [2, 3, 8, 17, 33, 63, 64, 65, 127, 128, 129];
    for (long, _) in widths.into_iter().flat_map(|long| (0..80).map(move |round| (long, round))) {
        let short = rng.usize(2..40);
        let (rows, cols) = if rng.bool() { (short, long) } else { (long, short) };
        if let Some(puzzle) = varied_puzzle(&mut rng, rows, cols) {
            seen[usize::from(solve(&puzzle).is_ok())] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 80), "{seen:?}");
}

/// Nearly every cell carries all that it can from left to right, so excess has far to go.
#[test]
fn fills_saturated_along_a_slope_get_a_fill_or_a_true_conflict() {
    let (mut rng, mut seen) = (Rng::with_seed(5), [0; 2]);
    for round in 0..60 {
        let (rows, cols, blocks) = (rng.usize(40..90), rng.usize(40..90), 0.25 * rng.f64());
        let mut fill = reference::random_fill(&mut rng, rows, cols, blocks, Rules::Repeats);
        for line in lines(&Puzzle::new(cols, clued(cols, &fill)).unwrap()) {
            if line.clue.is_some_and(|clue| clue.direction == Direction::Across) {
                for (place, &at) in line.cells.iter().enumerate().filter(|_| rng.f64() > 0.1) {
                    fill[at] = if 2 * place < line.cells.len() { 1 } else { 9 };
                }
            }
        }
        let mut squares = clued(cols, &fill);
        for _ in 0..round % 5 * 4 {
            let at = rng.usize(..fill.len());
            match &mut squares[at] {
                Square::Wall { across: sum @ 1.., .. } if round % 2 == 0 => *sum += 1,
                Square::Wall { down, .. } if round % 3 == 0 => *down = 0,
                Square::Wall { .. } => {}
                square => *square = Square::Given(fill[at]),
            }
        }
        seen[usize::from(solve(&Puzzle::new(cols, squares).unwrap()).is_ok())] += 1;
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

/// Filling such a run with 1s would leave the last row more to correct than its searches may.
#[test]
fn a_few_erased_clues_add_little_work() {
    let (mut rng, side) = (Rng::with_seed(6), 300);
    let fill = reference::random_fill(&mut rng, side, side, 0.2, Rules::Repeats);
    let mut work = |erased: f64| {
        let mut squares = clued(side, &fill);
        for square in &mut squares {
            if let Square::Wall { down, across } = square {
                [down, across].into_iter().filter(|_| rng.f64() < erased).for_each(|sum| *sum = 0);
            }
        }
        let puzzle = Puzzle::new(side, squares).unwrap();
        common::work(|budget| kakuro::solve(&puzzle, Rules::Repeats, budget).is_ok())
    };
    assert!(work(0.01) < work(0.0) * 3 / 2);
}

#[test]
fn one_row_one_column_and_no_playable_cell() {
    let digits = |rows: &[&str]| {
        solve(&parse(rows)).unwrap().forced(&Budget::unlimited()).unwrap().cells().to_vec()
    };
    assert_eq!(digits(&[r"\27 . . . \3 1 . # ."]), [0, 9, 9, 9, 0, 1, 2, 0, 0]);
    assert_eq!(digits(&[".", r"2\", ".", ".", r"12\", ".", "5"]), [0, 0, 1, 1, 0, 7, 5]);
    assert_eq!(digits(&["#"]), [0]);
    assert_eq!(digits(&["# #", "# #"]), [0; 4]);
    assert_eq!(digits(&["4 4"]), [4, 4]);
}

#[test]
fn runs_may_be_of_any_length() {
    let mut rng = Rng::with_seed(4);
    let long = 1_000_000;
    let fill: Vec<u8> = (0..3 * long)
        .map(|at| if at <= long || at % long == 0 { 0 } else { rng.u8(8..=9) })
        .collect();
    let puzzle = Puzzle::new(long, clued(long, &fill)).unwrap();
    let Ok(Outcome::Solved(solution)) =
        kakuro::solve(&puzzle, Rules::Repeats, &Budget::unlimited())
    else {
        panic!("it has a solution")
    };
    assert_eq!(clued(long, solution.digits().cells()), squares(&puzzle));
}

/// Rows joined at alternate ends. Only the corners can change, and only all together.
#[test]
fn one_path_crosses_the_whole_snake() {
    let (rows, cols) = (2002, 6);
    let digit = |at: usize| match (at / cols % 4, at % cols) {
        (_, 0) => 0,
        (1 | 3, 1) => 8,
        (1 | 3, _) | (2, 5) => 2,
        (0, 1) if at > cols => 2,
        _ => 0,
    };
    let fill: Vec<u8> = (0..rows * cols).map(digit).collect();
    let mut squares = clued(cols, &fill);
    squares[1] = Square::BLOCK;
    let puzzle = Puzzle::new(cols, squares.clone()).unwrap();
    assert_eq!(solve(&puzzle).unwrap().forced(&Budget::unlimited()).unwrap().cells(), fill);

    squares[(rows - 1) * cols - 1] = Square::BLOCK;
    let puzzle = Puzzle::new(cols, squares).unwrap();
    let forced = solve(&puzzle).unwrap().forced(&Budget::unlimited()).unwrap();
    assert_eq!(
        forced.cells().iter().zip(&fill).filter(|(forced, digit)| forced != digit).count(),
        rows
    );
}

#[test]
fn conflicts_are_told_in_plain_words() {
    let message = |rows: &[&str]| solve(&parse(rows)).err().unwrap().message;
    assert_eq!(
        message(&[r"\4294967295 . ."]),
        "the across clue at row 0, column 0 needs 4294967295, but its 2 cells hold at most 18"
    );
    assert_eq!(
        message(&[r"4294967295\", "."]),
        "the down clue at row 0, column 0 needs 4294967295, but its cell holds at most 9"
    );
    assert_eq!(
        message(&[r"7\", ".", "7"]),
        "the down clue at row 0, column 0 needs 7, but its 2 cells hold at least 8, givens included"
    );
    assert_eq!(
        message(&[r"# 5\", r"\4 ."]),
        "the down clue at row 0, column 1 needs 5, but the across clue that crosses it allows at most 4"
    );
    assert_eq!(
        message(&[r"# 20\ 20\", r"\14 . .", r"\14 . .", r"\13 . ."]),
        "these across clues (row 1, column 0; row 2, column 0; and 1 more) need 41, \
         but the down clues that cross them allow at most 40"
    );
}

/// Two square islands, each with one across clue that is off by one.
#[test]
fn the_smaller_contradiction_is_chosen_on_either_side_of_the_cut() {
    for sizes in [[2, 3], [3, 2], [20, 30], [30, 20], [2, 30], [30, 2]] {
        for slips in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
            let cols = 31;
            let island = |size| {
                (0..(size + 1) * cols)
                    .map(move |at| 5 * u8::from(at >= cols && (1..=size).contains(&(at % cols))))
            };
            let mut squares = clued(cols, &sizes.into_iter().flat_map(island).collect::<Vec<_>>());
            for (row, slip) in [1, sizes[0] + 2].into_iter().zip(slips) {
                let Square::Wall { across, .. } = &mut squares[row * cols] else { unreachable!() };
                *across = across.wrapping_add_signed(slip);
            }
            let conflict = solve(&Puzzle::new(cols, squares).unwrap()).err().unwrap();
            assert_eq!(conflict.clues.len(), 2 * sizes[0].min(sizes[1]));
        }
    }
}

#[test]
fn a_spent_budget_interrupts_each_operation() {
    let puzzle = parse(&[r"# 10\ 10\", r"\10 . .", r"\10 . ."]);
    let mut solution = solve(&puzzle).unwrap();
    for budget in [
        Budget::within(Duration::ZERO),
        Budget::unlimited().cancelled_by(Arc::new(AtomicBool::new(true))),
    ] {
        assert!(kakuro::solve(&puzzle, Rules::Repeats, &budget).is_err());
        assert_eq!(solution.alternative(&budget), Err(Interrupted));
        assert_eq!(solution.forced(&budget), Err(Interrupted));
    }
}
