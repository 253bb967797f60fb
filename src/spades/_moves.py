"""Bids and moves, and reading them from text."""

from enum import StrEnum
from typing import Final, TypeAlias

from spades._cards import Card, find_card
from spades._errors import ParseError
from spades._input import integer, quote, snake_case

_MOST_DIGITS = 18


class _Word(StrEnum):
    """A move that is a word. Its repr is the constant that callers know it by."""

    def __repr__(self) -> str:
        return self.name


class BlindNil(_Word):
    """The type of :data:`BLIND_NIL`."""

    BLIND_NIL = "blind nil"


class Look(_Word):
    """The type of :data:`LOOK`."""

    LOOK = "look"


class DrawMove(_Word):
    """The type of :data:`KEEP` and :data:`DISCARD`."""

    KEEP = "keep"
    DISCARD = "discard"


NIL: Final = 0
"""The bid to take no tricks."""
BLIND_NIL: Final = BlindNil.BLIND_NIL
"""The bid of Nil made before looking at one's cards."""
LOOK: Final = Look.LOOK
"""The move that turns a face-down hand up and gives up Blind Nil."""
KEEP: Final = DrawMove.KEEP
"""The move in a draw that takes the card offered, and discards the next."""
DISCARD: Final = DrawMove.DISCARD
"""The move in a draw that discards the card offered, and takes the next."""

Bid: TypeAlias = int | BlindNil
"""A number of tricks, :data:`NIL` or :data:`BLIND_NIL`."""
Move: TypeAlias = Card | Bid | Look | DrawMove
"""A card, a bid, :data:`LOOK`, :data:`KEEP` or :data:`DISCARD`."""

_WORDS: dict[str, Move] = {"nil": NIL} | {
    snake_case(move): move for move in (BLIND_NIL, LOOK, KEEP, DISCARD)
}


def tricks_bid(bid: Bid) -> int:
    """Return a bid as a number, which is 0 for Blind Nil."""
    return NIL if bid is BLIND_NIL else bid


def read_move(value: object) -> Move:
    """Tell what kind of move a value is, without asking whether any rules allow it."""
    if (move := find_move(value)) is None:
        raise ParseError(f"Cannot read {quote(value)} as a move, like QS, 4, nil, look or keep.")
    return move


def find_move(value: object) -> Move | None:
    """Read a move, or give None if it is none. "Double nil" and a bad card object still raise."""
    if type(value) is int:  # Bids are the commonest values here, so they come first.
        return value
    if isinstance(value, str) and value in _WORDS:
        return _WORDS[value]
    return find_card(value) or (_read_word(value) if isinstance(value, str) else integer(value))


def _read_word(text: str) -> Move | None:
    digits = text.strip().removeprefix("-")
    if digits.isascii() and digits.isdigit():
        return int(text.strip()) if len(digits) <= _MOST_DIGITS else None
    word = snake_case(text)
    if word == "double_nil":
        raise ParseError(
            "'Double nil' is Blind Nil at some tables and two Nils at others: "
            "say 'blind nil', or 'nil' for each partner."
        )
    return _WORDS.get(word)


def blind_number(value: object) -> int | None:
    """Return the 6 of "blind 6", or None for any other value."""
    text = snake_case(value) if isinstance(value, str) else ""
    digits = text.removeprefix("blind").removeprefix("_")
    is_number = text.startswith("blind") and digits.isdecimal() and len(digits) <= _MOST_DIGITS
    return int(digits) if is_number else None
