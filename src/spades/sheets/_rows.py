"""Turning whatever the caller gave into worksheets, each into text, and that into rows of cells."""

import csv
import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from importlib.util import find_spec
from io import BytesIO, StringIO
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from spades import ParseError, SpadesError
from spades._input import NUMBER_LIMIT, in_order, quote
from spades.sheets import _vocabulary as words
from spades.sheets._vocabulary import hand_number, holds_a_hand, is_figure, read_heading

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
        if not first.startswith("#") or words.NO_VALUE.match(first):
            return False
        return hand_number(first) is None and read_heading(first)[0] != "number"

    def has_figures(self) -> bool:
        """Say whether it has two figures. A header may have a date, and columns headed "Nil"."""
        figures = (x for x in self.cells.values() if is_figure(x) and not words.NIL.match(x))
        return bool(next(figures, None) and next(figures, None))


@contextmanager
def located(**place: object) -> Iterator[None]:
    """Put a ``line`` or a ``worksheet`` on any refusal from within that does not have one."""
    try:
        yield
    except SpadesError as error:
        vars(error).update(place | vars(error))
        raise


def read_worksheets(sheet: Any) -> tuple[dict[str | None, Any], list[str]]:
    """Return the worksheets that are shown, by name, and the names of those that are hidden.

    Text, or rows of cells, make one worksheet whose name is ``None``.
    """
    if isinstance(sheet, PathLike):
        with open(sheet, "rb") as file:
            return read_worksheets(file)
    sheet = _read_file(sheet) if hasattr(sheet, "read") else sheet
    if not isinstance(sheet, Mapping):
        return {None: sheet}, []
    # _open_workbook gives None for a hidden worksheet, and openpyxl gives it a state.
    hidden = [
        str(name)
        for name, cells in sheet.items()
        if cells is None or getattr(cells, "sheet_state", "visible") != "visible"
    ]
    return {str(name): cells for name, cells in sheet.items() if str(name) not in hidden}, hidden


def _read_file(file: Any) -> Any:
    """Return the text or the worksheets in an open file."""
    data = file.read(_LARGEST_FILE + 1)
    if isinstance(data, str):
        return data
    is_workbook = data.startswith(_WORKBOOK_STARTS)
    if len(data) > (limit := _LARGEST_FILE if is_workbook else _LARGEST_SHEET):
        raise ParseError(f"The file is larger than the limit of {limit:,} bytes.")
    return _read_workbook(data) if is_workbook else _decode(data)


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


# Workbooks

_MOST_UNPACKED = 20_000_000
_MOST_CELLS = 500_000
_MOST_MEMORY = 400_000_000
_MOST_SECONDS = 20
# Neither library shows the formulas in these two formats. A script leaves one as an empty element
# in an .ods. In an .xls it leaves a Formula record (6) with a blank result (3) and a cache of 0.
_NO_VALUE_IN_ODS = re.compile(rb"<table:table-cell(?![^<>]*:value-type)(?=[^<>]*:formula)[^<>]*/>")
_NO_VALUE_IN_XLS = re.compile(rb"(?s)\x06\0.{8}\x03\0{5}\xff\xff..\0{4}")
_REMEDY = "Look for a stray cell with Ctrl+End, or copy the hands to a new workbook."
_TOO_LARGE = (
    f"The workbook is larger than the limit of {_MOST_CELLS:,} cells, counted from A1, or "
    f"{_MOST_UNPACKED:,} bytes unpacked, not counting pictures. {_REMEDY}"
)


def _read_workbook(data: bytes) -> Any:
    """Have a process of its own open a workbook, and return the worksheets.

    Calamine lays out every cell from A1 to the last before its caller can ask how many there are.
    A file of 1 KB can so take gigabytes, and kill the process that asked.
    """
    import subprocess  # It is slow to load, as is zipfile, and most sheets are text.

    if not (find_spec("python_calamine") and find_spec("openpyxl")):
        raise _needs_extra("A workbook", "python-calamine openpyxl")
    # It starts beside this package, so it imports nothing from the caller's working folder.
    command = [sys.executable, "-c", f"from {__name__} import _serve; _serve()"]
    folder, answer = Path(__file__).parents[2], _TOO_LARGE
    with suppress(subprocess.TimeoutExpired, subprocess.CalledProcessError):
        answer = json.loads(
            subprocess.check_output(
                command, input=data, stderr=subprocess.DEVNULL, cwd=folder, timeout=_MOST_SECONDS
            )
        )
    if isinstance(answer, str):
        raise ParseError(answer)
    return answer


