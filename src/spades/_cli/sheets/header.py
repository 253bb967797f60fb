"""Finding a spreadsheet's header, and telling from it which columns are whose."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import accumulate, islice
from typing import NamedTuple

from spades import ParseError, RuleSet
from spades._cli.sheets.seating import clockwise

# "Tricks bid" is a bid and "books docked" is docked, so the order matters.
_WORDS = {
    "adjustment": "adjustments?",
    "docked": "docked",
    "bid": "bids?",
    "tricks": "tricks?|books?|took|taken|won",
}
_KINDS = {
    kind: re.compile(rf"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))(?i:{words})(?![^\W\d_A-Z])")
    for kind, words in _WORDS.items()
}
_ANY_KIND = "|".join(words.pattern for words in _KINDS.values())
_KIND_WORDS = re.compile(rf"(?:(?:{_ANY_KIND})[\s/_]*)+")
_NUMBERING = ("hand", "deal", "#", "no", "round")  # Last, since a round may have several hands.
_MOST_TITLE_ROWS = 100
_MOST_COLUMNS = 1000


class Side(NamedTuple):
    """A team or a seat, and the places of its columns."""

    name: str
    bid: int
    tricks: int
    docked: int | None = None
    adjustment: int | None = None


class Header(NamedTuple):
    delimiter: str
    line: int
    """The last line that it takes up."""
    width: int
    sides: list[Side]
    other_columns: list[str]
    order: list[int]
    """For each seat or team, the place of its columns among the sides'."""
    numbering: int | None
    """The column that numbers the hands."""

    @property
    def names(self) -> list[str] | None:
        names = [side.name for side in self.sides]
        return names if all(names) else None


class _Row(NamedTuple):
    delimiter: str
    line: int
    cells: list[str]
    above: list[list[str]]
    """The two nearest rows that hold any text, the nearer last."""


def find_header(text: str, rules: RuleSet) -> Header | None:
    # A name may well hold a comma, so commas come last among equals.
    rows = [row for delimiter in "\t;," for row in _rows_with_a_bid(text, delimiter)]
    row = max(rows, key=lambda row: sum(map(bool, map(_kind, row.cells))), default=None)
    if row is None or sum(map(bool, map(_kind, row.cells))) < 2:
        return None
    try:
        return _read_header(row, rules)
    except ParseError as error:
        raise ParseError(f"Line {row.line}: {error}") from None


def _rows_with_a_bid(text: str, delimiter: str) -> Iterator[_Row]:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    above: list[list[str]] = [[], []]
    with suppress(csv.Error):
        for row in islice(reader, _MOST_TITLE_ROWS + 1):
            cells = [" ".join(cell.split()) for cell in row[:_MOST_COLUMNS]]
            if "bid" in map(_kind, cells):
                yield _Row(delimiter, reader.line_num, cells, above)
            above = [above[-1], cells] if any(cells) else above


def _kind(heading: str) -> str | None:
    return next((kind for kind, words in _KINDS.items() if words.search(heading)), None)


def own_name(heading: str) -> str:
    """A heading without its last run of words like "bid". An earlier one may be in the name."""
    for run in list(_KIND_WORDS.finditer(heading))[-1:]:
        heading = f"{heading[: run.start()]} {heading[run.end() :]}"
    name = " ".join(re.sub(r"_|[(\[]\s*[)\]]", " ", heading).split()).strip(" -:./#")
    return re.sub(r"(?i)['’]s$|^by |^[(\[](.*)[)\]]$", r"\1", name)


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _read_header(row: _Row, rules: RuleSet) -> Header:
    upper, above = (_unmerged(cells, len(row.cells)) for cells in row.above)
    names = {place: own_name(cell) for place, cell in enumerate(row.cells) if _kind(cell)}
    if len({above[place] for place in names}) > 1:  # Text above them all is a title.
        names = {place: name or above[place] for place, name in names.items()}
    names = {place: name for place, name in names.items() if _key(name) not in ("total", "table")}
    sides = _sides(row.cells, names)
    if len(sides) not in (rules.players, rules.teams):
        or_teams = f" or {rules.teams} teams" if rules.has_partners else ""
        raise ParseError(
            f"The header has bids and tricks for {len(sides)}, but these rules have "
            f"{rules.players} seats{or_teams}, all on one row for each hand. Each side's name "
            "goes in its headings, or above them."
        )
    over = [f"{upper[side.bid]} {above[side.bid]}" for side in sides]
    order = clockwise([side.name for side in sides], rules, over)
    others = {place: cell for place, cell in enumerate(row.cells) if cell and place not in names}
    return Header(
        delimiter=row.delimiter,
        line=row.line,
        width=len(row.cells),
        sides=[sides[place] for place in order],
        other_columns=list(dict.fromkeys(others.values())),
        order=order,
        numbering=_numbering(others),
    )


def _unmerged(cells: list[str], width: int) -> list[str]:
    """A merged cell is exported as its text, followed by blanks."""
    padded = cells + [""] * width
    filled: Iterator[str] = accumulate(padded, lambda before, cell: cell or before)
    return list(filled)


def _numbering(headings: dict[int, str]) -> int | None:
    places = {
        re.sub(r" ?#$| (no|number)$", "", _key(heading).rstrip(".:")) or "#": place
        for place, heading in headings.items()
    }
    return next((places[word] for word in _NUMBERING if word in places), None)


def _sides(headings: list[str], names: dict[int, str]) -> list[Side]:
    """In the order of their bids. Columns with no name pair up from left to right."""
    columns: dict[tuple[str, int], dict[str, int]] = {}
    seen: Counter[tuple[str, str]] = Counter()
    for place, name in names.items():
        kind, key = str(_kind(headings[place])), _key(name)
        if name and seen[key, kind]:
            raise ParseError(f"There are two {kind} columns for {name!r}: name each side apart.")
        columns.setdefault((key, seen[key, kind]), {})[kind] = place
        seen[key, kind] += 1
    for (key, _), places in columns.items():
        for kind, place in places.items():
            lacking = [each for each in ("bid", "tricks") if each not in places]
            if lacking and key:
                raise ParseError(
                    f"The column {headings[place]!r} has no {lacking[0]} column for "
                    f"{names[place]!r} to go with it: add one, or change the heading."
                )
            if not key and not seen[key, kind] == seen[key, "bid"] == seen[key, "tricks"]:
                raise ParseError(f"Say whose the column {headings[place]!r} is, in its heading.")
    sides = [Side(names[places["bid"]], **places) for places in columns.values()]
    return sorted(sides, key=lambda side: side.bid)
