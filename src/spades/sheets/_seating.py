"""Who sits where, going only by what the sheet or the caller says."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from spades import ParseError, RuleSet, SpadesError
from spades._input import quote, short_list
from spades._names import read_names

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


def key(name: str) -> str:
    """One spelling for a name, however it was typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def seat(sides: Sequence[Sequence[str]], options: Options) -> tuple[list[int], tuple[str, ...]]:
    """The sides' places in seating order, and their names, if they have any.

    Each side is all that the sheet writes over it: its own name first, and then its team's.
    """
    names = [side[0] if side else "" for side in sides]
    if any(len(name) > LONGEST_NAME for name in names):
        raise ParseError(f"A name is longer than {LONGEST_NAME} letters: shorten it.")
    said = _by_compass(sides) if len(sides) == 4 else None
    order = said or list(range(len(sides)))
    pair = _named_pair(names, options.partners) or _named_pair(options.names, options.partners)
    if options.rules.has_partners and len(sides) == 4:
        order = _paired(sides, said, pair, options)
    elif pair and len(options.names or ()) != 4:
        raise ParseError("The two who are given as partners are on different sides here.")
    shown = options.names or names
    if len(shown) == len(order):
        shown = [shown[place] for place in order]
    if len(shown) == 4 and options.rules.has_partners and shown[:2] == shown[2:]:
        shown = shown[:2]  # Only the teams are named.
    return order, tuple(shown) if all(shown) else ()


def _paired(
    sides: Sequence[Sequence[str]], compass: list[int] | None, pair: list[int], options: Options
) -> list[int]:
    pairs = [each for each in (compass and compass[::2], pair, *_by_teams(sides)) if each]
    # A pairing is known by the partner of the first column.
    partners = {max(each) if 0 in each else 6 - sum(each) for each in pairs}
    if len(partners) > 1:
        raise ParseError("The partners given, the compass and the teams' names must all agree.")
    if (options.partners and not pair) or (any(sides) and not partners):
        players = ", ".join(quote(side[0]) for side in sides if side) or "players with no names"
        raise ParseError(
            f"Nothing says who are partners among {players}. Name two of them with --partners "
            "(partners= in a script), or write each team's name over its two players. "
            "If each plays alone, choose the solo rules."
        )
    partner = partners.pop() if partners else 2
    left, right = sorted({1, 2, 3} - {partner})
    return compass or [0, left, partner, right]


def _named_pair(names: Sequence[str] | None, partners: frozenset[str]) -> list[int]:
    spellings = [{key(name), _BRACKETS.sub("", key(name))} & partners for name in names or ()]
    places = [place for place, found in enumerate(spellings) if found]
    return places if len(places) == 2 and set().union(*spellings) == partners else []


def _by_teams(sides: Sequence[Sequence[str]]) -> list[list[int]]:
    """The first column's team, by each row of the header that has two names over two each."""
    rows = zip(*([key(name) for name in reversed(side)] for side in sides), strict=False)
    return [
        [place for place, name in enumerate(row) if name == row[0]]
        for row in rows
        if all(row.count(name) == 2 for name in row)
    ][:1]  # Under those, "Player 1" and "Player 2" may stand twice as well.


def _by_compass(sides: Sequence[Sequence[str]]) -> list[int] | None:
    """Three points are enough, since the fourth may be in another language."""
    found = []
    for side in sides:
        words = [word for name in map(key, side) for word in (name, *_BRACKETS.findall(name))]
        points = {_POINTS[word] for word in words if word in _POINTS}
        found.append(points.pop() if len(points) == 1 else None)
    free = set(range(4)).difference(found)
    if len(free) > 1 or (free and None not in found):
        return None
    seats = [min(free) if point is None else point for point in found]
    return [seats.index((seats[0] + step) % 4) for step in range(4)]
