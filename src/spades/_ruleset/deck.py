"""A deck as the rules see it: a card is one bit, and a set of cards is a mask.

The bits rise in hand order: clubs, diamonds, hearts, then spades with the top trumps last. So each
suit is a run of bits, and within a suit the higher bit wins. "The cards of the suit led" is then
one ``&``, and "the highest of them" is ``bit_length()``.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import Final, final

from spades._cards import STANDARD_CARDS, Card, Rank, Suit

# With this many holdings kept for each suit, a deck takes at most 5 MB, and the usual one 2.
_MOST_LISTED: Final = 4096


@final
class _SuitRun:
    """The run of bits that is one suit, with a cache of its holdings as tuples of cards.

    A holding is some cards of the suit, as a mask shifted down to bit 0, and it is their index in
    ``listed``. An entry is empty until it is asked for. ``room`` counts how many more may be filled
    before the list is started afresh, and is 0 while there is no list. Only Deck reads them.
    """

    __slots__ = ("cards", "listed", "mask", "room", "shift")

    def __init__(self, shift: int, cards: tuple[Card, ...]) -> None:
        self.shift = shift
        self.cards = cards
        self.mask = (1 << len(cards)) - 1 << shift
        self.listed: list[tuple[Card, ...]] = []
        self.room = 0

    def cards_of(self, holding: int) -> tuple[Card, ...]:
        """Return a holding's cards, and keep them for next time."""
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
    """The cards of one rule set, and the ways between cards and bits.

    Attributes:
        cards: Every card, in hand order.
        bit: Each card's bit.
        card: Each bit's card.
        suit: Each card's suit in play, which is spades for a top trump.
        suit_masks: Each suit's mask.
        suit_sets: For the mask of any whole suits, the set of those suits.
        side_suits: The mask of every card that is no spade.
        faces: The mask of the jacks and higher, top trumps included.
    """

    def __init__(self, top_trumps: tuple[Card, ...], removed: tuple[Card, ...]) -> None:
        unpromoted = tuple([card for card in STANDARD_CARDS if card not in top_trumps + removed])
        self.cards = unpromoted + top_trumps[::-1]
        self.bit = {card: 1 << index for index, card in enumerate(self.cards)}
        self.card = {bit: card for card, bit in self.bit.items()}
        self.suit = {card: Suit.SPADES if card in top_trumps else card.suit for card in self.cards}

        self._suits: list[_SuitRun] = []
        self._suit_at = [_SuitRun(0, ())]  # A card's bit_length() is its index.
        for suit in Suit:
            cards = tuple([card for card in self.cards if self.suit[card] is suit])
            self._suits.append(_SuitRun(len(self._suit_at) - 1, cards))
            self._suit_at += self._suits[-1:] * len(cards)
        self.suit_masks = {suit: run.mask for suit, run in zip(Suit, self._suits, strict=True)}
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
        """Return the mask of some different cards."""
        return sum(map(self.bit.__getitem__, cards))

    def suit_of(self, card: int) -> int:
        """Return the mask of a card's suit, or 0 for no card."""
        return self._suit_at[card.bit_length()].mask

    def suit_led(self, trick: tuple[Card, ...]) -> int:
        """Return the mask of the suit of a trick's first card, or 0 if it has none."""
        return self.suit_of(self.bit[trick[0]]) if trick else 0

    def cards_in(self, mask: int) -> tuple[Card, ...]:
        """Return the cards of a mask, in hand order."""
        cards: tuple[Card, ...] = ()
        for suit in self._suits:
            if holding := (mask & suit.mask) >> suit.shift:
                # Looking in the cache here spares a call, on a path that every move takes.
                cards += (suit.room and suit.listed[holding]) or suit.cards_of(holding)
        return cards

    def cards_in_suit(self, mask: int) -> tuple[Card, ...]:
        """Do the same more quickly, for a mask that lies within one suit."""
        suit = self._suit_at[mask.bit_length()]
        return (suit.room and suit.listed[mask >> suit.shift]) or suit.cards_of(mask >> suit.shift)


# Rule sets with the same cards share a deck, and so its cache.
shared_deck = lru_cache(maxsize=4)(Deck)
