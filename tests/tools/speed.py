"""The library's speed beside OpenSpiel's, and beside its own at any commit.

python tests/tools/speed.py [--against COMMIT] [--only WORDS] [--rounds N]

Each row is a race. In every round, each contestant does the row's work on a batch of new random
inputs, with its caches emptied. A speed is the median over the rounds of the rival's time divided
by ours, so above 1 we are ahead.
"""

import argparse
import compileall
import gc
import json
import os
import pickle
import platform
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import cache, partial
from itertools import count, islice
from random import Random
from statistics import median
from time import perf_counter, process_time
from types import ModuleType
from typing import NamedTuple

import pyspiel
import release

import spades
import spades.bots
from spades import events

SAMPLES = 100  # How many states are sampled from each view.
MID_MATCH = 8  # The number of a hand in the middle of a usual match.
LOADED_PRESETS = "jjdd", "tournament", "two-handed"
HOUSE_RULES = {"target": 300, "nil_bonus": 50, "bag_limit": 5, "min_team_bid": 4, "nil_pass": 2}
GAME = pyspiel.load_game("spades")
RNG = Random(0)
SEEDS = count()
choose = RNG.choice


class Task(NamedTuple):
    """One contestant's side of a race. Only ``work`` is timed, on ``batch`` inputs a round."""

    work: Callable
    make_input: Callable
    batch: int = 100
    repeats: int = 1  # How many times one call of ``work`` does the thing that the row names.
    library: ModuleType = spades


