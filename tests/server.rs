//! The server as an operator meets it.
#![cfg(feature = "server")]

mod common;

use common::server::Server;

#[test]
fn it_answers() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/healthz").json()["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(server.post("/battleship", r#"{"grid": ["*#*"]}"#).json()["count"], 2);
    assert_eq!(server.get("/battleship").json()["code"], "method_not_allowed");
}
