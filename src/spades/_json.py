"""Turning the library's values into JSON data."""

from collections.abc import Iterable, Mapping
from types import NoneType
from typing import Any, Final

from spades._cards import Card

_AS_IS: Final = frozenset([int, bool, str, NoneType])


def to_json(value: Any) -> Any:
    """Turn a value into JSON data. The commonest types are tried first, as views are many."""
    kind = type(value)
    if kind is tuple or kind is list:
        if not value:
            return []
        if type(value[0]) is Card:  # A list that starts with a card has only cards.
            return [card._text for card in value]
        return [each if type(each) in _AS_IS else to_json(each) for each in value]
    if kind is Card:
        return value._text
    if kind in _AS_IS:
        return value
    if kind is frozenset:
        return [str(each) for each in sorted(value)] if value else []
    if isinstance(value, str):
        return str(value)
    return items_to_json(value) if kind is dict else value.to_dict()


def items_to_json(items: Mapping[str, object]) -> Any:
    """Turn each value of a mapping into JSON data."""
    return {key: each if type(each) in _AS_IS else to_json(each) for key, each in items.items()}


def fields_to_json(record: object, names: Iterable[str]) -> dict[str, Any]:
    """Return these attributes of an object as a dict of JSON data."""
    return {name: to_json(getattr(record, name)) for name in names}
