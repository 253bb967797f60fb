"""``spades check``."""

from argparse import Namespace

from spades._cli.files import read_save


def run(args: Namespace) -> None:
    state = read_save(args.file)
    print(state.scoreboard)
    if state.turn is not None:
        print(f"Hand {state.hand_number} is in progress: {state.phase}, seat {state.turn} to move.")
