"""Reading a caller's rules, moves and cards into values that the rule set allows."""

from typing import Any

from spades._cards import Card, CardLike, parse_cards
from spades._errors import IllegalMoveError, InvalidDealError, ParseError
from spades._input import count_of, is_unordered, short_list, snake_case
from spades._moves import Move, read_move
from spades._ruleset.checks import not_allowed
from spades._ruleset.ruleset import (
    JSON_DEFAULTS,
    PRESETS,
    ZIPI_CLASSIC,
    RuleSet,
    read_rules,
    read_seat,
    rules_from_dict,
)

_PRESET_CHANGES = [
    ([*map(type, preset._keywords().values())], preset._keywords(), preset)
    for preset in PRESETS.values()
]


def read_stored_rules(data: object) -> RuleSet:
    """Read the rules of a save, a position or a view, where a number given as text is damage."""
    if type(data) is dict and data.keys() <= JSON_DEFAULTS.keys():
        # Stored rules spell out every field, and the defaults need no checking. The types are
        # compared too, because True == 1.
        data = {
            name: value
            for name, value in data.items()
            if type(value) is not type(default := JSON_DEFAULTS[name]) or value != default
        }
        # Most matches are played under a preset, which has been made and checked already.
        types = [*map(type, data.values())]
        for preset_types, changes, preset in _PRESET_CHANGES:
            if types == preset_types and data == changes:
                return preset
    return rules_from_dict(data, ZIPI_CLASSIC, reads_text=False)


def read_dealer(rules: RuleSet, value: object) -> int:
    """Read the dealer's seat. None is the last seat, so that seat 0 bids first."""
    try:
        return rules.players - 1 if value is None else read_seat(rules, value)
    except IllegalMoveError as error:
        raise InvalidDealError(f"The dealer must be a seat. {error}") from None


def nil_word_refusal(rules: RuleSet, value: object) -> IllegalMoveError | None:
    """Refuse the word "nil" under rules without Nil. Whoever says it expects the bonus."""
    if isinstance(value, str) and rules.nil_bonus is None and snake_case(value) == "nil":
        return not_allowed("nil_bonus", "These rules have no Nil.")
    return None


def parse_move(text: Move | CardLike, *, rules: RuleSet | None = None) -> Move:
    """Read a card, a bid, ``"look"``, ``"keep"`` or ``"discard"``, or raise :class:`ParseError`.

    Given ``rules`` without Nil, the word ``"nil"`` is refused.

    >>> [parse_move(text) for text in ["q♠", "4", "nil", "Blind Nil", "look"]]
    [<Card QS>, 4, 0, BLIND_NIL, LOOK]
    """
    move = read_move(text)
    if isinstance(move, int) and move < 0:
        raise ParseError("A bid cannot be negative.")
    if rules is not None and (refusal := nil_word_refusal(read_rules(rules), text)):
        raise ParseError(str(refusal))
    return move


def read_cards(rules: RuleSet, cards: Any, ordered: str = "") -> tuple[Card, ...]:
    """Read cards that are all in the deck, and all different.

    If their order matters, ``ordered`` is what to call them in the error that refuses a set.
    """
    if type(cards) is list and not cards:
        return ()
    if ordered and is_unordered(cards):
        raise InvalidDealError(f"{ordered} must be in order: give a list, not a set.")
    try:
        read = parse_cards(cards)
        # A mask is a sum of bits, so a card that is listed twice leaves it with too few.
        if rules._deck.mask(read).bit_count() < len(read):
            check_distinct(read)
    except ParseError as error:
        raise InvalidDealError(str(error)) from None
    except KeyError as error:
        raise InvalidDealError(f"{error.args[0]} is not in the deck under these rules.") from None
    return read


def check_distinct(cards: tuple[Card, ...]) -> None:
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise InvalidDealError(f"{twice} cannot be in two places.")


def read_full_hand(rules: RuleSet, cards: object) -> tuple[Card, ...]:
    """Read a hand from which no card has been played."""
    hand = read_cards(rules, cards)
    if len(hand) != rules.tricks_per_hand:
        raise InvalidDealError(
            f"A hand is dealt {count_of(rules.tricks_per_hand, 'card')}, not {len(hand)}."
        )
    return hand


def read_deal(rules: RuleSet, hands: object) -> tuple[tuple[Card, ...], ...]:
    """Read each seat's hand, or under a draw its pile."""
    entries, noun = short_list(hands), "piles" if rules._draws else "hands"
    if entries is None or len(entries) != rules.players:
        raise InvalidDealError(f"A deal is a list of {rules.players} {noun}, one per seat.")
    dealt = tuple([(_read_pile if rules._draws else read_full_hand)(rules, e) for e in entries])
    check_distinct(sum(dealt, ()))
    return dealt


def _read_pile(rules: RuleSet, cards: object) -> tuple[Card, ...]:
    pile, size = read_cards(rules, cards, "A pile"), 2 * rules.tricks_per_hand
    if len(pile) != size:
        raise InvalidDealError(f"Each seat draws from a pile of {size} cards, not {len(pile)}.")
    return pile
