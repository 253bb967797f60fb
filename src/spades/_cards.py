"""Cards, and reading them as people and other programs write them."""

import unicodedata
from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum
from functools import cache, total_ordering
from typing import Annotated, Any, TypeAlias, final

from spades._errors import ParseError
from spades._input import LONGEST_LIST, integer, is_unordered, quote, short_list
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


_SIGNS = {Suit.CLUBS: "♣♧", Suit.DIAMONDS: "♦♢", Suit.HEARTS: "♥♡❤", Suit.SPADES: "♠♤"}
_LETTERS = {Rank(number): letter for number, letter in enumerate("23456789TJQKA", start=2)}
SUIT_WORDS = {word: suit for suit in Suit for word in (suit.value, suit.name, *_SIGNS[suit])}
_RANK_WORDS = {"0": Rank.TEN} | {
    word: rank for rank, letter in _LETTERS.items() for word in (letter, rank.name, str(rank.value))
}


@final
@total_ordering
class Card:
    """One of the 54 cards, as printed. Cards sort by suit, then rank.

    >>> card = Card(Rank.TEN, Suit.HEARTS)
    >>> str(card), card == Card("10", "hearts") == Card.parse("10♥")
    ('TH', True)
    """

    # Each card exists once, so that equality and hashing are by identity and cost nothing.
    __slots__ = ("_rank", "_suit", "_text")
    _rank: Rank
    _suit: Suit
    _text: str

    def __new__(cls, rank: Rank | int | str, suit: Suit | str) -> "Card":
        try:
            return _BY_FACE[rank, suit]
        except (KeyError, TypeError):
            pass
        return _card_with(rank, suit)

    @staticmethod
    def parse(text: "CardLike") -> "Card":
        """Read ``"AS"``, ``"10h"``, ``"♠A"``, ``"SA"``, ``"BJ"`` or ``"ace of spades"``.

        A mapping is read by its ``"suit"``, and its ``"rank"`` or else its ``"value"``. They take
        the same words, and a rank may be a number from 2 to 14. Other keys are ignored.

        >>> Card.parse({"suit": "CLUBS", "rank": "10"}), Card.parse({"suit": "S", "value": 14})
        (<Card TC>, <Card AS>)
        """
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
        return core_schema(Card, handler, str, Card.parse, str, also_reads=dict[str, Any])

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
        """Return the keywords that make this card, which are what a pickle holds."""
        return {"rank": self._rank, "suit": self._suit}


CardText: TypeAlias = Annotated[str, "card"]
"""A card in JSON. The JSON Schemas give a string with this annotation the pattern of a card."""
CardLike: TypeAlias = Card | str | Mapping[str, object]
"""A card, its text, or an object such as ``{"suit": "CLUBS", "rank": "10"}``."""
Cards: TypeAlias = str | Iterable[CardLike]
"""Several cards: a list of them, each in any form, or one string of them."""


def _make_card(rank: Rank, suit: Suit, text: str) -> Card:
    card = object.__new__(Card)
    card._rank, card._suit, card._text = rank, suit, text
    return card


STANDARD_CARDS = tuple(
    _make_card(rank, suit, letter + suit) for suit in Suit for rank, letter in _LETTERS.items()
)
JOKER_CARDS = (
    _make_card(Rank.LITTLE_JOKER, Suit.SPADES, "LJ"),
    _make_card(Rank.BIG_JOKER, Suit.SPADES, "BJ"),
)
_BY_FACE: dict[object, Card] = {
    (card.rank, card.suit): card for card in STANDARD_CARDS + JOKER_CARDS
}
# This finds a card from itself, or from the text that the library writes for it.
_AS_WRITTEN: dict[object, Card] = {
    key: card for card in _BY_FACE.values() for key in (card, str(card))
}


def cards_text(cards: Iterable[Card]) -> str:
    """Write cards as one string, such as "AS 2H"."""
    return " ".join([card._text for card in cards])


def find_card(value: object) -> Card | None:
    """Return the card that a value stands for, or None.

    A mapping can only be meant as a card, so one that is none raises ParseError with the cause.
    """
    if isinstance(value, str):
        return _AS_WRITTEN.get(value) or _by_spelling().get(_tidied(value))
    if isinstance(value, Card):
        return value
    if not isinstance(value, Mapping):
        return None
    rank_key = "rank" if "rank" in value else "value"
    if "suit" not in value or rank_key not in value:
        raise ParseError("A card given as an object needs 'suit', and 'rank' or 'value'.")
    return _card_with(value[rank_key], value["suit"])


def _card_with(rank: object, suit: object) -> Card:
    """Return one of the 52 from its rank and suit, each in any of its words."""
    number = _RANK_WORDS.get(_tidied(rank)) if isinstance(rank, str) else integer(rank)
    if number not in _LETTERS:
        raise ParseError(
            f"No card has the rank {quote(rank)}: give 2 to 14, or a word such as Q or queen. "
            "A joker is the text BJ or LJ."
        )
    letter = SUIT_WORDS.get(_tidied(suit)) if isinstance(suit, str) else None
    if letter is None:
        why = "" if integer(suit) is None else ", as programs number the suits in different orders"
        raise ParseError(
            f"No card has the suit {quote(suit)}: give a word such as S or spades{why}."
        )
    return _BY_FACE[number, letter]


def _tidied(text: str) -> str:
    """Put text in upper case, with single spaces between its words."""
    # An emoji suit is the plain sign followed by an invisible variation selector.
    plain_signs = text.upper().replace("\ufe0f", "").replace("\ufe0e", "")
    return " ".join(plain_signs.split(maxsplit=3))  # No card has more words than three.


@cache
def _by_spelling() -> dict[str, Card]:
    """Return every way to write a card, in upper case. It is slow to build, and seldom needed."""
    spellings = {text: card for card in JOKER_CARDS for text in (str(card), card.name.upper())}
    for card in STANDARD_CARDS:
        ranks = ["T", "10", "0"] if card.rank is Rank.TEN else [_LETTERS[card.rank]]
        pairs = [(rank, suit) for rank in ranks for suit in card.suit + _SIGNS[card.suit]]
        texts = [rank + suit for rank, suit in pairs] + [suit + rank for rank, suit in pairs]
        in_words = f"{card.rank.name} OF {card.suit.name}"
        texts += [card.name.upper(), in_words, unicodedata.lookup(f"PLAYING CARD {in_words}")]
        spellings |= dict.fromkeys(texts, card)
    return spellings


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
        try:  # The quick way serves cards as the library writes them, as in saves and positions.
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
    """Split one string into the text of each card."""
    if text.count(".") == 3:  # It is a hand as bridge players write it.
        suits = zip("SHDC", text.split("."), strict=True)
        return (
            rank + suit
            for suit, ranks in suits
            for rank in "".join(ranks.split()).replace("10", "T").strip("-")
        )
    return (card for part in text.split(",") for card in _split_at_spaces(part))


def _split_at_spaces(text: str) -> list[str]:
    """Split at each space, unless the text is a name such as "ace of spades"."""
    words = text.split()
    if not {"of", "joker"} & {word.lower() for word in words}:
        return words
    if words[3:]:
        raise ParseError(f"Cannot read {quote(text)} as a card: names need commas between them.")
    return [text]
