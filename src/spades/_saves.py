"""Saving a match as JSON, and replaying a save."""

import copyreg
import json
import sys
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, Final

from spades._errors import IllegalMoveError, InvalidRecordError, SpadesError
from spades._game.api import apply_move, deal
from spades._game.state import GameState, latest_first, transcript
from spades._game.steps import before_first_deal
from spades._input import figure, quote
from spades._ruleset import RuleSet
from spades._ruleset.fields import FIELDS
from spades._ruleset.reading import read_dealer
from spades._scoresheet.figures import check_not_over, read_standing

FORMAT = "spades-game"
VERSION = 1
MAX_SAVE_SIZE: Final = 10_000_000
"""The most characters or bytes that :func:`loads` reads, unless it is told otherwise."""

_SEATS = {"0": 0, "1": 1, "2": 2, "3": 3}
_encode = json.JSONEncoder(separators=(",", ":")).encode


def dumps(state: GameState) -> str:
    """Save a match at any point, as JSON. A save holds every hand: never send one to a client.

    >>> state = deal(new_game())
    >>> loads(dumps(state)) == state
    True
    """
    *hands, first = latest_first(state)
    start = {
        "dealer": first.dealer,
        "scores": first.scores,
        "bags": first.bags,
        "hands_played": first.hand_number,
    }
    # One hand to a line, so that people and diff tools can read it.
    lines = ",".join("\n" + _encode(_hand_record(hand)) for hand in reversed(hands))
    return (
        f'{{"format":"{FORMAT}","version":{VERSION},\n'
        f'"rules":{_encode(state.rules.to_dict())},\n'
        f'"start":{_encode(start)},\n'
        f'"hands":[{lines}]}}\n'
    )


def _hand_record(state: GameState) -> dict[str, list[str]]:
    dealt, moves = transcript(state)
    return {
        "deal": [" ".join(map(str, cards)) for cards in dealt],
        "moves": [f"{seat}:{move}" for seat, move in moves],
    }


def loads(text: str | bytes, *, max_size: int = MAX_SAVE_SIZE) -> GameState:
    """Restore a match by replaying its save, or raise :class:`InvalidRecordError`.

    Input longer than ``max_size`` characters or bytes is refused unread.
    """
    save = _fields(_parse(text, max_size), "The save", _SAVE_FIELDS)
    rules = _fields(save["rules"], "The save's rules", FIELDS)
    start = _fields(save["start"], "The save's start", ("dealer", "scores", "bags", "hands_played"))
    if None in start.values():
        raise InvalidRecordError("The save's start may not hold null.")
    try:
        state = _start(RuleSet.from_dict(rules), **start)
    except SpadesError as error:
        raise InvalidRecordError(f"The save cannot be started. {error}") from None
    for record in _list(save["hands"], "The save's hands"):
        try:
            state = _replay_record(state, record)
        except InvalidRecordError as error:
            error.hand_number = state.hand_number + 1
            raise
    return state


def _start(rules: RuleSet, dealer: object, **figures: object) -> GameState:
    # Unlike new_game, this takes a start at or below a positive floor, as 0.1.0 saved those.
    standing = read_standing(rules, **figures)
    check_not_over(rules, standing)
    return before_first_deal(rules, read_dealer(rules, dealer), standing)


_SAVE_FIELDS = ("format", "version", "rules", "start", "hands")


def _parse(text: object, max_size: int) -> object:
    """The JSON data of a save in a version that this release reads."""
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
            f"release reads up to {VERSION}. Upgrade spades-rules to open it."
        )
    return data


def _fields(value: object, what: str, names: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidRecordError(f"{what} must be an object, not {quote(value)}.")
    if missing := [name for name in names if name not in value]:
        raise InvalidRecordError(f"{what} must have the field {missing[0]!r}.")
    if unknown := [name for name in value if name not in names]:
        raise InvalidRecordError(f"{what} may not have the field {quote(unknown[0])}.")
    return value


def _list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidRecordError(f"{what} must be a list, not {quote(value)}.")
    return value


def _replay_record(state: GameState, record: object) -> GameState:
    name = f"Hand {state.hand_number + 1}"
    hand = _fields(record, name, ("deal", "moves"))
    hands = _list(hand["deal"], f"{name}'s deal")
    try:
        state = deal(state, hands)
    except SpadesError as error:
        raise InvalidRecordError(f"{name}: {error}") from None
    for place, entry in enumerate(_list(hand["moves"], f"{name}'s moves"), start=1):
        seat_text, _, move = (entry if isinstance(entry, str) else "").partition(":")
        seat = _SEATS.get(seat_text.strip())
        try:
            state = apply_move(state, move, seat=seat)
        except IllegalMoveError as error:
            by = "" if seat is None else f" by seat {seat}"
            why = "A move is written seat:move, such as '2:AS'." if seat is None else error
            message = f"{name}, move {place} ({quote(entry)}){by} is refused, {error.reason}: {why}"
            raise InvalidRecordError(
                message, move_number=place, seat=seat, reason=error.reason
            ) from None
    return state


def _pickle(state: GameState) -> tuple[Callable[[str], GameState], tuple[str]]:
    return _unpickle, (dumps(state),)


_unpickle = partial(loads, max_size=sys.maxsize)  # Pickles from 0.1.0 look for this name.

# A state links to every hand before it, too deep for pickle to walk. Its save is flat.
copyreg.pickle(GameState, _pickle)
