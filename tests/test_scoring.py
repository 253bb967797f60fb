import pytest
import reference
from helpers import JSON_VALUES, cases
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import (
    BLIND_NIL,
    NIL,
    InvalidScoreError,
    RuleSet,
    score_hand,
    score_match,
    score_team,
    strategies,
)


@pytest.mark.parametrize("case", cases("score_team"), ids=lambda case: case["why"])
def test_published_examples_and_known_mistakes(case):
    rules = RuleSet.from_dict(case["rules"])
    score = score_team(case["bids"], case["tricks"], bags=case["bags"], rules=rules)
    assert (score.points, score.bags) == (case["points"], case["bags_after"])


@given(strategies.rule_sets(), st.data())
def test_a_team_scores_what_the_reference_says(rules, data):
    free = {"bidding": "free", "min_bid": 0, "min_team_bid": 0, "cap_team_bid": False}
    free |= {"draw": "off"}
    rules = rules.replace(
        **free, **({"both_nil": "together"} if rules.both_nil == "forbidden" else {})
    )
    size, most = rules.players // rules.teams, rules.tricks_per_hand
    blind = [BLIND_NIL] if None not in (rules.nil_bonus, rules.blind_nil_bonus) else []
    bids = [data.draw(st.sampled_from([NIL, *blind]) | st.integers(0, most)) for _ in range(size)]
    bags = data.draw(st.integers(0, (rules.bag_limit or 30) - 1))
    docked = data.draw(st.just(0) | st.integers(0, 4))
    blind = data.draw(st.booleans()) and reference.blind_contract(rules.to_dict(), bids, [True])
    written = [f"blind {bid}" for bid in bids] if blind else bids
    for first in range(most + 1):
        for second in range(most + 1 - first if size == 2 else 1):
            tricks = [first, second][:size]
            score = score_team(written, tricks, bags=bags, docked=docked, rules=rules)
            assert (score.points, score.bags, not score.made) == reference.team_score(
                rules.to_dict(), most, bids, tricks, bags, blind, docked
            )


def test_a_team_score_is_itemised():
    assert score_team(["blind nil", 4], [2, 5], bags=8).to_dict() == {
        "bids": ["blind nil", 4],
        "tricks": [2, 5],
        "docked": 0,
        "contract": 4,
        "blind": False,
        "made": True,
        "nils": [False],
        "new_bags": 3,
        "bags": 1,
        "contract_points": 40,
        "nil_points": -200,
        "bag_points": 3,
        "penalty_points": -100,
        "points": -257,
    }


def test_two_nils_as_one_bet_win_or_lose_together():
    rules = RuleSet(both_nil="together", failed_nil_tricks="contract")
    lost = score_team([NIL, BLIND_NIL], [0, 3], bags=9, rules=rules)
    assert (lost.points, lost.nils, lost.bags) == (-300, (False, False), 9)
    assert score_team([NIL, BLIND_NIL], [0, 0], rules=rules).points == 300
    assert score_team([NIL, 2], [1, 1], rules=rules).points == -80


def test_a_nil_may_be_worth_nothing():
    assert score_team([NIL, 4], [0, 4], rules=RuleSet(nil_bonus=0)).points == 40


def test_two_plain_zeros_are_not_two_nils():
    rules = RuleSet(nil_bonus=None, both_nil="forbidden")
    assert score_team([0, 0], [1, 1], rules=rules).points == 2


def test_totals_and_players_figures_give_the_same_score():
    assert (
        score_team(6, 8) == score_team([6], [8]) == score_team(["2", 4], 8) == score_team(6, [3, 5])
    )
    by_seat = score_hand([NIL, 3, 5, 4], [0, 3, 6, 4])
    assert (
        by_seat == score_hand([[NIL, 5], 7], [[0, 6], 7]) == score_hand([[NIL, 5], 7], [0, 3, 6, 4])
    )
    assert (by_seat.points, by_seat.bags) == ((151, 70), (1, 0))


def test_integers_of_other_libraries_are_numbers():
    class Foreign:
        def __index__(self):
            return 6

    assert score_team(Foreign(), Foreign(), bags=Foreign()).points == 60


def test_a_hand_prints_its_itemised_sum():
    assert str(score_hand([NIL, 3, "blind nil", 9], [0, 3, 2, 8], bags=[9, 0])) == (
        "Team 0 (seats 0 and 2): bid Nil + Blind Nil, took 0 + 2\n"
        "  Nil made, Blind Nil failed  -100\n"
        "  2 bags                        +2\n"
        "  Bag penalty                 -100\n"
        "  Total                       -198  (1 bag carried)\n"
        "Team 1 (seats 1 and 3): bid 3 + 9, took 3 + 8\n"
        "  Contract of 12 set          -120\n"
        "  Total                       -120  (0 bags carried)"
    )
    solo = score_hand([0, 3, 5, 4], [0, 3, 6, 4], rules=spades.SOLO.replace(nil_bonus=None))
    assert str(solo).startswith("Team 0 (seat 0): bid 0, took 0\n")
    assert "  Contract of 3 made           +30\n" in str(solo)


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
