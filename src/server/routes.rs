//! A handler for each route. Its doc comment and attribute are its part of `openapi.yaml`, to which
//! `tests/openapi` adds what all routes share, and real samples.

use std::sync::atomic::Ordering;

use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use prometheus_client::encoding::{prometheus_text, text};
use serde::Serialize;
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::app::App;
use super::run::Outcome;
use super::upload::Upload;
use super::{negotiate, pages};
use crate::api::battleship::{self, BattleshipAnswer, Renames};
use crate::api::kakuro::{self, KakuroAnswer, KakuroJudgement};
use crate::api::{self, Delivery, FailedItem, ProblemDetails, Timing};
use crate::battleship::PlacementReport;
use crate::kakuro::FillReport;
use crate::problem::{Code, Problem, excerpt};
use crate::read::body::{Attempt, BattleshipPuzzle, Fill, KakuroPuzzle, Placement, Submission};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn router() -> Router<&'static App> {
    Router::from(documented())
        // The spec describes text and SVG apart from JSON, which takes a second path.
        .route("/battleship/render", post(solve_battleship))
        .route("/kakuro/render", post(solve_kakuro))
        .route("/battleship/generate/render", get(generate_battleship))
        .route("/kakuro/generate/render", get(generate_kakuro))
        .merge(pages::routes())
        .fallback(not_found)
        .method_not_allowed_fallback(not_allowed)
}

/// The spec as the handlers declare it.
pub fn declared_spec() -> utoipa::openapi::OpenApi {
    #[derive(OpenApi)]
    #[openapi(components(schemas(FailedItem, Timing)))]
    struct Shared;

    Shared::openapi().merge_from(documented().into_openapi())
}

fn documented() -> OpenApiRouter<&'static App> {
    OpenApiRouter::new()
        .routes(routes!(solve_battleship))
        .routes(routes!(solve_battleship_batch))
        .routes(routes!(check_battleship))
        .routes(routes!(generate_battleship))
        .routes(routes!(solve_kakuro))
        .routes(routes!(solve_kakuro_batch))
        .routes(routes!(check_kakuro))
        .routes(routes!(judge_kakuro))
        .routes(routes!(hint_kakuro))
        .routes(routes!(generate_kakuro))
        .routes(routes!(get_health))
        .routes(routes!(get_readiness))
        .routes(routes!(get_metrics))
        .routes(routes!(get_spec))
}

/// Place as many ships as possible
///
/// No two ships may share a row or column unless an iceberg lies between them (HDU 5093).
#[utoipa::path(
    post, path = "/battleship", params(Delivery, battleship::SolveOptions, Renames),
    request_body = BattleshipPuzzle, responses((status = OK, body = BattleshipAnswer)),
)]
async fn solve_battleship(
    app: State<&'static App>,
    upload: Upload<battleship::SolveOptions>,
) -> Outcome {
    app.run(upload, api::solve).await
}

/// Solve many boards
///
/// Answers come in order. A board that is bad or out of time spoils only its own item.
#[utoipa::path(
    post, path = "/battleship/batch", params(Delivery, battleship::SolveOptions, Renames),
    request_body = Vec<BattleshipPuzzle>,
    responses((status = OK, body = ref("#/components/schemas/BattleshipBatch"))),
)]
async fn solve_battleship_batch(
    app: State<&'static App>,
    upload: Upload<battleship::SolveOptions>,
) -> Outcome {
    app.run(upload, api::batch).await
}

/// Check a placement
///
/// Tells whether it keeps the rules, and whether any placement has more ships.
#[utoipa::path(
    post, path = "/battleship/check", params(Delivery, Renames),
    request_body = Placement, responses((status = OK, body = PlacementReport)),
)]
async fn check_battleship(app: State<&'static App>, upload: Upload<Renames>) -> Outcome {
    app.run(upload, battleship::check).await
}

/// Make a board
///
/// It comes with its answer. Within a version, the same options give the same board.
#[utoipa::path(
    get, path = "/battleship/generate", params(Delivery, battleship::GenerateOptions),
    responses((status = OK, body = BattleshipAnswer)),
)]
async fn generate_battleship(
    app: State<&'static App>,
    upload: Upload<battleship::GenerateOptions>,
) -> Outcome {
    app.run(upload, api::generate).await
}

/// Fill a Kakuro
///
/// Every run must add up to its clue: without repeats as in newspapers, or with them as in
/// HDU 3338. A puzzle without a solution is an answer too, with a conflict.
#[utoipa::path(
    post, path = "/kakuro", params(Delivery, kakuro::SolveOptions),
    request_body = KakuroPuzzle, responses((status = OK, body = KakuroAnswer)),
)]
async fn solve_kakuro(app: State<&'static App>, upload: Upload<kakuro::SolveOptions>) -> Outcome {
    app.run(upload, api::solve).await
}

