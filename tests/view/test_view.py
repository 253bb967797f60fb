"""What a seat sees, and what it must not."""

import gc
import json
import re
from itertools import pairwise

import attrs
import pytest
from helpers import (
    EVERY_MOVE,
    finish_hand,
    play,
    position,
    refusal,
    texts,
    validator,
)
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import (
    BLIND_NIL,
    LOOK,
    Phase,
    PlayerView,
    events,
    strategies,
    svg,
)


@pytest.mark.parametrize(
    ("moves", "changes", "first", "third"),
    [
        ("", {"blind_bid_min": None}, [BLIND_NIL], [BLIND_NIL]),
        ("", {}, [BLIND_NIL, *range(1, 14)], [BLIND_NIL, *range(1, 14)]),
        ("", {"nil_bonus": None}, range(14), range(14)),
        ("", {"cap_team_bid": True, "blind_nil_bonus": None}, range(1, 13), range(1, 13)),
        ("2", {}, [], [BLIND_NIL, *range(4, 14)]),
        ("look", {}, [], [BLIND_NIL]),
        ("look 6", {"blind_nil_bonus": None}, [], []),
        ("blind-nil", {"both_nil": "forbidden"}, [], []),
        (
            "",
            {"table": "solo", "scores": [0, 100, 0, 0], "blind_nil_bonus": None},
            range(6, 14),
            range(6, 14),
        ),
    ],
)
def test_the_blind_bids_that_a_seat_has_left(moves, changes, first, third):
    state = position(moves=moves, **{"blind_bid_min": 6, "scores": [0, 100]} | changes)
    left = [list(spades.view(state, seat).blind_bids) for seat in (0, 2, 1, None)]
    assert left == [list(first), list(third), [], []]
    assert not spades.view(spades.resign(state, seat=1), 2).blind_bids


SCHEMA = validator("view")
SHARED_FIELDS = [
    name for name in attrs.fields_dict(spades.PlayerView) if hasattr(spades.GameState, name)
]


def with_cards_swapped(state, first, second):
    """The same match with two cards changing places in this hand, or None if that is illegal."""
    save, trade = (
        json.loads(spades.dumps(state)),
        {str(first): str(second), str(second): str(first)},
    )

    def swapped(part):
        return json.loads(re.sub("|".join(trade), lambda card: trade[card[0]], json.dumps(part)))

    save["hands"][-1] = swapped(save["hands"][-1])
    if save["hands"][-1]["deal"] is None:
        save["start"] = swapped(save["start"])
    try:
        return spades.loads(json.dumps(save))
    except spades.InvalidRecordError:
        return None


def cards_shown(states, seat):
    """Those that have been face up for a seat, going by the rules and not by its views."""
    shown = set()
    for before, after in pairwise([None, *states]):
        facts = spades.to_position(after) if after.turn is not None else {}
        shown |= {*after.trick, *(card for trick in after.tricks for card in trick.cards)}
        shown |= set(spades.parse_cards(facts.get("played", ())))
        if seat is None or after.face_down[seat] or not facts:
            continue
        shown |= set(after.hands[seat])
        seen = facts["piles"][seat][: after.turn == seat]
        if before is None:  # What a position says that the seat has seen.
            given = (facts["passed"] or [])[seat % after.rules.teams :: after.rules.teams]
            seen += facts["discards"][seat] + [card for cards in given for card in cards]
        elif before.phase is Phase.DRAWING and after.rules.draw == "seen_discards":
            seen += spades.to_position(before)["piles"][seat][: 2 * (before.turn == seat)]
        shown |= set(spades.parse_cards(seen))
    return shown


@pytest.mark.parametrize("phase", [Phase.DRAWING, Phase.BIDDING, Phase.PASSING, Phase.PLAYING])
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_nothing_that_a_seat_gets_depends_on_cards_it_cannot_see(phase, data, rng):
    state = data.draw(strategies.states(phase=phase))
    dealt_at = spades.to_position(state)["dealt_at"]
    this_hand = [past for past in spades.replay(state) if past.step >= dealt_at]
    for seat in [None, *range(state.rules.players)]:
        hidden = set(state.rules.deck) - cards_shown(this_hand, seat)
        twin = state
        for _ in range(6 if len(hidden) > 1 else 0):
            other = with_cards_swapped(twin, *rng.sample(sorted(hidden), 2))
            # Who holds the lowest club may be public, through the turn.
            twin = other if other and other.turn == state.turn else twin
        assert spades.view(twin, seat) == spades.view(state, seat)
        assert events.since(twin, 0, seat=seat) == events.since(state, 0, seat=seat)
        assert str(spades.view(twin, seat)) == str(spades.view(state, seat))
        assert svg.table(spades.view(twin, seat)) == svg.table(spades.view(state, seat))
        assert spades.legal_moves(twin, seat=seat) == spades.legal_moves(state, seat=seat)
        for move in EVERY_MOVE:
            assert refusal(twin, move, seat) == refusal(state, move, seat)
        shown = json.dumps(spades.view(state, seat).to_dict() | {"rules": None})
        shown += str(
            [event.to_dict() for event in events.since(state, this_hand[0].step, seat=seat)]
        )
        shown += "".join(str(spades.check_move(state, move, seat=seat)) for move in EVERY_MOVE)
        assert not [card for card in hidden if str(card) in shown]


