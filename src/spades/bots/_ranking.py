"""Sets of cards as bit masks, which is how the bots count."""

from collections.abc import Iterable
from functools import lru_cache

import spades
from spades import Card, RuleSet, Suit


class Ranking:
    """A deck's cards as bits. Within a suit, a higher bit is a stronger card."""

    def __init__(self, rules: RuleSet) -> None:
        self.bit = {card: 1 << place for place, card in enumerate(rules.deck)}
        self.card = {bit: card for card, bit in self.bit.items()}
        self.everything = sum(self.card)
        self.suits = {
            suit: self.mask(card for card in rules.deck if rules.suit_of(card) is suit)
            for suit in Suit
        }
        *self.side_suits, self.trumps = self.suits.values()
        self.suit = {bit: self.suits[rules.suit_of(card)] for card, bit in self.bit.items()}
        self.beaters = {
            bit: self.mask(
                other
                for other in rules.deck
                if other != card and spades.trick_winner([card, other], rules=rules)
            )
            for card, bit in self.bit.items()
        }
        """The cards that take a trick from each card that is winning it."""

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(map(self.bit.__getitem__, cards))

    def height(self, bit: int) -> float:
        """How high a card stands in its suit, from 0 to 1."""
        suit = self.suit[bit]
        return below(bit, suit).bit_count() / suit.bit_count()


ranking_for = lru_cache(maxsize=32)(Ranking)


def lowest(cards: int) -> int:
    return cards & -cards


def highest(cards: int) -> int:
    return 1 << cards.bit_length() >> 1


def below(bit: int, cards: int) -> int:
    return cards & (bit - 1)


def above(bit: int, cards: int) -> int:
    return cards & -(bit << 1)


def over_all(rivals: int, cards: int) -> int:
    """The cards that are higher than every rival, if there are any rivals."""
    return cards & -(1 << rivals.bit_length())


def upward(cards: int) -> list[int]:
    bits = []
    while cards:
        bits.append(cards & -cards)
        cards ^= bits[-1]
    return bits
