import pytest
from helpers import finish_hand, play, position, texts

import spades
from spades import RuleSet, SpadesError, bots

SHORT = ["AS 2H 2C", "3H 9C 4D", "KS KC AD", "4H 4C 7D"]


def reviewed(state, seat, **options):
    return texts(verdict.move for verdict in bots.review(state, seat, samples=2, **options))


def test_the_card_that_lost_the_match_costs_all_of_it():
    """South needs both tricks to win the match, and must draw the last trump to get them."""
    facts = {"hands": ["AS AH", "KS 2C", "3C 4C", "5C 6C"], "bids": [4, 3, 3, 3], "leader": 0}
    facts |= {"tricks_won": [3, 3, 2, 3], "spades_broken": True, "scores": [460, 450]}
    start = spades.from_position(**facts, voids=["", "", "S", "S"], step=70)
    (verdict,) = bots.review(play(start, "AH KS 3C 5C 2C 4C 6C AS"), 0)
    assert (verdict.step, verdict.view) == (70, spades.view(start, 0))
    assert (str(verdict.move), str(verdict.best), round(verdict.cost, 2)) == ("AH", "AS", 1)
    assert texts(verdict.chances) == "AS AH"


def test_forced_and_face_down_moves_are_left_out():
    start = position(SHORT, scores=(0, 200))
    end = play(start, "blind_nil 1 look 1 1 2H 3H KS 4H KC 4C 2C 9C AD 7D AS 4D")
    assert [reviewed(end, seat) for seat in range(4)] == ["2H", "1", "1 KS KC", "1"]


def test_a_pass_is_a_card_chosen():
    state = position(SHORT, "nil 1 1 1 AS AD", nil_pass=1)
    assert [reviewed(state, seat, hand_number=1) for seat in (0, 2)] == ["0 AS", "1 AD"]


def test_a_review_agrees_with_the_hints():
    end = finish_hand(position(SHORT, "1 1 1 1"))
    for seed in None, 7:
        for verdict in bots.review(end, 0, seed=seed, samples=5):
            hint = bots.rate_moves(verdict.view, seed=seed or verdict.step, samples=5)
            assert list(verdict.chances.items()) == list(hint.items())


def test_the_hand_is_the_last_one_scored_unless_one_is_named():
    state = position(SHORT)
    for bid in 1, 2:
        state = spades.deal(finish_hand(play(state, [bid, 1, 1, 1])), SHORT)
    state = play(state, [3])  # The deal has moved on twice, so seat 2 bids first.
    assert reviewed(state, 1).startswith("2")
    assert reviewed(state, 1, hand_number=1).startswith("1")
    assert [reviewed(state, seat, hand_number=3) for seat in (1, 2)] == ["", "3"]


def test_moves_that_were_taken_back_or_thrown_in_are_left_out():
    state = spades.deal(position(SHORT, "nil 1 nil 1", min_table_bid=3), SHORT)
    state = play(spades.undo(play(state, "3 1"), seat=0), "2 1 1 1 2H")
    assert reviewed(state, 0, hand_number=1) == "2 2H"


def test_bad_arguments_are_named():
    end = bots.play_match(["easy"] * 4, RuleSet(max_hands=1), seed=1)
    for state, seat, options, message in [
        (position(), 0, {}, "No hand has been finished"),
        (spades.view(end, 0), 0, {}, "needs a state"),
        (end, 4, {}, "A seat is"),
        (end, None, {}, "A seat is"),
        (end, 0, {"hand_number": 2}, "Hand 2 is not in the record"),
        (end, 0, {"hand_number": "1"}, "hand_number"),
        (end, 0, {"samples": 0}, "samples"),
        (end, 0, {"seed": 1.5}, "A seed is"),
    ]:
        with pytest.raises(SpadesError, match=message):
            bots.review(state, seat, **options)
