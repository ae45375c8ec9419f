//! `openapi.yaml`, built from the table of routes, their options and the types of their replies.

mod schemas;
mod solvers;

use std::sync::LazyLock;

use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::{OperationBuilder, Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{
    ArrayBuilder, ComponentsBuilder, Content, ContentBuilder, HeaderBuilder, HttpMethod,
    InfoBuilder, License, ObjectBuilder, OpenApi, OpenApiBuilder, Paths, Ref, RefOr, Required,
    ResponseBuilder, Schema, Server, Type,
};

use super::headers;
use crate::api::{Format, Setting, Task};
use crate::problem::{Code, Problem};
use crate::read::is_json;
use schemas::{Health, Schemas, named};
pub use solvers::SOLVERS;
use solvers::Solver;

/// Unlike `application/yaml`, browsers show this and generated clients read it.
pub const CONTENT_TYPE: &str = "text/yaml; charset=utf-8";

const DESCRIPTION: &str = "Exact solvers for Battleship placement (HDU 5093) and Kakuro, both the newspaper kind and the kind with repeats (HDU 3338).

The body is the puzzle and the query string holds the options. A body that starts with `{` or `[` is JSON and any other is text, whatever its Content-Type. Rows and columns count from 0, top left. Gzip works both ways, and every reply has an `X-Request-Id`. Later versions may add fields and error codes.";

const PROBLEMS: [(Code, &str); 9] = [
    (
        Code::MalformedBody,
        "`malformed_body` or `invalid_option`: the body or the query cannot be read.",
    ),
    (Code::NotAcceptable, "`not_acceptable`: the Accept header excludes every format on offer."),
    (Code::RequestTimeout, "`request_timeout`: the body came too slowly."),
    (Code::TooLarge, "`too_large`: past a limit, which is named with its setting."),
    (Code::UnsupportedMediaType, "`unsupported_media_type`: a Content-Encoding other than gzip."),
    (Code::InvalidPuzzle, "`invalid_puzzle`: the body is readable, but is not a puzzle."),
    (Code::Internal, "`internal`: a bug. The server goes on."),
    (Code::Overloaded, "`overloaded`: no room now, or shutting down."),
    (Code::DeadlineExceeded, "`deadline_exceeded`: out of time."),
];

pub fn yaml() -> &'static str {
    static YAML: LazyLock<String> = LazyLock::new(|| {
        let note = "# Generated from src/http/spec. To update it: UPDATE_OPENAPI=1 cargo test --test openapi";
        format!("{note}\n{}", document().to_yaml().expect("the spec has only plain values"))
    });
    &YAML
}

fn document() -> OpenApi {
    let (mut paths, mut schemas) = (Paths::new(), Schemas::new());
    for solver in &SOLVERS {
        paths.add_path_operation(solver.path, vec![HttpMethod::Post], solve(solver, &mut schemas));
    }
    let health = || Content::new(Some(Ref::from_schema_name("Health")));
    let anything = ObjectBuilder::new().schema_type(SchemaType::AnyValue);
    named::<Health>(&mut schemas);
    for (path, id, summary, media_type, content) in [
        ("/healthz", "get_health", "Liveness, with the version", "application/json", health()),
        (
            "/readyz",
            "get_readiness",
            "Readiness: 503 once it is shutting down",
            "application/json",
            health(),
        ),
        (
            "/metrics",
            "get_metrics",
            "Metrics for Prometheus, as OpenMetrics to those who accept it",
            "text/plain",
            Content::new(Some(string())),
        ),
        ("/openapi.yaml", "get_spec", "This document", "text/yaml", Content::new(Some(anything))),
    ] {
        let response = ResponseBuilder::new().description(summary).content(media_type, content);
        let mut operation = OperationBuilder::new()
            .tag("service")
            .operation_id(Some(id))
            .summary(Some(summary))
            .response("200", response);
        if path == "/readyz" {
            operation = may_fail(operation, Code::Overloaded);
        }
        paths.add_path_operation(path, vec![HttpMethod::Get], operation);
    }
    let problem = Content::new(Some(named::<Problem>(&mut schemas)));
    let problems = PROBLEMS.map(|(code, description)| {
        let mut response = ResponseBuilder::new()
            .description(description)
            .content(headers::PROBLEM_TYPE, problem.clone());
        if code == Code::Overloaded {
            response = with_header(response, "Retry-After", "How many seconds to wait.");
        }
        (response_name(code), response)
    });
    let info = InfoBuilder::new()
        .title("crossrun")
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(DESCRIPTION))
        .license(Some(License::new(env!("CARGO_PKG_LICENSE"))));
    let components =
        ComponentsBuilder::new().schemas_from_iter(schemas).responses_from_iter(problems);
    // Relative to this document, so it holds behind a proxy's path prefix.
    OpenApiBuilder::new()
        .info(info)
        .servers(Some([Server::new(".")]))
        .paths(paths)
        .components(Some(components.build()))
        .build()
}

