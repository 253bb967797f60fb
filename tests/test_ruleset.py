import copy
import json
import pickle
from enum import EnumType
from typing import get_args, get_type_hints

import pytest
from helpers import JSON_VALUES, texts
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import BLIND_NIL, InvalidRulesError, RuleSet, Suit, strategies

DEFAULTS = {
    "target": 500,
    "floor": -200,
    "max_hands": None,
    "nil_bonus": 100,
    "blind_nil_bonus": 200,
    "blind_nil_threshold": 100,
    "failed_nil_tricks": "bags",
    "set_penalty": 10,
    "bag_points": 1,
    "bag_limit": 10,
    "bag_penalty": 100,
    "first_lead": "left_of_dealer",
    "spade_lead": "after_trump",
    "table": "partners",
    "top_trumps": [],
    "removed": [],
    "bidding": "free",
    "min_bid": 0,
    "min_team_bid": 0,
    "cap_team_bid": False,
    "both_nil": "separate",
    "nil_pass": 0,
    "blind_nil_pass": 0,
    "ten_bid_points": None,
    "ten_bid_penalty": None,
    "boston_points": None,
    "boston_wins": "never",
    "blind_bid_min": None,
    "double_blind_set": True,
    "bid_order": "clockwise",
    "min_table_bid": 0,
    "redeal": "never",
    "first_hand_bids_itself": False,
    "first_hand_min_tricks": 0,
    "set_limit": None,
    "set_streak_limit": None,
    "carry_bags": True,
    "trump_first_trick": True,
    "draw": "off",
    "contract_values": {},
    "set_by_shortfall": False,
    "hook_last_bid": False,
}
FROM_ONE = "target", "max_hands", "bag_limit", "blind_bid_min", "set_limit", "set_streak_limit"
LOWEST = {
    field: int(field in FROM_ONE)
    for field, value in DEFAULTS.items()
    if field != "floor" and (type(value) is int or value is None)
}
WITHIN_HAND = "blind_bid_min", "min_table_bid", "first_hand_min_tricks"
HIGH_CARDS = [card for card in RuleSet().deck if card.rank >= spades.Rank.JACK]
ABOVE_THREES = [card for card in RuleSet().deck if card.rank > spades.Rank.THREE]
BELOW_KINGS = [card for card in RuleSet().deck if card.rank < spades.Rank.KING]


def test_the_defaults():
    assert RuleSet().to_dict() == DEFAULTS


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


