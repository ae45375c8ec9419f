"""The `http` and `cli` suites: what small requests and whole collections cost."""

import json
import re
import shlex
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from numpy.random import default_rng

import families
from graphs import fills_found, ships_placed
from product import Server, built, output_of, serving
from puzzles import Board, require
from report import Run, figure, row, table


def rate(server: Server, target: str, body: bytes, seconds: int) -> float:
    """Requests a second; an empty body makes them GET."""
    with TemporaryDirectory() as folder:
        script = Path(folder, "request.lua")
        script.write_bytes(b'wrk.method = "POST"; wrk.body = [==[%s]==]' % body if body else b"")
        url = f"http://127.0.0.1:{server.port}{target}"
        said = output_of("wrk", "-t1", "-c32", f"-d{seconds}s", "-s", script, url)
    require("Non-2xx" not in said and "Socket errors" not in said, f"all requests succeed:\n{said}")
    return float(said.partition("Requests/sec:")[2].split()[0])


def http(run: Run) -> None:
    seconds = 1 if run.quick else 4
    with serving(built("--example", "bare_axum")) as server:
        bare = rate(server, "/healthz", b"", seconds)
    table(
        "HTTP",
        f"wrk on the same machine, with one thread and 32 connections, {seconds} s each.",
        ["request", "a second", "share"],
    )
    row("bare axum", bare, "")
    with serving(run.binary) as server:
        health = rate(server, "/healthz", b"", seconds)
        row("`/healthz`", health, f"{health / bare:.0%} of bare axum")
        requests = []
        for size in 4, 50:
            board = families.BATTLESHIP["thirds"](size, default_rng(0))
            ships_placed(board, server.post("/battleship", board.json()))
            requests.append((f"{size} x {size} board", "/battleship", board.json()))
        puzzle = families.NEWSPAPER
        require(fills_found(puzzle, server.post("/kakuro", puzzle.json())), "the Kakuro is solved")
        requests.append(("13 x 13 newspaper Kakuro", "/kakuro", puzzle.json()))
        for name, target, body in requests:
            solved = rate(server, target, body, seconds)
            row(name, solved, f"{solved / health:.0%} of `/healthz`")


def command_ms(run: Run, words: list[str], runs: int, *inputs: bytes) -> float:
    """The median time of the command, given each input as a file."""
    with TemporaryDirectory() as folder:
        files = [f"{folder}/{at}" for at in range(len(inputs))]
        for file, content in zip(files, inputs, strict=True):
            Path(file).write_bytes(content)
        command, export = shlex.join([str(run.binary), *words, *files]), Path(folder, "times")
        options = f"-N --ignore-failure --output=pipe --runs={runs} --warmup={runs // 10}".split()
        hyperfine = ["hyperfine", *options, f"--export-json={export}", command]
        subprocess.run(hyperfine, capture_output=True, check=True)
        result = json.loads(export.read_text())["results"][0]
    require(set(result["exit_codes"]) <= {0, 1}, f"{command} gives an answer")
    return float(result["median"] * 1e3)


def cli(run: Run) -> None:
    runs = 30 if run.quick else 300
    table("Command line", f"hyperfine, median of {runs} runs.", ["command", "ms", "ratio"])
    floor = command_ms(run, ["--version"], runs)
    row("`crossrun --version`", floor, "")
    files = {}
    for name in "thirds", "open", "lattice":
        boards = (families.BATTLESHIP[name](50, default_rng(seed)) for seed in range(11))
        files["battleship", f"11 boards of 50 x 50, {name}"] = b"11\n" + b"".join(
            map(Board.judge_case, boards)
        )
    for name in "newspaper", "open", "ends":
        files["kakuro", f"100 x 100, {name}"] = families.REPEATS[name](
            100, default_rng(0)
        ).judge_case()
    for (command, what), text in files.items():
        spent = command_ms(run, [command], runs, text)
        row(f"`crossrun {command}`, {what}", spent, f"{figure(spent / floor)}x")
    collections(run)


def batch_run(command: list[str | Path], output: Path) -> tuple[float, int, int]:
    """Seconds, peak bytes, and a hash of the answers without their timing."""
    peak = output.with_suffix(".peak")
    with output.open("wb") as answers:
        start = time.perf_counter()
        subprocess.run(["time", "-f%M", "-o", peak, *command], stdout=answers, check=True)
        seconds = time.perf_counter() - start
    untimed = re.sub(rb'"timing":.*', b"", output.read_bytes())
    return seconds, int(peak.read_text()) * 1024, hash(untimed)


def collections(run: Run) -> None:
    megabytes = 5 if run.quick else 30
    table(
        "Collections",
        f"`crossrun … batch` on {megabytes} MB of JSON Lines, the best of three.",
        ["puzzles", "a second, `--jobs 1`", "a second, all cores", "ratio", "peak MB"],
    )

    def boards(size: int) -> list[bytes]:
        return [families.BATTLESHIP["thirds"](size, default_rng(seed)).json() for seed in range(99)]

    generate = "kakuro", "generate", "--rows=13", "--cols=13", "--count=500", "--format=json"
    made = map(json.loads, output_of(run.binary, *generate, "--seed=1").splitlines())
    kakuros = [json.dumps({"grid": puzzle["grid"]}).encode() for puzzle in made]
    for name, kind, lines in (
        ("10 x 10 boards", "battleship", boards(10)),
        ("50 x 50 boards", "battleship", boards(50)),
        ("13 x 13 classic Kakuros", "kakuro", kakuros),
    ):
        text = b"\n".join(lines) + b"\n"
        copies = megabytes * 10**6 // len(text)
        with TemporaryDirectory() as folder:
            file, output = Path(folder, "puzzles"), Path(folder, "answers")
            file.write_bytes(text * copies)
            one, every = (
                min(batch_run([run.binary, kind, "batch", file, *jobs], output) for _ in range(3))
                for jobs in (["--jobs=1"], [])
            )
        require(one[2] == every[2], "the number of jobs changes no answer")
        count = copies * len(lines)
        ratio = f"{figure(one[0] / every[0])}x"
        row(name, count / one[0], count / every[0], ratio, every[1] / 1e6)
