"""Scoring what csv and pandas hand over, and printing it under people's names."""

import numpy as np
import pandas as pd
import pytest

import spades
from spades import InvalidScoreError, RuleSet, score_hand, score_match, score_team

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


def test_moves_in_a_game_stay_strict():
    state = spades.deal(spades.new_game())
    assert spades.check_move(state, 6.0, seat=0).reason is spades.Reason.MALFORMED


def test_names_are_for_seats_or_for_teams():
    hand = score_hand([6, 6], [6, 7])
    for names, titles in ("ABCD", ["A & C", "B & D"]), ("AB", ["A", "B"]):
        lines = hand.format(names=list(names)).splitlines()
        assert [line.partition(":")[0] for line in lines if ": bid" in line] == titles
    assert hand.format() == str(hand)
    for printed in hand, score_match([]):
        with pytest.raises(spades.SpadesError, match="2 or 4 names, not 3"):
            printed.format(names=["A", "B", "C"])


def test_names_stay_text_and_line_up():
    board = score_match([([4, 4, 4], [5, 6, 6])], rules=spades.THREE_HANDED)
    assert board.format(names=["{0}\n", "種種", "Zoe\u0308"]).splitlines() == [
        "Hand  Team   Bid  Took  Points  Score  Bags",
        "   1  {0}\\n    4     5     +41     41     1",
        "      種種     4     6     +42     42     2",
        "      Zoe\u0308      4     6     +42     42     2",
        "No winner yet. Scores: {0}\\n 41, 種種 42, Zoe\u0308 42.",
    ]


def test_the_joiners_and_spaces_of_real_names_are_kept():
    names = ["Mary\u00a0Jo", "\U0001f469\u200d\U0001f680"]
    assert score_match([]).format(names=names).endswith(f"{names[0]} 0, {names[1]} 0.")


def test_a_scoreboard_as_json():
    data = score_match([([8, 4], [7, 6]), ([7, 7], [7, 6])]).to_dict()
    assert [row["scores"] for row in data["rows"]] == [[-80, 42], [-10, -28]]
    assert (data["bags"], data["sets"], data["set_streaks"]) == ([0, 2], [1, 1], [0, 1])


def test_a_teams_total_may_be_the_highest_allowed_or_stand_in_a_list():
    assert score_team(26, 13, rules=RuleSet(cap_team_bid=False)).points == -260
    assert score_team([6], [8]).points == 62


def test_sets_are_printed_where_they_count():
    hands = [([8, 4], [7, 6]), ([7, 7], [7, 6])]
    assert "Sets" not in str(score_match(hands))
    board = score_match(hands, rules=RuleSet(set_limit=3, set_streak_limit=2))
    assert str(board).splitlines()[-3:-1] == [
        "Sets (out at 3): 1, 1.",
        "Sets in a row (out at 2): 0, 1.",
    ]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"boston_wins": "always"}, "team 1 took every trick, a Boston"),
        ({"set_limit": 1}, "team 0 went out on sets"),
        ({"first_hand_min_tricks": 4}, "team 0 took too few tricks in the first hand"),
        ({"target": 90}, "team 1 reached the target of 90"),
        ({"floor": -40}, "team 0 fell to the floor of -40"),
        ({"max_hands": 1}, "the last hand has been played"),
    ],
)
def test_the_sheet_says_why_the_match_ended(changes, reason):
    board = score_match([([4, 9], [0, 13])], rules=RuleSet(**changes))
    assert str(board).endswith(f"The match is over: {reason}.\nTeam 1 wins. Scores: -40, 94.")
    assert board.format(names=["A", "B"]).endswith("\nWinner: B. Scores: A -40, B 94.")


def test_the_sheet_says_that_a_player_resigned():
    assert "a player resigned" in str(spades.resign(spades.new_game(), seat=0).scoreboard)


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


def test_a_team_exactly_on_the_target_is_said_to_reach_it():
    board = spades.score_match([([7, 7], [7, 6])], rules=spades.RuleSet(target=70))
    assert "over: team 0 reached the target of 70." in str(board)
