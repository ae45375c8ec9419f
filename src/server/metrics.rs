//! Prometheus metrics. Every label comes from a fixed list.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::pool::{Pool, Refusal};
use crate::api::Timing;
use crate::problem::Problem;

const SECONDS: [f64; 14] =
    [1e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 60.0];

/// In the order of [`Refusal`].
const REASONS: [&str; 3] = ["queue_full", "queue_timeout", "memory"];

type Label = [(&'static str, &'static str); 1];

pub struct Metrics {
    requests: Family<[(&'static str, String); 2], Counter>,
    phases: Family<Label, Histogram>,
    refusals: Family<Label, Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let phases = Family::new_with_constructor((|| Histogram::new(SECONDS)) as fn() -> _);
        let refusals = Family::default();
        // A rate over a series that starts at its first event would miss that event.
        for reason in REASONS {
            refusals.get_or_create_owned(&[("reason", reason)]);
        }
        Self { requests: Family::default(), phases, refusals }
    }

    pub fn count(&self, route: &str, status: u16) {
        let labels = [("route", route.into()), ("status", status.to_string())];
        self.requests.get_or_create(&labels).inc();
    }

    pub fn time(&self, timing: &Timing) {
        for (phase, ms) in ["queue", "parse", "solve", "total"].into_iter().zip(timing.phases()) {
            self.phases.get_or_create(&[("phase", phase)]).observe(ms / 1e3);
        }
    }

    /// Counts a refusal that is about to be sent.
    pub fn refuse(&self, refusal: Refusal) -> Problem {
        self.refusals.get_or_create(&[("reason", REASONS[refusal as usize])]).inc();
        refusal.into()
    }

    /// The counts so far, with the present load.
    pub fn snapshot(&self, pool: &Pool, connections: usize) -> Registry {
        let mut registry = Registry::with_prefix("crossrun");
        registry.register("requests", "Replies, by route and status", self.requests.clone());
        registry.register("phase_seconds", "Time of answers, by phase", self.phases.clone());
        registry.register("refusals", "Refusals with 503, by reason", self.refusals.clone());
        let running = Family::<Label, Gauge>::default();
        let queued = Family::<Label, Gauge>::default();
        for (name, lane) in [("short", &pool.short), ("long", &pool.long)] {
            running.get_or_create(&[("lane", name)]).set(lane.threads.used() as i64);
            queued.get_or_create(&[("lane", name)]).set(lane.queue.used() as i64);
        }
        registry.register("running", "Requests on a solver thread, by lane", running);
        registry.register("queued", "Requests waiting for a solver thread, by lane", queued);
        for (name, help, value) in [
            ("memory_reserved_bytes", "Memory held for requests", pool.memory.used()),
            ("memory_budget_bytes", "The memory budget", pool.memory.budget),
            ("connections", "Open connections", connections),
        ] {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        registry
    }
}
