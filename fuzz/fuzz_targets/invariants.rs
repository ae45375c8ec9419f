//! What must hold of both puzzles' readers, whatever the body.

use std::collections::BTreeMap;
use std::fmt::Debug;

use crossrun::Budget;
use crossrun::problem::{Code, Problem};
use crossrun::read::{Grammar, Limits, Reader, is_json, records};
use serde_json::json;
use serde_json::value::RawValue;

type Object<'t> = BTreeMap<String, &'t RawValue>;

/// Small, so that short bodies reach them.
pub const LIMITS: Limits = Limits { max_cells: 200, max_items: 8 };

/// An error is short, is on one line, blames the input, and points into it.
pub fn check<T>(result: Result<T, Problem>, text: &str) -> Option<T> {
    let inspect = |problem: &Problem| {
        let Problem { code, detail, line, .. } = problem;
        assert!(
            matches!(code, Code::MalformedBody | Code::InvalidPuzzle | Code::TooLarge),
            "{problem:?}"
        );
        assert!(detail.len() < 700 && !detail.contains(char::is_control), "{problem:?}");
        let lines = 1..=text.split(['\n', '\r']).count();
        assert!(line.is_none_or(|line| lines.contains(&line)), "{problem:?}");
    };
    result.inspect_err(inspect).ok()
}

/// Every puzzle that `text` holds.
pub fn read<G: Grammar>(reader: &Reader<G>, text: &str) -> Vec<G::Puzzle> {
    let sources = check(reader.split(text, &Budget::unlimited()), text).unwrap_or_default();
    assert!(sources.len() <= LIMITS.max_items);
    let puzzles = sources.iter().filter_map(|source| {
        let cells = check(reader.cells(source, &Budget::unlimited()), text);
        let id = source.id();
        let puzzle = check(reader.parse(source, &Budget::unlimited()), text)?;
        assert!(cells.is_some());
        if is_json(text) && is_json(source.text()) {
            let object: Object<'_> = serde_json::from_str(source.text()).expect("it is JSON");
            assert_eq!(id.map(RawValue::get), object.get("id").map(|id| id.get()));
        }
        Some(puzzle)
    });
    for record in records(text, 1) {
        check(reader.parse(&record, &Budget::unlimited()), text);
    }
    puzzles.collect()
}

/// The fast paths agree with the plain one. Each line is taken as a row, whole and cut into cells
/// at each `|`. It is sent as it is, then with no-break spaces, which only the plain path takes.
pub fn compare_paths<G: Grammar<Puzzle: PartialEq + Debug>>(reader: &Reader<G>, text: &str) {
    let [fast, plain] = ["", "\u{a0}"].map(|end| {
        let rows = text.lines().map(|row| format!("{}{end}", row.trim_end_matches('\r')));
        let cells =
            text.lines().map(|row| row.split('|').map(|cell| format!("{cell}{end}")).collect());
        let cells: Vec<Vec<_>> = cells.collect();
        [json!(rows.collect::<Vec<_>>()), json!(cells)]
            .map(|grid| read(reader, &json!({ "grid": grid }).to_string()))
    });
    assert_eq!(fast, plain);
}
