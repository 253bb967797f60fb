"""What a hand is worth before play: the tricks it should take, and its chance at Nil."""

from functools import cache
from math import comb, fsum
from typing import Final, TypeAlias

from spades import RuleSet
from spades._rulebook.dealing import shuffled_deal
from spades._ruleset.remembering import remembered
from spades.bots._masks import above, below, certain_tricks, upward
from spades.bots._memory import Layout, layout_for
from spades.bots._weights import NIL_ODDS, TABLES, TRICKS

_CALIBRATION_DEALS: Final = 200
_HOPELESS: Final = -8.0  # What each certain trick does to the log odds of a Nil.
_KEEPERS: Final = 2  # So many of the top cards of a side suit are kept in a draw.
_MOST_HOLDINGS: Final = 16_384  # All that the usual deck has. They take 3 MB.
_DEEPEST_HONOUR: Final = 2  # Side cards with more higher cards against them are weighed alike.
_DEEPEST_TRUMP: Final = 5
_MOST_GUARDS: Final = 3  # With more low cards beneath it, a side card is no danger to a Nil.

Holding: TypeAlias = tuple[float, float, float]
"""What the cards held in one suit add to a hand's tricks, its ruffing room and its Nil's odds."""


class Appraiser:
    """It remembers holdings, since the hard bot asks about thousands of hands for a card."""

    def __init__(self, rules: RuleSet, scale: float) -> None:
        column = TABLES.index("drawn" if rules._draws else rules.table)
        self.layout = layout_for(rules)
        self.trick_weights = {name: row[column] for name, row in TRICKS.items()}
        self.nil_weights = {name: row[column] for name, row in NIL_ODDS.items()}
        self._scale = scale
        self._holdings: dict[int, Holding] = {}

    def tricks(self, hand: int) -> float:
        tricks, low_trumps, _ = self._holding(self.layout.trumps, hand)
        room = 0.0
        for suit in self.layout.side_suits:
            winners, ruffs, _ = self._holding(suit, hand)
            tricks += winners
            room += ruffs
        return self._scale * (tricks + self.trick_weights["ruffs"] * min(room, low_trumps))

    def certain_tricks(self, hand: int) -> int:
        return certain_tricks(hand & self.layout.trumps, self.layout.trumps & ~hand)

    def nil_odds(self, hand: int) -> float:
        """The log odds of making a Nil, before anyone has bid."""
        odds = self.nil_weights["any hand"]
        for suit in self.layout.suits:
            odds += self._holding(suit, hand)[2]
        return odds

    def card_to_pass(self, hand: int, is_nil: bool) -> int:
        """A Nil bidder's most dangerous card, or the one of its partner's least likely to harm."""
        layout = self.layout
        if is_nil:
            return max(reversed(upward(hand)), key=lambda card: self.nil_odds(hand ^ card))
        return min(upward(hand), key=lambda card: layout.height(card) + bool(card & layout.trumps))

    def _holding(self, suit: int, hand: int) -> Holding:
        key = (suit + (hand & suit)) // (suit & -suit)  # Side suits of one length share theirs.
        key = -key if suit == self.layout.trumps else key
        holding = self._holdings.get(key)
        if holding is None:
            if len(self._holdings) >= _MOST_HOLDINGS:
                self._holdings.clear()
            layout, held = self.layout, hand & suit
            tricks = _weigh(trick_features(layout, suit, held), self.trick_weights)
            odds = _weigh(nil_features(layout, suit, held), self.nil_weights)
            odds += _HOPELESS * self.certain_tricks(held)
            holding = self._holdings[key] = tricks, ruffing_room(layout, suit, held), odds
        return holding


@remembered(4)
def appraiser_for(rules: RuleSet) -> Appraiser:
    return Appraiser(rules, _scale_for(rules))


@remembered(1024)
def _scale_for(rules: RuleSet) -> float:
    """The weights are for the usual deck. With any other, an average hand still takes its share."""
    appraiser, claimed = Appraiser(rules, 1.0), []
    for seed in range(_CALIBRATION_DEALS):
        for cards in shuffled_deal(rules, seed, 1, 0):
            bits = [rules._deck.bit[card] for card in cards]
            if rules._draws:
                pairs = zip(bits[::2], bits[1::2], strict=True)
                bits = [top if is_keeper(appraiser.layout, top) else other for top, other in pairs]
            claimed.append(appraiser.tricks(sum(bits)))
    return _CALIBRATION_DEALS * rules.tricks_per_hand / max(fsum(claimed), 1.0)


def is_keeper(layout: Layout, card: int, discards: int = 0) -> bool:
    """Whether a card offered in a draw is worth more than the unseen one beneath it."""
    higher = above(card, layout.suit_of(card) & ~discards).bit_count()
    return card & layout.trumps != 0 or higher < _KEEPERS


def promoted(layout: Layout, hand: int, discards: int) -> int:
    """The hand with each card raised past the discards of its suit, which can never beat it."""
    return sum(
        [card << above(card, discards & layout.suit_of(card)).bit_count() for card in upward(hand)]
    )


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


def _weigh(features: list[tuple[str, float]], weights: dict[str, float]) -> float:
    return fsum([weights[name] * amount for name, amount in features])
