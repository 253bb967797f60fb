"""Errors, and how they quote what a user typed."""

import pickle

import pytest

import spades
from spades import ParseError


@pytest.mark.parametrize(("length", "ending"), [(30, "'"), (31, "...'")])
def test_quoted_input_is_cut_at_thirty_characters(length, ending):
    with pytest.raises(ParseError) as error:
        spades.parse_move("x" * length)
    assert f" '{'x' * 30}{ending} " in str(error.value)


def test_quoted_input_cannot_steer_a_terminal():
    with pytest.raises(ParseError) as error:
        spades.parse_move("\x1b[2J\n\ud800")
    assert str(error.value).isprintable()


@pytest.mark.parametrize(
    "error",
    [
        spades.IllegalMoveError(spades.Reason.MALFORMED, "Why."),
        spades.InvalidScoreError("Why.", hand_number=2),
        spades.InvalidRecordError("Why.", hand_number=2, move_number=3, seat=1),
        spades.InvalidRulesError("Why."),
        spades.InvalidDealError("Why."),
        ParseError("Why."),
    ],
)
def test_errors_are_value_errors_that_pickle(error):
    again = pickle.loads(pickle.dumps(error))
    assert (type(again), str(again), vars(again)) == (type(error), "Why.", vars(error))
    assert isinstance(error, spades.SpadesError)
    assert isinstance(error, ValueError)
