"""The fields as data, which a settings screen is built from."""

import inspect
import json
import re
import subprocess
import sys
from contextlib import suppress
from enum import EnumType
from itertools import groupby
from random import Random
from typing import get_args, get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
from spades import RULE_FIELDS, InvalidRulesError, RuleSet, strategies


def test_the_fields_are_those_of_a_rule_set_by_subject():
    defaults = RuleSet().to_dict()
    assert {name: field.to_dict()["default"] for name, field in RULE_FIELDS.items()} == defaults
    assert list(inspect.signature(RuleSet).parameters) == list(defaults)
    groups = [group for group, _ in groupby(field.group for field in RULE_FIELDS.values())]
    assert len(groups) == len(set(groups)) == 7
    with pytest.raises(TypeError):
        RULE_FIELDS["target"] = None


def test_a_field_as_json():
    assert json.loads(json.dumps(RULE_FIELDS["nil_pass"].to_dict())) == {
        "name": "nil_pass",
        "label": "Pass for a Nil",
        "group": "Nil and blind bids",
        "description": "The cards that a Nil bidder swaps with the partner.",
        "kind": "int",
        "default": 0,
        "optional": False,
        "lowest": 0,
        "highest": 4,
        "choices": [],
    }
    first = RULE_FIELDS["bidding"].to_dict()["choices"][0]
    assert first == {"value": "free", "label": "Free", "description": "Any number, or Nil."}
    kinds = [
        RULE_FIELDS[name].kind for name in ("carry_bags", "draw", "removed", "contract_values")
    ]
    assert kinds == ["bool", "choice", "cards", "contracts"]
    assert (RULE_FIELDS["floor"].lowest, RULE_FIELDS["floor"].optional) == (None, True)


def test_the_words_are_for_players_and_outlast_optimising():
    worded = [each for field in RULE_FIELDS.values() for each in (field, *field.choices)]
    for each in worded:
        assert re.fullmatch(r"[A-Z][\w ,']+", each.label)
        assert re.fullmatch(r"[A-Z][A-Za-z0-9 ,.']+\.", each.description)
    assert len({field.label for field in RULE_FIELDS.values()}) == len(RULE_FIELDS)
    code = "import spades; print([field.to_dict() for field in spades.RULE_FIELDS.values()])"
    printed = subprocess.check_output([sys.executable, "-OO", "-c", code], text=True)
    assert printed.strip() == str([field.to_dict() for field in RULE_FIELDS.values()])


def greyed(rules):
    return {name for name in RULE_FIELDS if not rules.applies(name)}


PARTNERS = {"min_team_bid", "cap_team_bid", "both_nil", "bid_order", "nil_pass", "blind_nil_pass"}
PARTNERS |= {"both_blind_nil"}
TWO_NILS = {"both_nil", "both_blind_nil"}
NILS = {"blind_nil_bonus", "blind_nil_threshold", "failed_nil_tricks", "bidding"} | TWO_NILS
FREE = {"blind_bid_min", "min_table_bid", "hook_last_bid"}


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        (RuleSet(), set()),
        (RuleSet(target=None, max_hands=1, floor=900), set()),
        (spades.SOLO, PARTNERS),
        (spades.WHIZ, FREE | {"min_bid", "min_team_bid", "cap_team_bid"}),
        (
            spades.SUICIDE,
            FREE | TWO_NILS | {"cap_team_bid", "blind_nil_threshold", "blind_nil_pass"},
        ),
        (spades.TOURNAMENT, NILS | {"nil_pass", "blind_nil_pass", "bag_penalty", "carry_bags"}),
        (RuleSet(set_penalty=0, bag_limit=1), {"set_by_shortfall", "carry_bags"}),
        (RuleSet(removed=[c for c in RuleSet().deck if c.rank < 7]), {"ten_bid_points"}),
    ],
)
def test_what_is_greyed_out(rules, names):
    assert greyed(rules) == names | {"draw", "double_blind_set"}


def test_what_is_greyed_out_for_two():
    blind = {"blind_nil_bonus", "blind_nil_threshold", "blind_bid_min", "double_blind_set"}
    assert greyed(spades.TWO_HANDED) == PARTNERS | blind | {"redeal"}
    with pytest.raises(InvalidRulesError, match="Did you mean target"):
        RuleSet().applies("taget")


@pytest.mark.parametrize(
    ("name", "tricks", "fields", "applies"),
    [
        ("ten_bid_points", 10, {}, True),
        ("ten_bid_points", 9, {}, False),
        ("ten_bid_penalty", 5, {}, True),  # Partners can bid 5 and 5.
        ("ten_bid_penalty", 4, {}, False),
        ("ten_bid_penalty", 9, {"table": "solo"}, False),
        ("set_by_shortfall", 13, {"set_penalty": 1}, True),
        ("both_nil", 13, {"min_team_bid": 1}, False),
    ],
)
def test_whether_a_field_applies_at_the_margin(name, tricks, fields, applies):
    removed = [card for card in RuleSet().deck if card.rank <= 14 - tricks]
    assert RuleSet(removed=removed, **fields).applies(name) == applies


def course(rules, seed):
    """All that happens in two hands of random play, from a score at which much can."""
    rng, seen = Random(seed), []
    bags = [(rules.bag_limit or 9) - 1] * rules.teams
    state = spades.from_position(rules, bags=bags, step=0)
    for _ in range(2):
        state = spades.deal(state, seed=seed)
        while state.turn is not None:
            seen.append((moves := spades.legal_moves(state), state.hands, state.face_down))
            move = rng.choice(moves[: rng.choice([1, 3, 20])])
            state = spades.apply_move(state, move, seat=state.turn)
        seen.append((state.scores, state.bags, state.ending))
        if state.ending:
            break
    return seen


@settings(max_examples=25)
@given(strategies.rule_sets(), st.integers(0, 999))
def test_a_field_that_does_not_apply_is_refused_or_changes_no_game(rules, seed):
    expected = course(rules, seed)
    for name in sorted(greyed(rules)):
        field = RULE_FIELDS[name]
        for value in field.choices or [True, False, None, 0, 2, 300]:
            with suppress(InvalidRulesError):
                changed = rules.replace(**{name: value})
                assert changed == rules or course(changed, seed) == expected, (name, value)


def test_the_typed_dicts_are_in_step_with_the_fields():
    given, plain = map(get_type_hints, (spades.RuleChanges, spades.RulesDict))
    fields = get_type_hints(RuleSet)
    assert set(given) == set(plain) == set(fields)
    for name, kind in fields.items():
        if isinstance(kind, EnumType):
            assert (given[name], get_args(plain[name])) == (kind | str, tuple(kind))
        elif name == "contract_values":
            assert plain[name] == dict[str, list[int]]
        elif kind == tuple[spades.Card, ...]:
            assert (given[name], plain[name]) == (spades.Cards, list[str])
        else:
            assert given[name] == plain[name] == kind
