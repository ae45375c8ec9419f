"""The `load` and `overload` suites: deadlines, fairness and memory on a busy server."""

import asyncio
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
from puzzles import Kakuro, require
from report import Run, figure, row, table

SIDE = 2048
MIB = 1 << 20


def board(family: str, size: int) -> bytes:
    return families.BATTLESHIP[family](size, default_rng(0)).json()


def exchange(server: Server, target: str, body: bytes | None, **headers: str) -> tuple[int, bytes]:
    """One request on a connection of its own; without a body it is GET."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as link:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        link.request("GET" if body is None else "POST", target, body, named)
        reply = link.getresponse()
        return reply.status, reply.read()


def request(target: str, body: bytes) -> bytes:
    """A whole request. An empty body makes it GET, and gzip is declared as such."""
    lines = [f"{'POST' if body else 'GET'} {target} HTTP/1.1", "host: bench", "connection: close"]
    lines += [f"content-length: {len(body)}"] + ["content-encoding: gzip"] * (body[:1] == b"\x1f")
    return "\r\n".join([*lines, "", ""]).encode() + body


def opened(server: Server, sent: bytes) -> socket.socket:
    link = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    with suppress(ConnectionError):
        link.sendall(sent)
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


def reply_ms(server: Server, target: str, body: bytes) -> float:
    """From the end of the request to the start of its reply."""
    with opened(server, request(target, body)) as link:
        sent = time.perf_counter()
        start = link.recv(300)
        require(start[9:12] in (b"200", b"400", b"504"), f"{target} is taken, not {start!r}")
        return (time.perf_counter() - sent) * 1e3


def lateness(server: Server, target: str, body: bytes) -> float:
    """The worst of four deadlines, spread over the time that the request takes, up to 1 s."""
    whole = min(reply_ms(server, f"{target}&timeout_ms=1000", body), 1000)
    limits = (max(1, int(whole * part)) for part in (0.05, 0.3, 0.6, 0.85))
    return max(reply_ms(server, f"{target}&timeout_ms={ms}", body) - ms for ms in limits)


def long_paths() -> dict[str, tuple[str, bytes]]:
    """A slow request for each phase of each operation."""
    repeats = families.REPEATS["newspaper"](SIDE, default_rng(0))
    search = families.CLASSIC["moved"](60, default_rng(0)).json()
    tiled = tiled_newspaper(50).json()
    ones = [[1 if blank else None for blank in line] for line in repeats.blank.tolist()]
    output = "\n".join(" ".join("1" if digit else "_" for digit in line) for line in ones)
    ships = [{"row": at // SIDE, "col": at % SIDE} for at in range(0, SIDE * SIDE, 4)]
    lattice = board("lattice", SIDE)
    every = "/battleship?format=json&include=proof,unique,forced,grid"
    return {
        "large `lattice`, every `include`": (every, lattice),
        "4,194,304 x 1 board, every `include`": (every, b"4194304 1\n" + b"*\n#\n" * (1 << 21)),
        "60 MB of blank lines": ("/battleship?", b"\n" * 60_000_000 + b"*#*\n"),
        "the same as gzip": ("/battleship?", gzip.compress(b"\n" * 60_000_000 + b"*#*\n", 1)),
        "batch of 100,000 boards": ("/battleship/batch?", b"2 3\n*#*\n***\n" * 100_000),
        "check of a million ships": ("/battleship/check?", with_field(lattice, placements=ships)),
        "SVG of 500 x 500": ("/battleship?format=svg&include=proof", board("icebergs", 500)),
        "large repeats, `forced`": ("/kakuro?rules=repeats&include=forced,grid", repeats.json()),
        "large Kakuro under `auto`": ("/kakuro?", repeats.json()),
        "classic search": ("/kakuro?rules=classic&include=forced", search),
        "steps of 650 x 650": ("/kakuro?include=steps,difficulty", tiled),
        "hint of 650 x 650": ("/kakuro/hint?", tiled),
        "large check": ("/kakuro/check?rules=classic", with_field(repeats.json(), digits=ones)),
        "large judge": (
            "/kakuro/judge?",
            json.dumps({"input": repeats.judge_case().decode(), "output": output}).encode(),
        ),
        "generating a large board": (f"/battleship/generate?rows={SIDE}&cols={SIDE}", b""),
        "generating a classic Kakuro": ("/kakuro/generate?rows=100&cols=100&level=expert", b""),
        "generating a large one with repeats": (
            f"/kakuro/generate?rules=repeats&rows={SIDE}&cols={SIDE}",
            b"",
        ),
    }


def with_field(puzzle: bytes, **fields: object) -> bytes:
    return json.dumps(json.loads(puzzle) | fields).encode()


def tiled_newspaper(times: int) -> Kakuro:
    one = families.NEWSPAPER
    shape = times, times
    return Kakuro(np.tile(one.blank, shape), np.tile(one.down, shape), np.tile(one.across, shape))


def with_typo(puzzle: Kakuro) -> bytes:
    across = puzzle.across.copy()
    across.flat[np.flatnonzero(across)[-1]] += 1
    return Kakuro(puzzle.blank, puzzle.down, across).json()


def deadlines(run: Run) -> None:
    method = "The worst of four time limits, spread over the time that each request takes."
    table("Deadlines", method, ["request", "ms late"])
    with serving(run.binary, "--memory", "4GiB") as server:
        for name, (target, body) in long_paths().items():
            row(name, lateness(server, target, body))


def at_once(server: Server, requests: list[bytes]) -> Counter[int]:
    """The statuses of `requests`, each sent on a connection of its own."""

    async def status(sent: bytes) -> int:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        with closing(writer):
            writer.write(sent)
            return int((await reader.read())[9:12])

    async def statuses() -> list[int]:
        return await asyncio.gather(*map(status, requests))

    return Counter(asyncio.run(statuses()))


def bursts(run: Run) -> None:
    table("Bursts", "All are sent at once.", ["burst", "`--memory`", "answered", "s", "peak MiB"])
    kinds = {
        "500 boards of 750 x 750": [request("/battleship?format=text", board("thirds", 750))] * 500,
        "2,000 newspaper puzzles with a typo": [request("/kakuro", with_typo(families.NEWSPAPER))]
        * 2000,
        "300 generated Kakuros": [request(f"/kakuro/generate?seed={n}", b"") for n in range(300)],
    }
    for name, requests in kinds.items():
        for memory in "2GiB", "128MiB":
            with serving(run.binary, "--memory", memory) as server:
                started = time.perf_counter()
                answered = at_once(server, requests)[200]
                seconds = time.perf_counter() - started
                row(name, memory, f"{answered:,}", seconds, server.peak_bytes() / MIB)


def peaks(run: Run) -> None:
    method = "Three rounds, each of four callers for every request, with grids as large as fit."
    table("Peak memory", method, ["`--memory`, MiB", "peak, MiB", "statuses"])
    for budget in 128, 256:
        with serving(run.binary, "--memory", f"{budget}MiB") as server:
            mix = [each for each in tight_mix(server, budget) for _ in range(4)]
            statuses = sum((at_once(server, mix) for _ in range(3)), Counter[int]())
            row(str(budget), server.peak_bytes() / MIB, str(dict(statuses)))
            require(server.peak_bytes() <= budget * MIB, "memory stays within the budget")


def tight_mix(server: Server, budget: int) -> list[bytes]:
    def largest(target: str, make: Callable[[int], bytes]) -> bytes:
        side = int(1400 * (budget / 128) ** 0.5)
        while at_once(server, [sent := request(target, make(side))])[413]:
            side = side * 9 // 10
        return sent

    def kakuro(family: str, side: int) -> Kakuro:
        return families.REPEATS[family](side, default_rng(0))

    def loose(side: int) -> Kakuro:
        return families.CLASSIC["loose"](side, default_rng(0))

    batch = families.BATTLESHIP["thirds"](50, default_rng(0)).judge_case() * 3000
    return [
        largest("/kakuro?rules=repeats", lambda side: with_typo(kakuro("newspaper", side))),
        largest("/kakuro?rules=repeats", lambda side: kakuro("near-miss", side).json()),
        largest("/kakuro?", lambda side: with_typo(tiled_newspaper(side // 13))),
        largest("/kakuro?timeout_ms=2000", lambda side: loose(side // 3).json()),
        largest("/battleship?", lambda side: board("icebergs", side)),
        request("/battleship/batch", gzip.compress(batch, 1)),
        *[request("/kakuro", with_typo(families.NEWSPAPER))] * 10,
    ]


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
        links = [opened(server, request("/battleship", hardest)) for _ in range(8)]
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
    deadlines(run)
    bursts(run)
    peaks(run)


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
        with opened(server, request("/battleship", large)[:sent]):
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
