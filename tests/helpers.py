"""What tests in more than one file need, such as ways to set up a position."""

import gc
import json
import tracemalloc
from importlib import resources
from itertools import combinations, islice
from pathlib import Path

import jsonschema
from hypothesis import strategies as st

import spades
from spades import BLIND_NIL, DISCARD, KEEP, LOOK, Phase, RuleSet, bots, events

TESTS = Path(__file__).parent
ROOT = TESTS.parent
RELEASED = TESTS / "released"

HANDS = [
    "2C TC QC 9D AD 2H 5H 7H QH AH 2S 5S 7S",
    "4C 7C 9C JC 3D 4D 5D KD 4H KH 4S JS QS",
    "6C 8C 7D TD QD 3H 8H 9H TH 8S 9S TS AS",
    "3C 5C KC AC 2D 6D 8D JD 6H JH 3S 6S KS",
]

START = "dealer", "scores", "bags", "sets", "set_streaks", "hands_played"
EVERY_CARD = (*spades.RuleSet().deck, *spades.parse_cards("BJ LJ"))
EVERY_MOVE = (LOOK, KEEP, DISCARD, BLIND_NIL, *range(-1, 20), *EVERY_CARD)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


def cases(name):
    return json.loads((TESTS / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def validator(name):
    schema = json.loads((resources.files("spades") / f"schemas/{name}.json").read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def texts(values):
    return " ".join(map(str, values))


def play(state, moves):
    """Make each move for the seat on turn."""
    for move in moves.split() if isinstance(moves, str) else moves:
        state = spades.apply_move(state, move, seat=state.turn)
    return state


def position(hands=HANDS, moves="", **changes):
    """Deal these hands, from a deck cut down to just their cards, and make the moves."""
    start = {name: changes.pop(name) for name in START if name in changes}
    dealt = spades.parse_cards(" ".join(hands))
    rules = RuleSet(removed=[card for card in RuleSet().deck if card not in dealt], **changes)
    state = spades.new_game(rules, **start)
    return play(spades.deal(state, hands), moves)


def choice(level, state):
    return str(bots.make(level, seed=1)(spades.view(state, state.turn)))


def finish_hand(state):
    """Play the hand out, each seat making its last legal move."""
    while state.turn is not None:
        state = play(state, spades.legal_moves(state)[-1:])
    return state


def long_match(hands):
    state = spades.new_game(RuleSet(floor=None, blind_nil_bonus=None))
    for _ in range(hands):
        state = finish_hand(spades.deal(state, seed="long"))
    assert state.phase is Phase.DEALING
    return state


def refusal(state, move, seat):
    error = spades.check_move(state, move, seat=seat)
    return error and (error.reason, str(error))


def story(state, seat=0, **keywords):
    told = events.since(state, 0, seat=seat)
    return [events.describe(event, **keywords) for event in told]


def legal(state, **seat):
    return texts(spades.legal_moves(state, **seat))


def held_by(work):
    """The bytes still in use after some work, with its result."""
    gc.collect()
    tracemalloc.start()
    try:
        kept = work()
        gc.collect()
        size, _ = tracemalloc.get_traced_memory()
        del kept
        return size
    finally:
        tracemalloc.stop()


def decks(count):
    removed = islice(combinations(RuleSet().deck[::4], 4), count)
    return (RuleSet(removed=cards, nil_bonus=77) for cards in removed)


def released_save(name):
    return spades.loads((RELEASED / "saves" / name).read_bytes())
