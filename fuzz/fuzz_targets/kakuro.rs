//! Every Kakuro reader: text, JSON, links, pzprv3, a fill to check and a student's output.
#![no_main]

mod invariants;

use crossrun::kakuro::{Puzzle, Square};
use crossrun::read::{Claim, JudgeOutput, Reader, Tokens, decode, submission};
use crossrun::{Budget, Cell};
use invariants::{LIMITS, check, compare_paths, read};

/// The puzzle as the judge would write it, with its size.
fn write(puzzle: &Puzzle) -> String {
    let mut text = format!("{} {}", puzzle.rows(), puzzle.cols());
    for row in 0..puzzle.rows() {
        text.push('\n');
        text.extend((0..puzzle.cols()).map(|col| match puzzle.square(Cell { row, col }) {
            Square::Blank => "....... ".into(),
            Square::Given(digit) => format!("{digit} "),
            Square::Wall { down, across } => format!("{down:03}\\{across:03} "),
        }));
    }
    text
}

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let Ok(text) = decode(body) else { return };
    let (reader, budget) = (Reader { grammar: Tokens, limits: LIMITS }, Budget::unlimited());
    compare_paths(&reader, &text);
    for kakuro in read(&reader, &text) {
        assert_eq!(read(&reader, &write(&kakuro.puzzle))[0].puzzle, kakuro.puzzle);
    }
    check(reader.filled(&text, &budget), &text);
    check(submission(&text), &text);

    let mut output = JudgeOutput::new(&text);
    for (rows, cols) in [(2, 2), (1, 3), (3, 1)] {
        match output.next_answer(rows, cols, &budget).unwrap() {
            Claim::Fill(digits) => assert_eq!((digits.rows(), digits.cols()), (rows, cols)),
            Claim::Unreadable(why) => assert!(why.starts_with("line ") && why.len() < 400),
            Claim::NoSolution => assert!(text.to_ascii_lowercase().contains("no solution")),
        }
    }
});
