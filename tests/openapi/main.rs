//! `openapi.yaml` is what the handlers declare, with what they share and with real replies.
//!
//! `UPDATE_OPENAPI=1` rewrites the file, which the server then holds once it is built again.
#![cfg(feature = "server")]

#[path = "../common/mod.rs"]
mod common;
mod samples;

use common::server::Server;
use yaml_serde::Value;

const SPEC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
const NOTE: &str = "# Generated. To update it: UPDATE_OPENAPI=1 cargo test --test openapi";

/// The operations that also answer in text and SVG.
const RENDERED: [&str; 4] = ["/battleship", "/battleship/generate", "/kakuro", "/kakuro/generate"];

/// The name of each JSON answer, and of the type that gives all but its label and its timing.
const ANSWERS: [(&str, &str); 6] = [
    ("BattleshipAnswer", "BattleshipAnswer"),
    ("BattleshipCheck", "PlacementReport"),
    ("KakuroAnswer", "KakuroAnswer"),
    ("KakuroCheck", "FillReport"),
    ("KakuroHint", "KakuroHint"),
    ("KakuroJudgement", "KakuroJudgement"),
];

/// JSON has only the first.
const HEADERS: [(&str, &str); 5] = [
    ("Server-Timing", "The same as `timing`: queue, parse, solve and total."),
    ("Crossrun-Rules", "Of a Kakuro: the rules that were applied."),
    ("Crossrun-Fallback", "Of a Kakuro: why a case was filled with repeats."),
    ("Crossrun-Unclued-Runs", "Of a Kakuro: how many runs have no clue, if any."),
    ("Crossrun-Seed", "Of a generated puzzle: the seed, if it was drawn."),
];

fn yaml(text: &str) -> Value {
    yaml_serde::from_str(text).unwrap()
}

fn reference(kind: &str, name: &str) -> Value {
    yaml(&format!("$ref: '#/components/{kind}/{name}'"))
}

fn entries(mapping: &mut Value) -> impl Iterator<Item = (&str, &mut Value)> {
    let entries = mapping.as_mapping_mut().unwrap().iter_mut();
    entries.map(|(key, value)| (key.as_str().unwrap(), value))
}

/// The one operation of a path.
fn operation(item: &mut Value) -> &mut Value {
    entries(item).next().unwrap().1
}

fn lay_over(spec: &mut Value, overlay: Value) {
    match overlay {
        Value::Mapping(fields) if spec.is_mapping() => {
            fields.into_iter().for_each(|(key, value)| lay_over(&mut spec[key], value));
        }
        value => *spec = value,
    }
}

fn append(text: &mut Value, more: &str) {
    *text = format!("{}{more}", text.as_str().unwrap()).into();
}

/// Narrows the options that every operation takes to the `formats` that this one gives.
fn offer(operation: &mut Value, formats: &[&str]) {
    let options = operation["parameters"].as_sequence_mut().unwrap();
    options.retain(|option| option["name"] != "draw" || formats.contains(&"svg"));
    let format = options.iter_mut().find(|option| option["name"] == "format").unwrap();
    format["description"] = "The form of the answer".into();
    format["required"] = (formats != ["json"]).into();
    format["schema"] = yaml(&format!("{{type: string, enum: {formats:?}}}"));
    let answer = &mut operation["responses"]["200"];
    for (name, description) in &HEADERS[..if formats == ["json"] { 1 } else { HEADERS.len() }] {
        answer["headers"][*name] = yaml("schema: {type: string}");
        answer["headers"][*name]["description"] = (*description).into();
    }
}

/// Generated clients allow an operation one type of reply. So `item` keeps the JSON, and the same
/// handler is described again for text and SVG, whose media types come with their samples.
fn split_off_rendering(path: &str, item: &mut Value) -> Value {
    let mut rendered = item.clone();
    let also = format!("This path takes text, `format` and `draw` too, as `{path}/render` does.");
    append(&mut operation(item)["description"], &format!("\n\n{also}"));
    let text = operation(&mut rendered);
    append(&mut text["operationId"], "_rendered");
    append(&mut text["summary"], ", as text or SVG");
    text["responses"]["200"]["content"] = yaml("{}");
    rendered
}

fn complete_answers(spec: &mut Value) {
    for (name, fields) in ANSWERS {
        let schemas = &mut spec["components"]["schemas"];
        let mut timed = yaml("{type: object, required: [timing], properties: {}}");
        timed["properties"]["timing"] = reference("schemas", "Timing");
        let own = if name == fields { schemas[name].clone() } else { reference("schemas", fields) };
        let mut answer = yaml("{}");
        answer["description"] = schemas[fields]["description"].clone();
        answer["allOf"] = vec![reference("schemas", "Label"), own, timed].into();
        schemas[name] = answer;
        for (_, item) in entries(&mut spec["paths"]) {
            for (_, content) in entries(&mut operation(item)["responses"]["200"]["content"]) {
                if content["schema"] == reference("schemas", fields) {
                    content["schema"] = reference("schemas", name);
                }
            }
        }
    }
}

fn spec() -> Value {
    let mut spec = yaml_serde::to_value(crossrun::declared_spec()).unwrap();
    lay_over(&mut spec, yaml(include_str!("shared.yaml")));
    complete_answers(&mut spec);
    for path in RENDERED {
        let rendered = split_off_rendering(path, &mut spec["paths"][path]);
        spec["paths"][format!("{path}/render")] = rendered;
    }
    let problems = entries(&mut spec["components"]["responses"]).map(|(name, _)| name.to_owned());
    let problems = Vec::from_iter(problems);
    for (path, item) in entries(&mut spec["paths"]) {
        let puzzle = ["battleship", "kakuro"].into_iter().find(|name| path.contains(name));
        let operation = operation(item);
        operation["tags"] = vec![puzzle.unwrap_or("service")].into();
        operation["responses"]["200"]["description"] = "The answer.".into();
        if puzzle.is_some() {
            offer(operation, if path.ends_with("/render") { &["text", "svg"] } else { &["json"] });
        }
        // Any operation on puzzles can end in any problem.
        for name in &problems {
            let status = name.trim_start_matches("Problem");
            if puzzle.is_some() || (path, status) == ("/readyz", "503") {
                operation["responses"][status] = reference("responses", name);
            }
        }
    }
    samples::add(&mut spec);
    spec
}

#[test]
fn the_file_is_current_and_is_what_the_server_sends() {
    let current = format!("{NOTE}\n{}", yaml_serde::to_string(&spec()).unwrap());
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        return std::fs::write(SPEC, current).unwrap();
    }
    let served = Server::start(&[]).get("/openapi.yaml");
    let is_current = served.text().lines().eq(current.lines());
    assert!(is_current, "run: UPDATE_OPENAPI=1 cargo test --test openapi");
}

/// Without one, an API browser makes up a reply from the schema.
#[test]
fn every_puzzle_route_and_problem_has_a_sample_for_each_media_type() {
    let mut spec = spec();
    let mut responses = Vec::new();
    for (_, item) in entries(&mut spec["paths"]) {
        let operation = operation(item);
        if operation["tags"][0] != "service" {
            responses.push(operation["responses"]["200"].clone());
        }
    }
    assert_eq!(responses.len(), 14);
    responses.extend(entries(&mut spec["components"]["responses"]).map(|(_, it)| it.clone()));
    for mut response in responses {
        for (media_type, content) in entries(&mut response["content"]) {
            assert!(content.get("examples").or(content.get("example")).is_some(), "{media_type}");
        }
    }
}
