//! The solver subcommands, from the real binary.

mod common;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use common::samples::{
    BOARD, HDU3338, HDU3338_OUT, HDU5093, HDU5093_OUT, NEEDS_REPEATS, PUZZLE, UNSOLVABLE,
    slow_board,
};
use common::server::BINARY;
use serde_json::Value;

fn start(arguments: &str) -> Child {
    let mut command = Command::new(BINARY);
    command
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The exit status, standard output and standard error.
fn finish(mut child: Child, input: &str) -> (i32, String, String) {
    // A command that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(arguments: &str, input: &str) -> (i32, String, String) {
    finish(start(arguments), input)
}

fn field_of_each_line(output: &str, field: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[field].take()).collect()
}

#[test]
fn judge_text_comes_from_a_file_or_standard_input() {
    let expected = (0, HDU5093_OUT.into(), String::new());
    assert_eq!(run("battleship", HDU5093), expected);
    assert_eq!(run("battleship examples/hdu5093.txt", ""), expected);
    assert_eq!(run("kakuro -", HDU3338), (0, HDU3338_OUT.into(), "rules: repeats\n".into()));
}

#[test]
fn options_are_flags() {
    assert_eq!(run("battleship --sea . --iceberg X", "1 3\n.X.\n").1, "2\n");
    let (_, answer, _) = run("kakuro --rules repeats --include unique --include forced", PUZZLE);
    assert_eq!(field_of_each_line(&answer, "unique"), [false]);
    assert!(answer.contains("\"forced\""));
}

#[test]
fn a_fallback_is_told_on_standard_error() {
    let (status, output, notes) = run("kakuro --format text", NEEDS_REPEATS);
    assert_eq!((status, &*output), (0, "_ 1 1\n"));
    assert!(notes.starts_with("rules: repeats\nfallback: unsolvable; case 1: "), "{notes}");
}

#[test]
fn the_exit_status_tells_the_outcome() {
    let claim =
        |puzzle: &str, rest: &str| format!("{}, {rest}}}", puzzle.strip_suffix('}').unwrap());
    for (arguments, input, status, complaint) in [
        ("kakuro", UNSOLVABLE, 1, ""),
        ("battleship", "1 2\n*?\n", 2, "`?`"),
        ("battleship no-such-file", "", 2, "no-such-file"),
        ("kakuro --rules strict", PUZZLE, 2, "`strict`"),
        ("battleship --max-cells 7", BOARD, 2, "--max-cells"),
        ("battleship --timeout-ms 1", &slow_board(), 3, "timeout"),
        (
            "battleship check",
            &claim(BOARD, r#""placements": [{"row": 1, "col": 1}, {"row": 0, "col": 3}]"#),
            0,
            "",
        ),
        ("battleship check", &claim(BOARD, r#""placements": []"#), 1, ""),
        (
            "kakuro check --rules repeats",
            &claim(NEEDS_REPEATS, r#""digits": [[null, 1, 1]]"#),
            0,
            "",
        ),
        (
            "kakuro check --rules classic",
            &claim(NEEDS_REPEATS, r#""digits": [[null, 1, 1]]"#),
            1,
            "",
        ),
        ("kakuro judge examples/hdu3338.txt", HDU3338_OUT, 0, ""),
        ("kakuro judge examples/hdu3338.txt", &HDU3338_OUT.replace('8', "7"), 1, ""),
    ] {
        let (found, output, errors) = run(arguments, input);
        assert_eq!(found, status, "{arguments}: {errors}");
        assert!(errors.contains(complaint), "{arguments}: {errors}");
        assert_eq!(output.is_empty(), status >= 2);
    }
}

#[test]
fn many_puzzles_give_json_lines() {
    assert_eq!(field_of_each_line(&run("battleship --format json", HDU5093).1, "count"), [4, 3]);
    for input in [
        format!("{PUZZLE}\n{{\"grid\": 1}}\n{UNSOLVABLE}\n"),
        format!("[{PUZZLE}, {{}}, {UNSOLVABLE}]"),
    ] {
        for command in ["kakuro", "kakuro batch"] {
            let (status, output, _) = run(command, &input);
            assert_eq!(field_of_each_line(&output, "status"), ["solved", "error", "unsolvable"]);
            assert_eq!(status, 2);
        }
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start("battleship");
    drop(child.stdout.take());
    assert_eq!(finish(child, HDU5093), (0, String::new(), String::new()));
}
