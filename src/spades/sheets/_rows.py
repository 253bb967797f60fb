"""Turning the caller's file or cells into text, and text into rows of cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from importlib.util import find_spec
from io import StringIO
from itertools import islice
from os import PathLike
from typing import Any, NamedTuple

from spades import ParseError, SpadesError
from spades._input import NUMBER_LIMIT, in_order, quote
from spades.sheets._vocabulary import (
    NIL,
    NO_VALUE,
    hand_number,
    holds_a_hand,
    is_figure,
    read_heading,
)

_LARGEST_SHEET = 1_000_000
_LARGEST_FILE = 50_000_000  # A workbook may hold photographs.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods, then .xls
_MOST_LINES_IN_A_ROW = 30
_BLANK = " -–—:"  # People write a dash for nothing, and Markdown rules off its header.


class Row(NamedTuple):
    """The cells of one row that hold anything, by their place from 0, and its line from 1."""

    line: int
    cells: dict[int, str]

    def is_comment(self) -> bool:
        """A row is a comment if it starts with a # that is not part of a label or an error."""
        first = next(iter(self.cells.values()), "")
        if not first.startswith("#") or NO_VALUE.match(first):
            return False
        return hand_number(first) is None and read_heading(first)[0] != "number"

    def has_figures(self) -> bool:
        """Say whether it has two figures. A header may have a date, and columns headed "Nil"."""
        figures = (cell for cell in self.cells.values() if is_figure(cell) and not NIL.match(cell))
        return bool(next(figures, None) and next(figures, None))


@contextmanager
def located(**place: object) -> Iterator[None]:
    """Put a ``line`` or a ``worksheet`` on any refusal from within that does not have one."""
    try:
        yield
    except SpadesError as error:
        vars(error).update(place | vars(error))
        raise


def read_file(sheet: Any) -> Any:
    """Return the text or the worksheets in a ``Path`` or an open file, or any other sheet as is."""
    if isinstance(sheet, PathLike):
        with open(sheet, "rb") as file:
            return read_file(file)
    if not hasattr(sheet, "read"):
        return sheet
    data = sheet.read(_LARGEST_FILE + 1)
    if isinstance(data, str):
        return data
    is_workbook = data.startswith(_WORKBOOK_STARTS)
    if len(data) > (limit := _LARGEST_FILE if is_workbook else _LARGEST_SHEET):
        raise ParseError(f"The file is larger than the limit of {limit:,} bytes.")
    if not is_workbook:
        return _decode(data)
    if not (find_spec("python_calamine") and find_spec("openpyxl")):
        raise _needs_extra("A workbook", "python-calamine openpyxl")
    from spades.sheets._workbook import read_workbook  # It is slow to load.

    if isinstance(worksheets := read_workbook(data), str):
        raise ParseError(worksheets)
    return worksheets


def _decode(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode()
    if not find_spec("ftfy"):
        raise _needs_extra("Text that is not UTF-8", "ftfy")
    import ftfy

    try:
        return ftfy.guess_bytes(data)[0]
    except UnicodeDecodeError:
        raise ParseError("The file's text is damaged or cut short. Save it again.") from None


def _needs_extra(what: str, packages: str) -> ParseError:
    return ParseError(
        f"{what} needs the terminal extra: run pip install '.[terminal]' in the project's folder, "
        f"or pip install {packages}."
    )


def as_text(sheet: Any) -> str:
    """Return a sheet as text. Rows become lines with tabs, so that both are read the same way."""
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
    sheet = re.sub(r"\bUnnamed: \d+", "", sheet)  # This is how pandas writes a blank heading.
    return StringIO(sheet, newline=None).read().removeprefix("\ufeff")


def _listed(value: Any) -> Any:
    if hasattr(value, "columns") and hasattr(value, "shape"):
        raise ParseError("For a data frame, give its CSV text, as in frame.to_csv(index=False).")
    if not in_order(value):
        raise ParseError(
            f"A sheet is text, a Path, or rows that each list their cells, not {quote(value)}. "
            "For lines of text, give file.read(), and write dicts with csv.DictWriter first."
        )
    return value


def _cell_text(cell: object) -> str:
    # openpyxl wraps each value in a cell. A pandas date has a value too, which is no such thing.
    value = cell if isinstance(cell, date) else getattr(cell, "value", cell)
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, int | float) and abs(value) > NUMBER_LIMIT:
        return "#NUM!"
    text = " ".join(str(value).split()).removesuffix(" 00:00:00").removesuffix(".0")
    return "" if text in ("None", "nan", "NaT", "<NA>") else text


def read_rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Yield the rows that hold anything."""
    done = 0
    while done < len(lines):
        if not lines[done]:
            done += 1
            continue
        cells, length = lines[done].split(separator), 1
        if '"' in lines[done]:
            # If the quotation marks are not CSV's, or would hide a hand, they are a note's own.
            some_lines = (line + "\n" for line in lines[done : done + _MOST_LINES_IN_A_ROW])
            reader = csv.reader(some_lines, delimiter=separator, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                quoted = next(reader)
                if not any("\n" in cell and holds_a_hand(cell) for cell in quoted):
                    cells, length = quoted, reader.line_num
        tidy = enumerate(map(" ".join, map(str.split, cells)))
        if filled := {place: cell for place, cell in tidy if cell.strip(_BLANK)}:
            yield Row(done + 1, filled)
        done += length
