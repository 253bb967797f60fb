import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from commands import launch

import spades
from spades import bots

OWN_BOTS = """
import os
from spades import bots

Easy = bots.make("easy")
number = 3
moves = 0

def chatty(view):
    print("thinking")
    return Easy(view)

def greedy(view):
    return view.legal_moves[-1]

def meek(view):
    return 0 if view.legal_bids else view.legal_moves[0]

def cheat(view):
    return 14

def broken(view):
    return 1 / 0

def leaves(view):
    raise SystemExit(0)

def dies(view):
    os._exit(0)

def tires(view):
    global moves
    moves += 1
    return Easy(view) if moves <= 3 * 2 * 2 * 14 else None
"""


@pytest.fixture(autouse=True)
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(OWN_BOTS)
    (tmp_path / "typo.py").write_text("def choose(:")
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    yield
    sys.modules.pop("mine", None)


def test_a_simulation_repeats_whatever_the_jobs(run):
    command = "simulate easy random --matches 9 --seed 1 --json --jobs"
    printed = run(command, 1)
    assert printed == run(command, 2)
    easy, random = json.loads(printed)["sides"]
    assert (easy["wins"]["count"], random["wins"]["count"], easy["wins"]["of"]) == (10, 0, 10)
    assert "100.0% (72.2-100.0)" in run("simulate easy random --matches 10 --seed 1")


def test_equal_bots_split_duplicate_deals_evenly(run):
    data = json.loads(run("simulate easy --rules three-handed --matches 6 --json"))
    assert [side["wins"]["count"] for side in data["sides"]] == [2, 2, 2]


def test_only_the_nils_that_took_no_trick_are_made(run):
    rules, made = spades.SOLO.replace(max_hands=1, floor=None), 0
    for deals in range(6):
        meek = [lambda view: 0 if view.legal_bids else view.legal_moves[0]] * 4
        history = bots.play_match(meek, rules, seed=f"1/{deals}").history
        made += sum(hand.tricks_won.count(0) for hand in history)
    command = "simulate mine:meek --rules solo --set max_hands=1 --set floor=none --matches 24"
    nils = json.loads(run(command, "--seed", 1, "--json"))["sides"][0]["nils_made"]
    assert 0 < nils["count"] == made < nils["of"]


def test_the_interval_is_wilsons(run):
    # Its ends are the two p with (rate - p)**2 == 1.96**2 * p * (1 - p) / trials.
    sides = json.loads(run("simulate easy --matches 10 --seed 1 --json"))["sides"]
    made = sides[0]["wins"]
    assert 0 < made["rate"] == made["count"] / made["of"] < 1
    for p in made["interval"]:
        spread = 1.96**2 * p * (1 - p) / made["of"]
        assert (made["rate"] - p) ** 2 == pytest.approx(spread, rel=1e-3)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_users_own_bot_plays_as_the_level_that_it_wraps(run, jobs):
    options = f"random --matches 4 --seed 1 --json --jobs {jobs}"
    own = run(f"simulate mine:Easy {options}")
    assert own == run(f"simulate easy {options}").replace('"easy"', '"mine:Easy"')


def test_what_a_bot_prints_stays_out_of_the_results(run):
    out, err = run("simulate mine:chatty easy --matches 2 --set max_hands=1 --json", notes=True)
    assert (json.loads(out)["matches"], set(err.split())) == (2, {"thinking"})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("absent:choose", "No module named 'absent'"),
        ("mine.py:greedy", "write mine:choose"),
        ("mine:absent", "has no attribute 'absent'"),
        ("typo:choose", "SyntaxError"),
        ("mine:number", "must be a function"),
        ("easy mine:cheat", "The bot mine:cheat made an illegal move."),
        ("mine:greedy mine:cheat", "The bot mine:cheat made an illegal move."),
        ("expert --jobs 2", "not 'expert'"),
        ("mine:broken", "failed in mine.py, line 23 (ZeroDivisionError"),
        ("mine:broken --jobs 2", "failed in mine.py, line 23 (ZeroDivisionError"),
        ("mine:leaves", "SystemExit"),
        ("mine:dies --jobs 2", "A worker process died"),
    ],
)
def test_a_faulty_bot_or_a_dead_worker_ends_the_run_with_the_cause(run, words, message):
    assert message in run(f"simulate {words}", fails=True)


def test_a_run_that_is_cut_short_shows_what_it_found(tmp_path):
    # Three rounds of two one-hand matches, in which two seats make 14 moves each.
    words = "simulate mine:tires easy --set max_hands=1 --seed 1 --json"
    result = launch(*words.split(), cwd=tmp_path)
    assert (result.returncode, json.loads(result.stdout)["matches"]) == (1, 6)


def test_an_endless_match_is_counted_and_the_run_goes_on(run, monkeypatch):
    monkeypatch.setattr("spades._cli.simulate._DEAL_LIMIT", 3)
    command = "simulate mine:greedy --set floor=none --matches 4"
    data = json.loads(run(f"{command} --json"))
    assert (data["matches"], data["undecided"]) == (4, 4)
    for side in data["sides"]:
        assert (side["wins"]["count"], side["contracts_made"]["of"]) == (0, 4 * 3)
    assert "Nobody had won 4 of them" in run(command)


STUCK_BOT = """
import socket

def choose(view):
    line = socket.create_connection({address})
    line.recv(1)
"""
ON_TWO_CORES = "import os; os.cpu_count = lambda: 2; from spades._cli import main; main()"


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_no_worker_outlives_the_command(tmp_path, stop):
    """Each worker holds a line open to this test, until one of the two ends."""
    with ExitStack() as stack:
        server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        server.settimeout(60)
        (tmp_path / "stuck.py").write_text(STUCK_BOT.format(address=server.getsockname()))
        command = [sys.executable, "-c", ON_TWO_CORES, "simulate", "stuck:choose", "--jobs", "2"]
        process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
        stack.callback(process.kill)
        lines = [stack.enter_context(server.accept()[0]) for _ in range(2)]
        getattr(process, stop)()
        for line in lines:
            line.settimeout(60)
            try:
                ended = line.recv(1) == b""
            except ConnectionResetError:
                ended = True
            assert ended
