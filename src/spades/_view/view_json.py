"""A view as plain data: its types, writing it, and reading it back though it may be damaged."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias, cast

import attrs
from typing_extensions import TypedDict

from spades._cards import CardText, Suit
from spades._errors import InvalidRecordError, InvalidRulesError
from spades._game.records import Phase, Trick, TrickDict
from spades._input import LONGEST_LIST, integer, quote
from spades._json import items_to_json, to_json
from spades._moves import BLIND_NIL, DISCARD, KEEP, LOOK
from spades._rulebook.ending import Ending
from spades._rulebook.hand_score import HandScore, TeamScore, TeamScoreDict
from spades._rulebook.scoring import tally_team
from spades._ruleset import FIELDS, RuleSet
from spades._ruleset.choices import RulesDict
from spades._ruleset.reading import read_stored_rules
from spades._scoresheet.scoreboard import EndingText, ScoreRow

if TYPE_CHECKING:
    from spades._view.player_view import PlayerView

_Reader: TypeAlias = Callable[[object, str], Any]
"""A reader takes a value and its place in the view, which an error names, and gives its meaning."""
_BidText: TypeAlias = Annotated[str, "bid"]


class RowDict(TypedDict):
    """A :class:`ScoreRow` ready for JSON, without the itemised sum. Each list is by team."""

    hand_number: int
    bids: list[list[int | _BidText]]
    tricks: list[list[int]]
    blind: list[bool]
    points: list[int]
    scores: list[int]
    bags: list[int]


class ViewDict(TypedDict):
    """A :class:`PlayerView` ready for JSON."""

    seat: int | None
    rules: RulesDict
    teams: list[list[int]]
    phase: Literal["dealing", "drawing", "bidding", "passing", "playing", "over"]
    turn: int | None
    dealer: int
    leader: int | None
    hand_number: int
    step: int
    hand: list[CardText] | None
    hand_sizes: list[int]
    offered: CardText | None
    discards: list[CardText]
    face_down: list[bool]
    legal_moves: list[int | Annotated[str, "move"]]
    blind_bids: list[int | _BidText]
    can_claim: bool
    bids: list[int | _BidText | None]
    bid_unseen: list[bool]
    contracts: list[int]
    blind_contracts: list[bool]
    passed: list[CardText]
    received: list[CardText]
    pass_counts: list[int]
    trick: list[CardText]
    tricks: list[TrickDict]
    tricks_won: list[int]
    played: list[CardText]
    spades_broken: bool
    voids: list[list[Annotated[str, "suit"]]]
    scores: list[int]
    bags: list[int]
    sets: list[int]
    set_streaks: list[int]
    rows: list[RowDict]
    last_score: list[TeamScoreDict] | None
    winning_team: int | None
    ending: EndingText | None


def view_dict(view: "PlayerView") -> ViewDict:
    derived = {"teams": view.rules._team_seats, "blind_contracts": view.blind_contracts}
    data = items_to_json({**vars(view), **derived, "rows": ()})
    data["rows"] = [_row_dict(row) for row in view.rows]
    data["last_score"] = to_json(view.rows[-1].score.teams) if view.rows else None
    return cast(ViewDict, data)


def _row_dict(row: ScoreRow) -> RowDict:
    teams = row.score.teams
    return {
        "hand_number": row.hand_number,
        "bids": [to_json(team.bids) for team in teams],
        "tricks": [list(team.tricks) for team in teams],
        "blind": [team.blind for team in teams],
        "points": [team.points for team in teams],
        "scores": list(row.scores),
        "bags": [team.bags for team in teams],
    }


def read_view_fields(data: Mapping[str, object]) -> dict[str, Any]:
    """Read each field of a view alone. Whether they agree is left to the caller."""
    rules = _record(dict, rules=_rules)(data, "view")["rules"]
    seats, teams, numbers = rules.players, rules.teams, range(rules.tricks_per_hand + 1)
    seat, few = _one_of("a seat", range(seats)), _one_of("a count", range(len(rules.deck)))
    bid, card = _one_of("a bid", [*numbers, BLIND_NIL]), _one_of("a card in use", rules.deck)
    fields: dict[str, Any] = _record(
        dict,
        offered=_optional(card),
        discards=_list(card),
        blind_bids=_list(bid),
        can_claim=_switch,
        played=_list(card),
        seat=_optional(seat),
        phase=_one_of("a phase", Phase),
        turn=_optional(seat),
        dealer=seat,
        leader=_optional(seat),
        hand_number=_count,
        step=_count,
        hand=_optional(_list(card)),
        hand_sizes=_list(few, seats),
        face_down=_list(_switch, seats),
        legal_moves=_list(
            _one_of("a move", [*numbers, BLIND_NIL, LOOK, KEEP, DISCARD, *rules.deck])
        ),
        bids=_list(_optional(bid), seats),
        bid_unseen=_list(_switch, seats),
        contracts=_list(_number, teams),
        passed=_list(card),
        received=_list(card),
        pass_counts=_list(few, seats),
        trick=_list(card),
        tricks=_list(_record(Trick, leader=seat, cards=_list(card, seats), winner=seat)),
        tricks_won=_list(few, seats),
        spades_broken=_switch,
        voids=_list(_list(_one_of("a suit", Suit)), seats),
        scores=_list(_number, teams),
        bags=_list(_number, teams),
        sets=_list(_number, teams),
        set_streaks=_list(_number, teams),
        rows=_list(_row(rules, bid, few), most=sys.maxsize),
        winning_team=_optional(_one_of("a team", range(teams))),
        ending=_optional(_one_of("an ending", Ending)),
    )(data, "view")
    return fields | {"rules": rules, "voids": tuple(map(frozenset, fields["voids"]))}


def _rules(value: object, place: str) -> RuleSet:
    if not isinstance(value, Mapping):
        raise _refusal(place, "an object", value)
    try:
        return read_stored_rules({name: value[name] for name in FIELDS if name in value})
    except InvalidRulesError as error:
        raise InvalidRecordError(f"The view's rules cannot be played. {error}") from None


def _row(rules: RuleSet, bid: _Reader, few: _Reader) -> _Reader:
    teams, size = rules.teams, rules.players // rules.teams

    def team_bids(value: object, place: str) -> object:
        return _list(bid, size if value else 0)(value, place)  # A hand that bid itself has none.

    def row(hand_number: int, scores: tuple[int, ...], **by_team: Any) -> ScoreRow:
        each = [{key: column[team] for key, column in by_team.items()} for team in range(teams)]
        hand = HandScore(tuple([_itemised(rules, **team) for team in each]), rules._team_seats)
        return ScoreRow(hand_number, hand, (0,) * teams, scores)

    return _record(
        row,
        hand_number=_number,
        bids=_list(team_bids, teams),
        tricks=_list(_list(few, size), teams),
        blind=_list(_switch, teams),
        **dict.fromkeys(["points", "scores", "bags"], _list(_number, teams)),
    )


def _itemised(
    rules: RuleSet, bids: Any, tricks: Any, blind: bool, points: int, bags: int
) -> TeamScore:
    """Score a row's team again, to get back the items that JSON leaves out.

    The row does not say what bags were carried in. Only the penalty depends on them, so that is
    taken to be whatever the other items leave of the points.
    """
    score = tally_team(rules, bids, tricks, 0, blind, 0).itemised()
    penalty = points - (score.points - score.penalty_points)
    return attrs.evolve(score, bags=bags, penalty_points=penalty)


def _record(make: Callable[..., object], **readers: _Reader) -> _Reader:
    def read(value: object, place: str) -> object:
        if not isinstance(value, Mapping):
            raise _refusal(place, "an object", value)
        if missing := [key for key in readers if key not in value]:
            raise InvalidRecordError(f"The {place} must have the key {missing[0]!r}.")
        return make(**{key: each(value[key], f"{place}.{key}") for key, each in readers.items()})

    return read


def _list(entry: _Reader, length: int | None = None, most: int = LONGEST_LIST) -> _Reader:
    def read(value: object, place: str) -> object:
        if not isinstance(value, list | tuple) or length not in (None, len(value)):
            raise _refusal(place, "a list" if length is None else f"a list of {length}", value)
        if len(value) > most:
            raise InvalidRecordError(f"The {place} may have at most {most} entries.")
        return tuple([entry(each, f"{place}[{index}]") for index, each in enumerate(value)])

    return read


def _one_of(kind: str, choices: Iterable[object]) -> _Reader:
    known = {choice if isinstance(choice, int) else str(choice): choice for choice in choices}

    def read(value: object, place: str) -> object:
        key = value if type(value) is int or isinstance(value, str) else integer(value)
        if key is None or key not in known:
            raise _refusal(place, kind, value)
        return known[key]

    return read


def _optional(reader: _Reader) -> _Reader:
    return lambda value, place: None if value is None else reader(value, place)


def _number(value: object, place: str) -> int:
    if (number := integer(value)) is None:
        raise _refusal(place, "a whole number", value)
    return number


def _count(value: object, place: str) -> int:
    if (number := _number(value, place)) < 0:
        raise _refusal(place, "0 or more", value)
    return number


def _switch(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise _refusal(place, "true or false", value)
    return value


def _refusal(place: str, wanted: str, value: object) -> InvalidRecordError:
    return InvalidRecordError(f"The {place} must be {wanted}, not {quote(value)}.")
