"""``spades check``."""

from argparse import Namespace

import spades
from spades._cli.files import read_text


def run(args: Namespace) -> None:
    state = spades.loads(read_text(args.file, spades.MAX_SAVE_SIZE))
    print(state.scoreboard)
    if state.turn is not None:
        print(f"Hand {state.hand_number} is in progress: {state.phase}, seat {state.turn} to move.")
