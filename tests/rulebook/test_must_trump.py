"""Under must_trump, a player who cannot follow suit must play a spade."""

import pytest
import reference
from helpers import play, position, texts
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import RuleSet, Suit, strategies

MUST_TRUMP = RuleSet(must_trump=True)
# Hearts are led. Seat 1 has a spade and no heart, and seat 2 has neither.
HANDS = ["KH QH", "3S 9D", "4D 5C", "2H 4S"]


@pytest.mark.parametrize(
    ("hand", "trick", "legal"),
    [
        ("3S 9D", "KH", "3S"),
        ("3S 9D", "KH AS", "3S"),
        ("3S 9D 2H", "KH", "2H"),
        ("4C 9D", "KH", "4C 9D"),
        ("3S 9D", "", "9D"),
    ],
)
def test_a_void_hand_plays_a_spade_if_it_has_one(hand, trick, legal):
    assert texts(spades.legal_cards(hand, trick, spades_broken=False, rules=MUST_TRUMP)) == legal


def test_a_top_trump_is_a_spade():
    rules = spades.JJDD.replace(must_trump=True)
    assert texts(spades.legal_cards("2D 9D", "KH", spades_broken=False, rules=rules)) == "2D"


def test_a_discard_is_refused_as_must_trump():
    state = position(HANDS, "1 1 1 1 KH", must_trump=True)
    stateless = spades.check_card("9D", "3S 9D", "KH", spades_broken=False, rules=MUST_TRUMP)
    for error in spades.check_move(state, "9D", seat=1), stateless:
        assert error.to_dict() == {
            "reason": "must_trump",
            "rule": "must_trump",
            "message": "You cannot follow suit, so you must play a spade.",
        }
    assert spades.check_move(play(state, "3S 4D"), "4S", seat=3).reason == "must_follow_suit"


def test_a_discard_shows_that_the_seat_has_no_spade():
    state = position(HANDS, "1 1 1 1 KH 3S 4D", must_trump=True)
    assert spades.view(state, 0).voids[1:3] == ({Suit.HEARTS}, {Suit.HEARTS, Suit.SPADES})


def test_a_first_trick_that_allows_no_spade_asks_for_none_and_shows_nothing_of_them():
    state = position(HANDS, "1 1 1 1 KH", must_trump=True, trump_first_trick=False)
    assert texts(spades.legal_moves(state)) == "9D"
    assert spades.check_move(state, "3S", seat=1).reason == "no_spades_on_first_trick"
    assert spades.view(play(state, "9D"), 0).voids[1] == {Suit.HEARTS}


@given(strategies.rule_sets(), st.randoms(use_true_random=True))
def test_play_follows_the_reference_and_every_void_shown_is_true(rules, rng):
    rules = rules.replace(must_trump=True, min_table_bid=0)
    state = spades.deal(spades.new_game(rules), seed=rng.getrandbits(32))
    while state.turn is not None:
        moves = spades.legal_moves(state)
        if state.phase == "playing":
            cards = state.hands[state.turn], state.trick, *(each.cards for each in state.tricks)
            hand, trick, *earlier = (texts(each).split() for each in cards)
            assert texts(moves) == texts(reference.playable(rules.to_dict(), hand, trick, earlier))
            for voids, held in zip(spades.view(state, 0).voids, state.hands, strict=True):
                assert not voids & set(map(rules.suit_of, held))
        state = play(state, [rng.choice(moves)])
