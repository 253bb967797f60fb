"""What a hand is worth before play: the tricks it should take, and its chance at Nil."""

from functools import lru_cache
from math import fsum

import spades
from spades import RuleSet
from spades.bots._features import nil_features, ruffing_room, trick_features
from spades.bots._masks import certain_tricks, upward
from spades.bots._table import layout_for
from spades.bots._weights import NIL_ODDS, TABLES, TRICKS

_CALIBRATION_DEALS = 200
_HOPELESS = -8.0  # What each certain trick does to the log odds of a Nil.


class Holding:
    """What the cards held in one suit add to a hand."""

    def __init__(self, tricks: float, ruffing_room: float, nil_odds: float) -> None:
        self.tricks = tricks
        self.ruffing_room = ruffing_room
        self.nil_odds = nil_odds


class Appraiser:
    """It remembers each holding, since the hard bot asks about thousands of hands for a card."""

    def __init__(self, rules: RuleSet) -> None:
        column = TABLES.index(rules.table)
        self.rules = rules
        self.layout = layout_for(rules)
        self.trick_weights = {name: row[column] for name, row in TRICKS.items()}
        self.nil_weights = {name: row[column] for name, row in NIL_ODDS.items()}
        self._per_ruff = self.trick_weights["ruffs"]
        self._holdings: dict[int, dict[int, Holding]] = {suit: {} for suit in self.layout.suits}
        # The weights are for the usual deck. With any other, an average hand still takes its share.
        self._scale = 1.0
        deals = [
            spades.deal(spades.new_game(rules), seed=seed) for seed in range(_CALIBRATION_DEALS)
        ]
        claimed = [self.tricks(rules._deck.mask(hand)) for deal in deals for hand in deal.hands]
        self._scale = len(deals) * rules.tricks_per_hand / max(fsum(claimed), 1.0)

    def tricks(self, hand: int) -> float:
        trumps = self._holding(self.layout.trumps, hand)
        tricks, room = trumps.tricks, 0.0
        for suit in self.layout.side_suits:
            holding = self._holding(suit, hand)
            tricks += holding.tricks
            room += holding.ruffing_room
        return self._scale * (tricks + self._per_ruff * min(room, trumps.ruffing_room))

    def certain_tricks(self, hand: int) -> int:
        return certain_tricks(hand & self.layout.trumps, self.layout.trumps & ~hand)

    def nil_odds(self, hand: int) -> float:
        """The log odds of making a Nil, before anyone has bid."""
        odds = self.nil_weights["any hand"]
        for suit in self.layout.suits:
            odds += self._holding(suit, hand).nil_odds
        return odds

    def worst_for_nil(self, hand: int) -> int:
        """The card that a Nil bidder most wants to be rid of."""
        return max(reversed(upward(hand)), key=lambda card: self.nil_odds(hand ^ card))

    def best_for_nil(self, hand: int) -> int:
        """The card least likely to harm the Nil bidder who is given it."""
        layout = self.layout
        return min(upward(hand), key=lambda card: layout.height(card) + bool(card & layout.trumps))

    def _holding(self, suit: int, hand: int) -> Holding:
        known, held = self._holdings[suit], hand & suit
        holding = known.get(held)
        if holding is None:
            rules = self.rules
            tricks = _weigh(trick_features(rules, suit, held), self.trick_weights)
            odds = _weigh(nil_features(rules, suit, held), self.nil_weights)
            odds += _HOPELESS * self.certain_tricks(held)
            holding = known[held] = Holding(tricks, ruffing_room(rules, suit, held), odds)
        return holding


appraiser_for = lru_cache(maxsize=8)(Appraiser)


def _weigh(features: list[tuple[str, float]], weights: dict[str, float]) -> float:
    return fsum([weights[name] * amount for name, amount in features])
