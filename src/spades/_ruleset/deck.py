"""A deck as the rules see it, with sets of its cards as bit masks."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from spades._cards import STANDARD_CARDS, Card, Rank, Suit


class Deck:
    """Bits rise in hand order: within a suit the higher bit wins, and spades are highest."""

    def __init__(self, top_trumps: tuple[Card, ...], removed: tuple[Card, ...]) -> None:
        plain = tuple(card for card in STANDARD_CARDS if card not in top_trumps + removed)
        self.cards = plain + top_trumps[::-1]
        self.card_set = frozenset(self.cards)
        self.bit = {card: 1 << index for index, card in enumerate(self.cards)}
        self.card = {bit: card for card, bit in self.bit.items()}
        self.suit = {card: card.suit for card in plain} | dict.fromkeys(top_trumps, Suit.SPADES)
        self.suit_masks = {
            suit: self.mask(card for card in self.cards if self.suit[card] is suit) for suit in Suit
        }
        self.same_suit = {self.bit[card]: self.suit_masks[suit] for card, suit in self.suit.items()}
        self.clubs, self.diamonds, self.hearts, self.spades = self.suit_masks.values()
        self.suit_sets = {
            sum([self.suit_masks[suit] for suit in suits]): frozenset(suits)
            for size in range(len(Suit) + 1)
            for suits in combinations(Suit, size)
        }
        self.everything = self.mask(self.cards)
        self.faces = self.mask(c for c in self.cards if c.rank >= Rank.JACK or c in top_trumps)
        self.lowest_club = self.clubs & -self.clubs
        self._runs: dict[int, tuple[Card, ...]] = {0: ()}

    def mask(self, cards: Iterable[Card]) -> int:
        """The mask of some different cards."""
        return sum(map(self.bit.__getitem__, cards))

    def suit_led(self, trick: tuple[Card, ...]) -> int:
        return self.same_suit[self.bit[trick[0]]] if trick else 0

    def cards_in(self, mask: int) -> tuple[Card, ...]:
        """The cards of a mask, in hand order."""
        runs = self._runs  # The cards of each mask within one suit that has been asked for.
        try:
            return runs.get(mask) or (
                runs[mask & self.clubs]
                + runs[mask & self.diamonds]
                + runs[mask & self.hearts]
                + runs[mask & self.spades]
            )
        except KeyError as missing:
            (run,) = missing.args
            runs[run] = tuple([card for card in self.cards if self.bit[card] & run])
            return self.cards_in(mask)


shared_deck = lru_cache(maxsize=32)(Deck)
