//! The parts of `openapi.yaml` that the routes share: errors, headers and samples.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn, PathItem};
use utoipa::openapi::{
    Content, Header, ObjectBuilder, OpenApi, Ref, RefOr, Required, Response, ResponseBuilder, Type,
};
use utoipa::{PartialSchema, ToSchema};

use super::reply::{self, HEADERS, PROBLEM_TYPE};
use crate::api::battleship::BattleshipAnswer;
use crate::api::kakuro::KakuroAnswer;
use crate::api::{FailedItem, ProblemDetails, Timing};

/// The operations that also answer in text and SVG.
const RENDERED: [&str; 4] = ["/battleship", "/battleship/generate", "/kakuro", "/kakuro/generate"];

const PROBLEMS: [(&str, &str); 9] = [
    ("400", "`malformed_body` or `invalid_option`: the body or the query cannot be read."),
    ("406", "`not_acceptable`: the Accept header excludes every format on offer."),
    ("408", "`request_timeout`: the body came too slowly."),
    ("413", "`too_large`: past a limit, which is named with its setting."),
    ("415", "`unsupported_media_type`: a Content-Encoding other than gzip."),
    ("422", "The request is readable, but has no such answer: `code` says why."),
    ("500", "`internal`: a bug. The server goes on."),
    ("503", "`overloaded`: no room now, or shutting down. Try again after `Retry-After`."),
    ("504", "`deadline_exceeded`: out of time."),
];

#[derive(utoipa::OpenApi)]
#[openapi(
    info(description = include_str!("spec/description.md")),
    // Relative to the document, so that it holds behind a proxy's path prefix.
    servers((url = ".")),
    components(schemas(ProblemDetails)),
)]
pub struct Document;

/// `api` writes a batch an item at a time, so only the spec needs a type for the whole.
macro_rules! describe_batch {
    ($batch:ident, $item:ident, $answer:ident) => {
        #[derive(ToSchema)]
        #[expect(dead_code)]
        pub struct $batch {
            /// An answer or an error for each puzzle, in order.
            results: Vec<$item>,
            /// How many of them are errors.
            failed: usize,
            timing: Timing,
        }

        #[derive(Serialize, ToSchema)]
        #[serde(untagged)]
        #[expect(dead_code)]
        enum $item {
            Answer(Box<$answer<'static>>),
            Error(Box<FailedItem>),
        }
    };
}
describe_batch!(BattleshipBatch, BattleshipItem, BattleshipAnswer);
describe_batch!(KakuroBatch, KakuroItem, KakuroAnswer);

/// A line of `spec/samples.jsonl`. `tests/openapi.rs` checks that the server really replies so.
#[derive(Deserialize)]
struct Sample {
    /// A path, or the status of a problem.
    of: String,
    name: String,
    #[serde(default)]
    query: String,
    request: Option<Value>,
    reply: Value,
}

impl Sample {
    /// Shows `value` under its media type, which is a string's unless there is a schema for it.
    fn show(&self, value: &Value, content: &mut Content) {
        content.schema.get_or_insert_with(String::schema);
        let summary = [&*self.name, &self.query].join(" ");
        let example = ExampleBuilder::new().summary(summary.trim()).value(Some(value.clone()));
        content.examples.insert(self.name.clone(), example.into());
    }
}

fn media_type(value: &Value) -> &'static str {
    match value.as_str() {
        Some(text) if text.starts_with("<svg") => "image/svg+xml",
        Some(_) => "text/plain",
        None => "application/json",
    }
}

