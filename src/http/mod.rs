//! The HTTP server: a thin door onto [`crate::api`].

mod headers;
mod pages;

use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use axum::routing::{get, post};

use crate::Budget;
use crate::api::{self, Host, Options, Task};
use crate::problem::{Code, Problem};
use crate::read::Limits;

#[derive(clap::Args)]
pub struct Settings {
    /// The address to listen on
    #[arg(long, env = "CROSSRUN_LISTEN", default_value = "127.0.0.1:8080")]
    listen: String,
    /// The most cells in a grid
    #[arg(long, env = "CROSSRUN_MAX_CELLS", default_value_t = Limits::default().max_cells)]
    max_cells: usize,
    /// The most puzzles in a body
    #[arg(long, env = "CROSSRUN_MAX_ITEMS", default_value_t = Limits::default().max_items)]
    max_items: usize,
}

struct Unbounded;

impl Host for Unbounded {}

async fn solve(
    task: Task,
    limits: Limits,
    uri: Uri,
    head: HeaderMap,
    body: Bytes,
) -> Result<Response, Problem> {
    let options = Options::new(task, form_urlencoded::parse(uri.query().unwrap_or("").as_bytes()))?;
    let (accept, arrived) = (headers::accepted_formats(&head), Instant::now());
    let timeout = options.timeout.unwrap_or(Duration::from_secs(10)).min(Duration::from_secs(50));
    let work = move || {
        let budget = &Budget::until(arrived + timeout);
        let request = api::Request {
            options: &options,
            accept: &accept,
            json_lines: false,
            limits,
            queued: arrived.elapsed(),
            budget,
        };
        api::respond(&request, &body, &mut Unbounded)
    };
    let reply = tokio::task::spawn_blocking(work)
        .await
        .map_err(|_| Problem::new(Code::Internal, "a bug: please report it"))??;
    let head = headers::of_reply(&reply);
    let mut response = Response::new(reply.body.into());
    *response.headers_mut() = head;
    Ok(response)
}

pub fn serve(settings: Settings) -> std::io::Result<()> {
    let limits = Limits { max_cells: settings.max_cells, max_items: settings.max_items };
    let route = |task| post(move |uri, head, body| solve(task, limits, uri, head, body));
    let router = Router::new()
        .route("/battleship", route(Task::Battleship))
        .route("/battleship/batch", route(Task::BattleshipBatch))
        .route("/battleship/check", route(Task::BattleshipCheck))
        .route("/kakuro", route(Task::Kakuro))
        .route("/kakuro/batch", route(Task::KakuroBatch))
        .route("/kakuro/check", route(Task::KakuroCheck))
        .route("/kakuro/judge", route(Task::KakuroJudge))
        .route(
            "/healthz",
            get((
                [("content-type", "application/json")],
                concat!(r#"{"status":"ok","version":""#, env!("CARGO_PKG_VERSION"), "\"}\n"),
            )),
        )
        .merge(pages::routes())
        .fallback(async || Problem::new(Code::NotFound, "there is no such route"))
        .method_not_allowed_fallback(async || {
            Problem::new(Code::MethodNotAllowed, "this route takes another method")
        })
        .layer(DefaultBodyLimit::max(64 << 20));
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = tokio::net::TcpListener::bind(&settings.listen).await?;
        eprintln!("listening on http://{}", listener.local_addr()?);
        axum::serve(listener, router).await
    })
}
