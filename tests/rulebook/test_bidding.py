"""Bids, blind bids, hands that are thrown in, and passing cards."""

import pytest
from helpers import HANDS, finish_hand, play, position, refusal, texts

import spades
from spades import (
    BLIND_NIL,
    LOOK,
    NIL,
    InvalidScoreError,
    Phase,
    RuleSet,
    score_hand,
)


def test_blind_nil_is_for_a_team_far_enough_behind():
    assert position(scores=[0, 99]).face_down == (False,) * 4
    assert position(scores=[0, 100]).face_down == (True, False, True, False)
    assert position(scores=[0, 100], blind_nil_threshold=0).face_down == (True,) * 4
    assert position(scores=[0, 100], nil_bonus=None).face_down == (False,) * 4
    assert position(scores=[0, 100, 1, -5], table="solo").face_down == (True, False, False, True)


def test_the_word_nil_is_refused_for_itself_where_zero_is_too():
    state = position(nil_bonus=None, min_bid=1)
    assert refusal(state, "nil", 0) == ("bid_not_allowed", "These rules have no Nil.")


def test_passing_goes_in_bidding_order_and_each_card_moves_at_once():
    state = position(
        moves=[4, BLIND_NIL, NIL, 4], dealer=1, scores=[100, 0], nil_pass=1, blind_nil_pass=2
    )
    givers = []
    for card in "KS", "6S", "KS", "4C", "AH", "AS":
        assert (state.phase, state.leader) == (Phase.PASSING, None)
        givers.append(state.turn)
        state = spades.apply_pass(state, card)
        assert card in texts(state.hands[(givers[-1] + 2) % 4])
        assert card not in texts(state.hands[givers[-1]])
    assert (givers, state.phase, state.turn) == ([3, 3, 1, 1, 0, 2], Phase.PLAYING, 2)
    assert [texts(hand) for hand in finish_hand(state).history[0].deal] == HANDS


def test_two_nils_do_not_pass():
    assert position(moves="nil 4 nil 4", nil_pass=2).phase is Phase.PLAYING


BLIND_SIX = {"blind_bid_min": 6, "nil_bonus": None, "scores": [0, 100]}


@pytest.mark.parametrize(
    ("moves", "blind"),
    [("4 3 2 3", True), ("4 3 1 3", False), ("4 3 look 2 3", False), ("6 3 0 3", True)],
)
def test_a_blind_contract_is_two_numbers_bid_unseen(moves, blind):
    state = position(moves=moves, **BLIND_SIX)
    assert state.bid_unseen == (True, False, "look" not in moves, False)
    ours, theirs = finish_hand(state).history[0].score.teams
    assert (ours.blind, theirs.blind) == (blind, False)
    assert abs(ours.contract_points) == ours.contract * (20 if blind else 10)


def test_a_nil_is_no_part_of_a_blind_contract():
    state = finish_hand(position(moves="6 3 0 3", blind_bid_min=6, scores=[0, 100]))
    assert not state.history[0].score.teams[0].blind


def test_a_blind_contract_alone_turns_cards_face_down():
    state = position(**BLIND_SIX)
    assert spades.legal_moves(state) == (LOOK, *range(14))
    assert refusal(state, "blind nil", 0)[1] == "These rules have no Blind Nil."


def test_partners_bid_together_by_team():
    state, seats = position(dealer=0, bid_order="by_team", first_lead="highest_bidder"), []
    for bid in 1, 4, 4, 4:
        seats.append(state.turn)
        state = play(state, [bid])
    assert (seats, state.leader) == ([1, 3, 2, 0], 3)


def test_a_thrown_in_hand_counts_for_nothing():
    start = position(min_table_bid=11, max_hands=1, dealer=1)
    assert play(start, "3 3 3 2").phase is Phase.PLAYING
    state = play(start, "3 3 nil 4")
    assert (state.phase, state.turn, state.history, state.sets) == ("dealing", None, (), (0, 0))
    again = spades.deal(state)
    assert (again.dealer, again.hand_number, again.step) == (1, 1, 6)
    over = finish_hand(again)
    assert [hand.deal for hand in over.history] == [again.hands]


def test_no_cards_are_passed_in_a_hand_that_is_thrown_in():
    state = position(moves="nil 3 3 3", min_table_bid=11, nil_pass=1)
    assert (state.phase, state.turn, spades.legal_moves(state)) == ("dealing", None, ())


def test_the_first_hand_bids_itself():
    live = {"first_hand_bids_itself": True, "blind_nil_threshold": 0, "min_table_bid": 11}
    state = position(**live, first_lead="highest_bidder", bid_order="by_team", dealer=1)
    assert (state.phase, state.turn, state.face_down) == ("playing", 2, (False,) * 4)
    state = finish_hand(state)
    won = state.tricks_won
    assert (state.bids, state.contracts, state.bags) == ((None,) * 4, (0, 0), (0, 0))
    assert state.scores == (10 * (won[0] + won[2]), 10 * (won[1] + won[3]))
    assert spades.deal(state).phase is position(**live, hands_played=1).phase is Phase.BIDDING


@pytest.mark.parametrize(
    ("bids", "changes", "message"),
    [
        (None, {}, "every hand is bid"),
        ([None, 6], {"first_hand_bids_itself": True}, "every team's bids, or none"),
        (["blind 6", 6], {}, "no blind contract"),
        (["blind 5", 6], {"blind_bid_min": 6}, "at least 6"),
        (["blind 6", 3, "blind 0", 3], {"blind_bid_min": 6}, "with no Nil"),
        (["blind 6", 3, "blind nil", 3], {"blind_bid_min": 6}, "both partners"),
        (["blind six", 6], {"blind_bid_min": 6}, "as a bid, like 4, nil, blind nil or blind 6"),
        (["double nil", 6], {}, "two Nils"),
        ([5, 5], {"min_table_bid": 11}, "would have been thrown in"),
        ([0, 6], {"nil_bonus": None, "min_team_bid": 4}, "at least 4"),
    ],
)
def test_bids_that_live_rules_refuse(bids, changes, message):
    with pytest.raises(InvalidScoreError, match=message):
        score_hand(bids, [7, 3, 0, 3], rules=RuleSet(**changes))


@pytest.mark.parametrize(("taken", "ending"), [(3, "first_hand"), (4, None)])
def test_exactly_the_first_hands_minimum_is_enough(taken, ending):
    hands, rules = [([3, 3], [taken, 13 - taken])], RuleSet(first_hand_min_tricks=4)
    assert spades.score_match(hands, rules=rules).ending == ending


def test_four_nils_are_thrown_in_at_the_lowest_minimum():
    assert position(moves="0 0 0 0", min_table_bid=1).phase is spades.Phase.DEALING


def test_the_last_bid_is_hooked():
    rules = spades.SOLO.replace(hook_last_bid=True)
    with pytest.raises(InvalidScoreError, match="may not add up to 13"):
        score_hand([3, 3, 3, 4], [3, 3, 3, 4], rules=rules)
    assert score_hand([3, 3, 3, 3], [3, 3, 3, 4], rules=rules).points == (30, 30, 30, 31)
    state = position(moves="3 3 3", table="solo", hook_last_bid=True)
    assert spades.legal_moves(state) == (0, 1, 2, 3, *range(5, 14))
    assert spades.check_move(state, 4, seat=3).rule == "hook_last_bid"
    state = position(moves="5 4 4", hook_last_bid=True, blind_nil_threshold=0)
    error = spades.check_move(state, "blind nil", seat=3)
    assert (error.reason, error.rule) == ("blind_nil_not_allowed", "hook_last_bid")
