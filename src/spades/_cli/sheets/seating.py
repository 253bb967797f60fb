"""Who sits where, going by all that a sheet writes over each player."""

import re
from collections.abc import Sequence

from spades import ParseError, RuleSet

_COMPASS = ("north", "east", "south", "west")
_POINTS = {name: point for point, word in enumerate(_COMPASS) for name in (word, word[0])}
# A number tells of partners only as a team's: each side may have its "Player 1".
_WORD = re.compile(r"team ?\d+|[^\W\d_]+(?:['’]\w+)?")


def clockwise(names: list[str], rules: RuleSet, above: Sequence[str] = ("",) * 4) -> list[int]:
    """The sides' places in seating order: as listed, unless the compass says otherwise."""
    if len(names) != 4:
        return list(range(len(names)))
    own, upper = ([set(_WORD.findall(text.casefold())) for text in row] for row in (names, above))
    title = set.intersection(*upper)
    words = [name | (rest - title) for name, rest in zip(own, upper, strict=True)]
    order = _by_compass(own) or _by_compass(words) or [0, 1, 2, 3]
    first, second, third, fourth = (words[place] for place in order)
    shared = (first & second) - third - fourth
    if rules.has_partners and shared and (third & fourth) - first - second:
        raise ParseError(
            f"The first two players are both marked {min(shared)!r}, but partners are the first "
            "and third. Put the players in clockwise order, or take that word out."
        )
    return order


def _by_compass(words: list[set[str]]) -> list[int] | None:
    """Three points are enough, since the fourth may be in another language."""
    points = [{_POINTS[word] for word in each if word in _POINTS} for each in words]
    found = [each.pop() if len(each) == 1 else None for each in points]
    free = set(range(4)).difference(found)
    if len(free) > 1 or (free and None not in found):
        return None
    seats = [min(free) if point is None else point for point in found]
    return [seats.index((seats[0] + step) % 4) for step in range(4)]
