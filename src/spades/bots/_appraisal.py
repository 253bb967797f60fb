"""What a hand is worth before play: the tricks it should take, and its chance at Nil.

The weights were fitted by least squares to hands that the medium bot played against itself.
"""

from functools import cache, lru_cache
from math import comb
from statistics import fmean

import spades
from spades import RuleSet
from spades.bots._ranking import above, below, ranking_for, upward

# The share of a side card's risk that is left after 0, 1, 2, 3 lower cards have gone first.
_RISK_BY_GUARDS = (0.8, 0.7, 0.32, 0.04)


def expected_tricks(rules: RuleSet, hand: int) -> float:
    return _strength(rules, hand) * _tricks_per_strength(rules)


@lru_cache(maxsize=32)
def _tricks_per_strength(rules: RuleSet) -> float:
    """Scales the weights to any deck and table, so that an average hand takes its share."""
    new_game, mask = spades.new_game(rules), ranking_for(rules).mask
    deals = (spades.deal(new_game, seed=seed).hands for seed in range(60))
    return rules.tricks_per_hand / fmean(
        sum(_strength(rules, mask(hand)) for hand in hands) for hands in deals
    )


def _strength(rules: RuleSet, hand: int) -> float:
    ranking, others = ranking_for(rules), rules.players - 1
    opponents = others - rules.has_partners
    side_winners = ruffs = 0.0
    for suit in ranking.side_suits:
        held, out = hand & suit, suit & ~hand
        for place, card in enumerate(reversed(upward(held))):
            missing = above(card, out).bit_count()
            if below(card, held).bit_count() >= missing:
                follows = _chance_of_holding(place + missing + 1, out.bit_count(), others)
                side_winners += 0.94**missing * follows ** (1.3 * opponents)
        ruffs += max(suit.bit_count() / rules.players - held.bit_count() - 0.5, 0)
    held, out = hand & ranking.trumps, ranking.trumps & ~hand
    top_trumps = sum(0.73 ** above(card, out).bit_count() for card in upward(held))
    long_trumps = max(held.bit_count() - out.bit_count() / others, 0)
    ruffs = min(ruffs, max(held.bit_count() - top_trumps, 0))
    return 1.04 * side_winners + top_trumps + 0.16 * long_trumps + 0.64 * ruffs


@cache
def _chance_of_holding(at_least: int, out: int, others: int) -> float:
    """The chance that a given other seat holds so many of a suit's outstanding cards."""
    share = 1 / others
    return sum(
        comb(out, held) * share**held * (1 - share) ** (out - held)
        for held in range(at_least, out + 1)
    )


def nil_chance(rules: RuleSet, hand: int) -> float:
    ranking = ranking_for(rules)
    # Without a partner to cover them, middling cards are a danger too.
    steepness = 1 if rules.has_partners else 0.4 if rules.players == 4 else 0.25
    chance = 1.0
    for suit in ranking.suits.values():
        held, out = hand & suit, suit & ~hand
        for guards, card in enumerate(upward(held)):
            height = ((below(card, out).bit_count() + 0.5) / (out.bit_count() + 0.5)) ** steepness
            if suit != ranking.trumps:
                risk = height**9 * _RISK_BY_GUARDS[guards] if guards < 4 else 0
            elif above(card, out).bit_count() > above(card, held).bit_count():
                risk = 0.82 * height**5.2 * 0.75**guards + 0.02 * guards**2 / steepness
            else:
                risk = 1  # There are too few higher trumps for it to fall under.
            chance *= max(1 - risk, 0)
    return chance if rules.has_partners else chance**2


def worst_for_nil(rules: RuleSet, hand: int) -> int:
    """The card that a Nil bidder most wants to be rid of."""
    ranking = ranking_for(rules)
    return max(
        upward(hand),
        key=lambda card: (
            nil_chance(rules, hand ^ card),
            card & ranking.trumps,
            ranking.height(card),
        ),
    )


def best_for_nil(rules: RuleSet, hand: int) -> int:
    """The card least likely to harm the Nil bidder who is given it."""
    return max(upward(hand), key=lambda card: nil_chance(rules, card))
