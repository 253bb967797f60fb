"""Reading and printing moves."""

import pytest
from helpers import texts

import spades
from spades import BLIND_NIL, LOOK, Card, ParseError, Rank, RuleSet, Suit


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("4", 4),
        (" 13 ", 13),
        (4, 4),
        ("NIL", 0),
        ("0", 0),
        ("Blind Nil", BLIND_NIL),
        ("blind_nil", BLIND_NIL),
        ("blind _ nil", BLIND_NIL),
        (" blind-nil", BLIND_NIL),
        ("Look", LOOK),
        ("bj", Card(Rank.BIG_JOKER, Suit.SPADES)),
    ],
)
def test_reading_a_move(text, move):
    assert spades.parse_move(text) is move


@pytest.mark.parametrize(
    "text", [True, 2.5, 3.0, None, "", "²", "٣", "1_0", "-1", -1, "--1", "9" * 5000, "pass", [3]]
)
def test_what_is_not_a_move(text):
    with pytest.raises(ParseError) as error:
        spades.parse_move(text)
    assert len(str(error.value)) < 100


def test_how_moves_print():
    assert repr(spades.parse_cards("as")) == "(<Card AS>,)"
    assert f"{Card.parse('as'):>3}" == " AS"
    assert repr([BLIND_NIL, LOOK]) == "[BLIND_NIL, LOOK]"
    assert texts([BLIND_NIL, LOOK]) == "blind nil look"


def test_double_nil_is_refused_with_both_meanings():
    with pytest.raises(ParseError, match=r"^'Double nil' is Blind Nil.*two Nils.*say 'blind nil'"):
        spades.parse_move("Double Nil")


def test_the_word_nil_needs_rules_with_nil():
    rules = RuleSet(nil_bonus=None)
    assert spades.parse_move("0", rules=rules) == 0
    with pytest.raises(ParseError, match="no Nil"):
        spades.parse_move("Nil", rules=rules)
