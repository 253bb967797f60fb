"""Shuffles, seeds, misdeals and the dealer."""

import hashlib
from collections import Counter
from hashlib import shake_256

import pytest
import reference
from helpers import HANDS, finish_hand, play, texts

import spades
from spades import (
    TWO_HANDED,
    InvalidDealError,
    RuleSet,
)


def test_the_dealer_moves_on_at_the_next_deal_and_the_old_hand_shows_until_then():
    state, dealers = spades.new_game(RuleSet(floor=None, table="three_handed", removed="2C")), []
    for number in range(1, 5):
        state = finish_hand(spades.deal(state))
        assert (state.hand_number, len(state.tricks), state.bids) == (number, 17, (17, 17, 17))
        dealers.append(state.dealer)
    assert dealers == [hand.dealer for hand in state.history] == [2, 0, 1, 2]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"hands": HANDS[:3]}, "list of 4 hands"),
        ({"hands": set(HANDS)}, "list of 4 hands"),
        ({"hands": "AS"}, "list of 4 hands"),
        ({"hands": [*HANDS[:3], HANDS[3][3:]]}, "13 cards, not 12"),
        ({"hands": [*HANDS[:3], "AS" + HANDS[3][2:]]}, "^AS cannot be in two places"),
        ({"hands": [*HANDS[:3], "BJ" + HANDS[3][2:]]}, "BJ is not in the deck"),
        ({"hands": [*HANDS[:3], "XX"]}, "Cannot read 'XX'"),
        ({"hands": HANDS, "seed": 1}, "not both"),
        ({"seed": 1.5}, "A seed is .* not 1.5"),
        ({"seed": True}, "A seed is"),
        ({"seed": 2**4096}, "A seed is"),
    ],
)
def test_impossible_deals(keywords, message):
    with pytest.raises(InvalidDealError, match=message):
        spades.deal(spades.new_game(), **keywords)


def test_a_seed_deals_the_same_on_every_python():
    # The documented shuffle, done apart from the library.
    number, stock = int.from_bytes(shake_256(b"8:league").digest(64)), list(RuleSet().deck)
    hands = [[], [], [], []]
    for left in range(52, 0, -1):
        number, place = divmod(number, left)
        hands[left % 4].append(stock.pop(place))
    state = spades.deal(spades.new_game(hands_played=7), seed="league")
    assert [list(hand) for hand in state.hands] == [sorted(hand) for hand in hands]
    played_up_to = finish_hand(spades.deal(spades.new_game(RuleSet(floor=None), hands_played=6)))
    assert spades.deal(played_up_to, seed="league").hands == state.hands


def test_deals_differ_unless_the_seed_is_the_same():
    seeds = None, None, 1, "1", 2, "\ud800", 2**4096 - 1
    assert len({spades.deal(spades.new_game(), seed=seed).hands for seed in seeds}) == 6


def test_every_card_reaches_every_seat_about_equally():
    deals = (spades.deal(spades.new_game(), seed=seed).hands for seed in range(2000))
    counts = Counter((seat, card) for hands in deals for seat in range(4) for card in hands[seat])
    assert len(counts) == 208
    assert 420 < min(counts.values()) <= max(counts.values()) < 580  # Four standard deviations.


def shuffle(text):
    """The documented shuffle, done apart from the library."""
    number, stock = int.from_bytes(shake_256(text.encode()).digest(64)), list(RuleSet().deck)
    hands = [[], [], [], []]
    for left in range(52, 0, -1):
        number, place = divmod(number, left)
        hands[left % 4].append(stock.pop(place))
    return tuple(tuple(sorted(hand)) for hand in hands)


def test_a_seed_gives_new_cards_after_each_throw_in():
    state = spades.new_game(RuleSet(min_table_bid=11))
    for name in "1", "1.1.0", "1.2.0":
        state = spades.deal(state, seed="league")
        assert state.hands == shuffle(f"{name}:league")
        state = play(state, "1 1 1 1")


@pytest.mark.parametrize("redeal", ["no_spades", "no_spades_or_no_faces"])
def test_a_misdeal_is_shuffled_again_and_no_other_deal_changes(redeal):
    rules, misdeals = RuleSet(redeal=redeal), 0
    for seed in range(100):
        shuffles = (shuffle(f"{name}:{seed}") for name in ("1", "1.0.1", "1.0.2"))
        for hands in shuffles:
            if not any(reference.misdeal(rules.to_dict(), texts(h).split()) for h in hands):
                break
            misdeals += 1
        assert spades.deal(spades.new_game(rules), seed=seed).hands == hands
    assert misdeals


def test_a_hand_with_a_face_card_stands_unless_it_needs_a_spade_too():
    deck = "2C 3C KC 2D 3D 4D 2H 3H 4H 2S 3S 4S"
    removed = [card for card in RuleSet().deck if str(card) not in deck]
    game = spades.new_game(RuleSet(removed=removed, redeal="no_spades_and_no_faces"))
    for seed in range(20):
        marks = [
            texts(hand).count("S") + ("KC" in texts(hand))
            for hand in spades.deal(game, seed=seed).hands
        ]
        assert marks == [1, 1, 1, 1]


def test_hands_that_the_caller_gives_are_played_as_given():
    hands = [RuleSet().deck[start : start + 13] for start in range(0, 52, 13)]
    assert spades.deal(spades.new_game(RuleSet(redeal="no_spades")), hands).hands == tuple(hands)


DECK = TWO_HANDED.deck
PILES = DECK[0::2], DECK[1::2]  # 2C 4C 6C 8C ..., and 3C 5C 7C 9C ...
DEALT = TWO_HANDED.replace(draw="off", blind_nil_bonus=200)


def test_a_shuffle_gives_each_seat_a_pile_in_the_order_that_its_cards_came():
    number, stock, piles = (
        int.from_bytes(hashlib.shake_256(b"1:7").digest(64)),
        list(DECK),
        ([], []),
    )
    while stock:
        number, index = divmod(number, len(stock))
        piles[len(stock) % 2].append(stock[index])
        del stock[index]
    game = spades.new_game(TWO_HANDED.replace(redeal="no_spades_or_no_faces"))
    assert spades.deal(game, seed=7) == spades.deal(game, piles)
    game = spades.new_game(DEALT, scores=[0, 100])
    assert spades.deal(game, seed=7) == spades.deal(game, [pile[:13] for pile in piles])
    assert spades.deal(game, seed=7).face_down == (True, False)


@pytest.mark.parametrize(
    ("rules", "cards", "message"),
    [
        (TWO_HANDED, [set(PILES[0]), PILES[1]], "A pile must be in order"),
        (TWO_HANDED, [PILES[0][:13], PILES[1][:13]], "pile of 26 cards, not 13"),
        (TWO_HANDED, [PILES[0]] * 2, "two places"),
        (TWO_HANDED, PILES * 2, "list of 2 piles"),
        (DEALT, PILES, "dealt 13 cards, not 26"),
        (DEALT, [PILES[0][:13]] * 2, "two places"),
    ],
)
def test_a_bad_deal_for_two(rules, cards, message):
    with pytest.raises(spades.InvalidDealError, match=message):
        spades.deal(spades.new_game(rules), cards)
