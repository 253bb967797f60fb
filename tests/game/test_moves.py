"""Making moves, and how a move is refused."""

import pytest
from helpers import cases, finish_hand, legal, play, position, refusal

import spades
from spades import (
    BLIND_NIL,
    LOOK,
    IllegalMoveError,
    InvalidDealError,
    Phase,
    RuleSet,
)

BIDS = "3 3 3 3"
ALL_SPADES = ["AC 2S 3S", "2C 4S 5D", "3C 3H 4D", "4C 2H 6D"]


def count_sequences(state, depth, counts):
    moves = spades.legal_moves(state)
    counts[depth] += len(moves)
    if depth + 1 < len(counts):
        for move in moves:
            count_sequences(spades.apply_move(state, move, seat=state.turn), depth + 1, counts)
    return counts


@pytest.mark.parametrize("case", cases("perft"), ids=lambda case: str(case["rules"]))
def test_move_counts(case):
    state = spades.deal(spades.new_game(RuleSet.from_dict(case["rules"])), case["hands"])
    counts = count_sequences(play(state, case["moves"]), 0, [0] * len(case["counts"]))
    assert counts == case["counts"]


def test_no_deal_or_move_when_none_is_due():
    with pytest.raises(InvalidDealError, match="until this hand is finished"):
        spades.deal(position())
    over = finish_hand(position(ALL_SPADES, max_hands=1, moves="1 1 1 2"))
    assert (over.phase, over.turn, legal(over)) == (Phase.OVER, None, "")
    with pytest.raises(InvalidDealError, match="over"):
        spades.deal(over)
    assert refusal(over, 3, "junk") == ("match_over", "The match is over.")
    assert refusal(spades.new_game(), 3, "junk") == (
        "wrong_phase",
        "The next hand has not been dealt.",
    )


@pytest.mark.parametrize(
    ("keywords", "reason"),
    [
        ({"seat": 1}, "not_your_turn"),
        ({"seat": False}, "malformed"),
        ({"seat": 0, "step": 4}, "stale"),
    ],
)
def test_a_card_that_is_no_text_is_checked_as_fully(keywords, reason):
    with pytest.raises(spades.IllegalMoveError) as caught:
        spades.apply_move(position(moves="3 3 3 3"), spades.Card.parse("AH"), **keywords)
    assert caught.value.reason == reason


def test_a_bid_with_no_seat_is_that_of_the_seat_on_turn():
    assert spades.apply_bid(spades.apply_bid(position(dealer=0), 3), 4).bids == (None, 3, 4, None)


def test_a_look_is_allowed_off_turn_and_gives_up_blind_nil():
    state = position(scores=[0, 100])
    assert spades.legal_moves(state) == (LOOK, BLIND_NIL, *range(14))
    assert (legal(state, seat=2), legal(state, seat=1), legal(state, seat=None)) == ("look", "", "")
    state = spades.apply_bid(state, "look", seat=2)
    assert (state.turn, state.step, state.face_down) == (0, 2, (True, False, False, False))
    state = play(state, [BLIND_NIL, 3])
    assert (state.face_down, state.contracts) == ((False,) * 4, (0, 3))
    assert spades.legal_moves(state) == tuple(range(14))


BEHIND = {"scores": [0, 100]}
CAPPED = {"cap_team_bid": True, "min_bid": 1, "nil_bonus": None}


