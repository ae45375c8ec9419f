//! The parts of `openapi.yaml` that the routes share: errors, headers and samples.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn, PathItem};
use utoipa::openapi::{
    Content, Header, ObjectBuilder, OpenApi, Ref, RefOr, Required, Response, ResponseBuilder, Type,
};
use utoipa::{PartialSchema, ToSchema};

use super::response::{HEADERS, PROBLEM_TYPE};
use crate::api::battleship::BattleshipAnswer;
use crate::api::kakuro::KakuroAnswer;
use crate::api::{FailedItem, ProblemDetails, Timing};

/// The operations that also answer in text and SVG.
const RENDERED: [&str; 4] = ["/battleship", "/battleship/generate", "/kakuro", "/kakuro/generate"];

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
    /// The name of an example, or the meaning of the status.
    name: String,
    #[serde(default)]
    query: String,
    request: Option<Value>,
    reply: Value,
}

impl Sample {
    /// Adds `value` as an example of its media type. Text and SVG get their schema with it.
    fn show<'c>(&self, value: &Value, content: impl FnOnce(String) -> &'c mut RefOr<Content>) {
        let media_type = match value.as_str() {
            Some(text) if text.starts_with("<svg") => "image/svg+xml",
            Some(_) => "text/plain",
            None => "application/json",
        };
        let content = inline(content(media_type.into()));
        content.schema.get_or_insert_with(String::schema);
        let example = ExampleBuilder::new().description(&self.query).value(Some(value.clone()));
        content.examples.insert(self.name.clone(), example.into());
    }
}

/// Completes the `spec` of the routes.
pub fn yaml(mut spec: OpenApi) -> String {
    let paths = &mut spec.paths.paths;
    for path in RENDERED {
        let rendered = split_off_rendering(path, &mut paths[path]);
        paths.insert(format!("{path}/render"), rendered);
    }
    for (path, item) in &mut *paths {
        let puzzle = ["battleship", "kakuro"].into_iter().find(|name| path.contains(name));
        let operation = operation_of(item);
        operation.tags = Some(vec![puzzle.unwrap_or("service").into()]);
        answer_of(operation).description = "The answer.".into();
        describe_headers(answer_of(operation), &HEADERS[..usize::from(puzzle.is_some())]);
    }
    for line in include_str!("spec/samples.jsonl").lines() {
        let sample: Sample = serde_json::from_str(line).expect("a test reads the samples");
        match spec.paths.paths.get_mut(&sample.of) {
            Some(item) => add_sample(operation_of(item), &sample),
            None => add_problem(&mut spec, sample),
        }
    }
    let note = "# Generated. To update it: UPDATE_OPENAPI=1 cargo test --test openapi";
    format!("{note}\n{}", spec.to_yaml().expect("the spec has only plain values"))
}

fn add_sample(operation: &mut Operation, sample: &Sample) {
    let empty = || Content::default().into();
    if let (Some(request), Some(body)) = (&sample.request, &mut operation.request_body) {
        sample.show(request, |media_type| {
            inline(body).content.entry(media_type).or_insert_with(empty)
        });
    }
    let replies = &mut answer_of(operation).content;
    sample.show(&sample.reply, |media_type| replies.entry(media_type).or_insert_with(empty));
}

/// Any operation on puzzles can end in any problem.
fn add_problem(spec: &mut OpenApi, Sample { of: status, name, reply, .. }: Sample) {
    let mut content = Content::new(Some(Ref::from_schema_name("Problem")));
    content.example = Some(reply);
    let response = ResponseBuilder::new().description(name).content(PROBLEM_TYPE, content);
    let shared = format!("Problem{status}");
    spec.components.get_or_insert_default().responses.insert(shared.clone(), response.into());
    for (path, item) in &mut spec.paths.paths {
        let operation = operation_of(item);
        if operation.parameters.is_some() || (&**path, &*status) == ("/readyz", "503") {
            let reference = Ref::from_response_name(&shared);
            operation.responses.responses.insert(status.clone(), reference.into());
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
    options.retain_mut(|option| !old.contains(&&*inline(option).name));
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

fn operation_of(item: &mut PathItem) -> &mut Operation {
    item.post.as_mut().or(item.get.as_mut()).expect("every route is POST or GET")
}

fn answer_of(operation: &mut Operation) -> &mut Response {
    inline(operation.responses.responses.get_mut("200").expect("every handler declares it"))
}

fn inline<T>(part: &mut RefOr<T>) -> &mut T {
    let RefOr::T(part) = part else { unreachable!("the handlers declare it in place") };
    part
}
