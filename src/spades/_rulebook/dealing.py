"""Shuffling and dealing."""

import os

from spades._errors import InvalidDealError
from spades._input import integer, quote
from spades._ruleset import RuleSet

# 54 cards have under 2**238 orders, so 512 bits leave no measurable bias.
_SHUFFLE_BYTES = 64
_SEED_BITS = 4096


def shuffled_hands(rules: RuleSet, seed: object, hand_number: int) -> tuple[int, ...]:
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


def _seeded_bytes(seed: object, hand_number: int) -> bytes:
    from hashlib import shake_256  # Slow to import, and needed only here.

    number = integer(seed)
    if not isinstance(seed, str) and (number is None or number.bit_length() > _SEED_BITS):
        raise InvalidDealError(f"A seed is a whole number or a string, not {quote(seed)}.")
    text = f"{hand_number}:{seed if number is None else number}"
    return shake_256(text.encode(errors="surrogatepass")).digest(_SHUFFLE_BYTES)
