//! Prometheus metrics. Every label comes from a fixed list.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::memory::Memory;
use crate::api::Timing;

const SECONDS: [f64; 14] =
    [1e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 60.0];

type Label = [(&'static str, &'static str); 1];

#[derive(Clone, Debug, PartialEq, Eq, Hash, prometheus_client::encoding::EncodeLabelSet)]
struct Reply {
    route: &'static str,
    status: u16,
}

pub struct Metrics {
    requests: Family<Reply, Counter>,
    phases: Family<Label, Histogram, fn() -> Histogram>,
    refusals: Family<Label, Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let phases = Family::new_with_constructor((|| Histogram::new(SECONDS)) as fn() -> _);
        let metrics = Self { requests: Family::default(), phases, refusals: Family::default() };
        // A rate over a series that starts at its first event would miss that event.
        for reason in ["queue_full", "queue_timeout", "memory"] {
            metrics.refusals.get_or_create_owned(&[("reason", reason)]);
        }
        metrics
    }

    pub fn count(&self, route: &'static str, status: u16) {
        self.requests.get_or_create(&Reply { route, status }).inc();
    }

    pub fn time(&self, timing: &Timing) {
        for (phase, ms) in timing.phases() {
            self.phases.get_or_create(&[("phase", phase)]).observe(ms / 1e3);
        }
    }

    pub fn refuse(&self, reason: &'static str) {
        self.refusals.get_or_create(&[("reason", reason)]).inc();
    }

    /// Each of `lanes` is its name, its running jobs and its waiting jobs.
    pub fn report(
        &self,
        lanes: [(&'static str, (usize, usize)); 3],
        memory: &Memory,
        connections: usize,
    ) -> String {
        let mut registry = Registry::with_prefix("crossrun");
        registry.register("requests", "Replies, by route and status", self.requests.clone());
        registry.register(
            "phase_seconds",
            "Time of answered requests, by phase",
            self.phases.clone(),
        );
        registry.register(
            "refusals",
            "Requests refused with 503, by reason",
            self.refusals.clone(),
        );
        let (running, queued) = <(Family<Label, Gauge>, Family<Label, Gauge>)>::default();
        for (lane, load) in lanes {
            running.get_or_create(&[("lane", lane)]).set(load.0 as i64);
            queued.get_or_create(&[("lane", lane)]).set(load.1 as i64);
        }
        registry.register("running", "Requests on a solver thread, by lane", running);
        registry.register("queued", "Requests waiting for a solver thread, by lane", queued);
        for (name, help, value) in [
            ("memory_reserved_bytes", "Memory held for bodies, solves and replies", memory.used()),
            ("memory_budget_bytes", "The memory budget", memory.budget),
            ("connections", "Open connections", connections),
        ] {
            let gauge = <Gauge>::default();
            gauge.set(value as i64);
            registry.register(name, help, gauge);
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry)
            .expect("a String takes any write");
        text
    }
}
