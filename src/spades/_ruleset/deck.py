"""A deck as the rules see it: a card is a bit, and a set of cards is a mask."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import Final, final

from spades._cards import STANDARD_CARDS, Card, Rank, Suit

_MOST_LISTED: Final = 15_000  # About 2.5 MB. In play, few holdings are new after so many.


@final
class Deck:
    """Bits rise in hand order: within a suit the higher bit wins, and spades are highest."""

    def __init__(self, top_trumps: tuple[Card, ...], removed: tuple[Card, ...]) -> None:
        plain = tuple([card for card in STANDARD_CARDS if card not in top_trumps + removed])
        self.cards = plain + top_trumps[::-1]
        self.bit = {card: 1 << index for index, card in enumerate(self.cards)}
        self.card = {bit: card for card, bit in self.bit.items()}
        self.suit = {card: card.suit for card in plain} | dict.fromkeys(top_trumps, Suit.SPADES)
        self.suit_masks = {
            suit: self.mask([card for card in self.cards if self.suit[card] is suit])
            for suit in Suit
        }
        self.suit_sets = {
            sum([self.suit_masks[suit] for suit in suits]): frozenset(suits)
            for size in range(len(Suit) + 1)
            for suits in combinations(Suit, size)
        }
        # By a card's bit_length(), which is quicker than a dict.
        self.suit_at = [0] + [self.suit_masks[self.suit[card]] for card in self.cards]
        self._suits = list(self.suit_masks.values())
        self.listed: dict[int, tuple[Card, ...]] = {}  # Holdings in one suit, once asked for.

        self.everything = self.mask(self.cards)
        self.clubs = self.suit_masks[Suit.CLUBS]
        self.spades = self.suit_masks[Suit.SPADES]
        self.side_suits = self.everything ^ self.spades
        self.faces = self.mask([c for c in self.cards if c.rank >= Rank.JACK or c in top_trumps])
        self.lowest_club = self.clubs & -self.clubs

    def mask(self, cards: Iterable[Card]) -> int:
        """The mask of some different cards."""
        return sum(map(self.bit.__getitem__, cards))

    def suit_of(self, card: int) -> int:
        """The mask of a card's suit, or 0 for no card."""
        return self.suit_at[card.bit_length()]

    def suit_led(self, trick: tuple[Card, ...]) -> int:
        return self.suit_of(self.bit[trick[0]]) if trick else 0

    def cards_in(self, mask: int) -> tuple[Card, ...]:
        """The cards of a mask, in hand order."""
        cards: tuple[Card, ...] = ()
        for suit in self._suits:
            if holding := mask & suit:
                cards += self.listed.get(holding) or self._list(holding)
        return cards

    def _list(self, holding: int) -> tuple[Card, ...]:
        top = holding.bit_length() - 1
        rest = holding ^ 1 << top
        lower = self.listed.get(rest) or self._list(rest) if rest else ()
        if len(self.listed) >= _MOST_LISTED:
            self.listed.clear()
        cards = self.listed[holding] = lower + (self.cards[top],)
        return cards


shared_deck = lru_cache(maxsize=4)(Deck)
