//! The examples in the README and the docs, against the real binary.

#![cfg(feature = "server")]

mod common;

use std::path::Path;
use std::process::Command;

use common::server::Server;
use serde_json::{Value, json};

/// The contents of each fenced block, with its language.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

/// Splits as a shell does, where the only quotes are single ones.
fn words(command: &str) -> Vec<&str> {
    let pieces = command.split('\'').zip([false, true].into_iter().cycle());
    let words =
        pieces.flat_map(
            |(piece, quoted)| if quoted { vec![piece] } else { piece.split_whitespace().collect() },
        );
    words.filter(|&word| word != "\\").collect()
}

/// In `shown`, `…` stands for any text. White space is ignored, and so are the figures of `timing`.
fn is_shown_as(actual: &str, shown: &str) -> bool {
    let [actual, shown] = [actual, shown].map(|text| text.split_whitespace().collect::<String>());
    let shown = match shown.split_once(r#""timing":{"queue_ms""#) {
        Some((before, _)) => format!(r#"{before}"timing":{{"queue_ms"…"#),
        None => shown,
    };
    let mut pieces = shown.split('…');
    let rest = actual.strip_prefix(pieces.next().unwrap());
    pieces.fold(rest, |rest, piece| Some(rest?.split_once(piece)?.1)).is_some()
}

#[test]
fn each_curl_command_gives_the_output_below_it() {
    let server = Server::start(&[]);
    for path in ["README.md", "docs/api.md", "docs/puzzles.md"] {
        let page = std::fs::read_to_string(path).unwrap();
        let blocks = blocks(&page);
        let examples: Vec<_> =
            blocks.windows(2).filter(|pair| pair[0].1.starts_with("curl")).collect();
        assert!(!examples.is_empty());
        for example in examples {
            let (command, shown) = (example[0].1, example[1].1);
            let words = words(command);
            let path = words[1].strip_prefix("localhost:8080").unwrap();
            let response = match words[2..] {
                [] => server.get(path),
                ["-d", json] => server.post(path, json),
                ["--data-binary", file] => server.post(path, std::fs::read(&file[1..]).unwrap()),
                _ => panic!("cannot run {command}"),
            };
            assert!(is_shown_as(response.text(), shown), "{command} gave {}", response.text());
        }
    }
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn the_proof_checker_takes_true_proofs_only() {
    let blocks = blocks(include_str!("../docs/api.md"));
    let (_, script) = blocks.iter().find(|(language, _)| *language == "python").unwrap();
    assert!(script.lines().count() <= 10);
    let board = json!({"grid": ["*o*#**", "**#*o*", "#*S**#", "*#****"]}).to_string();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(folder.join("board.json"), &board).unwrap();
    let reply = Server::start(&[]).post("/battleship?include=proof", &board).json();
    let passes = |spoil: fn(&mut Value)| {
        let mut reply = reply.clone();
        spoil(&mut reply);
        std::fs::write(folder.join("reply.json"), reply.to_string()).unwrap();
        Command::new("python3")
            .args(["-c", script])
            .current_dir(folder)
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(passes(|_| {}));
    assert!(!passes(|reply| reply["proof"][0] = reply["proof"][1].clone()));
    assert!(!passes(|reply| reply["placements"][0] = reply["placements"][1].clone()));
    assert!(!passes(|reply| reply["placements"][0] = json!({"row": 0, "col": 1})));
    assert!(!passes(|reply| {
        reply["count"] = (reply["count"].as_u64().unwrap() - 1).into();
        for list in ["placements", "proof"] {
            reply[list].as_array_mut().unwrap().pop();
        }
    }));
}
