"""Cards, and reading them from text."""

from collections.abc import Iterable, Set
from enum import IntEnum, StrEnum
from functools import total_ordering
from typing import Annotated, TypeAlias, final

from spades._errors import ParseError
from spades._input import LONGEST_LIST, quote, short_list


class Suit(StrEnum):
    """A suit. Its value is its letter."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's sign, such as ``♠``."""
        return _SIGNS[self][0]


class Rank(IntEnum):
    """A rank. The ace is 14, and the jokers are above it."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    LITTLE_JOKER = 15
    BIG_JOKER = 16


@final
@total_ordering
class Card:
    """One of the 54 cards, as printed. Cards sort by suit, then rank.

    >>> card = Card(Rank.TEN, Suit.HEARTS)
    >>> str(card), card == Card.parse("10♥")
    ('TH', True)
    """

    # Each card exists once, so that equality and hashing are by identity and cost nothing.
    __slots__ = ("_rank", "_suit", "_text")
    _rank: Rank
    _suit: Suit
    _text: str

    def __new__(cls, rank: Rank, suit: Suit) -> "Card":
        try:
            return _BY_FACE[rank, suit]
        except (KeyError, TypeError):
            raise ParseError(f"No card has rank {quote(rank)} and suit {quote(suit)}.") from None

    @staticmethod
    def parse(text: "Card | str") -> "Card":
        """Read ``"AS"``, ``"10h"``, ``"A♠"``, ``"♠A"``, ``"BJ"`` or ``"LJ"``, in either case."""
        card = find_card(text)
        if card is None:
            raise ParseError(f"Cannot read {quote(text)} as a card, such as AS, 10H or 2♣.")
        return card

    @property
    def rank(self) -> Rank:
        """The printed rank."""
        return self._rank

    @property
    def suit(self) -> Suit:
        """The printed suit; spades for a joker. :meth:`RuleSet.suit_of` gives the suit in play."""
        return self._suit

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self._suit, self._rank) < (other._suit, other._rank)

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __repr__(self) -> str:
        return f"<Card {self._text}>"

    def __reduce__(self) -> tuple[type["Card"], tuple[Rank, Suit]]:
        return Card, (self._rank, self._suit)


CardText: TypeAlias = Annotated[str, "card"]
"""A card in JSON. The JSON Schemas give the mark its pattern."""
Cards: TypeAlias = str | Iterable[Card | str]
"""Several cards: a list of cards or their texts, or one string split at spaces or commas."""


def _print_card(rank: Rank, suit: Suit, text: str) -> Card:
    card = object.__new__(Card)
    card._rank, card._suit, card._text = rank, suit, text
    return card


def _spellings(card: Card) -> list[str]:
    if card in JOKER_CARDS:
        return [str(card)]
    ranks = ["T", "10"] if card.rank is Rank.TEN else [str(card)[0]]
    signs = _SIGNS[card.suit]
    rank_first = [rank + suit for rank in ranks for suit in card.suit + signs]
    return rank_first + [sign + rank for rank in ranks for sign in signs]


_SIGNS = {Suit.CLUBS: "♣♧", Suit.DIAMONDS: "♦♢", Suit.HEARTS: "♥♡❤", Suit.SPADES: "♠♤"}
STANDARD_CARDS = tuple(
    _print_card(Rank(rank), suit, letter + suit)
    for suit in Suit
    for rank, letter in enumerate("23456789TJQKA", start=2)
)
JOKER_CARDS = (
    _print_card(Rank.LITTLE_JOKER, Suit.SPADES, "LJ"),
    _print_card(Rank.BIG_JOKER, Suit.SPADES, "BJ"),
)
_BY_FACE = {(card.rank, card.suit): card for card in STANDARD_CARDS + JOKER_CARDS}
_BY_TEXT = {text: card for card in _BY_FACE.values() for text in _spellings(card)}


def find_card(value: object) -> Card | None:
    if isinstance(value, str):
        # An emoji suit is the plain sign followed by an invisible variation selector.
        return _BY_TEXT.get(value.strip().upper().replace("\ufe0f", "").replace("\ufe0e", ""))
    return value if isinstance(value, Card) else None


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Read several cards, keeping their order.

    >>> parse_cards("as, 10h 2♣")
    (<Card AS>, <Card TH>, <Card 2C>)
    """
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split(maxsplit=LONGEST_LIST)
    # A card says what it is, so a set or a pandas column of them will do, whatever its labels.
    unlisted = isinstance(cards, Set) or getattr(cards, "ndim", None) == 1
    items = short_list(iter(cards) if unlisted else cards)
    if items is None:
        raise ParseError(f"Cards must be a list or a string of at most {LONGEST_LIST} cards.")
    return tuple(map(Card.parse, items))  # type: ignore[arg-type]
