"""``spades score``."""

import json
import os
from argparse import Namespace

import spades
from spades import HandScore, Scoreboard, SpadesError
from spades._cli.files import read_text
from spades._cli.rules import chosen_rules
from spades._cli.sheet import read_hand, score_sheet

_LARGEST_SHEET = 1_000_000


def run(args: Namespace) -> None:
    if bool(args.entries) == (args.sheet is not None):
        raise SpadesError("Give either one hand, such as nil/0 3/3 5/6 4/4, or --sheet FILE.")
    if args.entries and os.path.isfile(args.entries[0]):
        raise SpadesError(f"To score a file, use --sheet {args.entries[0]}.")
    rules, line = chosen_rules(args), " ".join(args.entries)
    if args.sheet is not None:
        board = score_sheet(read_text(args.sheet, _LARGEST_SHEET), rules, args.scores, args.bags)
        rows = [
            {"hand_number": row.hand_number, **_hand_data(row.score), "scores": row.scores}
            for row in board.rows
        ]
        text, data = str(board), {"rows": rows, **_standing_data(board)}
    elif args.scores is None:
        score = spades.score_hand(*read_hand(line), bags=args.bags, rules=rules)
        text, data = str(score), _hand_data(score)
    else:
        board = spades.score_match(
            [read_hand(line)], rules=rules, scores=args.scores, bags=args.bags
        )
        score, verdict = board.rows[0].score, str(board).splitlines()[-1]
        text, data = f"{score}\n{verdict}", _hand_data(score) | _standing_data(board)
    print(json.dumps(data) if args.json else text)


def _hand_data(score: HandScore) -> dict[str, object]:
    teams = zip(score.seats, score.teams, strict=True)
    return {
        "points": score.points,
        "bags": score.bags,
        "teams": [{"seats": seats, **team.to_dict()} for seats, team in teams],
    }


def _standing_data(board: Scoreboard) -> dict[str, object]:
    return {"scores": board.scores, "bags": board.bags, "winning_team": board.winning_team}
