"""The `load` and `overload` suites: deadlines, fairness and memory on a busy server."""

import gzip
import json
import os
import socket
import time
import zlib
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import numpy as np
from numpy.random import default_rng

import families
from graphs import fills_found, ships_placed
from product import Server, serving
from puzzles import require
from report import Run, figure, row, table

SIDE = 2048


def board(family: str, size: int) -> bytes:
    return families.BATTLESHIP[family](size, default_rng(0)).json()


def exchange(server: Server, target: str, body: bytes | None, **headers: str) -> tuple[int, bytes]:
    """One request on a connection of its own; without a body it is GET."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as link:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        link.request("GET" if body is None else "POST", target, body, named)
        reply = link.getresponse()
        return reply.status, reply.read()


def opened(server: Server, body: bytes, sent: int | None = None) -> socket.socket:
    """A connection that has sent a request for `body`, or only its first `sent` bytes."""
    link = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    head = b"POST /battleship HTTP/1.1\r\nhost: bench\r\ncontent-length: %d\r\n\r\n" % len(body)
    with suppress(ConnectionError):
        link.sendall((head + body)[:sent])
    return link


def metric(server: Server, name: str) -> float:
    """The sum of a metric over its labels."""
    lines = exchange(server, "/metrics", None)[1].decode().splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(f"crossrun_{name}"))


def resident_mb(server: Server) -> float:
    pages = int(Path(f"/proc/{server.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_ms(server: Server) -> float:
    user, system = Path(f"/proc/{server.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) * 1e3 / os.sysconf("SC_CLK_TCK")


def lateness(server: Server, target: str, body: bytes, limit: int) -> float:
    """From the deadline to the 504. Sending the body counts against the server."""
    reply = server.post(f"{target}?timeout_ms={limit}", body)
    require(reply.status == 504, f"{target} runs out of {limit} ms, not {reply.status}")
    return reply.wall_ms - limit


def small_beside(server: Server, target: str, bodies: list[bytes]) -> tuple[float, Counter[int]]:
    """The p95 of a small request while `bodies` are being solved, and how those ended."""
    small, times = board("thirds", 50), []
    with ThreadPoolExecutor(len(bodies)) as pool:
        others = [pool.submit(exchange, server, target, body) for body in bodies]
        while not all(other.done() for other in others):
            reply = server.post("/battleship", small)
            require(reply.status == 200, "the small request is answered")
            times.append(reply.wall_ms)
            time.sleep(0.002)
    return float(np.percentile(times, 95)), Counter(other.result()[0] for other in others)


def suite(run: Run) -> None:
    table("Under load", f"Default settings. Large is {SIDE} x {SIDE}.", ["measure", "value"])
    hardest = board("lattice", SIDE)
    with serving(run.binary) as server:
        row("memory at the start, MB", resident_mb(server))
        late = max(lateness(server, "/battleship", hardest, 30) for _ in range(10))
        row("latest of ten 504s after a 30 ms deadline, large `lattice`, ms late", late)

        links = [opened(server, hardest) for _ in range(8)]
        time.sleep(0.1)
        require(metric(server, "running") > 0, "the server is at work")
        for link in links:
            link.close()
        left = time.perf_counter()
        while metric(server, "running") + metric(server, "queued") > 0:
            time.sleep(0.001)
        row("from eight callers leaving to idle, ms", (time.perf_counter() - left) * 1e3)
        before = cpu_ms(server)
        time.sleep(0.3)
        row("CPU used in the next 300 ms, ms", f"{cpu_ms(server) - before:.0f}")

        p95, statuses = small_beside(server, "/battleship?format=text", [hardest] * 8)
        require(statuses == {200: 8}, f"all eight are answered, not {statuses}")
        row("p95 of a 50 x 50 board beside eight large `lattice` boards, ms", p95)
        search = families.CLASSIC["moved"](60, default_rng(0)).json()
        target = "/kakuro?rules=classic&include=forced&timeout_ms=1000"
        p95, _ = small_beside(server, target, [search] * 64)
        row("the same beside 64 searches on 60 x 60 Kakuros, ms", p95)


@dataclass
class Known:
    """A request whose answer has been checked on a quiet server."""

    target: str
    body: bytes
    checksum: int
    total_ms: float

    def outcome(self, server: Server) -> str:
        status, reply = exchange(server, self.target, self.body)
        if status != 200:
            return refusal(status, reply, 408, 503, 504)
        require(checksum(reply) == self.checksum, f"{self.target} gives the same answer")
        return "right answer"


def checksum(reply: bytes) -> int:
    return zlib.crc32(memoryview(reply)[: reply.rindex(b'"timing"')])


def refusal(status: int, reply: bytes, *allowed: int) -> str:
    require(status in allowed, f"one of {allowed}, not {status} {reply[:300]!r}")
    return f"{status} `{json.loads(reply)['code']}`"


def known_mix(server: Server) -> list[Known]:
    """One round of requests: three large, two of the judges' size and two tiny."""
    mix = []
    for family, size in ("lattice", SIDE), ("icebergs", SIDE), ("thirds", 50), ("thirds", 4):
        made = families.BATTLESHIP[family](size, default_rng(0))
        reply = server.post("/battleship", made.json())
        ships_placed(made, reply)
        mix.append(("/battleship", made.json(), reply))
    kakuros = [families.REPEATS["newspaper"](size, default_rng(0)) for size in (1000, 100)]
    for puzzle in *kakuros, families.NEWSPAPER:
        reply = server.post("/kakuro?rules=repeats", puzzle.json())
        require(fills_found(puzzle, reply), "the Kakuro is solved")
        mix.append(("/kakuro?rules=repeats", puzzle.json(), reply))
    return [
        Known(target, body, checksum(reply.body), reply.server_timing["total"])
        for target, body, reply in mix
    ]


