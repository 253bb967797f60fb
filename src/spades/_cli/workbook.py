"""Opening a workbook, in a process of its own.

Calamine lays out every cell from A1 to the last before its caller can ask how many there are. A
file of 1 KB can so take gigabytes, and kill the process that asked.
"""

import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from io import BytesIO

_MOST_UNPACKED = 20_000_000
_MOST_CELLS = 500_000
_MOST_MEMORY = 300_000_000
_MOST_SECONDS = 10
_REMEDY = "Look for a stray cell with Ctrl+End, or copy the hands to a new workbook."
_TOO_LARGE = (
    f"it is larger than the limit of {_MOST_CELLS:,} cells, counted from A1, or "
    f"{_MOST_UNPACKED:,} bytes unpacked. {_REMEDY}"
)


class UnreadableError(Exception):
    """The message ends the sentence "Cannot read FILE: "."""


def read_workbook(data: bytes) -> dict[str, list[list[object]]]:
    import_module("python_calamine")  # So that a missing extra is found here.
    command = [sys.executable, "-P", __file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise UnreadableError(_TOO_LARGE) from None
    answer: dict[str, list[list[object]]] | str = (
        _TOO_LARGE if done.returncode else json.loads(done.stdout)
    )
    if isinstance(answer, str):
        raise UnreadableError(answer)
    return answer


def _worksheets(data: bytes) -> dict[str, list[list[object]]] | str:
    from python_calamine import load_workbook

    if data.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
                return _TOO_LARGE
    book, cells = load_workbook(BytesIO(data)), 0
    worksheets: dict[str, list[list[object]]] = {}
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > _MOST_CELLS:
            return _TOO_LARGE
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        worksheets[name] = list(map(list, rows))
    return worksheets


def _answer() -> None:
    with suppress(ImportError, ValueError):  # Where there is no such limit, there is the timeout.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    from python_calamine import CalamineError, CellError

    try:
        answer = _worksheets(sys.stdin.buffer.read())
    except (CalamineError, zipfile.BadZipFile) as error:
        answer = f"it is damaged, locked, too large or no workbook ({error}). {_REMEDY}"
    print(
        json.dumps(
            answer, default=lambda cell: cell.value if type(cell) is CellError else str(cell)
        )
    )


if __name__ == "__main__":
    _answer()
