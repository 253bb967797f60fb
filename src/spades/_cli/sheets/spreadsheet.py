"""The rows under a spreadsheet's header, one hand to a row."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from spades import ParseError
from spades._cli.sheets.entries import Entry, Line, check_bids, is_blank, may_be_a_hand, read_entry
from spades._cli.sheets.header import Header, Side

_TOTALS = re.compile(r"((grand |sub ?)?totals?|sum):?", re.IGNORECASE)
_NO_TRICKS = "The hand has bids but no tricks: fill them in, or clear the row."


def read_lines(text: str, header: Header) -> Iterator[Line]:
    lines = StringIO(text)
    for number, title in enumerate(islice(lines, header.line), start=1):
        yield Line(number, [], may_be_a_hand(title))
    under_way = None  # The last hand may have been bid and not yet played.
    for number, cells in _rows(lines, header):
        if _TOTALS.fullmatch(next(filter(None, cells), "")):
            continue
        try:
            entries = _read_row(cells, header)
        except ParseError as error:
            raise ParseError(f"Line {number}: {error}") from None
        if entries and under_way:
            raise ParseError(f"Line {under_way}: {_NO_TRICKS}")
        if entries is None:
            under_way = under_way or number
        doubtful = entries is None or (not entries and may_be_a_hand(" ".join(cells)))
        yield Line(number, entries or [], doubtful)


def _rows(lines: Iterator[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    # Without strict, a quote that is never closed would swallow the hands below it.
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    number = header.line + 1
    try:
        for row in reader:
            if any(row):
                yield number, [cell.strip() for cell in row]
            number = header.line + reader.line_num + 1
    except csv.Error as error:
        raise ParseError(f"Line {number}: This is not CSV ({error}): check its quotes.") from None


def _read_row(cells: list[str], header: Header) -> list[Entry] | None:
    """A hand's entries, none if the row is no hand, or None if it has bids alone."""
    if any(cells[header.width :]):
        raise ParseError(
            "The row has more cells than the header. Text with a separator in it needs quotes."
        )
    cells = cells + [""] * (header.width - len(cells))
    figures = [["" if at is None else cells[at] for at in side[1:]] for side in header.sides]
    if all(is_blank(cell) for _, *results in figures for cell in results):
        return [] if all(is_blank(bid) for bid, *_ in figures) else None
    entries = list(map(_read_side, header.sides, figures))
    check_bids(entries)
    return entries


def _read_side(side: Side, figures: list[str]) -> Entry:
    try:
        if is_blank(figures[1]):
            raise ParseError("The tricks are blank. Write 0 for none.")
        return read_entry(*figures)
    except ParseError as error:
        raise ParseError(f"{side.name or f'Column {side.tricks + 1}'}: {error}") from None
