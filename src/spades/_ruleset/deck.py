"""A deck as the rules see it: a card is a bit, and a set of cards is a mask."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import Final, final

from spades._cards import STANDARD_CARDS, Card, Rank, Suit

_MOST_LISTED: Final = 4096  # A deck then takes at most 5 MB, and the usual one 2.


@final
class SuitBits:
    """The run of bits that is one suit, and the holdings in it that have been asked for."""

    __slots__ = ("cards", "listed", "mask", "room", "shift")

    def __init__(self, shift: int, cards: tuple[Card, ...]) -> None:
        self.shift = shift
        self.cards = cards
        self.mask = (1 << len(cards)) - 1 << shift
        # By a holding's mask shifted down. Made when first needed, and anew when out of room.
        self.listed: list[tuple[Card, ...]] = []
        self.room = 0

    def cards_of(self, holding: int) -> tuple[Card, ...]:
        if self.room <= 0:
            self.listed, self.room = [()] * (1 << len(self.cards)), _MOST_LISTED
        cards = self.listed[holding]
        if holding and not cards:
            top = holding.bit_length() - 1
            cards = self.listed[holding] = self.cards_of(holding ^ 1 << top) + (self.cards[top],)
            self.room -= 1
        return cards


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
        self.suit_at = [SuitBits(0, ())]  # By a card's bit_length(): quicker than a dict.
        for suit in Suit:
            cards = tuple([card for card in self.cards if self.suit[card] is suit])
            self._suits.append(SuitBits(len(self.suit_at) - 1, cards))
            self.suit_at += self._suits[-1:] * len(cards)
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
                cards += (suit.room and suit.listed[holding]) or suit.cards_of(holding)
        return cards

    def cards_in_suit(self, mask: int) -> tuple[Card, ...]:
        """Do the same more quickly, for a mask that lies within one suit."""
        suit = self.suit_at[mask.bit_length()]
        return (suit.room and suit.listed[mask >> suit.shift]) or suit.cards_of(mask >> suit.shift)


shared_deck = lru_cache(maxsize=4)(Deck)
