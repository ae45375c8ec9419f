//! Files as other programs write them give the same puzzle, or a refusal with the true cause.

mod read_support;

use std::fs;
use std::path::{Path, PathBuf};

use crossrun::read::Symbols;
use read_support::{board_rows, boards, kakuros, read_with};

const TWO: [&str; 3] = [r"# 4\ 6\", r"\3 . .", r"\7 . ."];

fn samples(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/read_samples").join(name)
}

fn sample(name: &str) -> String {
    fs::read_to_string(samples(name)).unwrap()
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let detail = kakuros(text).expect_err(text).detail;
    assert!(detail.contains(words), "{text:?}: {detail}");
}

#[test]
fn samples_to_solve() {
    let seven = sample("seven.txt");
    let names = fs::read_dir(samples("solve")).unwrap().map(|file| file.unwrap().file_name());
    let names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    assert_eq!(names.len(), 12);
    for name in names {
        let expected: Vec<String> = match &name {
            name if name.starts_with("seven") => seven.lines().map(String::from).collect(),
            name if name.contains("hidden") => TWO.map(|row| format!("{row} #")).into(),
            _ => TWO.map(String::from).into(),
        };
        let text = sample(&format!("solve/{name}"));
        assert_eq!(kakuros(&text), Ok(vec![expected.clone()]), "{name}");
        assert_eq!(kakuros(&text.replace('\n', "\r\n")), Ok(vec![expected.clone()]), "{name}");
        let json = serde_json::json!({ "grid": text }).to_string();
        assert_eq!(kakuros(&json), Ok(vec![expected]), "{name}");
    }
}

#[test]
fn samples_to_refuse() {
    for (name, words) in [
        ("dates.csv", "into a date"),
        ("seven-empty-blocks.tsv", "write `#` in every block"),
        ("seven-trailing-tab.txt", "column 7 is empty from top to bottom"),
        ("variant.url", "variant of the rules"),
        ("words.txt", "there is no puzzle"),
    ] {
        assert_refused(&sample(&format!("refuse/{name}")), words);
    }
    assert!(boards(&sample("refuse/words.txt")).unwrap_err().detail.contains("no puzzle"));
    let corner_only = format!("#{}", sample("refuse/seven-empty-blocks.tsv"));
    assert_refused(&corner_only, "row 0, column 4 is empty");
}

#[test]
fn sizes_of_squares_and_closing_zeros() {
    let symbols = Symbols::new(Some("."), None, Some("X"), None).unwrap();
    let read = read_with(symbols, &sample("squares.txt")).unwrap();
    let rows: Vec<_> = read.iter().map(board_rows).collect();
    assert_eq!(rows, [vec!["*#*", "***", "#**"], vec!["#*", "*#"]]);
    for text in [
        "1\n*\n2\n*o\n#*\n",
        "1\n*\n\n2\n*o\n#*\n\n0\n",
        "1 1\n*\n2 2\n*o\n#*\n0 0\n",
        "2\n1 1\n*\n2 2\n*o\n#*\n0\n",
    ] {
        assert_eq!(boards(text).unwrap(), [vec!["*"], vec!["*o", "#*"]], "{text:?}");
    }
    assert!(boards("1 1\n*\n0 0\n1 1\n*\n").is_err());
    // Where 0 is a symbol, such a line is a row too many.
    let digits = Symbols::new(Some("1"), Some("0"), None, None).unwrap();
    assert!(read_with(digits, "1\n1 2\n1 0\n0 0\n").is_err());
}

#[test]
fn a_grid_may_have_its_own_tokens() {
    for text in [
        "B 4\\ 6\\\n\\3 W W\n\\7 W W\n",
        "■ 4/ 6/\n/3 □ □\n/7 □ □\n",
        "0 4/0 6/0\n0/3 -1 -1\n0/7 -1 -1\n",
        "-1,4:0,6:0\n0:3,0,0\n0:7,0,0\n",
        "0:0 4:0 6:0\n\n0:3 ? ?\n\n0:7 ? ?\n",
        "# 4|0 6|0\n0|3 . .\n0|7 . .\n",
        "# 4, 6,\n,3 . .\n,7 . .\n",
        "■ 4,0 6,0\n0,3 . .\n0,7 . .\n",
        "x;4,0;6,0\n0,3;;\n0,7;;\n",
        "x,4;0,6;0\n0;3,_,_\n0;7,_,_\n",
        "x,4/,6/\n/3,0.0,0.0\n/7,0.0,0.0\n",
        "x 4-0 6-0\n0-3 0 0\n0-7 0 0\n",
        "x 4\\\\ 6\\\\\n\\\\3 . .\n\\\\7 . .\n",
        "X 4\\ 6\\\n\\3 0 0\n\\7 0 0\n",
        "* 4; 6;\n;3 ? ?\n;7 ? ?\n",
        "- 4\\- 6\\-\n-\\3 0 0\n-\\7 0 0\n",
        "*/*,4/*,6/*\n\n*/3,?,?\n\n*/7,?,?\n",
        "-1 4/-1 6/-1\n-1/3 0 0\n-1/7 0 0\n",
        "(0,0) (4,0) (6,0)\n(0,3) _ _\n(0,7) _ _\n",
        "X\t(4,)\t(6,)\n(,3)\t0\t0\n(,7)\t0\t0\n",
        "// made by hand, on a train\n; second note here for you\n* 4:0 6:0\n0:3 0 0\n0:7 0 0\n",
        "| X | 4\\- | 6\\- |\n|---|---|---|\n| -\\3 | | |\n| -\\7 | | |\n",
        "Here is the one from Sunday:\n```text\n# 4/ 6/\n/3 . .\n/7 . .\n```\n",
        "```\npzprv3\nkakuro\n2\n2\n0 4 6\n3 . .\n7 . .\n```\n",
        "3\nB,C4,C6\nF3,W,W\nF7,W,W\n",
        "x,4\\,6\\,,\n\\3,0,0,,\n\\7,0,0,,\n",
        "sep=|\n#|4\\|6\\\n\\3||\n\\7||\n",
        "# | 4/ | 6/\n:-: | :-: | :-:\n/3 | . | .\n/7 | . | .\n",
        "| | | |\n|--|--|--|\n| # | 4/ | 6/ |\n| /3 | | |\n| /7 | | |\n",
        "+--+--+--+\n| #|4\\|6\\|\n+--+--+--+\n|\\3|  |  |\n+--+--+--+\n|\\7|  |  |\n+--+--+--+\n",
        r#"{"grid": [[-1, "4/", "6/"], ["/3", 0, 0], ["/7", 0, 0]]}"#,
        r#"{"grid": [[null, {"down": 4}, {"down": 6}], "/3 ? ?", "/7 ? ?"]}"#,
        "pzprv3\nkakuro\n2\n2\n0 4 6\n3 . .\n7 . .\n. .\n. .\n\
         info:{\n \"comment\": \"pzprv3\"\n}\n",
        "https://puzz.link/p?pzprv3/kakuro/2/2/0%204%206/3%20.%20./7%20.%20.//info%3A%7B/%22pzprv3",
        "pzprv3/kakuro/2/2/0 4 6 /3 . . /7 . . /",
    ] {
        assert_eq!(kakuros(text), Ok(vec![TWO.map(String::from).into()]), "{text:?}");
    }
    assert_eq!(kakuros("# 10,\n,1 .\n").unwrap(), [[r"# 10\", r"\1 ."]]);
    let lettered = kakuros("*,*,C4\n*,F1C2,?\nF5,?,?\n").unwrap();
    assert_eq!(lettered, [[r"# # 4\", r"# 2\1 .", r"\5 . ."]]);
    for text in ["sep=|\n*|o\n#|*\n", "| * | o |\n|---|---|\n| # | * |\n"] {
        assert_eq!(boards(text).unwrap(), [["*o", "#*"]], "{text:?}");
    }
}

#[test]
fn what_the_grid_cannot_tell_is_refused() {
    for (text, words) in [
        ("0 4/ 6/\n/3 0 0\n/7 0 0\n", "cannot share a symbol"),
        ("# 4/ 6/ 0\n/3 0 0 #\n/7 0 0 #\n", "could be a block"),
        ("# 4/ 6/\n/3 0 0\n/7 0 .\n", "other cells of its kind"),
        ("# 4/ 6/\n/3 0 0\n/7 0 ?\n", "differs from `0` at row 1, column 1"),
        ("# 4/ 6/\n/3 q 2\n/7 3 4\n", "alone among givens"),
        ("# 4/ 6/\n/3 . .\n/7 . F5\n", "other cells of its kind"),
        ("# 4/ 6/\n/3 . .\n*/7 . .\n", "other cells of its kind"),
        ("# 4/- 6/-\n-/3 . .\n*/7 . .\n", "differs from `4/-`"),
        ("# -/4 -/6\n3/- . .\n7/- . .\n", "across first"),
        ("# (0,4) (0,6)\n(3,0) . .\n(7,0) . .\n", "across first"),
        (&"```\n# 4/\n/4 .\n```\n".repeat(2), "could divide two puzzles"),
        ("# 0,4 0,6\n3,0 . .\n7,0 . .\n", "across first"),
        ("# 4/ 6/\n/3 . .\n# note here\n/7 . .\n", "a title or a comment"),
        ("# 4/ 6/\n/3 . .\n/7 . .\n// the end\n", "a title or a comment"),
        ("# 0:4 0:6\n3:0 . .\n7:0 . .\n", "across first"),
        ("> # 4/ 6/\n> /3 . .\n> /7 . .\n", "starts every line"),
        ("Puzzle # 1\n# 4/ 6/\n/3 . .\n/7 . .\n", "if this line is a title"),
        ("# (4, 0) (6, 0)\n(0, 3) . .\n(0, 7) . .\n", "without a space"),
        ("|#|4/|6/|\n|-|-|-|\n|/3|.|.|\n|/7|.|.|\n", "the rule of a table"),
        ("# 4/ 6/\n|3 . .\n/7 . .\n", "row 1, column 0 is `|3`"),
        ("# |4/ 6/\n/3 . .\n/7 . .\n", "row 0, column 1 is `|4/`"),
        ("kakuro/1/1/k55\nhttps://puzz.link/p?kakuro/1/1/k55\n", "neither a link"),
        ("# 7| 9| #\n|8 4 1 4\n|\n|9 3 8 2\n", "could divide two puzzles"),
        ("q . .\n/7 . .\n", "top row and left column"),
        ("#,4/,6/\n/3,,\n3/4/2026,,\n", "into a date"),
        ("#\n4/\n6/\n/3\n.\n.\n/7\n.\n.\n", "one cell on each line"),
        ("3 3\n#\n4/\n6/\n/3\n.\n.\n/7\n.\n.\n", "one cell on each line"),
        ("http://www.kanpen.net/kakuro.html?problem=3/3/0_0_0_0/0_1_0_4", "Kanpen"),
        ("v:\npzprv3\nkakuro\n1\n1\n0 5\n5 .\n", "variant"),
        ("v:gap\npzprv3\nkakuro\n1\n1\n0 5\n5 .\n", "variant"),
        ("https://puzz.link/p?v:/pzprv3/kakuro/1/1/0%205/5%20./", "variant"),
        (&"pzprv3\nkakuro\n1\n1\n0 5\n5 .\n".repeat(2), "one file at a time"),
    ] {
        assert_refused(text, words);
    }
}

/// Every cell of every style is replaced by tokens that mean nothing in it.
#[test]
fn a_typo_never_becomes_a_cell() {
    let seven = kakuros(&sample("seven.txt")).unwrap().remove(0);
    for (block, blank, mark) in
        [("#", ".", "\\"), ("-", ".", "\\"), ("-1", "0", "\\"), ("#", "_", ":"), ("*", "?", "-")]
    {
        let spell = |token: &str| match token {
            "#" => block.to_owned(),
            "." => blank.to_owned(),
            clue => clue.replace('\\', mark),
        };
        let cells: Vec<Vec<_>> =
            seven.iter().map(|row| row.split(' ').map(spell).collect()).collect();
        for index in 1..49 {
            for typo in ["q", "O", "00", "44", "=", "C5", "5=", "=5", "4=3", "-2", "4/*", "(4)"] {
                if typo == "-2" && mark == "-" {
                    continue;
                }
                let mut cells = cells.clone();
                cells[index / 7][index % 7] = typo.into();
                let text = cells.iter().map(|row| row.join(" ") + "\n").collect::<String>();
                assert!(kakuros(&text).is_err(), "{text}");
            }
        }
    }
}
