"""The rows under a spreadsheet's header, one hand to a row."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from io import StringIO
from itertools import islice
from operator import itemgetter

from spades import ParseError
from spades._cli.sheets.entries import (
    Entry,
    Figures,
    Line,
    hand_figures,
    is_blank,
    may_be_a_hand,
    read_entry,
)
from spades._cli.sheets.header import Header, Side

_TOTALS = re.compile(
    r"((grand |sub ?)?totals?|sum|average|avg\.?|mean)( (scores?|points|tricks|books))?:?",
    re.IGNORECASE,
)
_TOO_WIDE = "The row has more cells than the header. Text with a separator in it needs quotes."
_NO_TRICKS = "The hand has bids but no tricks: fill them in, or clear the row."


def read_lines(text: str, header: Header, teams: int) -> Iterator[Line]:
    lines = StringIO(text)
    for number, title in enumerate(islice(lines, header.line), start=1):
        yield Line(number, None, may_be_a_hand(title))
    # A column that a side lacks is read from the blank cell that _rows adds.
    pickers = [itemgetter(*(-1 if at is None else at for at in side[1:])) for side in header.sides]
    read_hand = lru_cache(maxsize=4096)(partial(_read_hand, header.sides, teams))
    under_way = None  # The last hand may have been bid and not yet played.
    for number, cells in _rows(lines, header):
        figures = [pick(cells) for pick in pickers]
        try:
            hand = read_hand(*figures)
        except ParseError as error:
            raise ParseError(f"Line {number}: {error}") from None
        if hand and under_way:
            raise ParseError(f"Line {under_way}: {_NO_TRICKS}")
        if hand:
            label = "" if header.numbering is None else cells[header.numbering]
            yield Line(number, hand, False, label)
        elif all(is_blank(bid) for bid, *_ in figures):
            yield Line(number, None, may_be_a_hand(" ".join(filter(None, cells))))
        else:
            under_way = under_way or number
            yield Line(number, None, True)


def _rows(lines: Iterator[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    """Each row but blank ones and totals, with its line, and one cell more than the header."""
    # Without strict, a quote that is never closed would swallow the hands below it.
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    number = header.line + 1
    try:
        for row in reader:
            cells = list(map(str.strip, row))
            if any(cells[header.width :]):
                raise ParseError(f"Line {number}: {_TOO_WIDE}")
            if any(cells) and not _TOTALS.fullmatch(next(filter(None, cells))):
                yield number, cells + [""] * (header.width + 1 - len(cells))
            number = header.line + reader.line_num + 1
    except csv.Error as error:
        raise ParseError(f"Line {number}: This is not CSV ({error}): check its quotes.") from None


def _read_hand(sides: list[Side], teams: int, *figures: tuple[str, ...]) -> Figures | None:
    if all(is_blank(cell) for _, *results in figures for cell in results):
        return None
    return hand_figures(list(map(_read_side, sides, figures)), teams)


def _read_side(side: Side, figures: tuple[str, ...]) -> Entry:
    try:
        if is_blank(figures[1]):
            raise ParseError("The tricks are blank. Write 0 for none.")
        return read_entry(*figures)
    except ParseError as error:
        raise ParseError(f"{side.name or f'Column {side.tricks + 1}'}: {error}") from None
