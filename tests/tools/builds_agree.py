"""Check two installs against each other: python tests/tools/builds_agree.py OTHER_PYTHON

The other plays seeded matches. This one must get the same, and open the other's saves and pickles.
"""

import pickle
import subprocess
import sys

import spades
from spades import bots, events


def is_compiled():
    return not spades._game.card_play.__file__.endswith(".py")


def results():
    for name, rules in spades.PRESETS.items():
        players = [bots.make("hard", seed=1, samples=3), "medium", "easy", "random"]
        state = bots.play_match(players[: rules.players], rules.replace(max_hands=2), seed=name)
        view = spades.view(spades.undo(state), 0)
        yield state, view, state.history, events.since(state, 0, seat=1), spades.dumps(state)


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.stdout.buffer.write(pickle.dumps((is_compiled(), list(results()))))
    else:
        compiled, theirs = pickle.loads(subprocess.check_output([sys.argv[1], __file__]))
        assert compiled != is_compiled(), "one build must be pure, and the other compiled"
        assert theirs == list(results())
        assert all(spades.loads(save) == state for state, *_, save in theirs)
        print(f"The two builds agree on {len(theirs)} matches.")
