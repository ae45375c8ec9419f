"""Other solvers, each on one thread, timed from the grid to the answer.

A peer is charged the native loop of peers.cpp that labels the runs, and its own solve. igraph,
thinhpf and OR-Tools build their graphs while they convert Python objects, so that step is free.
"""

import ctypes
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import TypeVar

import igraph  # type: ignore[import-untyped]
import numpy as np
import thinhpf  # type: ignore[import-untyped]
from ortools.graph.python.max_flow import SimpleMaxFlow  # type: ignore[import-untyped]
from ortools.sat.python import cp_model

from families import DIGIT_SETS
from puzzles import Board, Ints, Kakuro, require

Puzzle = TypeVar("Puzzle", Board, Kakuro)

native = ctypes.CDLL(os.environ["CROSSRUN_BENCH_PEERS"])
for function in native.label_board, native.label_kakuro, native.btf, native.gecode:
    function.restype = ctypes.c_double


@dataclass
class Clock:
    """What a peer is charged for one puzzle. Past the limit, the alarm ends its process."""

    limit_s: float
    ms: float = 0

    @contextmanager
    def limited(self) -> Iterator[None]:
        signal.setitimer(signal.ITIMER_REAL, self.limit_s)
        yield
        signal.setitimer(signal.ITIMER_REAL, 0)

    @contextmanager
    def running(self) -> Iterator[None]:
        with self.limited():
            start = time.perf_counter()
            yield
            self.ms += (time.perf_counter() - start) * 1e3


# A peer answers with the ships that fit, or the solutions that it found: at most one with
# repeats, and two under classic rules.
Peer = Callable[[Puzzle, Clock], int]


class Graph(ctypes.Structure):
    """The struct of the same name in peers.cpp."""

    _fields_ = (
        ("across_runs", ctypes.c_int),
        ("down_runs", ctypes.c_int),
        ("arrays", ctypes.c_void_p * 4),
    )

    def __init__(self, puzzle: Board | Kakuro, clock: Clock) -> None:
        self.memory = np.ones((4, puzzle.size + 1), np.int32)
        self.arrays[:] = [array.ctypes.data for array in self.memory]
        graph = ctypes.byref(self)
        if isinstance(puzzle, Board):
            clock.ms += native.label_board(*puzzle.cells.shape, puzzle.cells.ctypes, graph)
        else:
            grids = puzzle.blank.ctypes, puzzle.down.ctypes, puzzle.across.ctypes
            clock.ms += native.label_kakuro(*puzzle.blank.shape, *grids, graph)

    def edges(self) -> tuple[Ints, Ints]:
        """Each cell's two runs, with the down runs numbered after the across runs."""
        lengths = np.diff(self.memory[0, : self.across_runs + 1])
        tails = np.arange(self.across_runs, dtype=np.int32).repeat(lengths)
        return tails, self.memory[1, : tails.size] + self.across_runs

    def network(self) -> tuple[int, int, Ints]:
        """The sink, the flow that a solution needs, and arcs as tails, heads and capacities.

        The source is the node before the sink.
        """
        supply, demand = self.memory[2, : self.across_runs], self.memory[3, : self.down_runs]
        source = supply.size + demand.size
        arcs = (
            (source, np.arange(supply.size), supply),
            (*self.edges(), 8),
            (np.arange(supply.size, source), source + 1, demand),
        )
        columns = np.hstack([np.broadcast_arrays(*group) for group in arcs], dtype=np.int32)
        return source + 1, int(max(supply.sum(), demand.sum())), columns


def btf(board: Board, clock: Clock) -> int:
    graph, count = Graph(board, clock), ctypes.c_int()
    match, work = np.ones(graph.down_runs, np.int32), np.ones(5 * graph.across_runs, np.int32)
    with clock.limited():
        clock.ms += native.btf(ctypes.byref(graph), match.ctypes, work.ctypes, ctypes.byref(count))
    return count.value


def igraph_matching(board: Board, clock: Clock) -> int:
    graph = Graph(board, clock)
    sides = [False] * graph.across_runs + [True] * graph.down_runs
    runs = igraph.Graph(len(sides), np.stack(graph.edges(), axis=1))
    with clock.running():
        mates = runs._maximum_bipartite_matching(sides)
    # That call also made a Python list of its answer. Refund what making one costs.
    mates, refund = np.array(mates), Clock(clock.limit_s)
    with refund.running():
        listed = mates.tolist()
    clock.ms -= refund.ms
    return sum(mate >= 0 for mate in listed) // 2


