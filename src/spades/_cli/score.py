"""``spades score``."""

import gc
import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

import attrs

from spades import RuleSet, Scoreboard, SpadesError, sheets
from spades._cli.rules import chosen_rules
from spades._cli.streams import cannot_read, decode, printable, read_bytes, warn

_LARGEST_SHEET = 1_000_000
_MOST_NOTES = 10
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods, then .xls
_WHAT_TO_GIVE = "Give either one hand, such as nil/0 3/3 5/6 4/4, or --sheet FILE."
_START = ("scores", "bags", "sets", "set_streaks", "hands_played")


def run(args: Namespace) -> None:
    if bool(args.entries) == (args.sheet is not None):
        raise SpadesError(_WHAT_TO_GIVE)
    if args.entries and os.path.isfile(args.entries[0]):
        raise SpadesError(f"To score a file, use --sheet {args.entries[0]}.")
    rules = chosen_rules(args)
    start = {key: value for key in _START if (value := getattr(args, key)) is not None}
    first_hand_differs = rules.first_hand_bids_itself or rules.first_hand_min_tricks
    if first_hand_differs and any(args.scores or []) and args.hands_played is None:
        raise SpadesError("The first hand has its own rules here, so give --hands-played too.")
    options = {"names": args.names, "partners": args.partners, "ignore": args.ignore, **start}
    if args.entries:
        _print_hand(args, rules, options, is_alone=start.keys() <= {"bags"})
        return
    gc.disable()  # Searching a long sheet's rows for cycles would take a third of the time.
    try:
        _print_matches(sheets.score(_read_sheet(args.sheet), rules=rules, **options), args.json)
    finally:
        gc.enable()


def _read_sheet(path: str) -> str | dict[str, list[list[object]]]:
    data = read_bytes(path, _LARGEST_SHEET)
    if not data.startswith(_WORKBOOK_STARTS):
        return decode(data, path)
    from spades._cli.workbook import UnreadableError, read_workbook  # It is slow to load.

    try:
        return read_workbook(data)
    except UnreadableError as error:
        raise cannot_read(path, error) from None


def _print_matches(matches: list[sheets.ScoredMatch], as_json: bool) -> None:
    for number, match in enumerate(matches, start=1):
        if len(matches) > 1 and not as_json:
            print("\n" * (number > 1) + printable(match.title or f"Match {number}"))
        print_scoreboard(match.scoreboard, match.names, as_json)
    sys.stdout.flush()
    notes = [note for match in matches for note in match.notes]
    for note in notes[:_MOST_NOTES]:
        warn(note)
    if notes[_MOST_NOTES:]:
        warn(f"That is the first {_MOST_NOTES} of {len(notes):,} notes.")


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


def _print_hand(args: Namespace, rules: RuleSet, options: dict[str, Any], is_alone: bool) -> None:
    text = " ".join(" ".join(args.entries).split())
    if "/" not in text:
        raise SpadesError(_WHAT_TO_GIVE)
    if is_alone:  # It may be any hand of a match, at any score.
        bids_itself = rules.first_hand_bids_itself and "-/" in text
        rules = rules.replace(blind_nil_threshold=0, first_hand_bids_itself=bids_itself)
    try:
        [match] = sheets.score(text, rules=rules, **options)
    except SpadesError as error:
        raise SpadesError(re.sub(r"^Line 1: (Hand 1: )?", "", str(error))) from None
    board, [row] = match.scoreboard, match.scoreboard.rows
    is_alone = is_alone and not any(row.adjustments)
    if args.json:
        data = {**row.to_dict(), **board.to_dict()}
        del data["rows"]
        print(json.dumps(row.score.to_dict() if is_alone else data))
        return
    print(row.score.format(names=match.names))
    if any(row.adjustments):
        print(f"Adjustments: {', '.join(map('{:+}'.format, row.adjustments))}.")
    if not is_alone:
        print(*board.format(names=match.names).splitlines()[1 + rules.teams :], sep="\n")
