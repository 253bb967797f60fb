"""Saving a match, and refusing a damaged save."""

import copyreg
import json

import pytest
from helpers import (
    JSON_VALUES,
    RELEASED,
    finish_hand,
    play,
    position,
    released_save,
    validator,
)
from hypothesis import given, settings

import spades
from spades import BLIND_NIL, InvalidRecordError, Phase, strategies

SCHEMA = validator("save")
MID_PASS = (RELEASED / "saves/v1-mid-pass.json").read_text(encoding="utf-8")


def test_the_layout_is_one_hand_to_a_line():
    text = (RELEASED / "saves/v2-live-rules.json").read_text(encoding="utf-8")
    resigned, undos, *hands = spades.dumps(spades.loads(text)).split("\n")[3:]
    assert ([resigned, *hands], undos) == (text.split("\n")[3:], '"undos":[],')
    assert spades.dumps(released_save("v1-finished.json")).count("\n") == 6 + 3


def test_a_missing_rule_has_its_default_and_an_unknown_one_asks_for_an_upgrade():
    save = json.loads(spades.dumps(position(target=300, set_limit=2)))
    del save["rules"]["set_limit"]
    SCHEMA.validate(save)
    assert spades.loads(json.dumps(save)) == position(target=300)
    for name in "renege_penalty", "base":
        with pytest.raises(InvalidRecordError, match=f"the rule '{name}'.* Upgrade"):
            spades.loads(json.dumps(save | {"rules": {name: "solo"}}))
    assert not SCHEMA.is_valid(save | {"rules": {"target": 0}})
    assert not SCHEMA.is_valid(save | {"note": 0})


@given(
    strategies.states(
        strategies.rule_sets()
        .filter(lambda rules: rules.nil_bonus is not None)
        .map(lambda rules: rules.replace(blind_nil_bonus=200, blind_nil_threshold=0)),
        phase=Phase.BIDDING,
    )
)
def test_a_look_survives_saving(state):
    seat = state.turn
    looked = play(state, ["look"]) if state.face_down[seat] else state
    restored = spades.loads(spades.dumps(looked))
    assert not restored.face_down[seat]
    assert spades.check_move(restored, BLIND_NIL, seat=seat).reason == "blind_nil_not_allowed"


@pytest.mark.parametrize(
    "text",
    [
        MID_PASS.encode(),
        bytearray(MID_PASS.encode("utf-8-sig")),
        "\ufeff" + MID_PASS,
        MID_PASS.replace("\n", "\r\n\r\n"),
        MID_PASS.replace("2:AS", " 2 : as "),
    ],
    ids=range(5),
)
def test_a_save_as_editors_leave_it(text):
    assert spades.loads(text) == spades.loads(MID_PASS)


def test_an_illegal_move_is_named():
    with pytest.raises(InvalidRecordError) as caught:
        spades.loads(MID_PASS.replace("2:AS", "2:KS"))
    error = caught.value
    assert (error.hand_number, error.move_number, error.seat) == (5, 7, 2)
    assert error.reason is spades.Reason.CARD_NOT_HELD
    assert str(error) == (
        "Hand 5, move 7 ('2:KS') by seat 2 is refused, card_not_held: You do not hold that card."
    )


@pytest.mark.parametrize(
    ("old", "new", "message", "hand_number"),
    [
        ('"version":1', '"version":5', "newer release: it has format version 5", None),
        ('"version":1', '"version":0', "no valid version", None),
        ('"version":1', '"version":true', "no valid version", None),
        ('"version":1', '"version":' + "9" * 5000, "huge number", None),
        ('"version":1', '"version":' + "[" * 200_000, "deep nesting|not valid JSON", None),
        ('"version":1', '"version":1,"note":1', "^The save may not have the field 'note'", None),
        ('"version":1', '"version":', "not valid JSON: .* line 1", None),
        ("spades-game", "chess", "not a saved game", None),
        ('"target":500,', "", "^The save's rules must have the field 'target'", None),
        ('"target":500', '"target":0', "cannot be started. target must be", None),
        ('"dealer":1,', "", "^The save's start must have the field 'dealer'", None),
        ('"dealer":1', '"dealer":null', "may not be null", None),
        ("215", "515", "match is already over", None),
        ('"hands":[', '"hands":[3,', "^Hand 5 must be an object, not 3", 5),
        ("4C 5C", "4C 4C", "^Hand 5: 4C cannot be in two places", 5),
        ('"0:LJ"]', '"0:LJ"],"deal":null', "^Hand 5's deal must be a list, not None", 5),
        ('"0:LJ"]', '"0:LJ"],"moves":"x"', "^Hand 5's moves must be a list, not 'x'", 5),
        ('"0:LJ"]}]', '"0:LJ"]}],"hands":{}', "^The save's hands must be a list", None),
        ('"0:LJ"]}', '"0:LJ"]},{"deal":[],"moves":[]}', "^Hand 6: No deal is due", 6),
        (
            '"0:look"',
            '"look"',
            r"move 1 \('look'\) is refused, malformed: A move is written seat:move",
            5,
        ),
        ('"0:look"', "0", r"move 1 \(0\) is refused", 5),
        ('"3:4"', '"3:x:look"', "malformed: Cannot read 'x:look'", 5),
        ('"3:4"', '"1:4"', "not_your_turn", 5),
    ],
    ids=lambda value: "".join(filter(str.isalnum, str(value)))[:20],
)
def test_damage_is_named(old, new, message, hand_number):
    with pytest.raises(InvalidRecordError, match=message) as error:
        spades.loads(MID_PASS.replace(old, new))
    assert error.value.hand_number == hand_number


