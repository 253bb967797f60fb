"""A view as JSON, and reading it back."""

from contextlib import suppress
from typing import get_args, get_type_hints

import attrs
import pytest
from helpers import (
    HANDS,
    JSON_VALUES,
    finish_hand,
    play,
    position,
    validator,
)
from hypothesis import given, settings

import spades
from spades import NIL, Phase, PlayerView

SCHEMA = validator("view")


def test_a_view_as_json():
    hands = ["AC 2S", "2C 5D", "3C 3H", "4C 2H"]
    state = position(hands, "2 1 nil 1 3H 2S AC 2C 3C 4C 3H 5D 2S 2H", nil_pass=1, bags=[0, 5])
    state = play(
        spades.deal(state, hands), [1, NIL, 1, 1, "3C", "AC", "2C", "AC", "4C", "3C", "3H"]
    )
    ours = spades.score_team([2, NIL], [1, 1]).to_dict()
    theirs = spades.score_team([1, 1], [0, 0], bags=5).to_dict()
    assert spades.view(state, 0).to_dict() == {
        "seat": 0,
        "rules": state.rules.to_dict(),
        "teams": [[0, 2], [1, 3]],
        "phase": "playing",
        "turn": 3,
        "dealer": 0,
        "leader": 2,
        "hand_number": 2,
        "step": 27,
        "hand": ["2S"],
        "hand_sizes": [1, 1, 0, 1],
        "face_down": [False] * 4,
        "legal_moves": [],
        "bids": [1, 1, 0, 1],
        "bid_unseen": [False] * 4,
        "contracts": [1, 2],
        "blind_contracts": [False, False],
        "passed": ["AC"],
        "received": ["3C"],
        "pass_counts": [1, 0, 1, 0],
        "trick": ["3H"],
        "tricks": [{"leader": 1, "cards": ["2C", "AC", "4C", "3C"], "winner": 2}],
        "tricks_won": [0, 0, 1, 0],
        "played": ["2C", "3C", "4C", "AC"],
        "offered": None,
        "discards": [],
        "blind_bids": [],
        "can_claim": False,
        "spades_broken": False,
        "voids": [[], [], [], []],
        "scores": [-119, -20],
        "bags": [1, 5],
        "sets": [1, 1],
        "set_streaks": [1, 1],
        "rows": [
            {
                "hand_number": 1,
                "points": [-119, -20],
                "bids": [[2, 0], [1, 1]],
                "tricks": [[1, 1], [0, 0]],
                "blind": [False, False],
                "scores": [-119, -20],
                "bags": [1, 5],
            }
        ],
        "last_score": [ours, theirs],
        "winning_team": None,
        "ending": None,
    }


def second_hand():
    first = finish_hand(position(floor=None, blind_nil_bonus=None))
    return spades.view(play(spades.deal(first, HANDS), "3 3 3 3 4C 6C AC 2C 3C"), 0)


@pytest.mark.parametrize("key", attrs.fields_dict(PlayerView))
def test_no_field_of_a_view_is_assumed(key):
    data = second_hand().to_dict()
    del data[key]
    with pytest.raises(spades.InvalidRecordError, match=f"must have the key '{key}'"):
        PlayerView.from_dict(data)


def test_what_follows_from_the_fields_need_not_be_sent():
    data = second_hand().to_dict()
    for key in "teams", "last_score", "blind_contracts":
        del data[key]
    assert PlayerView.from_dict(data) == second_hand()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"bid_unseen": [True] * 4}, "Seat 0 may not bid blind"),
        ({"bids": ["blind nil", 3, 3, 3], "bid_unseen": [True] + [False] * 3}, "may not bid blind"),
        ({"bids": ["blind nil", 3, 3, 3], "contracts": [3, 6]}, "before you look"),
        ({"face_down": [False, True, False, False]}, "face_down .* Seat 1 may not bid blind"),
        ({"face_down": [False, True, False, False], "scores": [100, 0]}, "only until it bids"),
        ({"sets": [-1, 0]}, "sets must be a whole number, 0 or more"),
        ({"step": -5}, "view.step must be 0 or more"),
        ({"hand_number": 0}, "look at its hand_number"),
    ],
)
def test_a_view_is_refused_for_what_a_position_would_be(damage, message):
    data = spades.view(position(moves="3 3 3 3 2C"), 0).to_dict()
    with pytest.raises(spades.InvalidRecordError, match=message):
        PlayerView.from_dict(data | damage)


