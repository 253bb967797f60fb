"""Fit the bots' weights to the medium bot's own play: python tests/tools/fit_weights.py

It rewrites ``bots/_weights.py``. Run it again after any change to how the bots bid or play.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import repeat
from math import log
from pathlib import Path

import numpy as np

import spades
from spades import NIL, bots
from spades._game.card_play import Hands, card_play_at
from spades._rulebook.ending import Standing
from spades._ruleset.remembering import CACHES
from spades.bots import _bidding, _hand_strength, _weights, _winning_chance
from spades.bots._counting import lookups_for, memory_of
from spades.bots._hand_strength import appraiser_for, promoted
from spades.bots._tactics import play_out

TABLES = {
    "partners": spades.ZIPI_CLASSIC,
    "solo": spades.SOLO,
    "three_handed": spades.THREE_HANDED,
    "two_handed": spades.TWO_HANDED.replace(draw="off"),
    "drawn": spades.TWO_HANDED,
}
TRICK_DEALS, NIL_DEALS, MATCHES = 20_000, 30_000, 4_000
WORTH_A_NIL = -2.5  # Log odds below which only some hands are made to try one.
RIDGE = 0.3  # Keeps the weight of a rare feature near zero.


def dealt(rules, seed):
    """A state after the deal and any draw, and each hand as the bots appraise it."""
    state, bot = spades.deal(spades.new_game(rules), seed=seed), bots.make("medium")
    while state.phase == "drawing":
        state = spades.apply_draw(state, bot(spades.view(state, state.turn)))
    lookups, mask = lookups_for(rules), rules._deck.mask
    views = [spades.view(state, seat) for seat in range(rules.players)]
    return state, [promoted(lookups, mask(view.hand), mask(view.discards)) for view in views]


def tricks_taken(state):
    hands = Hands(state.rules, tuple(map(state.rules._deck.mask, state.hands)))
    return play_out(memory_of(spades.view(state, None)), card_play_at(hands, state.turn))


def features_of(rules, hand, of_suit):
    features, lookups = Counter(), lookups_for(rules)
    for suit in lookups.suits:
        for name, amount in of_suit(lookups, suit, hand & suit):
            features[name] += amount
    return features


def trick_examples(rules, seed):
    """Each team's features and tricks, in a hand where everyone takes all they can."""
    state, hands = dealt(rules.replace(first_hand_bids_itself=True), seed)
    teams, taken = [Counter() for _ in range(rules.teams)], tricks_taken(state)
    for seat, hand in enumerate(hands):
        lookups = lookups_for(rules)
        *sides, trumps = (
            _hand_strength.ruffing_room(lookups, suit, hand & suit) for suit in lookups.suits
        )
        teams[rules.team_of(seat)].update(features_of(rules, hand, _hand_strength.trick_features))
        teams[rules.team_of(seat)]["ruffs"] += min(sum(sides), trumps)
    return [(each, sum(taken[team :: rules.teams])) for team, each in enumerate(teams)]


def nil_examples(rules, seed):
    """The features of a hand that is made to bid Nil, and whether it takes no trick."""
    (state, hands), bidder = dealt(rules, seed), seed % rules.players
    hand, appraiser = hands[bidder], appraiser_for(rules)
    if appraiser.certain_tricks(hand) or (appraiser.nil_odds(hand) < WORTH_A_NIL and seed % 5):
        return []
    features = features_of(rules, hand, _hand_strength.nil_features) + Counter({"any hand": 1})
    while state.phase == "bidding":
        view = spades.view(state, state.turn)
        if view.seat == bidder:
            strength = _bidding.Strength(appraiser.tricks(hand), 0, 0)
            for name, amount in _bidding.Forecast(view, bidder, strength).nil_features():
                features[name] += amount
        state = spades.apply_bid(state, NIL if view.seat == bidder else bots.suggest_bid(view))
    return [(features, tricks_taken(state)[bidder] == 0)]


def race_examples(rules, seed):
    """Where a match stood after each hand but the last, and whether team 0 went on to win."""
    state = bots.play_match(["medium"] * 4, rules, seed=seed)
    return [
        (Standing(row.scores, row.bags, (0, 0), (0, 0), played), state.winning_team == 0)
        for played, row in enumerate(state.scoreboard.rows[:-1], start=1)
    ]


def gather(pool, examples, rules, count):
    batches = pool.map(examples, repeat(rules), range(count), chunksize=100)
    return [example for batch in batches for example in batch]


def regress(examples, names, *, logistic=False):
    """Newton's method, whose first step is already exact for a linear model."""
    x = np.array([[features[name] for name in names] for features, _ in examples])
    y, weights = np.array([result for _, result in examples]), np.zeros(len(names))
    for _ in range(12):
        expected = 1 / (1 + np.exp(-x @ weights)) if logistic else x @ weights
        slope = expected * (1 - expected) if logistic else 1
        curvature = (x.T * slope) @ x + RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curvature, x.T @ (y - expected) - RIDGE * weights)
    return [round(float(weight), 2) for weight in weights]


def fit_race(examples):
    """Nudge each number for as long as that makes the winners less surprising."""

    def surprise():
        for answers in CACHES:
            answers.clear()
        chance = partial(_winning_chance.winning_chance, spades.ZIPI_CLASSIC)
        return -sum(log(chance(standing, 0 if won else 1)) for standing, won in examples)

    race, least = _weights.RACE, surprise()
    for step in 0.2, -0.2, 0.1, -0.1, 0.05, -0.05, 0.02, -0.02:
        for name in race:
            while race[name] + step > 0:
                kept, race[name] = race[name], round(race[name] + step, 2)
                if (tried := surprise()) > least - 0.5:
                    race[name] = kept
                    break
                least = tried
    return race


def source(name, sentence, values):
    rows = zip(getattr(_weights, name), values, strict=True)
    lines = "".join(f'    "{feature}": {value},\n' for feature, value in rows)
    return f"\n# {sentence}\n{name} = {{\n{lines}}}\n"


def main():
    tricks, nils = [], []
    with ProcessPoolExecutor() as pool:
        for rules in TABLES.values():
            examples = gather(pool, trick_examples, rules, TRICK_DEALS)
            tricks.append(regress(examples, _weights.TRICKS))
            examples = gather(pool, nil_examples, rules, NIL_DEALS)
            nils.append(regress(examples, _weights.NIL_ODDS, logistic=True))
        race = fit_race(gather(pool, race_examples, spades.ZIPI_CLASSIC, MATCHES))
    tables = ", ".join(f'"{name}"' for name in TABLES)
    Path(_weights.__file__).write_text(
        f'"""{_weights.__doc__}"""'
        f"\n\nTABLES = ({tables})\n"
        + source("TRICKS", "The tricks that a feature adds.", zip(*tricks, strict=True))
        + source("NIL_ODDS", "What a feature adds to a Nil's log odds.", zip(*nils, strict=True))
        + source(
            "RACE", "How a match goes on from a score, as winning_chance models it.", race.values()
        )
    )


if __name__ == "__main__":
    main()
