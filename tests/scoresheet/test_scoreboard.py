"""A scoreboard as text under people's names, and as JSON."""

import pytest

import spades
from spades import RuleSet, score_hand, score_match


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


def test_a_team_exactly_on_the_target_is_said_to_reach_it():
    board = spades.score_match([([7, 7], [7, 6])], rules=spades.RuleSet(target=70))
    assert "over: team 0 reached the target of 70." in str(board)
