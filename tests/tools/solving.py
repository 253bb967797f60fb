"""Time the solver on endings from real matches, and check it against DDS, a bridge solver.

python tests/tools/solving.py [--positions N] [--tricks N] [--only WORD] [--against COMMIT]
"""

import argparse
from random import Random
from resource import RUSAGE_SELF, getrusage
from statistics import median
from time import process_time

import release

import spades
from spades import bots, solver

BRIDGE_PLAY = spades.RuleSet(spade_lead="anytime")
ROWS = {
    "`ZIPI_CLASSIC`, points": (spades.ZIPI_CLASSIC, "points", None),
    "The same with eight bags each": (spades.ZIPI_CLASSIC, "points", (8, 8)),
    "`SOLO`, points": (spades.SOLO, "points", None),
    '`spade_lead="anytime"`, tricks': (BRIDGE_PLAY, "tricks", None),
}


def ending(rules, seed, cards_left, bags=None):
    """Take a random hand of a match between medium bots, with its scores and carried bags."""
    states = spades.replay(bots.play_match(["medium"] * rules.players, rules, seed=seed))
    state = Random(seed).choice([each for each in states if each.phase == "dealing"])
    if bags:
        state = spades.new_game(rules, scores=state.scores, bags=bags, dealer=state.dealer)
    state, bot = spades.deal(state, seed=seed), bots.make("medium")
    while sum(map(len, state.hands)) > cards_left:
        state = spades.apply_move(state, bot(spades.view(state, state.turn)), seat=state.turn)
    return state


def timed(solve, *arguments, **options):
    start = process_time()
    return solve(*arguments, **options), process_time() - start


def check_against_dds(state, ours):
    """See that DDS gives every card the same tricks, and return the time that it took."""
    from endplay import dds, types  # Only this row needs the benchmark dependency group.

    seen, seats = spades.view(state, None), list(types.Player)
    deal = types.Deal(first=seats[seen.leader], trump=types.Denom.spades)
    for seat, card in [*seen.plays, *[(s, c) for s, hand in enumerate(state.hands) for c in hand]]:
        deal[seats[seat]].add(str(card)[::-1])
    for card in seen.trick:
        deal.play(str(card)[::-1])
    board, took = timed(dds.solve_board, deal)
    theirs = {spades.Card.parse(card.rank.abbr + card.suit.name[0]): won for card, won in board}
    assert ours == theirs, spades.to_position(state)
    return took


def check_against_commit(library, state, goal, ours):
    """See that another commit gives the same results, and return the time that it took."""
    rules = library.RuleSet(table=state.rules.table, spade_lead=state.rules.spade_lead)
    same = library.from_position(**spades.to_position(state) | {"rules": rules})
    theirs, took = timed(library.solver.solve, same, goal=goal)
    assert list(ours.values()) == list(theirs.values()), spades.to_position(state)
    return took


def row(options, library, tricks, name):
    (rules, goal, bags), times, earlier, bridge = ROWS[name], [], [], []
    for number in range(options.positions):
        seed = f"{options.seed}:{number}"
        state = ending(rules, seed, 4 * tricks, bags)
        results, took = timed(solver.solve, state, goal=goal)
        times.append(took)
        if library:
            earlier.append(check_against_commit(library, state, goal, results))
        if rules is BRIDGE_PLAY:
            bridge.append(check_against_dds(state, results))
            in_mid_trick = ending(rules, seed, 4 * tricks - 1 - number % 3)
            check_against_dds(in_mid_trick, solver.solve(in_mid_trick, goal=goal))
    line = f"{tricks} tricks, {name}: median {median(times):.3f} s, worst {max(times):.2f} s"
    if earlier:
        line += f"; {median(earlier) / median(times):.2f} times as fast by the median"
        line += f", and {sum(earlier) / sum(times):.2f} in all"
    if bridge:
        line += f"; {median(times) / median(bridge):.0f} times DDS's median"
        line += f", and {2 * len(bridge)} positions agree"
    return line


def report(options):
    library = options.against and release.load(options.against)
    for tricks in options.tricks:
        for name in ROWS:
            if options.only in name:
                print(row(options, library, tricks, name), flush=True)
    print(f"The process's peak memory was {getrusage(RUSAGE_SELF).ru_maxrss // 1024} MB on Linux")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100, help="for each row")
    parser.add_argument("--tricks", type=int, nargs="+", default=[7, 9])
    parser.add_argument("--only", default="", metavar="WORD", help="the rows that have this word")
    parser.add_argument("--against", metavar="COMMIT", help="race the solver of that commit")
    parser.add_argument("--seed", default="manual")
    report(parser.parse_args())
