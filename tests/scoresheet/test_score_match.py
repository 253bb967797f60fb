"""Scoring a list of hands with no cards."""

import pytest
from helpers import cases

import spades
from spades import (
    InvalidScoreError,
    RuleSet,
    score_match,
)


@pytest.mark.parametrize("case", cases("score_match"), ids=lambda case: case["why"])
def test_matches_under_published_rules(case):
    keys = "bids", "tricks", "adjustments", "docked"
    hands = [[hand.get(key) for key in keys] for hand in case["hands"]]
    rules = RuleSet.from_dict(case["rules"])
    keywords = {"rules": rules, "sets": [0] * rules.teams, **case.get("start", {})}
    if "refused" in case:
        with pytest.raises(InvalidScoreError) as error:
            score_match(hands, **keywords)
        assert error.value.hand_number == case["refused"]
    else:
        board = score_match(hands, **keywords).to_dict()
        for key in "scores", "bags", "winning_team", "ending":
            assert board[key] == case[key]


def test_a_match_keeps_running_totals():
    hands = [(["nil", 3, 5, 4], [0, 3, 6, 4]), ([6, 6], [8, 5]), ([7, 5], [7, 6], [0, -25])]
    board = score_match(iter(hands), rules=spades.ZIPI_QUICK)
    assert [(row.hand_number, row.scores, row.bags) for row in board.rows] == [
        (1, (151, 70), (1, 0)),
        (2, (213, 10), (3, 0)),
        (3, (283, 36), (3, 1)),
    ]
    assert (board.scores, board.bags, board.winning_team) == ((283, 36), (3, 1), 0)
    assert str(board) == (
        "Hand  Team  Seats      Bid   Took   Points  Score  Bags\n"
        "   1     0  0 & 2  Nil + 5  0 + 6     +151    151     1\n"
        "         1  1 & 3    3 + 4  3 + 4      +70     70     0\n"
        "   2     0  0 & 2        6      8      +62    213     3\n"
        "         1  1 & 3        6      5      -60     10     0\n"
        "   3     0  0 & 2        7      7      +70    283     3\n"
        "         1  1 & 3        5      6  +51 -25     36     1\n"
        "The match is over: team 0 reached the target of 250.\n"
        "Team 0 wins. Scores: 283, 36."
    )
    assert str(score_match([])).endswith("\nNo winner yet. Scores: 0, 0.")


def test_bags_are_not_read_from_a_negative_score():
    board = score_match([([3, 7], [6, 7])], scores=[-53, 0], bags=[2, 0])
    assert (board.scores[0], board.bags[0]) == (-20, 5)


BLIND_HAND = [3, "blind nil", 3, 6], [3, 0, 4, 6]


@pytest.mark.parametrize(
    ("second_hand", "scores", "message"),
    [
        (BLIND_HAND, [89, 0], "trail by at least 100"),
        (([7, 6], [7, 6]), [430, 0], "already over: team 0"),
        (([7, 6],), None, "its bids and tricks"),
        (None, None, "its bids and tricks"),
        (([7, 6], [7, 6], [0, 0], [0, 0], [0, 0]), None, "its bids and tricks"),
        (([7, 6], [7, 6], [5]), None, "The adjustments must be 2"),
    ],
)
def test_a_match_names_the_hand_at_fault(second_hand, scores, message):
    with pytest.raises(InvalidScoreError, match=f"^Hand 2: .*{message}") as error:
        score_match([([7, 6], [7, 6]), second_hand], scores=scores)
    assert error.value.hand_number == 2


def test_a_blind_nil_at_exactly_the_deficit_counts():
    assert score_match([BLIND_HAND], scores=[100, 0]).scores == (161, 260)


def test_a_match_needs_a_list_of_hands():
    with pytest.raises(InvalidScoreError, match="must be a list, not 5"):
        score_match(5)
    with pytest.raises(InvalidScoreError, match="must be a list"):
        score_match({((7, 6), (7, 6))})
