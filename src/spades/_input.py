"""Reading and quoting values that may be anything at all."""

import operator
from collections.abc import Iterable, Sequence, Set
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
    return f"a value of type {type(value).__name__[:LONGEST_QUOTE]}{labels}"


def integer(value: Any) -> int | None:
    """The value as a plain int if it is an integer of any kind, such as NumPy's, but no bool."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def figure(value: object) -> int | None:
    """An integer that fits in 64 bits, so that it can always be printed and stored."""
    number = integer(value)
    return number if number is not None and abs(number) < NUMBER_LIMIT else None


def short_list(value: Any) -> tuple[object, ...] | None:
    """The items of a value that lists them in order, or None for anything else or far too many."""
    if type(value) not in (list, tuple) and not in_order(value):
        return None
    items = tuple(islice(value, LONGEST_LIST + 1))
    return items if len(items) <= LONGEST_LIST else None


def in_order(value: Any) -> bool:
    """Whether looping over a value gives its entries, first to last."""
    if isinstance(value, str | bytes | bytearray | memoryview | Set) or _goes_by_labels(value):
        return False
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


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
