"""What a long-running server keeps of the rules that it has used."""

import gc
import weakref
from itertools import combinations, islice

from helpers import decks, finish_hand, held_by

import spades
from spades import RuleSet


def test_rules_that_have_been_used_are_not_kept():
    def use(rules):
        spades.score_hand([5, 7], [5, 7], rules=rules)
        finish_hand(spades.deal(spades.new_game(rules), seed=1))
        return weakref.ref(rules)

    used = list(map(use, decks(20)))
    gc.collect()
    assert [ref() for ref in used] == [None] * 20


def test_a_deck_is_small_until_it_is_played_with():
    def score_under_each():
        return [(rules, spades.score_hand([5, 7], [5, 7], rules=rules)) for rules in decks(50)]

    assert held_by(score_under_each) < 50 * 30_000


def test_the_holdings_that_a_deck_remembers_have_a_bound():
    rules = RuleSet(top_trumps="BJ LJ 2H 2D", removed="2C 3C")
    trumps = rules.deck[-17:]

    def list_holdings():
        for hand in islice(combinations(trumps, 7), 12_000):
            assert spades.legal_cards(hand, spades_broken=True, rules=rules) == hand
        return rules

    assert held_by(list_holdings) < 1_600_000  # Of which the 2**17 places take 1 MB.
