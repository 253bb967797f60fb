"""Finding the headers in a sheet of rows and columns."""

import re
from collections.abc import Iterator
from itertools import filterfalse, islice, pairwise, takewhile
from typing import NamedTuple

from spades import ParseError
from spades.sheets._figures import is_figure, names_a_game
from spades.sheets._header import NO_COLUMNS, Header, entry_places, read_header
from spades.sheets._headings import read_heading
from spades.sheets._matches import is_comment
from spades.sheets._rows import Row, read_rows, refuse
from spades.sheets._seating import Options

_SEPARATORS = "\t;,|"  # A name may hold a comma, so it comes late.
_MOST_TITLE_ROWS = 100
_WEIGHTS = {"bid": 2, "tricks": 1, "entry": 3}
_WHOLE_HEADER = 6  # A bid and tricks for each of two sides.
_END = Row(0, {})


class Table(NamedTuple):
    rows: list[Row]
    headers: list[int]
    """Their places among the rows."""
    has_sides: bool
    """Whether its header is for more than one side, as that of a league's standings is not."""


def find_table(text: str) -> Table | None:
    best, separator, first = _WEIGHTS["bid"], "", 0
    for each in _SEPARATORS:
        head = islice(read_rows(text, each, strict=False), _MOST_TITLE_ROWS + 4)
        for place, pair in enumerate(pairwise([*head, _END])):
            if best < _WHOLE_HEADER and (weight := _weight(*pair)) > best:
                best, separator, first = weight, each, place
    if not separator:
        return None
    rows = list(read_rows(text, separator))
    if _is_free_hand(rows[first], rows[first + 1 :]):
        return None
    below = enumerate(pairwise([*rows[first + 1 :], _END]), start=first + 1)
    later = [place for place, pair in below if _weight(*pair) >= min(best, _WHOLE_HEADER)]
    return Table(rows, [first, *later], best > _WEIGHTS["entry"])


def _weight(row: Row, below: Row) -> int:
    """How many bids and tricks a row heads, if it may be a header at all."""
    if not _may_be_headings(row):
        return 0
    kinds = [
        read_heading(cell)[0] for cell in (_with_names_below(row, below) or row).cells.values()
    ]
    if "bid" in kinds or "entry" in kinds:
        return sum(_WEIGHTS.get(kind, 0) for kind in kinds)
    names = [row.cells.get(place, "0") for place in entry_places(below)]
    is_names = names[1:] and not any(is_figure(name) or names_a_game(name) for name in names)
    return _WEIGHTS["entry"] * len(names) if is_names else 0


def _is_free_hand(header: Row, body: list[Row]) -> bool:
    """Whether it is only a line of names, over entries that do not keep to its columns."""
    kinds = {place: read_heading(cell)[0] for place, cell in header.cells.items()}
    names = {place for place, kind in kinds.items() if kind not in ("hand", "round", "number")}
    if any(kinds[place] not in ("unknown", "entry") for place in names):
        return False
    hands = [row for row in body if _count_entries(row) > 1]
    is_only_names = bool(hands) and _count_entries(hands[0]) == len(names)
    return is_only_names and any(entry_places(row) != names for row in hands)


def _count_entries(row: Row) -> int:
    return len(re.findall(r"/ ?\d", " ".join(row.cells.values()).partition(" #")[0]))


def read_table(table: Table, options: Options) -> Iterator[tuple[Header, Row]]:
    """Each row but the headers' own, with the header that it is under."""
    header, waiting = NO_COLUMNS, table.rows[: table.headers[0]]
    for start, end in pairwise([*table.headers, len(table.rows)]):
        row, *body = table.rows[start:end]
        if body and (joined := _with_names_below(row, body[0])):
            row, body = joined, body[1:]
        nearest = islice(filterfalse(is_comment, reversed(waiting)), 2)
        above = list(takewhile(_may_be_headings, nearest))
        try:
            following, name_rows = read_header(row, above, body, options)
        except ParseError as error:
            refuse(row.line, error)
        yield from ((header, each) for each in waiting if each not in name_rows)
        header, waiting = following, body
        yield header, Row(row.line, {})
    yield from ((header, each) for each in waiting)


def _may_be_headings(row: Row) -> bool:
    """One figure may be a date in the corner."""
    figures = filter(is_figure, row.cells.values())
    return not ((next(figures, None) and next(figures, None)) or is_comment(row))


def _with_names_below(row: Row, below: Row) -> Row | None:
    """One row of headings, where "Bids" stands over a column for each side."""
    if not (_may_be_headings(below) and any("bid" in cell.lower() for cell in row.cells.values())):
        return None
    names = {place for place, cell in below.cells.items() if read_heading(cell)[0] == "unknown"}
    if len(names - row.cells.keys()) < 2:
        return None
    cells, over = row.cells | below.cells, ""
    for place in sorted(cells):
        over = row.cells.get(place, over)
        cells[place] += f" {over}" if place in names else ""
    return Row(below.line, cells)
