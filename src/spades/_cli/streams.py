"""The standard streams, and putting the user's text on them safely."""

import os
import sys
from contextlib import suppress
from io import TextIOWrapper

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


def printable(text: str) -> str:
    """One line that cannot steer the terminal, whatever the user put into it."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def warn(message: str) -> None:
    shown = message[:_LONGEST_MESSAGE] + ("..." if message[_LONGEST_MESSAGE:] else "")
    with suppress(OSError):  # There is nowhere left to report that.
        print(f"spades: {printable(shown)}", file=sys.stderr)
