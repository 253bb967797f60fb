"""Bids and moves, and reading them from text."""

from enum import StrEnum
from typing import Final, TypeAlias

from spades._cards import Card, find_card
from spades._errors import ParseError
from spades._input import integer, quote, snake_case

_MOST_DIGITS = 18


class BlindNil(StrEnum):
    """The type of :data:`BLIND_NIL`."""

    BLIND_NIL = "blind nil"

    def __repr__(self) -> str:
        return self.name


class Look(StrEnum):
    """The type of :data:`LOOK`."""

    LOOK = "look"

    def __repr__(self) -> str:
        return self.name


NIL: Final = 0
"""The bid to take no tricks."""
BLIND_NIL: Final = BlindNil.BLIND_NIL
"""The bid of Nil made before looking at one's cards."""
LOOK: Final = Look.LOOK
"""The move that turns a face-down hand up and gives up Blind Nil."""

Bid: TypeAlias = int | BlindNil
"""A number of tricks, :data:`NIL` or :data:`BLIND_NIL`."""
Move: TypeAlias = Card | Bid | Look
"""A card, a bid or :data:`LOOK`."""

_WORDS: dict[str, Move] = {"nil": NIL, "blind_nil": BLIND_NIL, "look": LOOK}


def tricks_bid(bid: Bid) -> int:
    return NIL if bid is BLIND_NIL else bid


def read_move(value: object) -> Move:
    """Tell what kind of move a value is, without asking whether any rules allow it."""
    if (move := find_move(value)) is None:
        raise ParseError(
            f"Cannot read {quote(value)} as a card or a bid, like QS, 4, nil or blind nil."
        )
    return move


def find_move(value: object) -> Move | None:
    if type(value) is int:  # The commonest by far, so spare it the rest.
        return value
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


def move_to_json(move: Move) -> int | str:
    return move if isinstance(move, int) else str(move)
