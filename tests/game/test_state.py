"""A state as a value: read-only, comparable and easy to copy."""

import copy
import json
import pickle

import pytest
from helpers import (
    HANDS,
    long_match,
    position,
    validator,
)
from hypothesis import given

import spades
from spades import (
    strategies,
)

BIDS = "3 3 3 3"


def test_a_state_is_read_only_and_its_repr_shows_no_cards():
    state = position(moves=BIDS)
    assert repr(state) == "<GameState playing, hand 1, step 5, turn 0, scores (0, 0)>"
    for name in "turn", "hands", "anything":
        with pytest.raises(AttributeError):
            setattr(state, name, 1)


SCHEMA = validator("save")


@given(strategies.states())
def test_any_state_can_be_saved_pickled_copied_and_hashed(state):
    text = spades.dumps(state)
    SCHEMA.validate(json.loads(text))
    copies = [
        spades.loads(text),
        pickle.loads(pickle.dumps(state)),
        copy.copy(state),
        copy.deepcopy(state),
    ]
    assert {state, *copies} == {state}
    for each in copies:
        assert (each.history, each.hands) == (state.history, state.hands)
        assert spades.view(each, state.turn) == spades.view(state, state.turn)


def test_a_match_of_a_thousand_hands():
    state = long_match(1000)
    assert {spades.loads(spades.dumps(state)), pickle.loads(pickle.dumps(state))} == {state}
    assert copy.deepcopy(state) == state
    assert (len(state.history), spades.undo(state).step) == (1000, 57 * 1000 + 1)


def test_states_differ_when_any_part_of_their_past_does():
    states = [
        position(),
        position(HANDS[::-1]),
        position(dealer=0),
        position(target=300),
        position(bags=[1, 0]),
        position(moves="3"),
        position(moves="4"),
        position(moves="3 3 3 3 2C"),
        position(moves="3 3 3 3 TC"),
        position(moves="3 3 3 3 2C 4C 6C AC"),
        position(moves="3 3 3 3 2C 4C 8C AC"),
    ]
    hands = ["AC", "2D", "2H", "2S"]
    for bids in "1 1 0 0", "0 1 1 0":
        first_hand = position(hands, bids + " AC 2D 2H 2S", nil_bonus=None)
        states.append(spades.deal(first_hand, hands))
    assert states[-1].scores == states[-2].scores
    assert [states.count(state) for state in states] == [1] * len(states)
    assert len(set(map(hash, states[:-1]))) == len(states) - 1
    assert states[0] != "a state"
