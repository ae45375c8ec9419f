"""The `features` suite: the time of each feature at three sizes, and peak memory."""

import itertools
import json
import re
import string
from collections.abc import Iterator
from urllib.parse import parse_qsl

import numpy as np
from numpy.random import default_rng

import families
from interfaces import command_ms
from product import Reply, Server, serving
from puzzles import Kakuro, require
from report import Run, figure, row, table

ALL_INCLUDES = "include=proof,unique,forced"


def encoded(**fields: object) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode()


def tiled_newspaper(size: int) -> Kakuro:
    tile = families.NEWSPAPER
    copies = (round(size / len(tile.blank)),) * 2
    return Kakuro(
        np.tile(tile.blank, copies), np.tile(tile.down, copies), np.tile(tile.across, copies)
    )


def link(puzzle: Kakuro) -> bytes:
    """A puzz.link URL: the inner cells, then the sums along the top and down the left."""
    letters = string.digits + string.ascii_lowercase[:10] + string.ascii_uppercase
    cells = puzzle.tokens("k", lambda down, across: letters[down] + letters[across])
    inner = "".join(cell for line in cells[1:] for cell in line[1:])
    border = "".join(letters[clue] for clue in (*puzzle.down[0], *puzzle.across[:, 0]) if clue)
    return (
        f"https://puzz.link/p?kakuro/{len(cells[0]) - 1}/{len(cells) - 1}/{inner}{border}".encode()
    )


def pzprv3(puzzle: Kakuro) -> bytes:
    cells = puzzle.tokens(".", lambda down, across: f"{across},{down}")
    cells[0] = list(map(str, puzzle.down[0]))
    for line, clue in zip(cells, puzzle.across[:, 0], strict=True):
        line[0] = str(clue)
    rows, cols = len(cells) - 1, len(cells[0]) - 1
    lines = "pzprv3", "kakuro", str(rows), str(cols), *map(" ".join, cells), *[". " * cols] * rows
    return "\n".join(lines).encode()


