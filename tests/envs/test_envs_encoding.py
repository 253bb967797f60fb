"""Actions, masks and observations. The libraries' checkers cannot tell if these are wrong."""

import pickle
from random import Random

import attrs
import numpy as np
import pytest
from helpers import position
from hypothesis import given

import spades
from spades import (
    BLIND_NIL,
    DISCARD,
    KEEP,
    LOOK,
    Card,
    Phase,
    RuleSet,
    Suit,
    bots,
    envs,
    strategies,
)

every_preset = pytest.mark.parametrize("rules", spades.PRESETS.values(), ids=spades.PRESETS)


def parts(view):
    observation = envs.encode(view)
    return {name: observation[part] for name, part in envs.layout(view.rules).items()}


def marked(cells, values):
    """Give the values that each row of some cells marks."""
    assert set(cells.tolist()) <= {0, 1}
    return [[values[at] for at in np.flatnonzero(row)] for row in cells.reshape(-1, len(values))]


def turned(entries, places):
    return [entries[(at + places) % len(entries)] for at in range(len(entries))]


def first_legal(observation, mask):
    return mask.argmax()


def test_the_actions_are_the_deck_the_numbers_and_four_words():
    cards = [Card.parse(rank + suit) for suit in "CDHS" for rank in "23456789TJQKA"]
    assert envs.moves() == (*cards, *range(14), BLIND_NIL, LOOK, KEEP, DISCARD)
    assert envs.moves("three-handed")[49:] == (*cards[-2:], *range(18), *envs.moves()[-4:])
    assert envs.moves("jjdd")[48:52] == spades.parse_cards("2S 2D LJ BJ")


def test_the_layout_of_version_0():
    """Trained networks depend on this. If it has to change, so does the version in both names."""
    sizes = {name: part.stop - part.start for name, part in envs.layout().items()}
    assert " ".join(f"{name}:{size}" for name, size in sizes.items()) == (
        "phase:6 turn:4 dealer:4 leader:4 hand:52 offered:0 discards:0 passed:0 received:0 "
        "played:52 played_by:208 trick:208 bids:60 voids:16 spades_broken:1 face_down:4 "
        "bid_unseen:4 hand_sizes:4 pass_counts:0 tricks_won:4 contracts:2 blind_contracts:0 "
        "scores:2 bags:2 sets:2 set_streaks:2 hand_number:1"
    )
    assert str(envs.env()) == "spades_v0"


@every_preset
def test_the_parts_fill_the_array_without_overlap(rules):
    observation = envs.encode(spades.view(spades.new_game(rules), 0))
    cells = range(len(observation))
    assert [cell for part in envs.layout(rules).values() for cell in cells[part]] == list(cells)
    assert (observation.dtype, observation.ndim) == (np.float32, 1)


def test_changing_a_layout_changes_no_other():
    envs.layout().clear()
    assert envs.layout()["phase"] == slice(0, 6)


def test_a_worked_observation():
    state = position(
        ["2C 3C AH", "4C 5C 2S", "2D 3D 2H", "AC AD AS"],
        "1 nil 2 1 2C 4C 2D AC AD",
        scores=[-30, 50],
        bags=[0, 4],
        sets=[2, 1],
        set_streaks=[1, 0],
        hands_played=4,
    )
    seen, cards = parts(spades.view(state, 1)), list(map(str, state.rules.deck))
    assert marked(seen["hand"], cards) == [["5C", "2S"]]
    assert marked(seen["played_by"], cards) == [["4C"], ["2D"], ["AC"], ["2C"]]
    assert marked(seen["trick"], cards) == [[], [], ["AD"], []]
    assert marked(seen["bids"], [0, 1, 2, 3, "blind nil"]) == [[0], [2], [1], [1]]
    assert marked(seen["voids"], "CDHS") == [[], ["C"], [], []]
    numbers = {
        "phase": [0, 0, 0, 0, 1, 0],
        "turn": [0, 0, 0, 1],
        "dealer": [0, 0, 1, 0],
        "leader": [0, 0, 1, 0],
        "hand_sizes": [2 / 3, 2 / 3, 1 / 3, 2 / 3],
        "tricks_won": [0, 0, 1 / 3, 0],
        "contracts": [1 / 3, 1],
        "scores": [0.05, -0.03],
        "bags": [0.4, 0],
        "sets": [0.1, 0.2],
        "set_streaks": [0, 0.1],
        "hand_number": [0.1],
    }
    for name, expected in numbers.items():
        assert seen[name] == pytest.approx(expected), name


