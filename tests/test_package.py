"""The shape of the package: its layers, its public names, its types and its examples."""

import ast
import subprocess
import sys

import pytest
from helpers import ROOT, TESTS

import spades

SOURCE = ROOT / "src/spades"
LAYERS = [
    "_errors _input _cards _moves _deck _choices _rule_fields _bid_limits _rule_checks _ruleset",
    "_bidding _tricks _scores _scoring _figures _scorekeeping _dealing _stateless",
    "_state _steps _referee _game _history",
    "_view _saves",
]


def python(*arguments):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def private_imports(path):
    """The private modules of the library that a file imports."""
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom | ast.Import):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names |= {prefix + alias.name for alias in node.names}
    return {name.split(".")[1] for name in names if name.startswith("spades._")}


def test_imports_point_down_the_layers():
    layer = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}
    for path in SOURCE.glob("_[a-z]*.py"):
        assert all(layer[name] <= layer[path.stem] for name in private_imports(path)), path.name


def test_everything_else_sits_on_the_public_api():
    users = [SOURCE / "strategies.py", *SOURCE.glob("*/*.py"), *ROOT.glob("examples/**/*.py")]
    for path in users:
        assert private_imports(path) <= ({"_cli"} if path.parent.name == "_cli" else set()), path


def test_the_public_names_are_exactly_those_declared():
    names = python("-c", "import spades; print(*(n for n in dir(spades) if n[0] != '_'))")
    assert sorted(names.split()) == sorted(spades.__all__)


def test_importing_the_library_loads_nothing_optional():
    loaded = python("-c", "import sys, spades; print(*sys.modules)").split()
    assert not {"spades.bots", "spades._cli", "hypothesis", "rich", "argparse"} & set(loaded)


def test_callers_code_passes_strict_type_checks():
    assert "Success" in python("-m", "mypy", "--strict", TESTS / "typing/three_jobs.py")


def test_the_scoring_example():
    assert python(ROOT / "examples/score_sheet.py").endswith("Team 0 wins. Scores: 283, 36.\n")


@pytest.mark.parametrize("preset", [[], ["spades-plus"], ["suicide"], ["three-handed"]])
def test_the_playing_example(preset):
    assert " wins. Scores: " in python(ROOT / "examples/play_match.py", *preset)
