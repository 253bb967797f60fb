"""Cards, and reading them from text."""

import copy
import pickle

import pytest
from helpers import texts
from hypothesis import given

import spades
from spades import BLIND_NIL, Card, ParseError, Rank, Suit, strategies


@pytest.mark.parametrize(
    "text",
    [
        *["TH", "th", "10h", " 10H\r\n", "T♥", "♥T", "♥10", "10♡", "10♥\ufe0f", "❤\ufe0e10"],
        *["HT", "h10", "0H", "Ten  of Hearts", "10 of hearts", "\U0001f0ba"],
    ],
)
def test_a_card_has_many_spellings(text):
    assert Card.parse(text) is Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "1H", "11H", "AX", "A", "A S", "ASS", "B♠", None, 7, ["AS"]])
def test_what_is_not_a_card(text):
    with pytest.raises(ParseError, match="as a card"):
        Card.parse(text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("SJ HJ SA", "JS JH AS"),
        ("Ace of Spades, big joker,Little Joker , 2c 3c", "AS BJ LJ 2C 3C"),
        ("\U0001f0ab \U0001f0cd \U0001f0de", "JS QD KC"),
        ("AK4.QT2.9873.J52", "AS KS 4S QH TH 2H 9D 8D 7D 3D JC 5C 2C"),
        (" a10.-..2\n", "AS TS 2C"),
    ],
)
def test_the_notations_of_other_programs(text, cards):
    assert texts(spades.parse_cards(text)) == cards


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ace of spades king of hearts", "names need commas"),
        ("\U0001f0cf", "as a card"),
        ("\U0001f0ac", "as a card"),
        ("AK.Q.J", "as a card"),
        ("AX.2.3.4", "as a card"),
        ("2" * 101 + "...", "at most 100"),
    ],
    ids=["no commas", "a joker", "a knight", "three suits", "no rank", "too many"],
)
def test_what_no_notation_covers(text, message):
    with pytest.raises(ParseError, match=message):
        spades.parse_cards(text)


def test_cards_bids_and_teams_have_names():
    names = [card.name for card in spades.parse_cards("QH 3S TC LJ")]
    assert names == ["queen of hearts", "3 of spades", "10 of clubs", "little joker"]
    rules = spades.JOKERS
    assert spades.parse_cards(card.name for card in rules.deck) == rules.deck
    assert [*map(rules.bid_name, (0, BLIND_NIL, "4"))] == ["Nil", "Blind Nil", "4"]
    assert spades.TOURNAMENT.bid_name(0) == "0"
    with pytest.raises(ParseError, match="as a bid"):
        rules.bid_name("AS")
    assert (rules.seats_of(1), spades.SOLO.seats_of(3)) == ((1, 3), (3,))
    for team in -1, 2, True:
        with pytest.raises(spades.SpadesError, match="A team is a number from 0 to 1"):
            rules.seats_of(team)


def test_only_real_cards_can_be_made():
    for rank, suit in [(Rank.BIG_JOKER, Suit.HEARTS), ([], Suit.CLUBS)]:
        with pytest.raises(ParseError, match="No card"):
            Card(rank, suit)


@given(strategies.cards(spades.JOKERS))
def test_a_card_survives_text_pickle_and_copy(card):
    assert Card.parse(str(card)) == pickle.loads(pickle.dumps(card)) == copy.deepcopy(card) == card
    with pytest.raises(AttributeError):
        card.rank = Rank.ACE


def test_cards_sort_by_suit_then_rank_with_the_jokers_on_top():
    cards = spades.parse_cards("BJ, 2s,AS  lj TH 9H AD 3C")
    assert texts(sorted(cards)) == "3C AD 9H TH 2S AS LJ BJ"
    assert cards[0] >= cards[0]
    assert cards[0].suit is Suit.SPADES
    assert "".join(suit.symbol for suit in Suit) == "♣♦♥♠"
    with pytest.raises(TypeError):
        sorted([cards[0], 3])


def test_an_endless_list_is_refused_without_reading_on():
    cards = iter(["AS"] * 1000)
    with pytest.raises(ParseError, match="at most 100"):
        spades.parse_cards(cards)
    assert len(list(cards)) == 1000 - 101


def test_a_list_may_have_a_hundred_cards():
    assert len(spades.parse_cards("AS " * 100)) == 100


@pytest.mark.parametrize("cards", [None, 5, b"AS", {"AS": 1}, "AS " * 101])
def test_what_is_not_a_list_of_cards(cards):
    with pytest.raises(ParseError, match="at most 100"):
        spades.parse_cards(cards)


def test_a_huge_string_is_refused_before_it_is_split():
    with pytest.raises(ParseError, match="at most 100"):
        spades.parse_cards("AS" + " " * 10_000)
