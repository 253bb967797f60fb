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
    """Shuffle until no hand is a misdeal, and return the hands, or under a draw the piles.

    ``thrown_in`` is how many deals of this hand were thrown in, so that a seed gives new cards.
    """
    misdeals = 0
    while True:
        # Each shuffle of a match has its own name, and a hand's first is just its number.
        # The manual gives these names, and changing one would change the deals of every seed.
        name = f"{hand_number}.{thrown_in}.{misdeals}".removesuffix(".0.0")
        piles = _shuffle(rules, os.urandom(_SHUFFLE_BYTES) if seed is None else _seeded(seed, name))
        if rules._draws:
            return piles
        hands = tuple([pile[: rules.tricks_per_hand] for pile in piles])
        if rules.redeal is Redeal.NEVER or not any(_is_misdeal(rules, hand) for hand in hands):
            return hands
        misdeals += 1


def _is_misdeal(rules: RuleSet, cards: Sequence[Card]) -> bool:
    hand = rules._deck.mask(cards)
    no_spades, no_faces = not hand & rules._deck.spades, not hand & rules._deck.faces
    if rules.redeal is Redeal.NO_SPADES_OR_NO_FACES:
        return no_spades or no_faces
    return no_spades and (no_faces or rules.redeal is Redeal.NO_SPADES)


def _shuffle(rules: RuleSet, entropy: bytes) -> tuple[tuple[Card, ...], ...]:
    """Deal the whole deck, in an order that depends only on ``entropy``."""
    # The random module does not promise the same shuffle on every Python version. This does.
    # It reads the entropy as one number, whose digits in a falling base each pick a card.
    choices, stock, drawn = int.from_bytes(entropy), list(rules.deck), []
    for left in range(len(stock), 0, -1):
        choices, place = divmod(choices, left)
        drawn.append(stock.pop(place))
    # A card drawn from a stock of n goes to seat n % seats. Seeded deals depend on this order.
    seats = rules.players
    return tuple([tuple(drawn[-seat % seats :: seats]) for seat in range(seats)])


def seed_text(seed: object) -> str:
    """Check a seed, and return the text that it is hashed as."""
    number = integer(seed)
    if not isinstance(seed, str) and (number is None or number.bit_length() > _SEED_BITS):
        raise InvalidDealError(f"A seed is a whole number or a string, not {quote(seed)}.")
    return f"{seed if number is None else number}"


def _seeded(seed: object, shuffle_name: str) -> bytes:
    """Return the random bytes for one shuffle of a seeded match."""
    from hashlib import shake_256  # It is slow to import, and needed only here.

    text = f"{shuffle_name}:{seed_text(seed)}"
    return shake_256(text.encode(errors="surrogatepass")).digest(_SHUFFLE_BYTES)


def drawer(dealer: int, pile_sizes: Sequence[int]) -> int:
    """Return the seat that draws next. The two take turns, and the dealer goes second."""
    return dealer if pile_sizes[dealer] > pile_sizes[1 - dealer] else 1 - dealer


def draw_from(
    rules: RuleSet, pile: Sequence[Card], move: DrawMove
) -> tuple[Card, tuple[Card, ...]]:
    """Return the card that joins the hand, and the one discarded if the seat sees it."""
    if move is DISCARD:
        return pile[1], (pile[0],)
    return pile[0], (pile[1],) if rules.draw is Draw.SEEN_DISCARDS else ()
