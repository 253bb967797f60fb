"""Who leads, and which cards may be played."""

import pytest
from helpers import legal, play, position, refusal, texts

import spades


def test_a_seat_with_no_club_may_play_any_card_to_the_lowest_clubs():
    hands = ["2C 2S 3S", "4S 5D 6D", "3C 3H 4D", "4C 2H 7D"]
    assert legal(position(hands, "1 1 1 1 2C", first_lead="lowest_clubs")) == "5D 6D 4S"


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


def test_the_lowest_club_leads_from_where_the_pass_put_it():
    state = position(moves="nil 4 4 4 2C AS", nil_pass=1, first_lead="two_of_clubs")
    assert (state.turn, legal(state)) == (2, "2C")


VOIDS = ["2C 9C 2S", "3C 8C 3S", "2D 2H 4S", "6S 7S 8S"]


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
