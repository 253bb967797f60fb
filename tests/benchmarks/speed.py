"""The library's speed beside 0.1.0's and OpenSpiel's: python tests/benchmarks/speed.py"""

import compileall
import json
import platform
import subprocess
import sys
import tracemalloc
from functools import partial
from random import Random
from statistics import median, quantiles
from time import perf_counter

import pyspiel
import release

import spades
from spades import bots

ROUNDS = 41
HANDS = 100
GAME = pyspiel.load_game("spades")
LIBRARIES = spades, release.load()
choose = Random(0).choice


def seconds(work, inputs):
    inputs = inputs() if callable(inputs) else inputs
    start = perf_counter()
    for each in inputs:
        work(each)
    return (perf_counter() - start) / len(inputs)


def race(*contestants):
    """The first one's median time, and its speed against each other. They share the noise."""
    rounds = [[seconds(*contestant) for contestant in contestants] for _ in range(ROUNDS)]
    ratios = [median(each[place] / each[0] for each in rounds) for place in range(len(contestants))]
    return median(each[0] for each in rounds), *ratios[1:]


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


def playout_in(library):
    apply_bid, apply_play, legal_moves = library.apply_bid, library.apply_play, library.legal_moves

    def playout(state):
        kept = []
        for _ in range(4):
            state = apply_bid(state, choose(legal_moves(state)))
            kept.append(state)
        while moves := legal_moves(state):
            state = apply_play(state, choose(moves))
            kept.append(state)
        return kept

    # Python tunes a function's code to the calls that it makes, so each library needs its own.
    playout.__code__ = playout.__code__.replace()
    return playout


def dealt(library, preset="zipi-classic"):
    game = library.new_game(library.PRESETS[preset])
    return [library.deal(game, seed=seed) for seed in range(HANDS)]


def start_of_hand(library, number):
    state = library.new_game(library.RuleSet(target=10**9, floor=None, blind_nil_bonus=None))
    for _ in range(number - 1):
        state = playout_in(library)(library.deal(state, seed=0))[-1]
    return library.deal(state, seed=0)


def viewing(library, hand_number):
    """Every state of some hands in turn, none of which has been viewed before."""
    start, playout = start_of_hand(library, hand_number), playout_in(library)
    return (
        lambda state: library.view(state, 0),
        lambda: [state for _ in range(3) for state in playout(start)],
    )


def request(library, text):
    state = library.loads(text)
    state = library.apply_move(state, str(library.legal_moves(state)[0]), seat=state.turn)
    views = [json.dumps(library.view(state, seat).to_dict()) for seat in range(4)]
    return library.dumps(state), views


def our_work(library):
    playout, starts = playout_in(library), dealt(library)
    hands, late = list(map(playout, starts)), start_of_hand(library, 15)
    checks = [(hand[29], library.legal_moves(hand[29])[0], hand[29].turn) for hand in hands]
    ends = [hand[-1] for hand in hands]
    return {
        "Random playout of a hand": (playout, starts),
        "The same under JJDD": (playout, dealt(library, "jjdd")),
        "Validate a move": (lambda c: library.check_move(c[0], c[1], seat=c[2]), checks),
        "Deal": (library.deal, [library.new_game()] * HANDS),
        "A view in hand 15": viewing(library, 15),
        "Save a hand": (library.dumps, lambda: [playout(start)[-1] for start in starts]),
        "Load a hand": (library.loads, list(map(library.dumps, ends))),
        "A request in hand 15": (
            partial(request, library),
            [library.dumps(playout(late)[29]) for _ in range(5)],
        ),
        "Score a hand": (lambda _: library.score_hand([0, 3, 5, 4], [0, 3, 6, 4]), range(HANDS)),
    }


def their_work():
    starts = [their_deal() for _ in range(HANDS)]
    hands = list(map(their_playout, starts))
    checks = [(hand[29], hand[29].legal_actions()[0]) for hand in hands]
    return {
        "Random playout of a hand": (their_playout, starts),
        "The same under JJDD": (their_playout, starts),
        "Validate a move": (lambda c: c[1] in c[0].legal_actions(), checks),
        "Deal": (their_deal, starts),
        "A view in hand 15": (lambda state: state.observation_tensor(0), hands[0] + hands[1]),
        "Save a hand": (lambda state: state.serialize(), [hand[-1] for hand in hands]),
        "Load a hand": (GAME.deserialize_state, [hand[-1].serialize() for hand in hands]),
    }


def side_by_side():
    contestants = [*map(our_work, LIBRARIES), their_work()]
    print(f"{'Speed against':41}{'0.1.0':>7}{'OpenSpiel':>11}")
    for name in contestants[0]:
        time, old, *open_spiel = race(*(work[name] for work in contestants if name in work))
        print(f"{name:26}{time * 1e6:12.1f} us{old:7.2f}", *(f"{x:10.2f}" for x in open_spiel))


def growth():
    first, late = ((playout_in(spades), [start_of_hand(spades, n)] * HANDS) for n in (1, 200))
    print(f"A move in hand 200 takes {race(first, late)[1]:.2f} x hand 1")
    ratio = race(viewing(spades, 1), viewing(spades, 200))[1]
    print(f"A view in hand 200 takes {ratio:.2f} x hand 1")
    short, long = ((spades.loads, [spades.dumps(start_of_hand(spades, n))]) for n in (101, 1001))
    print(f"Loading 1,000 hands takes {race(short, long)[1]:.1f} x 100 hands")


def memory():
    starts, playout = dealt(spades), playout_in(spades)
    tracemalloc.start()
    kept = [state for start in starts for state in playout(start)]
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
        for state in dealt(spades)[:30]:
            while (seat := state.turn) is not None:
                view, start = spades.view(state, seat), perf_counter()
                state = spades.apply_move(state, bot(view), seat=seat)
                times += [(perf_counter() - start) * 1e3] if view.legal_cards[1:] else []
        typical, slow = median(times), quantiles(times, n=20)[-1]
        print(f"A choice of card by the {level} bot takes {typical:.2f} ms, 95% within {slow:.2f}")


if __name__ == "__main__":
    build = "pure" if spades._game.position.__file__.endswith(".py") else "compiled"
    print(platform.python_implementation(), platform.python_version(), platform.machine(), build)
    for section in side_by_side, growth, memory, imports, thinking:
        section()
