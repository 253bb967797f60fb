from collections import Counter
from hashlib import shake_256

import pytest
from helpers import HANDS, cases, finish_hand, play, position, refusal, texts

import spades
from spades import BLIND_NIL, LOOK, NIL, IllegalMoveError, InvalidDealError, Phase, RuleSet

BIDS = "3 3 3 3"
ALL_SPADES = ["AC 2S 3S", "2C 4S 5D", "3C 3H 4D", "4C 2H 6D"]


def legal(state, **seat):
    return texts(spades.legal_moves(state, **seat))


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


def test_the_dealer_moves_on_at_the_next_deal_and_the_old_hand_shows_until_then():
    state, dealers = spades.new_game(RuleSet(floor=None, table="three_handed", removed="2C")), []
    for number in range(1, 5):
        state = finish_hand(spades.deal(state))
        assert (state.hand_number, len(state.tricks), state.bids) == (number, 17, (17, 17, 17))
        dealers.append(state.dealer)
    assert dealers == [hand.dealer for hand in state.history] == [2, 0, 1, 2]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"hands": HANDS[:3]}, "list of 4 hands"),
        ({"hands": set(HANDS)}, "list of 4 hands"),
        ({"hands": "AS"}, "list of 4 hands"),
        ({"hands": [*HANDS[:3], HANDS[3][3:]]}, "13 cards, not 12"),
        ({"hands": [*HANDS[:3], "AS" + HANDS[3][2:]]}, "^AS cannot be in two places"),
        ({"hands": [*HANDS[:3], "BJ" + HANDS[3][2:]]}, "BJ is not in the deck"),
        ({"hands": [*HANDS[:3], "XX"]}, "Cannot read 'XX'"),
        ({"hands": HANDS, "seed": 1}, "not both"),
        ({"seed": 1.5}, "A seed is .* not 1.5"),
        ({"seed": True}, "A seed is"),
        ({"seed": 2**4096}, "A seed is"),
    ],
)
def test_impossible_deals(keywords, message):
    with pytest.raises(InvalidDealError, match=message):
        spades.deal(spades.new_game(), **keywords)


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


def test_a_seed_deals_the_same_on_every_python():
    # The documented shuffle, done apart from the library.
    number, stock = int.from_bytes(shake_256(b"8:league").digest(64)), list(RuleSet().deck)
    hands = [[], [], [], []]
    for left in range(52, 0, -1):
        number, place = divmod(number, left)
        hands[left % 4].append(stock.pop(place))
    state = spades.deal(spades.new_game(hands_played=7), seed="league")
    assert [list(hand) for hand in state.hands] == [sorted(hand) for hand in hands]
    played_up_to = finish_hand(spades.deal(spades.new_game(RuleSet(floor=None), hands_played=6)))
    assert spades.deal(played_up_to, seed="league").hands == state.hands


def test_a_seat_with_no_club_may_play_any_card_to_the_lowest_clubs():
    hands = ["2C 2S 3S", "4S 5D 6D", "3C 3H 4D", "4C 2H 7D"]
    assert legal(position(hands, "1 1 1 1 2C", first_lead="lowest_clubs")) == "5D 6D 4S"


def test_deals_differ_unless_the_seed_is_the_same():
    seeds = None, None, 1, "1", 2, "\ud800", 2**4096 - 1
    assert len({spades.deal(spades.new_game(), seed=seed).hands for seed in seeds}) == 6


def test_every_card_reaches_every_seat_about_equally():
    deals = (spades.deal(spades.new_game(), seed=seed).hands for seed in range(2000))
    counts = Counter((seat, card) for hands in deals for seat in range(4) for card in hands[seat])
    assert len(counts) == 208
    assert 420 < min(counts.values()) <= max(counts.values()) < 580  # Four standard deviations.


