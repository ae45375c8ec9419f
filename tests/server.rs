//! The server as an operator meets it: settings, headers, gzip, logs, metrics and shutdown.
#![cfg(feature = "server")]

mod common;

use std::io::Read;
use std::net::TcpListener;
use std::process::Command;

use common::server::{BINARY, Server, assert_problem, chequered, gzip};
use serde_json::Value;

const BOARD: &str = r#"{"grid": ["*#*"]}"#;
const GZIP: (&str, &str) = ("Content-Encoding", "gzip");

#[test]
fn a_bad_setting_or_a_port_in_use_gives_one_line() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    for (variable, value, words) in [
        ("CROSSRUN_LISTEN", &*address, "in use"),
        ("CROSSRUN_LISTEN", "8080", "such as 127.0.0.1:8080"),
        ("CROSSRUN_THREADS", "0", "--threads"),
        ("CROSSRUN_MEMORY", "256", "32MiB or more"),
        ("CROSSRUN_MAX_BODY", "lots", "--max-body"),
        ("CROSSRUN_LOG_FORMAT", "xml", "text, json"),
        ("CROSSRUN_CORS_ORIGINS", "example.com", "https://example.com"),
    ] {
        let output = Command::new(BINARY)
            .env("CROSSRUN_LISTEN", &address)
            .env(variable, value)
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_memory_budget_takes_fractions_and_by_default_half_of_the_machine_at_most() {
    let budget = |flags: &[&str]| Server::start(flags).metric("memory_budget_bytes");
    assert_eq!(budget(&["--memory", "1.5Gi"]), f64::from(3 << 29));
    let mut machine = sysinfo::System::new().unwrap();
    machine.refresh_memory();
    assert!(budget(&["--threads", "4096"]) <= machine.total_memory() as f64 / 2.0);
}

#[cfg(target_os = "linux")]
#[test]
fn huge_pages_stay_off_where_they_were_switched_off_or_the_budget_is_small() {
    for (variable, value) in [("MIMALLOC_ALLOW_THP", "0"), ("CROSSRUN_MEMORY", "256MiB")] {
        let mut command = Command::new(BINARY);
        let server = Server::spawn(command.args(["--listen", "127.0.0.1:0"]).env(variable, value));
        assert_eq!(server.post("/battleship", chequered(1000)).status, 200);
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
        assert!(!status.contains("THP_enabled:\t1"), "{variable}");
    }
}

#[test]
fn a_bad_option_is_named_and_its_echo_is_short() {
    let server = Server::start(&[]);
    let long = format!("rules={}", "x".repeat(9000));
    for (query, words) in [
        ("rules=classic&rules=repeats", "the option rules is given twice"),
        ("rules=classic&timeout_ms=1&timeout_ms=2", "the option timeout_ms is given twice"),
        ("rules=classic&timeout_ms=soon", "the option timeout_ms has a bad value"),
        ("rules=classic&timeout_ms=", "the option `timeout_ms` is empty"),
        ("rules=classic&sea=x", "unknown option `sea`"),
        ("", "the option rules is required"),
        (&long, "the option rules has a bad value"),
    ] {
        let reply = server.post(&format!("/kakuro/check?{query}"), "{}");
        assert_problem(&reply, 400, "invalid_option", words);
        assert!(reply.body.len() < 400);
    }
}

#[test]
fn only_the_files_of_the_pages_are_assets() {
    let server = Server::start(&[]);
    for path in ["/", "/docs", "/assets/icon.svg", "/assets/swagger-ui.css"] {
        assert!(server.get(path).header("content-security-policy").is_some(), "{path}");
    }
    for path in ["/assets/../Cargo.toml", "/assets/swagger-initializer.js"] {
        assert_problem(&server.get(path), 404, "not_found", "no file");
    }
}

#[test]
fn an_address_without_a_port_takes_it_from_port_alone() {
    let variables = [("CROSSRUN_LISTEN", "127.0.0.1"), ("CROSSRUN_PORT", "tcp://127.0.0.1:80")];
    let server = Server::spawn(Command::new(BINARY).envs(variables).env("PORT", "0"));
    let port = server.address.port().to_string();
    assert_ne!(port, "8080");
    let check = || {
        Command::new(BINARY).arg("healthcheck").envs(variables).env("PORT", &port).output().unwrap()
    };
    assert_eq!(check().status.code(), Some(0));
    drop(server);
    assert_eq!(check().status.code(), Some(1));
}

#[test]
fn the_accept_header_chooses_and_the_default_wins_a_tie() {
    let server = Server::start(&[]);
    let (json, text) = ("application/json", "text/plain; charset=utf-8");
    for (accept, for_json, for_text) in [
        ("text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,*/*;q=0.8", json, text),
        ("application/json, text/plain, */*", json, text),
        ("text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2", json, text),
        ("Application/JSON; charset=utf-8", json, json),
        ("text/*", text, text),
        ("*/*, application/json;q=0", text, text),
        ("image/*;q=0.5, application/json;q=0.6", json, json),
        ("application/json, text/plain;q=0.1", json, json),
        ("text/html", "application/problem+json", "application/problem+json"),
    ] {
        for (body, expected) in [(BOARD, for_json), ("1 3\n*#*\n", for_text)] {
            let reply = server.request("POST", "/battleship", &[("Accept", accept)], body);
            assert_eq!(reply.header("content-type"), Some(expected), "{accept}");
        }
    }
}

#[test]
fn gzip_works_both_ways_and_the_limit_is_on_the_plain_size() {
    let board = chequered(100);
    let server = Server::start(&["--max-body", &board.len().to_string()]);
    let post =
        |headers: &[_], body| server.request("POST", "/battleship?format=json", headers, body);
    let reply = post(&[GZIP, ("Accept-Encoding", "br, gzip")], gzip(&board));
    assert_eq!(reply.header("content-encoding"), Some("gzip"));
    let mut text = String::new();
    flate2::read::GzDecoder::new(&reply.body[..]).read_to_string(&mut text).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["count"], 5000);
    assert_eq!(
        post(&[("Accept-Encoding", "gzip;q=0, *")], board.clone().into()).json()["count"],
        5000
    );

    assert_problem(&post(&[GZIP], gzip(format!("{board}\n"))), 413, "too_large", "--max-body");
    assert_problem(&post(&[GZIP], BOARD.into()), 400, "malformed_body", "not gzip");
    assert_problem(&post(&[GZIP], gzip(&board)[..40].into()), 400, "malformed_body", "not gzip");
    assert_problem(
        &post(&[("Content-Encoding", "br")], BOARD.into()),
        415,
        "unsupported_media_type",
        "`br`",
    );
}

