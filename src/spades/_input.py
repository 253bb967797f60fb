"""Reading and quoting values that may be anything at all."""

import operator
from collections.abc import Iterable, MappingView, Sequence, Set
from itertools import islice
from typing import Any

LONGEST_QUOTE = 30
LONGEST_LIST = 100
NUMBER_LIMIT = 2**63


def quote(value: object) -> str:
    """Describe a value for an error message: short, and safe to print."""
    if isinstance(value, str):
        return repr(value[:LONGEST_QUOTE] + ("..." if len(value) > LONGEST_QUOTE else ""))
    if isinstance(value, int) and abs(value) >= NUMBER_LIMIT:
        return "a number that large"
    if value is None or isinstance(value, int | float):
        return str(value)
    labels = ", which goes by its own labels" if _goes_by_labels(value) else ""
    labels = ", which has no order of its own" if is_unordered(value) else labels
    return f"a value of type {type(value).__name__[:LONGEST_QUOTE]}{labels}"


def integer(value: Any) -> int | None:
    """The value as a plain int if it is an integer of any kind, such as NumPy's, but no bool."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def figure(value: object) -> int | None:
    """An integer that fits in 64 bits, so that it can always be printed and stored."""
    number = value if type(value) is int else integer(value)
    return number if number is not None and abs(number) < NUMBER_LIMIT else None


def short_list(value: Any) -> tuple[object, ...] | None:
    """The items of a value that lists them in order, or None for anything else or far too many."""
    if type(value) is list or type(value) is tuple:
        return tuple(value) if len(value) <= LONGEST_LIST else None
    return short_list(tuple(islice(value, LONGEST_LIST + 1))) if in_order(value) else None


def in_order(value: Any) -> bool:
    """Whether looping over a value gives its entries, first to last."""
    if isinstance(value, str | bytes | bytearray | memoryview) or not isinstance(value, Iterable):
        return False
    return getattr(value, "ndim", 1) > 0 and not is_unordered(value) and not _goes_by_labels(value)


def is_unordered(value: object) -> bool:
    """A set is, and so are a dict's values, which come in the order that their keys were added."""
    return type(value) not in (list, tuple, str) and isinstance(value, Set | MappingView)


def _goes_by_labels(value: Any) -> bool:
    """A dict or a data frame does, and so does a pandas column whose labels are not 0, 1, 2..."""
    if isinstance(value, Sequence) or not hasattr(value, "keys"):
        return False
    return getattr(value, "ndim", None) != 1 or list(value.keys()) != list(range(len(value)))


def snake_case(text: str) -> str:
    """One spelling for 'Blind Nil', 'blind-nil' and 'blind_nil'."""
    return "_".join(text.lower().replace("-", " ").replace("_", " ").split())


def count_of(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")
