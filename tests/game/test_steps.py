"""Steps never go back, whatever is taken back."""

import json
import pickle
from contextlib import suppress

import pytest
from helpers import finish_hand, play, position, validator
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import LOOK, IllegalMoveError, InvalidRecordError, events, strategies, undo
from spades.events import BidMade, Dealt, Looked, TakenBack

SCHEMA = validator("save")


def reason(state, move, seat, step):
    error = spades.check_move(state, move, seat=seat, step=step)
    return error and error.reason


def test_a_move_chosen_before_an_undo_is_stale():
    state = play(undo(position(moves="nil"), seat=0), [9])
    assert state.step == 4
    assert [reason(state, 1, 1, step) for step in range(1, 6)] == [*["stale"] * 3, None, "stale"]
    assert events.since(state, 2, seat=1) == (TakenBack(step=3), BidMade(0, 9, step=4))
    assert events.since(state, 0, seat=1)[:2] == (Dealt(1, 3, step=1), TakenBack(step=3))
    assert events.describe(TakenBack(step=3)) == "Play is taken back."
    assert TakenBack(step=3).to_dict() == {"type": "taken_back", "step": 3}


def test_the_step_that_an_undo_went_back_to_is_stale_for_all_but_a_look():
    state = undo(position(moves="look 3", blind_nil_threshold=0))
    assert [reason(state, 3, 0, step) for step in range(1, 5)] == ["stale"] * 3 + [None]
    assert [reason(state, LOOK, 1, step) for step in range(6)] == ["stale", *[None] * 4, "stale"]


def test_a_claim_from_before_an_undo_is_stale():
    facts = {"bids": [3] * 4, "tricks_won": [3] * 4, "leader": 0, "spades_broken": True}
    state = undo(play(spades.from_position(hands=["AS", "KS", "2C", "QH"], **facts), "AS"))
    with pytest.raises(IllegalMoveError, match="moved on"):
        spades.claim(state, seat=0, step=0)
    assert spades.claim(state, seat=0, step=2).step == 6


def test_looks_that_stand_are_made_again_after_the_undo():
    state = spades.apply_move(position(moves="3", blind_nil_threshold=0), LOOK, seat=2)
    told = events.since(undo(state), state.step, seat=None)
    assert told == (TakenBack(step=4), Looked(0, step=5), Looked(2, step=6))


def test_a_look_from_a_deal_that_was_undone_is_stale():
    first = position(blind_nil_threshold=0)
    again = spades.deal(undo(first), seed=1)
    assert [reason(again, LOOK, 2, step) for step in (1, 2, 3)] == ["stale", "stale", None]
    assert spades.to_position(again)["dealt_at"] == 3


def test_taking_back_a_card_gives_an_equal_state_with_a_later_step():
    before = position(moves="3 3 3 3")
    back = undo(play(before, "2C"))
    assert (back, hash(back), before.step, back.step) == (before, hash(before), 5, 7)
    assert [past.step for past in spades.replay(play(back, "AH"))] == [0, 1, 2, 3, 4, 7, 8]
    assert spades.deal(finish_hand(back), seed=1) == spades.deal(finish_hand(before), seed=1)


def test_an_undone_first_deal_is_saved():
    state = undo(position())
    save = json.loads(spades.dumps(state))
    SCHEMA.validate(save)
    assert (save["hands"], save["undos"]) == ([], [{"back_to": 0, "step": 2}])
    assert spades.loads(json.dumps(save)).step == 2


@pytest.mark.parametrize(
    ("undos", "message"),
    [
        ([(1, 2)], "No undo at step 2 can go back to step 1"),
        ([(-1, 5)], "go back to step -1"),
        ([(4, 9)], "go back to step 4"),
        ([(1, 3), (3, 9)], "go back to step 3"),
        ([(1, 3), (6, 9)], "go back to step 6"),
        ([(1, "3")], "whole numbers"),
        ([(1, 2**63)], "whole numbers"),
    ],
)
def test_undos_that_cannot_be_are_refused(undos, message):
    save = json.loads(spades.dumps(position(moves="3 3")))
    save["undos"] = [{"back_to": back_to, "step": step} for back_to, step in undos]
    with pytest.raises(InvalidRecordError, match=message):
        spades.loads(json.dumps(save))


def at_random(state, rng):
    """Take one step of any kind, and say whether it was an undo."""
    seat, chance = rng.randrange(state.rules.players), rng.random()
    if state.ending:
        return undo(state), True
    if chance < 0.2:
        with suppress(IllegalMoveError):
            return undo(state, seat=seat if chance < 0.05 else ...), True
    if chance > 0.95:
        return spades.resign(state, seat=seat), False
    if state.turn is None:
        return spades.deal(state, seed=rng.getrandbits(32)), False
    seat = seat if spades.legal_moves(state, seat=seat) else state.turn
    move = rng.choice(spades.legal_moves(state, seat=seat)[:6])
    return spades.apply_move(state, move, seat=seat, step=state.step), False


@given(strategies.states(), st.randoms(use_true_random=True))
def test_no_step_names_two_positions_and_every_step_can_catch_up(state, rng):
    first = spades.replay(state)[0].step
    # The test keeps its own story: what each step told at the time, less what was taken back.
    story = list(events.since(state, first, seat=0))
    steps = [past.step for past in spades.replay(state)]
    for _ in range(40):
        before, (state, was_undo) = state, at_random(state, rng)
        news = events.since(state, before.step, seat=0)
        assert {event.step for event in news} == {*range(before.step + 1, state.step + 1)} != set()
        if was_undo:
            assert [type(event) for event in news] == [TakenBack, *[Looked] * (len(news) - 1)]
            del steps[len(spades.replay(state)) - len(news) + 1 :]
            story = [event for event in story if event.step <= steps[-1]]
            story = story[:-1] if story and type(story[-1]) is TakenBack else story
            steps.pop()
        story += news
        steps += range(before.step + 1, state.step + 1)
        if state.turn is not None and type(news[-1]) is not Looked:
            move = spades.legal_moves(state)[-1]
            assert reason(state, move, state.turn, before.step) == "stale"

    loaded, unpickled = spades.loads(spades.dumps(state)), pickle.loads(pickle.dumps(state))
    for each in state, loaded, unpickled:
        assert (each, [past.step for past in spades.replay(each)]) == (state, steps)
    for step in {first, *range(max(first, state.step - 50), state.step + 1)}:
        expected = tuple(event for event in story if event.step > step)
        assert events.since(loaded, step, seat=0) == events.since(state, step, seat=0) == expected
    if state.turn is not None:
        twin = spades.from_position(**spades.to_position(state))
        for step in range(state.step - 8, state.step + 2):
            for move in LOOK, spades.legal_moves(state)[-1]:
                assert reason(twin, move, state.turn, step) == reason(state, move, state.turn, step)