#[test]
fn chunked_bodies_are_read_up_to_the_limit() {
    let server = Server::start(&["--max-body", "2000"]);
    let post = |chunks| {
        let mut connection = server.connect();
        connection
            .write("POST /battleship HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n");
        connection.write("4\r\n*#*\n\r\n".repeat(chunks) + "0\r\n\r\n");
        connection.response()
    };
    assert_eq!(post(500).text(), "2\n");
    assert_problem(&post(501), 413, "too_large", "2000 bytes");
}

#[test]
fn a_refusal_reaches_a_client_that_is_still_sending() {
    let (server, body) = (Server::start(&["--max-body", "1MB"]), vec![b'*'; 30 << 20]);
    for (path, status) in [("/battleship", 413), ("/nowhere", 404), ("/kakuro?a=1", 400)] {
        let reply = server.post(path, &body);
        assert_eq!((reply.status, reply.header("connection")), (status, Some("close")));
    }
    let mut polite = server.connect();
    polite.send_head("POST", "/battleship", &[("Expect", "100-continue")], body.len());
    assert_eq!(polite.response().status, 413);
}

#[test]
fn a_connection_outlives_bad_requests() {
    let server = Server::start(&[]);
    let mut connection = server.connect();
    for (path, body, status) in [
        ("/battleship?a=1", BOARD, 400),
        ("/battleship", "{", 400),
        ("/nowhere", "", 404),
        ("/battleship", BOARD, 200),
    ] {
        connection.send("POST", path, &[], body);
        assert_eq!(connection.response().status, status);
    }
}

#[test]
fn cors_is_off_unless_origins_are_set() {
    let allowed = |server: &Server, method, origin| {
        let headers = [("Origin", origin), ("Access-Control-Request-Method", "POST")];
        let reply = server.request(method, "/battleship", &headers, "");
        reply.header("access-control-allow-origin").map(String::from)
    };
    let closed = Server::start(&[]);
    let open = Server::start(&["--cors-origins", "https://a.example, https://b.example:443/"]);
    for method in ["OPTIONS", "POST"] {
        assert_eq!(allowed(&closed, method, "https://b.example"), None);
        assert_eq!(allowed(&open, method, "https://b.example").unwrap(), "https://b.example");
        assert_eq!(allowed(&open, method, "https://c.example"), None);
    }
    let origin = [("Origin", "https://a.example")];
    let reply = open.request("GET", "/kakuro/generate?format=svg", &origin, "");
    let exposed = reply.header("access-control-expose-headers").unwrap();
    for name in ["crossrun-seed", "server-timing", "x-request-id"] {
        assert!(reply.header(name).is_some() && exposed.contains(name), "{name}");
    }
}

