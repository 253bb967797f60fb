"""What a long-running server holds on to."""

import gc
import tracemalloc
import weakref
from itertools import combinations, islice

from helpers import finish_hand, long_match

import spades
from spades import RuleSet, bots


def held_by(work):
    """The bytes still in use after some work, with its result."""
    gc.collect()
    tracemalloc.start()
    try:
        kept = work()
        gc.collect()
        size, _ = tracemalloc.get_traced_memory()
        del kept
        return size
    finally:
        tracemalloc.stop()


def decks(count):
    removed = islice(combinations(RuleSet().deck[::4], 4), count)
    return (RuleSet(removed=cards, nil_bonus=77) for cards in removed)


def test_rules_that_have_been_used_are_not_kept():
    def use(rules):
        spades.score_hand([5, 7], [5, 7], rules=rules)
        finish_hand(spades.deal(spades.new_game(rules), seed=1))
        return weakref.ref(rules)

    used = list(map(use, decks(20)))
    gc.collect()
    assert [ref() for ref in used] == [None] * 20


def test_the_bots_keep_only_the_latest_rules():
    def use(rules):
        state = spades.deal(spades.new_game(rules), seed=1)
        while not state.trick:
            move = bots.make("medium")(spades.view(state, state.turn))
            state = spades.apply_move(state, move, seat=state.turn)
        return weakref.ref(rules)

    used = list(map(use, decks(12)))
    gc.collect()
    assert [ref() for ref in used[:4]] == [None] * 4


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


def test_each_hand_of_a_replay_takes_the_same_memory():
    def replayed(state):
        states = spades.replay(state)
        return states, [len(each.scoreboard.rows) for each in states[::57]]

    short, long = long_match(30), long_match(400)
    replayed(long)  # What is remembered has its own bounds.
    assert held_by(lambda: replayed(long)) / 400 < 1.05 * held_by(lambda: replayed(short)) / 30
