//! What an operator can set. Each flag is a `CROSSRUN_*` variable too.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use bytesize::ByteSize;
use sysinfo::{Pid, Process, ProcessesToUpdate, System};
use tracing::level_filters::LevelFilter;

use crate::read::Limits;

pub const MIB: usize = 1 << 20;
const LEAST_MEMORY: usize = 32 * MIB;
/// For Linux without `/proc`.
const MEMORY_IF_UNKNOWN: usize = 256 * MIB;

#[derive(clap::Args)]
#[command(mut_args = from_variable)]
pub struct Listen {
    /// The address to listen on. An IP address without a port takes it from PORT, or 8080
    #[arg(long, default_value = "127.0.0.1:8080")]
    listen: String,
}

impl Listen {
    pub fn address(&self) -> io::Result<SocketAddr> {
        let Ok(ip) = self.listen.parse::<IpAddr>() else {
            let found = self.listen.to_socket_addrs().ok().and_then(|all| all.min());
            let advice = "give an address such as 127.0.0.1:8080";
            return found.ok_or_else(|| {
                io::Error::other(format!("cannot listen on {:?}: {advice}", self.listen))
            });
        };
        let port =
            std::env::var("PORT").ok().filter(|port| !port.is_empty()).unwrap_or("8080".into());
        let bad = |_| io::Error::other(format!("PORT cannot be {port:?}: it takes 0 to 65535"));
        Ok(SocketAddr::new(ip, port.parse().map_err(bad)?))
    }
}

#[derive(clap::Args)]
#[command(mut_args = from_variable)]
pub struct Settings {
    #[command(flatten)]
    pub listen: Listen,
    /// The most cells in a grid
    #[arg(long, value_parser = count, default_value_t = Limits::default().max_cells)]
    pub max_cells: usize,
    /// The most puzzles in a body
    #[arg(long, value_parser = count, default_value_t = Limits::default().max_items)]
    pub max_items: usize,
    /// The largest body, after decompression
    #[arg(long, value_parser = size, default_value = "64MiB")]
    pub max_body: usize,
    /// The time limit of a request that sets none
    #[arg(long = "timeout-ms", value_parser = time, default_value = "10000")]
    pub timeout: Duration,
    /// The longest time limit; a longer one is cut to this
    #[arg(long = "max-timeout-ms", value_parser = time, default_value = "50000")]
    pub max_timeout: Duration,
    /// How many long solves run at once [default: the CPUs that it may use]
    #[arg(long, value_parser = count)]
    pub threads: Option<usize>,
    /// How many long solves may wait [default: as many as there is time and memory for]
    #[arg(long)]
    pub max_queue: Option<u32>,
    /// The memory budget of the process, such as 512MiB [default: follows the container's limit]
    #[arg(long, value_parser = memory)]
    pub memory: Option<usize>,
    /// The most open connections [default: 2 for each MiB of the memory budget]
    #[arg(long, value_parser = count)]
    pub max_connections: Option<usize>,
    /// How long a client may take to send its headers
    #[arg(long = "header-timeout-ms", value_parser = time, default_value = "10000")]
    pub header_timeout: Duration,
    /// How long a client may take to send its body
    #[arg(long = "body-timeout-ms", value_parser = time, default_value = "30000")]
    pub body_timeout: Duration,
    /// How long a client may take to read its reply
    #[arg(long = "reply-timeout-ms", value_parser = time, default_value = "30000")]
    pub reply_timeout: Duration,
    /// How long a connection is kept between requests
    #[arg(long = "idle-timeout-ms", value_parser = time, default_value = "75000")]
    pub idle_timeout: Duration,
    /// How long new requests are still served after SIGTERM, while /readyz says 503
    #[arg(long = "drain-ms", value_parser = time_or_zero, default_value = "2000")]
    pub drain: Duration,
    /// How long requests in flight then have to finish
    #[arg(long = "shutdown-timeout-ms", value_parser = time_or_zero, default_value = "52000")]
    pub shutdown_timeout: Duration,
    /// The origins whose pages may call the API, comma-separated, or * [default: none]
    #[arg(long, value_parser = origin, value_delimiter = ',')]
    pub cors_origins: Vec<HeaderValue>,
    /// off, error, warn, info, or debug for a line on every request
    #[arg(long, default_value = "info")]
    pub log_level: LevelFilter,
    /// The form of the log, on standard error
    #[arg(long, default_value = "text")]
    pub log_format: LogFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub fn default_memory(threads: usize) -> usize {
    // More than a GiB a thread would only hold a longer queue.
    let useful = threads.max(2).saturating_mul(1024 * MIB);
    memory_on_offer().unwrap_or(MEMORY_IF_UNKNOWN).clamp(LEAST_MEMORY, useful)
}

/// Half of the machine's memory, or less if the process's cgroup has a limit. A tenth of that limit
/// is left to the kernel, which charges socket buffers to it.
fn memory_on_offer() -> Option<usize> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let pid = Pid::from_u32(std::process::id());
    system.refresh_processes(ProcessesToUpdate::Some(&[pid]), false);
    let cgroup = system.process(pid).and_then(Process::cgroup_limits);
    let half = system.total_memory() / 2;
    let offer = cgroup.map_or(half, |limits| half.min(limits.total_memory / 10 * 9));
    (offer > 0).then_some(offer as usize)
}

/// Lets `CROSSRUN_MAX_BODY` stand for `--max-body`, and so on.
fn from_variable(flag: clap::Arg) -> clap::Arg {
    let name = flag.get_long().unwrap_or_default().to_uppercase().replace('-', "_");
    flag.env(format!("CROSSRUN_{name}"))
}

fn count(text: &str) -> Result<usize, &'static str> {
    let count = text.parse::<u32>().ok().filter(|&count| count > 0);
    count.map(|count| count as usize).ok_or("it takes a whole number, from 1 to 4294967295")
}

fn time(text: &str) -> Result<Duration, &'static str> {
    count(text).map(|ms| Duration::from_millis(ms as u64))
}

fn time_or_zero(text: &str) -> Result<Duration, &'static str> {
    if text == "0" { Ok(Duration::ZERO) } else { time(text) }
}

/// Units are those of Kubernetes: M and MB are 10^6, Mi and MiB are 2^20.
fn size(text: &str) -> Result<usize, &'static str> {
    match text.parse() {
        Ok(ByteSize(bytes @ 1..bytesize::TIB)) => Ok(bytes as usize),
        _ => Err("it takes a size such as 65536, 256MB or 1.5GiB"),
    }
}

fn memory(text: &str) -> Result<usize, &'static str> {
    Some(size(text)?).filter(|&bytes| bytes >= LEAST_MEMORY).ok_or("it takes 32MiB or more")
}

/// An origin as a browser sends it. An empty value, as a template leaves it, names none.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim().trim_end_matches('/').to_lowercase();
    let default_port = if text.starts_with("https:") { ":443" } else { ":80" };
    let origin = text.trim_end_matches(default_port);
    let is_origin =
        |uri: Uri| uri.scheme().is_some() && uri.path() == "/" && !origin.contains(['*', '?']);
    match origin.parse() {
        Ok(value) if matches!(origin, "" | "*") || origin.parse().is_ok_and(is_origin) => Ok(value),
        _ => Err("it takes origins such as https://example.com, or *"),
    }
}
