//! Ids, streams, links, bare cells and the standard traits.

use crossrun::battleship::{Board, Tile};
use crossrun::kakuro::{Puzzle, Square};
use crossrun::read::{Reader, Source, Symbols, Tokens, is_record, records};
use crossrun::{Budget, Grid};
use fastrand::Rng;

const LINK: &str = "https://puzz.link/p?kakuro/2/2/n4637";

fn random_puzzle(rng: &mut Rng, is_for_link: bool) -> Option<Puzzle> {
    let rows = rng.usize(1..6);
    let widest = if rng.bool() { 4 } else { 40 };
    let cols = rng.usize(1..widest);
    let is_inner = |index: usize| index >= cols && !index.is_multiple_of(cols);
    let open: Vec<bool> = (0..rows * cols)
        .map(|index| rng.u8(..9) > 0 && (!is_for_link || is_inner(index)))
        .collect();
    let squares = (0..rows * cols).map(|index| {
        let down = u32::from(open.get(index + cols) == Some(&true)) * rng.u32(..=45);
        let across = u32::from((index + 1) % cols > 0 && open[index + 1]) * rng.u32(..=45);
        match open[index] {
            true if !is_for_link && rng.bool() => Square::Given(rng.u8(1..=9)),
            true => Square::Blank,
            false => Square::Wall { down, across },
        }
    });
    Puzzle::new(cols, squares).ok()
}

#[test]
fn puzzles_survive_text_and_serde() {
    let rng = &mut Rng::with_seed(1);
    for puzzle in (0..3000).filter_map(|_| random_puzzle(rng, false)) {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle.clone()), "{puzzle}");
        let json = serde_json::to_value(&puzzle).unwrap();
        assert_eq!(serde_json::from_value::<Puzzle>(json).unwrap(), puzzle);
    }
}

#[test]
fn boards_survive_text_and_serde() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..3000 {
        let cols = rng.usize(1..5);
        let kinds = [Tile::Sea, Tile::Ice, Tile::Iceberg, Tile::Ship];
        let tiles = (0..cols * rng.usize(1..5)).map(|_| kinds[rng.usize(..4)]).collect();
        let Ok(board) = Board::new(Grid::new(cols, tiles).unwrap()) else { continue };
        assert_eq!(board.to_string().parse(), Ok(board.clone()), "{board}");
        let json = serde_json::to_string(&board).unwrap();
        assert_eq!(serde_json::from_str::<Board>(&json).unwrap(), board);
    }
    assert_eq!(serde_json::from_str::<Board>(r#""*#*""#).unwrap().to_string(), "*#*");
    let error = serde_json::from_str::<Board>(r#"["S*S"]"#).unwrap_err();
    assert!(error.to_string().contains("see each other"));
    assert!("1 1\n*\n1 1\n*".parse::<Board>().unwrap_err().detail.contains("2 puzzles"));
}

#[test]
fn puzzles_survive_links() {
    let rng = &mut Rng::with_seed(3);
    for puzzle in (0..3000).filter_map(|_| random_puzzle(rng, true)) {
        if puzzle.rows().min(puzzle.cols()) > 1 {
            assert_eq!(puzzle.link().unwrap().parse(), Ok(puzzle));
        }
    }
    let link = |text: &str| text.parse::<Puzzle>().unwrap().link();
    assert_eq!(link("# 4/ 6/\n/3 . .\n/7 . .").unwrap(), LINK);
    assert_eq!(link("# 4/\n# .").unwrap(), "https://puzz.link/p?kakuro/1/1/k4-/");
    for (text, cause) in [
        ("# 4/\n/4 4", "a given digit, as at row 1, column 1"),
        ("# 46/\n/4 .", "a sum above 45, as at row 0, column 1"),
        ("/4 .\n/4 .", "a blank in the top row"),
        ("# #", "one row"),
    ] {
        assert!(link(text).unwrap_err().detail.contains(cause), "{text:?}");
    }
}

#[test]
fn an_id_comes_back_as_written() {
    let reader = Reader::<Tokens>::default();
    for id in ["7", "-1.50e3", "123456789012345678901234567890", r#""a \"id\": \u00e9}""#] {
        for (object, is_valid) in [
            (r#"{"id": @, "grid": ["/3 ."]}"#, true),
            (r#" { "grid" : [["/3", "."]] , "id":@ } "#, true),
            (r#"{"grid": "/3 .", "id": @}"#, true),
            (r#"{"grid": ["\3 ."], "id": @}"#, false),
            (r#"{"id": @, "grid": ["/3 ."#, false),
            (r#"{"more": {"id": 1}, "id": @, "grid": 4}"#, false),
        ] {
            let text = object.replace('@', id);
            let source = Source::object(&text);
            assert_eq!(source.id().map(|id| id.get()), Some(id), "{text}");
            assert_eq!(reader.parse(&source, &Budget::unlimited()).is_ok(), is_valid, "{text}");
        }
    }
    for text in [r#"{"grid": ["id"]}"#, r#"{"grid": "*", "more": {"id": 1}}"#, r#"{"id": true}"#] {
        assert!(Source::object(text).id().is_none(), "{text}");
    }
}

#[test]
fn a_stream_is_cut_into_records() {
    let object = r#"{"grid": ["/3 ."]}"#;
    let text = format!("{object}\r\n\r\nnonsense\n{LINK}\n{{\"grid\": [\n{object}\n");
    let reader = Reader::<Tokens>::default();
    let line = |source| reader.parse(&source, &Budget::unlimited()).err().map(|error| error.line);
    let lines: Vec<_> = records(&text, 10).map(line).collect();
    assert_eq!(lines, [None, Some(Some(12)), None, Some(Some(14)), None]);
    assert!(is_record(object) && is_record(LINK));
    assert!(!["{", r#"{"grid": [[{"down": 3}"#, "*o*", "[{}]", ""].into_iter().any(is_record));
}

#[test]
fn cells_need_not_make_a_puzzle() {
    let budget = Budget::unlimited();
    let source = Source::object(r#"{"grid": ["S*S"]}"#);
    assert_eq!(Reader::<Symbols>::default().cells(&source, &budget).unwrap().to_string(), "S*S");
    let source = Source::object(r#"{"grid": [". 4/"]}"#);
    assert_eq!(Reader::<Tokens>::default().cells(&source, &budget).unwrap().to_string(), r". 4\");
}

#[test]
fn an_attempt_may_have_digits() {
    let attempted = |text| Reader::<Tokens>::default().attempted(text, &Budget::unlimited());
    let puzzle: Puzzle = "/3 .".parse().unwrap();
    for text in ["/3 .\n", r#"{"grid": "/3 ."}"#, r#"{"grid": "/3 .", "digits": null}"#] {
        assert_eq!(attempted(text), Ok((puzzle.clone(), None)));
    }
    let digits = Grid::new(2, vec![0, 3]).ok();
    for text in [
        r#"{"grid": "/3 .", "id": 1, "digits": ["_ 3"]}"#,
        r#"{"grid": "/3 .", "digits": [[0, 3]]}"#,
    ] {
        assert_eq!(attempted(text), Ok((puzzle.clone(), digits.clone())));
    }
}
