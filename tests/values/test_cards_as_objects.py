"""Cards as other programs send them: objects with a suit and a rank."""

from types import MappingProxyType

import pydantic
import pytest
from helpers import HANDS, JSON_VALUES, position, texts
from hypothesis import given

import spades
from spades import Card, ParseError, Rank, RuleSet, Suit

WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def objects(cards):
    return [{"suit": SUITS[card[1]].upper(), "rank": card[0]} for card in cards.split()]


@pytest.mark.parametrize(("letter", "name"), SUITS.items())
def test_every_card_in_every_word(letter, name):
    sign = dict(zip("CDHS", "♣♦♥♠", strict=True))[letter]
    for number, (short, word) in enumerate(zip("23456789TJQKA", WORDS, strict=True), start=2):
        for rank in number, str(number), Rank(number), short, short.lower(), word, word.upper():
            for suit in letter, letter.lower(), Suit(letter), f" {name.title()} ", sign + "\ufe0f":
                read = Card(rank, suit), Card.parse({"suit": suit, "rank": rank})
                assert texts(read) == f"{short}{letter} {short}{letter}"


@pytest.mark.parametrize(
    "card",
    [
        {"suit": "H", "value": 10},
        {"suit": "H", "rank": "0"},
        {"suit": "HEARTS", "rank": "10", "value": 3, "code": "AS", "image": None},
        MappingProxyType({"suit": "H", "rank": "T"}),
    ],
)
def test_rank_comes_before_value_and_other_keys_are_ignored(card):
    assert str(Card.parse(card)) == "TH"


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({}, "needs 'suit', and 'rank' or 'value'"),
        ({"suit": "S"}, "needs 'suit', and 'rank' or 'value'"),
        ({"rank": "A"}, "needs 'suit', and 'rank' or 'value'"),
        ({"suit": 3, "rank": "A"}, "the suit 3: .* different orders"),
        ({"suit": "X", "rank": "A"}, "the suit 'X': give a word such as S or spades.$"),
        ({"suit": ["S"] * 10**5, "rank": "A"}, "the suit a value of type list"),
        ({"suit": "S", "rank": None, "value": 14}, "the rank None"),
        ({"suit": "S", "rank": "A" * 10**6}, r"the rank 'A{30}\.\.\.'"),
        ({"suit": "S", "rank": 10**5000}, "the rank a number that large"),
        *(
            ({"suit": "S", "rank": rank}, "the rank .* give 2 to 14.* A joker is the text")
            for rank in (0, 1, "1", 15, True, 10.5, [], "BJ", "big joker", Rank.BIG_JOKER)
        ),
    ],
)
def test_a_refusal_names_the_cause(card, cause):
    with pytest.raises(ParseError, match=cause):
        Card.parse(card)
    with pytest.raises(spades.IllegalMoveError, match=cause) as refused:
        spades.apply_move(position(moves="3 3 3 3"), card, seat=0)
    assert refused.value.reason == "malformed"


@given(JSON_VALUES, JSON_VALUES)
def test_any_rank_and_suit_give_one_of_the_52_or_a_parse_error(rank, suit):
    for card in {"suit": suit, "rank": "A"}, {"suit": "S", "value": rank}:
        try:
            read = Card.parse(card)
        except ParseError:
            continue
        assert read in RuleSet().deck


def test_an_object_is_read_wherever_a_card_is():
    [ace, two] = objects("AD 2D")
    assert texts(spades.parse_cards([ace, "BJ", Card(2, "C")])) == "AD BJ 2C"
    assert spades.deal(spades.new_game(), map(objects, HANDS)) == position()
    assert spades.apply_move(position(moves="3 3 3 3"), ace, seat=0) == position(moves="3 3 3 3 AD")
    assert str(spades.parse_move(ace)) == "AD"
    assert spades.check_card(ace, [ace, "2H"], [two], spades_broken=False) is None
    assert spades.trick_winner([two, ace]) == 1
    assert RuleSet.from_dict({"top_trumps": [two]}) == RuleSet(top_trumps="2D")
    assert spades.JJDD.suit_of(two) is Suit.SPADES
    assert texts(pydantic.TypeAdapter(list[Card]).validate_python([ace, "2D"])) == "AD 2D"


def test_an_object_is_no_bid():
    with pytest.raises(spades.InvalidScoreError, match="as a bid"):
        spades.score_team([{"Ann": 3}, 4], [3, 4])
