from itertools import combinations

import pytest
from helpers import play, position
from hypothesis import given

import spades
from spades import BLIND_NIL, Card, RuleSet, SpadesError, bots, strategies


def chances(state, **options):
    rated = bots.rate_moves(spades.view(state, state.turn), seed=1, **options)
    return {str(move): round(chance, 2) for move, chance in rated.items()}


@given(strategies.states())
def test_every_bid_and_card_is_rated_and_the_hard_bot_makes_the_first(state):
    for seat in None, *range(state.rules.players):
        view = spades.view(state, seat)
        if moves := {*view.legal_bids, *view.legal_cards}:
            rated = bots.rate_moves(view, seed=3, samples=2)
            assert rated.keys() == moves
            assert [1, *rated.values(), 0] == sorted([1, *rated.values(), 0], reverse=True)
            assert view.hand is None or bots.make("hard", 3, samples=2)(view) == next(iter(rated))
        else:
            with pytest.raises(SpadesError, match="no bid or card"):
                bots.rate_moves(view)


def last_two_tricks(**changes):
    """South needs both tricks to win the match, and must draw the last trump to get them."""
    facts = {"hands": ["AS AH", "KS 2C", "3C 4C", "5C 6C"], "bids": [4, 3, 3, 3], "leader": 0}
    facts |= {"tricks_won": [3, 3, 2, 3], "spades_broken": True, "scores": [460, 450]}
    return spades.from_position(**facts | {"voids": ["", "", "S", "S"]} | changes)


def test_a_certain_win_and_a_certain_loss():
    assert chances(last_two_tricks()) == {"AS": 1, "AH": 0}


def test_a_card_is_worth_the_odds_that_the_seat_can_see():
    # The king is with the partner one time in three. Seats that bid unseen tell nothing.
    unseen = {"rules": RuleSet(blind_nil_threshold=0), "bid_unseen": [True] * 4, "voids": None}
    rated = chances(last_two_tricks(**unseen), samples=900)
    assert rated == {"AS": 1, "AH": pytest.approx(1 / 3, abs=0.06)}


def test_a_forced_move_is_rated():
    assert chances(play(last_two_tricks(), "AS KS 3C 5C")) == {"AH": 1}
    assert chances(play(last_two_tricks(), "AH KS 3C 5C 2C 4C 6C")) == {"AS": 0}


def test_the_hidden_cards_make_no_difference():
    other = last_two_tricks(hands=["AS AH", "2C 3C", "KS 4C", "5C 6C"], voids=None)
    assert chances(other) == chances(last_two_tricks(voids=None))


def test_a_face_down_seat_has_its_bids_rated_but_not_a_look():
    rated = bots.rate_moves(spades.view(position(scores=(0, 200)), 0), seed=1, samples=20)
    assert rated.keys() == {BLIND_NIL, *range(14)}


def test_a_nil_is_told_to_pass_its_ace():
    hands = ["AS 2H 2C", "3H 9C 4D", "KS KC AD", "4H 4C 7D"]
    assert next(iter(chances(position(hands, "nil 1 1 1", nil_pass=1)))) == "AS"


def test_a_bid_that_throws_the_hand_in_leaves_an_even_match_even():
    assert chances(position(moves="2 2 2", min_table_bid=10), samples=5)["1"] == 0.5


def test_bad_arguments_are_named():
    state = position()
    with pytest.raises(SpadesError, match="from a seat's view"):
        bots.rate_moves(state)
    with pytest.raises(SpadesError, match="samples"):
        bots.rate_moves(spades.view(state, 0), samples=0)
    with pytest.raises(SpadesError, match="A seed is"):
        bots.rate_moves(spades.view(state, 0), seed=Card.parse("AS"))


def test_a_blind_contract_counts_double():
    """The others finish on 514, which 390 passes with 140 and not with 70."""
    facts = {"rules": RuleSet(blind_bid_min=6), "scores": [390, 490], "bids": [4, 1, 3, 1]}
    assert chances(last_two_tricks(**facts, bid_unseen=[True, False] * 2))["AS"] == 1
    assert chances(last_two_tricks(**facts, bid_unseen=[False] * 4))["AS"] == 0


def test_two_players_allow_for_the_cards_out_of_play():
    """Of the 27 cards that it cannot see, the rival holds one. Only the ace beats the king."""
    rules = spades.TWO_HANDED.replace(draw="off", max_hands=1, blind_nil_bonus=200)
    rules = rules.replace(blind_nil_threshold=0)  # Bids made unseen tell nothing.
    played = [card for card in rules.deck if str(card) not in ("KS", "AS")][-24:]
    facts = {"bids": [7, 6], "tricks_won": [6, 6], "bid_unseen": [True, True], "played": played}
    state = spades.from_position(rules, hands=["KS", "AS"], leader=0, spades_broken=True, **facts)
    assert chances(state, samples=1000)["KS"] == pytest.approx(26 / 27, abs=0.02)


def test_an_ending_is_rated_between_medium_play_and_the_best():
    """The 7 wins the match only if North overtakes it, as the solver would and medium would not."""
    hands = ["7D 4C 9H", "3H 6H AH", "5D TD KD", "2C 8C JC"]
    played = [card for card in RuleSet().deck if str(card) not in " ".join(hands)]
    facts = {"bids": [3] * 4, "tricks_won": [3, 3, 2, 2], "scores": [460, 460], "played": played}
    state = last_two_tricks(hands=hands, voids=["", "C D S", "C H S", "D H S"], **facts)
    assert chances(state, samples=1) == {"7D": 0.5, "4C": 0, "9H": 0}


def test_a_nil_is_doubted_as_far_as_its_cards_look_dangerous():
    """Neither hand can win a trick: the clubs are the lowest, and nobody has a heart to lead."""

    def nil_chance(hand, *others):
        return chances(position([hand, *others], "1 1 1", dealer=0, max_hands=1))["0"]

    assert 0.9 < nil_chance("2C 3C 4C", "2D 2H 2S", "7C 8C 3S", "9C TC 4S") < 1
    assert 0.65 < nil_chance("QH KH AH", "2D 6C 2S", "7C 8C 3S", "9C TC 4S") < 0.8


def test_cards_that_sampled_better_than_the_bots_pick_are_told_apart():
    end = bots.play_match(["medium"] * 4, RuleSet(max_hands=1), seed=2)
    view = spades.view(state := spades.replay(end)[5], state.turn)
    rated = bots.rate_moves(view, seed=1)
    assert next(iter(rated)) == bots.make("hard", seed=1)(view)
    assert list(rated.values()) == sorted(rated.values(), reverse=True)
    # On the first lead, only neighbours in a suit play alike.
    for low, high in combinations(sorted(rated, key=view.hand.index), 2):
        between = view.rules.deck[view.rules.deck.index(low) : view.rules.deck.index(high)]
        is_one_run = low.suit == high.suit and set(between) <= set(view.hand)
        assert (rated[low] == rated[high]) == is_one_run, (low, high)
