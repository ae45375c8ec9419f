//! The server under strain: queues, deadlines, memory, and clients that stall or leave.
//!
//! These tests follow the metrics, not the clock. The figures are in `benches/load.py`.
#![cfg(feature = "server")]

mod common;

use std::time::Duration;

use common::kakuro::{clued, planted};
use common::server::{BINARY, Connection, ENDLESS, Server, assert_problem, chequered, gzip};
use crossrun::kakuro::Puzzle;
use serde_json::json;

const BOARD: &str = r#"{"grid": ["*#*"]}"#;
const RUNNING: &str = r#"running{lane="long"}"#;
const QUEUED: &str = r#"queued{lane="long"}"#;
const RESERVED: &str = "memory_reserved_bytes";
const AN_HOUR: &str = "3600000";

/// Judge text that takes seconds: many boards of the hardest kind.
fn lattices(boards: usize) -> String {
    let (side, mut random) = (1000, fastrand::Rng::with_seed(1));
    let mut board = format!("{side} {side}\n");
    for row in 0..side {
        board.extend((0..side).map(|col| match (row + 2 * col) % 5 {
            0 => '#',
            _ if random.u8(..10) == 0 => 'o',
            _ => '*',
        }));
        board.push('\n');
    }
    board.repeat(boards)
}

fn sent(server: &Server, path: &str, body: impl AsRef<[u8]>) -> Connection {
    let mut connection = server.connect();
    connection.send("POST", path, &[], body);
    connection
}

