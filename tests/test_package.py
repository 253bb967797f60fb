"""The shape of the package: its layers, its public names, its types and its examples."""

import ast
import inspect
import pickle
import re
import subprocess
import sys
import tomllib
from importlib import import_module
from typing import Any, get_type_hints

import pytest
from helpers import ROOT, TESTS, finish_hand, position

import spades
from spades import events

SOURCE = ROOT / "src/spades"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def python(*arguments):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_only_the_game_knows_how_a_state_is_laid_out():
    readers = {
        path.relative_to(SOURCE).parts[0]
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute)
        and node.attr in ("_context", "_play", "_past")
        and ast.unparse(node.value) != "self"
    }
    assert readers == {"_game"}


def test_the_examples_sit_on_the_public_api():
    """import-linter holds the package to its layers, but cannot see these scripts."""
    private = re.compile(r"\bspades(\.\w+)*(\.| import .*\b)_[a-z]")
    examples = {path.name: path.read_text("utf-8") for path in ROOT.glob("examples/**/*.py")}
    assert [name for name, text in examples.items() if private.search(text)] == []
    assert "room.py" in examples


def test_each_module_to_be_compiled_exists_and_all_or_none_of_them_are():
    listed = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["mypyc"]["include"]
    assert [path for path in listed if not (ROOT / path).is_file()] == []
    names = [path.removeprefix("src/").removesuffix(".py").replace("/", ".") for path in listed]
    assert len({import_module(name).__file__.endswith(".py") for name in names}) == 1
    assert {name.split(".")[1] for name in names} >= {"_game", "_rulebook", "bots"}


def test_a_command_has_the_name_of_the_distribution():
    scripts = PROJECT["project"]["scripts"]
    assert scripts[PROJECT["project"]["name"]] == scripts["spades"]


def test_new_pickles_name_public_paths():
    state = finish_hand(position(moves=[spades.BLIND_NIL], scores=[0, 100]))
    story = events.since(state, 0, seat=0)
    things = story, state, state.history, state.scoreboard, spades.view(state, 0), state.hands
    for protocol in 0, pickle.HIGHEST_PROTOCOL:
        assert not re.search(rb"spades[.\w]*\._", data := pickle.dumps(things, protocol))
        assert pickle.loads(data) == things


def test_the_public_names_are_exactly_those_declared():
    names = python("-c", "import spades; print(*(n for n in dir(spades) if n[0] != '_'))")
    assert sorted(names.split()) == sorted(spades.__all__)


def test_importing_the_library_loads_nothing_optional():
    loaded = python("-c", "import sys, spades; print(*sys.modules)").split()
    assert not {
        "spades.bots",
        "spades._cli",
        "hypothesis",
        "rich",
        "argparse",
        "pydantic_core",
    } & set(loaded)


def test_callers_code_passes_strict_type_checks():
    assert "Success" in python("-m", "mypy", "--strict", TESTS / "typing/three_jobs.py")


def test_nothing_public_is_annotated_as_any():
    members = [getattr(spades, name) for name in spades.__all__]
    methods = [each for kind in filter(inspect.isclass, members) for each in vars(kind).values()]
    for each in members + [getattr(method, "fget", method) for method in methods]:
        if inspect.isfunction(each) and not each.__name__.startswith("_"):
            assert get_type_hints(each).get("return") is not Any, each


def test_the_scoring_example():
    assert python(ROOT / "examples/score_sheet.py").endswith("Team 0 wins. Scores: 283, 36.\n")


@pytest.mark.parametrize("preset", [[], ["spades-plus"], ["suicide"], ["two-handed"]])
def test_the_playing_example(preset):
    printed = python(ROOT / "examples/play_match.py", *preset)
    assert " wins the trick.\n" in printed
    assert " wins. Scores: " in printed
