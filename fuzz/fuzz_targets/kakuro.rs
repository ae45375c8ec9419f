//! Every Kakuro reader: text, JSON, links, pzprv3, a fill to check and a contestant's output.
#![no_main]

mod invariants;

use crossrun::Budget;
use crossrun::read::{Claim, JudgeOutput, Reader, Tokens, decode, submission};
use invariants::{LIMITS, check, compare_paths, read};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let Ok(text) = decode(body) else { return };
    let reader = Reader { grammar: Tokens, limits: LIMITS };
    let budget = Budget::unlimited();
    compare_paths(&reader, &text);
    for kakuro in read(&reader, &text) {
        let puzzle = kakuro.puzzle;
        for text in puzzle.link().into_iter().chain([puzzle.to_string()]) {
            assert_eq!(text.parse().as_ref(), Ok(&puzzle));
        }
    }
    check(reader.filled(&text, &budget), &text);
    check(reader.attempted(&text, &budget), &text);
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
