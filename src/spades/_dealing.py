"""Shuffling a deck, and reading hands that the caller dealt."""

import os
from collections.abc import Iterable

from spades._cards import Card, Cards, parse_cards
from spades._errors import InvalidDealError, ParseError
from spades._input import count_of, integer, quote, short_list
from spades._ruleset import RuleSet

# 54 cards have under 2**238 orders, so 512 bits leave no measurable bias.
_SHUFFLE_BYTES = 64
_SEED_BITS = 4096


def shuffled_hands(rules: RuleSet, seed: int | str | None, hand_number: int) -> tuple[int, ...]:
    entropy = os.urandom(_SHUFFLE_BYTES) if seed is None else _seeded_bytes(seed, hand_number)
    # The random module does not promise the same shuffle on every Python version. This does.
    choices = int.from_bytes(entropy)
    stock = list(rules._deck.bit.values())
    hands = [0] * rules.players
    while stock:
        choices, place = divmod(choices, len(stock))
        hands[len(stock) % rules.players] |= stock[place]
        del stock[place]
    return tuple(hands)


def _seeded_bytes(seed: int | str, hand_number: int) -> bytes:
    from hashlib import shake_256  # Slow to import, and needed only here.

    number = integer(seed)
    if not isinstance(seed, str) and (number is None or number.bit_length() > _SEED_BITS):
        raise InvalidDealError(f"A seed is a whole number or a string, not {quote(seed)}.")
    return shake_256(f"{hand_number}:{seed}".encode(errors="surrogatepass")).digest(_SHUFFLE_BYTES)


def read_cards(rules: RuleSet, cards: Cards) -> tuple[Card, ...]:
    """Cards that are all in the deck, and all different."""
    try:
        read = parse_cards(cards)
    except ParseError as error:
        raise InvalidDealError(str(error)) from None
    for card in read:
        if card not in rules._deck.bit:
            raise InvalidDealError(f"{card} is not in the deck under these rules.")
    check_distinct(read)
    return read


def check_distinct(cards: tuple[Card, ...]) -> None:
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise InvalidDealError(f"{twice} cannot be in two places.")


def read_full_hand(rules: RuleSet, cards: Cards) -> tuple[Card, ...]:
    hand = read_cards(rules, cards)
    if len(hand) != rules.tricks_per_hand:
        raise InvalidDealError(
            f"A hand is dealt {count_of(rules.tricks_per_hand, 'card')}, not {len(hand)}."
        )
    return hand


def read_hands(rules: RuleSet, hands: Iterable[Cards]) -> tuple[int, ...]:
    entries = short_list(hands)
    if entries is None or len(entries) != rules.players:
        raise InvalidDealError(f"A deal is a list of {rules.players} hands, one per seat.")
    read = [read_full_hand(rules, hand) for hand in entries]  # type: ignore[arg-type]
    check_distinct(sum(read, ()))
    return tuple(map(rules._deck.mask, read))
