"""Scoring one hand for the whole table with no cards."""

import pytest

import spades
from spades import (
    NIL,
    TWO_HANDED,
    InvalidScoreError,
    RuleSet,
    score_hand,
    score_match,
    score_team,
)

UNBID = RuleSet(first_hand_bids_itself=True)


def test_an_unbid_hand_without_cards():
    assert score_team(None, 7, docked=3, bags=9, rules=UNBID).points == 40
    for bids in None, (), [None] * 4:
        hand = score_hand(bids, [3, 3, 4, 3], docked=[0, 13], bags=[9, 0], rules=UNBID)
        assert (hand.points, hand.bags, hand.teams[0].bids) == ((70, 0), (9, 0), ())
    assert score_match([([7, 6], [3, 3, 4, 3])], rules=UNBID).rows[0].score.teams[0].bids == ()


def test_live_hands_print_what_they_were():
    assert "  Tricks taken                 +40\n" in str(score_team(None, 7, docked=3, rules=UNBID))
    printed = str(score_team("blind 6", 7, docked=3, rules=RuleSet(blind_bid_min=6)))
    assert printed.startswith("bid blind 6, took 7 less 3\n  Blind 6 set                 -120\n")


def test_totals_and_players_figures_give_the_same_score():
    assert (
        score_team(6, 8) == score_team([6], [8]) == score_team(["2", 4], 8) == score_team(6, [3, 5])
    )
    by_seat = score_hand([NIL, 3, 5, 4], [0, 3, 6, 4])
    assert (
        by_seat == score_hand([[NIL, 5], 7], [[0, 6], 7]) == score_hand([[NIL, 5], 7], [0, 3, 6, 4])
    )
    assert (by_seat.points, by_seat.bags) == ((151, 70), (1, 0))


def test_a_hand_prints_its_itemised_sum():
    assert str(score_hand([NIL, 3, "blind nil", 9], [0, 3, 2, 8], bags=[9, 0])) == (
        "Team 0 (seats 0 and 2): bid Nil + Blind Nil, took 0 + 2\n"
        "  Nil made                    +100\n"
        "  Blind Nil failed            -200\n"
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


DEALT = TWO_HANDED.replace(draw="off", blind_nil_bonus=200)


def test_scoring_for_two():
    assert score_hand(["nil", 12], [0, 13], rules=TWO_HANDED.replace(nil_bonus=125)).points == (
        125,
        121,
    )
    assert score_hand([2, 3], [6, 7], rules=DEALT.replace(bidding="mirror")).points == (24, 34)
    with pytest.raises(InvalidScoreError, match="13 spades, but these add up to 14"):
        score_hand([7, 7], [6, 7], rules=DEALT.replace(bidding="mirror"))
    blind = TWO_HANDED.replace(blind_nil_bonus=200, blind_bid_min=6)
    for bid, message in ("blind nil", "no Blind Nil"), ("blind 6", "after a draw"):
        with pytest.raises(InvalidScoreError, match=message):
            score_hand([bid, 3], [6, 7], rules=blind)
