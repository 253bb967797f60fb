"""Values from NumPy and pandas, and what the standard library does with ours."""

import copy
import inspect
import pickle
import re
import sqlite3
import typing
from collections import Counter

import fastapi
import numpy
import pandas
import pydantic
import pytest
from helpers import HANDS, position, texts

import spades
from spades import InvalidScoreError, RuleSet, events

WINNERS = pandas.Series([2] * 6 + [3] * 4 + [1] * 2 + [0])
NOT_IN_ORDER = [
    pandas.DataFrame([[420, 310]]),
    pandas.Series([310, 420], index=[1, 0]),
    pandas.Series({"them": 310, "us": 420}),
    {0: 420, 1: 310},
    {1: 310, 0: 420}.values(),
    {420: 0, 310: 1}.keys(),
    bytearray(b"12"),
    memoryview(b"12"),
    numpy.array(12),
]


@pytest.mark.parametrize("scores", NOT_IN_ORDER, ids=lambda value: type(value).__name__)
def test_figures_that_do_not_come_in_order_are_refused(scores):
    for call in spades.new_game, lambda **start: spades.score_match([], **start):
        with pytest.raises(InvalidScoreError, match=f"in a list, not .* {type(scores).__name__}"):
            call(scores=scores)
    with pytest.raises(InvalidScoreError, match="must be a list"):
        spades.score_match(scores)


def test_counts_are_not_taken_in_their_own_order():
    with pytest.raises(InvalidScoreError, match="Series, which goes by its own labels"):
        spades.score_hand([1, 2, 6, 4], WINNERS.value_counts())
    assert spades.score_hand([1, 2, 6, 4], WINNERS.value_counts().sort_index()).points == (70, 60)


def test_a_counters_values_are_not_taken_in_the_order_that_they_came():
    with pytest.raises(InvalidScoreError, match="dict_values, which has no order of its own"):
        spades.score_hand([5, 8], Counter([1] * 8 + [0] * 5).values())
    cards = {1: "2H", 0: "AH"}.values()
    assert texts(spades.legal_cards(cards, spades_broken=False)) == "2H AH"
    with pytest.raises(spades.InvalidDealError, match="must be in order"):
        spades.trick_winner(cards)


def test_what_comes_in_order_is_read():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    row = database.execute("SELECT 420, 310").fetchone()
    database.close()
    for scores in numpy.array([420, 310]), pandas.Series([420, 310]), row:
        assert spades.new_game(scores=scores).scores == (420, 310)
    cards = pandas.Series(["AS", "2H"], index=[7, 3])
    assert spades.parse_cards(cards) == spades.parse_cards("AS 2H")
    with pytest.raises(spades.InvalidDealError, match="list of 4 hands"):
        spades.deal(spades.new_game(), pandas.Series(HANDS, index=[3, 2, 1, 0]))


def test_numpy_integers_are_rules_and_seeds():
    rules = RuleSet(target=numpy.int64(300))
    assert (rules, type(rules.target)) == (RuleSet(target=300), int)
    game = spades.new_game()
    assert spades.deal(game, seed=numpy.uint8(7)) == spades.deal(game, seed=7)


def test_an_error_keeps_its_notes_and_its_rule_in_a_pickle():
    error = spades.check_move(position(moves="3 3 3 3"), "2S", seat=0)
    error.add_note("room 7")
    for again in pickle.loads(pickle.dumps(error)), copy.copy(error):
        assert (again.__notes__, again.rule) == (["room 7"], "spade_lead")


def test_every_public_signature_resolves():
    members = [getattr(spades, name) for name in spades.__all__]
    classes = [member for member in members if type(member) is not type(list[int])]
    methods = [each for owner in filter(inspect.isclass, classes) for each in vars(owner).values()]
    functions = [getattr(each, "__func__", each) for each in members + methods]
    hints = {
        each.__qualname__: typing.get_type_hints(each)
        for each in [*filter(inspect.isfunction, functions), *filter(inspect.isclass, classes)]
        if not each.__name__.startswith("_")
    }
    assert hints["parse_move"]["rules"] == RuleSet | None
    assert hints["RuleSet.named"]["return"] is RuleSet


