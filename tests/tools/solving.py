"""The solver's time, and its tricks against those of DDS, the bridge solver in ``endplay``.

python tests/tools/solving.py [--positions N] [--seed SEED]
"""

import argparse
from resource import RUSAGE_SELF, getrusage
from statistics import median
from time import process_time

from endplay import dds
from endplay import types as bridge

import spades
from spades import bots
from spades.solver import solve

BRIDGE_PLAY = spades.RuleSet(spade_lead="anytime")
ROWS = [
    ("spade_lead=anytime", BRIDGE_PLAY, "tricks"),
    ("ZIPI_CLASSIC", spades.ZIPI_CLASSIC, "points"),
    ("SOLO", spades.SOLO, "points"),
]


def ending(rules, seed, cards_left):
    state, bot = spades.deal(spades.new_game(rules), seed=seed), bots.make("medium")
    while sum(map(len, state.hands)) > cards_left:
        state = spades.apply_move(state, bot(spades.view(state, state.turn)), seat=state.turn)
    return state


def as_bridge(state):
    seen, seats = spades.view(state, None), list(bridge.Player)
    deal = bridge.Deal(first=seats[seen.leader], trump=bridge.Denom.spades)
    for seat, card in [*seen.plays, *[(s, c) for s, hand in enumerate(state.hands) for c in hand]]:
        deal[seats[seat]].add(str(card)[::-1])
    for card in seen.trick:
        deal.play(str(card)[::-1])
    return deal


def check_against_dds(state, ours):
    """It returns the time that DDS took."""
    deal, start = as_bridge(state), process_time()
    board = dds.solve_board(deal)
    took = process_time() - start
    theirs = {spades.Card.parse(card.rank.abbr + card.suit.name[0]): won for card, won in board}
    assert ours == theirs, spades.to_position(state)
    return took


def report(options):
    dds.solve_board(as_bridge(ending(BRIDGE_PLAY, "warm", 36)))  # It sets up its own tables.
    before = getrusage(RUSAGE_SELF).ru_maxrss
    for tricks in 7, 9:
        for name, rules, goal in ROWS:
            times, theirs = [], []
            for number in range(options.positions):
                state = ending(rules, f"{options.seed}:{number}", 4 * tricks)
                start = process_time()
                results = solve(state, goal=goal)
                times.append(process_time() - start)
                if rules is BRIDGE_PLAY:
                    theirs.append(check_against_dds(state, results))
                    later = ending(rules, f"{options.seed}:{number}", 4 * tricks - 1 - number % 3)
                    check_against_dds(later, solve(later, goal=goal))
            line = f"{tricks} tricks, {name}, {goal}: median {median(times):.3f} s"
            line += f", worst {max(times):.2f} s"
            if theirs:
                line += f", {median(times) / median(theirs):.0f} times DDS's median"
                line += f", and {2 * len(theirs)} positions agree"
            print(line, flush=True)
    print(f"Peak memory rose by {(getrusage(RUSAGE_SELF).ru_maxrss - before) // 1024} MB on Linux")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100, help="for each row")
    parser.add_argument("--seed", default="manual")
    report(parser.parse_args())
