"""Undo, replay, and moves chosen in a state that has since moved on."""

from itertools import pairwise

import pytest
from helpers import JSON_VALUES, finish_hand, play, position
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import BLIND_NIL, LOOK, IllegalMoveError, Phase, strategies, undo

ALL_FACE_DOWN = {"blind_nil_threshold": 0}


def nothing_to_undo(state, **seat):
    with pytest.raises(IllegalMoveError, match="nothing to undo") as error:
        undo(state, **seat)
    return error.value.reason == "wrong_phase"


def look(state, *seats):
    for seat in seats:
        state = spades.apply_move(state, LOOK, seat=seat)
    return state


@given(strategies.states())
def test_replay_gives_every_state(state):
    states = spades.replay(state)
    assert [each.step for each in states] == list(range(state.step + 1))
    assert states[-1] == state
    assert len(set(states)) == len(states)
    assert nothing_to_undo(states[0])


@given(strategies.states())
def test_undo_retraces_every_step_that_turned_no_card_up(state):
    for before, after in list(pairwise(spades.replay(state)))[-70:]:
        is_draw = before.phase is Phase.DRAWING
        if before.turn is None or (before.face_down == after.face_down and not is_draw):
            back = undo(after)
            assert (back, back.scoreboard, back.history) == (
                before,
                before.scoreboard,
                before.history,
            )


@given(strategies.states(), st.lists(st.sampled_from([..., 0, 1, 2]), min_size=8, max_size=8))
def test_no_run_of_undos_turns_seen_cards_face_down(state, seats):
    for seat in seats:
        try:
            back = undo(state, seat=seat)
        except IllegalMoveError:
            continue
        if back.turn is not None:
            assert all(now <= was for now, was in zip(back.face_down, state.face_down, strict=True))
        elif state.phase is Phase.DRAWING:  # The deal has gone, so nobody may have drawn,
            assert not any(state.hands)
        else:  # or looked.
            assert spades.deal(back, state.hands).face_down == state.face_down
        assert spades.loads(spades.dumps(back)) == back
        state = back


@pytest.mark.parametrize("bid", [BLIND_NIL, 4])
def test_a_bid_made_unseen_leaves_a_look(bid):
    start = position(**ALL_FACE_DOWN)
    back = undo(play(start, [bid]))
    assert back == look(start, 0)
    assert BLIND_NIL not in spades.legal_moves(back)
    assert nothing_to_undo(back)


def test_looks_made_since_the_bid_stand():
    start = look(position(**ALL_FACE_DOWN), 0)
    assert undo(look(play(start, [4]), 3, 1)) == look(start, 3, 1)


def test_a_seat_goes_back_to_before_its_own_last_move():
    start = position(**ALL_FACE_DOWN)
    bidden = play(start, "look 3 3 blind-nil 3")
    assert undo(bidden, seat=1) == look(play(start, "look 3"), 1, 2, 3)
    assert undo(play(bidden, "2C 4C 6C"), seat=1) == play(bidden, "2C")
    assert undo(play(bidden, "2C 4C 6C"), seat=3) == play(start, "look 3 3 blind-nil look")


def test_a_seat_never_goes_back_out_of_the_hand():
    finished = finish_hand(position(floor=None, blind_nil_bonus=None))
    assert undo(finished, seat=0).phase is Phase.PLAYING
    dealt = spades.deal(finished)
    assert undo(dealt) == finished
    assert nothing_to_undo(dealt, seat=0)
    assert nothing_to_undo(play(dealt, [3]), seat=0)
    for seat in None, True, 4:
        with pytest.raises(IllegalMoveError, match="A seat is"):
            undo(finished, seat=seat)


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
def test_what_is_no_step_is_stale_after_the_seat_and_before_the_turn(junk):
    for step in junk, None, True, 1.0, "1", 10**5000:
        assert reason(position(), 3, 1, step) == "stale"
        assert reason(position(), 3, None, step) == "malformed"
    with pytest.raises(IllegalMoveError, match="moved on"):
        spades.apply_move(position(), 3, seat=0, step=junk)
