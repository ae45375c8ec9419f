//! What every request passes through on the way to its handler.

use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use tower::ServiceBuilder;
use tower_http::ServiceBuilderExt;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tracing::Instrument;

use super::app::App;
use super::response;
use crate::api::{self, ProblemDetails};
use crate::problem::Code;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The layers, from the outside in.
pub fn wrap(router: Router<&'static App>, app: &'static App) -> Router<&'static App> {
    let nosniff = HeaderValue::from_static("nosniff");
    router.layer(
        ServiceBuilder::new()
            .map_request(ensure_request_id)
            .propagate_x_request_id()
            .layer(from_fn_with_state(app, observe))
            .override_response_header(header::X_CONTENT_TYPE_OPTIONS, nosniff)
            .option_layer(cors(&app.settings.cors_origins))
            .map_response(IntoResponse::into_response)
            .layer(CatchPanicLayer::custom(|_| ProblemDetails::from(api::bug()).into_response())),
    )
}

/// A client's own id is kept only if it is fit to be logged and sent back. `SetRequestIdLayer`
/// keeps any, and its UUIDs panic in a static binary that has no `/dev/urandom`.
fn ensure_request_id(mut request: Request) -> Request {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte);
    let is_fit = |id: &[u8]| (1..=128).contains(&id.len()) && id.iter().all(is_plain);
    if !request.headers().get(REQUEST_ID).is_some_and(|id| is_fit(id.as_bytes())) {
        let id = format!("{:016x}", fastrand::u64(..));
        request.headers_mut().insert(REQUEST_ID, id.try_into().expect("it is hexadecimal"));
    }
    request
}

/// Runs a request in its span, counts it and logs it.
///
/// `TraceLayer` shows its hook the response alone, but the count and the line need the route too.
async fn observe(State(app): State<&'static App>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let id = request.headers()[REQUEST_ID].clone();
    let id = id.to_str().ok();
    let trace_id = trace_id(request.headers());
    let method = request.method().clone();
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("other", MatchedPath::as_str);

    let span = tracing::error_span!("request", id, trace_id);
    let response = next.run(request).instrument(span).await;

    let status = response.status().as_u16();
    app.metrics.count(route, status);
    // A client may make up a method of any length.
    let method = method.as_str().get(..16).unwrap_or(method.as_str());
    // The detail of a problem may quote the puzzle, so only its code is logged.
    let code = response.extensions().get::<Code>().map(|code| serde_json::json!(code));
    let code = code.as_ref().and_then(|code| code.as_str());
    let ms = started.elapsed().as_micros() as f64 / 1e3;
    macro_rules! log {
        ($level:ident) => {
            tracing::$level!(id, trace_id, %method, route, status, code, ms, "request")
        };
    }
    match status {
        500 => log!(error),
        501.. if route != "/readyz" => log!(warn),
        400..500 => log!(info),
        _ => log!(debug),
    }
    response
}

/// The second field of a W3C `traceparent` header.
fn trace_id(headers: &HeaderMap) -> Option<String> {
    let id = headers.get("traceparent")?.to_str().ok()?.split('-').nth(1)?;
    (id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| id.to_owned())
}

fn cors(origins: &[HeaderValue]) -> Option<CorsLayer> {
    let allowed = match origins {
        _ if origins.iter().all(HeaderValue::is_empty) => return None,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().cloned()),
    };
    let layer = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(response::EXPOSED.map(HeaderName::from_static))
        .max_age(Duration::from_secs(3600));
    Some(layer)
}
