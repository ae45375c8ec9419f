"""The `generating` suite: making puzzles, and grading and teaching them, at growing sizes."""

import json
from statistics import mean, median
from typing import Any
from urllib.request import ProxyHandler, build_opener

from product import Server, serving
from puzzles import Kakuro, fill_of, require
from report import Run, row, table

LEVELS = "easy", "medium", "hard", "expert"
# Sides, with their numbers of puzzles. After 31, each has ten times the cells of the one before.
SIZES = (5, 100), (13, 100), (17, 100), (31, 30), (100, 5), (316, 1)
QUICK_SIZES = (13, 5), (31, 2)
PATIENT = "timeout_ms=30000"


def generated(server: Server, side: int, level: str, seed: int) -> Any:
    """The reply for one puzzle, once its level and its fill have been checked."""
    query = f"rows={side}&cols={side}&level={level}&seed=bench-{seed}&{PATIENT}"
    url = f"http://127.0.0.1:{server.port}/kakuro/generate?{query}"
    with build_opener(ProxyHandler({})).open(url) as reply:
        made = json.load(reply)
    require(made["difficulty"]["level"] == level, f"{query} has its level")
    is_solved = Kakuro.from_rows(made["grid"]).allows(fill_of(made["digits"]), classic=True)
    require(is_solved, f"{query} comes with its solution")
    return made


def suite(run: Run) -> None:
    table(
        "Generating",
        "Mean `solve_ms` of `GET /kakuro/generate`, with layouts, failed attempts and the reply's"
        " own solving and grading. Memory is the growth of a fresh server's peak.",
        ["grid", "puzzles a level", *LEVELS, "slowest", "µs a cell", "MiB"],
    )
    bodies = {}
    for side, count in QUICK_SIZES if run.quick else SIZES:
        with serving(run.binary) as server:
            idle = server.peak_bytes()
            made = {
                level: [generated(server, side, level, seed) for seed in range(count)]
                for level in LEVELS
            }
            mebibytes = (server.peak_bytes() - idle) / 2**20
        times = [[float(one["timing"]["solve_ms"]) for one in made[level]] for level in LEVELS]
        means = [mean(of_level) for of_level in times]
        slowest = max(map(max, times))
        row(f"{side} x {side}", count, *means, slowest, 1e3 * mean(means) / side**2, mebibytes)
        bodies[side] = [json.dumps({"grid": one["grid"]}).encode() for one in made["hard"]]

    targets = {
        "solve": "/kakuro?rules=classic&",
        "difficulty": "/kakuro?include=difficulty&",
        "first hint": "/kakuro/hint?",
        "steps": "/kakuro?include=steps&",
    }
    table("Grading and teaching", "Median `solve_ms` on those `hard` puzzles.", ["grid", *targets])
    with serving(run.binary) as server:
        for side, puzzles in bodies.items():
            replies = (server.post_each(target + PATIENT, puzzles) for target in targets.values())
            row(f"{side} x {side}", *(median(one.solve_ms for one in each) for each in replies))
