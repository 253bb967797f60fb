"""Reading the user's files and streams, and putting their text on the screen safely."""

import os
import sys
from contextlib import nullcontext, suppress
from io import TextIOWrapper

from spades import SpadesError

LONGEST_NAME = 60
_LONGEST_MESSAGE = 400


def prepare_streams() -> None:
    """A closed stream acts as an empty one, and no character is too foreign for an open one."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def cannot_read(path: str, why: object) -> SpadesError:
    return SpadesError(f"Cannot read {'standard input' if path == '-' else path}: {why}")


def needs_extra(package: str) -> str:
    return (
        "needs the terminal extra: run pip install '.[terminal]' in the project's folder, "
        f"or pip install {package}."
    )


def read_bytes(path: str, largest: int) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise cannot_read(path, f"{error.strerror}.") from None
    if len(data) > largest:
        raise cannot_read(path, f"it is larger than the limit of {largest:,} bytes.")
    return data


def read_text(path: str, largest: int) -> str:
    return decode(read_bytes(path, largest), path)


def decode(data: bytes, path: str) -> str:
    try:
        import ftfy
    except ModuleNotFoundError:  # Without the extra, a file can only be UTF-8.
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise cannot_read(path, f"text that is not UTF-8 {needs_extra('ftfy')}") from None
    try:
        return ftfy.guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise cannot_read(path, "its text is damaged or cut short. Save it again.") from None


def printable(text: str) -> str:
    """One line that cannot steer the terminal, whatever the user put into it."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def warn(message: str) -> None:
    shown = message[:_LONGEST_MESSAGE] + ("..." if message[_LONGEST_MESSAGE:] else "")
    with suppress(OSError):  # There is nowhere left to report that.
        print(f"spades: {printable(shown)}", file=sys.stderr)
