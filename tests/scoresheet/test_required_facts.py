"""A match under way must give the facts that its rules need, and an error says where it lies."""

import pickle

import pytest

import spades
from spades import InvalidScoreError, RuleSet

NEEDS = [
    ({"set_limit": 2}, "sets", [1, 0]),
    ({"set_streak_limit": 2}, "set_streaks", [1, 0]),
    ({"max_hands": 5}, "hands_played", 3),
    ({"first_hand_bids_itself": True}, "hands_played", 3),
    ({"first_hand_min_tricks": 4}, "hands_played", 3),
]


def refusal(*hands, **keywords):
    with pytest.raises(InvalidScoreError) as caught:
        spades.score_match(hands, **keywords)
    return pickle.loads(pickle.dumps(caught.value))


@pytest.mark.parametrize(("changes", "fact", "value"), NEEDS)
@pytest.mark.parametrize("scores", [[100, 400], [0, -10], [50, -50]])
def test_scores_without_a_fact_that_the_rules_need_are_refused(changes, fact, value, scores):
    rules = RuleSet(**changes)
    error = refusal(rules=rules, scores=scores)
    assert error.missing == fact
    assert f"under {next(iter(changes))}, give {fact} too" in str(error)
    assert (
        list(spades.score_match([], rules=rules, scores=scores, **{fact: value}).scores) == scores
    )


@pytest.mark.parametrize(("changes", "fact", "value"), NEEDS)
def test_a_fact_is_not_needed_at_no_score_or_under_other_rules(changes, fact, value):
    assert spades.score_match([], rules=RuleSet(**changes), scores=[0, 0]).sets == (0, 0)
    assert spades.score_match([([6, 6], [6, 7])], scores=[10, 0]).rows[0].hand_number == 1


def test_an_error_has_its_hand_its_team_and_its_bare_cause():
    error = refusal(([6, 6], [6, 7]), ([6, 30], [6, 7]))
    assert (error.line, error.hand_number, error.team, error.missing) == (None, 2, 1, None)
    assert error.cause == "A team's total bid is from 1 to 26, not 30."
    assert str(error) == f"Hand 2: Team 1: {error.cause}"


@pytest.mark.parametrize("bids", [[-1, 3], [3, -1]])
def test_a_negative_bid_is_blamed_itself_and_not_the_partners_total(bids):
    assert refusal(([bids, 6], [7, 6])).cause == "A bid is a number from 1 to 13, or Nil."


def test_a_blind_bid_at_the_wrong_score_has_its_team():
    assert refusal(([3, "blind nil", 3, 4], [4, 0, 4, 5])).team == 1


def test_a_fault_of_the_whole_table_has_no_team():
    error = refusal(([6, 6], [6, 6]))
    assert (error.team, error.cause) == (None, "The tricks add up to 12, but a hand has 13.")


def test_a_hand_after_the_end_has_the_winner():
    error = refusal(([6, 6], [6, 7]), ([6, 6], [6, 7]), rules=RuleSet(max_hands=1))
    assert (error.hand_number, error.team, error.winning_team) == (2, None, 1)