def pseudoflow(root_order: str) -> Peer[Kakuro]:
    """Timed only to the minimum cut: it is not charged for recovering the digits."""

    def solve(puzzle: Kakuro, clock: Clock) -> int:
        sink, needed, arcs = Graph(puzzle, clock).network()
        network = thinhpf.hpf(sink + 1, arcs.shape[1], "int32", "hf", root_order)
        network.add_node(sink + 1)
        network.set_source(sink - 1)
        network.set_sink(sink)
        network.add_edges(*arcs[:2].view(np.uint32), arcs[2])
        with clock.running():
            network.mincut()
        return int(network.compute_maxflow() == needed)

    return solve


def or_tools(puzzle: Kakuro, clock: Clock) -> int:
    sink, needed, arcs = Graph(puzzle, clock).network()
    network = SimpleMaxFlow()
    network.add_arcs_with_capacity(*arcs)
    with clock.running():
        network.solve(sink - 1, sink)
    return int(network.optimal_flow() == needed)


def require_fill(puzzle: Kakuro, digits: Ints | list[int]) -> None:
    fill = np.zeros_like(puzzle.down)
    fill[puzzle.blank] = digits
    require(puzzle.allows(fill, classic=True), "a peer's fill keeps the rules")


def gecode(puzzle: Kakuro, clock: Clock) -> int:
    runs = [value for clue, cells in puzzle.runs() for value in (len(cells), clue, *cells)]
    listed, found = np.array([*runs, 0], np.int32), ctypes.c_int()
    digits = np.zeros(puzzle.blank.sum(), np.int32)
    with clock.limited():
        clock.ms += native.gecode(digits.size, listed.ctypes, digits.ctypes, ctypes.byref(found))
    if found:
        require_fill(puzzle, digits)
    return found.value


class StopAtTwo(cp_model.CpSolverSolutionCallback):
    found = 0

    def on_solution_callback(self) -> None:
        self.found += 1
        if self.found == 2:
            self.stop_search()


def cp_sat(puzzle: Kakuro, clock: Clock) -> int:
    """A Boolean for each digit of a cell and for each digit set of a run."""
    model = cp_model.CpModel()
    holds = [[model.new_bool_var("") for _ in range(9)] for _ in range(puzzle.blank.sum())]
    for choices in holds:
        model.add_exactly_one(choices)
    for clue, cells in puzzle.runs():
        chosen = {digits: model.new_bool_var("") for digits in DIGIT_SETS[len(cells), clue]}
        model.add_exactly_one(chosen.values())
        for digit in range(1, 10):
            without = [choice for digits, choice in chosen.items() if digit not in digits]
            model.add_exactly_one([holds[cell][digit - 1] for cell in cells] + without)

    solver, counter = cp_model.CpSolver(), StopAtTwo()
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.linearization_level = 0
    solver.parameters.enumerate_all_solutions = True
    with clock.limited():
        solver.solve(model, counter)
    clock.ms += solver.wall_time * 1e3
    if counter.found:
        require_fill(puzzle, [[*map(solver.value, choices)].index(1) + 1 for choices in holds])
    return min(counter.found, 2)


MATCHING: dict[str, Peer[Board]] = {"BTF": btf, "igraph": igraph_matching}
FLOW: dict[str, Peer[Kakuro]] = {
    "HPF, LIFO": pseudoflow("lifo"),
    "HPF, FIFO": pseudoflow("fifo"),
    "OR-Tools": or_tools,
}
CLASSIC: dict[str, Peer[Kakuro]] = {"Gecode": gecode, "CP-SAT": cp_sat}


def race(
    peer: Peer[Puzzle], puzzles: Sequence[Puzzle], limit_s: float, allowance_s: float | None = None
) -> list[tuple[float, int | None]]:
    """Each puzzle's milliseconds and answer, or the limit and None where the peer ran past it.

    The list ends early once the times add up to the allowance, or without one at a time-out.
    """

    def is_over() -> bool:
        if allowance_s is None:
            return any(answer is None for _, answer in results[-1:])
        return sum(ms for ms, _ in results) >= allowance_s * 1e3

    def solve_rest(pipe: Connection) -> None:
        for puzzle in puzzles[len(results) :]:
            clock = Clock(limit_s)
            answer = peer(puzzle, clock)
            results.append((clock.ms, answer))
            pipe.send(results[-1])
            if is_over():
                break

    results: list[tuple[float, int | None]] = []
    while len(results) < len(puzzles) and not is_over():
        ours, theirs = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.get_context("fork").Process(target=solve_rest, args=(theirs,))
        child.start()
        theirs.close()
        with suppress(EOFError):
            while True:
                results.append(ours.recv())
        child.join()
        if child.exitcode == 0:
            break
        require(child.exitcode == -signal.SIGALRM, "a peer ends only when its time is up")
        results.append((limit_s * 1e3, None))
    return results