def test_numbers_are_scaled_by_the_rules_own_limits():
    limits = {"bag_limit": 5, "set_limit": 4, "set_streak_limit": 2, "max_hands": 8}
    start = {"bags": [1, 0], "sets": [1, 0], "set_streaks": [1, 0], "hands_played": 2}
    for ends in {"target": 2000}, {"target": None, "floor": -2000}:
        state = spades.new_game(RuleSet(**limits, **ends), scores=[1500, 0], **start)
        seen = parts(spades.view(spades.deal(state), 0))
        names = "scores", "bags", "sets", "set_streaks", "hand_number"
        assert [seen[name][0] for name in names] == pytest.approx([0.75, 0.2, 0.25, 0.5, 3 / 8])


def test_a_pass_is_counted_against_the_largest():
    state = position(moves="nil 3 3 3 2C", nil_pass=2, blind_nil_pass=3)
    assert parts(spades.view(state, 1))["pass_counts"] == pytest.approx([0, 0, 0, 1 / 3])


def test_a_blind_contract_is_marked():
    state = position(moves="3 3 3", blind_bid_min=6, scores=[0, 100], hands_played=1)
    assert parts(spades.view(state, 3))["blind_contracts"].tolist() == [0, 1]


def test_numbers_are_clipped():
    rules = RuleSet(target=None, floor=None, max_hands=10**6, bag_limit=None)
    state = spades.new_game(rules, scores=[10**9, -(10**9)], bags=[300, 0], hands_played=99)
    seen = parts(spades.view(state, 1))
    assert (seen["scores"].tolist(), seen["bags"].tolist()) == ([-1, 1], [0, 1])
    late = spades.new_game(hands_played=99)
    assert parts(spades.view(late, 0))["hand_number"].tolist() == [1]


@given(strategies.states())
def test_a_view_can_be_read_back_from_its_observation(state):
    rules = state.rules
    for seat in range(rules.players):
        view, seats = spades.view(state, seat), turned(range(rules.players), seat)
        seen = parts(view)
        assert np.abs(envs.encode(view)).max() <= 1
        assert marked(seen["phase"], list(Phase)) == [[view.phase]]
        for name in "turn", "dealer", "leader":
            assert set(*marked(seen[name], seats)) == {getattr(view, name)} - {None}
        for name in "hand", "discards", "passed", "received", "played":
            assert set(*marked(seen[name], rules.deck)) == set(getattr(view, name) or ())
        assert set(*marked(seen["offered"], rules.deck)) == {view.offered} - {None}
        earlier = [play for trick in view.tricks for play in trick.plays]
        for name, plays in ("played_by", earlier), ("trick", view.plays):
            rows = zip(seats, marked(seen[name], rules.deck), strict=True)
            assert {(each, card) for each, cards in rows for card in cards} == set(plays)
        bids = marked(seen["bids"], [*range(rules.tricks_per_hand + 1), BLIND_NIL])
        assert bids == [[] if bid is None else [bid] for bid in turned(view.bids, seat)]
        assert list(map(set, marked(seen["voids"], list(Suit)))) == turned(view.voids, seat)
        assert seen["spades_broken"].tolist() == [view.spades_broken]
        for name in "face_down", "bid_unseen":
            assert seen[name].tolist() == turned(getattr(view, name), seat)
        mask = envs.action_mask(view)
        assert mask.dtype == np.int8
        assert set(*marked(mask, envs.moves(rules))) == set(view.legal_moves)


