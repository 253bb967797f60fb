"""``spades score``."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

import attrs

import spades
from spades import InvalidScoreError, RuleSet, Scoreboard, SpadesError
from spades._cli.rules import chosen_rules
from spades._cli.sheets import Sheet
from spades._cli.sheets.notation import read_hand
from spades._cli.streams import read_text, warn

_LARGEST_SHEET = 1_000_000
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
    sheet = None if args.entries else Sheet(read_text(args.sheet, _LARGEST_SHEET), rules)
    names = args.names
    if sheet is not None:
        names = sheet.in_seat_order(names) if names else sheet.names
    try:
        if sheet is None:
            _print_hand(args, rules, start)
        else:
            print_scoreboard(sheet.score(**start), names, args.json)
            for note in sheet.notes():
                warn(note)
    except InvalidScoreError as error:
        raise InvalidScoreError(_with_names(str(error), names or [], rules)) from None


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
    hand = read_hand(" ".join(args.entries), rules)
    if hand is None:
        raise SpadesError(_WHAT_TO_GIVE)
    bids, tricks, adjustments, docked = hand
    if not adjustments and start.keys() <= {"bags"}:
        score = spades.score_hand(bids, tricks, docked=docked, rules=rules, **start)
        print(json.dumps(score.to_dict()) if args.json else score.format(names=args.names))
        return
    board = spades.score_match([hand], rules=rules, **start)
    if args.json:
        data = {**board.rows[0].to_dict(), **board.to_dict()}
        del data["rows"]
        print(json.dumps(data))
    else:
        print(board.rows[0].score.format(names=args.names))
        if adjustments:
            print(f"Adjustments: {', '.join(map('{:+}'.format, adjustments))}.")
        print(*board.format(names=args.names).splitlines()[1 + rules.teams :], sep="\n")


def _with_names(message: str, names: list[str], rules: RuleSet) -> str:
    """The library's errors number the teams."""
    if len(names) not in (rules.players, rules.teams):
        return message
    teams = [" & ".join(names[team :: rules.teams]) for team in range(rules.teams)]
    return re.sub(r"\b[Tt]eam ([0-3])(?=:| has won)", lambda team: teams[int(team[1])], message)
