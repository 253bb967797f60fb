"""The phases of a match, and what was played, as callers see them."""

from enum import StrEnum, auto
from typing import cast

import attrs
from typing_extensions import TypedDict

from spades._cards import Card, CardText
from spades._json import fields_to_json
from spades._moves import Bid
from spades._rulebook.hand_score import HandScore


class Phase(StrEnum):
    """What a match is waiting for."""

    DEALING = auto()
    DRAWING = auto()
    BIDDING = auto()
    PASSING = auto()
    PLAYING = auto()
    OVER = auto()


class TrickDict(TypedDict):
    """A :class:`Trick` ready for JSON."""

    leader: int
    cards: list[CardText]
    winner: int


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

    def to_dict(self) -> TrickDict:
        """The same, ready for JSON."""
        return cast(TrickDict, fields_to_json(self, TrickDict.__annotations__))


@attrs.frozen
class FinishedHand:
    """A hand that has been played and scored."""

    hand_number: int
    """The hand, counted from 1."""
    dealer: int
    """The seat that dealt."""
    deal: tuple[tuple[Card, ...], ...]
    """Each seat's cards as :func:`deal` takes them, or as a position had them, the trick too."""
    bids: tuple[Bid, ...]
    """Each seat's bid. Empty if the hand bid itself."""
    tricks: tuple[Trick, ...]
    """The tricks in order, from the deal or the position on."""
    tricks_won: tuple[int, ...]
    """How many tricks each seat won in all."""
    score: HandScore
    """What it scored."""


def seat_plays(leader: int, cards: tuple[Card, ...], players: int) -> tuple[tuple[int, Card], ...]:
    return tuple([((leader + place) % players, card) for place, card in enumerate(cards)])