def nuisances(server: Server, large: bytes) -> list[Callable[[], str]]:
    def stall(sent: int | None) -> str:
        with opened(server, large, sent):
            time.sleep(5)
        return "stalled for 5 s"

    def too_large(body: bytes, coding: str) -> str:
        reply = exchange(server, "/battleship", body, content_encoding=coding)
        return refusal(*reply, 413, 503, 504)

    oversized = b"*" * (65 << 20)
    return [
        *(partial(stall, sent) for sent in (20, len(large) // 2, None)),
        partial(too_large, oversized, "identity"),
        partial(too_large, gzip.compress(oversized) * 8, "gzip"),
    ]


def flood(server: Server, mix: list[Known], seconds: int) -> dict[str, str | float]:
    """Starts rounds at ten times the rate that the cores could solve, whatever comes back."""
    rounds_a_second = 10 * len(os.sched_getaffinity(0)) * 1e3 / sum(each.total_ms for each in mix)
    troubles, slowest_health = nuisances(server, mix[1].body), 0.0
    jobs: list[Future[str]] = []
    with ThreadPoolExecutor(2000) as pool:
        started, rounds, second = time.perf_counter(), 0, 0
        while (now := time.perf_counter() - started) < seconds:
            require(exchange(server, "/healthz", None)[0] == 200, "/healthz answers")
            slowest_health = max(slowest_health, time.perf_counter() - started - now)
            while rounds < now * rounds_a_second:
                jobs += [pool.submit(each.outcome, server) for each in mix]
                rounds += 1
            if second <= now:
                jobs += map(pool.submit, troubles)
                second += 1
            time.sleep(0.02)
    outcomes = Counter(job.result() for job in jobs)
    time.sleep(8)
    return {
        "rounds a second": rounds_a_second,
        **{outcome: f"{count:,}" for outcome, count in sorted(outcomes.items())},
        "slowest `/healthz`, ms": slowest_health * 1e3,
        "peak memory, MB": server.peak_bytes() / 1e6,
        "memory 8 s afterwards, MB": resident_mb(server),
    }


def overload(run: Run, *flags: str) -> None:
    seconds = 5 if run.quick else 60
    with serving(run.binary) as server:
        mix = known_mix(server)
    with serving(run.binary, *flags) as server:
        budget = metric(server, "memory_budget_bytes")
        method = (
            f"{seconds} s at ten times its capacity. A round is {len(mix)} puzzles from 4 x 4 to "
            f"{SIDE} x {SIDE}. Each second adds three stalled clients, a body of 65 MiB and a gzip "
            "body that inflates to 520 MiB."
        )
        table(f"Overload, with a budget of {figure(budget / 1e6)} MB", method, ["measure", "value"])
        for measure, value in flood(server, mix, seconds).items():
            row(measure, value)
        require(server.peak_bytes() <= budget, "memory stays within the budget")


def overload_small(run: Run) -> None:
    overload(run, "--memory", "256MB")
