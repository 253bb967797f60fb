"""A deck as the rules see it, with sets of its cards as bit masks."""

from collections.abc import Iterable
from functools import lru_cache

from spades._cards import STANDARD_CARDS, Card, Suit


class _Unpacked(dict[int, tuple[Card, ...]]):
    """The cards of each mask within one suit, worked out when first asked for."""

    def __init__(self, cards: tuple[Card, ...]) -> None:
        self._cards = cards
        self[0] = ()

    def __missing__(self, mask: int) -> tuple[Card, ...]:
        top = mask.bit_length() - 1
        cards = self[mask] = self[mask ^ 1 << top] + (self._cards[top],)
        return cards


class Deck:
    """Bits rise in hand order: within a suit the higher bit wins, and spades are highest."""

    def __init__(self, top_trumps: tuple[Card, ...], removed: tuple[Card, ...]) -> None:
        plain = tuple(card for card in STANDARD_CARDS if card not in top_trumps + removed)
        self.cards = plain + top_trumps[::-1]
        self.bit = {card: 1 << index for index, card in enumerate(self.cards)}
        self.suit = {card: card.suit for card in plain} | dict.fromkeys(top_trumps, Suit.SPADES)
        self.suit_masks = {
            suit: self.mask(card for card in self.cards if self.suit[card] is suit) for suit in Suit
        }
        self.same_suit = {card: self.suit_masks[suit] for card, suit in self.suit.items()}
        self.clubs, self.diamonds, self.hearts, self.spades = self.suit_masks.values()
        self.everything = self.mask(self.cards)
        self.lowest_club = self.clubs & -self.clubs
        self._unpacked = _Unpacked(self.cards)

    def mask(self, cards: Iterable[Card]) -> int:
        mask = 0
        for card in cards:
            mask |= self.bit[card]
        return mask

    def cards_in(self, mask: int) -> tuple[Card, ...]:
        """The cards of a mask, in hand order."""
        unpacked = self._unpacked
        return unpacked.get(mask) or (
            unpacked[mask & self.clubs]
            + unpacked[mask & self.diamonds]
            + unpacked[mask & self.hearts]
            + unpacked[mask & self.spades]
        )


shared_deck = lru_cache(maxsize=32)(Deck)