@given(strategies.states(), st.booleans())
def test_a_view_matches_the_state_and_its_schema(state, resigns):
    state = spades.resign(state, seat=0) if resigns and not state.ending else state
    for seat in [None, *range(state.rules.players)]:
        view = spades.view(state, seat)
        assert [getattr(view, name) for name in SHARED_FIELDS] == [
            getattr(state, name) for name in SHARED_FIELDS
        ]
        assert view.hand == (None if seat is None or state.face_down[seat] else state.hands[seat])
        assert [row.score for row in view.rows] == [hand.score for hand in state.history]
        for voids, hand in zip(view.voids, state.hands, strict=True):
            assert voids.isdisjoint(map(state.rules.suit_of, hand))
        data = json.loads(json.dumps(view.to_dict()))
        assert data == view.to_dict()
        again = PlayerView.from_dict(data)
        assert (again, again.to_dict()) == (view, data)
        assert [card for _, card in view.plays] == list(state.trick)
        assert not any(spades.check_move(state, move, seat=seat) for move in data["legal_moves"])
        assert isinstance(hash(view), int)
    SCHEMA.validate(data)


def test_a_view_holds_no_reference_to_the_state():
    state = play(spades.deal(finish_hand(position(floor=None))), "3 3 3 3")
    reached, waiting = {}, [spades.view(state, 0)]
    while waiting:
        item = waiting.pop()
        if id(item) not in reached and not isinstance(item, type | spades.RuleSet | str):
            reached[id(item)] = item
            waiting += gc.get_referents(item)
    cards = {item for item in reached.values() if isinstance(item, spades.Card)}
    assert cards == set(state.hands[0])
    assert not any(isinstance(item, spades.GameState) for item in reached.values())


def test_a_face_down_hand_is_hidden_from_its_owner():
    view = spades.view(position(scores=[0, 100], min_bid=13), 0)
    assert (view.hand, view.hand_sizes, view.legal_cards) == (None, (13,) * 4, ())
    assert (view.legal_moves, view.legal_bids) == ((LOOK, BLIND_NIL, 0, 13), (BLIND_NIL, 0, 13))


def test_passed_cards_reach_only_the_two_partners():
    state = position(moves="nil 3 3 3 AH AD 6C", nil_pass=2)
    views = [spades.view(state, seat) for seat in (0, 1, 2, 3, None)]
    assert [(texts(view.passed), texts(view.received)) for view in views] == [
        ("AH AD", "6C"),
        ("", ""),
        ("6C", "AH AD"),
        ("", ""),
        ("", ""),
    ]
    assert {(view.pass_counts, view.hand_sizes) for view in views} == {
        ((2, 0, 1, 0), (12, 13, 14, 13))
    }
    assert (views[2].legal_cards, views[2].legal_bids) == (state.hands[2], ())


@pytest.mark.parametrize(
    ("spade_lead", "moves", "voids"),
    [
        ("after_trump", "AC 2C 3C 4C 2S 4S 3H", ["CDH", "", "S", ""]),
        ("anytime", "AC 2C 3C 4C 2S 4S 3H", ["", "", "S", ""]),
        ("after_any_spade", "AC 2C 3C 4C 2S 4S 3H 2H 5S", ["CDH", "", "S", "S"]),
        ("after_trump", "AC 2C 3C 4C 2S 4S 3H 2H 5D 4D 6D 3S 6S", ["CDH", "", "S", "S"]),
    ],
)
def test_the_voids_that_play_has_shown(spade_lead, moves, voids):
    hands = ["AC 2S 3S 6S", "2C 4S 5S 5D", "3C 3H 4D 4H", "4C 2H 6D 5H"]
    state = position(hands, "1 1 1 1 " + moves, spade_lead=spade_lead)
    assert ["".join(suits) for suits in spades.view(state, None).to_dict()["voids"]] == voids


def test_a_spade_led_once_spades_are_broken_shows_no_void():
    hands = ["AC 2D 3D 6S", "AD 4S 5S 2H", "3C 4D 4H 7S", "4C 6D 5H 8S"]
    state = position(hands, "1 1 1 1 AC 4S 3C 4C AD 4D 6D 2D 5S")
    assert spades.view(state, None).voids == (set(), {"C"}, set(), set())


def test_a_spade_led_too_early_shows_voids_though_everyone_follows():
    hands = ["AC 2S 3S", "2C 4S 5D", "3C 5S 4H", "4C 6S 5H"]
    state = position(hands, "1 1 1 1 AC 2C 3C 4C 2S 4S 5S 6S")
    assert spades.view(state, None).voids == ({"C", "D", "H"}, set(), set(), set())


def test_plays_say_who_played_what():
    view = spades.view(position(dealer=1, moves="3 3 3 3 6C 3C 2C"), None)
    assert [(seat, str(card)) for seat, card in view.plays] == [(2, "6C"), (3, "3C"), (0, "2C")]
