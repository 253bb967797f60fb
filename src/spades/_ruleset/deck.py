"""A deck as the rules see it: a card is a bit, and a set of cards is a mask."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import Final, final

from spades._cards import STANDARD_CARDS, Card, Rank, Suit

_MOST_LISTED: Final = 4096  # All four suits then take at most 3 MB.


@final
class SuitBits:
    """The run of bits that is one suit."""

    __slots__ = ("listed", "mask", "shift")

    def __init__(self, shift: int, size: int) -> None:
        self.shift = shift
        self.mask = (1 << size) - 1 << shift
        # The cards of each holding, by its mask shifted down, once it has been asked for.
        self.listed: dict[int, tuple[Card, ...]] = {}


@final
class Deck:
    """Bits rise in hand order: within a suit the higher bit wins, and spades are highest."""

    def __init__(self, top_trumps: tuple[Card, ...], removed: tuple[Card, ...]) -> None:
        plain = tuple([card for card in STANDARD_CARDS if card not in top_trumps + removed])
        self.cards = plain + top_trumps[::-1]
        self.bit = {card: 1 << index for index, card in enumerate(self.cards)}
        self.card = {bit: card for card, bit in self.bit.items()}
        self.suit = {card: card.suit for card in plain} | dict.fromkeys(top_trumps, Suit.SPADES)

        self._suits: list[SuitBits] = []
        self.suit_at = [SuitBits(0, 0)]  # By a card's bit_length(), which is quicker than a dict.
        for suit in Suit:
            size = list(self.suit.values()).count(suit)
            self._suits.append(SuitBits(len(self.suit_at) - 1, size))
            self.suit_at += self._suits[-1:] * size
        self.suit_masks = {suit: bits.mask for suit, bits in zip(Suit, self._suits, strict=True)}
        self.suit_sets = {
            sum([self.suit_masks[suit] for suit in suits]): frozenset(suits)
            for size in range(len(Suit) + 1)
            for suits in combinations(Suit, size)
        }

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
        return self.suit_at[card.bit_length()].mask

    def suit_led(self, trick: tuple[Card, ...]) -> int:
        return self.suit_of(self.bit[trick[0]]) if trick else 0

    def cards_in(self, mask: int) -> tuple[Card, ...]:
        """The cards of a mask, in hand order."""
        cards: tuple[Card, ...] = ()
        for suit in self._suits:
            if holding := (mask & suit.mask) >> suit.shift:
                cards += suit.listed.get(holding) or self._list(suit, holding)
        return cards

    def _list(self, suit: SuitBits, holding: int) -> tuple[Card, ...]:
        if len(suit.listed) >= _MOST_LISTED:
            suit.listed.clear()
        top = holding.bit_length() - 1
        rest = holding ^ 1 << top
        lower = suit.listed.get(rest) or self._list(suit, rest) if rest else ()
        cards = suit.listed[holding] = lower + (self.cards[suit.shift + top],)
        return cards


shared_deck = lru_cache(maxsize=4)(Deck)
