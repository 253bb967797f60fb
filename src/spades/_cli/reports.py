"""Printing a scoreboard, for people or for programs."""

import json
import sys
from collections.abc import Sequence

import attrs

from spades import Scoreboard


def print_scoreboard(board: Scoreboard, names: Sequence[str] | None, as_json: bool) -> None:
    if not as_json:
        print(board.format(names=names))
        return
    # This is board.to_dict() a row at a time, as that of a long sheet takes hundreds of megabytes.
    start, _, end = json.dumps(attrs.evolve(board, rows=()).to_dict()).partition("[]")
    sys.stdout.write(start + "[")
    for place, row in enumerate(board.rows):
        sys.stdout.write((", " if place else "") + json.dumps(row.to_dict()))
    print("]" + end)