def test_a_hand_that_is_only_on_show_is_checked_too():
    """The Blind Nil was open at the score before the hand, and is not at the score after it."""
    hands = ["2C", "AS", "3D", "4H"]
    scored = position(hands, "blind-nil 0 1 1 2C AS 3D 4H", scores=[0, 100])
    for state in scored, spades.resign(scored, seat=0), position(moves="1 1 1 1", min_table_bid=5):
        assert PlayerView.from_dict(spades.view(state, 0).to_dict()) == spades.view(state, 0)
    (row,) = spades.view(scored, 0).to_dict()["rows"]
    for damage, message in [
        ({"rows": []}, "look at its rows"),
        ({"scores": [400, 10]}, "look at its rows, scores and bags"),
        ({"scores": [400, 10], "rows": [row | {"scores": [400, 10]}]}, "may not bid blind"),
        ({"rows": [row | {"tricks": [[1, 1], [1, 1]]}]}, "look at its rows\\."),
        ({"rows": [row | {"points": [9999, 0]}]}, "look at its rows\\."),
        ({"turn": 1}, "look at its turn"),
    ]:
        with pytest.raises(spades.InvalidRecordError, match=message):
            PlayerView.from_dict(spades.view(scored, 0).to_dict() | damage)
    unfinished = spades.view(position(moves="3"), 0).to_dict()
    with pytest.raises(spades.InvalidRecordError, match="look at its phase"):
        PlayerView.from_dict(unfinished | {"phase": "dealing", "turn": None})


def test_the_schema_refuses_what_is_no_view():
    data = second_hand().to_dict()
    for damage in {"hand": ["1C"]}, {"phase": "napping"}, {"turn": "0"}, {"rules": {"floor": []}}:
        assert not SCHEMA.is_valid(data | damage)
    assert not any(SCHEMA.is_valid({k: v for k, v in data.items() if k != key}) for key in data)