def _serve() -> None:  # pragma: no cover (Coverage does not follow into this process.)
    with suppress(ImportError, ValueError):  # Where there is no such limit, there is the timeout.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    sys.modules["numpy"] = None  # type: ignore[assignment]  # openpyxl would load it, for nothing.
    print(_answer(sys.stdin.buffer.read()))


def _answer(data: bytes) -> str:
    """Return as JSON either a workbook's worksheets, or a sentence on why it cannot be read."""
    try:
        answer = _open_workbook(data)
    except Exception as error:  # The three libraries raise errors of many kinds for a bad file.
        answer = f"The file is damaged, locked, too large or no workbook ({error!r:.80}). {_REMEDY}"
    return json.dumps(answer, default=_cell_text)


def _open_workbook(data: bytes) -> dict[str, Any] | str:
    import zipfile

    from python_calamine import SheetVisibleEnum, load_workbook

    xml, has_comments = b"", False
    if data.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(data)) as archive:
            parts = [name for name in archive.namelist() if name.endswith((".xml", ".bin"))]
            if sum(archive.getinfo(name).file_size for name in parts) > _MOST_UNPACKED:
                return _TOO_LARGE
            has_comments = any(re.match("xl/.*comment", name) for name in parts)
            xml = b"".join(archive.read(x) for x in parts if re.match("xl/work.*xml|content", x))
    if _NO_VALUE_IN_ODS.search(xml) or _NO_VALUE_IN_XLS.search(data):
        return "A formula in it may have no stored value. Save it as .xlsx from a spreadsheet."
    book, cells = load_workbook(BytesIO(data)), 0
    worksheets: dict[str, Any] = dict.fromkeys(book.sheet_names)
    for name in (x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > _MOST_CELLS:
            return _TOO_LARGE
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        worksheets[name] = list(map(list, rows))
    # openpyxl is slow, so it reads only if there is a formula or a comment.
    if re.search(rb"<(\w+:)?f[ >]", xml):
        _show_formulas(data, worksheets, is_stale=b'fullCalcOnLoad="1"' in xml)
    if has_comments:
        _show_comments(data, worksheets)
    return worksheets


def _show_formulas(data: bytes, worksheets: dict[str, Any], is_stale: bool) -> None:
    """Write each formula that has no stored value into its cell, which Calamine shows as blank.

    Only a spreadsheet works formulas out. A script stores nothing, or stores 0 and marks the
    workbook as stale.
    """
    import openpyxl  # type: ignore[import-untyped,unused-ignore]

    books = [openpyxl.load_workbook(BytesIO(data), True, data_only=x) for x in (False, True)]
    for name, rows in worksheets.items():
        pages = [page for book in books for page in book.worksheets if page.title == name]
        for page in pages:
            page.reset_dimensions()  # A script may state the wrong size.
        for written, stored in zip(*pages, strict=True) if rows is not None else ():
            for cell, value in zip(written, stored, strict=True):
                is_lost = value.value is None and value.data_type != "str"
                if cell.data_type == "f" and (is_lost or (is_stale and not value.value)):
                    rows += [[] for _ in range(cell.row - len(rows))]
                    row = rows[cell.row - 1]
                    row += [""] * (cell.column - len(row))
                    row[cell.column - 1] = getattr(cell.value, "text", cell.value)


def _show_comments(data: bytes, worksheets: dict[str, Any]) -> None:
    """Write the comments on a row's cells at the end of the row, after a #."""
    import openpyxl

    for page in openpyxl.load_workbook(BytesIO(data)).worksheets:
        if rows := worksheets[page.title]:
            cells = page.iter_rows(max_row=len(rows), max_col=max(map(len, rows)) + 1)
            for row, own in zip(rows, cells, strict=True):
                if comments := [cell.comment.text for cell in own if cell.comment]:
                    row.append(" ".join(["#", *comments]))
