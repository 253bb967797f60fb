"""What a settings screen is built from."""

import inspect
import json
import re
import subprocess
import sys
from contextlib import suppress
from itertools import groupby
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
from spades import RULE_FIELDS, InvalidRulesError, RuleSet, Table, strategies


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
NILS = {"blind_nil_bonus", "blind_nil_threshold", "failed_nil_tricks", "both_nil", "bidding"}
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
            FREE | {"cap_team_bid", "both_nil", "blind_nil_threshold", "blind_nil_pass"},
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


@pytest.mark.parametrize(
    ("rules", "table", "expected"),
    [
        (RuleSet(), "Three handed", spades.THREE_HANDED),
        (spades.THREE_HANDED, "solo", spades.SOLO),
        (spades.JOKERS, "three_handed", {"top_trumps": "BJ LJ", "removed": "2C 2D 2H"}),
        (RuleSet(table="three_handed", top_trumps="BJ LJ"), "partners", spades.JOKERS),
        (RuleSet(table="three_handed", removed="2C 9H 9D 3S"), "solo", {"removed": "2C 9H 9D 3S"}),
        (
            RuleSet(removed="2C 9H 9D 3S 4C 5C 6C 7C"),
            "three_handed",
            {"removed": "2C 9D 3S 4C 5C 6C 7C"},
        ),
        (spades.SUICIDE, "solo", {"blind_nil_bonus": None}),
        (spades.TWO_HANDED, "partners", {"blind_nil_bonus": None}),
        (RuleSet(first_lead="two_of_clubs", nil_pass=2, target=9), "two_handed", {"target": 9}),
        (spades.THREE_HANDED.replace(min_bid=14, contract_values={17: [1, 1]}), "solo", {}),
    ],
)
def test_the_nearest_rules_for_another_table(rules, table, expected):
    expected = RuleSet(table=table, **expected) if isinstance(expected, dict) else expected
    assert rules.with_table(table) == expected


@given(strategies.rule_sets())
def test_any_rules_can_be_played_at_any_table(rules):
    assert rules.with_table(rules.table) == rules
    for table in Table:
        moved = rules.with_table(table)
        assert (moved.table, moved.top_trumps) == (table, rules.top_trumps)
        assert len(set(moved.deck) ^ set(rules.deck)) < 4
        assert spades.legal_moves(spades.deal(spades.new_game(moved), seed=1))
        for name, value in moved.to_dict().items():
            kept = value == rules.to_dict()[name] or name in ("table", "removed")
            if not kept:
                assert value == RuleSet().to_dict()[name]


@pytest.mark.parametrize(
    ("changes", "fields", "message"),
    [
        ({"target": "x"}, "target", "whole number"),
        ({"floor": 500}, "floor target", "below the target"),
        ({"table": "three_handed"}, "removed top_trumps table", "do not divide"),
        ({"table": "solo", "nil_pass": 1}, "nil_pass table", "needs partners"),
        ({"min_team_bid": 14, "cap_team_bid": True}, "min_team_bid cap_team_bid", "no legal bids"),
        ({"draw": "seen_discards"}, "draw table", "table of two"),
        ({"table": "two_handed", "removed": "2C 2D"}, "removed top_trumps table", "into quarters"),
        ({"table": "two_handed", "first_lead": "lowest_clubs"}, "first_lead table", "needs a club"),
        ({"hook_last_bid": True, "bidding": "suicide"}, "hook_last_bid bidding", "free bidding"),
        ({"hook_last_bid": True, "cap_team_bid": True}, "hook_last_bid cap_team_bid", "the cap"),
        (
            {"hook_last_bid": True, "removed": [c for c in RuleSet().deck if c.rank < 14]},
            "hook_last_bid removed",
            "two tricks",
        ),
        ({"target": None}, "max_hands target", "another end"),
        ({"min_team_bid": 14, "bidding": "suicide"}, "min_team_bid bidding", "no legal bids"),
        ({"min_team_bid": 27, "min_bid": 1}, "min_team_bid min_bid", "no legal bids"),
        *(
            ({"contract_values": value}, "contract_values", message)
            for value, message in [
                ([[11, 310, 110]], "like {'11'"),
                (dict.fromkeys(range(1, 999), (1, 1)), "like {'11'"),
                ({"14": [1, 1]}, "at most 13, not 14"),
                ({"blind 14": [1, 1]}, "at most 13, not blind 14"),
                *(({key: [1, 1]}, "from 1 up") for key in (0, "blind 0", "nil", True, "9" * 5000)),
                ({11: [1, 1], "11": [2, 2]}, "'11' once"),
                *(
                    ({6: row}, "two numbers")
                    for row in (5, [5], [5, 5, 5], [5, -1], [True, 5], "55")
                ),
            ]
        ),
    ],
)
def test_a_refusal_names_the_fields_at_fault(changes, fields, message):
    with pytest.raises(InvalidRulesError, match=message) as refused:
        RuleSet(**changes)
    assert refused.value.fields == tuple(fields.split())


def test_contract_values_leave_the_rules_immutable_and_hashable():
    given = {"Blind-13": [350, 350], 11: (310, 110), " 2": [0, 0]}
    rules = RuleSet(contract_values=given)
    given["Blind-13"][0] = 0
    written = {"2": [0, 0], "11": [310, 110], "blind 13": [350, 350]}
    assert list(rules.to_dict()["contract_values"].items()) == list(written.items())
    assert {rules, RuleSet(contract_values=written)} == {rules}
    assert {rules.contract_values} != {RuleSet().contract_values}
    assert repr(rules.contract_values).startswith("{'2': (0, 0), ")
    with pytest.raises(TypeError):
        rules.contract_values["11"] = 1, 1
    for data in rules.to_dict(), RuleSet().to_dict():
        data["contract_values"].clear(), data["removed"].append("2C")
    assert (rules.to_dict()["contract_values"], RuleSet().to_dict()["removed"]) == (written, [])
