//! Every Battleship reader: text, JSON and a placement to check, under several sets of symbols.
#![no_main]

mod invariants;

use crossrun::Budget;
use crossrun::read::{Reader, Symbols, decode};
use invariants::{LIMITS, check, compare_paths, read};

const RENAMED: [[&str; 4]; 3] =
    [["0", "1", "2", "3"], ["🌊", "é", "x", "X"], [",", "\\", "\"", "-"]];

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let Ok(text) = decode(body) else { return };
    let renamed = RENAMED.map(|[sea, ice, iceberg, ship]| {
        Symbols::new(Some(sea), Some(ice), Some(iceberg), Some(ship)).unwrap()
    });
    for grammar in renamed.into_iter().chain([Symbols::default()]) {
        let reader = Reader { grammar, limits: LIMITS };
        compare_paths(&reader, &text);
        for board in read(&reader, &text) {
            assert_eq!(board.to_string().parse(), Ok(board));
        }
    }
    check(
        Reader { grammar: Symbols::default(), limits: LIMITS }.placed(&text, &Budget::unlimited()),
        &text,
    );
});
