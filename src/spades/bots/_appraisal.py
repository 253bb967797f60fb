"""What a hand is worth before play: the tricks it should take, and its chance at Nil."""

from math import fsum
from typing import Final, TypeAlias

from spades import RuleSet
from spades._rulebook.dealing import shuffled_deal
from spades._ruleset.remembering import remembered
from spades.bots._features import nil_features, ruffing_room, trick_features
from spades.bots._masks import above, certain_tricks, upward
from spades.bots._memory import Layout, layout_for
from spades.bots._weights import NIL_ODDS, TABLES, TRICKS

_CALIBRATION_DEALS: Final = 200
_HOPELESS: Final = -8.0  # What each certain trick does to the log odds of a Nil.
_KEEPERS = 2  # So many of the top cards of a side suit are kept in a draw.
_MOST_HOLDINGS: Final = 8_000  # About 1.5 MB.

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
        key = hand & suit or -suit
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


@remembered(8)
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


def _weigh(features: list[tuple[str, float]], weights: dict[str, float]) -> float:
    return fsum([weights[name] * amount for name, amount in features])
