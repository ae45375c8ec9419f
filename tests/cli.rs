//! The solver subcommands, from the real binary.

#![cfg(feature = "server")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use common::samples::{
    BOARD, HDU3338, HDU3338_OUT, HDU5093, HDU5093_OUT, MISTYPED, NEEDS_REPEATS, PUZZLE, UNSOLVABLE,
    slow_board,
};
use common::server::BINARY;
use serde_json::{Value, json};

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
fn a_million_blank_lines_before_a_puzzle_are_skipped() {
    let (status, output, _) = run("battleship", &("\n".repeat(1_000_000) + HDU5093));
    assert_eq!((status, &*output), (0, HDU5093_OUT));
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
    assert!(notes.ends_with("unclued-runs: 2\n"), "{notes}");
}

#[test]
fn the_exit_status_tells_the_outcome() {
    let claim =
        |puzzle: &str, rest: &str| format!("{}, {rest}}}", puzzle.strip_suffix('}').unwrap());
    for (arguments, input, status, complaint) in [
        ("kakuro", UNSOLVABLE, 1, ""),
        ("battleship", "1 2\n*?\n", 2, "`?`"),
        ("battleship no-such-file", "", 2, "no-such-file"),
        ("kakuro --rules strict", PUZZLE, 2, "'strict'"),
        ("battleship --max-cells 7", BOARD, 2, "--max-cells"),
        ("battleship --timeout-ms 1", &slow_board(), 3, "timeout"),
        (
            "battleship check",
            &claim(BOARD, r#""placements": [{"row": 1, "col": 1}, {"row": 0, "col": 3}]"#),
            0,
            "",
        ),
        ("battleship check", &claim(BOARD, r#""placements": []"#), 1, ""),
        ("kakuro", MISTYPED, 2, "rules=repeats"),
        ("kakuro --rules classic", MISTYPED, 1, ""),
        ("kakuro", "[]", 2, "no puzzle"),
        ("kakuro", "0\n", 2, "no puzzle"),
        ("kakuro judge - -", HDU3338, 2, "standard input"),
        ("kakuro hint", PUZZLE, 0, ""),
        ("kakuro hint", &claim(PUZZLE, r#""digits": ["_ _ _", "_ 8 _", "_ _ _"]"#), 1, ""),
        ("kakuro hint", UNSOLVABLE, 2, "no solution"),
        ("kakuro generate --rows 2", "", 2, "rows"),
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
        format!("{PUZZLE}\n  {{\n    \"grid\": 1\n  }}\n{UNSOLVABLE}\n"),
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
fn flags_may_come_before_the_operation() {
    for command in ["kakuro --rules classic batch", "kakuro --rules=classic --jobs 1 batch -"] {
        let (_, output, _) = run(command, NEEDS_REPEATS);
        assert_eq!(field_of_each_line(&output, "status"), ["unsolvable"]);
    }
}

#[test]
fn a_batch_names_its_files_and_one_that_is_missing_spoils_only_its_line() {
    let (status, output, _) = run("battleship batch examples/hdu5093.txt missing.txt -", BOARD);
    let files = ["examples/hdu5093.txt", "examples/hdu5093.txt", "missing.txt", "-"];
    assert_eq!(field_of_each_line(&output, "file"), files);
    assert_eq!(field_of_each_line(&output, "status"), ["solved", "solved", "error", "solved"]);
    assert_eq!(status, 2);
    assert_eq!(field_of_each_line(&run("battleship batch", BOARD).1, "file"), [Value::Null]);
}

#[test]
fn any_number_of_jobs_gives_the_same_answers_in_the_same_order() {
    // Enough for many chunks, with a bad line now and then.
    let board = |id: usize| {
        let row = "*#".repeat(id % 40 + 1) + if id.is_multiple_of(997) { "?" } else { "" };
        json!({"id": id, "grid": [row]}).to_string() + "\n"
    };
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("boards.jsonl");
    std::fs::write(&file, (0..6000).map(board).collect::<String>() + "{oops}\n").unwrap();
    for jobs in ["1", "5"] {
        let mut command = Command::new(BINARY);
        let output = command.args(["battleship", "batch", "--jobs", jobs]).arg(&file).output();
        let output = String::from_utf8(output.unwrap().stdout).unwrap();
        let answers: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!((answers.len(), &answers[6000]["error"]["line"]), (6001, &json!(6001)));
        for (id, answer) in answers[..6000].iter().enumerate() {
            let count = (!id.is_multiple_of(997)).then_some(id % 40 + 1);
            assert_eq!((&answer["id"], &answer["count"]), (&json!(id), &json!(count)));
        }
    }
}

#[test]
fn only_its_flag_limits_the_puzzles_of_a_file() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("many.txt");
    std::fs::write(&file, "1 1\n*\n".repeat(100_001)).unwrap();
    let output = Command::new(BINARY).arg("battleship").arg(&file).output().unwrap();
    assert_eq!(output.stdout, b"1\n".repeat(100_001));
    let (status, output, _) =
        run("battleship batch --max-items 2", &format!(" {BOARD}\n").repeat(3));
    assert!(status == 2 && output.contains("--max-items"), "{output}");
}

#[test]
fn each_record_is_answered_while_the_pipe_is_open() {
    let link = "https://puzz.link/p?kakuro/2/2/n4637";
    for (command, record) in [("kakuro", PUZZLE), ("kakuro batch", PUZZLE), ("kakuro batch", link)]
    {
        let mut child = start(command);
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            writeln!(child.stdin.as_ref().unwrap(), "{record}").unwrap();
            assert!(answers.next().unwrap().unwrap().starts_with(r#"{"status":"solved""#));
        }
        assert_eq!(finish(child, "").0, 0);
    }
    let mut child = start("kakuro batch");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (sent, status) in [
        (PUZZLE, "solved"),
        ("oops", "error"),
        (&format!("  {PUZZLE}"), "solved"),
        (&format!("{PUZZLE}\n{{"), "solved"),
        ("  \"grid\": [\"/1 .\"]\n}", "solved"),
    ] {
        writeln!(child.stdin.as_ref().unwrap(), "{sent}").unwrap();
        assert_eq!(field_of_each_line(&answers.next().unwrap().unwrap(), "status"), [status]);
    }
    assert_eq!(finish(child, "").0, 2);
}

#[test]
fn a_line_that_is_not_text_spoils_only_itself() {
    for command in ["battleship", "battleship batch"] {
        let child = start(command);
        let start = [BOARD.as_bytes(), b"\n\xff\n"].concat();
        child.stdin.as_ref().unwrap().write_all(&start).unwrap();
        let (_, output, _) = finish(child, BOARD);
        assert_eq!(field_of_each_line(&output, "status"), ["solved", "error", "solved"]);
        assert_eq!(field_of_each_line(&output, "error")[1]["line"], 2);
    }
    let child = start("battleship batch");
    child.stdin.as_ref().unwrap().write_all(b"{\"grid\": [\"\xff\"]}\n").unwrap();
    assert_eq!(field_of_each_line(&finish(child, BOARD).1, "status"), ["error", "solved"]);
}

#[test]
fn generated_text_is_read_back_and_its_seed_makes_it_again() {
    for (puzzle, options, opening, answer_lines) in [
        ("battleship", "--rows 3 --cols 4", "3\n3 4\n", 3),
        ("kakuro", "--rows 6 --cols 7 --level easy", "6 7\n# ", 18),
        ("kakuro", "--rows 6 --cols 7 --rules repeats", "6 7\nXXXXXXX ", 18),
    ] {
        let command = format!("{puzzle} generate {options} --count 3");
        let (_, made, notes) = run(&command, "");
        assert!(made.starts_with(opening), "{made}");
        let (status, answers, _) = run(puzzle, &made);
        assert_eq!((status, answers.lines().count()), (0, answer_lines));
        let seed = notes.strip_prefix("seed: ").unwrap().trim_end();
        assert_eq!(run(&format!("{command} --seed {seed}"), ""), (0, made, String::new()));
    }
}

#[test]
fn each_of_several_generated_puzzles_has_a_seed_of_its_own() {
    let (_, several, _) = run("kakuro generate --seed a --count 2 --format json", "");
    assert_eq!(field_of_each_line(&several, "seed"), ["a", "a/2"]);
    let grids = field_of_each_line(&several, "grid");
    let (_, alone, _) = run("kakuro generate --seed a/2 --format json", "");
    assert_eq!(field_of_each_line(&alone, "grid"), grids[1..]);
    assert_ne!(grids[0], grids[1]);
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let (status, script, _) = run(&format!("completions {shell}"), "");
        assert!(status == 0 && script.contains("generate") && script.contains("timeout-ms"));
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start("battleship");
    drop(child.stdout.take());
    assert_eq!(finish(child, HDU5093), (0, String::new(), String::new()));
}

#[test]
fn a_stream_is_not_read_far_ahead_of_its_output_however_short_the_answers() {
    let mut child = start("battleship --format text");
    let (mut input, (sent, progress)) = (child.stdin.take().unwrap(), mpsc::channel());
    std::thread::spawn(move || {
        let thousand = "{\"grid\": [\"*\"]}\n".repeat(1000);
        (0..600)
            .try_for_each(|_| input.write_all(thousand.as_bytes()).map(|()| sent.send(()).unwrap()))
    });
    let thousands =
        std::iter::from_fn(|| progress.recv_timeout(Duration::from_secs(1)).ok()).count();
    assert_eq!(child.wait_with_output().unwrap().stdout.len(), 2 * 600_000);
    assert!(thousands < 400, "{thousands}");
}

#[test]
fn the_judge_does_not_count_its_wait_for_the_output() {
    let child = start("kakuro judge examples/hdu3338.txt");
    std::thread::sleep(Duration::from_millis(500));
    let sent = Instant::now();
    let timing = &field_of_each_line(&finish(child, HDU3338_OUT).1, "timing")[0];
    assert!(timing["total_ms"].as_f64().unwrap() <= sent.elapsed().as_secs_f64() * 1e3, "{timing}");
}
