"""The library's speed beside OpenSpiel's, in one process: python tests/benchmarks/speed.py"""

import compileall
import platform
import subprocess
import sys
import tracemalloc
from random import Random
from statistics import median, quantiles
from time import perf_counter

import pyspiel

import spades
from spades import apply_bid, apply_play, bots, legal_moves

ROUNDS = 31
HANDS = 100
GAME = pyspiel.load_game("spades")
choose = Random(0).choice


def seconds(work, inputs):
    start = perf_counter()
    for each in inputs:
        work(each)
    return (perf_counter() - start) / len(inputs)


def race(ours, our_inputs, theirs, their_inputs):
    """Median seconds for each, and the median ratio. They alternate, to share the noise."""
    rounds = [(seconds(ours, our_inputs), seconds(theirs, their_inputs)) for _ in range(ROUNDS)]
    return *map(median, zip(*rounds, strict=True)), median(b / a for a, b in rounds)


def their_deal(_=None):
    state = GAME.new_initial_state()
    while state.is_chance_node():
        state.apply_action(choose(state.legal_actions()))
    return state


def their_playout(state):
    kept = []
    while moves := state.legal_actions():
        state = state.child(choose(moves))
        kept.append(state)
    return kept


def our_playout(state):
    kept = []
    for _ in range(4):
        state = apply_bid(state, choose(legal_moves(state)))
        kept.append(state)
    while moves := legal_moves(state):
        state = apply_play(state, choose(moves))
        kept.append(state)
    return kept


def dealt(rules=spades.ZIPI_CLASSIC):
    return [spades.deal(spades.new_game(rules), seed=seed) for seed in range(HANDS)]


def side_by_side():
    ours, theirs = dealt(), [their_deal() for _ in range(HANDS)]
    our_hands, their_hands = list(map(our_playout, ours)), list(map(their_playout, theirs))
    our_middles, their_middles = ([hand[29] for hand in h] for h in (our_hands, their_hands))
    our_ends, their_ends = ([hand[-1] for hand in h] for h in (our_hands, their_hands))
    our_checks = [(s, legal_moves(s)[0], s.turn) for s in our_middles]
    their_checks = [(s, s.legal_actions()[0]) for s in their_middles]
    work = {
        "Random playout of a hand": (our_playout, ours, their_playout, theirs),
        "The same under JJDD": (our_playout, dealt(spades.JJDD), their_playout, theirs),
        "Validate a move": (
            lambda c: spades.check_move(c[0], c[1], seat=c[2]),
            our_checks,
            lambda c: c[1] in c[0].legal_actions(),
            their_checks,
        ),
        "Deal": (spades.deal, [spades.new_game()] * HANDS, their_deal, theirs),
        "A seat's view": (
            lambda s: spades.view(s, 0),
            our_middles,
            lambda s: s.observation_tensor(0),
            their_middles,
        ),
        "Save a hand": (spades.dumps, our_ends, lambda s: s.serialize(), their_ends),
        "Load a hand": (
            spades.loads,
            list(map(spades.dumps, our_ends)),
            GAME.deserialize_state,
            [s.serialize() for s in their_ends],
        ),
    }
    print(f"{'':26}{'spades':>12}{'OpenSpiel':>12}{'speed':>8}")
    for name, contestants in work.items():
        mine, other, ratio = race(*contestants)
        print(f"{name:26}{mine * 1e6:9.1f} us{other * 1e6:9.1f} us{ratio:8.2f}")


def after_hands(count):
    state = spades.new_game(spades.RuleSet(target=10**9, floor=None, blind_nil_bonus=None))
    for _ in range(count):
        state = our_playout(spades.deal(state, seed=0))[-1]
    return state


def growth():
    first, late = ([spades.deal(after_hands(count), seed=0)] * HANDS for count in (0, 199))
    print(f"A move in hand 200 takes {race(our_playout, first, our_playout, late)[2]:.2f} x hand 1")
    short, long = ([spades.dumps(after_hands(count))] for count in (100, 1000))
    ratio = race(spades.loads, short, spades.loads, long)[2]
    print(f"Loading 1,000 hands takes {ratio:.1f} x 100 hands")


def alone():
    def score(_):
        spades.score_hand([0, 3, 5, 4], [0, 3, 6, 4])

    print(
        f"score_hand takes {median(seconds(score, range(200)) for _ in range(ROUNDS)) * 1e6:.1f} us"
    )
    starts = dealt()
    tracemalloc.start()
    kept = [state for start in starts for state in our_playout(start)]
    print(f"A kept state adds {tracemalloc.get_traced_memory()[0] / len(kept):.0f} bytes")
    tracemalloc.stop()


def import_seconds(module):
    code = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def imports():
    compileall.compile_dir(spades.__path__[0], quiet=1)  # As pip does when it installs.
    rounds = [(import_seconds("spades"), import_seconds("attrs")) for _ in range(ROUNDS)]
    ours, ratio = median(a for a, _ in rounds), median(a / b for a, b in rounds)
    print(f"import spades takes {ours * 1e3:.0f} ms, {ratio:.2f} x import attrs")


def thinking():
    for level in "medium", "hard":
        bot, times = bots.make(level, seed=0), []
        for state in dealt()[:5]:
            while (seat := state.turn) is not None:
                view, start = spades.view(state, seat), perf_counter()
                state = spades.apply_move(state, bot(view), seat=seat)
                times += [(perf_counter() - start) * 1e3] if view.legal_moves[1:] else []
        typical, slow = median(times), quantiles(times, n=20)[-1]
        print(f"A choice by the {level} bot takes {typical:.1f} ms, 95% within {slow:.1f} ms")


if __name__ == "__main__":
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
    for section in side_by_side, growth, alone, imports, thinking:
        section()
