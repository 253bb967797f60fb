"""How often the moves that ``rate_moves`` gives each chance go on to win the match.

python tests/tools/calibration.py [--matches N] [--level LEVEL] [--rules PRESET] [--target N]
"""

import argparse
from collections import defaultdict
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean

import spades
from spades import bots, events

BANDS = 10
POSITIONS_A_MATCH = 3


def forecasts(rules, level, seed):
    """For some moves of one match, the chance given to the move made, and whether its team won."""
    end, moves = bots.play_match([level] * rules.players, rules, seed=seed), []
    for before, after in pairwise(spades.replay(end)):
        if before.phase in ("bidding", "playing"):
            event = events.since(after, before.step, seat=None)[0]
            if isinstance(event, events.BidMade | events.CardPlayed):
                moves.append((before, event))
    for state, event in Random(seed).sample(moves, POSITIONS_A_MATCH):
        move = event.card if state.phase == "playing" else event.bid
        chance = bots.rate_moves(spades.view(state, event.seat), seed=seed)[move]
        yield chance, end.winning_team == rules.team_of(event.seat)


def report(options):
    rules, bands = spades.PRESETS[options.rules], defaultdict(list)
    rules = rules.replace(**{name: getattr(options, name) for name in options.changed})
    for number in range(options.matches):
        for chance, won in forecasts(rules, options.level, f"{options.seed}:{number}"):
            bands[min(int(chance * BANDS), BANDS - 1)].append((chance, won))
    print("| Rated | Positions | Mean rating | Won |\n| --- | --- | --- | --- |")
    for band, results in sorted(bands.items()):
        rated, won = map(fmean, zip(*results, strict=True))
        margin = 1.96 * sqrt(won * (1 - won) / len(results))
        name = f"{100 * band // BANDS}–{100 * (band + 1) // BANDS}%"
        print(f"| {name} | {len(results)} | {rated:.1%} | {won:.1%} ± {100 * margin:.1f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2500)
    parser.add_argument("--level", choices=bots.LEVELS, default="medium")
    parser.add_argument("--rules", choices=spades.PRESETS, default="zipi-classic")
    parser.add_argument("--target", type=int)
    parser.add_argument("--max-hands", type=int)
    parser.add_argument("--seed", default="0.3.0")
    options = parser.parse_args()
    options.changed = [name for name in ("target", "max_hands") if getattr(options, name)]
    report(options)
