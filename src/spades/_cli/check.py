"""``spades check`` replays a save, which checks every move, and prints its score sheet."""

from argparse import Namespace

import spades
from spades._cli.score import print_scoreboard
from spades._cli.streams import read_text


def run(args: Namespace) -> None:
    state = spades.loads(read_text(args.file, spades.MAX_SAVE_SIZE))
    print_scoreboard(state.scoreboard, args.names, args.json)
    if state.turn is not None and not args.json:
        print(f"Hand {state.hand_number} is in progress: {state.phase}, seat {state.turn} to move.")