@every_preset
def test_turning_the_table_changes_no_observation(rules):
    """One hand is played at every turning of the table, with a team behind, and so face down."""
    rng, turns = Random(1), range(rules.players)
    size = rules.tricks_per_hand * (2 if rules.draw != "off" else 1)
    deck = rng.sample(rules.deck, size * rules.players)
    hands = [deck[seat :: rules.players] for seat in turns]
    start = {"scores": [20, 150, 70, 0], "bags": [1, 2, 3, 4], "sets": [1, 0, 0, 1]}
    start["set_streaks"] = [1, 0, 0, 0]
    tables = []
    for turn in turns:
        standing = {name: turned(each[: rules.teams], -turn) for name, each in start.items()}
        state = spades.new_game(rules, dealer=turn, hands_played=3, **standing)
        tables.append(spades.deal(state, turned(hands, -turn)))
    while True:
        seat = rng.choice(turns)
        views = [spades.view(tables[turn], (seat + turn) % rules.players) for turn in turns]
        assert len({envs.encode(view).tobytes() for view in views}) == 1
        if tables[0].turn is None:
            break
        move = rng.choice(spades.legal_moves(tables[0])[:4])
        tables = [spades.apply_move(state, move, seat=state.turn) for state in tables]
    assert tables[0].scoreboard.rows


ACE = Card.parse("AS")
CHANGES = {
    "seat": 1,
    "phase": Phase.PLAYING,
    "turn": 1,
    "dealer": 0,
    "leader": 1,
    "hand_number": 2,
    "hand": (ACE,),
    "hand_sizes": (0, 1),
    "offered": ACE,
    "discards": (ACE,),
    "face_down": (False, True),
    "bids": (None, 0),
    "bid_unseen": (False, True),
    "contracts": (0, 1),
    "passed": (ACE,),
    "received": (ACE,),
    "pass_counts": (0, 1, 0, 0),
    "trick": (ACE,),
    "tricks": (spades.Trick(0, spades.parse_cards("2S AS"), 1),),
    "tricks_won": (0, 1),
    "played": (ACE,),
    "spades_broken": True,
    "voids": (frozenset(), frozenset([Suit.CLUBS])),
    "scores": (0, 1),
    "bags": (0, 1),
    "sets": (0, 1),
    "set_streaks": (0, 1),
}
# The mask has the first. The rest follow from what is encoded, or cannot bear on a move.
LEFT_OUT = "legal_moves rules blind_bids can_claim step rows winning_team ending"


def test_each_field_of_a_view_changes_its_observation():
    fields = attrs.fields_dict(spades.PlayerView)
    assert sorted(fields) == sorted([*CHANGES, *LEFT_OUT.split()])
    for name, value in CHANGES.items():
        rules = spades.PAGAT if name in ("passed", "received", "pass_counts") else spades.TWO_HANDED
        view = spades.view(spades.new_game(rules), 0)
        changed = envs.encode(attrs.evolve(view, **{name: value}))
        assert (changed != envs.encode(view)).any(), name


@pytest.mark.parametrize("function", [envs.encode, envs.action_mask, envs.as_bot(first_legal)])
def test_only_a_seats_view_is_encoded(function):
    with pytest.raises(spades.SpadesError, match="a seat's view, not a spectator's"):
        function(spades.view(position(), None))
    with pytest.raises(spades.SpadesError, match="a seat's view, not a GameState"):
        function(position())


def test_rules_may_be_a_name_or_a_dict():
    assert envs.layout("Two Handed") == envs.layout(spades.TWO_HANDED) != envs.layout()
    assert envs.moves({"base": "jokers", "target": 100}) == envs.moves(spades.JOKERS)
    for junk in "poker", {"targt": 1}, None:
        with pytest.raises(spades.InvalidRulesError):
            envs.layout(junk)


def test_a_policy_becomes_a_bot():
    view, asked = spades.view(position(moves="3 3 3 3"), 0), []

    def policy(*arrays):
        asked.extend(arrays)
        return np.int64(8)

    assert envs.as_bot(policy)(view) == Card.parse("TC")
    assert [array.tolist() for array in asked] == [
        envs.encode(view).tolist(),
        envs.action_mask(view).tolist(),
    ]
    with pytest.raises(spades.IllegalMoveError, match="from 0 to 69, not -1"):
        envs.as_bot(lambda observation, mask: -1)(view)
    with pytest.raises(spades.SpadesError, match="must be a function"):
        envs.as_bot("medium")


def test_such_a_bot_pickles_and_plays_a_match():
    bot = pickle.loads(pickle.dumps(envs.as_bot(first_legal)))
    state = bots.play_match([bot, "easy"] * 2, seed=1)
    assert (state.history[0].bids[::2], state.winning_team) == ((0, 0), 1)
