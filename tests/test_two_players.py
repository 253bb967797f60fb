"""The game for two, and the scores that families change."""

import hashlib

import pytest
from helpers import finish_hand, play, position, refusal, texts

import spades
from spades import DISCARD, KEEP, TWO_HANDED, InvalidScoreError, RuleSet, events, score_hand, svg

DECK = TWO_HANDED.deck
PILES = DECK[0::2], DECK[1::2]  # 2C 4C 6C 8C ..., and 3C 5C 7C 9C ...
DEALT = TWO_HANDED.replace(draw="off", blind_nil_bonus=200)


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


def test_a_shuffle_gives_each_seat_a_pile_in_the_order_that_its_cards_came():
    number, stock, piles = (
        int.from_bytes(hashlib.shake_256(b"1:7").digest(64)),
        list(DECK),
        ([], []),
    )
    while stock:
        number, index = divmod(number, len(stock))
        piles[len(stock) % 2].append(stock[index])
        del stock[index]
    game = spades.new_game(TWO_HANDED.replace(redeal="no_spades_or_no_faces"))
    assert spades.deal(game, seed=7) == spades.deal(game, piles)
    game = spades.new_game(DEALT, scores=[0, 100])
    assert spades.deal(game, seed=7) == spades.deal(game, [pile[:13] for pile in piles])
    assert spades.deal(game, seed=7).face_down == (True, False)


@pytest.mark.parametrize(
    ("rules", "cards", "message"),
    [
        (TWO_HANDED, [set(PILES[0]), PILES[1]], "A pile must be in order"),
        (TWO_HANDED, [PILES[0][:13], PILES[1][:13]], "pile of 26 cards, not 13"),
        (TWO_HANDED, [PILES[0]] * 2, "two places"),
        (TWO_HANDED, PILES * 2, "list of 2 piles"),
        (DEALT, PILES, "dealt 13 cards, not 26"),
        (DEALT, [PILES[0][:13]] * 2, "two places"),
    ],
)
def test_a_bad_deal_for_two(rules, cards, message):
    with pytest.raises(spades.InvalidDealError, match=message):
        spades.deal(spades.new_game(rules), cards)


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
