"""Saves and pickles that past releases wrote still open."""

import json
import pickle

import pytest
from helpers import (
    RELEASED,
    released_save,
    texts,
    validator,
)

import spades
from spades import BLIND_NIL, InvalidRecordError, events

SCHEMA = validator("save")


def test_version_1_saves_open_whole():
    finished = released_save("v1-finished.json")
    assert (finished.rules, finished.winning_team) == (spades.ZIPI_QUICK, 0)
    assert [row.scores for row in finished.scoreboard.rows] == [(63, 40), (136, 0), (277, 162)]

    passing = released_save("v1-mid-pass.json")
    assert passing.rules == spades.JJDD.replace(nil_pass=1, blind_nil_pass=2)
    assert (passing.phase, passing.turn, passing.hand_number, passing.step) == ("passing", 0, 5, 9)
    assert (passing.bids, passing.scores, passing.bags) == (
        (5, 3, BLIND_NIL, 4),
        (-40, 215),
        (3, 9),
    )
    assert texts(passing.hands[0][-3:]) == "QS AS 2D"
    assert passing.sets == passing.set_streaks == (0, 0)

    three = released_save("v1-three-handed.json")
    assert (three.bids, three.tricks_won, texts(three.trick)) == ((5, 6, 0), (1, 0, 0), "2D")


def test_version_2_saves_open_whole():
    live = released_save("v2-live-rules.json")
    assert (live.rules.blind_bid_min, live.rules.min_table_bid, live.rules.target) == (6, 9, None)
    assert (live.hand_number, live.step, live.ending) == (3, 118, "resignation")
    assert [len(hand.bids) for hand in live.history] == [0, 4]
    assert (live.sets, live.set_streaks, live.history[1].score.teams[0].blind) == (
        (2, 1),
        (1, 0),
        True,
    )


def test_version_3_saves_open_whole():
    state = released_save("v3-two-handed-from-a-position.json")
    assert (state.phase, state.hand_number, state.step, state.turn) == ("drawing", 4, 167, 0)
    # South made a 5 that is worth 70, with a bag. North took its 7.
    assert (state.history[0].tricks_won, state.scores) == ((6, 7), (171, 110))
    assert list(map(texts, state.hands)) == ["4C", "3C 9C"]
    text = (RELEASED / "saves/v3-two-handed-from-a-position.json").read_text(encoding="utf-8")
    SCHEMA.validate(json.loads(spades.dumps(state)))
    for old, new, message in [
        ('"deal":null', '"deal":["AS","KS"]', "Hand 3: No deal is due"),
        ('"leader":0', '"leader":9', "cannot be started. The position's leader"),
        ('"leader":0', '"leader":0,"rules":{}', "may not have the field 'rules'"),
        ('"1:KC"', '"1:QC"', "Hand 3, move 2"),
    ]:
        with pytest.raises(InvalidRecordError, match=message):
            spades.loads(text.replace(old, new))


def test_a_version_3_save_that_called_broken_spades_unbroken_opens_with_them_broken():
    state = released_save("v3-unbroken-spades.json")
    assert (state.rules, state.spades_broken, texts(state.trick)) == (spades.BICYCLE, True, "4H")
    assert spades.loads(spades.dumps(state)) == state


def test_version_4_saves_open_whole():
    state = released_save("v4-undos-and-tricks.json")
    assert [past.step for past in spades.replay(state)] == [11, 14, 15]
    assert (texts(state.tricks[0].cards), texts(state.trick)) == ("AH 4H 3H 6H", "2C 4C")


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_pickles_of_the_first_release_open(protocol):
    assert pickle.loads((RELEASED / f"pickles/0.1.0-protocol-{protocol}.pickle").read_bytes()) == {
        "state": released_save("v1-mid-pass.json"),
        "rules": spades.JJDD.replace(nil_pass=1, floor=None),
        "cards": spades.parse_cards("AS TH 2C BJ"),
    }


def test_pickles_of_the_second_release_open():
    state = released_save("v2-live-rules.json")
    expected = state, state.rules, state.hands, state.history, state.scoreboard, state.phase
    assert pickle.loads((RELEASED / "pickles/0.2.0.pickle").read_bytes()) == expected


def test_pickles_of_the_third_release_open():
    state = released_save("v3-two-handed-from-a-position.json")
    told = events.since(state, spades.replay(state)[0].step, seat=0)
    expected = state, state.history, state.scoreboard, spades.view(state, 0), told
    assert pickle.loads((RELEASED / "pickles/0.3.0.pickle").read_bytes()) == expected


def test_a_save_that_began_below_a_positive_floor_opens():
    state = released_save("v1-positive-floor.json")
    assert (state.rules.floor, state.scores, state.winning_team) == (200, (-260, -260), None)
