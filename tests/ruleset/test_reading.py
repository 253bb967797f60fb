"""Reading rules as people write them."""

import pytest
from defaults import DEFAULTS
from helpers import JSON_VALUES
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import InvalidRulesError, RuleSet


def test_from_dict_reads_rules_as_people_write_them():
    data = {"Base": "Zipi Quick", "floor": "None", "nil-bonus": 75, "first_lead": "Two of Clubs"}
    expected = RuleSet(target=250, floor=None, nil_bonus=75, first_lead="two_of_clubs")
    assert RuleSet.from_dict(data) == expected


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"nil_bonsu": 1}, r"No rule is called 'nil_bonsu'. Did you mean nil_bonus\?"),
        ({"bags": 1}, "mean bag_points or bag_limit or bag_penalty"),
        ({"b": 1}, r"mean base or blind_nil_bonus or blind_nil_threshold\?"),
        ({"zzz": 1}, r"No rule is called 'zzz'. Did you mean \w"),
        ({"base": 3}, "No preset is called 3"),
        (
            {"base": "spade-plus"},
            "No preset is called 'spade-plus'. Try zipi-classic, zipi-quick, ",
        ),
        ({3: 1}, "No rule is called 3. Did you mean base or"),
        ({"target": 1, "Target": 2}, "target is given twice"),
        ({"min_bid": "none"}, "not 'none'"),
        ([], "table of fields, not a value of type list"),
    ],
)
def test_from_dict_names_the_fault(data, message):
    with pytest.raises(InvalidRulesError, match=message):
        RuleSet.from_dict(data)


@given(st.sampled_from([*DEFAULTS, "base"]), JSON_VALUES)
def test_from_dict_gives_playable_rules_or_its_own_error(field, value):
    try:
        rules = RuleSet.from_dict({field: value})
    except InvalidRulesError:
        return
    assert spades.legal_moves(spades.deal(spades.new_game(rules), seed=1))


def test_from_dict_can_start_from_any_rules():
    assert RuleSet.from_dict({"Target": 9}, base=spades.JJDD) == spades.JJDD.replace(target=9)
    assert RuleSet.from_dict({"base": "solo"}, base=spades.JJDD) == spades.SOLO


def test_a_presets_name_is_no_rule_set():
    with pytest.raises(spades.InvalidRulesError, match="must be a RuleSet"):
        spades.RuleSet.from_dict({"target": 300}, base="whiz")
    with pytest.raises(spades.InvalidRulesError, match="must be a RuleSet"):
        spades.parse_move("4", rules="whiz")
