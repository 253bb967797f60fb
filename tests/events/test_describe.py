"""Events as sentences."""

import pickle

import pytest
from helpers import finish_hand, position, story

import spades
from spades import Card, events
from spades.events import describe, since


def test_you_get_your_own_verbs_and_other_names_stay_text():
    state = spades.resign(position(moves="1 1 1 1", min_table_bid=5), seat=1)
    assert story(state, names=["Zoë", "\x1b[2J\n", "you", "{0}"])[-5:] == [
        "You bid 1.",
        "{0} bids 1.",
        "Too few tricks were bid, so the hand is thrown in.",
        "\\x1b[2J\\n resigns.",
        "You and Zoë win the match by resignation.",
    ]
    solo = finish_hand(position(table="solo", floor=None))
    assert story(solo, names=["You", "W", "N", "E"])[-1].startswith(
        "You lose 130, for a total of -130. W loses 130,"
    )


def test_a_verb_agrees_with_you_and_with_a_team_of_one():
    ace, ending = Card.parse("AS"), spades.Ending.TARGET
    for event, you, other in [
        (events.Dealt(2, 0, step=1), "deal hand 2", "deals hand 2"),
        (events.Looked(0, step=1), "look at the cards", "looks at the cards"),
        (events.CardPassed(0, 2, None, step=1), "pass a card to N", "passes a card to N"),
        (events.CardPlayed(0, ace, False, step=1), "play the ace", "plays the ace"),
        (events.CardPlayed(0, ace, True, step=1), "trump with the", "trumps with the"),
        (events.TrickWon(0, None, step=1), "win the trick", "wins the trick"),
        (events.NilFailed(0, step=1), "fail to make Nil", "fails to make Nil"),
        (events.ContractMade(0, step=1), "make the contract", "makes the contract"),
        (events.ContractSet(0, step=1), "are set", "is set"),
        (events.Resigned(0, step=1), "resign.", "resigns."),
        (events.MatchWon(0, ending, step=1), "win the match", "wins the match"),
    ]:
        for name, words in ("You", you), ("Al", other):
            told = describe(event, rules=spades.SOLO, names=[name, "W", "N", "E"])
            assert told.startswith(f"{name} {words}")


def test_an_event_knows_its_table_after_a_pickle_too():
    three = finish_hand(spades.deal(spades.new_game(spades.THREE_HANDED), seed=1))
    assert "East bids 17." in story(three)
    solo = position(["AS", "2C", "2D", "2H"], "1 1 1 1 AS 2C 2D 2H", table="solo")
    told = pickle.loads(pickle.dumps(since(solo, 8, seat=None)))
    assert list(map(describe, told[2:6])) == [
        "South makes the contract.",
        "West is set.",
        "North is set.",
        "East is set.",
    ]


def test_a_blind_nil_is_called_one():
    state = position(moves="blind-nil 3 3 3 AD 3D 7D 2D", scores=[0, 100])
    assert story(state)[-1] == "South fails to make Blind Nil."


@pytest.mark.parametrize(
    ("changes", "sentence", "on_the_sheet"),
    [
        (
            {"scores": [490, 0]},
            "S and N win the match by reaching the target",
            "S & N reached the target of 500.",
        ),
        (
            {"scores": [495, 400], "bids": "1 nil 1 nil "},
            "W and E win the match with the higher score, as both teams reached the target of 500",
            "S & N and W & E reached the target of 500, and the higher score wins.",
        ),
        (
            {"scores": [0, -190]},
            "S and N win the match, as W and E fell to the floor of -200",
            "W & E fell to the floor of -200.",
        ),
        (
            {"table": "solo", "scores": [0, -190, 90, 0]},
            "N wins the match with the highest score, as W fell to the floor of -200",
            "W fell to the floor of -200.",
        ),
        (
            {"table": "solo", "set_limit": 2, "sets": [0, 1, 0, 1], "scores": [0, 90, 0, 0]},
            "S wins the match on points, as W and E went out on sets",
            "W and E went out on sets.",
        ),
    ],
)
def test_the_end_of_a_match_says_who_did_what(changes, sentence, on_the_sheet):
    moves = changes.get("bids", "1 1 1 1 ") + "AC 2C 3C 4C AS 2H 2D 3H"
    rules = {name: value for name, value in changes.items() if name != "bids"}
    state = position(["AC AS", "2C 2H", "3C 2D", "4C 3H"], moves, **rules)
    assert story(state, names=list("SWNE"))[-1] == sentence + "."
    assert f"The match is over: {on_the_sheet}\n" in state.scoreboard.format(names=list("SWNE"))


def test_every_ending_has_its_own_words():
    sentences = {describe(events.MatchWon(0, ending, step=1)) for ending in spades.Ending}
    assert len(sentences) == len(spades.Ending)