/// Completes the `spec` of the routes.
pub fn yaml(mut spec: OpenApi) -> String {
    let samples: Vec<Sample> = (include_str!("spec/samples.jsonl").lines())
        .map(|line| serde_json::from_str(line).expect("a test reads the samples"))
        .collect();
    for path in RENDERED {
        let rendered = split_off_rendering(path, &mut spec.paths.paths[path]);
        spec.paths.paths.insert(format!("{path}/render"), rendered);
    }
    for (path, item) in &mut spec.paths.paths {
        let samples = samples.iter().filter(|sample| sample.of == *path);
        complete(path, operation_of(item), samples);
    }
    for (status, description) in PROBLEMS {
        let mut content = Content::new(Some(Ref::from_schema_name("Problem")));
        for sample in samples.iter().filter(|sample| sample.of == status) {
            sample.show(&sample.reply, &mut content);
        }
        if status == "500" {
            content.example = Some(serde_json::json!(reply::bug()));
        }
        let response =
            ResponseBuilder::new().description(description).content(PROBLEM_TYPE, content);
        let shared = &mut spec.components.get_or_insert_default().responses;
        shared.insert(format!("Problem{status}"), response.into());
    }
    let note = "# Generated. To update it: UPDATE_OPENAPI=1 cargo test --test openapi";
    format!("{note}\n{}", spec.to_yaml().expect("the spec has only plain values"))
}

fn complete<'s>(path: &str, operation: &mut Operation, samples: impl Iterator<Item = &'s Sample>) {
    let puzzle = ["battleship", "kakuro"].into_iter().find(|name| path[1..].starts_with(name));
    operation.tags = Some(vec![puzzle.unwrap_or("service").into()]);
    for (status, _) in PROBLEMS {
        if puzzle.is_some() || (path, status) == ("/readyz", "503") {
            let shared = Ref::from_response_name(format!("Problem{status}"));
            operation.responses.responses.insert(status.into(), shared.into());
        }
    }
    answer_of(operation).description = "The answer.".into();
    if puzzle.is_some() {
        describe_headers(answer_of(operation), &HEADERS[..1]);
    }
    for sample in samples {
        if let (Some(request), Some(RefOr::T(body))) =
            (&sample.request, &mut operation.request_body)
            && let RefOr::T(content) =
                body.content.entry(media_type(request).into()).or_insert_with(no_content)
        {
            sample.show(request, content);
        }
        let contents = &mut answer_of(operation).content;
        if let RefOr::T(content) =
            contents.entry(media_type(&sample.reply).into()).or_insert_with(no_content)
        {
            sample.show(&sample.reply, content);
        }
    }
}

/// Generated clients allow an operation one type of reply. So `item` keeps the JSON, and the same
/// handler is described again for text and SVG, whose media types come with their samples.
fn split_off_rendering(path: &str, item: &mut PathItem) -> PathItem {
    let mut rendered = item.clone();
    let json = operation_of(item);
    replace_format(json, &["format", "draw"], &["json"], Required::False);
    let also = format!("This path takes text, `format` and `draw` too, as `{path}/render` does.");
    json.description.get_or_insert_default().push_str(&format!("\n\n{also}"));

    let text = operation_of(&mut rendered);
    replace_format(text, &["format"], &["text", "svg"], Required::True);
    text.operation_id.get_or_insert_default().push_str("_rendered");
    text.summary.get_or_insert_default().push_str(", as text or SVG");
    answer_of(text).content.clear();
    describe_headers(answer_of(text), &HEADERS);
    rendered
}

fn replace_format(operation: &mut Operation, old: &[&str], formats: &[&str], required: Required) {
    let options = operation.parameters.get_or_insert_default();
    options.retain(|option| !matches!(option, RefOr::T(option) if old.contains(&&*option.name)));
    let schema = ObjectBuilder::new().schema_type(Type::String).enum_values(Some(formats.to_vec()));
    let format = ParameterBuilder::new()
        .name("format")
        .parameter_in(ParameterIn::Query)
        .description(Some("The form of the answer"))
        .required(required)
        .schema(Some(schema));
    options.insert(0, format.build().into());
}

fn describe_headers(response: &mut Response, headers: &[(&str, &str)]) {
    for &(name, description) in headers {
        let mut header = Header::new(String::schema());
        header.description = Some(description.into());
        response.headers.insert(name.into(), header.into());
    }
}

fn no_content() -> RefOr<Content> {
    Content::default().into()
}

fn operation_of(item: &mut PathItem) -> &mut Operation {
    item.post.as_mut().or(item.get.as_mut()).expect("every route is POST or GET")
}

fn answer_of(operation: &mut Operation) -> &mut Response {
    match operation.responses.responses.get_mut("200") {
        Some(RefOr::T(response)) => response,
        _ => unreachable!("every handler declares its answer"),
    }
}
