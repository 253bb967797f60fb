"""Reading a view back from plain data, which may be damaged."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import attrs

from spades._cards import Suit
from spades._errors import InvalidRecordError, InvalidRulesError
from spades._game.records import Phase, Trick
from spades._input import integer, quote
from spades._moves import BLIND_NIL, DISCARD, KEEP, LOOK
from spades._rulebook.ending import Ending
from spades._rulebook.hand_score import HandScore, TeamScore
from spades._rulebook.scoring import tally_team
from spades._ruleset import RuleSet
from spades._ruleset.fields import FIELDS
from spades._scoresheet.scoreboard import ScoreRow

_Reader: TypeAlias = Callable[[object, str], Any]
"""From a value, and its place in the view for an error to name, to what it stands for."""

# A server on release 0.2.0 sends none of these.
_IN_NEWER_VIEWS = {
    "offered": None,
    "discards": (),
    "blind_bids": (),
    "can_claim": False,
    "played": None,
}


def view_fields(data: Mapping[str, object]) -> dict[str, Any]:
    rules = _record(dict, rules=_rules)(data, "view")["rules"]
    seats, teams, numbers = rules.players, rules.teams, range(rules.tricks_per_hand + 1)
    seat, count = _one_of("a seat", range(seats)), _one_of("a count", range(len(rules.deck)))
    bid, card = _one_of("a bid", [*numbers, BLIND_NIL]), _one_of("a card in use", rules.deck)
    fields: dict[str, Any] = _record(
        dict,
        offered=_optional(card),
        discards=_list(card),
        blind_bids=_list(bid),
        can_claim=_switch,
        played=_optional(_list(card)),
        seat=_optional(seat),
        phase=_one_of("a phase", Phase),
        turn=_optional(seat),
        dealer=seat,
        leader=_optional(seat),
        hand_number=_number,
        step=_number,
        hand=_optional(_list(card)),
        hand_sizes=_list(count, seats),
        face_down=_list(_switch, seats),
        legal_moves=_list(
            _one_of("a move", [*numbers, BLIND_NIL, LOOK, KEEP, DISCARD, *rules.deck])
        ),
        bids=_list(_optional(bid), seats),
        bid_unseen=_list(_switch, seats),
        contracts=_list(_number, teams),
        passed=_list(card),
        received=_list(card),
        pass_counts=_list(count, seats),
        trick=_list(card),
        tricks=_list(_record(Trick, leader=seat, cards=_list(card, seats), winner=seat)),
        tricks_won=_list(count, seats),
        spades_broken=_switch,
        voids=_list(_list(_one_of("a suit", Suit)), seats),
        scores=_list(_number, teams),
        bags=_list(_number, teams),
        sets=_list(_number, teams),
        set_streaks=_list(_number, teams),
        rows=_list(_row(rules, bid, count)),
        winning_team=_optional(_one_of("a team", range(teams))),
        ending=_optional(_one_of("an ending", Ending)),
    )({**_IN_NEWER_VIEWS, **data}, "view")
    if fields["played"] is None:
        gone = {card for trick in fields["tricks"] for card in trick.cards}
        fields["played"] = rules._deck.cards_in(rules._deck.mask(gone))
    return fields | {"rules": rules, "voids": tuple(map(frozenset, fields["voids"]))}


def _rules(value: object, place: str) -> RuleSet:
    if not isinstance(value, Mapping):
        raise _refusal(place, "an object", value)
    try:
        return RuleSet.from_dict({name: value[name] for name in FIELDS if name in value})
    except InvalidRulesError as error:
        raise InvalidRecordError(f"The view's rules cannot be played. {error}") from None


def _row(rules: RuleSet, bid: _Reader, count: _Reader) -> _Reader:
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
        tricks=_list(_list(count, size), teams),
        blind=_list(_switch, teams),
        **dict.fromkeys(["points", "scores", "bags"], _list(_number, teams)),
    )


def _itemised(
    rules: RuleSet, bids: Any, tricks: Any, blind: bool, points: int, bags: int
) -> TeamScore:
    """Only the penalty depends on the bags carried in, and it is what the other items leave."""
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


def _list(entry: _Reader, length: int | None = None) -> _Reader:
    def read(value: object, place: str) -> object:
        if not isinstance(value, list | tuple) or length not in (None, len(value)):
            raise _refusal(place, "a list" if length is None else f"a list of {length}", value)
        return tuple([entry(each, f"{place}[{index}]") for index, each in enumerate(value)])

    return read


def _one_of(kind: str, choices: Iterable[object]) -> _Reader:
    known = {choice if isinstance(choice, int) else str(choice): choice for choice in choices}

    def read(value: object, place: str) -> object:
        key = value if isinstance(value, str) else integer(value)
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


def _switch(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise _refusal(place, "true or false", value)
    return value


def _refusal(place: str, wanted: str, value: object) -> InvalidRecordError:
    return InvalidRecordError(f"The {place} must be {wanted}, not {quote(value)}.")
