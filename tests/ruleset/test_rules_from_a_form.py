"""Rules as a form sends them, and their problems as a form shows them."""

import json
import pickle
import re

import pytest
from defaults import DEFAULTS
from helpers import JSON_VALUES
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
from spades import RULE_FIELDS, InvalidRulesError, RuleSet, strategies
from spades._ruleset.reading import read_stored_rules


def refusal(data, read=RuleSet.from_dict):
    with pytest.raises(InvalidRulesError) as caught:
        read(data)
    return caught.value


def summary(data):
    return [(" ".join(each.fields), each.reason, each.limit) for each in refusal(data).problems]


@pytest.mark.parametrize(
    ("name", "texts", "value"),
    [
        ("target", ["300", " 300\n", "+300", "0300"], 300),
        ("floor", ["-150", "−150", "–150"], -150),
        ("floor", ["", " ", "off", "Off", "NO", "none"], None),
        ("nil_bonus", ["0"], 0),
        ("must_trump", ["true", "True", "on", " YES ", "1"], True),
        ("carry_bags", ["false", "OFF", "no", "0"], False),
        ("draw", ["off"], "off"),
        ("removed", [""], ()),
        ("first_lead", ["Dealer's left", " dealer's LEFT"], "left_of_dealer"),
        ("both_nil", ["One bet", "together"], "together"),
        ("contract_values", ["", "{}"], {}),
        ("contract_values", ['{"11": [310, 110]}'], {11: (310, 110)}),
        ("contract_values", [{"11": ["310", " 110"]}], {11: (310, 110)}),
    ],
)
def test_text_is_read_as_the_value_that_it_stands_for(name, texts, value):
    for text in texts:
        assert RuleSet.from_dict({name: text}) == RuleSet(**{name: value})


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("target", ["3 00", "1,000", "1.000", "1e3", "1_000", "on", "9" * 5000, True, 300.0]),
        ("min_bid", ["", "off", "no"]),
        ("must_trump", ["", "2", "maybe", 1, None]),
        ("bidding", ["", "off"]),
        ("contract_values", ["11", {"11": "310"}, {"11": ["x", "1"]}]),
        ("top_trumps", ["AS", "joker", [None]]),
        ("removed", ["BJ"]),
    ],
)
def test_what_is_of_the_wrong_kind(name, values):
    for value in values:
        assert summary({name: value}) == [(name, "wrong_kind", None)]


@given(strategies.rule_sets())
def test_any_rules_come_back_from_a_form(rules):
    def text(value):
        if isinstance(value, dict):
            return {key: list(map(str, row)) for key, row in value.items()}
        return " ".join(value) if isinstance(value, list) else "" if value is None else str(value)

    assert RuleSet.from_dict({name: text(each) for name, each in rules.to_dict().items()}) == rules


def test_every_value_that_is_wrong_in_itself_is_told_before_any_clash():
    data = {"taget": 1, "target": "0", "nil_pass": "5", "floor": "low", "table": "three_handed"}
    error = refusal(data)
    assert [problem.to_dict() for problem in error.problems] == [
        {"fields": [], "reason": "unknown", "limit": None, "message": "No rule is called 'taget'."},
        *(
            {"fields": [name], "reason": reason, "limit": limit, "message": message}
            for name, reason, limit, message in [
                ("target", "too_low", 1, "“Target” must be at least 1."),
                ("nil_pass", "too_high", 4, "“Pass for a Nil” must be at most 4."),
                ("floor", "wrong_kind", None, "“Losing score” must be a whole number, or off."),
            ]
        ),
    ]
    assert str(error) == (
        "No rule is called 'taget'. Did you mean target? target must be at least 1, not 0. "
        "nil_pass must be at most 4, not 5. floor must be a whole number or None, not 'low'."
    )
    assert pickle.loads(pickle.dumps(error)).problems == error.problems


