"""Reading the user's files, with errors fit to print."""

import sys
from contextlib import nullcontext

from spades import SpadesError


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
