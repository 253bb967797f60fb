"""Reading and writing the user's files, with errors fit to print."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import spades
from spades import GameState, SpadesError

_LONGEST_MESSAGE = 400
_LARGEST_SAVE = 10_000_000


def printable(message: str) -> str:
    """One line that cannot steer the terminal, whatever the user's text put into it."""
    shown = message[:_LONGEST_MESSAGE] + ("..." if message[_LONGEST_MESSAGE:] else "")
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in shown)


def read_text(path: str, largest: int) -> str:
    refusal = "Cannot read " + ("standard input" if path == "-" else path)
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise SpadesError(f"{refusal}: {error.strerror}.") from None
    if len(data) > largest:
        raise SpadesError(f"{refusal}: it is larger than the limit of {largest:,} bytes.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise SpadesError(f"{refusal}: it is not UTF-8 text. Save it as UTF-8.") from None


def read_save(path: str) -> GameState:
    return spades.loads(read_text(path, _LARGEST_SAVE))


def write_save(path: str, state: GameState) -> None:
    """Replace the file in one step, so that a crash leaves the old save or the new."""
    target = Path(path).resolve()
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".spades-") as folder:
            draft = Path(folder, target.name)
            with draft.open("w", encoding="utf-8") as file:
                file.write(spades.dumps(state))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise SpadesError(f"Cannot save to {path}: {error.strerror}.") from None
