//! The routes, and what every request passes through: CORS, its id, the metrics and the log.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderValue, Method, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use hyper::body::Incoming;
use tower::ServiceExt;
use tower_http::catch_panic::CatchPanic;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::service::{Service, bug};
use super::spec::{self, SOLVERS};
use super::{headers, pages};
use crate::problem::{Code, Problem, excerpt};

const HEALTHY: &str = concat!(r#"{"status":"ok","version":""#, env!("CARGO_PKG_VERSION"), "\"}\n");

pub struct Routes {
    router: Router,
    service: &'static Service,
    next_id: AtomicU64,
}

impl Routes {
    pub fn new(service: &'static Service) -> Self {
        let ready = async || match service.draining.load(Ordering::Relaxed) {
            true => {
                Err(Problem::new(Code::Overloaded, "this server is shutting down: use another"))
            }
            false => Ok(typed("application/json", HEALTHY)),
        };
        let mut router = Router::new();
        for solver in &SOLVERS {
            router = router.route(solver.path, post(|request| service.solve(solver.task, request)));
        }
        router = router
            .route("/healthz", get(async || typed("application/json", HEALTHY)))
            .route("/readyz", get(ready))
            .route(
                "/metrics",
                get(async |head| typed(headers::metrics_type(&head), service.report())),
            )
            .route("/openapi.yaml", get(async || typed(spec::CONTENT_TYPE, spec::yaml())))
            .merge(pages::routes())
            .fallback(not_found)
            .method_not_allowed_fallback(not_allowed);
        if let Some(cors) = cors(&service.settings.cors_origins) {
            router = router.layer(cors);
        }
        // A random start keeps the ids of replicas apart.
        let next_id = RandomState::new().hash_one(()).into();
        Self { router: router.with_state(()), service, next_id }
    }

    pub async fn respond(&self, request: Request<Incoming>) -> Response {
        let (started, method) = (Instant::now(), request.method().clone());
        let (route, has_body) =
            (route_label(request.uri().path()), !request.body().is_end_stream());
        let id = headers::request_id(request.headers()).unwrap_or_else(|| {
            let id = format!("{:016x}", self.next_id.fetch_add(1, Ordering::Relaxed));
            id.try_into().expect("it is hexadecimal")
        });
        let guarded = CatchPanic::custom(self.router.clone(), panicked);
        let Ok(response) = guarded.oneshot(request).await;
        let mut response = response.map(Body::new);
        let (status, code) = (response.status().as_u16(), response.extensions().get::<Code>());
        self.service.metrics.count(route, status);
        // A client may make up a method of any length.
        let method = method.as_str().get(..16).unwrap_or(method.as_str());
        // The detail of a problem may quote the puzzle, so only its code is logged.
        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    id = id.to_str().ok(), %method, route, status, code = code.map(tracing::field::debug),
                    ms = started.elapsed().as_micros() as f64 / 1e3, "request"
                )
            };
        }
        match status {
            500 => log!(error),
            501.. if route != "/readyz" => log!(warn),
            400..500 => log!(info),
            _ => log!(debug),
        }
        let body_is_unread = has_body && matches!(status, 404 | 405);
        response.headers_mut().insert(headers::REQUEST_ID, id);
        if body_is_unread { headers::closing(response) } else { response }
    }
}

fn route_label(path: &str) -> &'static str {
    let solvers = SOLVERS.iter().map(|solver| solver.path);
    let others = ["/healthz", "/readyz", "/metrics", "/openapi.yaml", "/docs", "/"];
    others.into_iter().chain(solvers).find(|&known| known == path).unwrap_or("other")
}

fn typed(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

fn panicked(_: Box<dyn std::any::Any + Send>) -> Response {
    bug().into_response()
}

async fn not_found(uri: Uri) -> Problem {
    let advice = "post to /battleship or /kakuro, or see /docs";
    Problem::new(Code::NotFound, format!("there is no route {}: {advice}", excerpt(uri.path())))
}

async fn not_allowed(method: Method, uri: Uri) -> Problem {
    let solves = SOLVERS.iter().any(|solver| solver.path == uri.path());
    let right = if solves { "POST, with the puzzle as the body" } else { "GET" };
    Problem::new(
        Code::MethodNotAllowed,
        format!("this route does not take {}: use {right}", excerpt(method.as_str())),
    )
}

fn cors(origins: &[HeaderValue]) -> Option<CorsLayer> {
    let allowed = match origins {
        _ if origins.iter().all(HeaderValue::is_empty) => return None,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().cloned()),
    };
    let exposed = [
        headers::SERVER_TIMING,
        headers::RULES,
        headers::FALLBACK,
        headers::REQUEST_ID,
        header::RETRY_AFTER,
    ];
    let cors = CorsLayer::new().allow_origin(allowed).allow_methods([Method::GET, Method::POST]);
    Some(
        cors.allow_headers(AllowHeaders::mirror_request())
            .expose_headers(exposed)
            .max_age(Duration::from_secs(3600)),
    )
}
