"""When a match ends, and who wins it."""

import pytest

import spades
from spades import (
    RuleSet,
    score_match,
)


def test_only_the_set_limit_outlasts_a_tie():
    rules = spades.SOLO.replace(first_hand_min_tricks=2, set_streak_limit=1)
    tie = [[1, 4, 4, 4], [1, 4, 4, 4]]
    assert score_match([tie], rules=rules).ending is None
    assert score_match([tie, [[4, 3, 2, 4], [4, 3, 2, 4]]], rules=rules).ending is None
    first_set = [[2, 4, 4, 4], [1, 4, 4, 4]]
    rules = spades.SOLO.replace(set_limit=1)
    board = score_match([first_set, [[10, 2, 1, 0], [10, 2, 1, 0]]], rules=rules)
    assert (board.winning_team, board.ending) == (3, "sets")


@pytest.mark.parametrize(
    ("final", "changes", "winner"),
    [
        ((499, 0), {}, None),
        ((500, 0), {}, 0),
        ((0, 500), {}, 1),
        ((510, 520), {}, 1),
        ((520, 520), {}, None),
        ((-199, 0), {}, None),
        ((-200, 0), {}, 1),
        ((-250, -200), {}, 1),
        ((-200, -200), {}, None),
        ((-900, 0), {"floor": None}, None),
        ((10, 20), {"max_hands": 1}, 1),
        ((10, 20), {"max_hands": 2}, None),
        ((20, 20), {"max_hands": 1}, None),
    ],
)
def test_the_end_of_a_match_counts_adjustments_and_never_a_tie(final, changes, winner):
    hand = [7, 6], [7, 6], [final[0] - 70, final[1] - 60]
    assert score_match([hand], rules=RuleSet(**changes)).winning_team == winner


def test_a_tie_past_the_last_hand_plays_on():
    rules = RuleSet(max_hands=3)
    board = score_match([([7, 6], [7, 6])], rules=rules, scores=[90, 90], hands_played=5)
    assert (board.rows[0].hand_number, board.winning_team) == (6, 0)