@pytest.mark.parametrize(
    ("text", "message"),
    [(5, "text or bytes, not 5"), (b"\xff", "bad bytes"), ("[]", "not a saved")],
)
def test_what_is_not_a_save(text, message):
    with pytest.raises(InvalidRecordError, match=message):
        spades.loads(text)


def test_a_large_save_is_refused_unless_the_caller_raises_the_limit():
    assert spades.loads(MID_PASS.ljust(10_000_000)).step == 9
    large = MID_PASS.ljust(10_000_001)
    with pytest.raises(InvalidRecordError, match="size limit, 10,000,000"):
        spades.loads(large)
    assert spades.loads(large, max_size=len(large)).step == 9


def test_the_size_limit_does_not_stop_a_pickle():
    restore, (text,) = copyreg.dispatch_table[spades.GameState](position())
    assert restore(text.ljust(10_000_001)) == position()


def test_every_truncation_is_refused():
    for length in range(len(MID_PASS.rstrip())):
        with pytest.raises(InvalidRecordError):
            spades.loads(MID_PASS[:length])


@pytest.mark.parametrize("text", [MID_PASS, spades.dumps(spades.loads(MID_PASS))], ids=[1, 2])
@settings(max_examples=25)
@given(JSON_VALUES)
def test_any_value_in_any_place_gives_a_reachable_state_or_the_record_error(text, value):
    save = json.loads(text)
    parents = [save]
    for parent in parents:
        for key in list(parent) if isinstance(parent, dict) else range(len(parent)):
            original, parent[key] = parent[key], value
            try:
                state = spades.loads(json.dumps(save))
            except InvalidRecordError:
                pass
            else:
                assert spades.replay(state)[-1] == state
            parent[key] = original
            parents += [original] if isinstance(original, dict | list) else []


def test_a_fault_after_a_hand_thrown_in_is_in_the_hand_of_the_same_number():
    state = play(spades.deal(position(moves="1 1 1 1", min_table_bid=5)), "7")
    with pytest.raises(InvalidRecordError, match="Hand 1, move 1"):
        spades.loads(spades.dumps(state).replace('"0:7"', '"0:14"'))


@pytest.mark.parametrize("rules", [{}, {"first_lead": "lowest_clubs", "trump_first_trick": False}])
def test_each_move_of_a_whole_hand_is_checked(rules):
    """Each entry in turn gets the wrong seat, a joker, or another of the cards played after it."""
    state = finish_hand(position(**rules))
    save, states = json.loads(spades.dumps(state)), spades.replay(state)[1:]
    entries = save["hands"][0]["moves"]
    for place, entry in enumerate(entries):
        seat = int(entry[0])
        tries = [((seat + 1) % 4, entry[2:]), *((seat, later[2:]) for later in entries[place:])]
        for by, move in *tries, (seat, "BJ"):
            if refusal := spades.check_move(states[place], move, seat=by):
                save["hands"][0]["moves"] = [
                    *entries[:place],
                    f"{by}:{move}",
                    *entries[place + 1 :],
                ]
                with pytest.raises(InvalidRecordError) as error:
                    spades.loads(json.dumps(save))
                assert (error.value.move_number, error.value.reason) == (place + 1, refusal.reason)
    save["hands"][0]["moves"] = [*entries, entries[-1]]
    with pytest.raises(InvalidRecordError, match="move 57"):
        spades.loads(json.dumps(save))
