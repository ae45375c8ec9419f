//! The least that axum can do for a request: the yardstick for crossrun's `/healthz`.
//! It takes the address as its last argument, so it starts like `crossrun serve --listen ADDRESS`.

use axum::{Router, routing::get, serve::ListenerExt};
use tokio::net::TcpListener;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let address = std::env::args().next_back().unwrap_or_default();
    let listener = TcpListener::bind(address).await?.tap_io(|stream| {
        let _ = stream.set_nodelay(true);
    });
    axum::serve(listener, Router::new().route("/healthz", get(async || "ok"))).await
}
