"""Runs each recipe of docs/recipes.md as it is written."""

import json
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest
from conftest import BINARY, ROOT

SECTIONS = (ROOT / "docs/recipes.md").read_text().split("\n## ")[1:]
RECIPES = {
    section.partition("\n")[0]: re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
    for section in SECTIONS
}


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{BINARY.parent}:{os.environ['PATH']}"

    def run(script, contestant=""):
        (tmp_path / "contestant").write_text(f"#!/bin/sh\n{contestant}\n")
        (tmp_path / "contestant").chmod(0o755)
        env = {**os.environ, "PATH": path}
        done = subprocess.run(["sh", "-c", script], cwd=tmp_path, env=env, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode().splitlines()

    return run


def test_a_collection_is_checked_and_sorted(shell, tmp_path):
    def made(level):
        (line,) = shell(f"crossrun kakuro generate --level {level} --seed 1 --format json")
        return {"id": f"my-{level}", "grid": json.loads(line)["grid"]}

    puzzles = [made("hard"), {"id": 7, "grid": ["/9 . ."]}, made("easy"), {"id": 8, "grid": ["?"]}]
    (tmp_path / "collection.jsonl").write_text("\n".join(map(json.dumps, puzzles)))
    said = shell(*RECIPES["Check a collection, and sort it by difficulty"])
    assert said == ["7 is faulty", "8 is faulty", "my-easy easy", "my-hard hard"]


def test_a_daily_puzzle_has_pictures_and_a_link(shell, tmp_path):
    (link,) = shell(*RECIPES["Publish a daily puzzle"])
    assert link.startswith("https://puzz.link/p?kakuro/12/12/")
    puzzle, solution = (ElementTree.parse(tmp_path / f"{n}.svg") for n in ("puzzle", "solution"))
    assert puzzle.find(".//*[@class='digit']") is None
    assert solution.find(".//*[@class='digit']") is not None


def test_a_typo_is_found(shell):
    assert "row 3, column 1: 29 across could be 30" in shell(*RECIPES["Find a typo"])


def test_a_booklet_has_eight_pages(shell):
    shell(*RECIPES["Print a booklet"])
    assert shell("pdfinfo booklet.pdf | grep Pages:")[0].split() == ["Pages:", "8"]


def test_a_stress_test_stops_only_for_a_wrong_program(shell):
    recipes = RECIPES["Stress-test a contestant's program"]
    for puzzle, recipe in zip(("battleship", "kakuro"), recipes, strict=True):
        assert shell(recipe, contestant=f"crossrun {puzzle}") == []
        assert shell(recipe, contestant="echo 1")[-1] == "seed 1 fails"


def test_the_wrappers_exit_as_contest_systems_expect(shell, tmp_path):
    (recipe,) = RECIPES["Judge HDU 3338 in a contest system"]
    assert shell(recipe, contestant="crossrun kakuro") == ["0", "42"]
    assert shell(recipe, contestant="crossrun kakuro | tr 9 8") == ["1", "43"]
    assert "case 1" in (tmp_path / "judgemessage.txt").read_text()
    assert shell(recipe.replace("hdu3338", "missing"), contestant="")[-2:] == ["3", "1"]
