"""Shuffling, dealing and drawing."""

import os
from collections.abc import Sequence

from spades._cards import Card
from spades._errors import InvalidDealError
from spades._input import integer, quote
from spades._moves import DISCARD, DrawMove
from spades._ruleset import RuleSet
from spades._ruleset.choices import Draw, Redeal

# 54 cards have under 2**238 orders, so 512 bits leave no measurable bias.
_SHUFFLE_BYTES = 64
_SEED_BITS = 4096


def shuffled_deal(
    rules: RuleSet, seed: object, hand_number: int, thrown_in: int
) -> tuple[tuple[Card, ...], ...]:
    """Hands that stand, or the piles of a draw, for a hand thrown in so many times."""
    misdeals = 0
    while True:
        name = f"{hand_number}.{thrown_in}.{misdeals}".removesuffix(".0.0")
        piles = _shuffle(rules, os.urandom(_SHUFFLE_BYTES) if seed is None else _seeded(seed, name))
        if rules._draws:
            return piles
        hands = tuple([pile[: rules.tricks_per_hand] for pile in piles])
        if rules.redeal is Redeal.NEVER or not any(_is_misdeal(rules, hand) for hand in hands):
            return hands
        misdeals += 1


def drawer(dealer: int, pile_sizes: Sequence[int]) -> int:
    """Whose turn it is to draw: the two take turns, and the dealer goes second."""
    return dealer if pile_sizes[dealer] > pile_sizes[1 - dealer] else 1 - dealer


def draw_from(
    rules: RuleSet, pile: Sequence[Card], move: DrawMove
) -> tuple[Card, tuple[Card, ...]]:
    """The card that joins the hand, and the one discarded if the seat sees it."""
    if move is DISCARD:
        return pile[1], (pile[0],)
    return pile[0], (pile[1],) if rules.draw is Draw.SEEN_DISCARDS else ()


def _is_misdeal(rules: RuleSet, cards: Sequence[Card]) -> bool:
    hand = rules._deck.mask(cards)
    no_spades, no_faces = not hand & rules._deck.spades, not hand & rules._deck.faces
    if rules.redeal is Redeal.NO_SPADES_OR_NO_FACES:
        return no_spades or no_faces
    return no_spades and (no_faces or rules.redeal is Redeal.NO_SPADES)


def _shuffle(rules: RuleSet, entropy: bytes) -> tuple[tuple[Card, ...], ...]:
    # The random module does not promise the same shuffle on every Python version. This does.
    choices, stock, drawn = int.from_bytes(entropy), list(rules.deck), []
    for left in range(len(stock), 0, -1):
        choices, place = divmod(choices, left)
        drawn.append(stock.pop(place))
    # A card goes to the seat of the number left, and the deck divides evenly.
    seats = rules.players
    return tuple([tuple(drawn[-seat % seats :: seats]) for seat in range(seats)])


def seed_text(seed: object) -> str:
    number = integer(seed)
    if not isinstance(seed, str) and (number is None or number.bit_length() > _SEED_BITS):
        raise InvalidDealError(f"A seed is a whole number or a string, not {quote(seed)}.")
    return f"{seed if number is None else number}"


def _seeded(seed: object, shuffle_name: str) -> bytes:
    from hashlib import shake_256  # Slow to import, and needed only here.

    text = f"{shuffle_name}:{seed_text(seed)}"
    return shake_256(text.encode(errors="surrogatepass")).digest(_SHUFFLE_BYTES)
