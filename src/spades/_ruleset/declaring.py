"""How a rule field is declared, and how a value given for it is read."""

from collections.abc import Set
from enum import StrEnum
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar, Unpack, get_args

import attrs

from spades._cards import Card, parse_cards
from spades._errors import InvalidRulesError, ParseError
from spades._input import figure, quote, snake_case

_Value = TypeVar("_Value")
Subject: TypeAlias = Literal["deal", "bids", "nil", "play", "contract", "bags", "ending"]
"""The heading under which the manual lists a field."""


class Limits(TypedDict, total=False):
    lowest: int | None
    """A number's lowest value, by default 0."""
    highest: int
    within_hand: bool
    """Whether a number may be no more than the tricks in a hand."""
    needs_partners: bool
    """Whether a table without partners must keep the default."""
    ordered: bool
    """Whether the order of cards matters."""


def rule(default: _Value, subject: Subject, **limits: Unpack[Limits]) -> _Value:
    """Declare a field. Its annotation is its type, and its docstring its line in the manual."""
    return attrs.field(default=default, metadata={"subject": subject, **limits})


def is_optional(field: "attrs.Attribute[Any]") -> bool:
    return type(None) in get_args(field.type)


def read_value(field: "attrs.Attribute[Any]", value: object) -> object:
    if isinstance(field.default, StrEnum):
        return _read_choice(field.name, type(field.default), value)
    if isinstance(field.default, tuple):
        return _read_cards(field, value)
    if field.type is not bool:
        return None if value is None and is_optional(field) else _read_number(field, value)
    if not isinstance(value, bool):
        raise InvalidRulesError(f"{field.name} must be true or false, not {quote(value)}.")
    return value


def _read_number(field: "attrs.Attribute[Any]", value: object) -> int:
    number = figure(value)
    lowest, highest = field.metadata.get("lowest", 0), field.metadata.get("highest")
    if number is None:
        wanted = "a whole number or None" if is_optional(field) else "a whole number"
    elif lowest is not None and number < lowest:
        wanted = f"at least {lowest}"
    elif highest is not None and number > highest:
        wanted = f"at most {highest}"
    else:
        return number
    raise InvalidRulesError(f"{field.name} must be {wanted}, not {quote(value)}.")


def _read_choice(name: str, kind: type[StrEnum], value: object) -> StrEnum:
    try:
        return kind(snake_case(value) if isinstance(value, str) else "")
    except ValueError:
        choices = ", ".join(repr(choice.value) for choice in kind)
        raise InvalidRulesError(f"{name} must be one of {choices}, not {quote(value)}.") from None


def _read_cards(field: "attrs.Attribute[Any]", value: Any) -> tuple[Card, ...]:
    if field.metadata.get("ordered") and isinstance(value, Set):
        raise InvalidRulesError(f"{field.name} must be in order: give a list, not a set.")
    try:
        cards = parse_cards(value)
    except ParseError as error:
        raise InvalidRulesError(f"{field.name} must list cards. {error}") from None
    for card in cards:
        if cards.count(card) > 1:
            raise InvalidRulesError(f"{field.name} lists {card} twice: list it once.")
    return cards if field.metadata.get("ordered") else tuple(sorted(cards))


def plain(value: object) -> object:
    """A field's value as JSON and TOML have it."""
    if isinstance(value, tuple):
        return [str(card) for card in value]
    return str(value) if isinstance(value, str) else value