fn solve(solver: &Solver, schemas: &mut Schemas) -> OperationBuilder {
    let mut body = RequestBodyBuilder::new().required(Some(Required::True));
    let request = (solver.request)(schemas).into();
    for (json, media_type, schema) in
        [(true, "application/json", request), (false, "text/plain", string())]
    {
        let examples = solver.examples.iter().filter(|(_, body)| is_json(body) == json).map(
            |&(name, body)| {
                let value = if json {
                    serde_json::from_str(body).expect("an example is JSON")
                } else {
                    body.into()
                };
                (name, ExampleBuilder::new().value(Some(value)))
            },
        );
        let content =
            ContentBuilder::new().schema(Some(schema)).examples_from_iter(examples).build();
        if !content.examples.is_empty() {
            body = body.content(media_type, content);
        }
    }
    let mut answer = ResponseBuilder::new()
        .description("The answer.")
        .content("application/json", Content::new(Some((solver.reply)(schemas))));
    answer = with_header(
        answer,
        "Server-Timing",
        "The same as `timing`: queue, parse, solve and total.",
    );
    if matches!(solver.task, Task::Battleship | Task::Kakuro) {
        for media_type in ["text/plain", Format::Svg.content_type()] {
            answer = answer.content(media_type, Content::new(Some(string())));
        }
    }
    if solver.task == Task::Kakuro {
        answer = with_header(
            answer,
            "Crossrun-Rules",
            "With text and SVG: the rules that were applied.",
        );
        answer = with_header(
            answer,
            "Crossrun-Fallback",
            "With text and SVG: why a case was filled with repeats.",
        );
    }
    let operation = OperationBuilder::new()
        .tag(solver.path.split('/').nth(1).unwrap_or_default())
        .operation_id(Some(solver.id))
        .summary(Some(solver.summary))
        .description(Some(solver.description))
        .parameters(Some(solver.task.settings().iter().map(parameter)))
        .request_body(Some(body.build()))
        .response("200", answer);
    PROBLEMS.iter().fold(operation, |operation, &(code, _)| may_fail(operation, code))
}

fn parameter(setting: &Setting) -> Parameter {
    let of = |kind| ObjectBuilder::new().schema_type(kind);
    let choice = || of(Type::String).enum_values(Some(setting.choices.iter().copied()));
    let schema: RefOr<Schema> = match (setting.name, setting.choices) {
        ("include", _) => ArrayBuilder::new().items(choice()).into(),
        ("timeout_ms", _) => of(Type::Integer).minimum(Some(1)).into(),
        (_, []) => of(Type::String).min_length(Some(1)).max_length(Some(1)).into(),
        _ => choice().into(),
    };
    ParameterBuilder::new()
        .name(setting.name)
        .parameter_in(ParameterIn::Query)
        .description(Some(setting.help))
        .required(if setting.required { Required::True } else { Required::False })
        .example(setting.required.then(|| setting.choices[0].into()))
        .schema(Some(schema))
        .build()
}

fn may_fail(operation: OperationBuilder, code: Code) -> OperationBuilder {
    operation.response(code.status().0.to_string(), Ref::from_response_name(response_name(code)))
}

fn response_name(code: Code) -> String {
    code.status().1.replace(' ', "")
}

fn with_header(response: ResponseBuilder, name: &str, description: &str) -> ResponseBuilder {
    response.header(
        name,
        HeaderBuilder::new().schema(Some(string())).description(Some(description)).build(),
    )
}

fn string() -> RefOr<Schema> {
    ObjectBuilder::new().schema_type(Type::String).into()
}
