"""``hint`` and ``review``. Both judge by the player's view alone."""

from itertools import islice, pairwise
from typing import NamedTuple

import spades
from spades import LOOK, GameState, Move, Phase, PlayerView, bots, events

_MOST_SHOWN = 3
_TRIFLE = 0.01  # A smaller difference in the chance of winning is lost in the sampling.


class Slip(NamedTuple):
    view: PlayerView
    move: Move
    best: Move
    chances: dict[Move, float]


def best_moves(view: PlayerView) -> dict[Move, float | None]:
    """With their chances, which a draw, a pass and a look do not have."""
    if view.phase not in (Phase.BIDDING, Phase.PLAYING) or view.hand is None:
        move = bots.make("medium")(view)
        return {LOOK if view.hand is None and move not in view.blind_bids else move: None}
    return dict(islice(_chances(view).items(), _MOST_SHOWN))


def costliest_moves(state: GameState, seat: int, hand_number: int) -> list[Slip]:
    slips = []
    for before, after in pairwise(spades.replay(state)):
        if (before.hand_number, before.turn) != (hand_number, seat):
            continue
        match events.since(after, before.step, seat=seat)[0]:
            case events.BidMade(_, move) | events.CardPlayed(_, move):
                view = spades.view(before, seat)
                if view.hand is not None and view.legal_moves[1:]:
                    chances = _chances(view)
                    slips.append(Slip(view, move, next(iter(chances)), chances))
    slips.sort(key=_cost, reverse=True)
    return [slip for slip in slips[:_MOST_SHOWN] if _cost(slip) >= _TRIFLE]


def _chances(view: PlayerView) -> dict[Move, float]:
    """Seeded by the step, so that a review agrees with the hint that was on offer."""
    return dict(bots.rate_moves(view, seed=view.step).items())


def _cost(slip: Slip) -> float:
    return slip.chances[slip.best] - slip.chances[slip.move]
