"""Every example in the README, the manual and the docstrings runs and prints what it shows."""

import ast
import doctest
import importlib
import json
import re
import runpy
import shlex

import pytest
from helpers import ROOT

import spades
from spades import bots, envs, events, sheets, solver, strategies, svg
from spades._cli import main

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```([^\n]+)\n(?::caption: (\S+)\n\n)?(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def check(test):
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)


def trimmed(text):
    return [line.rstrip() for line in text.splitlines()]


@pytest.mark.parametrize(
    "page",
    [
        page
        for page in PAGES
        if {kind for kind, *_ in blocks(page)} & {"pycon", "python", "console"}
    ],
    ids=lambda page: page.name,
)
def test_the_examples_on_a_page(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, file_name, text in blocks(page):
        if file_name:
            (tmp_path / file_name).write_text(text, encoding="utf-8")
        elif kind == "python":
            exec(text, names)
            capsys.readouterr()
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            check(test)
            names = test.globs
        elif kind == "console":
            command, *shown = trimmed(text)
            assert main(shlex.split(command.removeprefix("$ spades"))) == 0
            assert trimmed(capsys.readouterr().out) == shown


def run_python_blocks(page):
    names = {"spades": spades}
    for kind, _, text in blocks(ROOT / "docs" / page):
        if kind == "python":
            exec(text, names)
    return names


@pytest.mark.parametrize(
    ("page", "handler", "rules", "store"),
    [
        ("server.md", "handle", spades.PAGAT, lambda names, state: state),
        ("server.md", "handle_row", spades.KITCHEN_TABLE, lambda names, s: names["row_for"](s)),
        ("positions.md", "handle", spades.PAGAT, lambda _, s: json.dumps(spades.to_position(s))),
    ],
    ids=["a state", "a row", "a position"],
)
def test_each_server_in_the_manual_plays_a_whole_match(page, handler, rules, store):
    """Its clients see only the replies, and each sends some junk before its move."""
    names, bot = run_python_blocks(page), bots.make("medium")
    state = spades.deal(spades.new_game(rules))
    stored, view, hands_scored = store(names, state), spades.view(state, state.turn), 0
    while (seat := view.turn) is not None:
        stored, replies = names[handler](stored, seat, {"move": [], "step": view.step})
        assert replies[seat]["reason"] == "malformed"
        stored, replies = names[handler](stored, seat, {"move": str(bot(view)), "step": view.step})
        view = spades.PlayerView.from_dict(replies[replies[0]["view"]["turn"] or 0]["view"])
        hands_scored += sum(event["type"] == "hand_scored" for event in replies[0]["events"])
        assert len(view.tricks) == sum(view.tricks_won)
    assert view.ending == "target"
    assert hands_scored > 1


def globals_for(path):
    module = ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
    module = module.removesuffix(".__init__")
    return vars(importlib.import_module(module)) | vars(spades)


def test_the_examples_in_docstrings():
    tests = [
        doctest.DocTestParser().get_doctest(text, globals_for(path), node.name, str(path), 0)
        for path in (ROOT / "src").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
        and ">>>" in (text := ast.get_docstring(node) or "")
    ]
    assert len(tests) > 20
    for test in tests:
        check(test)


def test_the_generated_tables_and_schemas_are_current():
    for page, text in runpy.run_path(str(ROOT / "docs/generate.py"))["files"]():
        assert page.read_text(encoding="utf-8") == text, "run docs/generate.py"


def test_every_field_and_preset_has_its_row():
    for page, names in ("house-rules", spades.RULE_FIELDS), ("presets", spades.PRESETS):
        text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
        assert [name for name in names if f"| `{name}` |" not in text] == []


@pytest.mark.parametrize("module", [spades, bots, envs, events, sheets, solver, strategies, svg])
def test_every_public_name_has_its_entry_on_the_api_page(module):
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    section = text.split(f"\n## {module.__name__}\n")[-1].split("\n## spades.")[0]
    section += text.split("\n## Types")[1] * (module is spades)
    entries = re.findall(r"^\.\. auto\w+:: (\w+)", section, re.MULTILINE)
    entries += re.findall(r"`(\w+)`", "".join(re.findall(r"^\| (.+?) \|", section, re.MULTILINE)))
    presets = [name.upper().replace("-", "_") for name in spades.PRESETS]
    assert set(module.__all__) - {*entries, *presets} == set()
