"""The `matching`, `flow` and `sweep` suites."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import geometric_mean, median
from typing import Generic

from numpy.random import Generator, default_rng

import families
import peers
from peers import Peer, Puzzle
from product import Reply, Server, serving
from puzzles import Board, Kakuro, fill_of, require
from report import Run, figure, row, table

PEER_LIMIT_S = 3


def ships_placed(board: Board, reply: Reply) -> int:
    placements = reply.json["placements"]
    require(board.allows(placements), "the placements are legal")
    require(reply.json["count"] == len(placements), "the count is that of the placements")
    return len(placements)


def fills_found(puzzle: Kakuro, reply: Reply) -> int:
    if reply.json["status"] == "unsolvable":
        return 0
    require(puzzle.allows(fill_of(reply.json["digits"]), classic=False), "the fill adds up")
    return 1


@dataclass
class Problem(Generic[Puzzle]):
    name: str
    target: str
    sizes: tuple[int, int]
    families: Mapping[str, Callable[[int, Generator], Puzzle]]
    peers: Mapping[str, Peer[Puzzle]]
    checked: Callable[[Puzzle, Reply], int]

    def start_table(self, title: str, method: str) -> None:
        table(title, method, ["family", "crossrun", *self.peers, "ratio"])

    def compare(self, server: Server, name: str, puzzles: list[Puzzle]) -> tuple[float, str]:
        """Prints a row of medians. Returns the ratio to the fastest peer, and that peer."""
        replies = server.post_each(self.target, [puzzle.json() for puzzle in puzzles])
        answers = list(map(self.checked, puzzles, replies))
        ours = median(reply.solve_ms for reply in replies)
        times = {}
        for peer, solve in self.peers.items():
            each_ms, theirs = zip(*peers.race(solve, puzzles, PEER_LIMIT_S), strict=True)
            if None not in theirs:
                require(list(theirs) == answers, f"{peer} agrees on {name}")
                times[peer] = median(each_ms)
        require(times, f"some peer finishes {name}, to confirm the answers")
        fastest = min(times, key=times.__getitem__)
        shown = (times.get(peer, f"> {PEER_LIMIT_S} s") for peer in self.peers)
        row(name, ours, *shown, f"{figure(times[fastest] / ours)}x")
        return times[fastest] / ours, fastest

    def suite(self, run: Run) -> None:
        chosen = {name: make for name, make in self.families.items() if run.wants(name)}
        if not chosen:
            return
        with serving(run.binary) as server:
            for size in run.sizes or (self.sizes[0], 250 if run.quick else self.sizes[1]):
                seeds = 21 if size <= 100 else 1 if run.quick else 3
                title = f"{self.name}, {size} x {size}"
                method = f"median of {seeds} seeds, each solved once" if seeds > 1 else "one seed"
                self.start_table(title, f"Milliseconds, {method}.")
                results = [
                    self.compare(server, name, [make(size, default_rng(s)) for s in range(seeds)])
                    for name, make in chosen.items()
                ]
                mean = geometric_mean(ratio for ratio, _ in results)
                row("**geometric mean**", "", *[""] * len(self.peers), f"**{figure(mean)}x**")
                winners = sorted({peer.split(",")[0] for _, peer in results})
                run.headlines.append((title, mean, ", ".join(winners)))

    def sweep(self, run: Run, variants: Mapping[str, Callable[[int, Generator], Puzzle]]) -> None:
        size = run.sizes[0] if run.sizes else 100 if run.quick else 500
        with serving(run.binary) as server:
            costs = {}
            for name, make in variants.items():
                puzzle = make(size, default_rng(0))
                replies = server.post_each(self.target, [puzzle.json()] * 2)
                reply = min(replies, key=lambda reply: reply.solve_ms)
                self.checked(puzzle, reply)
                costs[name] = reply.solve_ms * 1e6 / puzzle.size
            slowest = sorted(costs, key=costs.__getitem__, reverse=True)
            title = f"{self.name}, sweep at {size * size:,} cells"
            method = f"The slowest of {len(costs)} variants, each the better of two solves."
            table(title, method, ["variant", "ns a cell"])
            for name in slowest[:10]:
                row(name, costs[name])
            row("**median of all**", median(costs.values()))
            self.start_table(f"{title}, beside the peers", "Milliseconds, one seed.")
            for name in slowest[:4]:
                self.compare(server, name, [variants[name](size, default_rng(0))])


MATCHING = Problem(
    "Battleship", "/battleship", (50, 1200), families.BATTLESHIP, peers.MATCHING, ships_placed
)
FLOW = Problem(
    "Kakuro with repeats",
    "/kakuro?rules=repeats",
    (100, 800),
    families.REPEATS,
    peers.FLOW,
    fills_found,
)


def sweep(run: Run) -> None:
    shapes = list(itertools.product(("rows", "cols"), (2, 3, 30, 65)))
    boards = {
        f"{icebergs:.1%} icebergs, {ice:.0%} of the rest ice": families.scattered(
            icebergs, ice * (1 - icebergs)
        )
        for icebergs in (0, 0.002, 0.01, 0.03, 0.06, 0.1, 0.2, 0.35, 0.6)
        for ice in (0, 0.2, 0.5, 0.7, 0.85, 0.95, 0.99)
    }
    for period, slope, ice in itertools.product((4, 7, 13, 41), (1, 3), (0, 0.1, 0.4, 0.8)):
        name = f"diagonals every {period}, slope {slope}, {ice:.0%} ice"
        boards[name] = families.diagonals(period, slope, ice)
    for (side, length), icebergs in itertools.product(shapes, (0.01, 0.2)):
        name = f"{length} {side}, {icebergs:.0%} icebergs"
        boards[name] = families.scattered(icebergs, 0.2, **{side: length})
    MATCHING.sweep(run, boards)

    spreads = {
        "1 to 9": families.ANY_DIGIT,
        "1 or 9": families.between(1, 9, 8),
        "1 or 2": families.between(1, 2),
        "4 to 6": families.between(4, 6),
        "8 or 9": families.between(8, 9),
        "rings": families.rings,
        "gradient": families.gradient,
    }
    puzzles = {
        f"{blocks:.1%} blocks, {spread}": families.summed(blocks, digits, longest=1 << 20)
        for blocks in (0, 0.005, 0.03, 0.1, 0.2, 0.3, 0.4, 0.6)
        for spread, digits in spreads.items()
    }
    for (side, length), blocks in itertools.product(shapes, (0, 0.2)):
        rows, cols = (length, 0) if side == "rows" else (0, length)
        name = f"{length} {side}, {blocks:.0%} blocks"
        puzzles[name] = families.summed(blocks, rows=rows, cols=cols, longest=1 << 20)
    FLOW.sweep(run, puzzles)