#[test]
fn metrics_count_under_a_bounded_set_of_labels() {
    let server = Server::start(&[]);
    for path in ["/battleship", "/battleship?format=text", "/kakuro", "/a", "/b"] {
        server.post(path, BOARD);
    }
    assert_eq!(server.metric(r#"requests_total{route="/battleship",status="200"}"#), 2.0);
    assert_eq!(server.metric(r#"requests_total{route="/kakuro",status="422"}"#), 1.0);
    assert_eq!(server.metric(r#"requests_total{route="other",status="404"}"#), 2.0);
    assert_eq!(server.metric(r#"phase_seconds_count{phase="solve"}"#), 2.0);

    assert!(server.get("/metrics").text().contains("# TYPE crossrun_requests_total counter"));
    let open = server.request("GET", "/metrics", &[("Accept", "application/openmetrics-text")], "");
    assert!(open.text().contains("# TYPE crossrun_requests counter"));
    assert!(open.text().ends_with("# EOF\n"));
}

#[cfg(unix)]
#[test]
fn the_log_has_request_ids_and_no_puzzles() {
    let server = Server::start(&["--log-format", "json", "--drain-ms", "0"]);
    let id = |given, body| {
        let reply = server.request("POST", "/kakuro", &[("X-Request-Id", given)], body);
        reply.header("x-request-id").unwrap().to_owned()
    };
    assert_eq!(id("order-7", r##"{"grid": ["# secret"]}"##), "order-7");
    let made = [id("<b> \"", r#"{"grid": ["\\3 . ."]}"#), id("", r#"{"grid": ["\\3 . ."]}"#)];
    assert!(made[0] != made[1] && made.iter().all(|id| id.len() == 16), "{made:?}");
    server.request(&"M".repeat(3000), "/", &[], "");
    server.signal("TERM");
    let (_, log) = server.wait();
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let requests: Vec<_> = lines.filter(|line| line["message"] == "request").collect();
    assert_eq!(requests.len(), 2, "{log}");
    assert_eq!(requests[1]["method"], "M".repeat(16));
    assert_eq!((&requests[0]["id"], &requests[0]["status"]), (&"order-7".into(), &422.into()));
    assert_eq!(requests[0]["code"], "invalid_puzzle");
    assert!(!log.contains("secret"), "{log}");
}

#[cfg(unix)]
#[test]
fn the_trace_id_follows_a_request_onto_the_pool() {
    let server = Server::start(&["--log-level", "debug", "--drain-ms", "0"]);
    let trace_id = "4bf92f3577b34da6a3ce929d0e0e4736";
    let parent = format!("00-{trace_id}-00f067aa0ba902b7-01");
    let headers = [("Traceparent", &*parent), GZIP];
    assert_eq!(server.request("POST", "/battleship", &headers, gzip(chequered(1000))).status, 200);
    server.signal("TERM");
    let (_, log) = server.wait();
    for words in ["moving to the long lane", "status=200"] {
        assert!(log.lines().any(|line| line.contains(words) && line.contains(trace_id)), "{log}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_lets_requests_in_flight_finish() {
    for signal in ["TERM", "INT"] {
        let server = Server::start(&["--drain-ms", "1000"]);
        let (mut idle, mut busy) = (server.connect(), server.connect());
        idle.send("GET", "/readyz", &[], "");
        assert_eq!(idle.response().status, 200);
        busy.send_head("POST", "/battleship", &[], BOARD.len());
        server.signal(signal);
        while server.get("/readyz").status != 503 {}
        assert_eq!(server.post("/battleship", BOARD).status, 200);
        // The port closes first, and then the idle connection.
        assert_eq!(idle.read_to_close(), 0);
        busy.write(BOARD);
        let reply = busy.response();
        assert_eq!(
            (&reply.json()["count"], reply.header("connection")),
            (&2.into(), Some("close"))
        );
        assert_eq!(server.wait().0.code(), Some(0));
    }
}

#[cfg(unix)]
#[test]
fn a_stalled_client_cannot_hold_up_the_exit() {
    let server = Server::start(&[
        "--drain-ms",
        "0",
        "--shutdown-timeout-ms",
        "100",
        "--body-timeout-ms",
        "3600000",
    ]);
    let mut stalled = server.connect();
    stalled.send_head("POST", "/battleship", &[("Expect", "100-continue")], 10);
    assert_eq!(stalled.head().status, 100);
    server.signal("TERM");
    let (status, log) = server.wait();
    assert!(status.success() && log.contains("without waiting"), "{log}");
}