/// Fill many Kakuros
///
/// Answers come in order. A puzzle that is bad or out of time spoils only its own item.
#[utoipa::path(
    post, path = "/kakuro/batch", params(Delivery, kakuro::SolveOptions),
    request_body = Vec<KakuroPuzzle>,
    responses((status = OK, body = ref("#/components/schemas/KakuroBatch"))),
)]
async fn solve_kakuro_batch(
    app: State<&'static App>,
    upload: Upload<kakuro::SolveOptions>,
) -> Outcome {
    app.run(upload, api::batch).await
}

/// Check a fill
///
/// The fill may be partial: `valid` then means that no rule is broken so far.
#[utoipa::path(
    post, path = "/kakuro/check", params(Delivery, kakuro::CheckOptions),
    request_body = Fill, responses((status = OK, body = FillReport)),
)]
async fn check_kakuro(app: State<&'static App>, upload: Upload<kakuro::CheckOptions>) -> Outcome {
    app.run(upload, kakuro::check).await
}

/// Judge an output for HDU 3338
///
/// A Kakuro may have many right fills, so an output cannot be compared with a model answer. This
/// checks each case.
#[utoipa::path(
    post, path = "/kakuro/judge", params(Delivery, kakuro::JudgeOptions),
    request_body = Submission, responses((status = OK, body = KakuroJudgement)),
)]
async fn judge_kakuro(app: State<&'static App>, upload: Upload<kakuro::JudgeOptions>) -> Outcome {
    app.run(upload, kakuro::judge).await
}

/// Give the next step
///
/// For a classic Kakuro with one solution: the easiest digit that follows from `digits`, with its
/// reason, or the entries that are wrong.
#[utoipa::path(
    post, path = "/kakuro/hint", params(Delivery),
    request_body = Attempt, responses((status = OK, body = ref("#/components/schemas/KakuroHint"))),
)]
async fn hint_kakuro(app: State<&'static App>, upload: Upload<kakuro::HintOptions>) -> Outcome {
    app.run(upload, kakuro::hint).await
}

/// Make a Kakuro
///
/// It comes with its answer, and a classic one has no other. Within a version, the same options
/// give the same puzzle.
#[utoipa::path(
    get, path = "/kakuro/generate", params(Delivery, kakuro::GenerateOptions),
    responses((status = OK, body = KakuroAnswer)),
)]
async fn generate_kakuro(
    app: State<&'static App>,
    upload: Upload<kakuro::GenerateOptions>,
) -> Outcome {
    app.run(upload, api::generate).await
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
    /// The version of crossrun.
    version: &'static str,
}

/// Liveness, with the version
#[utoipa::path(get, path = "/healthz", responses((status = OK, body = Health)))]
async fn get_health() -> Json<Health> {
    Json(Health { status: "ok", version: env!("CARGO_PKG_VERSION") })
}

/// Readiness: 503 once it is shutting down
#[utoipa::path(get, path = "/readyz", responses((status = OK, body = Health)))]
async fn get_readiness(State(app): State<&'static App>) -> Result<Json<Health>, ProblemDetails> {
    if app.draining.load(Ordering::Relaxed) {
        Err(Problem::new(Code::Overloaded, "this server is shutting down: use another"))?;
    }
    Ok(get_health().await)
}

/// Metrics for Prometheus, as OpenMetrics to those who accept it
#[utoipa::path(get, path = "/metrics", responses((status = OK, body = String)))]
async fn get_metrics(State(app): State<&'static App>, headers: HeaderMap) -> impl IntoResponse {
    let registry = app.metrics.snapshot(&app.pool, app.connections.used());
    let mut body = String::new();
    let content_type = if negotiate::accepts_open_metrics(&headers) {
        text::encode(&mut body, &registry).map(|()| OPEN_METRICS)
    } else {
        prometheus_text::encode(&mut body, &registry).map(|()| prometheus_text::CONTENT_TYPE)
    };
    ([(header::CONTENT_TYPE, content_type.expect("a String takes any write"))], body)
}

/// This document
#[utoipa::path(get, path = "/openapi.yaml", responses((status = OK, content(("text/yaml")))))]
async fn get_spec() -> impl IntoResponse {
    // Unlike `application/yaml`, browsers show this type and generated clients read it.
    ([(header::CONTENT_TYPE, "text/yaml; charset=utf-8")], include_str!("../../openapi.yaml"))
}

async fn not_found(uri: Uri) -> ProblemDetails {
    let advice = "post to /battleship or /kakuro, or see /docs";
    let detail = format!("there is no route {}: {advice}", excerpt(uri.path()));
    Problem::new(Code::NotFound, detail).into()
}

async fn not_allowed(method: Method) -> ProblemDetails {
    let advice = "use POST to send a puzzle as the body, and GET for all else";
    let detail = format!("this route does not take {}: {advice}", excerpt(method.as_str()));
    Problem::new(Code::MethodNotAllowed, detail).into()
}
