import gc
import json
import re
from contextlib import suppress
from itertools import pairwise
from typing import get_args, get_type_hints

import attrs
import pytest
from helpers import (
    EVERY_MOVE,
    HANDS,
    JSON_VALUES,
    finish_hand,
    play,
    position,
    refusal,
    texts,
    validator,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
from spades import BLIND_NIL, LOOK, NIL, Phase, PlayerView, events, strategies, svg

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


def test_a_view_as_json():
    hands = ["AC 2S", "2C 5D", "3C 3H", "4C 2H"]
    state = position(hands, "2 1 nil 1 3H 2S AC 2C 3C 4C 3H 5D 2S 2H", nil_pass=1, bags=[0, 5])
    state = play(
        spades.deal(state, hands), [1, NIL, 1, 1, "3C", "AC", "2C", "AC", "4C", "3C", "3H"]
    )
    ours = spades.score_team([2, NIL], [1, 1]).to_dict()
    theirs = spades.score_team([1, 1], [0, 0], bags=5).to_dict()
    assert spades.view(state, 0).to_dict() == {
        "seat": 0,
        "rules": state.rules.to_dict(),
        "teams": [[0, 2], [1, 3]],
        "phase": "playing",
        "turn": 3,
        "dealer": 0,
        "leader": 2,
        "hand_number": 2,
        "step": 27,
        "hand": ["2S"],
        "hand_sizes": [1, 1, 0, 1],
        "face_down": [False] * 4,
        "legal_moves": [],
        "bids": [1, 1, 0, 1],
        "bid_unseen": [False] * 4,
        "contracts": [1, 2],
        "passed": ["AC"],
        "received": ["3C"],
        "pass_counts": [1, 0, 1, 0],
        "trick": ["3H"],
        "tricks": [{"leader": 1, "cards": ["2C", "AC", "4C", "3C"], "winner": 2}],
        "tricks_won": [0, 0, 1, 0],
        "played": ["2C", "3C", "4C", "AC"],
        "offered": None,
        "discards": [],
        "blind_bids": [],
        "can_claim": False,
        "spades_broken": False,
        "voids": [[], [], [], []],
        "scores": [-119, -20],
        "bags": [1, 5],
        "sets": [1, 1],
        "set_streaks": [1, 1],
        "rows": [
            {
                "hand_number": 1,
                "points": [-119, -20],
                "bids": [[2, 0], [1, 1]],
                "tricks": [[1, 1], [0, 0]],
                "blind": [False, False],
                "scores": [-119, -20],
                "bags": [1, 5],
            }
        ],
        "last_score": [ours, theirs],
        "winning_team": None,
        "ending": None,
    }


def test_plays_say_who_played_what():
    view = spades.view(position(dealer=1, moves="3 3 3 3 6C 3C 2C"), None)
    assert [(seat, str(card)) for seat, card in view.plays] == [(2, "6C"), (3, "3C"), (0, "2C")]


def second_hand():
    first = finish_hand(position(floor=None, blind_nil_bonus=None))
    return spades.view(play(spades.deal(first, HANDS), "3 3 3 3 4C 6C AC 2C 3C"), 0)


def test_a_view_from_the_release_before_is_read():
    data = second_hand().to_dict()
    for key in "played", "offered", "discards", "blind_bids", "can_claim":
        del data[key]
    assert PlayerView.from_dict(data) == second_hand()


def test_the_schema_refuses_what_is_no_view():
    data = second_hand().to_dict()
    for damage in {"hand": ["1C"]}, {"phase": "napping"}, {"turn": "0"}, {"rules": {"floor": []}}:
        assert not SCHEMA.is_valid(data | damage)
    assert not any(SCHEMA.is_valid({k: v for k, v in data.items() if k != key}) for key in data)


def test_a_later_release_may_add_keys():
    data = second_hand().to_dict()
    for part in data, data["rules"], data["tricks"][0], data["rows"][0]:
        part["base"] = "new"
    SCHEMA.validate(data)
    assert PlayerView.from_dict(data) == second_hand()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"turn": 4}, "The view.turn must be a seat, not 4"),
        ({"turn": True}, "must be a seat, not True"),
        ({"step": "1"}, "view.step must be a whole number"),
        ({"phase": "napping"}, "must be a phase"),
        ({"bids": [3, 3, 3]}, "must be a list of 4"),
        ({"bids": [3, 3, 3, 14]}, r"view.bids\[3\] must be a bid, not 14"),
        ({"hand": ["BJ"]}, r"view.hand\[0\] must be a card in use"),
        ({"hand": ["AC"]}, "look at its cards"),
        ({"leader": None}, "look at its leader"),
        ({"trick": ["2D", "3D", "4D", "5D"]}, "look at its trick"),
        ({"tricks_won": [13] * 4}, "look at its tricks_won"),
        ({"tricks_won": [1, 0, 0, 0]}, "look at its tricks_won"),
        ({"phase": "bidding"}, "look at its phase"),
        ({"phase": "over"}, "look at its turn"),
        ({"turn": 1}, "look at its turn"),
        ({"winning_team": 0}, "look at its ending"),
        ({"legal_moves": [1, 2, 3]}, "look at its legal_moves"),
        ({"legal_moves": ["AH"]}, "look at its legal_moves"),
        ({"hand_sizes": [1, 2, 3, 4]}, "look at its hand_sizes"),
        ({"hand": ["TC"]}, "look at its hand\\."),
        ({"hand": None}, "look at its hand\\."),
        ({"played": []}, "look at its played"),
        ({"offered": "KS"}, "look at its offered"),
        ({"bids": [3, 3, None, 3]}, "look at its bids"),
        ({"bids": [None, 3, 3, 3]}, "look at its bids"),
        ({"contracts": [6, 7]}, "look at its contracts"),
        ({"discards": ["KS"]}, "look at its discards"),
        ({"voids": [["H"]] * 4}, "look at its voids"),
        ({"scores": [900, 0]}, "look at its scores"),
        ({"bags": [10, 0]}, "look at its bags"),
        ({"bags": [0, -1]}, "look at its bags"),
        ({"spades_broken": True}, "look at its spades_broken"),
        ({"can_claim": True}, "look at its can_claim"),
        ({"blind_bids": [6]}, "look at its blind_bids"),
        (
            {"tricks": [{"leader": 1, "cards": ["4C", "6C", "AC", "2C"], "winner": 0}]},
            "its tricks\\.",
        ),
        ({"spades_broken": 0}, "true or false"),
        ({"tricks": [{}]}, r"view.tricks\[0\] must have the key 'leader'"),
        ({"rows": [3]}, "must be an object, not 3"),
        ({"rules": "jjdd"}, "view.rules must be an object"),
        ({"rules": {"target": 0}}, "rules cannot be played. target must"),
    ],
)
def test_a_damaged_view_is_named(damage, message):
    with pytest.raises(spades.InvalidRecordError, match=message):
        PlayerView.from_dict(second_hand().to_dict() | damage)