@pytest.mark.parametrize(("field", "lowest"), LOWEST.items())
def test_each_number_has_a_lowest_value(field, lowest):
    assert getattr(RuleSet(**{field: lowest}), field) == lowest
    for bad in lowest - 1, True, 1.0, "1", 10**5000:
        with pytest.raises(InvalidRulesError, match=f"^{field} must be"):
            RuleSet(**{field: bad})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"target": None}, "target=None needs .* give max_hands a number"),
        ({"bag_points": None}, "bag_points must be a whole number, not None"),
        ({"table": "solo", "bid_order": "by_team"}, "bid_order=.* needs partners"),
        ({"bidding": "whiz", "blind_bid_min": 6}, "blind_bid_min=.* needs free bidding"),
        (
            {"bidding": "suicide", "min_table_bid": 9},
            "min_table_bid=.* needs free .* leave it at 0",
        ),
        *(({field: 14}, f"{field} must be at most 13") for field in WITHIN_HAND),
        ({"removed": BELOW_KINGS, "redeal": "no_spades"}, "would let no deal stand"),
        ({"removed": HIGH_CARDS, "redeal": "no_spades_or_no_faces"}, "would let no deal stand"),
        ({"removed": ABOVE_THREES, "redeal": "no_spades_and_no_faces"}, "would let no deal stand"),
        ({"floor": "low"}, "floor must be a whole number or None, not 'low'"),
        ({"target": 2**63}, "not a number that large"),
        ({"floor": 500}, "floor must be below"),
        ({"cap_team_bid": 1}, "cap_team_bid must be true or false, not 1"),
        ({"table": "duo"}, "table must be one of 'partners', 'solo', .* not 'duo'"),
        ({"bidding": 3}, "bidding must be one of"),
        ({"both_nil": None}, "both_nil must be one of"),
        ({"first_lead": ""}, "first_lead must be one of"),
        ({"spade_lead": ""}, "spade_lead must be one of"),
        ({"failed_nil_tricks": ""}, "failed_nil_tricks must be one of"),
        ({"nil_pass": 5}, "nil_pass must be at most 4, not 5"),
        ({"blind_nil_pass": 3, "removed": BELOW_KINGS}, "blind_nil_pass must be at most 2"),
        ({"top_trumps": "BJ"}, "53 cards do not divide among 4 players: add 1 card to removed"),
        ({"table": "three_handed"}, "52 cards do not divide among 3"),
        ({"top_trumps": "AH"}, "top_trumps may list only jokers and deuces"),
        ({"top_trumps": "2S 2S"}, "top_trumps must list 2S once"),
        ({"top_trumps": {"2S", "2D"}}, "top_trumps must be in order"),
        ({"top_trumps": 5}, "top_trumps must list cards"),
        ({"removed": "2C 2C 3C 4C"}, "removed must list 2C once"),
        ({"removed": "1C"}, "removed must list cards"),
        ({"removed": "BJ"}, "removed may not list BJ"),
        ({"top_trumps": "2S", "removed": "2S"}, "both list 2S"),
        ({"removed": RuleSet().deck[:16]}, "without clubs"),
        ({"removed": RuleSet().deck}, "without clubs"),
        ({"table": "solo", "min_team_bid": 4}, "min_team_bid=.* needs partners"),
        ({"table": "solo", "cap_team_bid": True}, "cap_team_bid=.* needs partners"),
        ({"table": "solo", "both_nil": "together"}, "both_nil=.* needs partners"),
        ({"table": "solo", "nil_pass": 1}, "nil_pass=.* needs partners"),
        ({"table": "solo", "blind_nil_pass": 1}, "blind_nil_pass=.* needs partners"),
        ({"table": "solo", "bidding": "suicide"}, "'suicide' needs partners"),
        ({"bidding": "suicide", "nil_bonus": None}, "'suicide' needs Nil"),
        ({"bidding": "whiz", "nil_bonus": None}, "'whiz' needs Nil"),
        ({"bidding": "whiz", "min_bid": 1}, "min_bid=.* could leave"),
        ({"bidding": "mirror", "min_team_bid": 1}, "min_team_bid=.* could leave"),
        ({"bidding": "mirror", "cap_team_bid": True}, "cap_team_bid=.* could leave"),
        ({"bidding": "whiz", "both_nil": "forbidden"}, "both_nil='forbidden' could leave"),
        ({"min_bid": 14}, "min_bid must be at most 13"),
        ({"min_team_bid": 27}, "min_team_bid=27.* no legal bids in a hand of 13 tricks"),
        ({"min_team_bid": 14, "cap_team_bid": True}, "no legal bids"),
        ({"min_team_bid": 14, "bidding": "suicide"}, "no legal bids"),
        ({"min_bid": 7, "cap_team_bid": True, "nil_bonus": None}, "no legal bids"),
    ],
)
def test_unplayable_rules_are_refused(changes, message):
    with pytest.raises(InvalidRulesError, match=message) as refused:
        RuleSet(**changes)
    assert set(refused.value.fields) & set(changes)
    assert set(refused.value.fields) <= set(DEFAULTS)


@pytest.mark.parametrize(
    "changes",
    [{"floor": 499}, {"nil_pass": 4}, {"min_bid": 13}, {"min_team_bid": 26}, {"target": 2**63 - 1}],
)
def test_the_limits_themselves_are_playable(changes):
    assert RuleSet(**changes).to_dict() == DEFAULTS | changes


@given(strategies.rule_sets())
def test_rules_survive_json_pickle_and_copy(rules):
    copies = [
        RuleSet.from_dict(json.loads(json.dumps(rules.to_dict()))),
        pickle.loads(pickle.dumps(rules)),
        copy.deepcopy(rules),
    ]
    assert {rules, *copies} == {rules}
    assert {each.deck for each in copies} == {rules.deck}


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


def test_from_dict_can_start_from_any_rules():
    assert RuleSet.from_dict({"Target": 9}, base=spades.JJDD) == spades.JJDD.replace(target=9)
    assert RuleSet.from_dict({"base": "solo"}, base=spades.JJDD) == spades.SOLO


def test_a_misspelt_keyword_is_a_type_error_with_a_hint():
    with pytest.raises(TypeError, match="Did you mean target"):
        RuleSet(taget=3)
