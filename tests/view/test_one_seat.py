"""A view made from what one seat knows."""

from contextlib import suppress

import attrs
import pytest
from helpers import HANDS, JSON_VALUES, play, position
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
from spades import InvalidDealError, Phase, PlayerView, bots, strategies, to_position

FOLLOWS = "tricks_won", "spades_broken", "voids", "played"


def known_to(seat, state, **keywords):
    facts = to_position(state, **keywords)
    hand = facts.pop("hands")[seat]
    del facts["piles"]
    return facts | {"seat": seat, "hand": None if state.face_down[seat] else hand}


@given(strategies.states(phase="bidding") | strategies.states(phase="playing"), st.booleans())
def test_a_view_from_one_hand_is_the_view_of_the_played_state(state, with_tricks):
    rules = state.rules
    for seat in range(rules.players):
        facts, expected = known_to(seat, state, tricks=with_tricks), spades.view(state, seat)
        for other in set(range(rules.players)) - {seat}:
            facts["discards"][other] = "no cards at all"
            if facts["passed"] and other != rules.partner_of(seat):
                facts["passed"][other] = None
        if "tricks" in facts:
            facts = {name: fact for name, fact in facts.items() if name not in FOLLOWS}
        lost = {"rows": (), "tricks": expected.tricks if "tricks" in facts else ()}
        assert PlayerView.from_position(**facts) == attrs.evolve(expected, **lost)


def test_a_bot_moves_at_someone_elses_table():
    seen = PlayerView.from_position(
        seat=1, hand=HANDS[1].replace("4H", ""), bids=[3] * 4, tricks=["AH 4H 3H 6H"], trick="2H"
    )
    assert (seen.hand_sizes, seen.legal_moves) == ((11, 12, 12, 12), spades.parse_cards("KH"))
    assert bots.make("hard")(seen) in bots.rate_moves(seen)


def test_the_other_sides_pass_is_taken_to_be_over():
    state = position(moves="3 nil 3 3", nil_pass=1)
    assert state.phase is Phase.PASSING
    seen = PlayerView.from_position(**known_to(0, state) | {"passed": None, "step": 7})
    assert seen == spades.view(play(state, "4C 3C"), 0)


def test_what_was_passed_need_not_be_known_once_play_has_begun():
    facts = known_to(0, position(moves="nil 3 3 3 AH 6C 2C", nil_pass=1)) | {"passed": None}
    seen = PlayerView.from_position(**facts)
    assert (seen.passed, seen.received, seen.pass_counts) == ((), (), (1, 0, 1, 0))
    assert PlayerView.from_dict(seen.to_dict()) == seen


