"""Seeded families of puzzles.

    python benches/families.py KIND FAMILY SIZE [COUNT]

prints COUNT puzzles as JSON Lines, each with its `name` and `grid`.
"""

import itertools
import json
import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import ArrayLike

from puzzles import ICE, ICEBERG, SEA, Board, Ints, Kakuro, Mask, run_origins

Shape = tuple[int, int]
BoardFamily = Callable[[int, Generator], Board]
KakuroFamily = Callable[[int, Generator], Kakuro]
Digits = Callable[[Shape, Generator], ArrayLike]


def shaped(size: int, rows: int = 0, cols: int = 0) -> Shape:
    """About size x size cells, with one side fixed if given."""
    cols = cols or size * size // (rows or size)
    return rows or size * size // cols, cols


def board(iceberg: ArrayLike, ice: ArrayLike) -> Board:
    return Board(np.where(iceberg, ICEBERG, np.where(ice, ICE, SEA)).astype(np.uint8))


def scattered(icebergs: float, ice: float, rows: int = 0, cols: int = 0) -> BoardFamily:
    def make(size: int, rng: Generator) -> Board:
        draw = rng.random(shaped(size, rows, cols))
        return board(draw < icebergs, draw < icebergs + ice)

    return make


def triangle(size: int, rng: Generator) -> Board:
    """A triangle of sea, which has one best placement, with its rows and columns shuffled."""
    return board(False, np.add.outer(rng.permutation(size), rng.permutation(size)) >= size)


def rooms(size: int, rng: Generator) -> Board:
    """Rooms of 7 x 7, with gaps in their walls."""
    row, col = np.indices((size, size))
    walls = ((row % 8 == 0) | (col % 8 == 0)) & (rng.random(row.shape) < 0.8)
    return board(walls, rng.random(row.shape) < 0.6)


def diagonals(period: int, slope: int, ice: float) -> BoardFamily:
    """Lines of icebergs give as many across runs as down runs, so augmenting paths are long."""

    def make(size: int, rng: Generator) -> Board:
        row, col = np.indices((size, size))
        return board((row + slope * col) % period == 0, rng.random(row.shape) < ice)

    return make


def snake(size: int, rng: Generator) -> Board:
    """The runs form a single path, which zigzags to and fro across the whole board."""
    corners = []
    for top in range(0, size - 1, 3):
        columns = range(0, size, 2)[:: -1 if top % 2 else 1]
        for step, ends in enumerate(itertools.pairwise(columns), int(rng.integers(2))):
            corners += [(top + step % 2, col) for col in ends]
    del corners[0]  # With an odd number of cells, only one placement is best.
    cells = np.full((size, size), ICEBERG, np.uint8)
    for (top, left), (bottom, right) in map(sorted, itertools.pairwise(corners)):
        cells[top : bottom + 1, left : right + 1] = ICE
    cells[tuple(np.array(corners).T)] = SEA
    return Board(cells)


BATTLESHIP: dict[str, BoardFamily] = {
    "thirds": scattered(1 / 3, 1 / 3),
    "icebergs": scattered(0.25, 0),
    "open": scattered(0.02, 0.1),
    "floes": scattered(0.05, 0.8),
    "triangle": triangle,
    "rooms": rooms,
    "lattice": diagonals(5, 2, 0.1),
    "snake": snake,
    "stairs": diagonals(3, 1, 0),
    "bands": diagonals(8, 1, 0.3),
    "thin": scattered(0.1, 0.3, cols=8),
    "wide": scattered(0.1, 0.3, rows=8),
    "no-icebergs": scattered(0, 0.5),
    "two-columns": scattered(0.1, 0.3, cols=2),
}


def layout(shape: Shape, blocks: float, rng: Generator, longest: int = 99) -> Mask:
    """Random blanks. Runs of up to 99 cells keep sums within the judge's three digits."""
    blank = rng.random(shape) >= blocks
    blank[0] = blank[:, 0] = False
    index = np.arange(blank.size).reshape(shape)
    for side, stride in enumerate((shape[1], 1)):
        blank &= (index - run_origins(blank)[side]) // stride % (longest + 1) > 0
    return blank


def between(low: int, high: int, step: int = 1) -> Digits:
    return lambda shape, rng: rng.choice(np.arange(low, high + 1, step), shape)


