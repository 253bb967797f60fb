"""The itemised sum and the score sheet, as data for other programs."""

import csv
import io
import json
import pickle
from functools import partial
from itertools import zip_longest

import pytest
import reference
from helpers import play
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import PlayerView, RuleSet, ScoreItem, TeamScore, score_match, score_team, strategies

NAMES = ["Ann", "Bo", "Cy", "Di"]
UNBID = RuleSet(first_hand_bids_itself=True)


@pytest.mark.parametrize(
    ("score", "items"),
    [
        (score_team(6, 5), [("contract", -60, 6, False)]),
        (
            score_team([5, "nil"], [6, 2], bags=8),
            [
                ("contract", 50, 5, True),
                ("nil", -100, 2, False, 1),
                ("bags", 3, 3),
                ("bag_penalty", -100, 3),
            ],
        ),
        (
            score_team(["nil", "nil"], [0, 1]),
            [("nil", 100, 0, True, 0), ("nil", -100, 1, False, 1), ("bags", 1, 1)],
        ),
        (
            score_team(["blind nil", "nil"], [0, 1], rules=RuleSet(both_nil="together")),
            [("blind_nil", -200, 0, False, 0), ("nil", -100, 1, False, 1)],
        ),
        (score_team([0, 4], [0, 4], rules=RuleSet(nil_bonus=None)), [("contract", 40, 4, True)]),
        (score_team(None, 7, docked=3, rules=UNBID), [("tricks", 40, 4)]),
        (score_team(None, 2, docked=3, rules=UNBID), [("tricks", 0, 0)]),
    ],
)
def test_the_items_are_the_lines_of_the_sum(score, items):
    keys = "kind", "points", "count", "made", "player"
    assert score.items == tuple(ScoreItem(*item) for item in items)
    assert score.to_dict()["items"] == [dict(zip_longest(keys, item)) for item in items]
    assert [item.to_dict() for item in score.items] == score.to_dict()["items"]
    assert pickle.loads(pickle.dumps(score)).items == score.items


def test_an_item_prints_its_english_words():
    score = score_team("blind 6", 7, bags=9, rules=RuleSet(blind_bid_min=6))
    assert list(map(str, score.items)) == ["Blind 6 made", "1 bag", "Bag penalty"]


def test_the_text_has_a_line_for_each_nil():
    assert str(score_team(["blind nil", "nil"], [0, 1])).splitlines()[1:3] == [
        "  Blind Nil made              +200",
        "  Nil failed                  -100",
    ]


@pytest.mark.parametrize(("bids", "points"), [([0, 5], [50, 100]), ([0, 0], [100, 100])])
def test_a_pickle_from_before_there_were_items_has_them(bids, points):
    score = score_team(bids, [0, bids[1]])
    released = {name: value for name, value in vars(score).items() if name[0] != "_"}
    opened = partial(TeamScore, **released)()  # Which is what such a pickle holds.
    assert opened == score
    assert [item.points for item in opened.items] == points


@given(strategies.rule_sets(), st.randoms(use_true_random=True))
def test_items_add_up_to_the_points_and_views_keep_them(rules, rng):
    rules = rules.replace(min_table_bid=0, blind_nil_threshold=0)
    bags = [rng.randrange(rules.bag_limit or 9) for _ in range(rules.teams)]
    state = spades.deal(spades.new_game(rules, bags=bags), seed=rng.getrandbits(32))
    while state.turn is not None:
        state = play(state, [rng.choice(spades.legal_moves(state)[: rng.choice([3, 20])])])
    seen = PlayerView.from_dict(json.loads(json.dumps(spades.view(state, 0).to_dict())))
    for team, score in enumerate(state.history[0].score.teams):
        bids, tricks = state.bids[team :: rules.teams], state.tricks_won[team :: rules.teams]
        figures = rules.tricks_per_hand, bids, tricks, bags[team], score.blind
        points, _, _ = reference.team_score(rules.to_dict(), *figures)
        assert sum(item.points for item in score.items) == points
        nils = [item for item in score.items if item.player is not None]
        assert [bids[item.player] for item in nils] == list(filter(rules.is_nil, bids))
        for item in nils:
            assert item.points == getattr(rules, f"{item.kind}_bonus") * (1 if item.made else -1)
        assert seen.rows[0].score.teams[team].items == score.items


def columns(records, names):
    return [tuple(record[name] for name in names.split()) for record in records]


def test_records_go_into_a_csv_file():
    hands = [(["blind nil", 3, 5, "nil"], [0, 4, 7, 2], [0, -20], [1, 0])]
    records = score_match(hands, scores=[0, 100], bags=[0, 4], hands_played=2).records(NAMES)
    writer = csv.DictWriter(file := io.StringIO(), records[0])
    writer.writeheader()
    writer.writerows(records)
    assert file.getvalue().splitlines() == [
        "hand,team,seat,name,bid,tricks,nil,blind,"
        "contract,made,docked,adjustment,new_bags,points,score,bags",
        "3,0,0,Ann,0,0,made,True,5,True,1,0,1,251,251,1",
        "3,1,1,Bo,3,4,,False,3,True,0,-20,3,-67,13,7",
        "3,0,2,Cy,5,7,,False,5,True,1,0,1,251,251,1",
        "3,1,3,Di,0,2,failed,False,3,True,0,-20,3,-67,13,7",
    ]


@pytest.mark.parametrize(("bid", "took"), [(6, 7), ([2, 4], 7), (6, [3, 4])])
def test_a_team_known_only_by_its_totals_has_one_record(bid, took):
    records = score_match([([bid, [1, 5]], [took, [2, 4]])]).records(names=NAMES)
    assert columns(records, "team seat name bid tricks") == [
        (0, None, "Ann & Cy", 6, 7),
        (1, 1, "Bo", 1, 2),
        (1, 3, "Di", 5, 4),
    ]


def test_names_may_be_the_teams_or_left_out():
    board = score_match([([3, 3, 3, 3], [3, 3, 3, 4])])
    assert [record["name"] for record in board.records(["Us", "Them"])] == ["Us", "Them"] * 2
    assert [record["name"] for record in board.records()] == [None] * 4
    with pytest.raises(spades.SpadesError, match="2 or 4 names"):
        board.records(NAMES[:3])


def test_a_hand_that_bids_itself_has_no_bid():
    records = score_match([(None, [[3, 4], 6])], rules=UNBID).records()
    assert columns(records, "seat bid tricks nil") == [
        (0, None, 3, None),
        (None, None, 6, None),
        (2, None, 4, None),
    ]


def test_a_nil_goes_by_its_own_tricks_and_blind_marks_a_blind_contract():
    rules = RuleSet(both_nil="together", blind_bid_min=6, blind_nil_threshold=0)
    board = score_match([(["nil", "blind 3", "nil", "blind 4"], [0, 6, 1, 6])], rules=rules)
    assert columns(board.records(), "nil blind") == [
        ("made", False),
        (None, True),
        ("failed", False),
        (None, True),
    ]


def test_without_partners_or_nil_each_seat_has_a_plain_bid():
    board = score_match([([0, 3, 4, 5], [1, 3, 4, 5])], rules=spades.SOLO.replace(nil_bonus=None))
    assert columns(board.records(), "team seat bid nil")[:2] == [(0, 0, 0, None), (1, 1, 3, None)]
