"""Moves chosen in a state that has since moved on."""

import pytest
from helpers import JSON_VALUES, finish_hand, position
from hypothesis import given

import spades
from spades import BLIND_NIL, LOOK, IllegalMoveError

ALL_FACE_DOWN = {"blind_nil_threshold": 0}


def reason(state, move, seat, step):
    error = spades.check_move(state, move, seat=seat, step=step)
    return error and error.reason


def test_four_players_may_look_at_once_and_the_first_bid_still_counts():
    state = spades.deal(spades.new_game(spades.SPADES_PLUS))
    for seat in 2, 3, 1:
        state = spades.apply_move(state, LOOK, seat=seat, step=1)
    assert spades.apply_move(state, BLIND_NIL, seat=0, step=1).bids[0] is BLIND_NIL


def test_a_look_is_good_from_the_deal_on_but_nothing_else_survives_a_move():
    state = position(moves="3", **ALL_FACE_DOWN)
    assert [reason(state, LOOK, 2, step) for step in range(4)] == ["stale", None, None, "stale"]
    assert [reason(state, 3, 1, step) for step in range(4)] == ["stale", "stale", None, "stale"]
    assert reason(state, "double nil", 1, 1) == "stale"


def test_a_bid_after_a_look_makes_earlier_steps_stale_and_a_look_after_it_does_not():
    for moves, fresh_from in ("look 3", 3), ("3 look", 2):
        state = position(moves=moves, **ALL_FACE_DOWN)
        assert [reason(state, 3, 1, step) for step in (fresh_from - 1, fresh_from)] == [
            "stale",
            None,
        ]


def test_a_repeated_card_is_stale_and_so_is_a_look_from_the_last_hand():
    state = position(moves="3 3 3 3 AH 4H 3H 6H", **ALL_FACE_DOWN, floor=None)
    assert [reason(state, "QH", 0, step) for step in (5, 8, 9)] == ["stale", "stale", None]
    state = spades.deal(finish_hand(state))
    assert [reason(state, LOOK, 0, step) for step in (1, 57, 58)] == ["stale", "stale", None]


@given(JSON_VALUES.filter(lambda value: type(value) is not int))
def test_what_is_no_step_is_malformed_after_the_seat_and_before_the_turn(junk):
    for step in junk, None, True, 1.0, "1":
        assert reason(position(), 3, 1, step) == "malformed"
        assert "A seat is" in str(spades.check_move(position(), 3, seat=None, step=step))
    assert reason(position(), 3, 1, 10**5000) == "stale"
    with pytest.raises(IllegalMoveError, match="A step is a whole number"):
        spades.apply_move(position(), 3, seat=0, step=junk)
