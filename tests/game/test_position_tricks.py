"""A position that is given by the tricks played."""

import json
import pickle

import pytest
from helpers import HANDS, finish_hand, play, position, validator
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import InvalidDealError, events, from_position, strategies, to_position

SCHEMA = validator("position")
FOLLOWS = "tricks_won", "leader", "spades_broken", "voids", "played"
TRICKS = ["AH 4H 3H 6H", "2C 4C 6C AC", "2D AD 3D 7D"]


def after(tricks, trick="", **facts):
    """Give the facts of the usual deal once these cards are gone, whoever played them."""
    gone = " ".join([*tricks, trick]).split()
    hands = [[card for card in hand.split() if card not in gone] for hand in HANDS]
    return {"hands": hands, "bids": [3, 3, 3, 3], "tricks": tricks, "trick": trick} | facts


def view_data(state, seat):
    return spades.view(state, seat).to_dict() | {"rows": None, "last_score": None}


@given(strategies.states(phase="playing"), st.sampled_from(["cards", "dicts", "objects"]))
def test_a_position_from_its_tricks_gives_the_views_of_the_played_state(state, form):
    facts = json.loads(json.dumps(to_position(state, tricks=True)))
    SCHEMA.validate(facts)
    if len(state.tricks) < sum(state.tricks_won):
        assert "tricks" not in facts
        return
    bare = {name: fact for name, fact in facts.items() if name not in FOLLOWS}
    if form == "objects":
        bare["tricks"] = state.tricks
    elif form == "dicts":
        bare["tricks"] = [trick.to_dict() for trick in state.tricks]
    elif state.rules.first_lead in ("two_of_clubs", "lowest_clubs"):
        bare["leader"] = state.leader
    twin = from_position(**bare)
    assert twin == from_position(**facts) == pickle.loads(pickle.dumps(twin))
    for one, other in (state, twin), (finish_hand(state), finish_hand(twin)):
        for seat in None, *range(state.rules.players):
            assert view_data(other, seat) == view_data(one, seat)


def test_the_rest_follows_from_the_tricks_and_the_record_starts_after_them():
    state = from_position(**after(TRICKS, "2H"), step=20)
    assert (state.tricks_won, state.leader, state.turn) == ((2, 0, 0, 1), 0, 1)
    assert [(trick.leader, trick.winner) for trick in state.tricks] == [(0, 0), (0, 3), (3, 0)]
    assert spades.replay(state) == (state,)
    assert events.since(state, 20, seat=0) == ()
    with pytest.raises(spades.IllegalMoveError, match="nothing to undo"):
        spades.undo(state)
    assert len(finish_hand(state).history[0].tricks) == 13
    assert state != from_position(**to_position(state))


def test_given_voids_are_added_to_those_shown():
    hands = ["AC 2D 3D", "2H 4S 5S", "3C 4D 4H", "4C 6D 5H"]
    facts = to_position(position(hands, "1 1 1 1 AC 4S 3C 4C"), tricks=True)
    state = from_position(**facts | {"voids": ["H", "D", "", ""]})
    assert spades.view(state, None).voids == ({"H"}, {"C", "D"}, set(), set())
    assert state.spades_broken
    with pytest.raises(InvalidDealError, match=r"spades_broken .* The tricks have broken them"):
        from_position(**facts | {"spades_broken": False})


def test_cards_may_be_objects():
    ranks = "ace", 4, "3", 6
    trick = [{"suit": "HEARTS", "rank": rank} for rank in ranks]
    assert from_position(**after(TRICKS[:1]) | {"tricks": [trick]}) == from_position(
        **after(TRICKS[:1])
    )


def test_a_discard_is_checked_under_must_trump():
    hands = ["KH 2C", "3S 9D", "2H 3C", "3H 4C"]
    facts = to_position(position(hands, "1 1 1 1 KH 9D 2H 3H"), tricks=True)
    with pytest.raises(InvalidDealError, match="Seat 1 could not play 9D to trick 1"):
        from_position(**facts | {"rules": facts["rules"] | {"must_trump": True}})
    state = position(hands, "1 1 1 1 KH", must_trump=True)
    assert spades.legal_moves(from_position(**to_position(state))) == spades.parse_cards("3S")
    assert spades.view(play(state, "3S"), None).voids[1] == {"H"}


CLUBS = {"rules": {"first_lead": "two_of_clubs"}}
FIRST = {"leader": 0, "cards": TRICKS[0], "winner": 0}


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        (after(["AH 4C 3H 6H"]), "tricks .* Seat 1 could not play 4C to trick 1: You must follow"),
        (after([TRICKS[0], "2S 4S 8S 3S"]), "Seat 0 could not play 2S to trick 2: Spades are not"),
        (after(TRICKS, "5S"), "s trick .* Seat 0 could not play 5S: Spades are not broken"),
        (after(TRICKS, tricks_won=[1, 1, 0, 1]), r"tricks_won .* it is \[2, 0, 0, 1\]"),
        (after(TRICKS, leader=3), "leader .* Seat 0 won the last trick"),
        (after(TRICKS, spades_broken=True), "spades_broken .* No spade"),
        (after(TRICKS, played=TRICKS[0]), "played .* just the cards of the tricks"),
        (after(TRICKS, voids=["C", "", "", ""]), "voids .* Seat 0"),
        (
            after(TRICKS) | {"tricks": TRICKS[:2]},
            "Seat 0 has 10 cards, where the tricks leave it 11",
        ),
        (after(TRICKS) | {"tricks": []}, "Seat 0 has 10 cards"),
        (after(TRICKS) | {"hands": HANDS}, "hands and tricks .* cannot be in two places"),
        (after(["AH 4H 3H"]), "tricks .* has 4 cards, not 3"),
        (after(TRICKS[:1]) | {"tricks": [FIRST | {"winner": 1}]}, "Trick 1 .* won by seat 0"),
        (after(TRICKS[:1]) | {"tricks": [FIRST | {"leader": 9}]}, "tricks .* A seat is"),
        (after(TRICKS[:1]) | {"tricks": [{"cards": TRICKS[0]}]}, "a leader, cards and a winner"),
        (after(TRICKS[:1]) | {"tricks": [set(TRICKS[0].split())]}, "tricks .* in order"),
        (after(TRICKS[:1]) | {"tricks": TRICKS[0]}, "tricks .* Give a list"),
        (after(TRICKS[:1]) | {"tricks": [TRICKS[0]] * 10**6}, "tricks .* fewer than 13"),
        (after(TRICKS[:1], bids=[3, 3, 3, None]), "Every seat bids before"),
        (after(["2C 4C 6C AC"], **CLUBS), "leader is required, as the lowest club leads"),
        (after(["TC 4C 6C AC"], **CLUBS, leader=3), "could not play TC .* lowest club"),
        ({"tricks": TRICKS}, "there can be no tricks"),
    ],
    ids=lambda value: "".join(filter(str.isalnum, value))[:20] if isinstance(value, str) else "",
)
def test_tricks_that_cannot_be_are_refused_by_name(facts, message):
    with pytest.raises(InvalidDealError, match=message):
        from_position(**facts)


def test_with_the_tricks_a_whiz_bid_is_held_against_the_whole_hand():
    facts = after(TRICKS, rules=spades.WHIZ)
    assert from_position(**facts | {"bids": [3, 3, 4, 3]}).contracts == (7, 6)
    with pytest.raises(InvalidDealError, match=r"Seat 2: .* must bid Nil or 4"):
        from_position(**facts)