def test_rules_work_with_copy_replace():
    assert type(spades.JJDD).__replace__(spades.JJDD, target=300) == spades.JJDD.replace(target=300)


def request_model():
    """Built during a test, since mutmut cannot see what runs at import."""

    class Request(pydantic.BaseModel):
        cards: list[spades.Card]
        rules: RuleSet = spades.ZIPI_CLASSIC

    return Request


def test_pydantic_validates_and_serialises_cards_and_rules():
    Request = request_model()
    for rules in "jjdd", {"base": "jjdd"}, spades.JJDD:
        request = Request(cards=["10h", spades.Card.parse("AS")], rules=rules)
        assert (texts(request.cards), request.rules) == ("TH AS", spades.JJDD)
    assert request.model_dump(mode="json") == {"cards": ["TH", "AS"], "rules": rules.to_dict()}
    assert Request.model_validate_json(request.model_dump_json()) == request
    for bad, message in ({"cards": [7]}, "as a card"), ({"rules": {"target": 0}}, "at least 1"):
        with pytest.raises(pydantic.ValidationError, match=message):
            Request(**{"cards": []} | bad)


@pytest.mark.filterwarnings("error")
def test_pydantic_leaves_the_other_members_of_a_union_alone():
    class Turn(pydantic.BaseModel):
        move: spades.Move
        cards: spades.Card | list[spades.Card]
        rules: RuleSet | int = 3

    ace = spades.Card.parse("AS")
    for move, written in (
        (4, 4),
        (ace, "AS"),
        (spades.BLIND_NIL, "blind nil"),
        (spades.KEEP, "keep"),
    ):
        for cards, listed in (ace, "AS"), ([ace], ["AS"]):
            turn = Turn(move=move, cards=cards)
            assert turn.model_dump(mode="json") == {"move": written, "cards": listed, "rules": 3}
            assert Turn.model_validate_json(turn.model_dump_json()) == turn


def test_pydantic_keeps_a_rule_that_is_turned_off():
    Request = request_model()
    request = Request(cards=[], rules=spades.TOURNAMENT)
    assert Request.model_validate(request.model_dump(exclude_none=True)) == request
    assert Request.model_validate_json(request.model_dump_json(exclude_none=True)) == request
    described = Request.model_json_schema(mode="serialization")
    assert "nil_bonus" in described["$defs"]["RulesDict"]["properties"]


def test_inspect_finds_the_source_of_what_is_public():
    for name in "Card", "RuleSet", "PlayerView", "Table", "TeamScore", "ViewDict", "score_hand":
        assert re.search(rf"^(class|def) {name}\b", inspect.getsource(getattr(spades, name)), re.M)
    assert "class Dealt" in inspect.getsource(events.Dealt)
    assert inspect.signature(RuleSet).parameters["target"].default == 500


def test_fastapi_documents_a_view_and_a_model():
    app, Request = fastapi.FastAPI(), request_model()

    @app.post("/")
    def answer(request: Request) -> spades.ViewDict: ...

    schemas = app.openapi()["components"]["schemas"]
    assert schemas["ViewDict"]["properties"]["phase"]["enum"] == list(spades.Phase)
    assert schemas["RulesDict"]["properties"]["table"]["enum"] == list(spades.Table)
    assert schemas["Request"]["properties"]["cards"]["items"]["anyOf"][0] == {"type": "string"}
    assert schemas["Request"]["properties"]["cards"]["items"]["anyOf"][1]["type"] == "object"
    assert {"type": "string"} in schemas["Request"]["properties"]["rules"]["anyOf"]
    data = spades.view(position(), 0).to_dict()
    assert pydantic.TypeAdapter(spades.ViewDict).validate_python(data) == data
