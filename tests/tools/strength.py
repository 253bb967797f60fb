"""Today's bots against the last release's, on duplicate deals, and their time for a choice.

python tests/tools/strength.py LEVEL [--against LEVEL] [--matches N] [--rules PRESET]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from statistics import fmean, median, quantiles, stdev
from time import process_time

import release

import spades
from spades import bots

SIDES = "today", "release"


@cache
def last_release(folder):
    return release.load_from(folder) if folder else release.load()


def play(options, seed, new_team, times):
    """One match, kept in both libraries so that each bot gets its own kind of view."""
    libraries = spades, last_release(options.installed)
    states = [
        each.new_game(each.PRESETS[options.rules].replace(max_hands=40)) for each in libraries
    ]
    players = bots.make(options.level, seed), libraries[1].bots.make(options.against, seed)
    while states[0].winning_team is None:
        states = [each.deal(states[side], seed=seed) for side, each in enumerate(libraries)]
        while (seat := states[0].turn) is not None:
            side = int(states[0].rules.team_of(seat) != new_team)
            view, start = libraries[side].view(states[side], seat), process_time()
            move = str(players[side](view))
            if view.legal_moves[1:]:
                times.append((SIDES[side], process_time() - start))
            states = [
                each.apply_move(state, move, seat=seat)
                for each, state in zip(libraries, states, strict=True)
            ]
    assert states[0].scores == states[1].scores
    return states[0].scoreboard


def play_round(options, number):
    """The same deals with today's bot in each team's seats: its share of wins, and the rest."""
    wins, tally, times = [], Counter(), []
    for team in range(spades.PRESETS[options.rules].teams):
        board = play(options, f"{options.seed}:{number}", team, times)
        wins.append(board.winning_team == team)
        for row in board.rows:
            for each, score in enumerate(row.score.teams):
                side = SIDES[each != team]
                tally[side, "hands"] += 1
                tally[side, "points"] += score.points
                tally[side, "bags"] += score.new_bags
                tally[side, "contracts"] += score.contract > 0
                tally[side, "contracts made"] += score.contract > 0 and score.made
                tally[side, "Nils"] += len(score.nils)
                tally[side, "Nils made"] += sum(score.nils)
    return fmean(wins), tally, times


def report(options):
    teams, shares, tally, times = spades.PRESETS[options.rules].teams, [], Counter(), []
    with ProcessPoolExecutor(options.jobs) as pool:
        rounds = pool.map(partial(play_round, options), range(options.matches // teams))
        for share, counts, timings in rounds:
            shares.append(share)
            tally.update(counts)
            times += timings
    margin = 1.96 * stdev(shares) / sqrt(len(shares))
    print(f"Won {fmean(shares):.1%} ± {margin:.1%} of {len(shares) * teams} matches")
    for side in SIDES:
        made = [
            f"{tally[side, f'{kind} made'] / tally[side, kind]:.1%} of {tally[side, kind]} {kind}"
            for kind in ("contracts", "Nils")
            if tally[side, kind]
        ]
        points, bags = (tally[side, kind] / tally[side, "hands"] for kind in ("points", "bags"))
        print(f"{side}: made {' and '.join(made)}; {points:.1f} points and {bags:.2f} bags a hand")
        own = [1000 * took for each, took in times if each == side]
        slow = quantiles(own, n=20)[-1]
        print(f"  {len(own)} choices: median {median(own):.2f} ms, 95th percentile {slow:.2f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=bots.LEVELS)
    parser.add_argument("--against", choices=bots.LEVELS, help="the release's level, if it differs")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--rules", choices=spades.PRESETS, default="zipi-classic")
    parser.add_argument("--seed", default="0.3.0")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--installed", metavar="FOLDER", help="the release, if not from git")
    options = parser.parse_args()
    options.against = options.against or options.level
    report(options)