def rings(shape: Shape, _rng: Generator) -> ArrayLike:
    """A chequerboard of 1 and 9 that flips from ring to ring."""
    row, col = np.indices(shape)
    return np.where(((row**2 + col**2) // (40 * shape[0]) + row + col) % 2, 1, 9)


def gradient(shape: Shape, rng: Generator) -> ArrayLike:
    """Digits that rise from 1 in one corner to 9 in the opposite one."""
    level = 1 + 8 * np.indices(shape).sum(axis=0) / sum(shape)
    return np.asarray(level + rng.random(shape), np.int32)


ANY_DIGIT = between(1, 9)


def summed(
    blocks: float, digits: Digits = ANY_DIGIT, rows: int = 0, cols: int = 0, longest: int = 99
) -> KakuroFamily:
    def make(size: int, rng: Generator) -> Kakuro:
        blank = layout(shaped(size, rows, cols), blocks, rng, longest)
        return Kakuro.from_fill(np.where(blank, digits(blank.shape, rng), 0).astype(np.int32))

    return make


def near_miss(size: int, rng: Generator) -> Kakuro:
    """No solution, though the totals agree: a walled-in 2 x 2 takes 1 from a distant clue."""
    fill = (layout((size, size), 0.2, rng) * rng.integers(1, 10, (size, size))).astype(np.int32)
    mid = size // 2
    fill[mid - 1 : mid + 3, mid - 1 : mid + 3] = np.pad(np.full((2, 2), 5), 1)
    puzzle = Kakuro.from_fill(fill)
    puzzle.across[mid, mid - 1] += 1
    puzzle.across.flat[puzzle.origins[1].flat[np.argmax(fill > 1)]] -= 1
    return puzzle


def slope(blocks: float) -> KakuroFamily:
    """Nine cells in ten hold 9 or 1, by which of their two runs has its middle higher on a slope.

    That is nearly all the flow that can cross the grid, so every path to spare room is long.
    """

    def make(size: int, rng: Generator) -> Kakuro:
        blank = layout((size, size), blocks, rng)
        walled = np.pad(blank, (0, 1))
        index = np.arange(walled.size).reshape(walled.shape)
        above, left = (index - origin for origin in run_origins(walled))
        below, right = (np.flip(index - origin) for origin in run_origins(np.flip(walled)))
        rise = left - right + 0.3 * (below - above) / (size + 1)
        fill = np.where(rise[:-1, :-1] > 0, 9, 1)
        fill = np.where(rng.random(blank.shape) < 0.1, ANY_DIGIT(blank.shape, rng), fill)
        return Kakuro.from_fill((blank * fill).astype(np.int32))

    return make


REPEATS: dict[str, KakuroFamily] = {
    "newspaper": summed(0.25),
    "dense": summed(0.45),
    "open": summed(0.02),
    "ends": summed(0.2, between(1, 9, 8)),
    "rings": summed(0.1, rings),
    "near-miss": near_miss,
    "gradient": summed(0.1, gradient),
    "thin": summed(0.15, cols=8),
    "wide": summed(0.15, rows=8),
    "no-blocks": summed(0, longest=1 << 20),
    "open-ends": summed(0.02, between(1, 9, 8)),
    "slope": slope(0.2),
    "sparse-ends": summed(0.1, between(1, 9, 8)),
    "dense-ends": summed(0.35, between(1, 9, 8)),
    "two-columns": summed(0.15, cols=3),
}

# The sets of different digits for each length and sum. A sum of 0, as a clue, allows any.
DIGIT_SETS: defaultdict[tuple[int, int], list[tuple[int, ...]]] = defaultdict(list)
for length in range(1, 10):
    for digit_set in itertools.combinations(range(1, 10), length):
        DIGIT_SETS[length, sum(digit_set)].append(digit_set)
        DIGIT_SETS[length, 0].append(digit_set)


def classic_layout(size: int, rng: Generator) -> Mask:
    """size x size inner cells, about 77% blank, in runs of 2 to 9."""
    blank = np.pad(rng.random((size, size)) >= 0.02, 1)
    while True:
        before = blank.copy()
        for line in (*blank, *blank.T):
            for left, right in itertools.pairwise(np.flatnonzero(~line).tolist()):
                if right - left == 2:
                    line[left + 1] = False
                elif right - left > 10:
                    line[rng.integers(left + 3, min(left + 11, right - 2))] = False
        if np.array_equal(before, blank):
            return blank[:-1, :-1]


def classic_fill(size: int, rng: Generator, tightening: int) -> Ints:
    """A random fill without repeats, annealed for `tightening` sweeps towards few digit sets."""
    blank = classic_layout(size, rng)
    cells = np.flatnonzero(blank).tolist()
    down, across = (origin.ravel().tolist() for origin in run_origins(blank))
    held: dict[tuple[int, int], dict[int, int]] = {}  # for each run, its cells by digit
    runs = {
        cell: (held.setdefault((0, down[cell]), {}), held.setdefault((1, across[cell]), {}))
        for cell in cells
    }
    fill: dict[int, int] = {}

    def write(digits: dict[int, int]) -> None:
        for cell in digits.keys() & fill.keys():
            for run in runs[cell]:
                del run[fill[cell]]
        for cell, digit in digits.items():
            fill[cell] = digit
            for run in runs[cell]:
                run[digit] = cell

    def moves(sweeps: int) -> Iterator[tuple[int, int]]:
        count = sweeps * len(cells)
        return zip(
            rng.choice(cells, count).tolist(), rng.integers(1, 10, count).tolist(), strict=True
        )

    def looseness(cell: int, change: int) -> int:
        return math.prod(len(DIGIT_SETS[len(run), sum(run) + change]) for run in runs[cell])

    # Diagonal stripes repeat nothing. Swapping two digits along a Kempe chain keeps it so.
    write({cell: sum(divmod(cell, size + 1)) % 9 + 1 for cell in cells})
    for cell, digit in moves(4):
        pair, chain = fill[cell] + digit, [cell]
        for link in chain:
            others = (run.get(pair - fill[link], link) for run in runs[link])
            chain += [other for other in others if other not in chain]
        write({link: pair - fill[link] for link in chain})
    heat = np.linspace(0.6, 0, tightening * len(cells))
    tolerances = np.exp(rng.exponential(heat)).tolist()
    for (cell, digit), tolerance in zip(moves(tightening), tolerances, strict=True):
        free = all(digit not in run for run in runs[cell])
        if free and looseness(cell, digit - fill[cell]) <= tolerance * looseness(cell, 0):
            write({cell: digit})
    return np.array([fill.get(cell, 0) for cell in range(blank.size)], np.int32).reshape(
        size + 1, -1
    )


def classic(tightening: int, *slips: int) -> KakuroFamily:
    """The clues of a classic fill, with each slip added to a different across clue."""

    def make(size: int, rng: Generator) -> Kakuro:
        puzzle = Kakuro.from_fill(classic_fill(size, rng, tightening))
        length = Kakuro.from_fill(puzzle.blank.astype(np.int32)).across
        lowest, highest = length * (length + 1) // 2, length * (19 - length) // 2
        with_room = np.flatnonzero((lowest < puzzle.across) & (puzzle.across < highest))
        for cell, slip in zip(rng.permutation(with_room), slips, strict=False):
            puzzle.across.flat[cell] += slip
        return puzzle

    return make


def missing(size: int, rng: Generator) -> Kakuro:
    """A tight puzzle with two clues erased in each direction."""
    puzzle = classic(200)(size, rng)
    for clues in puzzle.down, puzzle.across:
        clues.flat[rng.choice(np.flatnonzero(clues), 2, replace=False)] = 0
    return puzzle


CLASSIC: dict[str, KakuroFamily] = {
    "loose": classic(0),
    "tight": classic(200),
    "moved": classic(200, 1, -1),  # may or may not have a solution
    "missing": missing,
    "off-by-one": classic(0, 1),  # never has one
}

# It has one solution, as a published puzzle does.
NEWSPAPER = Kakuro.from_rows(
    r"""
    #     #     #     4\    3\    #     #     21\   7\    6\    #     11\   10\
    #     #     \4    .     .     10\   \7    .     .     .     \3    .     .
    #     #     \7    .     .     .     5\11  .     .     .     \5    .     .
    #     24\   27\   #     \16   .     .     .     .     .     11\8  .     .
    \17   .     .     #     29\6  .     .     .     6\    10\7  .     .     .
    \14   .     .     28\6  .     .     \13   .     .     .     .     12\   #
    \25   .     .     .     .     15\   21\15 .     .     .     .     .     6\
    #     \33   .     .     .     .     .     #     10\10 .     .     .     .
    #     30\   29\28 .     .     .     .     5\4   .     .     \3    .     .
    \23   .     .     .     9\    7\6   .     .     .     #     \5    .     .
    \12   .     .     \16   .     .     .     .     .     3\    4\    #     #
    \17   .     .     \10   .     .     .     \6    .     .     .     #     #
    \16   .     .     \7    .     .     .     #     \3    .     .     #     #
    """.strip().splitlines()
)

if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    kind, family, size, count, *_ = *sys.argv[1:], "1"
    kinds: dict[str, dict[str, BoardFamily] | dict[str, KakuroFamily]]
    kinds = {"battleship": BATTLESHIP, "repeats": REPEATS, "classic": CLASSIC}
    for seed in range(int(count)):
        grid = kinds[kind][family](int(size), default_rng(seed)).rows()
        print(json.dumps({"name": f"{family}-{size}/{seed}", "grid": grid}))