#[test]
fn a_busy_server_queues_then_refuses_and_still_serves_small_requests() {
    let server = Server::start(&["--threads", "1", "--max-queue", "1"]);
    let slow = server.occupy();
    let large = chequered(1000);

    assert_problem(
        &server.post("/battleship?timeout_ms=20", &large),
        503,
        "overloaded",
        "in the queue",
    );
    let mut waiting = sent(&server, "/battleship", &large);
    server.await_metric(QUEUED, |jobs| jobs == 1.0);
    let refused = server.post("/battleship", &large);
    assert_problem(&refused, 503, "overloaded", "queue is full");
    assert_eq!(refused.header("retry-after"), Some("1"));
    assert_eq!(server.metric(r#"refusals_total{reason="queue_full"}"#), 1.0);
    assert_eq!(server.post("/battleship", BOARD).json()["count"], 2);
    assert_eq!(server.post("/battleship", chequered(130)).text(), "8450\n");
    assert_eq!(server.metric(QUEUED), 1.0);

    drop(slow);
    assert_eq!(waiting.response().text(), "500000\n");
    server.await_metric(RESERVED, |bytes| bytes == 0.0);
}

#[test]
fn work_stops_when_its_caller_leaves_whatever_it_sent_last() {
    let server = Server::start(&["--threads", "1"]);
    for last in ["", "\r\n", "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n"] {
        let mut running = server.occupy();
        let mut paused = server.connect();
        paused.send("GET", ENDLESS, &[], "");
        server.await_metric(QUEUED, |jobs| jobs == 1.0);
        paused.write(last);
        drop(paused);
        server.await_metric(QUEUED, |jobs| jobs == 0.0);
        running.write(last);
        drop(running);
        server.await_metric(RUNNING, |jobs| jobs == 0.0);
    }
    assert_eq!(server.metric(r#"refusals_total{reason="memory"}"#), 0.0);
}

#[test]
fn a_paused_job_goes_on_and_counts_its_pause_as_queue() {
    let server = Server::start(&["--threads", "1"]);
    let slow = server.occupy();
    let body = gzip(chequered(4).repeat(40_000));
    assert!(body.len() < 16 << 10);
    let mut paused = server.connect();
    paused.send("POST", "/battleship/batch", &[("Content-Encoding", "gzip")], body);
    server.await_metric(QUEUED, |jobs| jobs == 1.0);
    assert_eq!(server.post("/battleship", BOARD).json()["count"], 2);
    std::thread::sleep(Duration::from_millis(300));
    drop(slow);
    let batch = paused.response().json();
    assert_eq!((&batch["failed"], &batch["results"][39_999]["count"]), (&0.into(), &8.into()));
    let [queue, parse, solve, total] = ["queue_ms", "parse_ms", "solve_ms", "total_ms"]
        .map(|ms| batch["timing"][ms].as_f64().unwrap());
    assert!(queue >= 300.0 && queue + parse + solve <= total, "{}", batch["timing"]);
}

#[test]
fn a_small_request_does_not_wait_for_the_memory_of_a_large_one() {
    let server = Server::start(&["--threads", "4", "--memory", "256MiB"]);
    let _slow = sent(&server, "/battleship?timeout_ms=50000", lattices(30));
    server.await_metric(RESERVED, |bytes| bytes > 150e6);
    assert_eq!(server.post("/battleship", chequered(130)).text(), "8450\n");
    assert_eq!(server.metric(r#"phase_seconds_count{phase="solve"}"#), 1.0);
}

#[test]
fn a_burst_that_fits_its_time_is_served_whatever_the_size_of_its_boards() {
    for (side, memory) in [(50, "2GiB"), (750, "2GiB"), (300, "128MiB"), (750, "128MiB")] {
        let server = Server::start(&["--threads", "1", "--memory", memory]);
        let board = chequered(side);
        std::thread::scope(|scope| {
            for _ in 0..200 {
                scope.spawn(|| {
                    let reply = server.post("/battleship?timeout_ms=50000", &board);
                    assert_eq!(reply.text(), format!("{}\n", side * side / 2));
                });
            }
        });
    }
}

#[test]
fn jobs_that_each_need_nearly_all_the_memory_take_turns() {
    let server = Server::start(&["--memory", "64MiB", "--threads", "4"]);
    let board = chequered(1100);
    let connections: Vec<_> = (0..6).map(|_| sent(&server, "/battleship", &board)).collect();
    for mut connection in connections {
        assert_eq!(connection.response().text(), "605000\n");
    }
    server.await_metric(RESERVED, |bytes| bytes == 0.0);
}

#[test]
fn a_batch_keeps_its_answers_when_its_last_item_finds_no_memory() {
    let server = Server::start(&["--memory", "128MiB", "--threads", "2"]);
    let mut deaf = sent(&server, "/battleship?format=json", chequered(1400));
    assert_eq!(deaf.head().status, 200);
    let body = format!("1 3\n*#*\n{}", chequered(1500));
    let batch = server.post("/battleship/batch?timeout_ms=1000", body).json();
    assert_eq!(batch["results"][0]["count"], 2);
    assert_eq!(batch["results"][1]["error"]["code"], "overloaded");
}

#[test]
fn a_time_limit_is_cut_to_the_cap_and_a_batch_keeps_its_finished_items() {
    let server = Server::start(&["--max-timeout-ms", "500"]);
    let body = format!("1 3\n*#*\n{}", lattices(60));
    assert_problem(
        &server.post("/battleship?timeout_ms=3600000", &body),
        504,
        "deadline_exceeded",
        "case",
    );
    let batch = server.post("/battleship/batch", &body);
    let (first, last) = (&batch.text()[..100], &batch.text()[batch.body.len() - 400..]);
    assert!(first.contains(r#""count":2"#) && last.contains("deadline_exceeded"), "{first} {last}");
}

#[test]
fn what_could_never_fit_is_413() {
    let server = Server::start(&["--memory", "64MiB", "--threads", "4"]);
    assert_problem(
        &server.post("/battleship?format=json", chequered(2000)),
        413,
        "too_large",
        "--memory",
    );
    assert_problem(&server.post("/battleship", vec![b'*'; 20 << 20]), 413, "too_large", "--memory");
}

#[test]
fn a_search_that_could_never_fit_is_413_and_spoils_only_its_own_item() {
    let fill = planted(&mut fastrand::Rng::with_seed(1), 250, 0.1, 1);
    let loose = json!({"grid": Puzzle::new(250, clued(250, &fill)).unwrap()});
    let server = Server::start(&["--memory", "32MiB"]);
    assert_eq!(server.post("/kakuro?rules=repeats", loose.to_string()).status, 200);
    assert_problem(&server.post("/kakuro", loose.to_string()), 413, "too_large", "--memory");

    let batch = json!([loose, {"grid": ["?"]}, {"grid": ["/1 ."]}]);
    let results = server.post("/kakuro/batch", batch.to_string()).json()["results"].take();
    assert_eq!(results[0]["error"]["code"], "too_large");
    assert_eq!(results[1]["error"]["code"], "invalid_puzzle");
    assert_eq!(results[2]["status"], "solved");
}

#[test]
fn a_reply_holds_memory_until_it_is_taken_or_its_time_is_up() {
    let server = Server::start(&["--reply-timeout-ms", "1000"]);
    let mut deaf = sent(&server, "/battleship?format=json", chequered(1400));
    let length: usize = deaf.head().header("content-length").unwrap().parse().unwrap();
    assert!(server.metric(RESERVED) >= length as f64);
    server.await_metric(RESERVED, |bytes| bytes == 0.0);
    assert!(deaf.read_to_close() < length);
}

#[test]
fn a_client_that_does_not_read_makes_way_when_memory_is_short() {
    let server = Server::start(&["--memory", "112MiB", "--reply-timeout-ms", AN_HOUR]);
    let mut deaf = Vec::new();
    for _ in 0..5 {
        let mut connection = sent(&server, "/battleship?format=json", chequered(1000));
        assert_eq!(connection.head().status, 200);
        deaf.push(connection);
    }
}

#[test]
fn bodies_count_as_they_arrive_and_stalled_ones_make_way() {
    let server = Server::start(&["--memory", "64MiB", "--body-timeout-ms", AN_HOUR]);
    let (mut promiser, mut staller, large) =
        (server.connect(), server.connect(), chequered(800).repeat(6));
    promiser.send_head("POST", "/battleship", &[], 7 << 20);
    assert_eq!(server.post("/battleship", &large).status, 200);
    staller.send_head("POST", "/battleship", &[], 7 << 20);
    staller.write(vec![b'*'; 6 << 20]);
    server.await_metric(RESERVED, |bytes| bytes == f64::from(7 << 20));
    assert_eq!(server.post("/battleship", BOARD).status, 200);
    assert_eq!(server.post("/battleship", &large).status, 200);
    assert_problem(&staller.response(), 408, "request_timeout", "stalled");
}

#[test]
fn slow_headers_slow_bodies_and_idle_connections_time_out() {
    let start = |short: &str| {
        let limits = ["--header-timeout-ms", "--body-timeout-ms", "--idle-timeout-ms"];
        Server::start(
            &limits.map(|flag| [flag, if flag.contains(short) { "300" } else { AN_HOUR }]).concat(),
        )
    };
    let server = start("header");
    let (mut silent, mut slow) = (server.connect(), sent(&server, "/battleship", BOARD));
    assert_eq!(slow.response().status, 200);
    slow.write("POST /battleship HTTP/1.1\r\n");
    assert_eq!((silent.read_to_close(), slow.read_to_close()), (0, 0));

    let server = start("body");
    let mut slow = server.connect();
    slow.send_head("POST", "/battleship", &[], 10);
    assert_problem(&slow.response(), 408, "request_timeout", "--body-timeout-ms");

    let server = start("idle");
    let mut idle = sent(&server, "/battleship", BOARD);
    assert_eq!((idle.response().status, idle.read_to_close()), (200, 0));
}

#[test]
fn at_the_cap_on_connections_unused_ones_make_way() {
    let server = Server::start(&["--max-connections", "2", "--header-timeout-ms", AN_HOUR]);
    let unused = [server.connect(), server.connect()];
    assert_eq!(server.post("/battleship", BOARD).status, 200);
    let is_closed = |connection: &Connection| {
        connection.0.get_ref().set_read_timeout(Some(Duration::from_secs(1))).unwrap();
        matches!(connection.0.get_ref().peek(&mut [0]), Ok(0))
    };
    assert!(unused.iter().any(is_closed));
}

#[cfg(unix)]
#[test]
fn running_out_of_file_descriptors_is_survived() {
    let script = format!(
        r#"ulimit -n 32; exec "$0" --listen 127.0.0.1:0 --drain-ms 0 --header-timeout-ms {AN_HOUR}"#
    );
    let server = Server::spawn(std::process::Command::new("sh").args(["-c", &script, BINARY]));
    let unused: Vec<_> = (0..32).map(|_| server.connect()).collect();
    assert_eq!(server.post("/battleship", BOARD).json()["count"], 2);
    drop(unused);
    server.signal("TERM");
    assert!(server.wait().1.contains("cannot accept"));
}
