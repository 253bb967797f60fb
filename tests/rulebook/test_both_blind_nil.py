"""Without both_blind_nil, only one of two partners may bid Blind Nil."""

import pytest
from helpers import play

import spades
from spades import BLIND_NIL, LOOK, InvalidRulesError, InvalidScoreError, RuleSet

ONE_ONLY = RuleSet(both_blind_nil=False, blind_nil_threshold=0)


def after(bids, rules=ONE_ONLY):
    return play(spades.deal(spades.new_game(rules), seed=1), bids)


def test_the_partner_of_a_blind_nil_may_bid_nil_but_not_blind_nil():
    state = after([BLIND_NIL, 3])
    assert spades.legal_moves(state) == (LOOK, *range(14))
    assert spades.view(state, 2).blind_bids == ()
    assert spades.check_move(state, BLIND_NIL, seat=2).to_dict() == {
        "reason": "blind_nil_not_allowed",
        "rule": "both_blind_nil",
        "message": "Only one of two partners may bid Blind Nil.",
    }


@pytest.mark.parametrize("bids", [[0, 3], [BLIND_NIL], [3, BLIND_NIL]])
def test_no_other_bid_rules_out_blind_nil(bids):
    state = after(bids)
    assert BLIND_NIL in spades.legal_moves(state)
    assert spades.view(state, state.turn).blind_bids == (BLIND_NIL,)


def test_by_default_both_may():
    assert BLIND_NIL in spades.legal_moves(after([BLIND_NIL, 3], RuleSet(blind_nil_threshold=0)))


def test_under_whiz_the_partner_is_told_only_to_look():
    state = after([BLIND_NIL, BLIND_NIL], ONE_ONLY.replace(bidding="whiz"))
    assert spades.legal_moves(state) == (LOOK,)
    assert str(spades.check_move(state, 0, seat=2)) == "Look at your cards first."


def test_a_score_sheet_follows_it():
    assert spades.score_team(["blind nil", "nil"], [0, 0], rules=ONE_ONLY).points == 300
    assert spades.score_team(["nil", "blind nil"], [0, 0], rules=ONE_ONLY).points == 300
    with pytest.raises(InvalidScoreError, match="Only one of two partners"):
        spades.score_team(["blind nil", "blind nil"], [0, 0], rules=ONE_ONLY)


def test_it_needs_partners():
    with pytest.raises(InvalidRulesError, match="both_blind_nil=False needs partners"):
        spades.SOLO.replace(both_blind_nil=False)


@pytest.mark.parametrize(
    "changes",
    [
        {"blind_nil_bonus": None},
        {"nil_bonus": None},
        {"both_nil": "forbidden"},
        {"bidding": "suicide"},
        {"min_team_bid": 1},
        {"table": "solo"},
    ],
)
def test_it_applies_only_where_two_blind_nils_could_be_bid(changes):
    assert RuleSet().applies("both_blind_nil")
    assert not RuleSet(**changes).applies("both_blind_nil")
