"""What a team's bids and tricks are worth."""

import pytest
import reference
from helpers import cases
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import (
    BLIND_NIL,
    NIL,
    RuleSet,
    score_match,
    score_team,
    strategies,
)


def test_docked_tricks_spoil_a_boston_and_count_against_the_first_hand():
    rules = RuleSet(boston_wins="always", first_hand_min_tricks=4, floor=None)
    board = score_match([([4, 4], [13, 0], None, [1, 0])], rules=rules)
    assert (board.winning_team, board.ending) == (0, "first_hand")
    assert score_match([([4, 4], [6, 7], None, [3, 0])], rules=rules).winning_team == 1


@pytest.mark.parametrize("case", cases("score_team"), ids=lambda case: case["why"])
def test_published_examples_and_known_mistakes(case):
    rules = RuleSet.from_dict(case["rules"])
    score = score_team(case["bids"], case["tricks"], bags=case["bags"], rules=rules)
    assert (score.points, score.bags) == (case["points"], case["bags_after"])


@given(strategies.rule_sets(), st.data())
def test_a_team_scores_what_the_reference_says(rules, data):
    free = {"bidding": "free", "min_bid": 0, "min_team_bid": 0, "cap_team_bid": False}
    free |= {"draw": "off", "both_blind_nil": True}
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
        "items": [
            {"kind": "contract", "points": 40, "count": 4, "made": True, "player": None},
            {"kind": "blind_nil", "points": -200, "count": 2, "made": False, "player": 0},
            {"kind": "bags", "points": 3, "count": 3, "made": None, "player": None},
            {"kind": "bag_penalty", "points": -100, "count": 3, "made": None, "player": None},
        ],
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


BLIND = {"blind_bid_min": 6}


@pytest.mark.parametrize(
    ("changes", "bid", "tricks", "points"),
    [
        ({"contract_values": {"11": [310, 110]}}, 11, 12, 311),
        ({"contract_values": {"11": [220, 220]}, "ten_bid_penalty": 200}, 11, 10, -220),
        ({"contract_values": {13: [1, 2]}, "boston_points": 500}, 13, 13, 1),
        ({"blind_bid_min": 13, "contract_values": {"blind 13": [350, 350]}}, "blind 13", 13, 350),
        ({**BLIND, "contract_values": {"blind 6": [9, 7], 6: [50, 40]}}, "blind 6", 5, -7),
        ({**BLIND, "contract_values": {"blind 6": [9, 7]}}, 6, 6, 60),
        ({**BLIND, "contract_values": {6: [50, 40]}}, "blind 6", 7, 101),
        ({**BLIND, "contract_values": {6: [50, 40]}}, "blind 6", 5, -80),
        ({**BLIND, "contract_values": {6: [50, 40]}, "double_blind_set": False}, "blind 6", 5, -40),
        ({"set_by_shortfall": True}, 6, 4, -20),
        ({"set_by_shortfall": True, **BLIND}, "blind 6", 4, -40),
        ({"set_by_shortfall": True}, ["nil", 6], [2, 4], -118),
        ({"set_by_shortfall": True, "ten_bid_penalty": 200}, 10, 9, -200),
    ],
)
def test_the_scores_that_families_change(changes, bid, tricks, points):
    assert spades.score_team(bid, tricks, rules=RuleSet(**changes)).points == points
