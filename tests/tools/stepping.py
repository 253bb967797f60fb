"""The environments' speed beside OpenSpiel's, with an observation and a mask at every step.

python tests/tools/stepping.py [--rounds N]

Every contestant plays random legal moves, and its resets and deals are timed too. They take turns
in one process, so they share the machine's noise. A speed is OpenSpiel's time for a step over ours.
"""

import argparse
from random import Random
from statistics import median
from time import process_time

import gymnasium
import pyspiel
from open_spiel.python import rl_environment

import spades
from spades import envs

STEPS = 1000
PRESETS = "zipi-classic", "pagat", "jjdd", "solo", "three-handed", "two-handed"
choose = Random(0).choice


def their_environment():
    """Like each of the contestants, this is a generator that pauses after every step."""
    env = rl_environment.Environment("spades")
    env.seed(0)
    while True:
        now = env.reset()
        while not now.last():
            seen = now.observations
            now = env.step([choose(seen["legal_actions"][seen["current_player"]])])
            yield


def their_raw_calls():
    """These make one observation a step, as ours do. Their environment makes one for each seat."""
    game = pyspiel.load_game("spades")
    while True:
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(choose(state.legal_actions()))
        while not state.is_terminal():
            state.observation_tensor()
            state.legal_actions_mask()
            state.apply_action(choose(state.legal_actions()))
            yield


def table(preset):
    env = envs.env(preset)
    env.reset(seed=0)
    while True:
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
        else:
            env.step(choose(seen["action_mask"].nonzero()[0]))
            yield


def seat(preset, level):
    """A step here has the agent's move and a move by each bot."""
    partner = level if spades.PRESETS[preset].has_partners else None
    env = gymnasium.make("spades.envs:Spades-v0", rules=preset, partner=partner, opponents=level)
    _, info = env.reset(seed=0)
    while True:
        _, _, terminated, truncated, info = env.step(choose(info["action_mask"].nonzero()[0]))
        if terminated or truncated:
            _, info = env.reset()
        yield


def seconds_a_step(contestant):
    start = process_time()
    for _ in range(STEPS):
        next(contestant)
    return (process_time() - start) / STEPS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=21)
    contestants = {
        "OpenSpiel's `rl_environment`": their_environment(),
        "OpenSpiel's raw calls": their_raw_calls(),
        **{f"`env`, {preset}": table(preset) for preset in PRESETS},
        **{
            f"`Spades-v0`, {preset}, {level} bots": seat(preset, level)
            for preset in ("zipi-classic", "two-handed")
            for level in ("random", "medium")
        },
    }
    rounds = [
        [seconds_a_step(contestant) for contestant in contestants.values()]
        for _ in range(parser.parse_args().rounds)
    ]
    print("| A step of | Time | Speed against `rl_environment` | Against raw calls |")
    print("| --- | --- | --- | --- |")
    for place, name in enumerate(contestants):
        time = median(times[place] for times in rounds)
        speeds = [median(times[theirs] / times[place] for times in rounds) for theirs in (0, 1)]
        print(f"| {name} | {time * 1e6:.1f} µs | {speeds[0]:.2f} | {speeds[1]:.2f} |")


if __name__ == "__main__":
    main()
