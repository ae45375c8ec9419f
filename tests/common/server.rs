//! The real binary on a free port, and just enough of an HTTP client to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_crossrun");
/// A small request whose work outlasts any test.
pub const ENDLESS: &str =
    "/kakuro/generate?format=text&count=5000&rows=40&cols=40&level=expert&seed=1&timeout_ms=50000";

/// A running server, which is killed on drop.
pub struct Server {
    pub address: SocketAddr,
    child: Child,
    log: Option<JoinHandle<String>>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(Command::new(BINARY).args(["serve", "--listen", "127.0.0.1:0"]).args(flags))
    }

    /// Runs a command that starts a server, and waits for its address.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stderr, mut log) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        while !log.contains("listening on http://") {
            assert!(stderr.read_line(&mut log).unwrap() > 0, "the server did not start: {log}");
        }
        let (_, rest) = log.split_once("listening on http://").unwrap();
        let address = rest.split([' ', '"', '\n']).next().unwrap().parse().unwrap();
        let log = std::thread::spawn(move || {
            stderr.read_to_string(&mut log).unwrap();
            log
        });
        Self { address, child, log: Some(log) }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn get(&self, path: &str) -> Response {
        self.request("GET", path, &[], "")
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Response {
        self.request("POST", path, &[], body)
    }

    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Response {
        let mut connection = self.connect();
        connection.send(method, path, headers, body);
        connection.response()
    }

    pub fn connect(&self) -> Connection {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        Connection(BufReader::new(stream))
    }

    /// The value of a series of `/metrics`, named without its prefix.
    pub fn metric(&self, series: &str) -> f64 {
        let (metrics, start) = (self.get("/metrics"), format!("crossrun_{series} "));
        let value = metrics.text().lines().find_map(|line| line.strip_prefix(&start));
        value.unwrap_or_else(|| panic!("there is no series {series}")).parse().unwrap()
    }

    /// Waits until a series has a value that `suits`.
    pub fn await_metric(&self, series: &str, suits: impl Fn(f64) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !suits(self.metric(series)) {
            assert!(Instant::now() < deadline, "{series} stays at {}", self.metric(series));
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Keeps a thread of the long lane busy until the connection is dropped.
    pub fn occupy(&self) -> Connection {
        let mut connection = self.connect();
        connection.send("GET", ENDLESS, &[], "");
        self.await_metric(r#"running{lane="long"}"#, |jobs| jobs == 1.0);
        connection
    }

    /// Sends a signal such as `TERM`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.pid());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the end, and gives the exit status and the log.
    pub fn wait(mut self) -> (ExitStatus, String) {
        (self.child.wait().unwrap(), self.log.take().unwrap().join().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A connection that is kept alive.
pub struct Connection(pub BufReader<TcpStream>);

impl Connection {
    pub fn send(
        &mut self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) {
        let head = head(method, path, headers, body.as_ref().len());
        self.write([head.as_bytes(), body.as_ref()].concat());
    }

    /// Promises a body of `length` bytes.
    pub fn send_head(&mut self, method: &str, path: &str, headers: &[(&str, &str)], length: usize) {
        self.write(head(method, path, headers, length));
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    /// The next response, without its body.
    pub fn head(&mut self) -> Response {
        let mut lines =
            (&mut self.0).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let status = lines.next().expect("the server answers")[9..12].parse().unwrap();
        let header = |line: String| {
            let (name, value) = line.split_once(':').unwrap();
            (name.to_lowercase(), value.trim().to_owned())
        };
        Response { status, headers: lines.map(header).collect(), body: Vec::new() }
    }

    pub fn response(&mut self) -> Response {
        let mut response = self.head();
        let length = response.header("content-length").map_or(0, |length| length.parse().unwrap());
        response.body.resize(length, 0);
        self.0.read_exact(&mut response.body).unwrap();
        response
    }

    /// Reads until the server closes the connection, and counts the bytes.
    pub fn read_to_close(&mut self) -> usize {
        let mut rest = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut rest) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        rest.len()
    }
}

fn head(method: &str, path: &str, headers: &[(&str, &str)], length: usize) -> String {
    let lines: String =
        headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    format!("{method} {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n{lines}\r\n")
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Response {
    /// The first header of that name.
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.body).unwrap()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.body)
            .unwrap_or_else(|error| panic!("{error}: {}", self.text()))
    }
}

/// Checks that `response` is the problem with this status and code, and that it mentions `words`.
#[track_caller]
pub fn assert_problem(response: &Response, status: u16, code: &str, words: &str) {
    assert_eq!((response.status, response.json()["code"].as_str()), (status, Some(code)));
    assert_eq!(response.header("content-type"), Some("application/problem+json"));
    assert!(response.text().contains(words), "{}", response.text());
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// A board as judge text on which every other cell takes a ship: easy, with the longest reply.
pub fn chequered(side: usize) -> String {
    let rows = format!("{}\n{}\n", "*#".repeat(side / 2), "#*".repeat(side / 2));
    format!("{side} {side}\n{}", rows.repeat(side / 2))
}