def empty_caches(modules):
    """Forget the answers that a library has kept, in whichever way its commit keeps them."""
    for name, module in modules.items():
        for answers in getattr(module, "CACHES", ()):
            answers.clear()
        if name.startswith(("spades._rulebook", "spades._scoresheet")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def seconds(task, seed):
    """Time the work on new inputs. One seed gives both versions of the library the same ones."""
    with release.imported(task.library) as modules:
        RNG.seed(seed)
        inputs = [task.make_input() for _ in range(task.batch)]
        empty_caches(modules)
        gc.collect()
        start = process_time()
        for each in inputs:
            task.work(each)
        return (process_time() - start) / (task.batch * task.repeats)


def race(*tasks):
    """Give the first task's median time, and then its speed against each of the others."""
    times = [[] for _ in tasks]
    for seed in islice(SEEDS, OPTIONS.rounds):
        # They take turns to go first, so that all share the machine's noise alike.
        for place in sorted(range(len(tasks)), reverse=seed % 2):
            times[place].append(seconds(tasks[place], seed))
    ours, *others = times
    speeds = [median(b / a for a, b in zip(ours, theirs, strict=True)) for theirs in others]
    return median(ours), *speeds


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


def their_watched_playout(every_seat, state):
    while moves := state.legal_actions():
        for seat in range(4) if every_seat else (state.current_player(),):
            state.observation_tensor(seat)
        state = state.child(choose(moves))


def with_own_code(function):
    """Python tunes a function's code to the calls that it makes, so each library needs a copy."""
    function.__code__ = function.__code__.replace()
    return function


def playout_in(library):
    apply_bid, apply_play, legal_moves = library.apply_bid, library.apply_play, library.legal_moves

    @with_own_code
    def playout(state):
        kept = []
        for _ in range(state.bids.count(None)):
            state = apply_bid(state, choose(legal_moves(state)))
            kept.append(state)
        while moves := legal_moves(state):
            state = apply_play(state, choose(moves))
            kept.append(state)
        return kept

    return playout


def watched_playout_in(library):
    """Make a playout that takes a view before each move, for the seat on turn or for all four."""
    apply_bid, apply_play = library.apply_bid, library.apply_play
    legal_moves, view = library.legal_moves, library.view

    @with_own_code
    def watched_playout(every_seat, state):
        for apply in [apply_bid] * 4 + [apply_play] * 52:
            for seat in range(4) if every_seat else (state.turn,):
                view(state, seat)
            state = apply(state, choose(legal_moves(state)))

    return watched_playout


def sampler_in(library):
    bots = library.bots

    def sample(view):
        if hasattr(bots, "sample_states"):
            return list(islice(bots.sample_states(view, RNG), SAMPLES))
        return [bots.sample_state(view, RNG) for _ in range(SAMPLES)]

    return sample


@cache
def before_hand(library, number):
    """Play an endless match up to the deal of this hand."""
    rules = library.RuleSet(target=10**9, floor=None, blind_nil_bonus=None)
    return play_hands(library, rules, number - 1, Random(number))


def play_hands(library, rules, hands, rng):
    """Play a new match at random for so many deals, under any rules."""
    state = library.new_game(rules)
    for _ in range(hands):
        state = library.deal(state, seed=rng.getrandbits(64))
        while state.turn is not None:
            move = rng.choice(library.legal_moves(state))
            state = library.apply_move(state, move, seat=state.turn)
    return state


def dealt_in(library, number):
    return library.deal(before_hand(library, number), seed=RNG.getrandbits(64))


def in_play_in(library, number=1):
    """Make a state at a random point of the card play, in the hand of this number."""
    return choose(playout_in(library)(dealt_in(library, number))[3:-1])


def send_state(state):
    """Pickle a state and read it back, as a process pool does with an argument."""
    return pickle.loads(pickle.dumps(state))


def send_position(library, state):
    return library.from_position(**pickle.loads(pickle.dumps(library.to_position(state))))


def request_in(library):
    """Make a server's work: it reads a position, moves, writes it, and sends four views."""

    def write(state):
        return json.dumps(library.to_position(state))

    def read(text):
        return library.from_position(**json.loads(text))

    def request(text):
        state = read(text)
        state = library.apply_move(state, str(library.legal_moves(state)[0]), seat=state.turn)
        views = [json.dumps(library.view(state, seat).to_dict()) for seat in range(4)]
        return write(state), views

    return write, read, request


def figures():
    """Make bids, tricks and bags, such as a league's sheets have."""
    winners = [RNG.randrange(4) for _ in range(13)]
    bids = [RNG.randrange(7) for _ in range(4)]
    return bids, [winners.count(seat) for seat in range(4)], [RNG.randrange(10) for _ in range(2)]


def our_work(library):
    playout, (write, read, request) = playout_in(library), request_in(library)
    watched_playout, in_play = watched_playout_in(library), partial(in_play_in, library)
    task = partial(Task, library=library)

    def dealt(preset="zipi-classic"):
        return library.deal(library.new_game(library.PRESETS[preset]), seed=RNG.getrandbits(64))

    def bid():
        state = dealt()
        for _ in range(4):
            state = library.apply_bid(state, choose(library.legal_moves(state)))
        return state

    def view_in_play():
        state = in_play()
        return library.view(state, state.turn)

    def attempt():
        state = in_play()
        return state, str(choose(state.hands[state.turn])), state.turn

    def finished():
        return playout(dealt())[-1]

    def loading(rules):
        return task(library.loads, lambda: library.dumps(play_hands(library, rules, 1, RNG)), 50)

    return {
        "Playout of the cards": task(playout, bid),
        "Playout with the bids": task(playout, dealt),
        "Playout under jjdd": task(playout, partial(dealt, "jjdd")),
        "Check a move": task(lambda a: library.check_move(a[0], a[1], seat=a[2]), attempt),
        "Deal": task(library.deal, library.new_game),
        "One view in hand 15": task(lambda state: library.view(state, 0), partial(in_play, 15)),
        "A view at each move": task(partial(watched_playout, False), dealt, 30),
        "Four views at each move": task(partial(watched_playout, True), dealt, 10),
        "Each of many samples": task(sampler_in(library), view_in_play, 5, SAMPLES),
        "Write a position": task(write, in_play),
        "Read a position": task(read, lambda: write(in_play())),
        "Save a hand": task(library.dumps, finished),
        "Load a hand": task(library.loads, lambda: library.dumps(finished())),
        **{f"Load under {name}": loading(library.PRESETS[name]) for name in LOADED_PRESETS},
        "Load under house rules": loading(library.RuleSet(**HOUSE_RULES)),
        "Request in hand 15": task(request, lambda: write(in_play(15))),
        "Score a hand": task(lambda f: library.score_hand(f[0], f[1], bags=f[2]), figures, 500),
        "Send a state": task(send_state, partial(in_play, MID_MATCH), 30),
        "Send a position": task(partial(send_position, library), partial(in_play, MID_MATCH)),
    }


def their_work():
    def in_play():
        return choose(their_playout(their_deal())[3:-1])

    def attempt():
        return in_play(), RNG.randrange(52)

    def finished():
        return their_playout(their_deal())[-1]

    return {
        "Playout of the cards": Task(their_playout, lambda: their_playout(their_deal())[3]),
        "Playout with the bids": Task(their_playout, their_deal),
        "Playout under jjdd": Task(their_playout, their_deal),
        "Check a move": Task(lambda a: a[1] in a[0].legal_actions(), attempt),
        "Deal": Task(their_deal, list),
        "One view in hand 15": Task(lambda state: state.observation_tensor(0), in_play),
        "A view at each move": Task(partial(their_watched_playout, False), their_deal, 30),
        "Four views at each move": Task(partial(their_watched_playout, True), their_deal, 10),
        "Write a position": Task(lambda state: state.serialize(), in_play),
        "Read a position": Task(GAME.deserialize_state, lambda: in_play().serialize()),
        "Save a hand": Task(lambda state: state.serialize(), finished),
        "Load a hand": Task(GAME.deserialize_state, lambda: finished().serialize()),
    }


def side_by_side():
    ours, others = our_work(spades), {"OpenSpiel": their_work()}
    if OPTIONS.against:
        load = release.load_from if os.path.isdir(OPTIONS.against) else release.load
        others[OPTIONS.against] = our_work(load(OPTIONS.against))
    for name in filter(is_wanted, ours):
        rivals = [rival for rival in others if name in others[rival]]
        time, *speeds = race(ours[name], *(others[rival][name] for rival in rivals))
        beside = "".join(f"{x:8.2f} x {rival}" for rival, x in zip(rivals, speeds, strict=True))
        print(f"{name:26}{time * 1e6:8.1f} us{beside}", flush=True)


def sending():
    ours = our_work(spades)
    ratio = race(ours["Send a position"], ours["Send a state"])[1]
    print(f"In hand {MID_MATCH}, sending a state takes {ratio:.1f} x its position")


def growth():
    playout, (write, _, request) = playout_in(spades), request_in(spades)
    dealt, in_play = partial(dealt_in, spades), partial(in_play_in, spades)
    for name, work, make_input in (
        ("playout", playout, dealt),
        ("view", lambda state: spades.view(state, 0), in_play),
        ("request", request, lambda number: write(in_play(number))),
    ):
        ratio = race(*(Task(work, partial(make_input, number)) for number in (15, 200)))[1]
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
    starts = [spades.deal(game, seed=seed) for seed in range(1000)]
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
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--against",
        metavar="COMMIT",
        help="also race the library at this commit, or in this folder of pip install --target",
    )
    parser.add_argument("--only", default="", help="words in the names of rows, with commas")
    parser.add_argument("--rounds", type=int, default=21)
    OPTIONS = parser.parse_args()
    build = "pure" if spades._game.card_play.__file__.endswith(".py") else "compiled"
    print(platform.python_implementation(), platform.python_version(), platform.machine(), build)
    side_by_side()
    for section in sending, growth, long_matches, memory, start_up:
        if is_wanted(section.__name__):
            section()