def test_spades_break_when_one_trumps():
    hands = ["AC 2S 3D", "2D 4S 5S", "3C 3H 4D", "4C 2H 6D"]
    state = position(hands, "1 1 1 1 AC")
    assert state.spades_broken is False
    state = play(state, "4S")
    assert state.spades_broken is True
    assert legal(play(state, "3C 4C")) == "2D 5S"


@pytest.mark.parametrize(
    ("spade_lead", "leads"), [("after_trump", "5D"), ("after_any_spade", "5D 5S")]
)
def test_a_hand_of_only_spades_leads_one(spade_lead, leads):
    hands = ["AC 2S 3S 6S", "2C 4S 5S 5D", "3C 3H 4D 4H", "4C 2H 6D 5H"]
    state = position(hands, "1 1 1 1 AC 2C 3C 4C", spade_lead=spade_lead)
    assert legal(state) == "2S 3S 6S"
    assert legal(play(state, "2S 4S 3H 2H")) == leads


def test_a_promoted_deuce_is_a_spade_and_nothing_else():
    hands = ["AD 3C", "2D 4C", "3D AS", "BJ 3H"]
    state = position(hands, "1 1 1 1 AD", top_trumps="BJ 2D")
    assert legal(state) == "4C 2D"
    state = play(state, "2D 3D 3H")
    assert state.tricks == (spades.Trick(0, spades.parse_cards("AD 2D 3D 3H"), 1),)
    assert [(seat, str(card)) for seat, card in play(state, "4C AS BJ 3C").tricks[1].plays] == [
        (1, "4C"),
        (2, "AS"),
        (3, "BJ"),
        (0, "3C"),
    ]


@pytest.mark.parametrize(
    ("first_lead", "bids", "leader"),
    [
        ("left_of_dealer", "1 2 3 4", 2),
        ("two_of_clubs", "1 2 3 4", 0),
        ("highest_bidder", "3 4 4 1", 3),
        ("highest_bidder", "nil nil nil nil", 2),
    ],
)
def test_who_leads_first(first_lead, bids, leader):
    state = position(moves=bids, dealer=1, first_lead=first_lead)
    assert state.turn == state.leader == leader


def test_blind_nil_is_for_a_team_far_enough_behind():
    assert position(scores=[0, 99]).face_down == (False,) * 4
    assert position(scores=[0, 100]).face_down == (True, False, True, False)
    assert position(scores=[0, 100], blind_nil_threshold=0).face_down == (True,) * 4
    assert position(scores=[0, 100], nil_bonus=None).face_down == (False,) * 4
    assert position(scores=[0, 100, 1, -5], table="solo").face_down == (True, False, False, True)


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


def test_the_word_nil_is_refused_for_itself_where_zero_is_too():
    state = position(nil_bonus=None, min_bid=1)
    assert refusal(state, "nil", 0) == ("bid_not_allowed", "These rules have no Nil.")


def test_a_look_is_allowed_off_turn_and_gives_up_blind_nil():
    state = position(scores=[0, 100])
    assert spades.legal_moves(state) == (LOOK, BLIND_NIL, *range(14))
    assert (legal(state, seat=2), legal(state, seat=1), legal(state, seat=None)) == ("look", "", "")
    state = spades.apply_bid(state, "look", seat=2)
    assert (state.turn, state.step, state.face_down) == (0, 2, (True, False, False, False))
    state = play(state, [BLIND_NIL, 3])
    assert (state.face_down, state.contracts) == ((False,) * 4, (0, 3))
    assert spades.legal_moves(state) == tuple(range(14))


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


def test_the_lowest_club_leads_from_where_the_pass_put_it():
    state = position(moves="nil 4 4 4 2C AS", nil_pass=1, first_lead="two_of_clubs")
    assert (state.turn, legal(state)) == (2, "2C")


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


def test_a_state_is_read_only_and_its_repr_shows_no_cards():
    state = position(moves=BIDS)
    assert repr(state) == "<GameState playing, hand 1, step 5, turn 0, scores (0, 0)>"
    for name in "turn", "hands", "anything":
        with pytest.raises(AttributeError):
            setattr(state, name, 1)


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