def requests(server: Server, size: int) -> Iterator[tuple[str, str, bytes]]:
    """Each feature's name, target and body, with about size x size cells.

    Pictures stop at 512 x 512, so theirs are smaller.
    """

    def batch(family: families.BoardFamily | families.KakuroFamily) -> bytes:
        items = [family(10, default_rng(seed)).json() for seed in range(25)]
        return b"[%s]" % b",".join(itertools.islice(itertools.cycle(items), size * size // 100))

    board = families.BATTLESHIP["icebergs"](size, default_rng(0))
    rows, body = board.rows(), board.json()
    yield "Battleship: JSON rows", "/battleship", body
    yield "Battleship: JSON string", "/battleship", encoded(grid="\n".join(rows))
    yield "Battleship: JSON cells", "/battleship", encoded(grid=list(map(list, rows)))
    yield "Battleship: judge text", "/battleship", b"1\n" + board.judge_case()
    for option in "include=proof", "include=unique", "include=forced":
        yield f"Battleship: `{option}`", f"/battleship?{option}", body
    half = families.BATTLESHIP["icebergs"](size // 2, default_rng(0)).json()
    yield "Battleship: SVG at half the side", "/battleship?format=svg", half
    placements = server.post("/battleship", body).json["placements"]
    yield "Battleship: check", "/battleship/check", encoded(grid=rows, placements=placements)
    yield (
        "Battleship: batch of 10 x 10",
        "/battleship/batch",
        batch(families.BATTLESHIP["icebergs"]),
    )

    puzzle, repeats = families.REPEATS["dense"](size, default_rng(0)), "/kakuro?rules=repeats"
    rows, body, text = puzzle.rows(), puzzle.json(), puzzle.judge_case()
    objects = puzzle.tokens(".", lambda down, across: {"down": down, "across": across})
    yield "Repeats: JSON rows", repeats, body
    yield "Repeats: JSON cells", repeats, encoded(grid=list(map(str.split, rows)))
    yield "Repeats: JSON clue objects", repeats, encoded(grid=objects)
    yield "Repeats: plain text", repeats, "\n".join(rows).encode()
    yield "Repeats: judge text", repeats, text
    for option in "include=unique", "include=forced":
        yield f"Repeats: `{option}`", f"{repeats}&{option}", body
    half = families.REPEATS["dense"](size // 2, default_rng(0)).json()
    yield "Repeats: SVG at half the side", f"{repeats}&format=svg", half
    digits, output = server.post(repeats, body).json["digits"], server.post(repeats, text).body
    yield "Repeats: check", "/kakuro/check?rules=repeats", encoded(grid=rows, digits=digits)
    yield "Repeats: judge", "/kakuro/judge", encoded(input=text.decode(), output=output.decode())
    yield (
        "Repeats: batch of 10 x 10",
        "/kakuro/batch?rules=repeats",
        batch(families.REPEATS["dense"]),
    )
    yield "Repeats: conflict", repeats, families.near_miss(size, default_rng(0)).json()

    puzzle = tiled_newspaper(size)
    rows, body = puzzle.rows(), puzzle.json()
    yield "Classic: JSON rows", "/kakuro", body
    yield "Classic: puzz.link", "/kakuro", link(puzzle)
    yield "Classic: pzprv3", "/kakuro", pzprv3(puzzle)
    for option in "include=unique", "include=forced", "include=link", "include=difficulty":
        yield f"Classic: `{option}`", f"/kakuro?{option}", body
    digits = server.post("/kakuro", body).json["digits"]
    yield "Classic: check", "/kakuro/check?rules=classic", encoded(grid=rows, digits=digits)
    yield "Classic: hint", "/kakuro/hint", body
    steps = "/kakuro?include=steps&timeout_ms=50000"
    fifth = tiled_newspaper(size // 5).json()
    yield "Classic: `include=steps` at a fifth of the side", steps, fifth
    puzzle.across[-1, 0] -= 1
    yield "Classic: conflict and repairs", "/kakuro", puzzle.json()

    def made(side: int) -> str:
        return f"generate?rows={side}&cols={side}&seed=1"

    yield "Generate: Battleship, JSON", f"/battleship/{made(size)}&format=json", b""
    yield "Generate: repeats, text", f"/kakuro/{made(size)}&rules=repeats&format=text", b""
    yield "Generate: classic at a fifth of the side", f"/kakuro/{made(size // 5)}&format=json", b""


def best_reply(server: Server, target: str, body: bytes, tries: int) -> Reply:
    reply = min(server.post_each(target, [body] * tries), key=lambda reply: reply.wall_ms)
    # The work for repairs is bounded, so on a large grid their list may be cut short.
    is_whole = not re.search(rb'"incomplete":(?!\["repairs"\])', reply.body)
    require(is_whole, f"{target} answers in full")
    require(reply.status == 200, f"{target} answers, not {reply.body[:300]!r}")
    return reply


def as_command_ms(run: Run, target: str, body: bytes, runs: int) -> float:
    """The time of the command that does what this request does."""
    path, _, query = target.partition("?")
    flags = (f"--{name.replace('_', '-')}={value}" for name, value in parse_qsl(query))
    words = [*path.split("/")[1:], *flags]
    files = map(str.encode, json.loads(body).values()) if "judge" in words else [body]
    return command_ms(run, words, runs, *filter(None, files))


def times(run: Run, server: Server) -> None:
    small, middle, large = (50, 95, 300) if run.quick else (50, 316, 1000)
    tries = 2 if run.quick else 3
    table(
        "Features",
        f"Milliseconds at {small} x {small} (small) and {large} x {large}. Parse and solve are the "
        "library's share; the other times are the caller's. Growth compares the HTTP time with "
        "that at a tenth of the cells. The grids are `icebergs`, `dense`, `near-miss` and a tiled "
        "newspaper puzzle.",
        ["feature", "small HTTP", "small command", "parse", "solve", "HTTP", "command", "growth"],
    )
    for sized in zip(*(requests(server, size) for size in (small, middle, large)), strict=True):
        name, small_target, small_body = sized[0]
        _, large_target, large_body = sized[-1]
        least, tenth, most = (best_reply(server, target, body, tries) for _, target, body in sized)
        timing = most.server_timing
        row(
            name,
            least.wall_ms,
            as_command_ms(run, small_target, small_body, 3 * tries),
            timing["parse"],
            timing["solve"],
            most.wall_ms,
            as_command_ms(run, large_target, large_body, tries),
            f"{figure(most.wall_ms / tenth.wall_ms)}x",
        )


def includes(run: Run, server: Server) -> None:
    size = 200 if run.quick else 1000
    table(
        f"`{ALL_INCLUDES}` at {size} x {size}",
        "`solve_ms`, the better of two.",
        ["family", "plain", "with all three", "ms more", "ratio"],
    )
    for kind, target, members in (
        ("Battleship", "/battleship?", families.BATTLESHIP),
        ("Repeats", "/kakuro?rules=repeats&", families.REPEATS),
    ):
        for name in filter(run.wants, members):
            body = members[name](size, default_rng(0)).json()
            plain, full = (
                best_reply(server, asked, body, 2).server_timing["solve"]
                for asked in (target[:-1], target + ALL_INCLUDES)
            )
            row(f"{kind}: {name}", plain, full, full - plain, f"{figure(full / plain)}x")


def memory(run: Run) -> None:
    def peak(target: str, body: bytes) -> int:
        with serving(run.binary) as server:
            idle = server.peak_bytes()
            require(server.post(target, body).status in (200, 504), f"{target} is worked on")
            return server.peak_bytes() - idle

    sizes = (200, 632) if run.quick else (648, 2048)
    table(
        "Peak memory of one request",
        "Bytes a cell: the peak resident size of a fresh server, less its size when idle.",
        ["request", *(f"{size} x {size}" for size in sizes)],
    )
    for name in "thirds", "icebergs", "open", "lattice":
        boards = (families.BATTLESHIP[name](size, default_rng(0)) for size in sizes)
        row(f"Battleship: {name}", *(peak("/battleship", b.json()) / b.size for b in boards))
    for name, form in (
        ("dense", Kakuro.json),
        ("newspaper", Kakuro.json),
        ("open", Kakuro.json),
        ("open", Kakuro.judge_case),
    ):
        puzzles = (families.REPEATS[name](size, default_rng(0)) for size in sizes)
        label = f"Repeats: {name}" + ("" if form is Kakuro.json else ", judge text")
        row(label, *(peak("/kakuro", form(puzzle)) / puzzle.size for puzzle in puzzles))
    loose = families.CLASSIC["loose"](100, default_rng(0)).json()
    megabytes = peak("/kakuro?rules=classic&include=unique&timeout_ms=3000", loose) / 1e6
    print(f"\nA loose classic puzzle of 100 x 100, given 3 s, takes {figure(megabytes)} MB.")


def suite(run: Run) -> None:
    with serving(run.binary) as server:
        times(run, server)
        includes(run, server)
    memory(run)
