"""Finding the headers in a sheet of rows and columns."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, filterfalse, islice, pairwise

from spades import ParseError
from spades.sheets._figures import is_figure, names_a_game
from spades.sheets._header import COUNTS, Header, entry_places, has_figures, read_header
from spades.sheets._headings import read_heading
from spades.sheets._matches import is_comment
from spades.sheets._rows import Row, located, read_rows
from spades.sheets._seating import Options

_SEPARATORS = "\t;,| "  # A name may hold a comma, so it comes late.
_MOST_TITLE_ROWS = 100
_END = Row(0, {})


def find_table(text: str, options: Options) -> Iterator[tuple[Header | None, Row]] | None:
    """Each row with the header that it is under, if there is one. A header's own has no cells."""
    for separator in _SEPARATORS:
        form = (_lined_up(text), "\t") if separator == " " else (text, separator)
        head: list[Row] = []
        with suppress(ParseError):  # It may be no CSV, or have another separator.
            head += islice(read_rows(*form), _MOST_TITLE_ROWS + 4)
        for row, below in pairwise([*head, _END]):
            if _is_header(row, below):
                rows = deque(read_rows(*form))
                return None if _is_free_hand(row, rows) else _read_table(rows, options)
    return None


def _lined_up(text: str) -> str:
    """With tabs for wide spaces. Those cannot show a blank cell, so figures must fill their row."""
    lines = [re.split(r"\s{2,}", line.strip()) for line in text.split("\n")]
    most = max(map(len, lines))
    body = dropwhile(lambda cells: len(cells) < most, lines)
    if any(len(cells) < most and re.match(r"[^#]*\d", "".join(cells)) for cells in body):
        return ""
    return "\n".join(("\t" if len(cells) == most else " ").join(cells) for cells in lines)


def _is_header(row: Row, below: Row) -> bool:
    """Whether a row has headings for two sides' bids, or names over their entries."""
    if has_figures(row) or is_comment(row):
        return False
    cells = (_with_names_below(row, below) or row.cells).values()
    bids = [cell for cell in cells if read_heading(cell)[0] in ("bid", "entry", "reversed")]
    names = [row.cells.get(place, "0") for place in entry_places(below)]
    is_names = len(names) > 1 and not any(map(_is_no_name, names))
    return len(bids) > 1 or is_names


def _is_no_name(cell: str) -> bool:
    return is_figure(cell) or names_a_game(cell) or read_heading(cell)[0] in COUNTS


def _is_free_hand(header: Row, rows: deque[Row]) -> bool:
    """Whether it is only a line of names, over entries that do not keep to its columns."""
    if any(read_heading(x)[0] not in ("unknown", "entry", *COUNTS) for x in header.cells.values()):
        return False
    hands = [row for row in rows if len(re.findall(r"/ ?\d", " ".join(row.cells.values()))) > 1]
    layouts = {frozenset(entry_places(row)) for row in hands if not is_comment(row)}
    is_wider = any(max(row.cells) > max(header.cells) for row in hands)
    return is_wider or len(layouts) > 1 or frozenset() in layouts


def _read_table(rows: deque[Row], options: Options) -> Iterator[tuple[Header | None, Row]]:
    header = None
    waiting: list[Row] = []  # Text, which may turn out to be the top of the next header.
    while rows:
        row, below = rows.popleft(), rows[0] if rows else _END
        if not _is_header(row, below):
            waiting.append(row)
            if has_figures(row):
                yield from ((header, each) for each in waiting)
                waiting = []
            continue
        if joined := _with_names_below(row, below):
            row = Row(rows.popleft().line, joined)
        above = list(islice(filterfalse(is_comment, reversed(waiting)), 2))
        try:
            following, name_rows = read_header(row, above, rows, options)
        except ParseError as error:
            raise located(f"Line {row.line}", error) from None
        yield from ((header, each) for each in waiting if each not in name_rows)
        header, waiting = following, []
        yield header, Row(row.line, {})
    yield from ((header, each) for each in waiting)


def _with_names_below(row: Row, below: Row) -> dict[int, str] | None:
    """One row of headings, where "Bids" stands over a column for each side."""
    if has_figures(below) or not any("bid" in cell.lower() for cell in row.cells.values()):
        return None
    names = {place for place, cell in below.cells.items() if read_heading(cell)[0] == "unknown"}
    cells, over = row.cells | below.cells, ""
    for place in sorted(cells):
        over = row.cells.get(place, over)
        cells[place] += f" {over}" if place in names else ""
    return cells if len(names - row.cells.keys()) > 1 else None
