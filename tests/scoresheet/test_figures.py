"""Which figures the scoring functions take, and which they refuse."""

import numpy as np
import pandas as pd
import pytest
from helpers import JSON_VALUES
from hypothesis import given

import spades
from spades import (
    BLIND_NIL,
    NIL,
    InvalidScoreError,
    RuleSet,
    score_hand,
    score_match,
    score_team,
)


def test_integers_of_other_libraries_are_numbers():
    class Foreign:
        def __index__(self):
            return 6

    assert score_team(Foreign(), Foreign(), bags=Foreign()).points == 60


@pytest.mark.parametrize(
    ("bids", "tricks", "changes", "message"),
    [
        (0, 3, {}, "needs both"),
        ("blind nil", 0, {}, "needs both"),
        ([NIL, 4], 5, {}, "needs both"),
        (4, 5, {"bidding": "suicide"}, "needs both"),
        (0, 3, {"nil_bonus": None}, "total bid of 0"),
        (27, 3, {}, "from 1 to 26, not 27"),
        (3, 3, {"min_bid": 2}, "from 4 to 26, not 3"),
        (3, 3, {"min_team_bid": 4}, "at least 4"),
        ([1, 2], 3, {"min_team_bid": 4}, "at least 4"),
        ([7, 7], 3, {"cap_team_bid": True}, "more than 13"),
        ([14, 1], 3, {}, "from 1 to 13, or Nil"),
        ([1, 14], 3, {"nil_bonus": None}, r"from 0 to 13\.$"),
        ([1, 3], 3, {"min_bid": 2}, "from 2 to 13, or Nil"),
        (14, 3, {"table": "solo"}, "from 1 to 13"),
        ([3, 3], 3, {"bidding": "suicide"}, "^Under Suicide exactly one"),
        ([1, 1], 3, {"min_team_bid": 15}, "^The partners' bids must add up to at least 15"),
        ([NIL, BLIND_NIL], [0, 0], {"both_nil": "forbidden"}, "may not both"),
        (["nil", 3], [0, 3], {"nil_bonus": None}, "no Nil"),
        ([BLIND_NIL, 3], [0, 3], {"nil_bonus": None}, "no Blind Nil"),
        ([BLIND_NIL, 3], [0, 3], {"blind_nil_bonus": None}, "no Blind Nil"),
        (["AS", 3], 3, {}, "read 'AS' as a bid"),
        (["look", 3], 3, {}, "read 'look' as a bid"),
        ([True, 3], 3, {}, "Cannot read True"),
        ([1, 2, 3], 3, {}, "bids must be two figures or their total, not 3"),
        (3, [], {}, "tricks must be two figures or their total, not 0"),
        ([1, 2], 3, {"table": "solo"}, "one figure, not 2"),
        ({1, 2}, 3, {}, "type set"),
        (3, -1, {}, "^Tricks must be .* not -1"),
        (3, 2.5, {}, "not 2.5"),
        (3, [7, 7], {}, "cannot take 14"),
    ],
)
def test_a_teams_impossible_figures(bids, tricks, changes, message):
    with pytest.raises(InvalidScoreError, match=message):
        score_team(bids, tricks, rules=RuleSet(**changes))


def test_the_extreme_totals_are_possible():
    assert score_team(26, 13).points == -260
    assert score_team(4, 4, rules=RuleSet(min_bid=2, min_team_bid=4)).points == 40
    assert score_team(13, 13, rules=RuleSet(cap_team_bid=True)).points == 130


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"tricks": [3, 3, 3, 3]}, "add up to 12, but a hand has 13"),
        ({"bids": [3, 3, 3]}, "Give 4 bids, one per seat, or 2, one per team, not 3"),
        ({"tricks": 13, "rules": spades.SOLO}, "Give 4 tricks, one per seat, not 13"),
        ({"bags": [10, 0]}, "below the limit of 10, not 10"),
        ({"bags": [0, -1]}, "^Carried bags .* not -1"),
        ({"bags": [0]}, "The bags must be 2 whole numbers"),
        ({"bags": [0, 0, None]}, "2 whole numbers"),
        ({"bags": 0}, "2 whole numbers"),
        ({"rules": spades.MIRROR}, "Mirror the bids count the deck's 13 spades, but .* 12"),
        ({"rules": spades.MIRROR, "bids": [NIL, 4, 4, 4]}, "add up to 12"),
        ({"rules": spades.WHIZ}, "add up to 12"),
        ({"rules": spades.WHIZ, "bids": [NIL, 5, 5, 4]}, "add up to 14"),
    ],
)
def test_a_tables_impossible_figures(arguments, message):
    with pytest.raises(InvalidScoreError, match=message):
        score_hand(**{"bids": [3, 3, 3, 3], "tricks": [4, 3, 3, 3]} | arguments)


