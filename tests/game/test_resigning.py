"""Resigning a match."""

import json

import pytest
from helpers import position, refusal
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import IllegalMoveError, Phase, events, resign, strategies, undo


@given(strategies.states(), st.integers(0, 2))
def test_a_resignation_is_one_step_that_leaves_the_hand_on_show(state, seat):
    seat %= state.rules.players
    if state.phase is Phase.OVER:
        with pytest.raises(IllegalMoveError, match="match is over"):
            resign(state, seat=seat)
        return
    over = resign(state, seat=seat)
    assert (over.phase, over.turn, over.ending) == ("over", None, "resignation")
    assert over.step == state.step + 1
    assert over.winning_team != state.rules.team_of(seat)
    assert events.since(over, state.step, seat=None)[-1].caused_by == (state.rules.team_of(seat),)
    for name in "hands", "face_down", "bids", "trick", "tricks", "scores", "history":
        assert getattr(over, name) == getattr(state, name)
    for each in range(state.rules.players):
        assert spades.view(over, each).hand == spades.view(state, each).hand
        assert spades.legal_moves(over, seat=each) == spades.legal_moves(over) == ()
        assert refusal(over, "look", each)[0] == "match_over"
    assert spades.loads(spades.dumps(over)) == over != resign(state, seat=int(not seat))
    assert spades.replay(over) == (*spades.replay(state), over)
    assert undo(over) == undo(over, seat=seat) == state
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        undo(over, seat=int(not seat))


@pytest.mark.parametrize(
    ("scores", "seat", "winner"),
    [([90, 0, 5, 0], 0, 2), ([5, 0, 0, 5], 1, 3), ([5, 0, 0, 5], 3, 0), ([0, 0, 0, 0], 2, 3)],
)
def test_the_best_of_the_rest_wins_and_among_equals_the_first_clockwise(scores, seat, winner):
    assert resign(spades.new_game(spades.SOLO, scores=scores), seat=seat).winning_team == winner


def test_no_shortcut_moves_after_a_resignation():
    bidding, playing = position(), position(moves="3 3 3 3 2C")
    for apply, state in (spades.apply_bid, bidding), (spades.apply_play, playing):
        with pytest.raises(IllegalMoveError, match="match is over"):
            apply(resign(state, seat=0), spades.legal_moves(state)[0])
    assert resign(playing, seat=0).leader == 0


@pytest.mark.parametrize("seat", [4, True, "0"])
def test_only_a_seat_resigns(seat):
    with pytest.raises(IllegalMoveError, match="A seat is"):
        resign(position(), seat=seat)
    save = json.loads(spades.dumps(position())) | {"resigned": seat}
    with pytest.raises(spades.InvalidRecordError, match=r"resignation is refused\. A seat is"):
        spades.loads(json.dumps(save))


def test_a_resignation_before_the_first_deal_is_the_only_event():
    told = events.since(resign(spades.new_game(), seat=1), 0, seat=None)
    assert [event.to_dict() for event in told] == [
        {"type": "resigned", "step": 1, "seat": 1},
        {"type": "match_won", "step": 1, "team": 0, "ending": "resignation"},
    ]
