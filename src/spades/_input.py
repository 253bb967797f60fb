"""Reading values that may be anything at all, and quoting them safely in messages."""

import operator
from collections.abc import Collection, Iterable, MappingView, Sequence, Set
from itertools import islice
from typing import Any

from spades._errors import SpadesError

LONGEST_QUOTE = 30  # The characters of a caller's text that a message repeats.
LONGEST_LIST = 100  # No list that a rule needs is longer, so a longer one is refused unread.
NUMBER_LIMIT = 2**63  # Numbers stay below this, so that they can always be printed and stored.

_COMPASS = {
    2: ("South", "North"),
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
}
_PART_OF_NAMES = "\u00a0\u3000\u200c\u200d"  # Spaces and joiners that isprintable() refuses.


def quote(value: object) -> str:
    """Describe a value for an error message, in words that are short and safe to print."""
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
    """Return any integer, such as NumPy's, as an int. A bool or anything else gives None."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def figure(value: object) -> int | None:
    """Do as ``integer`` does, but give None for one that does not fit in 64 bits."""
    number = value if type(value) is int else integer(value)
    return number if number is not None and abs(number) < NUMBER_LIMIT else None


def short_list(value: Any) -> tuple[object, ...] | None:
    """Return the items of a value that lists a few in order. Anything else gives None."""
    if type(value) is list or type(value) is tuple:
        return tuple(value) if len(value) <= LONGEST_LIST else None
    return short_list(tuple(islice(value, LONGEST_LIST + 1))) if in_order(value) else None


def in_order(value: Any) -> bool:
    """Say whether looping over a value gives its entries, first to last."""
    if isinstance(value, str | bytes | bytearray | memoryview) or not isinstance(value, Iterable):
        return False
    return getattr(value, "ndim", 1) > 0 and not is_unordered(value) and not _goes_by_labels(value)


def is_unordered(value: object) -> bool:
    """Say whether a value is a set, or a view of a dict, whose order is only that of insertion."""
    return type(value) not in (list, tuple, str) and isinstance(value, Set | MappingView)


def _goes_by_labels(value: Any) -> bool:
    """Say whether a value is a dict, a data frame, or a pandas column not labelled 0, 1, 2..."""
    if isinstance(value, Sequence) or not hasattr(value, "keys"):
        return False
    return getattr(value, "ndim", None) != 1 or list(value.keys()) != list(range(len(value)))


def snake_case(text: str) -> str:
    """Give "Blind Nil", "blind-nil" and "blind_nil" one spelling, the last."""
    return "_".join(text.lower().replace("-", " ").replace("_", " ").split())


def count_of(number: int, noun: str) -> str:
    """Write "1 card" or "2 cards"."""
    return f"{number} {noun}" + ("" if number == 1 else "s")


def read_names(names: object, counts: Collection[int]) -> tuple[str, ...]:
    """Read a list of names of one of these lengths, and escape what could steer a terminal."""
    entries = short_list(names)
    if entries is None or len(entries) not in counts:
        wanted = " or ".join(map(str, sorted(set(counts))))
        given = quote(names) if entries is None else len(entries)
        raise SpadesError(f"Give a list of {wanted} names, not {given}.")
    return tuple("".join(map(_escaped, str(name))) for name in entries)


def seat_names(names: object, players: int) -> tuple[str, ...]:
    """Return the caller's name for each seat, or else the compass, clockwise from South."""
    return _COMPASS[players] if names is None else read_names(names, [players])


def _escaped(char: str) -> str:
    return char if char.isprintable() or char in _PART_OF_NAMES else repr(char)[1:-1]
