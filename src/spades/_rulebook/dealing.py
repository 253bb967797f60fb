"""Shuffling and dealing."""

import os

from spades._errors import InvalidDealError
from spades._input import integer, quote
from spades._ruleset import RuleSet
from spades._ruleset.choices import Redeal

# 54 cards have under 2**238 orders, so 512 bits leave no measurable bias.
_SHUFFLE_BYTES = 64
_SEED_BITS = 4096


def shuffled_hands(
    rules: RuleSet, seed: object, hand_number: int, thrown_in: int
) -> tuple[int, ...]:
    """A deal that stands, for a hand that has been thrown in so many times."""
    misdeals = 0
    while True:
        name = f"{hand_number}.{thrown_in}.{misdeals}".removesuffix(".0.0")
        hands = _shuffle(rules, os.urandom(_SHUFFLE_BYTES) if seed is None else _seeded(seed, name))
        if not any(is_misdeal(rules, hand) for hand in hands):
            return hands
        misdeals += 1


def is_misdeal(rules: RuleSet, hand: int) -> bool:
    if rules.redeal is Redeal.NEVER:
        return False
    no_spades, no_faces = not hand & rules._deck.spades, not hand & rules._deck.faces
    if rules.redeal is Redeal.NO_SPADES_OR_NO_FACES:
        return no_spades or no_faces
    return no_spades and (no_faces or rules.redeal is Redeal.NO_SPADES)


def _shuffle(rules: RuleSet, entropy: bytes) -> tuple[int, ...]:
    # The random module does not promise the same shuffle on every Python version. This does.
    choices = int.from_bytes(entropy)
    stock, seats = list(rules._deck.card), rules.players
    hands = [0] * seats
    for left in range(len(stock), 0, -1):
        choices, place = divmod(choices, left)
        hands[left % seats] |= stock.pop(place)
    return tuple(hands)


def seed_text(seed: object) -> str:
    number = integer(seed)
    if not isinstance(seed, str) and (number is None or number.bit_length() > _SEED_BITS):
        raise InvalidDealError(f"A seed is a whole number or a string, not {quote(seed)}.")
    return f"{seed if number is None else number}"


def _seeded(seed: object, shuffle_name: str) -> bytes:
    from hashlib import shake_256  # Slow to import, and needed only here.

    text = f"{shuffle_name}:{seed_text(seed)}"
    return shake_256(text.encode(errors="surrogatepass")).digest(_SHUFFLE_BYTES)
