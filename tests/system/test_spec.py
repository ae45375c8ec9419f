"""openapi.yaml, as other people's tools read it."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import yaml
from conftest import ROOT

SPEC = ROOT / "openapi.yaml"
TOOLS = Path(sys.executable).parent


def test_schemathesis_finds_nothing(url, tmp_path):
    config = ROOT / "tests/system/schemathesis.toml"
    command = [TOOLS / "schemathesis", "--config-file", config, "run", SPEC, "--url", url]
    subprocess.run(command, cwd=tmp_path, check=True)


def test_a_generated_python_client_calls_every_route(url, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("post_hooks: []")
    options = ["--meta", "none", "--output-path", "client", "--config", "config.yaml"]
    command = [TOOLS / "openapi-python-client", "generate", "--path", SPEC]
    subprocess.run([*command, *options], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    client = importlib.import_module("client").Client(url, raise_on_unexpected_status=True)
    models = importlib.import_module("client.models")
    paths = yaml.safe_load(SPEC.read_text())["paths"].values()
    operations = {each["operationId"]: each for path in paths for each in path.values()}
    uncalled = set(operations)

    def call(name, **arguments):
        uncalled.discard(name)
        module = importlib.import_module(f"client.api.{operations[name]['tags'][0]}.{name}")
        reply = module.sync_detailed(client=client, **arguments)
        return reply.parsed if hasattr(module, "sync") else reply.content.decode()

    board, ragged = (models.BattleshipPuzzle(grid) for grid in (["*#*"], ["**", "*"]))
    answer = call("solve_battleship", body=board, include=list(models.SolveBattleshipIncludeItem))
    assert (answer.count, answer.unique, len(answer.proof)) == (2, True, 2)
    assert call("solve_battleship", body=ragged).code == "invalid_puzzle"
    assert call("check_battleship", body=models.Placement(board.grid, answer.placements)).optimal
    good, bad = call("solve_battleship_batch", body=[board, ragged]).results
    assert (good.count, bad.error.status) == (2, 422)

    puzzle = models.KakuroPuzzle(["# 1\\ 2\\", [models.Sums(across=3), 1, "."]])
    digits = call("solve_kakuro", body=puzzle).digits
    assert digits == [[None, None, None], [None, 1, 2]]
    rules = models.CheckKakuroRules.CLASSIC
    assert call("check_kakuro", body=models.Fill(puzzle.grid, digits), rules=rules).complete
    wrong = models.KakuroPuzzle(["# 1\\", "\\2 ."])
    good, bad = call("solve_kakuro_batch", body=[puzzle, wrong]).results
    assert (good.digits, len(bad.conflict.clues)) == (digits, 2)
    submission = models.Submission("1 2\nXXX\\007 .......\n", "_ 7\n")
    assert call("judge_kakuro", body=submission).accepted

    assert call("hint_kakuro", body=models.Attempt(puzzle.grid)).step.digit == 2
    made = call("generate_kakuro", seed="test")
    assert call("solve_kakuro", body=models.KakuroPuzzle(made.grid)).digits == made.digits
    assert len(call("generate_battleship", rows=3, seed="test").grid) == 3

    for name, arguments in {
        "solve_battleship": {"body": board},
        "solve_kakuro": {"body": puzzle},
        "generate_battleship": {},
        "generate_kakuro": {},
    }.items():
        prefix = f"{name.title().replace('_', '')}Rendered"
        formats, draws = getattr(models, f"{prefix}Format"), getattr(models, f"{prefix}Draw")
        picture = call(f"{name}_rendered", format_=formats.SVG, draw=draws.PUZZLE, **arguments)
        assert picture.startswith("<svg")
        assert call(f"{name}_rendered", format_=formats.TEXT, **arguments).endswith("\n")

    assert call("get_health").status == call("get_readiness").status == "ok"
    assert "crossrun_requests_total" in call("get_metrics")
    assert call("get_spec") == SPEC.read_text()
    assert not uncalled


def test_a_generated_typescript_client_compiles_and_calls_every_route(url, tmp_path):
    project = shutil.copytree(ROOT / "tests/system/typescript", tmp_path / "client")

    def run(*command):
        return subprocess.check_output(command, cwd=project, text=True)

    run("npm", "ci", "--no-audit", "--no-fund")
    run("npx", "openapi-typescript", SPEC, "--output", "schema.d.ts")
    run("npx", "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "client.ts")
    called = run("node", "client.js", url).split()
    assert set(called) == set(yaml.safe_load(SPEC.read_text())["paths"])
