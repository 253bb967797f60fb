"""The four levels of bot."""

from collections.abc import Callable
from random import Random
from typing import Final, TypeAlias

import attrs

import spades
from spades import (
    DrawMove,
    Look,
    Move,
    Phase,
    PlayerView,
    SpadesError,
)
from spades._input import integer, quote
from spades._rulebook.dealing import seed_text
from spades.bots import _easy
from spades.bots._appraisal import appraiser_for, is_keeper
from spades.bots._bidder import suggest_bid
from spades.bots._card_play import choose_card
from spades.bots._memory import layout_for, memory_of
from spades.bots._search import Search
from spades.bots._unseen import index_below

Bot: TypeAlias = Callable[[PlayerView], Move]
"""Any callable from a view to one of its legal moves."""

LEVELS: Final = ("random", "easy", "medium", "hard")
"""The levels that :func:`make` knows, weakest first."""


SAMPLES: Final = 240


def make(level: str, seed: int | str | None = None, *, samples: int = SAMPLES) -> Bot:
    """A bot of one of the :data:`LEVELS`. With a seed it repeats, and it can be pickled.

    ``samples`` is the most deals that a hard bot tries for each move.

    >>> state = spades.deal(spades.new_game())
    >>> make("easy")(spades.view(state, 0)) in spades.legal_moves(state)
    True
    """
    name = str(level).strip().lower()
    if name not in LEVELS:
        raise SpadesError(f"A level is one of {', '.join(LEVELS)}, not {quote(level)}.")
    return _BuiltInBot(name, seeded_rng(seed), read_count("samples", samples))


def seeded_rng(seed: object) -> Random:
    return Random(None if seed is None else seed_text(seed).encode(errors="surrogatepass"))


def read_count(name: str, value: object, least: int = 1) -> int:
    count = integer(value)
    if count is None or count < least:
        raise SpadesError(
            f"The {name} argument must be a whole number of at least {least}, not {quote(value)}."
        )
    return count


@attrs.frozen(eq=False)
class _BuiltInBot:
    level: str
    rng: Random = attrs.field(repr=False)
    samples: int

    def __call__(self, view: PlayerView) -> Move:
        moves = view.legal_moves
        if not moves:
            raise SpadesError("That seat has no move to make.")
        if len(moves) == 1:
            return moves[0]
        if self.level == "random":
            return moves[index_below(self.rng, len(moves))]
        if self.level == "easy":
            return _easy.choose(view)
        move = medium_move(view)
        if self.level == "medium" or view.hand is None or isinstance(move, Look | DrawMove):
            return move
        return Search(view, view.seat or 0, self.rng, self.samples).best_move(move)


def medium_move(view: PlayerView) -> Move:
    if view.phase is Phase.BIDDING or view.seat is None or view.hand is None:
        return suggest_bid(view)
    deck = view.rules._deck
    if view.offered:
        keeps = is_keeper(layout_for(view.rules), deck.bit[view.offered], deck.mask(view.discards))
        return spades.KEEP if keeps else spades.DISCARD
    hand, legal = deck.mask(view.hand), deck.mask(view.legal_cards)
    if view.phase is Phase.PLAYING:
        return deck.card[choose_card(memory_of(view), view.seat, hand, legal)]
    return deck.card[
        appraiser_for(view.rules).card_to_pass(hand, view.rules.is_nil(view.bids[view.seat]))
    ]
