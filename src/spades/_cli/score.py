"""``spades score``, which scores one typed hand or a whole sheet. Both go to ``spades.sheets``."""

import gc
import json
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import attrs

from spades import RuleSet, Scoreboard, SpadesError, sheets
from spades._cli.rules import chosen_rules
from spades._cli.streams import cannot_read, printable, warn

_MOST_NOTES = 10
_WHAT_TO_GIVE = "Give either one hand, such as nil/0 3/3 5/6 4/4, or --sheet FILE."
_START = ("scores", "bags", "sets", "set_streaks", "hands_played")


def run(args: Namespace) -> None:
    if bool(args.entries) == (args.sheet is not None):
        raise SpadesError(_WHAT_TO_GIVE)
    if args.entries and os.path.isfile(args.entries[0]):
        raise SpadesError(f"To score a file, use --sheet {args.entries[0]}.")
    rules = chosen_rules(args)
    start = {key: value for key in _START if (value := getattr(args, key)) is not None}
    if args.entries:
        _print_hand(args, rules, start)
        return
    gc.disable()  # Searching a long sheet's rows for cycles would take a third of the time.
    try:
        sheet = sys.stdin.buffer if args.sheet == "-" else Path(args.sheet)
        _print_matches(_score(sheet, args, rules, start), args.json)
    finally:
        gc.enable()


def _score(
    sheet: str | Path | BinaryIO, args: Namespace, rules: RuleSet, start: dict[str, Any]
) -> list[sheets.ScoredMatch]:
    """Score a sheet or a typed hand, and word any refusal in terms of options, not keywords."""
    options = {"names": args.names, "partners": args.partners, "ignore": args.ignore}
    try:
        return sheets.score(sheet, rules=rules, **options, **start)
    except OSError as error:
        raise cannot_read(args.sheet, f"{error.strerror}.") from None
    except SpadesError as error:
        facts = vars(error)
        place = facts["place"] if args.sheet else None  # A typed hand has no line.
        message = ": ".join(filter(None, [place, facts["side"], facts["cause"]]))
        if facts["ignorable"]:
            message += f" To leave the column out, give --ignore {facts['ignorable']!r}."
        if facts["missing"] == "partners":
            message += " Or name two of them with --partners NAME,NAME."
        raise type(error)(message, **facts) from None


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


def _print_hand(args: Namespace, rules: RuleSet, start: dict[str, Any]) -> None:
    """Print a hand's itemised score, and the match's if the options say where it stood."""
    text = " ".join(" ".join(args.entries).split())
    if "/" not in text:
        raise SpadesError(_WHAT_TO_GIVE)
    is_alone = start.keys() <= {"bags"}
    if is_alone:  # It may be any hand of a match, at any score.
        bids_itself = rules.first_hand_bids_itself and "-/" in text
        rules = rules.replace(blind_nil_threshold=0, first_hand_bids_itself=bids_itself)
    [match] = _score(text, args, rules, start)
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
