"""The things about one suit of a hand that the fitted weights put a value on."""

from functools import cache
from math import comb, fsum

from spades.bots._masks import above, below, upward
from spades.bots._memory import Layout

_DEEPEST_HONOUR = 2  # Side cards with more higher cards against them are weighed as this one is.
_DEEPEST_TRUMP = 5
_MOST_GUARDS = 3  # With more low cards beneath it, a side card is no danger to a Nil.


def trick_features(layout: Layout, suit: int, held: int) -> list[tuple[str, float]]:
    """A card "under 2" has two higher cards against it."""
    out, others = suit ^ held, layout.shares - 1
    features = []
    for place, card in enumerate(reversed(upward(held))):
        missing = above(card, out).bit_count()
        guarded = below(card, held).bit_count() >= missing
        if suit == layout.trumps:
            kind = "guarded" if guarded or missing > _DEEPEST_HONOUR else "bare"
            features.append((f"{kind} trump under {min(missing, _DEEPEST_TRUMP)}", 1.0))
        elif guarded:
            follows = _chance_of_holding(place + missing + 1, out.bit_count(), others)
            unruffed = follows ** len(layout.opponents[0])
            features.append((f"side card under {min(missing, _DEEPEST_HONOUR)}", unruffed))
        elif missing == 1:
            features.append(("bare side card under 1", 1.0))
    if suit == layout.trumps:
        features.append(("long trumps", max(held.bit_count() - out.bit_count() / others, 0.0)))
    return features


def ruffing_room(layout: Layout, suit: int, held: int) -> float:
    """The rounds of a side suit that a hand could trump, or the low trumps that it has for that."""
    if suit != layout.trumps:
        return max(suit.bit_count() / layout.shares - held.bit_count() - 0.5, 0.0)
    missing = [above(card, suit ^ held).bit_count() for card in upward(held)]
    return fsum([min(count / _DEEPEST_TRUMP, 1.0) for count in missing])


def nil_features(layout: Layout, suit: int, held: int) -> list[tuple[str, float]]:
    """A card "over 2" has two lower ones to go first. The two powers of its height fit a curve."""
    out, kind = suit ^ held, "trump" if suit == layout.trumps else "side card"
    features = []
    for guards, card in enumerate(upward(held)[: _MOST_GUARDS + 1]):
        height = (below(card, out).bit_count() + 0.5) / (out.bit_count() + 0.5)
        features.append((f"middling {kind} over {guards}", height**2))
        features.append((f"high {kind} over {guards}", height**6))
    if kind == "trump":
        features.append(("trumps beyond two", max(held.bit_count() - 2.0, 0.0)))
    else:
        features.append(("shortness", ruffing_room(layout, suit, held)))
    return features


@cache
def _chance_of_holding(at_least: int, out: int, others: int) -> float:
    """The chance that a given other seat holds so many of a suit's outstanding cards."""
    ways = [comb(out, held) * (others - 1) ** (out - held) for held in range(at_least, out + 1)]
    return float(sum(ways) / others**out)
