"""Who sits where, going only by what the sheet or the caller says."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spades import ParseError, RuleSet, SpadesError
from spades._input import quote, short_list
from spades._names import read_names
from spades.sheets._figures import key

LONGEST_NAME = 60
_COMPASS = ("north", "east", "south", "west")
_POINTS = {name: point for point, word in enumerate(_COMPASS) for name in (word, word[0])}
_BRACKETS = re.compile(r" ?[(\[]([^][()]*)[)\]]")


class Options(NamedTuple):
    rules: RuleSet
    partners: frozenset[str]
    ignore: frozenset[str]
    names: tuple[str, ...] | None


def read_options(rules: RuleSet, partners: object, ignore: object, names: object) -> Options:
    pair = frozenset() if partners is None else _keys(partners, "partners")
    if partners is not None and not (rules.has_partners and len(pair) == 2):
        raise SpadesError("The partners must be two names, under rules that have partners.")
    given = None if names is None else read_names(names, [rules.players, rules.teams])
    return Options(rules, pair, _keys(ignore, "ignore"), given)


def _keys(names: object, what: str) -> frozenset[str]:
    listed = short_list(list(names) if isinstance(names, set | frozenset) else names)
    if listed is None:
        raise SpadesError(f"Give {what} as a short list of names, not {quote(names)}.")
    return frozenset(key(str(name)) for name in listed)


def seat(sides: Sequence[Sequence[str]], options: Options) -> tuple[list[int], tuple[str, ...]]:
    """The sides' places in seating order, and their names, if they have any.

    Each side is all that the sheet writes over it: its own name first, and then its team's.
    """
    own = [side[0] if side else "" for side in sides]
    if any(len(name) > LONGEST_NAME for name in own):
        raise ParseError(f"A name is longer than {LONGEST_NAME} letters: shorten it.")
    names, compass = options.names or own, _by_compass(sides)
    order, paired = compass or list(range(len(sides))), _paired(names, options.partners)
    if options.rules.has_partners and len(sides) == 4:
        partner = _partner(sides, compass, paired or _paired(own, options.partners), options)
        left, right = sorted({1, 2, 3} - {partner})
        order = compass or [0, left, partner, right]
    elif len(paired) == 2:
        raise ParseError("The two who are given as partners are on different sides here.")
    if len(names) == len(order):
        names = [names[place] for place in order]
    if options.rules.has_partners and names[:2] == names[2:]:
        names = names[:2]  # Only the teams are named.
    return order, tuple(names) if all(names) else ()


def _paired(names: Sequence[str], partners: frozenset[str]) -> list[bool]:
    """Which of the names the caller gave as partners, if both are there."""
    found = [bool({name, _BRACKETS.sub("", name)} & partners) for name in map(key, names)]
    return found if sum(found) == 2 else []


def _partner(
    sides: Sequence[Sequence[str]], compass: list[int] | None, paired: list[bool], options: Options
) -> int:
    """The place of the first column's partner."""
    # The top row comes first: under the teams, "Player 1" and "Player 2" may stand twice as well.
    rows = zip(*([key(name) for name in reversed(side)] for side in sides), strict=False)
    by_teams = [row.index(row[0], 1) for row in rows if all(row.count(x) == 2 for x in row)]
    said = set(by_teams[:1] + (compass or [])[2:3])
    if len(paired) == 4:
        said.add(paired.index(paired[0], 1))
    if len(said) > 1:
        raise ParseError("The partners given, the compass and the teams' names must all agree.")
    if (options.partners and len(paired) != 4) or (any(sides) and not said):
        players = ", ".join(quote(side[0]) for side in sides if side) or "players with no names"
        raise ParseError(
            f"Nothing says who are partners among {players}. Name two of them with --partners "
            "(partners= in a script), or write each team's name over its two players. "
            "If each plays alone, choose the solo rules."
        )
    return said.pop() if said else 2


def _by_compass(sides: Sequence[Sequence[str]]) -> list[int] | None:
    """Three points are enough, since the fourth may be in another language."""
    found = []
    for side in sides:
        words = [word for name in map(key, side) for word in (name, *_BRACKETS.findall(name))]
        points = {_POINTS[word] for word in words if word in _POINTS}
        found.append(points.pop() if len(points) == 1 else None)
    free = set(range(4)).difference(found)
    if len(sides) != 4 or len(free) > 1 or (free and None not in found):
        return None
    seats = [min(free) if point is None else point for point in found]
    return [seats.index((seats[0] + step) % 4) for step in range(4)]
