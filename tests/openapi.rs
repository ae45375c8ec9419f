//! `openapi.yaml` is what the server says of itself, and its examples run.
#![cfg(feature = "server")]

mod common;

use common::server::Server;
use serde_json::Value;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");

#[test]
fn the_file_has_not_drifted() {
    let served = Server::start(&[]).get("/openapi.yaml");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(FILE, &served.body).unwrap();
    }
    let file = std::fs::read_to_string(FILE).unwrap();
    assert!(
        file.lines().eq(served.text().lines()),
        "run: UPDATE_OPENAPI=1 cargo test --test openapi"
    );
}

#[test]
fn every_route_answers_its_examples() {
    let server = Server::start(&[]);
    let spec: Value = yaml_serde::from_str(server.get("/openapi.yaml").text()).unwrap();
    let entries = |value: &Value| value.as_object().unwrap().clone();
    assert_eq!(entries(&spec["paths"]).len(), 11);
    for (path, item) in entries(&spec["paths"]) {
        let Some(post) = item.get("post") else {
            assert_eq!(server.get(&path).status, 200, "{path}");
            continue;
        };
        let parameters = post["parameters"].as_array().unwrap().iter();
        let query: String = parameters
            .filter_map(|option| {
                Some(format!("{}={}&", option["name"].as_str()?, option["example"].as_str()?))
            })
            .collect();
        for (_, content) in entries(&post["requestBody"]["content"]) {
            for (name, example) in entries(&content["examples"]) {
                let value = &example["value"];
                let body = value.as_str().map_or_else(|| value.to_string(), String::from);
                let reply = server.post(&format!("{path}?{query}"), body);
                assert_eq!(reply.status, 200, "{path}, {name}: {}", reply.text());
                let refusals = [r#""conflict""#, r#""error""#, "no solution", r#""valid":false"#];
                let says_no = refusals.iter().any(|word| reply.text().contains(word));
                let should = matches!(&*name, "no solution" | "ships in sight");
                assert_eq!(says_no, should, "{path}, {name}: {}", reply.text());
            }
        }
    }
}
