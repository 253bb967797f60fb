"""Cards, and reading them from text."""

import unicodedata
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from functools import cache, total_ordering
from typing import Annotated, Any, TypeAlias, final

from spades._errors import ParseError
from spades._input import LONGEST_LIST, is_unordered, quote, short_list
from spades._interop import core_schema

_LONGEST_TEXT = 100 * LONGEST_LIST
_TOO_MANY = f"Cards must be a list or a string of at most {LONGEST_LIST} cards."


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
        """Read ``"AS"``, ``"10h"``, ``"♠A"``, ``"SA"``, ``"BJ"`` or ``"ace of spades"``."""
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

    @property
    def name(self) -> str:
        """The card in words: ``"queen of hearts"``, ``"3 of spades"`` or ``"big joker"``."""
        rank = self._rank.name.lower().replace("_", " ")
        if self._rank > Rank.ACE:
            return rank
        return f"{rank if self._rank > Rank.TEN else self._rank.value} of {self._suit.name.lower()}"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        return core_schema(Card, handler, str, Card.parse, str)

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

    def _keywords(self) -> dict[str, object]:
        return {"rank": self._rank, "suit": self._suit}


CardText: TypeAlias = Annotated[str, "card"]
"""A card in JSON. The JSON Schemas give the mark its pattern."""
Cards: TypeAlias = str | Iterable[Card | str]
"""Several cards: a list of cards or their texts, or one string of them."""


def _print_card(rank: Rank, suit: Suit, text: str) -> Card:
    card = object.__new__(Card)
    card._rank, card._suit, card._text = rank, suit, text
    return card


@cache
def _by_spelling() -> dict[str, Card]:
    """Every way to write a card, in upper case. It is slow to build, and seldom needed."""
    spellings = {text: card for card in JOKER_CARDS for text in (str(card), card.name.upper())}
    for card in STANDARD_CARDS:
        ranks = ["T", "10", "0"] if card.rank is Rank.TEN else [str(card)[0]]
        pairs = [(rank, suit) for rank in ranks for suit in card.suit + _SIGNS[card.suit]]
        texts = [rank + suit for rank, suit in pairs] + [suit + rank for rank, suit in pairs]
        texts += [card.name.upper(), f"{card.rank.name} OF {card.suit.name}"]
        texts.append(unicodedata.lookup(f"PLAYING CARD {texts[-1]}"))
        spellings |= dict.fromkeys(texts, card)
    return spellings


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
_AS_WRITTEN: dict[object, Card] = {
    key: card for card in _BY_FACE.values() for key in (card, str(card))
}


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join([card._text for card in cards])


def find_card(value: object) -> Card | None:
    if not isinstance(value, str):
        return value if isinstance(value, Card) else None
    if value in _AS_WRITTEN:
        return _AS_WRITTEN[value]
    # An emoji suit is the plain sign followed by an invisible variation selector.
    words = value.upper().replace("\ufe0f", "").replace("\ufe0e", "").split(maxsplit=3)
    return _by_spelling().get(" ".join(words))


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Read several cards, keeping their order.

    In one string, spaces or commas part them, and names need commas. A hand may also be written
    as in bridge: the ranks of spades, hearts, diamonds and clubs, parted by dots.

    >>> parse_cards("as 10h, two of clubs") == parse_cards("A.T..2")
    True
    """
    if isinstance(cards, str) and len(cards) > _LONGEST_TEXT:
        raise ParseError(_TOO_MANY)
    texts: Any = cards.split() if type(cards) is str else cards
    if type(texts) in (list, tuple) and len(texts) <= LONGEST_LIST:
        try:  # As the library writes them, which is how saves and positions have them.
            return tuple([_AS_WRITTEN[text] for text in texts])
        except (KeyError, TypeError):
            pass
    # A card says what it is, so a set or a pandas column of them will do, whatever its labels.
    unlisted = is_unordered(cards) or getattr(cards, "ndim", None) == 1
    items = short_list(
        _split(cards) if isinstance(cards, str) else iter(cards) if unlisted else cards
    )
    if items is None:
        raise ParseError(_TOO_MANY)
    return tuple(map(Card.parse, items))  # type: ignore[arg-type]


def _split(text: str) -> Iterable[str]:
    if text.count(".") == 3:
        suits = zip("SHDC", text.split("."), strict=True)
        return (
            rank + suit
            for suit, ranks in suits
            for rank in "".join(ranks.split()).replace("10", "T").strip("-")
        )
    return (card for part in text.split(",") for card in _split_at_spaces(part))


def _split_at_spaces(text: str) -> list[str]:
    words = text.split()
    if not {"of", "joker"} & {word.lower() for word in words}:
        return words
    if words[3:]:
        raise ParseError(f"Cannot read {quote(text)} as a card: names need commas between them.")
    return [text]
