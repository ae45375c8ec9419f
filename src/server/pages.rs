//! The playground and the API browser: the files in `web/`, and Swagger UI.
//!
//! A release build holds them all; a debug build reads `web/` from the disk. Every URL in them is
//! relative, so they work behind a proxy's path prefix.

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
        .route(
            "/assets/{*name}",
            get(async |uri: Uri| file(uri.path().trim_start_matches("/assets/"))),
        )
}

fn file(name: &str) -> Result<Response, ProblemDetails> {
    let found = if matches!(name, "swagger-ui-bundle.js" | "swagger-ui.css") {
        let file = utoipa_swagger_ui::serve(name, Default::default()).ok().flatten();
        file.map(|file| (file.content_type, file.bytes))
    } else {
        Web::get(name).map(|file| (file.metadata.mimetype().into(), file.data))
    };
    let missing = || Problem::new(Code::NotFound, format!("there is no file {}", excerpt(name)));
    let (media_type, bytes) = found.ok_or_else(missing)?;
    let headers = [
        (header::CONTENT_TYPE, &*format!("{media_type}; charset=utf-8")),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        // The names hold no version, so an upgrade must not meet files of the version before.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    Ok((headers, bytes).into_response())
}
