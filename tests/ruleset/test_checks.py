"""Rules that cannot be played are refused."""

import pytest
from defaults import DEFAULTS

import spades
from spades import InvalidRulesError, RuleSet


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
