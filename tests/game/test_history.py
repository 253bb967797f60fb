"""Undo and replay."""

from itertools import pairwise

import pytest
from helpers import finish_hand, held_by, long_match, play, position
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


def test_each_hand_of_a_replay_takes_the_same_memory():
    def replayed(state):
        states = spades.replay(state)
        return states, [len(each.scoreboard.rows) for each in states[::57]]

    short, long = long_match(30), long_match(400)
    replayed(long)  # What is remembered has its own bounds.
    assert held_by(lambda: replayed(long)) / 400 < 1.05 * held_by(lambda: replayed(short)) / 30
