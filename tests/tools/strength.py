"""Play a level against the same level of another commit, and time each choice of both.

python tests/tools/strength.py LEVEL [--against COMMIT] [--matches N] [--rules PRESET]
"""

import argparse
from statistics import median, quantiles
from time import process_time

import release

import spades
from spades import bots


class TimedBot:
    """A bot of one library. It gets that library's kind of view, and answers in text."""

    def __init__(self, library, options):
        self.library, self.bot = library, library.bots.make(options.level, options.seed)
        self.rules = library.PRESETS[options.rules].to_dict()
        self.times = []

    def __call__(self, view):
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        data = view.to_dict() | {"rules": self.rules}
        own, start = self.library.PlayerView.from_dict(data), process_time()
        move = self.bot(own)
        self.times.append(1000 * (process_time() - start))
        return str(move)


def report(options):
    libraries = {"today": spades, options.against: release.load(options.against)}
    players = [TimedBot(each, options) for each in libraries.values()]
    rules = spades.PRESETS[options.rules]
    result = bots.compare(*players, rules=rules, matches=options.matches, seed=options.seed)
    for side, (name, player) in enumerate(zip(libraries, players, strict=True)):
        print(
            f"{name}: won {result.win_rates[side]} of {result.matches} matches, and made "
            f"{result.contract_rates[side]} of contracts and {result.nil_rates[side]} of Nils"
        )
        usual, slow = median(player.times), quantiles(player.times, n=20)[-1]
        print(
            f"  {len(player.times)} choices: median {usual:.2f} ms, 95th percentile {slow:.2f} ms"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=bots.LEVELS)
    parser.add_argument("--against", default=release.LAST_RELEASE, metavar="COMMIT")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--rules", choices=spades.PRESETS, default="zipi-classic")
    parser.add_argument("--seed", default="manual")
    report(parser.parse_args())
