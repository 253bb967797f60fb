"""The draw with which two players make their hands."""

import pytest
from helpers import finish_hand, play, position, refusal, texts

import spades
from spades import DISCARD, KEEP, TWO_HANDED, InvalidScoreError, events, svg

DECK = TWO_HANDED.deck
PILES = DECK[0::2], DECK[1::2]  # 2C 4C 6C 8C ..., and 3C 5C 7C 9C ...


def drawing(moves="", **changes):
    return play(spades.deal(spades.new_game(TWO_HANDED.replace(**changes)), PILES), moves)


def drawn(**changes):
    return drawing("keep " * 26, **changes)


@pytest.mark.parametrize(("draw", "seen"), [("seen_discards", "4C 6C"), ("unseen_discards", "6C")])
def test_a_kept_card_costs_the_next_and_a_discard_takes_it(draw, seen):
    state = drawing("keep discard discard", draw=draw)
    south, north, watcher = (spades.view(state, seat) for seat in (0, 1, None))
    assert (texts(south.hand), texts(south.discards), south.offered) == ("2C 8C", seen, None)
    assert (texts(north.hand), texts(north.discards), str(north.offered)) == ("5C", "3C", "7C")
    assert (watcher.discards, watcher.offered, watcher.hand_sizes) == ((), None, (2, 1))
    assert (north.legal_moves, north.legal_bids, south.legal_moves) == ((KEEP, DISCARD), (), ())
    assert "Your discards: 3C\nOffered to you: 7C\nYour moves: keep, discard" in str(north)
    assert "North to draw\n  South (you)              holds 2" in str(south)
    assert ["7 of clubs" in svg.table(view) for view in (north, south, watcher)] == [
        True,
        False,
        False,
    ]


def test_everyone_hears_the_move_and_only_its_seat_the_cards():
    def told(seat, **changes):
        return list(
            map(events.describe, events.since(drawing("keep discard", **changes), 1, seat=seat))
        )

    hidden = ["South keeps a card.", "North discards a card for the next."]
    assert told(None) == hidden
    assert told(0) == ["South keeps the 2 of clubs, and the 4 of clubs is discarded.", hidden[1]]
    assert told(0, draw="unseen_discards") == ["South keeps the 2 of clubs.", hidden[1]]
    assert told(1) == [hidden[0], "North discards the 3 of clubs for the 5 of clubs."]


def test_after_the_draw_the_hand_goes_on_as_any_other():
    state = drawn(blind_nil_bonus=200, blind_bid_min=6, blind_nil_threshold=0)
    assert (state.phase, state.turn, state.face_down, state.step) == (
        "bidding",
        0,
        (False, False),
        27,
    )
    assert state.hands == (PILES[0][::2], PILES[1][::2])
    assert spades.check_move(state, "blind nil", seat=0).rule == "draw"
    done = finish_hand(state)
    assert (sum(done.tricks_won), done.history[0].deal) == (13, PILES)
    assert drawn(first_hand_bids_itself=True).phase == "playing"


def test_a_draws_moves_belong_to_the_draw():
    for move in 3, "look", "2C":
        assert refusal(drawing(), move, 0) == (
            "wrong_phase",
            "It is time to keep or discard a card.",
        )
    for state in drawn(), position(), position(moves="3 3 3 3"):
        assert refusal(state, KEEP, 0)[0] == "wrong_phase"
    assert spades.apply_draw(drawing(), " Keep", seat=0) == drawing("keep")
    with pytest.raises(spades.IllegalMoveError, match="time to keep"):
        spades.apply_bid(drawing(), "keep")
    with pytest.raises(spades.IllegalMoveError, match="time to bid"):
        spades.apply_draw(drawn(), 3)
    with pytest.raises(InvalidScoreError, match="Cannot read 'keep' as a bid"):
        spades.score_team("keep", 3, rules=TWO_HANDED)


def test_a_draw_is_never_taken_back():
    assert spades.undo(drawing()) == spades.new_game(TWO_HANDED)
    assert spades.undo(play(drawn(), "3")) == drawn()
    for state in drawing("keep"), drawn():
        for seat in ..., 0:
            with pytest.raises(spades.IllegalMoveError, match="nothing to undo"):
                spades.undo(state, seat=seat)
