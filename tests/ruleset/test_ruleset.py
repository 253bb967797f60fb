"""A rule set as a value: its defaults, its presets and what it answers."""

import copy
import json
import pickle

import pytest
from defaults import DEFAULTS
from helpers import texts
from hypothesis import given

import spades
from spades import BLIND_NIL, InvalidRulesError, RuleSet, Suit, Table, strategies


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


def test_the_defaults():
    assert RuleSet().to_dict() == DEFAULTS


@pytest.mark.parametrize(
    ("name", "differences"),
    {
        "zipi-classic": "",
        "zipi-quick": "target=250",
        "spades-plus": "floor=None, blind_nil_threshold=0, failed_nil_tricks='ignored'",
        "kitchen-table": "floor=None, nil_bonus=50, blind_nil_bonus=None, bag_penalty=50",
        "pagat": "floor=None, blind_nil_pass=2",
        "bicycle": "floor=None, nil_bonus=None, blind_nil_bonus=None, set_penalty=0, "
        "spade_lead='after_any_spade', table='solo', min_bid=1",
        "jokers": "top_trumps=['BJ', 'LJ'], removed=['2C', '2D']",
        "jjdd": "top_trumps=['BJ', 'LJ', '2D', '2S'], removed=['2C', '2H'], min_team_bid=4, "
        "ten_bid_points=200",
        "solo": "table='solo'",
        "three-handed": "table='three_handed', removed=['2C']",
        "two-handed": "blind_nil_bonus=None, table='two_handed', draw='seen_discards'",
        "whiz": "bidding='whiz'",
        "mirror": "blind_nil_bonus=None, bidding='mirror'",
        "suicide": "blind_nil_bonus=None, bidding='suicide', min_team_bid=4",
        "tournament": "target=350, floor=None, nil_bonus=None, blind_nil_bonus=None, bag_points=0, "
        "bag_limit=None, top_trumps=['BJ', 'LJ', '2S'], removed=['2D', '2H'], min_team_bid=4, "
        "ten_bid_points=200, bid_order='by_team', set_limit=2",
    }.items(),
)
def test_the_presets(name, differences):
    constant = name.upper().replace("-", "_")
    assert repr(spades.PRESETS[name]) == f"RuleSet({differences})"
    assert RuleSet.named(constant) is getattr(spades, constant) is spades.PRESETS[name]


@given(strategies.rule_sets())
def test_rules_survive_json_pickle_and_copy(rules):
    copies = [
        RuleSet.from_dict(json.loads(json.dumps(rules.to_dict()))),
        pickle.loads(pickle.dumps(rules)),
        copy.deepcopy(rules),
    ]
    assert {rules, *copies} == {rules}
    assert {each.deck for each in copies} == {rules.deck}


def test_what_the_rules_answer():
    jjdd, three = spades.JJDD, spades.THREE_HANDED
    assert texts(jjdd.deck[-6:]) == "KS AS 2S 2D LJ BJ"
    assert [jjdd.suit_of(card) for card in ("2D", "3D", "2H")] == [Suit.SPADES, "D", "H"]
    assert (jjdd.players, jjdd.teams, jjdd.tricks_per_hand) == (4, 2, 13)
    assert (three.players, three.teams, three.tricks_per_hand) == (3, 3, 17)
    assert [jjdd.team_of(seat) for seat in range(4)] == [0, 1, 0, 1]
    assert [jjdd.partner_of(seat) for seat in range(4)] == [2, 3, 0, 1]
    assert (three.team_of(2), three.partner_of(0)) == (2, None)
    bids = 0, "nil", BLIND_NIL, "blind nil", 1, None
    assert [jjdd.is_nil(bid) for bid in bids] == [True] * 4 + [False] * 2
    assert not spades.BICYCLE.is_nil(0)
    passing = RuleSet(nil_pass=1, blind_nil_pass=2)
    assert [passing.pass_size(bid) for bid in bids] == [1, 1, 2, 2, 0, 0]
    assert RuleSet(removed="5H 2C 3D 4S") == RuleSet(removed=["2c", "3d", "5h", "4s"])


def test_rules_are_frozen_and_a_name_is_not_rules():
    for field in "target", "players":
        with pytest.raises(AttributeError):
            setattr(RuleSet(), field, 3)
    with pytest.raises(InvalidRulesError, match=r"not 'jjdd': RuleSet\.named"):
        spades.new_game("jjdd")


def test_a_misspelt_keyword_is_a_type_error_with_a_hint():
    with pytest.raises(TypeError, match="Did you mean target"):
        RuleSet(taget=3)
