import json
import pickle
from typing import get_args

import pytest
from helpers import finish_hand, position, validator
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import Card, Phase, events, strategies
from spades.events import describe, since

SCHEMA = validator("event")
KINDS = get_args(events.Event)


def story(state, seat=0, **keywords):
    told = since(state, 0, seat=seat)
    return [describe(event, **keywords) for event in told]


def of_kind(kind, told):
    return [event for event in told if isinstance(event, kind)]


@given(strategies.states(), st.sampled_from([None, 0, 1]), st.booleans())
def test_events_fetched_a_step_at_a_time_equal_those_fetched_at_once(state, seat, resigns):
    state = spades.resign(state, seat=0) if resigns and not state.ending else state
    told = since(state, 0, seat=seat)
    steps = [since(past, past.step - 1, seat=seat) for past in spades.replay(state)[1:]]
    assert told == sum(steps, ())
    for step, happened in enumerate(steps, start=1):
        assert {event.step for event in happened} == {step}
        order = [KINDS.index(type(event)) for event in happened]
        assert order == sorted(order)
    for step in {*range(0, state.step, 7), state.step}:
        assert since(state, step, seat=seat) == sum(steps[step:], ())
    for event in {type(event): event for event in told}.values():
        SCHEMA.validate(data := json.loads(json.dumps(event.to_dict())))
        assert data == event.to_dict()
        assert describe(event).endswith(".")


@given(strategies.states(phase=Phase.OVER) | strategies.states())
def test_what_events_announce_agrees_with_the_score_that_follows(state):
    rules, hand, from_deal = state.rules, [], False
    told = since(state, 0, seat=None)
    for event in told:
        hand = [] if isinstance(event, events.Dealt) else [*hand, event]
        from_deal = from_deal or isinstance(event, events.Dealt)
        if not isinstance(event, events.HandScored) or not from_deal:
            continue
        winners = [each.seat for each in of_kind(events.TrickWon, hand)]
        verdicts = of_kind(events.ContractMade | events.ContractSet, hand)
        failed = [each.seat for each in of_kind(events.NilFailed, hand)]
        for team, score in enumerate(event.row.score.teams):
            seats = rules.seats_of(team)
            assert score.tricks == tuple(map(winners.count, seats))
            kind = events.ContractMade if score.made else events.ContractSet
            assert [type(v) for v in verdicts if v.team == team] == [kind] * bool(score.contract)
            lost = sum(map(failed.count, seats))
            together = rules.both_nil == "together" and len(score.nils) == 2
            assert score.nils.count(False) == (2 if lost and together else lost)
    assert [event.row for event in of_kind(events.HandScored, told)] == list(state.scoreboard.rows)
    won = [(event.team, event.ending) for event in of_kind(events.MatchWon, told)]
    assert won == [(state.winning_team, state.ending)] * (state.phase is Phase.OVER)


def test_a_hand_told_from_start_to_end():
    moves = "look 2 1 nil 1 KD 3H AC 2C 3C 2S 6D 2D AD 4H 4S 3H 5S KD"
    hands = ["AC 2D 3H", "2C 4S AD", "3C KD 4H", "2S 5S 6D"]
    state = position(hands, moves, nil_pass=1, max_hands=1, scores=[0, 100])
    assert story(state) == [
        "East deals hand 1.",
        "South looks at the cards.",
        "South bids 2.",
        "West bids 1.",
        "North bids Nil.",
        "East bids 1.",
        "North passes the king of diamonds to South.",
        "South passes the 3 of hearts to North.",
        "South plays the ace of clubs.",
        "West plays the 2 of clubs.",
        "North plays the 3 of clubs.",
        "East trumps with the 2 of spades.",
        "Spades are broken.",
        "East wins the trick.",
        "East plays the 6 of diamonds.",
        "South plays the 2 of diamonds.",
        "West plays the ace of diamonds.",
        "North plays the 4 of hearts.",
        "West wins the trick.",
        "West and East make the contract.",
        "South and North are set.",
        "West plays the 4 of spades.",
        "North plays the 3 of hearts.",
        "East plays the 5 of spades.",
        "South plays the king of diamonds.",
        "East wins the trick.",
        "South and North score 80, for a total of 80. West and East score 21, for a total of 121.",
        "West and East win the match on points after the last hand.",
    ]
    for seat in 1, 3, None:
        assert story(state, seat)[6] == "North passes a card to South."
    assert story(state, 2) == story(state, 0)
    assert [each.step for each in of_kind(events.CardPassed, since(state, 0, seat=1))] == [7, 8]


def test_a_contract_that_is_too_high_is_set_at_the_first_trick():
    told = since(position(moves="13 nil 13 3 2C JC 6C 3C"), 8, seat=0)
    assert [event.to_dict() for event in told] == [
        {"type": "card_played", "step": 9, "seat": 3, "card": "3C", "trumped": False},
        {
            "type": "trick_won",
            "step": 9,
            "seat": 1,
            "trick": {"leader": 0, "cards": ["2C", "JC", "6C", "3C"], "winner": 1},
        },
        {"type": "nil_failed", "step": 9, "seat": 1},
        {"type": "contract_set", "step": 9, "team": 0},
    ]
    assert describe(told[2]) == "West fails to make Nil."


def test_a_hand_is_thrown_in_at_the_step_of_the_last_bid():
    told = since(position(moves="1 1 1 1", min_table_bid=5), 4, seat=0)
    assert told == (events.BidMade(3, 1, step=5), events.ThrownIn(step=5))


def test_a_promoted_deuce_trumps_its_own_suit():
    state = position(["AD 3C", "2D 4C", "3D AS", "BJ 3H"], "1 1 1 1 AD 2D", top_trumps="BJ 2D")
    assert since(state, 6, seat=None)[0] == events.CardPlayed(1, Card.parse("2D"), True, step=7)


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


@pytest.mark.parametrize(("fate", "made"), [("contract", [0]), ("bags", [])])
def test_a_failed_nils_trick_makes_the_contract_only_where_it_counts(fate, made):
    hands = ["AC 2D", "2C 3D", "3C 4H", "4C 5S"]
    state = position(hands, "nil 1 1 nil AC 2C 3C 4C", failed_nil_tricks=fate)
    assert [each.team for each in of_kind(events.ContractMade, since(state, 0, seat=0))] == made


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


def test_the_schema_allows_new_kinds_and_keys_but_not_a_broken_event():
    assert SCHEMA.is_valid({"type": "drew", "step": 3, "cards": 1})
    assert SCHEMA.is_valid({"type": "looked", "step": 3, "seat": 1, "slowly": True})
    assert not SCHEMA.is_valid({"type": "looked", "step": 3})
    assert not SCHEMA.is_valid({"type": "card_passed", "step": 3, "seat": 0, "to": 2, "card": "x"})


def test_bad_arguments_are_named():
    for step in -1, 2, None, "0", True:
        with pytest.raises(spades.SpadesError, match="A step of this match is from 0 to 1"):
            since(position(), step, seat=0)
    with pytest.raises(spades.IllegalMoveError, match="A seat is"):
        since(position(), 0, seat=4)
    for names in "SWNE", ["Us", "Them"]:
        with pytest.raises(spades.SpadesError, match="list of 4 names"):
            describe(events.Looked(0, step=1), names=names)
    with pytest.raises(spades.SpadesError, match="A seat is"):
        describe(events.Looked(3, step=1), rules=spades.THREE_HANDED)
    with pytest.raises(AssertionError, match="unreachable"):
        describe("an event", rules=spades.SOLO)
