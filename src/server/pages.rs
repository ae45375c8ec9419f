//! The playground and the API browser: fixed files, all held in the binary.
//!
//! Every URL in them is relative, so they work behind a proxy's path prefix.

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{MethodRouter, get};

/// Swagger UI's style sheet draws its icons from `data:` URLs.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

/// The pages, and their files under `/assets`.
pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let [playground, docs] =
        files!["index.html", "docs.html"].map(|(name, text)| file(name, text.as_bytes()));
    let own = files![
        "api.js",
        "board.js",
        "docs.css",
        "docs.js",
        "editor.js",
        "examples.js",
        "icon.svg",
        "main.js",
        "paste.js",
        "puzzle.js",
        "share.js",
        "style.css",
        "theme.css",
        "ui.js",
        "verdict.js"
    ];
    let swagger = ["swagger-ui-bundle.js", "swagger-ui.css"].map(|name| (name, swagger_file(name)));
    let pages = Router::new()
        .route("/", playground)
        .route("/docs", docs)
        .route("/docs/", get(Redirect::permanent("../docs")));
    let assets = own.map(|(name, text)| (name, text.as_bytes())).into_iter().chain(swagger);
    assets.fold(pages, |router, (name, bytes)| {
        router.route(&format!("/assets/{name}"), file(name, bytes))
    })
}

fn swagger_file(name: &str) -> &'static [u8] {
    let found = utoipa_swagger_ui::serve(name, Arc::new(utoipa_swagger_ui::Config::default()))
        .ok()
        .flatten();
    match found.map(|file| file.bytes) {
        Some(std::borrow::Cow::Borrowed(bytes)) => bytes,
        _ => unreachable!("Swagger UI embeds {name}"),
    }
}

fn file<S: Clone + Send + Sync + 'static>(name: &str, bytes: &'static [u8]) -> MethodRouter<S> {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The names hold no version, so an upgrade must not meet files of the version before.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    get(async move || (headers, bytes).into_response())
}
