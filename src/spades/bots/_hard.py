"""The hard bot, which bids and passes as the medium bot does, and searches for its cards."""

from random import Random

from spades import Move, Phase, PlayerView
from spades.bots import _medium
from spades.bots._search import Search


def choose(view: PlayerView, rng: Random, samples: int) -> Move:
    if view.phase is not Phase.PLAYING or view.seat is None or view.hand is None:
        return _medium.choose(view)
    deck = view.rules._deck
    hand, legal = deck.mask(view.hand), deck.mask(view.legal_cards)
    return deck.card[Search(view, view.seat).best_card(hand, legal, rng, samples)]
