"""The tables of actions and of the observation in learning.md, which generate.py writes there."""

from itertools import groupby

import spades
from spades import envs

# A part that is missing here stops the generator, so the page cannot leave one out.
MEANINGS = {
    "phase": f"One of {', '.join(spades.Phase)}",
    "turn": "The seat to move, if any",
    "dealer": "The seat that dealt",
    "leader": "The seat that leads this trick, if any",
    "hand": "The viewer's cards. All 0 while they are face down",
    "offered": "With a draw: the card to keep or discard",
    "discards": "With a draw: the viewer's discards, as far as it saw them",
    "passed": "With a pass: the cards that the viewer gave",
    "received": "With a pass: the cards that the viewer got",
    "played": "The cards gone in finished tricks",
    "played_by": "A row of cards for each seat: those of them that it is known to have played",
    "trick": "A row of cards for each seat: its card in the trick on the table",
    "bids": "A row for each seat: the numbers from 0, then Blind Nil. All 0 until it bids",
    "voids": "A row for each seat: whether it has shown it lacks clubs, diamonds, hearts, spades",
    "spades_broken": "Whether spades are broken",
    "face_down": "Whether each seat has yet to see its cards",
    "bid_unseen": "Whether each seat bid without seeing them",
    "hand_sizes": "The cards that each seat holds, over the tricks in a hand",
    "pass_counts": "With a pass: the cards that each seat has given, over the largest pass",
    "tricks_won": "Each seat's tricks, over the tricks in a hand",
    "contracts": "The sum of each team's bids, over the tricks in a hand",
    "blind_contracts": "With `blind_bid_min`: whether each team has a blind contract",
    "scores": "Each team's score, over the largest of 1,000, `target` and minus `floor`",
    "bags": "Each team's bags, over `bag_limit` or else 10",
    "sets": "Each team's sets, over `set_limit` or else 10",
    "set_streaks": "Each team's sets in a row, over `set_streak_limit` or else 10",
    "hand_number": "The hand's number, over `max_hands` or else 50",
}


def action_table():
    def kind(numbered):
        _, move = numbered
        return move.suit if isinstance(move, spades.Card) else isinstance(move, int) or move

    yield "| Actions | Moves |\n| --- | --- |"
    for _, group in groupby(enumerate(envs.moves()), kind):
        (first, lowest), *rest = group
        if not rest:
            yield f"| {first} | `{lowest!r}` |"
        else:
            last, highest = rest[-1]
            noun = "The bids" if isinstance(lowest, int) else "The cards"
            yield f"| {first} to {last} | {noun} `{lowest}` to `{highest}` |"


def observation_table():
    yield "| Part | Slice | Holds |\n| --- | --- | --- |"
    for name, part in envs.layout().items():
        cells = f"`{part.start}:{part.stop}`" if part.stop > part.start else "Empty"
        yield f"| `{name}` | {cells} | {MEANINGS[name]} |"


def size_table():
    presets = {}
    for name in spades.PRESETS:
        cells = max(part.stop for part in envs.layout(name).values())
        presets.setdefault((len(envs.moves(name)), cells), []).append(f"`{name}`")
    yield "| Actions | Cells | Presets |\n| --- | --- | --- |"
    for (actions, cells), names in presets.items():
        yield f"| {actions} | {cells} | {', '.join(names)} |"


def tables():
    """Give the lines of the page's generated part."""
    for heading, table in (
        ("Actions under the default rules", action_table()),
        ("The observation under the default rules", observation_table()),
        ("Sizes under each preset", size_table()),
    ):
        yield from (f"### {heading}", "", *table, "")
