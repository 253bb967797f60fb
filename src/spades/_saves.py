"""Saving a match as JSON, and replaying a save."""

import copyreg
import json
import sys
from collections.abc import Callable, Collection
from functools import partial
from typing import Annotated, Any, Final, Literal

from typing_extensions import TypedDict

from spades._cards import JOKER_CARDS, STANDARD_CARDS, cards_text
from spades._errors import IllegalMoveError, InvalidRecordError, SpadesError
from spades._game.api import deal, resign
from spades._game.inquiries import resigned_seat
from spades._game.replaying import apply_moves
from spades._game.state import GameState, latest_first, transcript
from spades._game.steps import before_first_deal, next_hand
from spades._input import figure, quote
from spades._moves import BLIND_NIL, LOOK, Move
from spades._rulebook.ending import outcome_at
from spades._ruleset import RuleSet
from spades._ruleset.fields import FIELDS
from spades._ruleset.reading import read_dealer
from spades._ruleset.typed_dicts import RulesDict
from spades._scoresheet.figures import check_not_over, read_standing

FORMAT = "spades-game"
VERSION = 2
MAX_SAVE_SIZE: Final = 10_000_000
"""The most characters or bytes that :func:`loads` reads, unless it is told otherwise."""

_UPGRADE = "Upgrade spades-rules to open it."
_SEATS = {"0": 0, "1": 1, "2": 2, "3": 3}
_EVERY_MOVE = (*STANDARD_CARDS, *JOKER_CARDS, *range(19), BLIND_NIL, LOOK)
_MOVES: dict[str, tuple[int | None, Move | str]] = {
    f"{seat}:{move}": (seat, move) for seat in _SEATS.values() for move in _EVERY_MOVE
}
_QUOTED = {move: f'"{entry}"' for entry, move in _MOVES.items()}
_encode = json.JSONEncoder(separators=(",", ":")).encode


class StartDict(TypedDict):
    dealer: int
    scores: list[int]
    bags: list[int]
    sets: list[int]
    set_streaks: list[int]
    hands_played: int


class HandDict(TypedDict):
    deal: list[Annotated[str, "cards"]]
    moves: list[Annotated[str, "seat:move"]]


class SaveDict(TypedDict):
    """A saved game of Spades."""

    format: Literal["spades-game"]
    version: Literal[2]
    rules: RulesDict
    start: StartDict
    resigned: int | None
    hands: list[HandDict]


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
        "sets": first.sets,
        "set_streaks": first.set_streaks,
        "hands_played": first.hand_number,
    }
    # One hand to a line, so that people and diff tools can read it.
    lines = ",".join(map(_hand_line, reversed(hands)))
    return (
        f'{{"format":"{FORMAT}","version":{VERSION},\n'
        f'"rules":{_encode(state.rules.to_dict())},\n'
        f'"start":{_encode(start)},\n'
        f'"resigned":{_encode(resigned_seat(state))},\n'
        f'"hands":[{lines}]}}\n'
    )


def _hand_line(state: GameState) -> str:
    """A HandDict as JSON. Cards and moves need no escaping."""
    dealt, moves = transcript(state)
    hands = ",".join([f'"{cards_text(cards)}"' for cards in dealt])
    return f'\n{{"deal":[{hands}],"moves":[{",".join(map(_QUOTED.__getitem__, moves))}]}}'


def loads(text: str | bytes, *, max_size: int = MAX_SAVE_SIZE) -> GameState:
    """Restore a match by replaying its save, or raise :class:`InvalidRecordError`.

    Input longer than ``max_size`` characters or bytes is refused unread.
    """
    save = _fields(_parse(text, max_size), "The save", SaveDict.__annotations__)
    start = _fields(save["start"], "The save's start", StartDict.__annotations__)
    for name in save["rules"] if isinstance(save["rules"], dict) else ():
        if name not in FIELDS:
            raise InvalidRecordError(
                f"The save has the rule {quote(name)}, which this release does not know. {_UPGRADE}"
            )
    if None in start.values():
        raise InvalidRecordError("The save's start may not hold null.")
    try:
        state = _start(RuleSet.from_dict(save["rules"]), **start)
    except SpadesError as error:
        raise InvalidRecordError(f"The save cannot be started. {error}") from None
    for record in _list(save["hands"], "The save's hands"):
        number = next_hand(state)[0] if state.turn is None else state.hand_number + 1
        try:
            state = _replay_record(state, record, f"Hand {number}")
        except InvalidRecordError as error:
            error.hand_number = number
            raise
    try:
        return state if save["resigned"] is None else resign(state, seat=save["resigned"])
    except IllegalMoveError as error:
        raise InvalidRecordError(f"The save's resignation is refused. {error}") from None


def _start(rules: RuleSet, dealer: object, **figures: object) -> GameState:
    # Unlike new_game, this takes a start at or below a positive floor, as 0.1.0 saved those.
    standing = read_standing(rules, **figures)
    check_not_over(outcome_at(rules, standing))
    return before_first_deal(rules, read_dealer(rules, dealer), standing)


def _from_version_1(data: object) -> dict[str, Any]:
    """It had no sets and no resignation, and spelled out each of the first 24 rules."""
    save = _fields(data, "The save", ("format", "version", "rules", "start", "hands"))
    _fields(save["rules"], "The save's rules", list(FIELDS)[:24])
    start = _fields(save["start"], "The save's start", ("dealer", "scores", "bags", "hands_played"))
    zeros = [0] * len(start["scores"]) if isinstance(start["scores"], list) else []
    return save | {"start": start | {"sets": zeros, "set_streaks": zeros}, "resigned": None}


def _parse(text: object, max_size: int) -> dict[str, Any]:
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
            f"release reads up to {VERSION}. {_UPGRADE}"
        )
    return _from_version_1(data) if version == 1 else data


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


def _replay_record(state: GameState, record: object, name: str) -> GameState:
    hand = _fields(record, name, HandDict.__annotations__)
    hands = _list(hand["deal"], f"{name}'s deal")
    try:
        dealt = deal(state, hands)
    except SpadesError as error:
        raise InvalidRecordError(f"{name}: {error}") from None
    entries = _list(hand["moves"], f"{name}'s moves")
    try:
        moves = tuple([_MOVES[entry] for entry in entries])
    except (KeyError, TypeError):  # Not as dumps writes them.
        moves = tuple(map(_read_entry, entries))
    state, refusal = apply_moves(dealt, moves)
    if refusal is None:
        return state
    place = state.step - dealt.step + 1
    entry, (seat, _) = entries[place - 1], moves[place - 1]
    by = "" if seat is None else f" by seat {seat}"
    why = "A move is written seat:move, such as '2:AS'." if seat is None else refusal
    message = f"{name}, move {place} ({quote(entry)}){by} is refused, {refusal.reason}: {why}"
    raise InvalidRecordError(message, move_number=place, seat=seat, reason=refusal.reason)


def _read_entry(entry: object) -> tuple[int | None, Move | str]:
    seat, _, move = (entry if isinstance(entry, str) else "").partition(":")
    return _SEATS.get(seat.strip()), move


def _pickle(state: GameState) -> tuple[Callable[[str], GameState], tuple[str]]:
    return _unpickle, (dumps(state),)


_unpickle = partial(loads, max_size=sys.maxsize)  # Pickles from 0.1.0 look for this name.

# A state links to every hand before it, too deep for pickle to walk. Its save is flat.
copyreg.pickle(GameState, _pickle)
