"""What was played, as callers see it."""

import attrs

from spades._cards import Card
from spades._moves import Bid
from spades._rulebook.hand_score import HandScore


@attrs.frozen
class Trick:
    """A finished trick."""

    leader: int
    """The seat that led."""
    cards: tuple[Card, ...]
    """The cards, in the order played."""
    winner: int
    """The seat that won."""

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Each seat with its card, in the order played."""
        return seat_plays(self.leader, self.cards, len(self.cards))


@attrs.frozen
class FinishedHand:
    """A hand that has been played and scored."""

    hand_number: int
    """The hand, counted from 1."""
    dealer: int
    """The seat that dealt."""
    deal: tuple[tuple[Card, ...], ...]
    """Each seat's cards as dealt, before any pass."""
    bids: tuple[Bid, ...]
    """Each seat's bid. Empty if the hand bid itself."""
    tricks: tuple[Trick, ...]
    """The tricks, in order."""
    tricks_won: tuple[int, ...]
    """How many of them each seat won."""
    score: HandScore
    """What it scored."""


def seat_plays(leader: int, cards: tuple[Card, ...], players: int) -> tuple[tuple[int, Card], ...]:
    return tuple([((leader + place) % players, card) for place, card in enumerate(cards)])
