"""The two puzzles as arrays, the forms they are sent in, and checks of their answers."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Ints = NDArray[np.int32]

SEA, ICE, ICEBERG = b"*o#"


class CheckFailed(Exception):
    """Ends a suite: the time of a wrong answer means nothing."""


def require(holds: object, claim: str) -> None:
    if not holds:
        raise CheckFailed(claim)


def run_origins(inside: Mask) -> tuple[Ints, Ints]:
    """For each cell, the flat index of the nearest wall above it and to its left, else 0."""
    walls = np.where(inside, 0, np.arange(inside.size, dtype=np.int32).reshape(inside.shape))
    return np.maximum.accumulate(walls, axis=0), np.maximum.accumulate(walls, axis=1)


def distinct(values: Ints) -> bool:
    return bool(np.bincount(values).max(initial=0) <= 1)


@dataclass(frozen=True)
class Board:
    """A Battleship board, one byte a cell."""

    cells: NDArray[np.uint8]

    @property
    def size(self) -> int:
        return self.cells.size

    def rows(self) -> list[str]:
        return [row.tobytes().decode() for row in self.cells]

    def json(self) -> bytes:
        return json.dumps({"grid": self.rows()}).encode()

    def judge_case(self) -> bytes:
        return "\n".join(["{} {}".format(*self.cells.shape), *self.rows(), ""]).encode()

    def allows(self, placements: list[dict[str, int]]) -> bool:
        """Whether the ships are all on sea, and no two share a run."""
        cells = np.pad(self.cells, (1, 0), constant_values=ICEBERG)
        ships = tuple(np.array([p[axis] + 1 for p in placements], int) for axis in ("row", "col"))
        apart = all(distinct(origin[ships]) for origin in run_origins(cells != ICEBERG))
        return apart and bool((cells[ships] == SEA).all())


@dataclass(frozen=True)
class Kakuro:
    """A Kakuro with no givens, and no blank in its top row or left column. A 0 is no clue."""

    blank: Mask
    down: Ints
    across: Ints

    @staticmethod
    def from_fill(fill: Ints) -> "Kakuro":
        """The puzzle that `fill` solves; 0 marks a block."""
        down, across = (
            np.bincount(origin.ravel(), fill.ravel(), fill.size).astype(np.int32)
            for origin in run_origins(fill > 0)
        )
        return Kakuro(fill > 0, down.reshape(fill.shape), across.reshape(fill.shape))

    @staticmethod
    def from_rows(rows: list[str]) -> "Kakuro":
        tokens = np.array([row.split() for row in rows])
        down, slash, across = np.strings.partition(tokens, "\\")
        sums = (np.where((slash == "") | (side == ""), "0", side) for side in (down, across))
        return Kakuro(tokens == ".", *(side.astype(np.int32) for side in sums))

    @property
    def size(self) -> int:
        return self.blank.size

    @cached_property
    def origins(self) -> tuple[Ints, Ints]:
        return run_origins(self.blank)

    def runs(self) -> list[tuple[int, list[int]]]:
        """Each run's clue, and its cells as indices among the blanks."""
        found = []
        for origin, clues in zip(self.origins, (self.down, self.across), strict=True):
            members: dict[int, list[int]] = {}
            for cell, start in enumerate(origin[self.blank].tolist()):
                members.setdefault(start, []).append(cell)
            found += [(clues.item(start), cells) for start, cells in members.items()]
        return found

    def tokens(self, blank: str, clue: Callable[[int, int], object]) -> list[list[str]]:
        """The cells, with `clue` called once for each different pair of sums."""
        pairs = np.where(self.blank, -1, self.down.astype(np.int64) << 32 | self.across)
        kinds = np.unique(pairs)
        names = [clue(*divmod(kind, 1 << 32)) if kind >= 0 else blank for kind in kinds.tolist()]
        cells: list[list[str]] = np.array(names, object)[np.searchsorted(kinds, pairs)].tolist()
        return cells

    def rows(self) -> list[str]:
        def clue(down: int, across: int) -> str:
            return f"{down or ''}\\{across or ''}" if down or across else "#"

        return [" ".join(row) for row in self.tokens(".", clue)]

    def json(self) -> bytes:
        return json.dumps({"grid": self.rows()}).encode()

    def judge_case(self) -> bytes:
        def clue(*sums: int) -> str:
            sides = (f"{side:03}" if side else "XXX" for side in sums)
            return ("\\" if any(sums) else "X").join(sides)

        rows = map(" ".join, self.tokens(".......", clue))
        return "\n".join(["{} {}".format(*self.blank.shape), *rows, ""]).encode()

    def allows(self, fill: Ints, *, classic: bool) -> bool:
        """Whether `fill` has 1 to 9 in just the blanks, and keeps every rule."""
        if not np.array_equal(fill > 0, self.blank) or fill.max() > 9:
            return False
        made = Kakuro.from_fill(fill)
        sides = (self.down, made.down), (self.across, made.across)
        adds_up = all(((clues == 0) | (clues == sums)).all() for clues, sums in sides)
        entries = ((origin * 10 + fill)[self.blank] for origin in self.origins)
        return adds_up and (not classic or all(map(distinct, entries)))


def fill_of(digits: list[list[int | None]]) -> Ints:
    """A reply's `digits`, with 0 for null."""
    return np.array([[digit or 0 for digit in row] for row in digits], np.int32)
