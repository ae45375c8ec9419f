//! Pictures, through the command line. `UPDATE_SNAPSHOTS=1` rewrites the files they must match.
#![cfg(feature = "server")]

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use serde_json::{Value, json};

const BOARD: &str = include_str!("../examples/battleship.txt");
const NEWSPAPER: &str = include_str!("../examples/kakuro.txt");
const SEVERAL: &str = "# 12\\ 17\\ 16\\\n\\11 . . .\n\\15 . 5 .\n\\19 . . .\n";

fn run(args: &str, input: &str) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_crossrun"))
        .args(args.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A bad option ends the program before it reads.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

fn picture(args: &str, input: &str) -> String {
    let output = run(&format!("{args} --format svg"), input);
    assert!(output.stdout.ends_with(b"</svg>\n"), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn answer(args: &str, input: &str) -> Value {
    serde_json::from_slice(&run(&format!("{args} --format json"), input).stdout).unwrap()
}

fn refusal(args: &str, input: &str) -> String {
    let output = run(args, input);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    String::from_utf8(output.stderr).unwrap()
}

fn assert_snapshot(path: &str, svg: &str) {
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(path, svg).unwrap();
    }
    let is_same = fs::read_to_string(path).unwrap().lines().eq(svg.lines());
    assert!(
        is_same,
        "{path} is out of date: run `UPDATE_SNAPSHOTS=1 cargo test --test svg`, and look at it"
    );
}

/// A layer of the grid. The legend's samples do not start a line.
fn layer<'s>(svg: &'s str, class: &str) -> &'s str {
    svg.lines().find(|line| line.starts_with(&format!("<g class=\"{class}\""))).unwrap_or_default()
}

fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// The cell where each shape of a layer starts.
fn stamped(svg: &str, class: &str) -> Vec<Value> {
    let starts =
        layer(svg, class).split('M').skip(1).map(|shape| numbers(shape).collect::<Vec<_>>());
    starts.map(|start| json!({"row": start[1] / 40, "col": start[0] / 40})).collect()
}

/// The digits that a picture shows on a square grid.
fn digits(svg: &str, side: usize) -> Value {
    let mut grid = vec![vec![None; side]; side];
    for line in ["digit", "given"].iter().flat_map(|class| layer(svg, class).split("<text").skip(1))
    {
        let values: Vec<_> = numbers(line).collect();
        for pair in values[1..].chunks(2) {
            grid[values[0] / 40][pair[0] / 40] = Some(pair[1]);
        }
    }
    json!(grid)
}

#[test]
fn the_pictures_in_the_docs_are_what_the_examples_give() {
    assert_snapshot("docs/img/battleship.svg", &picture("battleship", BOARD));
    let kakuro = picture("kakuro --include unique", NEWSPAPER);
    assert!(kakuro.contains("Solved under classic rules. This is the only solution."));
    assert_snapshot("docs/img/kakuro.svg", &kakuro);
}

#[test]
fn every_mark_matches_its_snapshot() {
    // Each has one answer, so that a change of solver leaves its picture as it is.
    let long_run = format!("# 12345\\ {}\n\\108 {}\n", "# ".repeat(11), ". ".repeat(12));
    for (name, args, input) in [
        (
            "proof",
            "battleship --include proof,forced,unique",
            "S#***#**\n****#***\n*o*#****\n******#*\n#o#*#**#\no*o**#**\n",
        ),
        ("draft-board", "battleship --draw puzzle", "S*S\no#*\n"),
        ("given", "kakuro --include forced,unique", "# 4\\ 6\\\n\\3 1 .\n\\7 . .\n"),
        ("conflict", "kakuro --rules classic", "# 4\\ 16\\\n\\18 . .\n\\2 . .\n"),
        ("repairs", "kakuro", "# 4\\ 6\\\n\\4 . .\n\\7 . .\n"),
        ("long-sums", "kakuro --draw puzzle", &long_run),
    ] {
        assert_snapshot(&format!("tests/snapshots/{name}.svg"), &picture(args, input));
    }
}

