"""The one way in which the library's values become JSON data."""

from collections.abc import Iterable, Mapping
from types import NoneType
from typing import Any, Final

from spades._cards import Card

_AS_IS: Final = frozenset([int, bool, str, NoneType])


def plain(value: Any) -> Any:
    kind = type(value)
    if kind is tuple or kind is list:
        return [each if type(each) in _AS_IS else plain(each) for each in value] if value else []
    if kind is Card:
        return value._text
    if kind in _AS_IS:
        return value
    if kind is frozenset:
        return [str(each) for each in sorted(value)] if value else []
    if isinstance(value, str):
        return str(value)
    if hasattr(value, "to_dict"):
        return value.to_dict()
    return plain_items(value)


def plain_items(items: Mapping[str, object]) -> Any:
    return {key: each if type(each) in _AS_IS else plain(each) for key, each in items.items()}


def plain_fields(record: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: plain(getattr(record, name)) for name in names}
