"""The phases of a match, and what was played in it, as callers see them."""

from enum import StrEnum, auto
from typing import cast

import attrs
from typing_extensions import TypedDict

from spades._cards import Card, CardText
from spades._json import fields_to_json
from spades._moves import Bid
from spades._rulebook.hand_score import HandScore


class Phase(StrEnum):
    """A phase says what a match is waiting for."""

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


@attrs.frozen(slots=False)  # Without slots, a frozen class is made in half the time.
class Trick:
    """A finished trick.

    Attributes:
        leader: The seat that led.
        cards: The cards, in the order played.
        winner: The seat that won.
    """

    leader: int
    cards: tuple[Card, ...]
    winner: int

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Each seat with its card, in the order played."""
        return seat_plays(self.leader, self.cards, len(self.cards))

    def to_dict(self) -> TrickDict:
        """Give the trick as plain data, ready for JSON."""
        return cast(TrickDict, fields_to_json(self, TrickDict.__annotations__))


@attrs.frozen
class FinishedHand:
    """A hand that has been played and scored.

    Attributes:
        hand_number: The hand, counted from 1.
        dealer: The seat that dealt.
        deal: Each seat's cards, as :func:`deal` takes them. For a hand that began at a position,
            they are the cards that it gave each seat, those in its ``trick`` and ``tricks`` too.
        bids: Each seat's bid. It is empty if the hand bid itself.
        tricks: The tricks in order. It lacks any that a position left out.
        tricks_won: How many tricks each seat won in all.
        score: What the hand scored.
    """

    hand_number: int
    dealer: int
    deal: tuple[tuple[Card, ...], ...]
    bids: tuple[Bid, ...]
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...]
    score: HandScore


def seat_plays(leader: int, cards: tuple[Card, ...], players: int) -> tuple[tuple[int, Card], ...]:
    """Pair each card of a trick with the seat that played it."""
    return tuple([((leader + place) % players, card) for place, card in enumerate(cards)])