def test_a_later_release_may_add_keys():
    data = second_hand().to_dict()
    for part in data, data["rules"], data["tricks"][0], data["rows"][0]:
        part["base"] = "new"
    SCHEMA.validate(data)
    assert PlayerView.from_dict(data) == second_hand()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"turn": 4}, "The view.turn must be a seat, not 4"),
        ({"hand": ["AS"] * 10**6}, "view.hand may have at most 100 entries"),
        ({"turn": True}, "must be a seat, not True"),
        ({"step": "1"}, "view.step must be a whole number"),
        ({"phase": "napping"}, "must be a phase"),
        ({"bids": [3, 3, 3]}, "must be a list of 4"),
        ({"bids": [3, 3, 3, 14]}, r"view.bids\[3\] must be a bid, not 14"),
        ({"hand": ["BJ"]}, r"view.hand\[0\] must be a card in use"),
        ({"hand": ["AC"]}, "AC cannot be in two places"),
        ({"leader": None}, "look at its leader"),
        ({"trick": ["2D", "3D", "4D", "5D"]}, "position's (hands and )?trick"),
        ({"tricks_won": [13] * 4}, "tricks_won .* over after 13"),
        ({"tricks_won": [1, 0, 0, 0]}, "look at its tricks_won"),
        ({"phase": "bidding"}, "look at its phase"),
        ({"phase": "over"}, "look at its ending"),
        ({"turn": 1}, "look at its turn"),
        ({"winning_team": 0}, "look at its ending"),
        ({"legal_moves": [1, 2, 3]}, "look at its legal_moves"),
        ({"legal_moves": ["AH"]}, "look at its legal_moves"),
        ({"hand_sizes": [1, 2, 3, 4]}, "look at its hand_sizes"),
        ({"hand": ["TC"]}, "Seat 0 has 1 card"),
        ({"hand": None}, "look at its hand\\."),
        ({"played": []}, "look at its played"),
        ({"offered": "KS"}, "look at its offered"),
        ({"bids": [3, 3, None, 3]}, "position's bids"),
        ({"bids": [None, 3, 3, 3]}, "position's bids"),
        ({"contracts": [6, 7]}, "look at its contracts"),
        ({"discards": ["KS"]}, "discards .* no draw"),
        ({"voids": [["H"]] * 4}, "position's voids"),
        ({"scores": [900, 0], "rows": []}, "look at its scores"),
        ({"bags": [10, 0], "rows": []}, "bags must be below the limit"),
        ({"bags": [0, -1], "rows": []}, "bags must be .* 0 or more"),
        ({"spades_broken": True}, "position's spades_broken"),
        ({"can_claim": True}, "look at its can_claim"),
        ({"blind_bids": [6]}, "look at its blind_bids"),
        ({"blind_contracts": [True, False]}, "look at its blind_contracts"),
        (
            {"tricks": [{"leader": 1, "cards": ["4C", "6C", "AC", "2C"], "winner": 0}]},
            "its tricks\\.",
        ),
        ({"spades_broken": 0}, "true or false"),
        ({"tricks": [{}]}, r"view.tricks\[0\] must have the key 'leader'"),
        ({"rows": [3]}, "must be an object, not 3"),
        ({"rules": "jjdd"}, "view.rules must be an object"),
        ({"rules": {"target": 0}}, "rules cannot be played. target must"),
    ],
)
def test_a_damaged_view_is_named(damage, message):
    with pytest.raises(spades.InvalidRecordError, match=message):
        PlayerView.from_dict(second_hand().to_dict() | damage)


def test_a_list_by_seat_or_by_team_must_have_its_length():
    by_seat = "hand_sizes face_down bids bid_unseen pass_counts tricks_won voids"
    by_team = "contracts scores bags sets set_streaks"
    data = second_hand().to_dict()
    lists = [data[key] for key in f"{by_seat} {by_team}".split()]
    lists += [data["rows"][0][key] for key in ("points", "bids", "tricks", "blind", "scores")]
    lists += [data["rows"][0]["bids"][0], data["rows"][0]["tricks"][0], data["tricks"][0]["cards"]]
    for entries in lists:
        last = entries.pop()
        with pytest.raises(spades.InvalidRecordError, match=r"view\.\S+ must be a list of [24]"):
            PlayerView.from_dict(data)
        entries.append(last)


@settings(max_examples=10)
@given(JSON_VALUES)
def test_any_value_in_any_place_gives_a_view_or_the_record_error(value):
    data = second_hand().to_dict()
    parents = [data]
    for parent in parents:
        for key in list(parent) if isinstance(parent, dict) else range(len(parent)):
            original, parent[key] = parent[key], value
            with suppress(spades.InvalidRecordError):
                view = PlayerView.from_dict(data)
                assert PlayerView.from_dict(view.to_dict()) == view
                assert "score" in str(view)
            parent[key] = original
            parents += [original] if isinstance(original, dict | list) else []


def test_the_names_of_phases_and_endings_are_in_step_with_their_types():
    hints = get_type_hints(spades.ViewDict)
    assert get_args(hints["phase"]) == tuple(Phase)
    assert get_args(get_args(hints["ending"])[0]) == tuple(spades.Ending)
    assert set(hints) == {*attrs.fields_dict(PlayerView), "teams", "last_score", "blind_contracts"}


def test_the_loser_cannot_be_named_as_the_winner():
    data = spades.view(finish_hand(position(moves="1 1 1 1", max_hands=1)), 0).to_dict()
    assert PlayerView.from_dict(data).ending == "max_hands"
    with pytest.raises(spades.InvalidRecordError, match="look at its ending"):
        PlayerView.from_dict(data | {"winning_team": 1 - data["winning_team"]})
