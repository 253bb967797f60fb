"""The library's speed beside OpenSpiel's, and beside its own at any commit.

python tests/tools/speed.py [--against COMMIT] [--only WORDS] [--rounds N]
"""

import argparse
import compileall
import gc
import json
import platform
import subprocess
import sys
import tracemalloc
from functools import cache, partial
from random import Random
from statistics import median
from time import perf_counter, process_time

import pyspiel
import release

import spades
from spades import events
from spades._ruleset.remembering import CACHES

HANDS = 100
GAME = pyspiel.load_game("spades")
RNG = Random(0)
choose = RNG.choice


def seconds(work, make_input):
    """The time for each of a batch of inputs that nothing has seen, with no answer remembered."""
    inputs = [make_input() for _ in range(HANDS)]
    for answers in CACHES:
        answers.clear()
    for cached in OLD_CACHES:
        cached.cache_clear()
    gc.collect()
    start = process_time()
    for each in inputs:
        work(each)
    return (process_time() - start) / HANDS


def race(*contestants):
    """The first one's median time, and its speed against each other. They share the noise."""
    rounds = [[seconds(*contestant) for contestant in contestants] for _ in range(OPTIONS.rounds)]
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
        for _ in range(state.bids.count(None)):
            state = apply_bid(state, choose(legal_moves(state)))
            kept.append(state)
        while moves := legal_moves(state):
            state = apply_play(state, choose(moves))
            kept.append(state)
        return kept

    # Python tunes a function's code to the calls that it makes, so each library needs its own.
    playout.__code__ = playout.__code__.replace()
    return playout


@cache
def before_hand(library, number):
    state = library.new_game(library.RuleSet(target=10**9, floor=None, blind_nil_bonus=None))
    for _ in range(number - 1):
        state = playout_in(library)(library.deal(state, seed=0))[-1]
    return state


def request_in(library):
    """What a server stores, and its work: read that, make a move, write it, and send four views."""
    if hasattr(library, "to_position"):

        def write(state):
            return json.dumps(library.to_position(state))

        def read(text):
            return library.from_position(**json.loads(text))
    else:
        write, read = library.dumps, library.loads

    def request(text):
        state = read(text)
        state = library.apply_move(state, str(library.legal_moves(state)[0]), seat=state.turn)
        views = [json.dumps(library.view(state, seat).to_dict()) for seat in range(4)]
        return write(state), views

    return write, read, request


def figures():
    """Bids, tricks and bags, such as a league's sheets have."""
    winners = [RNG.randrange(4) for _ in range(13)]
    bids = [RNG.randrange(7) for _ in range(4)]
    return bids, [winners.count(seat) for seat in range(4)], [RNG.randrange(10) for _ in range(2)]


def our_work(library):
    playout, (write, read, request) = playout_in(library), request_in(library)

    def dealt(preset="zipi-classic"):
        return library.deal(library.new_game(library.PRESETS[preset]), seed=RNG.getrandbits(64))

    def bid():
        state = dealt()
        for _ in range(4):
            state = library.apply_bid(state, choose(library.legal_moves(state)))
        return state

    def in_play(number=1):
        start = library.deal(before_hand(library, number), seed=RNG.getrandbits(64))
        return choose(playout(start)[3:-1])

    def attempt():
        state = in_play()
        return state, str(choose(state.hands[state.turn])), state.turn

    def finished():
        return playout(dealt())[-1]

    return {
        "Play the cards of a hand": (playout, bid),
        "Bid and play a hand": (playout, dealt),
        "The same under JJDD": (playout, partial(dealt, "jjdd")),
        "Check a move": (lambda a: library.check_move(a[0], a[1], seat=a[2]), attempt),
        "Deal": (library.deal, library.new_game),
        "View in hand 15": (lambda state: library.view(state, 0), partial(in_play, 15)),
        "Write a position": (write, in_play),
        "Read a position": (read, lambda: write(in_play())),
        "Save a hand": (library.dumps, finished),
        "Load a hand": (library.loads, lambda: library.dumps(finished())),
        "Request in hand 15": (request, lambda: write(in_play(15))),
        "Score a hand": (lambda f: library.score_hand(f[0], f[1], bags=f[2]), figures),
    }


