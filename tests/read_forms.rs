//! Each way to write a puzzle, and each error, against the right value.

mod read_support;

use crossrun::kakuro::Rules;
use crossrun::problem::{Code, Limit, Problem};
use crossrun::read::{Claim, JudgeOutput, Limits, Reader, Symbols, Tokens, decode, submission};
use crossrun::{Budget, Cell, Grid};
use read_support::{board_rows, boards, kakuros, puzzle_rows, read_with};

const BOARD: [&str; 3] = ["*oS*", "o###", "**#*"];
const KAKURO: [&str; 3] = [r"# 4\ 6\ #", r"\3 . . #", r"\7 . . #"];

fn symbols(names: [&str; 4]) -> Symbols {
    let [sea, ice, iceberg, ship] = names.map(|name| (!name.is_empty()).then_some(name));
    Symbols::new(sea, ice, iceberg, ship).unwrap()
}

fn renamed(names: [&str; 4], text: &str) -> Result<Vec<Vec<String>>, Problem> {
    Ok(read_with(symbols(names), text)?.iter().map(board_rows).collect())
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(
    result: Result<T, Problem>,
    code: Code,
    words: &str,
) -> Problem {
    let problem = result.unwrap_err();
    assert!(problem.code == code && problem.detail.contains(words), "{problem:?} lacks {words:?}");
    problem
}

#[test]
fn battleship_forms() {
    for text in [
        "*oS*\no###\n**#*",
        "\n\n  *Os*  \r\nO###\t\r\n**#*\r\n\r\n\u{1a}",
        "*oS*\ro###\r**#*\r",
        "```text\r\n*oS*\r\no###\r\n**#*\r\n```\r\n",
        "3 4\n*oS*\n\no###\n**#*\n",
        "3\n4\n*oS*\no###\n**#*\n",
        "1\n3\n4\n*oS*\no###\n**#*\n",
        "1\n\n3 4 \n*oS*\no###\n**#*\n",
        "1\n*oS*\no###\n**#*\n",
        "3x4\n* o S *\no # # #\n*  *  #  *\n",
        "\t*\to\tS\t*\n\to\t#\t#\t#\n\t*\t*\t#\t*\n",
        "3,4,,\n*,o,S,*\no, #, #, #\n*,*,#,*,\n,,,\n",
        "sep=;\n\"*\";\"o\";\"S\";\"*\"\n\"o\";\"#\";\"#\";\"#\"\n\"*\";\"*\";\"#\";\"*\"\n",
        "Harbour at dawn\n===============\n\n*oS*\no###\n**#*\n",
        "Test,,,\n,,,\n*,o,S,*\no,#,#,#\n*,*,#,*\n",
        "# Harbour 7\n3 4\nThe grid:\n*oS*\no###\n**#*\n",
        r##"{"grid": ["*oS*", "o # # #\r", ["*", "*", "#", " *"]]}"##,
        r#"{"grid": "*oS*\no###\n**#*"}"#,
        r#" [{"grid": "3 4\r\n*oS*\r\no###\r\n**#*\r\n"}] "#,
    ] {
        assert_eq!(boards(text).unwrap(), [BOARD], "{text:?}");
    }
    for text in ["*o*\n", r#"{"grid": "*o*"}"#, r#"{"grid": ["*o*"]}"#] {
        assert_eq!(boards(text).unwrap(), [["*o*"]]);
    }
}

#[test]
fn kakuro_forms() {
    for text in [
        "# 4\\ 6\\ #\n\\3 . . #\n\\7 . . #",
        "X 4/ 6/0 x\n0/3 __ ... \\\n/7 _ . 0\\0\n",
        "3 4\n# 4\\ 6\\ #\n\\3 . . #\n\\7 . . #\n",
        "2\n3\n# 4\\ 6\\ #\n\\3 . . #\n\\7 . . #\n",
        "#,4\\,6\\,#\n\\3,,,#\n\\7,,,#\n",
        "#\t4\\\t6\\\t#\r\n\\3\t\t\t#\r\n\\7\t\t\t#\r\n",
        "\t# 4\\ 6\\ #\t\n\t\\3 . . #\t\n\t\\7 . . #\t\n",
        "\"#\";\"4\\\";\"6\\\";\"#\"\n\"\\3\";\"\";\"\";\"#\"\n\"\\7\";\"\";\"\";\"#\"\n",
        "#,4\\,6\\,#,\n\\3,.,.,#,\n\\7,.,.,#,\n,,,,\n",
        "# Puzzle 1\n\n# 4\\ 6\\ #\n\n\\3 . . #\n\n\\7 . . #\n",
        "Sunday,,,\n,,,\n#,4\\,6\\,#\n\\3,,,#\n\\7,,,#\n",
        "https://example.com/kakuro?id=3\n# 4\\ 6\\ #\n\\3 . . #\n\\7 . . #\n",
        "XXXXXXX 004\\XXX 006\\XXX XXXXXXX\nXXX\\003 ....... ....... XXXXXXX\nXXX\\007 ....... ....... XXXXXXX\n",
        "https://puzz.link/p?kakuro/3/2/l.l.4637",
        "<https://puzz.link/p?kakuro_play/3/2/l.l.4637>",
        "\"https://puzz.link/p?kakuro/3/2/l.l.4637\",\n",
        "https://puzz.link/p?kakuro/3/2/l.l.4637=&from=feed#top",
        "Sunday\nhttp://pzv.jp/p.html?kakuro/3/2/l--l004637/\n",
        "pzprv3\nkakuro\n2\n3\n0 4 6 0 \n3 . . 0,0 \n7 . . -1,-1 \n1 2 . \n. . . \n",
        r##"{"grid": ["# 4\\ 6/ #", ["\\3", "", ".", {}], [{"across": 7.0, "down": null}, "_", ".", "x"]]}"##,
        r#"{"grid": "https://puzz.link/p?kakuro/3/2/l.l.4637"}"#,
    ] {
        assert_eq!(kakuros(text).unwrap(), [KAKURO], "{text:?}");
    }
    assert_eq!(kakuros(r#"{"grid": [["\\12", 9, "3"]]}"#).unwrap(), [[r"\12 9 3"]]);
    assert_eq!(kakuros("\\4294967295 .\n").unwrap(), [[r"\4294967295 ."]]);
}

#[test]
fn links_and_files_put_each_side_of_an_inner_clue_in_its_place() {
    let grid = [r"# # 23\ 11\", r"# 4\21 . .", r"\15 . . ."];
    assert_eq!(kakuros("https://puzz.link/p?kakuro/3/2/4BoDbf").unwrap(), [grid]);
    assert_eq!(kakuros("pzprv3\nkakuro\n2\n3\n0 0 23 11\n0 21,4 . .\n15 . . .\n").unwrap(), [grid]);
}

#[test]
fn the_form_implies_the_rules() {
    for (text, rules) in [
        ("XXX\\012 ....... .......\n", Some(Rules::Repeats)),
        ("xxx\\012,.......,.......\n", Some(Rules::Repeats)),
        (r#"{"grid": [["XXX\\012", ".......", "......."]]}"#, Some(Rules::Repeats)),
        ("XXX\\012 ....... 3\n", None),
        ("XXX\\012 ....... ........\n", None),
        ("XXX\\012 _______ _______\n", None),
        ("\\12 . .\n", None),
        ("https://puzz.link/p?kakuro/1/1/k55", Some(Rules::Classic)),
        ("pzprv3\nkakuro\n1\n1\n0 5\n5 .\n", Some(Rules::Classic)),
    ] {
        assert_eq!(read_with(Tokens, text).unwrap()[0].implied_rules, rules, "{text:?}");
    }
}

#[test]
fn encodings() {
    let text = "Île\n*o\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
    };
    for body in
        [format!("\u{feff}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        assert_eq!(decode(&body).unwrap(), text);
    }
    assert_eq!(
        assert_refused(decode(b"*o\n\xcele\n"), Code::MalformedBody, "save it as UTF-8").line,
        Some(2)
    );
}

#[test]
fn many_puzzles() {
    for text in [
        "2\n1 2\n*o\n2 1\n#\n*\n",
        "1 2\r\n*o\r\n\r\n2 1\r\n#\r\n*\r\n",
        "2\n1\n2\n*o\n2\n1\n#\n*\n",
        "First\n1 2\n*o\nThe next\n2 1\n#\n*\n",
        r##"[{"grid": ["*o"]}, {"grid": ["#", "*"]}]"##,
        "{\"grid\": [\"*o\"]}\r\n\r\n{\"grid\": [\"#\", \"*\"]}",
        "{\n  \"grid\": [\"*o\"]\n}\n{\n  \"grid\": [\"#\", \"*\"]\n}\n",
    ] {
        assert_eq!(boards(text).unwrap(), [vec!["*o"], vec!["#", "*"]], "{text:?}");
    }
    assert!(boards("[]").unwrap().is_empty());
    // Rows of givens look like sizes.
    let givens = [r"3\ 4\", "1 2", "2 2"];
    assert_eq!(kakuros(&"3 2\n3\\ 4\\\n1 2\n2 2\n".repeat(2)).unwrap(), [givens; 2]);
    assert_eq!(
        kakuros(&"https://puzz.link/p?kakuro/3/2/l.l.4637\n".repeat(2)).unwrap(),
        [KAKURO; 2]
    );
}

#[test]
fn a_bad_puzzle_spoils_only_its_own_item() {
    let reader = Reader::<Symbols>::default();
    for (text, line) in [
        ("3\n1 1\n*\n2 2\n**\n1 1\n*\n", Some(4)),
        ("1 1\n*\n1 2\n**\n**\n1 1\n*\n", Some(3)),
        ("1 1\n*\n2 2\n**\n*?\n1 1\n*\n", Some(5)),
        ("{\"grid\": \"*\"}\n{\"grid\": [\"*\",\n{\"grid\": \"*\"}\n", Some(2)),
        ("{\"grid\": \"*\"}\noops\n{\"grid\": \"*\"}\n", Some(2)),
        ("{\n \"grid\": \"*\"\n}\noops\n{\"grid\": \"*\"}\n", Some(4)),
        ("[{\"grid\": \"*\"},\n 7,\n {\"grid\": \"*\"}]", Some(2)),
        (r#"[{"grid": "*"}, {"grid": ["?"]}, {"grid": "*"}]"#, None),
    ] {
        let sources = reader.split(text, &Budget::unlimited()).unwrap();
        let lines = sources.iter().map(|source| {
            reader.parse(source, &Budget::unlimited()).err().map(|problem| problem.line)
        });
        assert_eq!(lines.collect::<Vec<_>>(), [None, Some(line), None], "{text:?}");
    }
    for text in ["{\"grid\": \"*\"}\noops", "{\"grid\": [\"*\"\n{\"grid\": \"*\"}"] {
        let sources = reader.split(text, &Budget::unlimited()).unwrap();
        let good = sources.iter().flat_map(|source| reader.parse(source, &Budget::unlimited()));
        assert_eq!((sources.len(), good.count()), (2, 1), "{text:?}");
    }
}

#[test]
fn renamed_symbols() {
    for (names, text) in [
        (["o", "*", "", ""], "o*So\n*###\nOO#O\n"),
        ([".", "x", "W", "s"], ".xS.\nXwww\n..W.\n"),
        (["-", "", "", ""], "```\n-oS-\no###\n--#-\n```\n"),
        (["a", "A", "", ""], "aASa\nA###\naa#a\n"),
        (["🌊", "❄️", "é", "🚢"], "🌊❄️🚢🌊\n❄ É é é\n🌊🌊é🌊\n"),
        ([",", ";", "\"", ""], ",;S,\n; \" \" \"\n,,\",\n"),
        (["1", "0", "2", "3"], "1031\n0222\n1121\n"),
        (["1", "0", "2", "3"], "1\n3 4\n1 0 3 1\n0 2 2 2\n1 1 2 1\n"),
        (["1", "0", "2", "3"], "3\n4\n1031\n0222\n1121\n"),
        (["1", "0", "2", "3"], r#"{"grid": [[1, 0, 3, 1], [0, 2, 2, 2.0], "1121"]}"#),
    ] {
        assert_eq!(renamed(names, text).unwrap(), [BOARD], "{text:?}");
    }
    assert_eq!(renamed(["o", "", "", ""], "oO#\n").unwrap(), [["**#"]]);
    assert_eq!(renamed(["1", "0", "", ""], "1 0\n0 1\n").unwrap(), [["*o", "o*"]]);
    assert_refused(
        renamed(["1", "2", "", ""], "2 2\n1 1\n1 2\n"),
        Code::InvalidPuzzle,
        "both as a size and as the first row",
    );
    assert_refused(
        renamed(["1", "0", "", ""], "101\n01\n"),
        Code::InvalidPuzzle,
        "row 1 has 2 cells",
    );
    for (iceberg, words) in
        [("", "one character"), (" ", "%2B"), ("ab", "one character"), (".", "same as `sea`")]
    {
        assert_refused(
            Symbols::new(Some("."), None, Some(iceberg), None),
            Code::InvalidOption,
            words,
        );
    }
}

/// The text, words of its error, and the row, column and line.
type Refusal = (&'static str, &'static str, Option<(usize, usize)>, Option<usize>);

#[track_caller]
fn assert_all_refused(
    read: fn(&str) -> Result<Vec<Vec<String>>, Problem>,
    code: Code,
    refusals: &[Refusal],
) {
    for &(text, words, cell, line) in refusals {
        let problem = assert_refused(read(text), code, words);
        assert_eq!(
            (problem.row.zip(problem.col), problem.line),
            (cell, line),
            "{text:?}: {problem}"
        );
    }
}

#[test]
fn malformed_bodies() {
    assert_all_refused(
        boards,
        Code::MalformedBody,
        &[
            ("", "empty", None, None),
            (" \r\n", "empty", None, None),
            ("0\n", "there is no puzzle", None, Some(1)),
            ("0 0\n", "there is no puzzle", None, Some(1)),
            ("// note\n{\"grid\": \"*\"}", "JSON must start the body", None, Some(2)),
            (r#"["*o", "o*"]"#, r#"{"grid": [...]}"#, None, None),
            (r#"[["*"]]"#, r#"{"grid": [...]}"#, None, None),
            ("{\n\"grid\": [\"*\"", "column 12: EOF", None, Some(2)),
            (r#"{"grid": ["*"]} x"#, "trailing characters", None, Some(1)),
            (r#"[{"grid": "*"}, {"grids": 1}]"#, "column 24: unknown field `grids`", None, Some(1)),
            (r#"{"grid": "*", "grid": "*"}"#, "duplicate field `grid`", None, Some(1)),
            ("{}", "missing field `grid`", None, Some(1)),
            (r#"[{"grid": "*"} {}]"#, "expected `,` or `]`", None, Some(1)),
            (r#"[{"grid": "*"}] 1"#, "trailing characters", None, Some(1)),
            (r#"{"grid": ["*",]}"#, "bad JSON at column 15", None, Some(1)),
            (r#"{"grid": [["*"], 1]}"#, "row 1 as a string or an array", None, Some(1)),
            (r#"{"grid": 4}"#, "array of rows", None, Some(1)),
            (r#"{"grid": [["*", true]]}"#, "a cell at row 0, column 1", None, Some(1)),
            (r#"{"grid": "*", "id": null}"#, "a string or a number", None, Some(1)),
            (r#"{"id": [1], "grid": "*"}"#, "a string or a number", None, Some(1)),
            (r#"{"id": 1, "grid": "*", "id": 2}"#, "duplicate field `id`", None, Some(1)),
        ],
    );
    assert_all_refused(
        kakuros,
        Code::MalformedBody,
        &[
            (r#"{"grid": ["\3 . ."]}"#, "double each backslash", None, Some(1)),
            (r#"{"grid": ["x 4\", "/4 ."]}"#, "double each backslash", None, Some(1)),
            (r#"{"grid": [[{"dwon": 3}]]}"#, "unknown field `dwon`", None, Some(1)),
        ],
    );
}

#[test]
fn invalid_boards() {
    assert_all_refused(
        boards,
        Code::InvalidPuzzle,
        &[
            (r#"{"grid": []}"#, "empty", None, None),
            (r#"{"grid": ""}"#, "empty", None, None),
            (r#"{"grid": [[]]}"#, "empty", Some((0, 0)), None),
            (r#"{"grid": ["**", "*"]}"#, "row 1 has 1 cell, but row 0 has 2", Some((1, 1)), None),
            (r#"{"grid": [["**"]]}"#, "unknown symbol", Some((0, 0)), None),
            (r#"{"grid": "1 1\n*\n1 1\n*"}"#, "holds 2 puzzles", None, None),
            ("**\n*.\n", "rename sea, ice, iceberg and ship", Some((1, 1)), Some(2)),
            ("abcd\n****\n", "if this line is a title", Some((0, 0)), Some(1)),
            ("xxx\n****\n", "`x`", Some((0, 0)), Some(1)),
            ("*,,o\n,*,o\n", "is empty", Some((0, 1)), Some(1)),
            ("A title\n\n*S\n*S\n", "see each other", Some((1, 1)), Some(4)),
            ("**\n**\n\n**\n**\n", "could divide two puzzles", None, Some(4)),
            ("2\n**\n\n**\n", "could divide two puzzles", None, Some(4)),
            ("2\n***\n***\n", "each case its size", None, Some(1)),
            ("1\n*\n*\n", "the size is `1`, but the grid has 2 rows", Some((1, 0)), Some(1)),
            (r#"{"grid": [[{"down": 1}]]}"#, "only a Kakuro", Some((0, 0)), None),
            ("3\n1 1\n*\n", "count of cases is `3`, but 1 follow", None, Some(1)),
            ("1\n1 1\n*\n1 1\n*\n", "count of cases is `1`, but 2 follow", None, Some(1)),
            ("1 1\n*\nThe end\n", "if this line is a title", Some((1, 0)), Some(3)),
            ("0\n1 1\n*\n", "count of cases", None, Some(1)),
            ("3 2\n***\n***\n", "`rows cols`", Some((0, 0)), Some(1)),
            ("4000000000 2\n**\n", "the grid has 1 row", Some((1, 0)), Some(1)),
            ("99999999999999999999999 2\n**\n", "the size is `9999", Some((1, 0)), Some(1)),
            ("0 2\n**\n", "the size is `0 2`", Some((0, 0)), Some(1)),
            ("-1 2\n**\n", "`-`", Some((0, 0)), Some(1)),
            ("https://puzz.link/p?kakuro/1/1/k55", "another kind of puzzle", None, Some(1)),
        ],
    );
}

#[test]
fn invalid_kakuros() {
    assert_all_refused(
        kakuros,
        Code::InvalidPuzzle,
        &[
            ("\\3 0 .\n", "1 to 9 for a given", Some((0, 1)), Some(1)),
            ("\\4294967296 .\n", "too large", Some((0, 0)), Some(1)),
            (r#"{"grid": [[{"across": 1e30}, "."]]}"#, "whole number", Some((0, 0)), None),
            (r#"{"grid": [["/3", null, "."]]}"#, "`null`", Some((0, 1)), None),
            ("# oops 6\\\n\\3 . .\n", "unknown token", Some((0, 1)), Some(1)),
            ("#4\\6\\\n\\3 . .\n", "unknown token", Some((0, 0)), Some(1)),
            ("# \\4 \\6\n3\\ . .\n7\\ . .\n", "across first", Some((0, 1)), Some(1)),
            ("# 4\\\n\\4 .\n\\3 #\n", "has no run: remove it", Some((2, 0)), Some(3)),
            ("#\0 XXXXXXX\n", "unknown token", Some((0, 0)), Some(1)),
            ("# XXXXXXX\0\n", "unknown token", Some((0, 1)), Some(1)),
            ("\\0XXX\n", "unknown token", Some((0, 0)), Some(1)),
            ("# .\n", "no clue", Some((0, 1)), Some(1)),
            ("3 3\n", "the grid has 0 rows", Some((0, 0)), Some(1)),
            ("2 1\n# 4\\\n\\4 .\n", "the grid has 2 rows of 2 cells", Some((0, 0)), Some(1)),
            ("# 4\\\n\\4 .\n\n# 4\\\n\\4 .\n", "could divide two puzzles", None, Some(4)),
            ("#,4\\,\n\\4,,\n", "column 2 is empty", Some((0, 2)), Some(1)),
            ("#,4\\\n\\4,\n,\n", "nothing but separators", None, Some(3)),
            (
                "https://puzz.link/p?sudoku/9/9/g1",
                "another kind of puzzle, `sudoku`",
                None,
                Some(1),
            ),
            (",4/,6/\n/3,.,.\n/7,.,.\n", "could be a block", Some((0, 0)), Some(1)),
            ("#\t\t4/\n/3\t\t.\n", "stray separator", Some((0, 1)), Some(1)),
            ("#\0 \x004\0/\0\n\0", "UTF-16", Some((0, 0)), Some(1)),
            ("https://puzz.link/p?kakuro%2F1%2F1%2Fk55", "percent-encoded", None, Some(1)),
            ("https://puzz.link/p?kakuro/3/2/l.l.463", "ends before", None, Some(1)),
            ("https://puzz.link/p?kakuro/3/2/l.l.46377", "holds more", None, Some(1)),
            ("https://puzz.link/p?kakuro/2000/2000/z", "ends before", None, Some(1)),
            ("pzprv3\nnurikabe\n1\n1\n.\n", "another kind of puzzle", None, Some(1)),
            ("pzprv3\nkakuro\n1\n2\n0 5\n5 .\n", "missing", Some((0, 2)), Some(5)),
            ("pzprv3\nkakuro\n1\n1\n0 5\n2 .\n3 .\n", "left over", None, Some(7)),
        ],
    );
}

#[test]
fn limits_hold_in_every_form() {
    let read = |max_cells, max_items, text: &str| {
        let reader = Reader { grammar: Tokens, limits: Limits { max_cells, max_items } };
        reader.parse(&reader.split(text, &Budget::unlimited())?[0], &Budget::unlimited())
    };
    for text in [
        "# 5\\\n\\5 .\n",
        "#,5\\\n\\5,.\n",
        r#"{"grid": [["x", "5/"], ["/5", "."]]}"#,
        "https://puzz.link/p?kakuro/1/1/k55",
        "pzprv3\nkakuro\n1\n1\n0 5\n5 .\n",
    ] {
        assert_eq!(puzzle_rows(&read(4, 1, text).unwrap().puzzle), [r"# 5\", r"\5 ."]);
        let problem = assert_refused(read(3, 1, text), Code::TooLarge, "limit of 3 cells");
        assert_eq!(problem.limit, Some(Limit::Cells));
    }
    for text in ["1 1\n#\n1 1\n#\n", "[{}, {}]", "{}\n{}"] {
        let problem = assert_refused(read(4, 1, text), Code::TooLarge, "limit of 1 puzzle");
        assert_eq!(problem.limit, Some(Limit::Items));
    }
    for size in ["9223372036854775808/2", "4294967295/4294967295", "18446744073709551615/1"] {
        assert!(read(usize::MAX, 1, &format!("https://puzz.link/p?kakuro/{size}/k")).is_err());
    }
}

#[test]
fn reading_stops_when_time_is_out() {
    let reader = Reader::<Tokens>::default();
    for text in
        ["\\5 .\n", "\\5,.\n", r#"{"grid": [["/5", "."]]}"#, "https://puzz.link/p?kakuro/1/1/k55"]
    {
        let result = reader.parse(
            &reader.split(text, &Budget::unlimited()).unwrap()[0],
            &Budget::within(std::time::Duration::ZERO),
        );
        assert_refused(result, Code::DeadlineExceeded, "time ran out");
    }
}

#[test]
fn a_body_is_cut_into_puzzles_even_when_time_is_out() {
    let (reader, late) = (Reader::<Symbols>::default(), Budget::within(std::time::Duration::ZERO));
    assert_eq!(reader.split(&"1 1\n#\n".repeat(1000), &late).unwrap().len(), 1000);
}

#[test]
fn a_string_in_a_row_of_cells_is_one_cell() {
    for row in [r#""**""#, r#""* *", """#, r#""*,""#, r#""*","#, r#""*" "*""#] {
        assert!(boards(&format!(r#"{{"grid": [[{row}]]}}"#)).is_err(), "{row}");
    }
    for row in [r#""/3 .""#, r#""\3", ".""#] {
        assert!(kakuros(&format!(r#"{{"grid": [[{row}]]}}"#)).is_err(), "{row}");
    }
    assert_eq!(kakuros(r#"{"grid": [["\\6", "", "." , "1"]]}"#).unwrap(), [[r"\6 . . 1"]]);
}

#[test]
fn errors_echo_little() {
    let long = "é".repeat(10_000);
    for text in [
        "@\n",
        "1 1\n#\n@",
        r#"{"@": 1}"#,
        r#"[{}, "@"]"#,
        r#"{"grid": [[{"@": 1}]]}"#,
        "{}\n{}\n@",
        r#"{"grid": [[{"down": "@"}]]}"#,
        "https://puzz.link/p?@/1/1",
    ] {
        let (reader, text) = (Reader::<Tokens>::default(), text.replace('@', &long));
        let problem = reader
            .parse(
                reader.split(&text, &Budget::unlimited()).unwrap().last().unwrap(),
                &Budget::unlimited(),
            )
            .unwrap_err();
        assert!(problem.detail.len() < 400, "{problem}");
    }
}

#[test]
fn answers_to_check() {
    let budget = Budget::unlimited();
    let placed = |json| Reader::<Symbols>::default().placed(json, &budget);
    let (board, cells) = placed(r#"{"placements": [{"col": 9, "row": 0}], "grid": "*o"}"#).unwrap();
    assert_eq!((board_rows(&board), cells), (vec!["*o".into()], vec![Cell { row: 0, col: 9 }]));
    for (json, words) in [
        (r#"{"grid": "*"}"#, "missing field `placements`"),
        (r#"{"grid": "*", "placements": [], "placements": []}"#, "duplicate field `placements`"),
        (r#"{"placements": [], "more": 1, "grid": "*"}"#, "unknown field `more`"),
        (r#"{"grid": "*", "placements": [[0, 0]]}"#, "needs `row` and `col`"),
        (r#"{"grid": "*", "placements": [{"row": -1, "col": 0}]}"#, "whole numbers from 0"),
    ] {
        assert_refused(placed(json), Code::MalformedBody, words);
    }

    let filled = |json| Reader::<Tokens>::default().filled(json, &budget);
    let (_, digits) =
        filled(r#"{"grid": "/3 .", "digits": [[null, 3, 0], [10, -1, 257], "_ 1 9"]}"#).unwrap();
    assert_eq!(digits, Grid::new(3, vec![0, 3, 255, 255, 255, 255, 0, 1, 9]).unwrap());
    assert_refused(
        filled(r#"{"grid": "/3 .", "digits": [[1.5]]}"#),
        Code::InvalidPuzzle,
        "`digits`: the cell at row 0",
    );
    assert_refused(
        filled(r#"{"grid": "/3 .", "digits": [[1], []]}"#),
        Code::InvalidPuzzle,
        "`digits`: row 1",
    );

    assert_eq!(
        submission(r#"{"output": "b", "input": "a\n"}"#).unwrap(),
        ("a\n".into(), "b".into())
    );
    assert_refused(submission(r#"["a", "b"]"#), Code::MalformedBody, "expected a JSON object");
    assert_refused(submission("1 1\n#\n"), Code::MalformedBody, "with `input` and `output`");
    assert_refused(
        kakuros(r#"{"rules": "auto"}"#),
        Code::MalformedBody,
        "options do not go in the body",
    );
}

#[test]
fn a_students_output() {
    let claims = |text| {
        let mut output = JudgeOutput::new(text);
        let claims = [(); 2].map(|()| output.next_answer(2, 2, &Budget::unlimited()).unwrap());
        (claims, output.has_more())
    };
    let fill = |digit| Claim::Fill(Grid::new(2, vec![0, 0, 0, digit]).unwrap());
    let unreadable = |why: &str| Claim::Unreadable(why.into());
    for (text, first) in [
        ("_ _\n_ 4\n_ _\n_ 5\n", fill(4)),
        ("\r\n_  _ \r\n\r\n_\t4\r\n_ _ _ 5", fill(4)),
        ("_ _ _ 4 _ _ _ 5", fill(4)),
        ("_ _\n_ 10\n_ _\n_ 5\n", fill(u8::MAX)),
        ("No solution: 4 is not 5\n_ _\n_ 5\n", Claim::NoSolution),
        ("_ _\n_ ?\n_ _\n_ 5\n", unreadable("line 2: `?` is neither a digit nor `_`")),
        ("\n_\n_ 4\n_ _\n_ 5\n", unreadable("line 2: the row has 1 cell, not 2")),
        ("_ _\n_ 4 4\n_ _\n_ 5\n", unreadable("line 2: the row has 3 cells, not 2")),
    ] {
        assert_eq!(claims(text), ([first, fill(5)], false), "{text:?}");
    }
    let cut_short = || unreadable("line 1: the answer ends before its 2 rows");
    assert_eq!(claims("_ _\nno solution\nmore"), ([cut_short(), Claim::NoSolution], true));
    assert_eq!(claims(""), ([cut_short(), cut_short()], false));
}

#[test]
fn the_manuals_examples() {
    let blocks = include_str!("../docs/input.md").split("```").skip(1).step_by(2);
    let examples =
        blocks.filter_map(|block| block.strip_prefix("text").or(block.strip_prefix("json")));
    let read: Vec<_> =
        examples.flat_map(|text| boards(text).or_else(|_| kakuros(text)).unwrap()).collect();
    let kakuro = &[r"# 4\ 6\", r"\3 . .", r"\7 . ."][..];
    let with_given = &[kakuro[0], r"\3 . 2", kakuro[2]];
    assert_eq!(
        read,
        [kakuro, kakuro, kakuro, &["*oo*", "o#*#"], &["*#*"], with_given, kakuro, kakuro]
    );
}
