"""The environments with PettingZoo and Gymnasium themselves, without them, and in the example."""

import re
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import ROOT
from pettingzoo.test import api_test, seed_test

import spades
from spades import envs

NAME = "spades.envs:Spades-v0"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


# Older versions give these two warnings for any masked environment but PettingZoo's own.
@pytest.mark.filterwarnings(
    "error", "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent"
)
@pytest.mark.parametrize("rules", spades.PRESETS)
def test_pettingzoos_checks(rules):
    api_test(envs.env(rules, hand_limit=2), num_cycles=100)
    seed_test(lambda: envs.env(rules, hand_limit=2), num_cycles=20)


@pytest.mark.filterwarnings("error", "ignore:A random move replaced")
@pytest.mark.parametrize("rules", spades.PRESETS)
def test_gymnasiums_checks(rules):
    check_env(gymnasium.make(NAME, rules=rules).unwrapped)


@pytest.mark.filterwarnings("ignore:A random move replaced")
def test_processes_give_what_one_process_does():
    """Spawned workers inherit nothing, as on Windows and macOS. Every fifth action is illegal."""

    def run(**how):
        vector = gymnasium.make_vec(NAME, 2, opponents="random", hand_limit=1, **how)
        _, info = vector.reset(seed=1)
        steps = []
        for step in range(40):
            choose = np.argmax if step % 5 else np.argmin
            *results, info = vector.step(choose(info["action_mask"], axis=1))
            steps.append([each.tolist() for each in (*results, info["action_mask"])])
        vector.close()
        return steps

    steps = run(vectorization_mode="async", vector_kwargs={"context": "spawn"})
    assert steps == run(vectorization_mode="sync")
    assert sum(np.any(rewards) for _, rewards, *_ in steps) >= 2
    assert steps[0][0][0] != steps[0][0][1]


@pytest.mark.parametrize("missing", ["numpy", "gymnasium", "pettingzoo"])
def test_a_missing_extra_gets_one_line_that_says_what_to_install(missing, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("spades.envs")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(ModuleNotFoundError, match=r"^[^\n]*install '\.\[learning\]'.*$") as error:
        __import__("spades.envs")
    assert error.value.name == missing


def test_nothing_else_imports_the_extra():
    modules = "spades.bots, spades.events, spades.sheets, spades.solver, spades.svg, spades._cli"
    loaded = python("-c", f"import sys, {modules}; print(*sys.modules)").stdout.split()
    assert "spades.bots" in loaded
    assert not {"numpy", "gymnasium", "pettingzoo"} & set(loaded)


def test_a_tiny_run_of_the_training_example_learns_its_lessons():
    result = python(ROOT / "examples/train_agent.py", "--hands=20", "--epochs=30", "--matches=2")
    assert re.search("It won [012] of 2 matches against easy", result.stdout), result.stderr
    # An untrained network copies about a quarter.
    assert int(re.search(r"copies (\d+)%", result.stdout)[1]) > 90
