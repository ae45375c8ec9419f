//! `openapi.yaml` is what the server says of itself, and its samples are real.
//!
//! `UPDATE_OPENAPI=1` rewrites the file and the sample replies. The server holds the samples, so
//! after they change it takes a second run.
#![cfg(feature = "server")]

mod common;

use std::fs::read_to_string;

use common::samples::{BOARD, slow_board};
use common::server::{Response, Server};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const SPEC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/server/spec/samples.jsonl");

/// Checks that the file at `path` holds `text`, or makes it so for the next run.
fn assert_current(path: &str, text: &str) {
    let is_current = read_to_string(path).unwrap().lines().eq(text.lines());
    if !is_current && std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(path, text).unwrap();
    }
    assert!(is_current, "until {path} is current, run: UPDATE_OPENAPI=1 cargo test --test openapi");
}

#[test]
fn the_file_has_not_drifted() {
    assert_current(SPEC, Server::start(&[]).get("/openapi.yaml").text());
}

#[derive(Deserialize, Serialize)]
struct Sample {
    of: String,
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    query: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    request: Option<Value>,
    reply: Value,
}

fn real_reply(server: &Server, sample: &Sample) -> Response {
    let target = format!("{}?{}", sample.of, sample.query);
    match (&*sample.of, &sample.request) {
        ("400", _) => server.post("/battleship?include=prof", BOARD),
        ("406", _) => server.request("POST", "/battleship", &[("Accept", "text/html")], BOARD),
        ("408", _) => {
            let server = Server::start(&["--body-timeout-ms", "100"]);
            let mut slow = server.connect();
            slow.send_head("POST", "/battleship", &[], 10);
            slow.response()
        }
        ("413", _) => Server::start(&["--max-body", "1MB"]).post("/battleship", slow_board()),
        ("415", _) => server.request("POST", "/battleship", &[("Content-Encoding", "br")], BOARD),
        ("422", _) => server.post("/battleship", r#"{"grid": ["**", "*"]}"#),
        ("503", _) => {
            let server = Server::start(&["--threads", "1", "--max-queue", "0"]);
            let _busy = server.occupy();
            server.post("/battleship", slow_board())
        }
        ("504", _) => server.post("/battleship?timeout_ms=1", slow_board()),
        (_, Some(Value::String(text))) => server.post(&target, text),
        (_, Some(json)) => server.post(&target, json.to_string()),
        (_, None) => server.get(&target),
    }
}

fn untimed(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(untimed).collect(),
        Value::Object(fields) => {
            let is_time = |name: &str| name.ends_with("_ms");
            let kept = |name: &str, field| if is_time(name) { Value::Null } else { untimed(field) };
            fields.iter().map(|(name, field)| (name.clone(), kept(name, field))).collect()
        }
        _ => value.clone(),
    }
}

#[test]
fn every_sample_reply_is_what_the_server_sends() {
    let server = Server::start(&[]);
    let mut lines = String::new();
    for line in read_to_string(SAMPLES).unwrap().lines() {
        let mut sample: Sample = serde_json::from_str(line).unwrap();
        // No request is known to meet a bug.
        if sample.of == "500" {
            lines += &format!("{line}\n");
            continue;
        }
        let reply = real_reply(&server, &sample);
        assert_eq!(reply.status, sample.of.parse().unwrap_or(200), "{line}: {}", reply.text());
        let is_json = reply.header("content-type").unwrap().ends_with("json");
        let real = if is_json { reply.json() } else { reply.text().into() };
        if untimed(&real) == untimed(&sample.reply) {
            lines += line;
        } else {
            sample.reply = real;
            lines += &serde_json::to_string(&sample).unwrap();
        }
        lines.push('\n');
    }
    assert_current(SAMPLES, &lines);
}

/// Without one, an API browser makes up a reply from the schema.
#[test]
fn every_puzzle_route_and_problem_has_a_sample_for_each_media_type() {
    let spec: Value = yaml_serde::from_str(Server::start(&[]).get("/openapi.yaml").text()).unwrap();
    let values = |object: &Value| object.as_object().unwrap().clone().into_values();
    let operations: Vec<_> = values(&spec["paths"]).flat_map(|item| values(&item)).collect();
    assert_eq!(operations.len(), 18);
    let answers = operations.iter().filter(|operation| operation["tags"][0] != "service");
    let answers = answers.map(|operation| operation["responses"]["200"].clone());
    for response in answers.chain(values(&spec["components"]["responses"])) {
        for content in values(&response["content"]) {
            assert!(content.get("examples").or(content.get("example")).is_some(), "{response}");
        }
    }
}