def test_a_nil_hides_its_spades_under_whiz_and_a_blind_nil_under_mirror():
    tricks = [0, 4, 4, 5]
    assert score_hand([NIL, 4, 4, 4], tricks, rules=spades.WHIZ).points == (140, 81)
    assert score_hand([BLIND_NIL, 4, 4, 4], tricks, rules=RuleSet(bidding="mirror")).points == (
        240,
        81,
    )


@given(JSON_VALUES, JSON_VALUES)
def test_junk_figures_raise_only_the_score_error(bids, tricks):
    with pytest.raises(InvalidScoreError):
        score_match([(bids, tricks)])


UNBID = RuleSet(first_hand_bids_itself=True)


@pytest.mark.parametrize("kind", [str, " {} ".format, "{}.0".format, float, np.float32, np.str_])
def test_every_number_may_be_text_or_a_float(kind):
    def each(*numbers):
        return map(kind, numbers)

    assert score_team(kind(6), kind(9), bags=kind(9), docked=kind(1)).points == 62 - 100
    bids, tricks = [each(0, 5), kind(7)], each(0, 3, 6, 4)
    assert score_hand(bids, tricks, bags=each(9, 0), docked=each(0, 1)).points == (51, -70)
    board = score_match(
        [(each(6, 5), each(8, 5), each(-30, 5), each(0, 1))],
        scores=each(-50, 120),
        bags=each(1, 2),
        sets=each(1, 1),
        set_streaks=each(1, 1),
        hands_played=kind(3),
    )
    assert (board.scores, board.bags, board.sets) == ((-18, 75), (3, 2), (1, 2))
    assert (board.set_streaks, board.rows[0].hand_number) == ((0, 2), 4)
    assert score_match([(each(7, 6), each(7, 6))], rules=UNBID).scores == (70, 60)
    assert {type(score) for score in board.scores} == {int}


@pytest.mark.parametrize(
    "value", [6.5, "6.5", "1.000", "", "six", "1_0", "9" * 30, 1e30, np.inf, np.nan, True, [[[6]]]]
)
def test_what_is_no_whole_number_is_refused(value):
    for figures in (value, 6), (6, value):
        with pytest.raises(InvalidScoreError):
            score_team(*figures)
    with pytest.raises(InvalidScoreError):
        score_match([], scores=[value, 0])


@pytest.mark.parametrize("blank", [None, "", " ", np.nan, np.float32("nan")])
def test_empty_cells_are_the_bids_of_a_hand_that_bid_itself(blank):
    assert score_match([([blank, blank], [7, 6])], rules=UNBID).scores == (70, 60)
    with pytest.raises(InvalidScoreError, match="bids are missing"):
        score_hand([6, blank], [7, 6])


def test_a_frame_with_nils_and_floats():
    frame = pd.DataFrame([["Nil", 3, 5, 4, 0.0, 3, 6, 4], ["3", 4, 3, 2, 4.0, 3, 4, 2]])
    assert score_match((row[:4], row[4:]) for row in frame.to_numpy()).scores == (213, 10)


def test_a_teams_total_may_be_the_highest_allowed_or_stand_in_a_list():
    assert score_team(26, 13, rules=RuleSet(cap_team_bid=False)).points == -260
    assert score_team([6], [8]).points == 62


def test_true_is_no_number_even_after_a_one_has_been_scored():
    assert score_team([1, 3], [1, 3]).points == 40
    with pytest.raises(InvalidScoreError, match="True"):
        score_team([True, 3], [1, 3])


@pytest.mark.parametrize("blank", ["", " ", float("nan"), None])
def test_a_blank_fine_or_count_of_docked_tricks_is_zero(blank):
    hand = ["5", "6"], ["7", "6"], [blank, "-30"], ["3", blank]
    assert spades.score_match([hand]).scores == (-50, 60 - 30)
    assert spades.score_hand(*hand[:2], docked=[blank, 1]).points == (52, -60)
    assert spades.score_team(5, 7, docked=blank).points == 52
