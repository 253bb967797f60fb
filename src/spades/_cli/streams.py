"""Reading the user's files and streams, and putting their text on the screen safely."""

import os
import sys
from contextlib import nullcontext, suppress
from io import TextIOWrapper

from spades import SpadesError

_LONGEST_MESSAGE = 400


def prepare_streams() -> None:
    """Make a closed stream act as an empty one, and an open one escape what it cannot encode."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def cannot_read(path: str, why: object) -> SpadesError:
    return SpadesError(f"Cannot read {'standard input' if path == '-' else path}: {why}")


def needs_extra(package: str) -> str:
    """End a sentence that says how to install a missing package."""
    return (
        "needs the terminal extra: run pip install '.[terminal]' in the project's folder, "
        f"or pip install {package}."
    )


def read_text(path: str, largest: int) -> str:
    """Read a text file of at most ``largest`` bytes. The path ``-`` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise cannot_read(path, f"{error.strerror}.") from None
    if len(data) > largest:
        raise cannot_read(path, f"it is larger than the limit of {largest:,} bytes.")
    with suppress(UnicodeDecodeError):  # UTF-8 needs no extra, and ftfy is slow to import.
        return data.decode("utf-8-sig")
    try:
        import ftfy
    except ModuleNotFoundError:
        raise cannot_read(path, f"text that is not UTF-8 {needs_extra('ftfy')}") from None
    try:
        return ftfy.guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise cannot_read(path, "its text is damaged or cut short. Save it again.") from None


def printable(text: str) -> str:
    """Escape line breaks and control characters, so that the text cannot steer a terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def warn(message: str) -> None:
    """Print one line of bounded length on standard error."""
    shown = message[:_LONGEST_MESSAGE] + ("..." if message[_LONGEST_MESSAGE:] else "")
    with suppress(OSError):  # If standard error fails too, there is nobody to tell.
        print(f"spades: {printable(shown)}", file=sys.stderr)
