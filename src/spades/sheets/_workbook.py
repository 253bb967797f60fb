"""Opening a workbook, in a process of its own that runs this file as a script.

Calamine lays out every cell from A1 to the last before its caller can ask how many there are. A
file of 1 KB can so take gigabytes, and kill the process that asked.
"""

import json
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from io import BytesIO
from typing import Any, TypeAlias

# A worksheet is its rows of cells, or None if it is hidden.
Worksheets: TypeAlias = dict[str, list[list[object]] | None]

_MOST_UNPACKED = 20_000_000
_MOST_CELLS = 500_000
_MOST_MEMORY = 400_000_000
_MOST_SECONDS = 20
_REMEDY = "Look for a stray cell with Ctrl+End, or copy the hands to a new workbook."
_TOO_LARGE = (
    f"The workbook is larger than the limit of {_MOST_CELLS:,} cells, counted from A1, or "
    f"{_MOST_UNPACKED:,} bytes unpacked, not counting pictures. {_REMEDY}"
)


def read_workbook(data: bytes) -> Worksheets | str:
    """Return the worksheets by name, or else a sentence on why they cannot be read."""
    command = [sys.executable, "-P", __file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        return _TOO_LARGE
    return _TOO_LARGE if done.returncode else json.loads(done.stdout)


def _worksheets(data: bytes) -> Worksheets | str:
    from python_calamine import SheetVisibleEnum, load_workbook

    xml, has_comments = b"", False
    if data.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(data)) as archive:
            parts = [x for x in archive.infolist() if x.filename.endswith((".xml", ".bin"))]
            if sum(part.file_size for part in parts) > _MOST_UNPACKED:
                return _TOO_LARGE
            has_comments = any(re.match("xl/.*comment", part.filename) for part in parts)
            xml = b"".join(archive.read(x) for x in parts if re.match("xl/work.*xml", x.filename))
    book, cells = load_workbook(BytesIO(data)), 0
    worksheets: Worksheets = dict.fromkeys(book.sheet_names)
    for name in (x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > _MOST_CELLS:
            return _TOO_LARGE
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        worksheets[name] = list(map(list, rows))
    if re.search(
        rb"<(\w+:)?f[ >]", xml
    ):  # openpyxl is slow, so it reads only if there is a formula.
        _show_formulas(data, worksheets, is_stale=b'fullCalcOnLoad="1"' in xml)
    if has_comments:
        _show_comments(data, worksheets)
    return worksheets


def _show_formulas(data: bytes, worksheets: Worksheets, is_stale: bool) -> None:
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
                    _put(rows, cell.row, cell.column, getattr(cell.value, "text", cell.value))


def _show_comments(data: bytes, worksheets: Worksheets) -> None:
    """Write the comments on a row's cells at the end of the row, after a #."""
    import openpyxl

    for page in openpyxl.load_workbook(BytesIO(data)).worksheets:
        if rows := worksheets[page.title]:
            cells = page.iter_rows(max_row=len(rows), max_col=max(map(len, rows)) + 1)
            for row, own in zip(rows, cells, strict=True):
                if comments := [cell.comment.text for cell in own if cell.comment]:
                    row.append(" ".join(["#", *comments]))


def _put(rows: Any, line: int, column: int, text: str) -> None:
    rows += [[] for _ in range(line - len(rows))]
    rows[line - 1] += [""] * (column - len(rows[line - 1]))
    rows[line - 1][column - 1] = text


def _answer(data: bytes) -> str:
    """Return as JSON what ``read_workbook`` is to return."""
    try:
        answer = _worksheets(data)
    except Exception as error:  # The three libraries raise errors of many kinds for a bad file.
        answer = f"The file is damaged, locked, too large or no workbook ({error!r:.80}). {_REMEDY}"
    # An error, such as #REF!, has its text as its value. A date is written as text.
    return json.dumps(answer, default=lambda cell: getattr(cell, "value", None) or str(cell))


if __name__ == "__main__":  # pragma: no cover (Coverage does not follow into this process.)
    with suppress(ImportError, ValueError):  # Where there is no such limit, there is the timeout.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    sys.modules["numpy"] = None  # type: ignore[assignment]  # openpyxl would load it, for nothing.
    print(_answer(sys.stdin.buffer.read()))