def test_every_clash_is_told_once():
    data = {"table": "solo", "min_team_bid": 4, "both_blind_nil": "no", "target": ""}
    error = refusal(data | {"min_bid": 14, "nil_bonus": "off"})
    assert error.fields == ("min_team_bid", "table")
    assert [problem.message for problem in error.problems] == [
        "“Board” set to 4 needs partners: put it back to 0, or change “Players”.",
        "“Two Blind Nils” set to off needs partners: put it back to on, or change “Players”.",
        "With “Target” off, the match needs another end: give “Most hands” a number.",
        "“Lowest bid” must be at most 13.",
    ]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({"floor": 500}, [("floor target", "clash", 499)]),
        ({"base": "three-handed", "min_bid": 18}, [("min_bid", "too_high", 17)]),
        ({"contract_values": {14: [1, 1]}}, [("contract_values", "too_high", 13)]),
        ({"target": "9" * 30}, [("target", "too_high", 2**63 - 1)]),
        ({"floor": -(2**63)}, [("floor", "too_low", 1 - 2**63)]),
        ({"base": "x", "min_bid": -1}, [("", "unknown", None), ("min_bid", "too_low", 0)]),
        ({"target": 1, "Target": 2}, [("target", "clash", None)]),
        ("solo", [("", "wrong_kind", None)]),
        (dict.fromkeys(range(10**5)), [("", "unknown", None)] * 10),
    ],
)
def test_a_problem_has_its_fields_reason_and_limit(data, expected):
    assert summary(data) == expected


def form_values(field):
    """Give mostly values that are right in themselves, so that clashes are reached too."""
    cards = ["", "2C", "BJ LJ", "2C 2D", RuleSet().deck[:16], RuleSet().deck[:-1]]
    by_kind = {"bool": ["on", "off"], "cards": cards, "contracts": [{19: [1, 1]}]}
    return field.choices or by_kind.get(field.kind, ["1", "4", *["", "20"] * field.optional])


@settings(max_examples=300)
@given(st.randoms(use_true_random=True), JSON_VALUES.filter(lambda junk: "_" not in str(junk)))
def test_problems_are_worded_for_players(rng, junk):
    fields = rng.sample(list(RULE_FIELDS.values()), 12)
    data = {field.name: rng.choice(form_values(field)) for field in fields}
    if rng.random() < 0.2 and "=" not in str(junk):
        data[fields[0].name] = junk
    try:
        RuleSet.from_dict(data)
    except InvalidRulesError as error:
        problems, first = error.problems, error.fields
    else:
        return
    assert first == problems[0].fields
    for problem in problems:
        assert not re.search(r"None|[=_$]", problem.message)
        assert RULE_FIELDS[problem.fields[0]].label in problem.message


@given(strategies.rule_sets())
def test_stored_rules_come_back(rules):
    assert read_stored_rules(json.loads(json.dumps(rules.to_dict()))) == rules


@pytest.mark.parametrize(
    "damage",
    [
        {"floor": ""},
        {"floor": "off"},
        {"target": "500"},
        {"target": 500.0},
        {"bag_points": True},
        {"min_bid": False},
        {"carry_bags": 1},
        {"carry_bags": "true"},
        {"contract_values": ""},
    ],
)
def test_stored_rules_read_no_text_and_no_lookalike_of_a_default(damage):
    assert refusal(DEFAULTS | damage, read_stored_rules).fields == tuple(damage)


def test_stored_presets_come_back_but_no_lookalike_of_one():
    for preset in spades.PRESETS.values():
        assert read_stored_rules(preset.to_dict()) is preset
    assert refusal(spades.BICYCLE.to_dict() | {"min_bid": True}, read_stored_rules).fields == (
        "min_bid",
    )


def test_stored_rules_may_change_a_preset_back_to_a_default():
    rules = read_stored_rules({"base": "zipi-quick", "target": 500, "floor": "none"})
    assert rules == spades.ZIPI_CLASSIC.replace(floor=None)


def test_text_that_is_no_table_of_contracts_is_refused_with_an_example():
    for text in "11 310", "[" * 10**5, "5":
        (problem,) = refusal({"contract_values": text}).problems
        assert problem.message.endswith('like {"11": [310, 110]}.')


def test_no_label_stands_for_another_choice():
    for name, field in spades.RULE_FIELDS.items():
        for choice in field.choices:
            others = [each for each in field.choices if each is not choice]
            assert not any(choice.label.lower() in (each, each.label.lower()) for each in others), (
                name
            )
