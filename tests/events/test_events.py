"""Which events a match gives, and when."""

import json
from typing import get_args

import pytest
from helpers import position, story, validator
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import Card, Phase, events, strategies
from spades.events import describe, since

SCHEMA = validator("event")
KINDS = get_args(events.Event)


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
    state = position(hands, moves, nil_pass=1, max_hands=1, scores=[0, 100], hands_played=0)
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


@pytest.mark.parametrize(("fate", "made"), [("contract", [0]), ("bags", [])])
def test_a_failed_nils_trick_makes_the_contract_only_where_it_counts(fate, made):
    hands = ["AC 2D", "2C 3D", "3C 4H", "4C 5S"]
    state = position(hands, "nil 1 1 nil AC 2C 3C 4C", failed_nil_tricks=fate)
    assert [each.team for each in of_kind(events.ContractMade, since(state, 0, seat=0))] == made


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