#[test]
fn ships_and_runs_are_where_the_json_puts_them() {
    let mut random = fastrand::Rng::with_seed(7);
    let row = |_| {
        (0..31).map(|_| random.choice(['*', '*', 'o', '#']).unwrap()).collect::<String>() + "\n"
    };
    let (board, args) =
        ((0..23).map(row).collect::<String>(), "battleship --include proof,forced,unique");
    let (json, first) = (answer(args, &board), picture(args, &board));
    let other = picture(&format!("{args} --draw alternative"), &board);
    assert_eq!(json!(stamped(&first, "ship")), json["placements"]);
    assert_eq!(json!(stamped(&first, "forced")), json["forced"]);
    assert_eq!(json!(stamped(&other, "ship")), json["alternative"]);
    let runs = json["proof"].as_array().unwrap().iter();
    let starts: Vec<_> = runs.map(|run| json!({"row": run["row"], "col": run["col"]})).collect();
    assert_eq!(stamped(&first, "proof"), starts);
    let (before, mut moved) = (stamped(&first, "ship"), stamped(&other, "ship"));
    moved.retain(|ship| !before.contains(ship));
    assert_eq!(stamped(&other, "changed"), moved);
}

#[test]
fn digits_are_where_the_json_puts_them() {
    let json = answer("kakuro --include unique", SEVERAL);
    assert_eq!(digits(&picture("kakuro", SEVERAL), 4), json["digits"]);
    let other = picture("kakuro --draw alternative", SEVERAL);
    assert_eq!(digits(&other, 4), json["alternative"]);
    let cells = (0..4).flat_map(|row| (0..4).map(move |col| (row, col)));
    let changed =
        cells.filter(|&(row, col)| json["digits"][row][col] != json["alternative"][row][col]);
    let changed: Vec<_> = changed.map(|(row, col)| json!({"row": row, "col": col})).collect();
    assert_eq!(stamped(&other, "changed"), changed);
}

#[test]
fn repairs_are_marked_in_place_of_the_conflict() {
    let typo = "# 4\\ 6\\\n\\4 . .\n\\7 . .\n";
    let (json, svg) = (answer("kakuro", typo), picture("kakuro", typo));
    let mut shown = Vec::new();
    for line in svg.lines().filter(|line| line.starts_with("<g class=\"new-sum\"")) {
        shown.extend(line.split("<tspan").skip(1).map(|span| numbers(span).nth(1).unwrap()));
    }
    let repairs = json["conflict"]["repairs"].as_array().unwrap().iter();
    let mut sums = Vec::from_iter(repairs.map(|repair| repair["to"].as_u64().unwrap() as usize));
    shown.sort_unstable();
    sums.sort_unstable();
    assert!(!sums.is_empty() && shown == sums, "{shown:?} {sums:?}");
    assert_eq!(layer(&svg, "conflict"), "");
}

#[test]
fn the_caption_tells_of_runs_without_a_clue() {
    assert!(picture("kakuro", "# 4\\ 6\\\n\\3 . .\n# . .\n").contains(" 1 run has no clue."));
    assert!(picture("kakuro", "\\19 . .\n").contains(" 2 runs have no clue."));
    assert!(!picture("kakuro", NEWSPAPER).contains("no clue"));
}

#[test]
fn the_alternative_to_a_unique_answer_is_that_answer() {
    let expected = picture("kakuro --include unique", NEWSPAPER);
    assert_eq!(picture("kakuro --draw alternative", NEWSPAPER), expected);
}

#[test]
fn an_unsolved_picture_reads_every_form_and_checks_only_the_cells() {
    let rows = picture("kakuro --draw puzzle", "# 4\\ 6\\\n\\3 . .\n\\7 . .\n");
    assert_eq!(picture("kakuro --draw puzzle", "https://puzz.link/p?kakuro/2/2/n4637"), rows);
    assert_eq!(layer(&rows, "digit"), "");
    let stray_clue = "# 4\\\n\\3 #\n";
    assert!(refusal("kakuro --format svg", stray_clue).contains("has no run"));
    assert!(layer(&picture("kakuro --draw puzzle", stray_clue), "sum down").contains(">4<"));
    assert!(refusal("kakuro --draw puzzle", "# ?\n# .\n").contains("row 0, column 1"));
    assert!(refusal("kakuro --draw puzzle --format json", SEVERAL).contains("format=svg"));
}

#[test]
fn the_limit_is_512_by_512() {
    let sea = |rows| ("*".repeat(512) + "\n").repeat(rows);
    for args in ["battleship --draw answer", "battleship --draw puzzle"] {
        assert!(picture(args, &sea(512)).contains("512 × 512"));
        assert!(refusal(args, &sea(513)).contains("262144 cells (512 x 512) for a picture"));
    }
}
