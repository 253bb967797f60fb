"""Saving a match as JSON, and opening a save by replaying it, with every move checked."""

import copyreg
import json
import sys
from collections.abc import Callable, Collection
from functools import partial
from typing import Annotated, Any, Final, Literal

from typing_extensions import TypedDict

from spades._cards import JOKER_CARDS, STANDARD_CARDS, cards_text
from spades._errors import IllegalMoveError, InvalidRecordError, SpadesError
from spades._game.api import deal, from_position, resign, to_position
from spades._game.history import first_state, undos_made, with_undos_made
from spades._game.position import StartDict
from spades._game.referee import after_request, next_deal
from spades._game.state import GameState, cards_dealt, latest_first, moves_made, resigned_seat
from spades._input import figure, quote
from spades._moves import BLIND_NIL, DISCARD, KEEP, LOOK, Move
from spades._ruleset import FIELDS
from spades._ruleset.choices import RulesDict

FORMAT = "spades-game"
VERSION = 4
MAX_SAVE_SIZE: Final = 10_000_000
"""The most characters or bytes that :func:`loads` reads, unless it is told otherwise."""

_UPGRADE = "Upgrade spades-rules to open it."
_SEATS = {"0": 0, "1": 1, "2": 2, "3": 3}
_EVERY_MOVE = (*STANDARD_CARDS, *JOKER_CARDS, *range(19), BLIND_NIL, LOOK, KEEP, DISCARD)
# Looking up a move as the library writes it is much quicker than parsing it.
_MOVES: dict[str, tuple[int | None, Move | str]] = {
    f"{seat}:{move}": (seat, move) for seat in _SEATS.values() for move in _EVERY_MOVE
}
_STANDING = "dealer", "scores", "bags", "sets", "set_streaks", "hands_played"
_QUOTED = {move: f'"{entry}"' for entry, move in _MOVES.items()}
_VERSION_1_RULES = (
    *("target", "floor", "max_hands", "nil_bonus", "blind_nil_bonus", "blind_nil_threshold"),
    *("failed_nil_tricks", "set_penalty", "bag_points", "bag_limit", "bag_penalty", "first_lead"),
    *("spade_lead", "table", "top_trumps", "removed", "bidding", "min_bid", "min_team_bid"),
    *("cap_team_bid", "both_nil", "nil_pass", "blind_nil_pass", "ten_bid_points"),
)
_encode = json.JSONEncoder(separators=(",", ":")).encode


class HandDict(TypedDict):
    deal: list[Annotated[str, "cards"]] | None
    moves: list[Annotated[str, "seat:move"]]


class UndoDict(TypedDict):
    back_to: int
    step: int


class SaveDict(TypedDict):
    """A saved game of Spades."""

    format: Literal["spades-game"]
    version: Literal[4]
    rules: RulesDict
    start: StartDict
    resigned: int | None
    undos: list[UndoDict]
    hands: list[HandDict]


def dumps(state: GameState) -> str:
    """Save a match at any point, as JSON. A save holds every hand: never send one to a client.

    >>> state = deal(new_game())
    >>> loads(dumps(state)) == state
    True
    """
    *hands, first = latest_first(state)
    opening = first_state(first)
    start = to_position(opening, tricks=bool(opening.tricks))
    del start["rules"]
    # Each hand has a line of its own, so that people and diff tools can read the save.
    lines = [_hand_line(first, "null")] if opening.turn is not None else []
    for hand in reversed(hands):
        dealt = ",".join([f'"{cards_text(cards)}"' for cards in cards_dealt(hand)])
        lines.append(_hand_line(hand, f"[{dealt}]"))
    undos = [UndoDict(back_to=back_to, step=step) for back_to, step in undos_made(state)]
    return (
        f'{{"format":"{FORMAT}","version":{VERSION},\n'
        f'"rules":{_encode(state.rules.to_dict())},\n'
        f'"start":{_encode(start)},\n'
        f'"resigned":{_encode(resigned_seat(state))},\n'
        f'"undos":{_encode(undos)},\n'
        f'"hands":[{",".join(lines)}]}}\n'
    )


def _hand_line(state: GameState, dealt: str) -> str:
    """Write a HandDict as JSON. Cards and moves need no escaping, so they skip the encoder."""
    moves = ",".join(map(_QUOTED.__getitem__, moves_made(state)))
    return f'\n{{"deal":{dealt},"moves":[{moves}]}}'


def loads(text: str | bytes, *, max_size: int = MAX_SAVE_SIZE) -> GameState:
    """Restore a match by replaying its save, or raise :class:`InvalidRecordError`.

    Input longer than ``max_size`` characters or bytes is refused unread.
    """
    save = _fields(_parse(text, max_size), "The save", SaveDict.__annotations__)
    state = _start(save)
    for place, record in enumerate(_list(save["hands"], "The save's hands")):
        goes_on = not place and state.turn is not None  # The start has this hand's cards.
        number = next_deal(state)[1] + (state.turn is not None and not goes_on)
        try:
            state = _replay_record(state, record, f"Hand {number}", goes_on)
        except InvalidRecordError as error:
            error.hand_number = number
            raise
    state = with_undos_made(state, map(_read_undo, _list(save["undos"], "The save's undos")))
    try:
        return state if save["resigned"] is None else resign(state, seat=save["resigned"])
    except IllegalMoveError as error:
        raise InvalidRecordError(f"The save's resignation is refused. {error}") from None


