"""Today's bots against 0.1.0's, on duplicate deals.

python tests/benchmarks/strength.py LEVEL [--against LEVEL] [--matches N] [--rules PRESET]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean, stdev

import release

import spades
from spades import bots

OLD = release.load()


def play(options, seed, new_team):
    """One match, kept in both libraries so that each bot gets its own kind of view."""
    rules = spades.PRESETS[options.rules].replace(max_hands=40)
    new, old = (
        spades.new_game(rules),
        OLD.new_game(OLD.PRESETS[options.rules].replace(max_hands=40)),
    )
    new_bot, old_bot = bots.make(options.level, seed), OLD.bots.make(options.against, seed)
    while new.winning_team is None:
        new, old = spades.deal(new, seed=seed), OLD.deal(old, seed=seed)
        while (seat := new.turn) is not None:
            if rules.team_of(seat) == new_team:
                move = str(new_bot(spades.view(new, seat)))
            else:
                move = str(old_bot(OLD.view(old, seat)))
            new, old = spades.apply_move(new, move, seat=seat), OLD.apply_move(old, move, seat=seat)
    assert new.scores == old.scores
    return new.scoreboard


def play_round(options, number):
    """The same deals with today's bot in each team's seats: its share of wins, and the tallies."""
    wins, tally = [], Counter()
    for team in range(spades.PRESETS[options.rules].teams):
        board = play(options, f"{options.seed}:{number}", team)
        wins.append(board.winning_team == team)
        for row in board.rows:
            for each, score in enumerate(row.score.teams):
                side = "today" if each == team else "0.1.0"
                tally[side, "hands"] += 1
                tally[side, "bags"] += score.new_bags
                tally[side, "contracts"] += score.contract > 0
                tally[side, "contracts made"] += score.contract > 0 and score.made
                tally[side, "Nils"] += len(score.nils)
                tally[side, "Nils made"] += sum(score.nils)
    return fmean(wins), tally


def report(options):
    teams = spades.PRESETS[options.rules].teams
    with ProcessPoolExecutor(options.jobs) as pool:
        rounds = list(pool.map(partial(play_round, options), range(options.matches // teams)))
    shares, tally = [share for share, _ in rounds], sum((each for _, each in rounds), Counter())
    margin = 1.96 * stdev(shares) / sqrt(len(shares))
    print(f"Won {fmean(shares):.1%} ± {margin:.1%} of {len(rounds) * teams} matches")
    for side in "today", "0.1.0":
        made = [
            f"{tally[side, f'{kind} made'] / tally[side, kind]:.1%} of {tally[side, kind]} {kind}"
            for kind in ("contracts", "Nils")
            if tally[side, kind]
        ]
        bags = tally[side, "bags"] / tally[side, "hands"]
        print(f"{side}: made {' and '.join(made)}, with {bags:.2f} bags a hand")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=bots.LEVELS)
    parser.add_argument("--against", choices=bots.LEVELS, help="0.1.0's level, if it differs")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--rules", choices=OLD.PRESETS, default="zipi-classic")
    parser.add_argument("--seed", default="manual")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    options.against = options.against or options.level
    report(options)
