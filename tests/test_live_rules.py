"""The rules of live tables: blind contracts, unbid and thrown-in hands, sets and Bostons."""

from hashlib import shake_256

import pytest
import reference
from helpers import HANDS, cases, finish_hand, play, position, refusal, texts

import spades
from spades import LOOK, InvalidScoreError, Phase, RuleSet, score_hand, score_match, score_team

BLIND_SIX = {"blind_bid_min": 6, "nil_bonus": None, "scores": [0, 100]}
UNBID = RuleSet(first_hand_bids_itself=True)
VOIDS = ["2C 9C 2S", "3C 8C 3S", "2D 2H 4S", "6S 7S 8S"]


@pytest.mark.parametrize("case", cases("score_match"), ids=lambda case: case["why"])
def test_matches_under_published_rules(case):
    keys = "bids", "tricks", "adjustments", "docked"
    hands = [[hand.get(key) for key in keys] for hand in case["hands"]]
    keywords = {"rules": RuleSet.from_dict(case["rules"]), **case.get("start", {})}
    if "refused" in case:
        with pytest.raises(InvalidScoreError) as error:
            score_match(hands, **keywords)
        assert error.value.hand_number == case["refused"]
    else:
        board = score_match(hands, **keywords).to_dict()
        for key in "scores", "bags", "winning_team", "ending":
            assert board[key] == case[key]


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


def shuffle(text):
    """The documented shuffle, done apart from the library."""
    number, stock = int.from_bytes(shake_256(text.encode()).digest(64)), list(RuleSet().deck)
    hands = [[], [], [], []]
    for left in range(52, 0, -1):
        number, place = divmod(number, left)
        hands[left % 4].append(stock.pop(place))
    return tuple(tuple(sorted(hand)) for hand in hands)


def test_a_seed_gives_new_cards_after_each_throw_in():
    state = spades.new_game(RuleSet(min_table_bid=11))
    for name in "1", "1.1.0", "1.2.0":
        state = spades.deal(state, seed="league")
        assert state.hands == shuffle(f"{name}:league")
        state = play(state, "1 1 1 1")


@pytest.mark.parametrize("redeal", ["no_spades", "no_spades_or_no_faces"])
def test_a_misdeal_is_shuffled_again_and_no_other_deal_changes(redeal):
    rules, misdeals = RuleSet(redeal=redeal), 0
    for seed in range(100):
        shuffles = (shuffle(f"{name}:{seed}") for name in ("1", "1.0.1", "1.0.2"))
        for hands in shuffles:
            if not any(reference.misdeal(rules.to_dict(), texts(h).split()) for h in hands):
                break
            misdeals += 1
        assert spades.deal(spades.new_game(rules), seed=seed).hands == hands
    assert misdeals


def test_a_hand_with_a_face_card_stands_unless_it_needs_a_spade_too():
    deck = "2C 3C KC 2D 3D 4D 2H 3H 4H 2S 3S 4S"
    removed = [card for card in RuleSet().deck if str(card) not in deck]
    game = spades.new_game(RuleSet(removed=removed, redeal="no_spades_and_no_faces"))
    for seed in range(20):
        marks = [
            texts(hand).count("S") + ("KC" in texts(hand))
            for hand in spades.deal(game, seed=seed).hands
        ]
        assert marks == [1, 1, 1, 1]


def test_hands_that_the_caller_gives_are_played_as_given():
    hands = [RuleSet().deck[start : start + 13] for start in range(0, 52, 13)]
    assert spades.deal(spades.new_game(RuleSet(redeal="no_spades")), hands).hands == tuple(hands)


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
    ("changes", "moves", "legal", "card", "reason"),
    [
        ({"first_lead": "lowest_clubs"}, "", "2C", "9C", "must_lead_lowest_club"),
        ({"first_lead": "lowest_clubs"}, "2C", "3C", "8C", "must_play_lowest_club"),
        ({"first_lead": "lowest_clubs"}, "2C", "3C", "3S", "must_follow_suit"),
        ({"trump_first_trick": False}, "", "2C 9C", "2S", "spades_not_broken"),
        ({"trump_first_trick": False}, "2C 3C", "2D 2H", "4S", "no_spades_on_first_trick"),
        ({"trump_first_trick": False}, "2C 3C 2D", "6S 7S 8S", "4S", "card_not_held"),
        (
            {"trump_first_trick": False, "spade_lead": "anytime"},
            "",
            "2C 9C",
            "2S",
            "no_spades_on_first_trick",
        ),
    ],
)
def test_the_first_trick(changes, moves, legal, card, reason):
    state = position(VOIDS, "1 1 1 1 " + moves, **changes)
    assert texts(spades.legal_moves(state)) == legal
    assert refusal(state, card, state.turn)[0] == reason


def test_a_spade_on_a_first_trick_that_bars_them_shows_a_hand_of_spades():
    hands = ["2C 2H", "3C 3H", "2D 4S", "6S 7S"]
    state = position(hands, "1 1 1 1 2C 3C 2D 6S", trump_first_trick=False)
    assert spades.view(state, None).voids == (set(), set(), {"C"}, {"C", "D", "H"})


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


def test_only_the_set_limit_outlasts_a_tie():
    rules = spades.SOLO.replace(first_hand_min_tricks=2, set_streak_limit=1)
    tie = [[1, 4, 4, 4], [1, 4, 4, 4]]
    assert score_match([tie], rules=rules).ending is None
    assert score_match([tie, [[4, 3, 2, 4], [4, 3, 2, 4]]], rules=rules).ending is None
    first_set = [[2, 4, 4, 4], [1, 4, 4, 4]]
    rules = spades.SOLO.replace(set_limit=1)
    board = score_match([first_set, [[10, 2, 1, 0], [10, 2, 1, 0]]], rules=rules)
    assert (board.winning_team, board.ending) == (3, "sets")


def test_docked_tricks_spoil_a_boston_and_count_against_the_first_hand():
    rules = RuleSet(boston_wins="always", first_hand_min_tricks=4, floor=None)
    board = score_match([([4, 4], [13, 0], None, [1, 0])], rules=rules)
    assert (board.winning_team, board.ending) == (0, "first_hand")
    assert score_match([([4, 4], [6, 7], None, [3, 0])], rules=rules).winning_team == 1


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