@pytest.mark.parametrize(
    ("setup", "move", "seat", "reason", "message"),
    [
        *(({}, 3, seat, "malformed", "from 0 to 3") for seat in [None, -1, 4, True, "0", 0.0, ...]),
        ({}, 3, 9, "malformed", "not 9"),
        ({}, "junk", 1, "not_your_turn", "not your turn"),
        ({}, LOOK, 1, "not_your_turn", "not your turn"),
        (BEHIND, "junk", 2, "not_your_turn", "not your turn"),
        (BEHIND, BLIND_NIL, 2, "not_your_turn", "not your turn"),
        *(({}, junk, 0, "malformed", "Cannot read") for junk in ["²", "9" * 5000, [3], True, 3.0]),
        ({}, "2C", 0, "wrong_phase", "time to bid"),
        ({"moves": BIDS}, 3, 0, "wrong_phase", "time to play"),
        ({"moves": BIDS}, LOOK, 0, "wrong_phase", "time to play"),
        ({"moves": "nil 3 3 3", "nil_pass": 1}, 3, 0, "wrong_phase", "time to pass"),
        ({}, LOOK, 0, "already_looked", "already face up"),
        ({}, BLIND_NIL, 0, "blind_nil_not_allowed", "trail by at least 100"),
        ({"blind_nil_bonus": None}, BLIND_NIL, 0, "blind_nil_not_allowed", "no Blind Nil"),
        (BEHIND | {"moves": "look"}, BLIND_NIL, 0, "blind_nil_not_allowed", "before you look"),
        (BEHIND | {"moves": "1 3", "min_team_bid": 4}, BLIND_NIL, 2, "blind_nil_not_allowed", "4"),
        (BEHIND | {"bidding": "whiz"}, 3, 0, "must_look_first", "Look at your cards"),
        (BEHIND | {"bidding": "mirror"}, 99, 0, "must_look_first", "Look at your cards"),
        *(({}, bid, 0, "bid_not_allowed", "1 to 13, or Nil") for bid in [14, -1, "-1", 10**5000]),
        ({}, "9" * 18, 0, "bid_not_allowed", "1 to 13"),
        ({}, "9" * 19, 0, "malformed", "Cannot read"),
        ({"nil_bonus": None}, "nil", 0, "bid_not_allowed", "no Nil"),
        ({"bidding": "whiz"}, 4, 0, "bid_not_allowed", "Under Whiz this hand must bid Nil or 3."),
        ({"bidding": "mirror"}, 0, 0, "bid_not_allowed", "Under Mirror this hand must bid 3."),
        ({"bidding": "suicide", "min_team_bid": 4}, 3, 0, "bid_not_allowed", "at least 4"),
        ({"bidding": "suicide", "moves": "4 4"}, 3, 2, "bid_not_allowed", "exactly one partner"),
        (CAPPED, 13, 0, "bid_not_allowed", "no bid. The partners' bids may not add up to more"),
        ({"moves": BIDS}, "AS", 0, "card_not_held", "You do not hold that card."),
        ({"moves": BIDS}, "BJ", 0, "card_not_held", "You do not hold that card."),
        ({"moves": BIDS + " AH 4H 3H 6H"}, "AH", 0, "card_not_held", "do not hold"),
        ({"moves": "nil 3 3 3", "nil_pass": 1}, "AS", 0, "card_not_held", "do not hold"),
        ({"moves": BIDS, "first_lead": "two_of_clubs"}, "2S", 0, "must_lead_lowest_club", "2C"),
        ({"moves": BIDS}, "2S", 0, "spades_not_broken", "not broken"),
        ({"moves": BIDS + " AH"}, "4S", 1, "must_follow_suit", "follow suit with hearts"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_each_refusal_has_its_reason(setup, move, seat, reason, message):
    state = position(**setup)
    with pytest.raises(IllegalMoveError) as error:
        spades.apply_move(state, move, seat=seat)
    assert error.value.reason == reason
    assert message in str(error.value)
    assert refusal(state, move, seat) == (reason, str(error.value))


@pytest.mark.parametrize("function", [spades.apply_bid, spades.apply_pass, spades.apply_play])
@pytest.mark.parametrize(
    ("moves", "right"),
    [("", spades.apply_bid), ("nil 3 3 3", spades.apply_pass), (BIDS, spades.apply_play)],
)
def test_each_apply_function_keeps_to_its_phase_and_seat(function, moves, right):
    state = position(moves=moves, nil_pass=1)
    move = spades.legal_moves(state)[0]
    if function is right:
        assert function(state, move) == function(state, str(move), seat=0) == play(state, [move])
        tries = [(move, 1, "not_your_turn"), (move, None, "malformed"), ([], ..., "malformed")]
    else:
        tries = [(move, ..., "wrong_phase")]
    for given, seat, reason in tries:
        with pytest.raises(IllegalMoveError) as error:
            function(state, given, seat=seat)
        assert error.value.reason == reason


@pytest.mark.parametrize("card", spades.parse_cards("2S AS BJ"))
def test_apply_play_refuses_card_objects_as_it_does_text(card):
    with pytest.raises(IllegalMoveError):
        spades.apply_play(position(moves=BIDS), card)


@pytest.mark.parametrize("seat", [-1, True, 4])
def test_no_function_takes_a_false_seat(seat):
    state = position()
    for call in (
        lambda: spades.legal_moves(state, seat=seat),
        lambda: spades.view(state, seat),
        lambda: state.rules.team_of(seat),
        lambda: state.rules.partner_of(seat),
    ):
        with pytest.raises(IllegalMoveError, match="A seat is"):
            call()


def test_a_seat_may_be_another_librarys_integer():
    class Foreign:
        def __index__(self):
            return 2

    assert spades.view(position(), Foreign()).seat == 2


@pytest.mark.parametrize(
    ("setup", "move", "rule"),
    [
        ({}, 14, None),
        ({}, "junk", None),
        ({"min_bid": 2}, 1, "min_bid"),
        ({"min_team_bid": 4, "moves": "1 1"}, 1, "min_team_bid"),
        (CAPPED, 13, "cap_team_bid"),
        ({"both_nil": "forbidden", "moves": "nil 1"}, 0, "both_nil"),
        ({"bidding": "suicide", "moves": "4 4"}, 3, "bidding"),
        ({"bidding": "whiz"}, 4, "bidding"),
        (BEHIND | {"bidding": "whiz"}, 3, "bidding"),
        ({"nil_bonus": None}, "nil", "nil_bonus"),
        ({"nil_bonus": None}, BLIND_NIL, "nil_bonus"),
        ({"blind_nil_bonus": None}, BLIND_NIL, "blind_nil_bonus"),
        ({}, BLIND_NIL, "blind_nil_threshold"),
        (BEHIND | {"moves": "1 3", "min_team_bid": 4}, BLIND_NIL, "min_team_bid"),
        (BEHIND | {"moves": "look"}, BLIND_NIL, None),
        ({"moves": BIDS}, "2S", "spade_lead"),
        ({"moves": BIDS, "first_lead": "two_of_clubs"}, "TC", "first_lead"),
        ({"moves": BIDS + " 2C", "first_lead": "lowest_clubs"}, "7C", "first_lead"),
        (
            {"moves": BIDS, "spade_lead": "anytime", "trump_first_trick": False},
            "2S",
            "trump_first_trick",
        ),
        ({"moves": BIDS + " AH"}, "4S", None),
    ],
)
def test_a_refusal_names_the_rule_behind_it(setup, move, rule):
    state = position(**setup)
    error = spades.check_move(state, move, seat=state.turn)
    assert error.to_dict() == {"reason": error.reason, "rule": rule, "message": str(error)}


def test_moves_in_a_game_stay_strict():
    state = spades.deal(spades.new_game())
    assert spades.check_move(state, 6.0, seat=0).reason is spades.Reason.MALFORMED