BIDDING = {"seat": 0, "hand": HANDS[0]}
BID = BIDDING | {"bids": [3, 3, 3, 3]}
BEHIND = BIDDING | {"scores": [0, 100], "face_down": [True, False, True, False]}
CLUBS = BID | {"rules": {"first_lead": "two_of_clubs"}}
LATER = BID | {"hand": HANDS[0].replace("AH", "")}
COUNTED = LATER | {"tricks_won": [1, 0, 0, 0], "leader": 0, "spades_broken": False}
MIRROR = BIDDING | {"rules": spades.MIRROR}
PASSED = known_to(0, position(moves="nil 3 3 3 AH 6C 2H KH", nil_pass=1))
# The unseen cards are three diamonds and three hearts.
ENDING = known_to(0, position(["AC 2C 3C", "4C 2D 3D", "5C 4D 2H", "2S 3H 4H"], "1 1 1 1"))
ENDING = {name: ENDING[name] for name in ("rules", "seat", "bids")}
ENDING |= {"hand": "2C 3C", "tricks": ["AC 4C 5C 2S"]}


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        (BIDDING | {"seat": 4}, "seat .* A seat is"),
        (BIDDING | {"seat": None}, "seat .* A seat is"),
        (BIDDING | {"hands": HANDS}, "no fact called 'hands'"),
        (BIDDING | {"piles": []}, "no fact called 'piles'"),
        (BIDDING | {"hand": ["AS"] * 10**6}, "at most 100 cards"),
        (BIDDING | {"passed": 5}, "passed .* list of 4"),
        (BIDDING | {"hand": None}, "hand .* None while the seat is face down"),
        (BEHIND, "hand .* None while the seat is face down"),
        (BEHIND | {"face_down": None}, "face_down is required"),
        (BIDDING | {"bids": ["blind nil", None, None, None]}, "may not bid blind"),
        (LATER, "tricks_won is required, .* give it, or the tricks"),
        (COUNTED, "played is required"),
        (COUNTED | {"played": "AH 4H 3H"}, "played .* had 4 cards"),
        (LATER | {"tricks": ["AH 4C 3H 6H", "2H 4H 8H JH"]}, "2H cannot be in two places"),
        (
            LATER
            | {"hand": LATER["hand"].replace("2H", ""), "tricks": ["AH 4C 3H 6H"]}
            | {"trick": "2H 4H"},
            "tricks .* Seat 1 could not play 4C to trick 1",
        ),
        (CLUBS, "leader is required, as the lowest club leads"),
        (CLUBS | {"leader": 1}, "Seat 0 leads the first trick"),
        (
            CLUBS | {"seat": 1, "hand": HANDS[1], "leader": 1},
            "leader .* does not hold the lowest club",
        ),
        (MIRROR | {"bids": [4, None, None, None]}, "must bid 3"),
        (MIRROR | {"bids": [3, 6, 5, None]}, "Seat 2 cannot have been dealt 5 of the spades"),
        (BIDDING | {"rules": spades.WHIZ, "bids": [0, 10, 1, None]}, "bids .* Seat 2 cannot"),
        (BID | {"rules": {"nil_pass": 1}, "bids": [0, 3, 3, 3]}, "passed is required"),
        (known_to(2, position(moves="nil 3 3 3 AH", nil_pass=1)), "passed .* pass is not over"),
        (PASSED | {"passed": ["KH", None, "6C", None]}, "KH is not with the partner"),
        (PASSED | {"voids": ["", "", "H", ""]}, "voids .* Seat 2"),
        (BIDDING | {"rules": spades.TWO_HANDED, "hand": "AS"}, "hand .* draw in progress"),
        (ENDING | {"voids": ["", "DH", "", ""]}, "voids .* No deal of the unseen cards fits"),
        (ENDING | {"voids": ["", "D", "D", ""]}, "voids .* No deal of the unseen cards fits"),
    ],
    ids=lambda value: "".join(filter(str.isalnum, value))[:20] if isinstance(value, str) else "",
)
def test_what_one_seat_can_tell_is_wrong_is_refused(facts, message):
    with pytest.raises(InvalidDealError, match=message):
        PlayerView.from_position(**facts)


def test_two_players_who_have_drawn_get_a_view_before_any_bid_is_made():
    rules = spades.TWO_HANDED.replace(first_hand_bids_itself=True)
    drawn = play(spades.deal(spades.new_game(spades.TWO_HANDED), seed=1), ["keep"] * 26)
    state = play(spades.deal(spades.new_game(rules), seed=1), ["keep"] * 26)
    assert PlayerView.from_position(**known_to(0, drawn)) == spades.view(drawn, 0)
    for _ in range(3):
        state = play(state, spades.legal_moves(state)[:1])
        facts = known_to(0, state, tricks=True) | {"tricks_won": None}
        assert PlayerView.from_position(**facts) == spades.view(state, 0)


def test_a_card_that_was_passed_counts_toward_the_partners_hand_until_it_is_played():
    hands = ["AC 2H", "2C 2D", "3C 3S", "4C 3D"]
    state = position(hands, "nil 1 1 1 2H 3C", nil_pass=1)
    for card in "AC", "2C", "3S", "4C", "2H":
        state = play(state, [card])
        for with_tricks in False, True:
            seen = PlayerView.from_position(**known_to(0, state, tricks=with_tricks))
            assert attrs.evolve(seen, tricks=state.tricks) == spades.view(state, 0)


def test_voids_that_just_fit_are_accepted():
    seen = PlayerView.from_position(**ENDING, voids=["", "D", "H", ""])
    assert seen.voids == (set(), {"D"}, {"H"}, {"C"})


@settings(max_examples=15)
@given(JSON_VALUES | st.sampled_from([0, 1, 13, True, "AS", "2C", "S", "blind nil"]))
def test_any_value_in_any_place_gives_a_sound_view_or_the_librarys_error(value):
    facts = known_to(2, position(moves="nil 3 3 3 AH 6C 2C 4C 8C 3C 7D", nil_pass=1), tricks=True)
    parents = [facts]
    for parent in parents:
        for key in list(parent) if isinstance(parent, dict) else range(min(len(parent), 4)):
            original, parent[key], seen = parent[key], value, None
            with suppress(spades.SpadesError):
                seen = PlayerView.from_position(**facts)
            assert seen is None or PlayerView.from_dict(seen.to_dict()) == seen
            parent[key] = original
            parents += [original] if isinstance(original, dict | list) else []
