"""The names that callers give to seats and teams, made safe to show."""

from collections.abc import Collection

from spades._errors import SpadesError
from spades._input import quote, short_list

_COMPASS = {
    2: ("South", "North"),
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
}
_PART_OF_NAMES = "\u00a0\u3000\u200c\u200d"  # Spaces and joiners that isprintable() refuses.


def read_names(names: object, counts: Collection[int]) -> tuple[str, ...]:
    """One of so many names, with whatever could steer a terminal or break a line escaped."""
    entries = short_list(names)
    if entries is None or len(entries) not in counts:
        wanted = " or ".join(map(str, sorted(set(counts))))
        given = quote(names) if entries is None else len(entries)
        raise SpadesError(f"Give a list of {wanted} names, not {given}.")
    return tuple("".join(map(_escaped, str(name))) for name in entries)


def seat_names(names: object, players: int) -> tuple[str, ...]:
    """The caller's name for each seat, or else the compass, clockwise from South."""
    return _COMPASS[players] if names is None else read_names(names, [players])


def _escaped(char: str) -> str:
    return char if char.isprintable() or char in _PART_OF_NAMES else repr(char)[1:-1]