def test_a_list_by_seat_or_by_team_must_have_its_length():
    by_seat = "hand_sizes face_down bids bid_unseen pass_counts tricks_won voids"
    by_team = "contracts scores bags sets set_streaks"
    data = second_hand().to_dict()
    lists = [data[key] for key in f"{by_seat} {by_team}".split()]
    lists += [data["rows"][0][key] for key in ("points", "bids", "tricks", "blind", "scores")]
    lists += [data["rows"][0]["bids"][0], data["rows"][0]["tricks"][0], data["tricks"][0]["cards"]]
    for entries in lists:
        last = entries.pop()
        with pytest.raises(spades.InvalidRecordError, match=r"view\.\S+ must be a list of [24]"):
            PlayerView.from_dict(data)
        entries.append(last)


@settings(max_examples=10)
@given(JSON_VALUES)
def test_any_value_in_any_place_gives_a_view_or_the_record_error(value):
    data = second_hand().to_dict()
    parents = [data]
    for parent in parents:
        for key in list(parent) if isinstance(parent, dict) else range(len(parent)):
            original, parent[key] = parent[key], value
            with suppress(spades.InvalidRecordError):
                view = PlayerView.from_dict(data)
                assert PlayerView.from_dict(view.to_dict()) == view
                assert "score" in str(view)
            parent[key] = original
            parents += [original] if isinstance(original, dict | list) else []


def test_the_names_of_phases_and_endings_are_in_step_with_their_types():
    hints = get_type_hints(spades.ViewDict)
    assert get_args(hints["phase"]) == tuple(Phase)
    assert get_args(get_args(hints["ending"])[0]) == tuple(spades.Ending)
    assert set(hints) == {*attrs.fields_dict(PlayerView), "teams", "last_score"}
