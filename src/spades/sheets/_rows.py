"""A sheet as text, and text as rows of cells."""

import csv
import re
from collections.abc import Iterator
from datetime import date
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from spades import ParseError, SpadesError
from spades._input import NUMBER_LIMIT, in_order, quote

_LARGEST_SHEET = 1_000_000
_MOST_COLUMNS = 256
_BLANK = " -–—:"  # A dash for nothing, and the rule under a Markdown header.


class Row(NamedTuple):
    line: int
    cells: dict[int, str]
    """Those that hold anything, by their place from 0."""


def located(where: str, error: SpadesError) -> SpadesError:
    return type(error)(f"{where}: {error}", **vars(error))


def as_text(sheet: Any) -> str:
    """Rows become a line each, with tabs between the cells, so that both are read the same way."""
    if not isinstance(sheet, str):
        text = StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        for row in _listed(sheet):
            writer.writerow(map(_cell_text, islice(_listed(row), _LARGEST_SHEET + 2)))
            if text.tell() > _LARGEST_SHEET:
                break
        sheet = text.getvalue()
    if len(sheet) > _LARGEST_SHEET:
        raise ParseError(f"The sheet is larger than the limit of {_LARGEST_SHEET:,} characters.")
    sheet = re.sub(r"\bUnnamed: \d+", "", sheet)  # A blank heading, to pandas.
    return StringIO(sheet, newline=None).read().removeprefix("\ufeff")


def _listed(value: Any) -> Any:
    if not in_order(value):
        raise ParseError(
            f"A sheet is text, or rows that each list their cells, not {quote(value)}. "
            "For a file, give file.read(), and for a data frame, frame.to_csv(index=False)."
        )
    return value


def _cell_text(cell: object) -> str:
    # openpyxl wraps its cells, and calamine its errors. A pandas date's value is no such thing.
    value = cell if isinstance(cell, date) else getattr(cell, "value", cell)
    if isinstance(value, int | float) and abs(value) > NUMBER_LIMIT:
        return "#NUM!"
    text = " ".join(str(value).split())
    if isinstance(value, str):
        return text
    return "" if text in ("None", "nan", "NaT", "<NA>") else text.removesuffix(" 00:00:00")


def read_rows(text: str, separator: str) -> Iterator[Row]:
    """Those that hold anything."""
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if any(row[_MOST_COLUMNS:]):
                raise csv.Error(f"a cell is past the limit of {_MOST_COLUMNS} columns")
            cells = enumerate(map(" ".join, map(str.split, row)))
            if filled := {place: cell for place, cell in cells if cell.strip(_BLANK)}:
                yield Row(line, filled)
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"Cannot read the row ({error}): look for a stray cell or quote."
        raise ParseError(f"Line {line}: {message}") from None