def their_work():
    def in_play():
        return choose(their_playout(their_deal())[3:-1])

    def attempt():
        return in_play(), RNG.randrange(52)

    def finished():
        return their_playout(their_deal())[-1]

    return {
        "Play the cards of a hand": (their_playout, lambda: their_playout(their_deal())[3]),
        "Bid and play a hand": (their_playout, their_deal),
        "The same under JJDD": (their_playout, their_deal),
        "Check a move": (lambda a: a[1] in a[0].legal_actions(), attempt),
        "Deal": (their_deal, list),
        "View in hand 15": (lambda state: state.observation_tensor(0), in_play),
        "Write a position": (lambda state: state.serialize(), in_play),
        "Read a position": (GAME.deserialize_state, lambda: in_play().serialize()),
        "Save a hand": (lambda state: state.serialize(), finished),
        "Load a hand": (GAME.deserialize_state, lambda: finished().serialize()),
    }


def side_by_side():
    ours, others = our_work(spades), {"OpenSpiel": their_work()}
    if OPTIONS.against:
        others[OPTIONS.against] = our_work(OLD)
    for name in filter(is_wanted, ours):
        rivals = [rival for rival in others if name in others[rival]]
        time, *speeds = race(ours[name], *(others[rival][name] for rival in rivals))
        beside = "".join(f"{x:8.2f} x {rival}" for rival, x in zip(rivals, speeds, strict=True))
        print(f"{name:26}{time * 1e6:8.1f} us{beside}")


def growth():
    playout, (write, _, request) = playout_in(spades), request_in(spades)

    def dealt(number):
        return spades.deal(before_hand(spades, number), seed=RNG.getrandbits(64))

    def in_play(number):
        return choose(playout(dealt(number))[3:-1])

    for name, work, make_input in (
        ("playout", playout, dealt),
        ("view", lambda state: spades.view(state, 0), in_play),
        ("request", request, lambda number: write(in_play(number))),
    ):
        ratio = race(*((work, partial(make_input, number)) for number in (15, 200)))[1]
        print(f"A {name} in hand 200 takes {ratio:.2f} x hand 15")


def long_matches():
    for hands in 1, 100, 1000:
        text, times = spades.dumps(before_hand(spades, hands + 1)), {}
        for name, work in {
            "loads": lambda _, text=text: spades.loads(text),
            "dumps": spades.dumps,
            "replay": spades.replay,
            "events": lambda state: events.since(state, 0, seat=0),
            "history": lambda state: state.history,
        }.items():
            state, start = spades.loads(text), process_time()
            work(state)
            times[name] = f"{(process_time() - start) / hands * 1e6:.0f}"
        print(f"Microseconds a hand, in a match of {hands}: {times}")


def memory():
    game, playout = spades.new_game(), playout_in(spades)
    starts = [spades.deal(game, seed=seed) for seed in range(10 * HANDS)]
    tracemalloc.start()
    kept = [state for start in starts for state in playout(start)]
    print(f"A kept state adds {tracemalloc.get_traced_memory()[0] / len(kept):.0f} bytes")
    tracemalloc.stop()


def starting(*arguments):
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def start_up():
    compileall.compile_dir(spades.__path__[0], quiet=1)  # As pip does when it installs.
    for command in ("-c", "import spades"), ("-m", "spades", "score", "6/8", "5/5"):
        pairs = [
            (starting(*command), starting("-c", "import attrs")) for _ in range(OPTIONS.rounds)
        ]
        ours, ratio = median(a for a, _ in pairs), median(a / b for a, b in pairs)
        print(f"python {' '.join(command)} takes {ours * 1e3:.0f} ms, {ratio:.2f} x import attrs")


def is_wanted(name):
    return any(word.strip().lower() in name.lower() for word in OPTIONS.only.split(","))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", help="also race the library as it was there")
    parser.add_argument("--only", default="", help="words in the names of rows, with commas")
    parser.add_argument("--rounds", type=int, default=21)
    OPTIONS = parser.parse_args()
    OLD = OPTIONS.against and release.load(OPTIONS.against)
    OLD_CACHES = [
        each
        for each in gc.get_objects()
        if isinstance(each, type(before_hand))
        and each.__module__.startswith(("spades._rulebook", "spades._scoresheet"))
    ]
    build = "pure" if spades._game.card_play.__file__.endswith(".py") else "compiled"
    print(platform.python_implementation(), platform.python_version(), platform.machine(), build)
    side_by_side()
    for section in growth, long_matches, memory, start_up:
        if is_wanted(section.__name__):
            section()