def _start(save: dict[str, Any]) -> GameState:
    start = _fields(save["start"], "The save's start", _STANDING, StartDict.__annotations__)
    for name in save["rules"] if isinstance(save["rules"], dict) else ():
        if name not in FIELDS:
            raise InvalidRecordError(
                f"The save has the rule {quote(name)}, which this release does not know. {_UPGRADE}"
            )
    if None in [save["rules"], *map(start.get, _STANDING)]:
        raise InvalidRecordError("The save's rules, dealer and standing may not be null.")
    start.setdefault("step", 0)  # Before version 3 there was none.
    if save["version"] == 3 and start.get("spades_broken") is False:
        # Version 3 could say that spades were unbroken when the cards played had broken them.
        try:
            return from_position(save["rules"], **start)
        except SpadesError:
            start["spades_broken"] = True
    try:
        return from_position(save["rules"], **start)
    except SpadesError as error:
        raise InvalidRecordError(f"The save cannot be started. {error}") from None


def _read_undo(entry: object) -> tuple[int, int]:
    undo = _fields(entry, "An undo", UndoDict.__annotations__)
    back_to, step = figure(undo["back_to"]), figure(undo["step"])
    if back_to is None or step is None:
        raise InvalidRecordError("An undo's back_to and step must be whole numbers.")
    return back_to, step


def _from_version_1(data: object) -> dict[str, Any]:
    """Version 1 had no sets and no resignation, and spelled out each rule that it knew."""
    save = _fields(data, "The save", ("format", "version", "rules", "start", "hands"))
    _fields(save["rules"], "The save's rules", _VERSION_1_RULES)
    start = _fields(save["start"], "The save's start", ("dealer", "scores", "bags", "hands_played"))
    zeros = [0] * len(start["scores"]) if isinstance(start["scores"], list) else []
    return save | {"start": start | {"sets": zeros, "set_streaks": zeros}, "resigned": None}


def _parse(text: object, max_size: int) -> dict[str, Any]:
    """Read a save of any released version into the data of the present one."""
    if not isinstance(text, str | bytes | bytearray):
        raise InvalidRecordError(f"A save is text or bytes, not {quote(text)}.")
    if len(text) > max_size:
        raise InvalidRecordError(f"The save is larger than the size limit, {max_size:,}.")
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        raise InvalidRecordError(f"The save is not valid JSON: {error}.") from None
    except (ValueError, RecursionError):
        raise InvalidRecordError(
            "The save is not readable JSON: it has bad bytes, a huge number or deep nesting."
        ) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InvalidRecordError(f"This is not a saved game: its format is not {FORMAT!r}.")
    version = figure(data.get("version"))
    if version is None or version < 1:
        raise InvalidRecordError("The save has no valid version.")
    if version > VERSION:
        raise InvalidRecordError(
            f"The save is from a newer release: it has format version {version}, and this "
            f"release reads up to {VERSION}. {_UPGRADE}"
        )
    # Versions 2 and 3 need only the list of undos, and the one repair in _start.
    save = _from_version_1(data) if version == 1 else data
    return save if version == VERSION else {"undos": []} | save


def _fields(
    value: object, what: str, names: Collection[str], optional: Collection[str] = ()
) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidRecordError(f"{what} must be an object, not {quote(value)}.")
    if missing := [name for name in names if name not in value]:
        raise InvalidRecordError(f"{what} must have the field {missing[0]!r}.")
    if unknown := [name for name in value if name not in names and name not in optional]:
        raise InvalidRecordError(f"{what} may not have the field {quote(unknown[0])}.")
    return value


def _list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidRecordError(f"{what} must be a list, not {quote(value)}.")
    return value


def _replay_record(state: GameState, record: object, name: str, goes_on: bool) -> GameState:
    hand = _fields(record, name, HandDict.__annotations__)
    if not goes_on or hand["deal"] is not None:
        hands = _list(hand["deal"], f"{name}'s deal")
        try:
            state = deal(state, hands)
        except SpadesError as error:
            raise InvalidRecordError(f"{name}: {error}") from None
    for place, entry in enumerate(_list(hand["moves"], f"{name}'s moves"), start=1):
        seat, move = (type(entry) is str and _MOVES.get(entry)) or _read_entry(entry)
        try:
            state = after_request(state, move, seat, ..., None)
        except IllegalMoveError as refusal:
            raise _refused(name, place, entry, seat, refusal) from None
    return state


def _refused(
    name: str, place: int, entry: object, seat: int | None, refusal: IllegalMoveError
) -> InvalidRecordError:
    by = "" if seat is None else f" by seat {seat}"
    why = "A move is written seat:move, such as '2:AS'." if seat is None else refusal
    message = f"{name}, move {place} ({quote(entry)}){by} is refused, {refusal.reason}: {why}"
    return InvalidRecordError(message, move_number=place, seat=seat, reason=refusal.reason)


def _read_entry(entry: object) -> tuple[int | None, Move | str]:
    seat, _, move = (entry if isinstance(entry, str) else "").partition(":")
    return _SEATS.get(seat.strip()), move


def _pickle(state: GameState) -> tuple[Callable[[str], GameState], tuple[str]]:
    return _unpickle, (dumps(state),)


_unpickle = partial(loads, max_size=sys.maxsize)  # Pickles from 0.1.0 look for this name.

# A state links to every hand before it, too deep for pickle to walk. Its save is flat.
copyreg.pickle(GameState, _pickle)
