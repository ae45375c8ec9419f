//! The playground and the API browser: the files in `web/`, and Swagger UI.
//!
//! A release build holds them all; a debug build reads `web/` from the disk. Every URL in them is
//! relative, so they work behind a proxy's path prefix.

use std::borrow::Cow;

use axum::Router;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use crate::api::ProblemDetails;
use crate::problem::{Code, Problem, excerpt};

/// Swagger UI's style sheet draws its icons from `data:` URLs.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async || file("index.html")))
        .route("/docs", get(async || file("docs.html")))
        .route("/docs/", get(Redirect::permanent("../docs")))
        .route("/assets/{*name}", get(asset))
}

async fn asset(uri: Uri) -> Response {
    file(uri.path().trim_start_matches("/assets/"))
}

fn file(name: &str) -> Response {
    let missing = || Problem::new(Code::NotFound, format!("there is no file {}", excerpt(name)));
    own_file(name)
        .or_else(|| swagger_file(name))
        .ok_or_else(|| ProblemDetails::from(missing()))
        .into_response()
}

fn own_file(name: &str) -> Option<Response> {
    Web::get(name).map(|file| file_response(file.metadata.mimetype(), file.data))
}

fn swagger_file(name: &str) -> Option<Response> {
    let name = ["swagger-ui-bundle.js", "swagger-ui.css"].into_iter().find(|used| *used == name)?;
    let file = utoipa_swagger_ui::serve(name, Default::default()).ok()??;
    Some(file_response(&file.content_type, file.bytes))
}

fn file_response(media_type: &str, bytes: Cow<'static, [u8]>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, &*format!("{media_type}; charset=utf-8")),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        // The names hold no version, so an upgrade must not meet files of the version before.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, bytes).into_response()
}
