"""The `classic` suite: newspaper rules beside Gecode and CP-SAT, `auto`, conflicts and batches."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import mean, median

import numpy as np
from numpy.random import default_rng

import families
import peers
from graphs import fills_found
from product import Reply, Server, serving
from puzzles import Ints, Kakuro, fill_of, require
from report import Run, figure, row, table

# For each generated family, how many puzzles there are of each size.
GENERATED = {
    "loose": {14: 100, 20: 100, 30: 20, 50: 5, 100: 3},
    "tight": {20: 50, 30: 15},
    "moved": {20: 100, 30: 15},
    "missing": {14: 100, 20: 50, 30: 15},
    "off-by-one": {14: 20},
}
# The seconds that a solver has for one puzzle, and that a peer has for one set.
LIMIT_S = 2
ALLOWANCE_S = 4


@dataclass
class Case:
    name: str
    puzzle: Kakuro
    solvable: bool | None = None
    published: Ints | None = None


def load_sets(run: Run) -> dict[str, list[Case]]:
    sets = defaultdict(list)
    for path in run.corpus:
        for entry in map(json.loads, path.read_text().splitlines()):
            case = Case(entry["name"], Kakuro.from_rows(entry["grid"]), entry.get("solvable"))
            if "solution" in entry:
                digits = [line.replace("_", "0").split() for line in entry["solution"]]
                case.solvable, case.published = True, np.array(digits, np.int32)
            sets[re.sub(r"[-/][^-/]*$", "", case.name)].append(case)
    for family, counts in ({} if run.corpus else GENERATED).items():
        solvable = {"moved": None, "off-by-one": False}.get(family, True)
        for size, count in counts.items():
            if run.quick and size > 20:
                continue
            name = f"{family}-{size}"
            for seed in range(count if run.wants(family) or run.wants(name) else 0):
                puzzle = families.CLASSIC[family](size, default_rng(seed))
                sets[name].append(Case(f"{name}/{seed}", puzzle, solvable))
    return {
        name: cases[: len(cases) // 10 + 1] if run.quick else cases
        for name, cases in sets.items()
        if run.wants(name) or run.wants(name.rpartition("-")[0])
    }


def solutions_found(case: Case, reply: Reply) -> int | None:
    """0, 1 or 2 for several, each of them checked; None when time ran out."""
    if reply.status == 504 or "incomplete" in reply.json:
        return None
    fills = [fill_of(reply.json[key]) for key in ("digits", "alternative") if reply.json.get(key)]
    require(case.solvable in (None, bool(fills)), f"{case.name} is decided rightly")
    require(all(case.puzzle.allows(fill, classic=True) for fill in fills), f"{case.name} is filled")
    require(reply.json.get("unique", False) == (len(fills) == 1), f"{case.name}: `unique` fits")
    if len(fills) == 2:
        require(not np.array_equal(fills[0], fills[1]), f"{case.name}: the alternative differs")
    elif case.published is not None:
        require(np.array_equal(fills[0], case.published), f"{case.name} is filled as published")
    return len(fills)


def beside_peers(run: Run, server: Server, sets: dict[str, list[Case]]) -> None:
    limit_s, allowance_s = (0.5, 0.5) if run.quick else (LIMIT_S, ALLOWANCE_S)
    table(
        "Classic Kakuro, solution and uniqueness",
        f"Milliseconds, each set once through. A puzzle is cut off at {limit_s:g} s, and counts as "
        f"that. A peer leaves a set after {allowance_s:g} s, and is compared on the puzzles that "
        "it reached. It is not charged for Python or for cached tables. Each ratio is the lower "
        "of the two peers'.",
        ["set", "puzzles", "crossrun median", "crossrun mean", "crossrun slowest"]
        + [f"{peer} mean (puzzles)" for peer in peers.CLASSIC]
        + ["ratio of medians", "ratio of totals"],
    )
    target = f"/kakuro?rules=classic&include=unique&timeout_ms={limit_s * 1e3:.0f}"
    for name, cases in sets.items():
        puzzles = [case.puzzle for case in cases]
        replies = server.post_each(target, [puzzle.json() for puzzle in puzzles])
        answers = list(map(solutions_found, cases, replies))
        ours = [
            limit_s * 1e3 if answer is None else reply.solve_ms
            for reply, answer in zip(replies, answers, strict=True)
        ]
        shown, of_medians, of_totals = [], [], []
        for peer, solve in peers.CLASSIC.items():
            times, theirs = zip(*peers.race(solve, puzzles, limit_s, allowance_s), strict=True)
            for case, *both in zip(cases, answers, theirs, strict=False):
                require(None in both or both[0] == both[1], f"{peer} agrees on {case.name}")
            at_least = "> " if None in theirs else ""
            shown.append(f"{at_least}{figure(mean(times))} ({len(times)})")
            of_medians.append(median(times) / median(ours[: len(times)]))
            of_totals.append((sum(times) / sum(ours[: len(times)]), peer))
        ratio, fastest = min(of_totals)
        ratios = [f"{figure(min(of_medians))}x", f"{figure(ratio)}x"]
        if None in answers:
            ratios = ["", "out of time"]
        elif all(case.published is not None for case in cases) and len(cases) >= 100:
            run.headlines.append((f"Classic Kakuro, {len(cases)} puzzles", ratio, fastest))
        row(name, len(cases), median(ours), mean(ours), max(ours), *shown, *ratios)


def default_rules(server: Server, sets: dict[str, list[Case]]) -> None:
    table(
        "Classic Kakuro with default options",
        "Milliseconds. A classic fill is checked to be that of `rules=classic`. The last three "
        "columns are the client's time, on one connection.",
        ["set", "classic fills", "ambiguous", "slowest", "one request each", "one batch", "ratio"],
    )
    for name, cases in sets.items():
        bodies = [case.puzzle.json() for case in cases]
        replies = server.post_each("/kakuro", bodies)
        batch = server.post("/kakuro/batch?timeout_ms=50000", b"[%s]" % b",".join(bodies))
        classic = ambiguous = 0
        for case, body, reply, item in zip(
            cases, bodies, replies, batch.json["results"], strict=True
        ):
            if reply.status == 422:
                require(case.published is None, f"{case.name}, a published puzzle, is decided")
                ambiguous += 1
                continue
            digits = reply.json.get("digits")
            require(item.get("digits") == digits, f"{case.name}: a batch gives the same answer")
            if digits and reply.json["rules"] == "classic":
                same = server.post("/kakuro?rules=classic", body).json["digits"] == digits
                require(same, f"{case.name}: auto gives the fill of classic")
                require(case.puzzle.allows(fill_of(digits), classic=True), f"{case.name} is filled")
                classic += 1
            else:
                require(not case.solvable, f"{case.name} gets a classic fill")
        slowest = max((reply.solve_ms for reply in replies if reply.status == 200), default=0.0)
        each_ms = sum(reply.wall_ms for reply in replies)
        ratio = f"{figure(each_ms / batch.wall_ms)}x"
        row(name, f"{classic} of {len(cases)}", ambiguous, slowest, each_ms, batch.wall_ms, ratio)


def conflicts(server: Server, sets: dict[str, list[Case]]) -> None:
    table(
        "Conflicts",
        "One clue of each solvable, fully clued puzzle is raised by 1, with default options.",
        ["set", "conflicts", "hold the clue", "minimal", "median clues", "median ms", "slowest ms"],
    )
    rng = default_rng(0)
    for name, cases in sets.items():
        raised, bodies = [], []
        for case in cases:
            # A run without a clue could make up for the raised one.
            if case.solvable and all(clue for clue, _ in case.puzzle.runs()):
                direction = str(rng.choice(["down", "across"]))
                clues = getattr(case.puzzle, direction).copy()
                at = rng.choice(np.argwhere(clues)).tolist()
                clues[tuple(at)] += 1
                raised.append((*at, direction))
                bodies.append(replace(case.puzzle, **{direction: clues}).json())
        if not bodies:
            continue
        replies = server.post_each("/kakuro", bodies)
        found = [reply.json["conflict"] for reply in replies]
        named = [{(c["row"], c["col"], c["direction"]) for c in each["clues"]} for each in found]
        hold = sum(clue in clues for clue, clues in zip(raised, named, strict=True))
        minimal = sum(conflict.get("minimal", False) for conflict in found)
        spent = [reply.solve_ms for reply in replies]
        row(
            name,
            len(found),
            hold,
            minimal,
            f"{median(map(len, named)):g}",
            median(spent),
            max(spent),
        )


def cost_of_auto(run: Run, server: Server) -> None:
    table(
        "`auto` on puzzles that need repeats",
        "Milliseconds, median over seeds; the two rules take turns to go first.",
        ["family", "size", "repeats", "auto", "auto / repeats"],
    )
    for size, seeds in ((100, 4),) if run.quick else ((100, 20), (800, 2)):
        for name, make in families.REPEATS.items():
            if not run.wants(name):
                continue
            times: dict[str, list[float]] = {"repeats": [], "auto": []}
            for seed in range(seeds):
                puzzle = make(size, default_rng(seed))
                body, order = puzzle.json(), sorted(times, reverse=seed % 2 == 1)
                replies = [server.post(f"/kakuro?rules={rules}", body) for rules in order]
                require(
                    len({fills_found(puzzle, each) for each in replies}) == 1, "the rules agree"
                )
                for rules, reply in zip(order, replies, strict=True):
                    times[rules].append(reply.solve_ms)
            repeats, auto = map(median, times.values())
            row(name, size, repeats, auto, auto / repeats)


def suite(run: Run) -> None:
    sets = load_sets(run)
    with serving(run.binary) as server:
        if sets:
            beside_peers(run, server, sets)
            default_rules(server, sets)
            conflicts(server, sets)
        if any(map(run.wants, families.REPEATS)):
            cost_of_auto(run, server)
