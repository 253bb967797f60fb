"""Starting a match, or resuming one from its scores."""

import pytest
from helpers import HANDS, finish_hand, legal, position

import spades
from spades import (
    InvalidScoreError,
    Phase,
    RuleSet,
    score_match,
)


def test_a_new_game_waits_for_its_deal():
    state = spades.new_game()
    assert (state.phase, state.turn, state.leader, state.dealer) == (Phase.DEALING, None, None, 3)
    assert (state.hand_number, state.step, state.history, state.winning_team) == (0, 0, (), None)
    assert (state.hands, state.bids, state.face_down) == (((),) * 4, (None,) * 4, (False,) * 4)
    assert (state.contracts, state.scores, state.bags) == ((0, 0),) * 3
    assert state.spades_broken is False
    assert legal(state) == legal(state, seat=0) == ""


def test_a_match_resumes_from_a_score_sheet():
    state = spades.deal(spades.new_game(dealer=1, scores=[-40, 30], bags=[9, 0], hands_played=4))
    assert (state.dealer, state.turn, state.hand_number, state.step) == (1, 2, 5, 1)
    assert (state.scores, state.bags) == ((-40, 30), (9, 0))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"scores": [500, 0]}, "over: team 0 has won"),
        ({"scores": [0, 0, 0]}, "The scores must be 2"),
        ({"scores": [10**5000, 0]}, "The scores must be 2"),
        ({"bags": [10, 0]}, "below the limit"),
        ({"hands_played": -1}, "^hands_played must be"),
        ({"dealer": -1}, "dealer must be a seat"),
        ({"dealer": True}, "dealer must be a seat"),
    ],
)
def test_impossible_starts(keywords, message):
    with pytest.raises(spades.SpadesError, match=message):
        spades.new_game(**keywords)


def test_a_floor_that_lacks_its_minus_sign_is_refused():
    rules = RuleSet(floor=200)
    for start in spades.new_game, lambda rules, **kw: spades.score_match([], rules=rules, **kw):
        for scores in None, [200, 100]:
            with pytest.raises(spades.InvalidScoreError, match="Did you mean floor=-200"):
                start(rules, scores=scores)
        assert start(rules, scores=[300, 201]).winning_team is None
        assert start(rules, scores=[100, 100], hands_played=1).winning_team is None
        assert start(RuleSet(floor=0)).winning_team is None
        with pytest.raises(spades.InvalidScoreError, match="already over: team 1"):
            start(RuleSet(), scores=[0, 500])


def test_a_match_resumes_with_its_sets():
    start = {"sets": [1, 1], "set_streaks": [1, 0]}
    state = finish_hand(position(HANDS, "13 0 13 0", set_streak_limit=2, floor=None, **start))
    assert (state.sets, state.set_streaks, state.ending) == ((2, 1), (2, 0), "sets")
    board = score_match([([6, 6], [7, 6])], rules=spades.TOURNAMENT, **start)
    assert (board.sets, board.set_streaks, board.ending) == ((1, 1), (0, 0), None)
    with pytest.raises(InvalidScoreError, match="already over: team 1"):
        spades.new_game(spades.TOURNAMENT, sets=[2, 0])
    with pytest.raises(InvalidScoreError, match=r"The sets must be .* not -1"):
        spades.new_game(sets=[-1, 0])
