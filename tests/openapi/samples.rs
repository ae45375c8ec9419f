//! The spec's examples: the requests in `samples.jsonl`, with what the server replies to them.

use serde::Deserialize;
use yaml_serde::Value;

use super::common::samples::{BOARD, slow_board};
use super::common::server::{Response, Server};
use super::{operation, yaml};

/// In place of the real times, which differ from run to run.
const TIMING: &str = "{queue_ms: 0.0251, parse_ms: 0.0096, solve_ms: 0.008, total_ms: 0.0478}";

#[derive(Deserialize)]
struct Sample {
    path: String,
    name: String,
    #[serde(default)]
    query: String,
    request: Option<Value>,
}

impl Sample {
    /// Adds `value` as an example of its media type. Text and SVG get their schema with it.
    fn show(&self, value: Value, content: &mut Value) {
        let content = &mut content[match value.as_str() {
            Some(text) if text.starts_with("<svg") => "image/svg+xml",
            Some(_) => "text/plain",
            None => "application/json",
        }];
        if content.is_null() {
            *content = yaml("schema: {type: string}");
        }
        let example = &mut content["examples"][&self.name];
        if !self.query.is_empty() {
            example["description"] = self.query.as_str().into();
        }
        example["value"] = value;
    }
}

pub fn add(spec: &mut Value) {
    let server = Server::start(&[]);
    for line in include_str!("samples.jsonl").lines() {
        let sample: Sample = serde_json::from_str(line).unwrap();
        let operation = operation(&mut spec["paths"][&sample.path]);
        let target = format!("{}?{}", sample.path, sample.query);
        let reply = match &sample.request {
            Some(Value::String(text)) => server.post(&target, text),
            Some(json) => server.post(&target, serde_json::to_string(json).unwrap()),
            None => server.get(&target),
        };
        if let Some(request) = &sample.request {
            sample.show(request.clone(), &mut operation["requestBody"]["content"]);
        }
        sample.show(body(&reply, 200), &mut operation["responses"]["200"]["content"]);
    }
    for (status, reply) in problems(&server) {
        let content = &mut spec["components"]["responses"][format!("Problem{status}")]["content"];
        content["application/problem+json"]["example"] = body(&reply, status);
    }
}

/// A reply for each status but 500, as no request is known to meet a bug.
fn problems(server: &Server) -> [(u16, Response); 8] {
    let impatient = Server::start(&["--body-timeout-ms", "100"]);
    let mut slow = impatient.connect();
    slow.send_head("POST", "/battleship", &[], 10);
    let full = Server::start(&["--threads", "1", "--max-queue", "0"]);
    let _busy = full.occupy();
    [
        (400, server.post("/battleship?include=prof", BOARD)),
        (406, server.request("POST", "/battleship", &[("Accept", "text/html")], BOARD)),
        (408, slow.response()),
        (413, Server::start(&["--max-body", "1MB"]).post("/battleship", slow_board())),
        (415, server.request("POST", "/battleship", &[("Content-Encoding", "br")], BOARD)),
        (422, server.post("/battleship", r#"{"grid": ["**", "*"]}"#)),
        (503, full.post("/battleship", slow_board())),
        (504, server.post("/battleship?timeout_ms=1", slow_board())),
    ]
}

fn body(reply: &Response, status: u16) -> Value {
    assert_eq!(reply.status, status, "{}", reply.text());
    if !reply.header("content-type").unwrap().ends_with("json") {
        return reply.text().into();
    }
    let mut body = serde_json::from_str(reply.text()).unwrap();
    fix_timing(&mut body);
    body
}

fn fix_timing(answer: &mut Value) {
    if let Some(timing) = answer.get_mut("timing") {
        *timing = yaml(TIMING);
    }
    let items = answer.get_mut("results").and_then(Value::as_sequence_mut);
    items.into_iter().flatten().for_each(fix_timing);
}
