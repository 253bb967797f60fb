"""How strong a hand is before play: the tricks that it should take, and its chance at Nil.

Both are sums over the suits. The cards held in a suit, its holding, have features such as "guarded
trump under 1", and `_weights` says what each feature adds. A card is guarded if it has a lower card
to give up for each higher one against it. To ruff is to trump a side suit.
"""

from functools import cache
from math import comb, fsum
from typing import Final, TypeAlias

from spades import RuleSet
from spades._rulebook.dealing import shuffled_deal
from spades._ruleset.remembering import remembered
from spades.bots._counting import Lookups, above, below, certain_tricks, lookups_for, upward
from spades.bots._weights import NIL_ODDS, TABLES, TRICKS

_DEAL_FIELDS: Final = ("table", "top_trumps", "removed", "redeal", "draw")
_SCALING_DEALS: Final = 200  # The deals on which a rule set's average hand is measured.
_HOPELESS: Final = -8.0  # What each certain trick does to the log odds of a Nil.
_WORTH_KEEPING: Final = 2  # So many of the top cards of a side suit are kept in a draw.
_MOST_HOLDINGS: Final = 16_384  # All that the usual deck has. They take 3 MB.
_DEEPEST_HONOUR: Final = 2  # Side cards with more higher cards against them are weighed alike.
_DEEPEST_TRUMP: Final = 5  # So are trumps with more than this.
_MOST_GUARDS: Final = 3  # With more low cards beneath it, a side card is no danger to a Nil.

_SuitStrength: TypeAlias = tuple[float, float, float]
"""What a holding adds to a hand's tricks, to its `ruffing_room` and to its Nil's log odds."""


class Appraiser:
    """The judge of hands under one rule set. It keeps holdings, as a hard bot asks about many."""

    def __init__(self, rules: RuleSet, scale: float) -> None:
        column = TABLES.index("drawn" if rules._draws else rules.table)
        self.lookups = lookups_for(rules)
        self.trick_weights = {name: row[column] for name, row in TRICKS.items()}
        self.nil_weights = {name: row[column] for name, row in NIL_ODDS.items()}
        self._scale = scale
        self._holdings: dict[int, _SuitStrength] = {}

    def tricks(self, hand: int) -> float:
        """Estimate the tricks that a hand takes if every seat takes all that it can."""
        tricks, low_trumps, _ = self._holding(self.lookups.trumps, hand)
        room = 0.0
        for suit in self.lookups.side_suits:
            winners, ruffs, _ = self._holding(suit, hand)
            tricks += winners
            room += ruffs
        return self._scale * (tricks + self.trick_weights["ruffs"] * min(room, low_trumps))

    def certain_tricks(self, hand: int) -> int:
        return certain_tricks(hand & self.lookups.trumps, self.lookups.trumps & ~hand)

    def nil_odds(self, hand: int) -> float:
        """Estimate the log odds of making a Nil, before anyone has bid."""
        odds = self.nil_weights["any hand"]
        for suit in self.lookups.suits:
            odds += self._holding(suit, hand)[2]
        return odds

    def card_to_pass(self, hand: int, is_nil: bool) -> int:
        """Choose a Nil bidder's most dangerous card, or its partner's most harmless one."""
        lookups = self.lookups
        if is_nil:
            return max(reversed(upward(hand)), key=lambda card: self.nil_odds(hand ^ card))
        return min(
            upward(hand), key=lambda card: lookups.height(card) + bool(card & lookups.trumps)
        )

    def _holding(self, suit: int, hand: int) -> _SuitStrength:
        # The key is the holding shifted down to bit 0, plus the suit shifted likewise, which tells
        # its length. So side suits of one length share their keys. Those of trumps are negative.
        key = (suit + (hand & suit)) // (suit & -suit)
        key = -key if suit == self.lookups.trumps else key
        holding = self._holdings.get(key)
        if holding is None:
            if len(self._holdings) >= _MOST_HOLDINGS:
                self._holdings.clear()
            lookups, held = self.lookups, hand & suit
            tricks = _weigh(trick_features(lookups, suit, held), self.trick_weights)
            odds = _weigh(nil_features(lookups, suit, held), self.nil_weights)
            odds += _HOPELESS * self.certain_tricks(held)
            holding = self._holdings[key] = tricks, ruffing_room(lookups, suit, held), odds
        return holding


@remembered(4)
def appraiser_for(rules: RuleSet) -> Appraiser:
    """Give the appraiser of all the rule sets that deal the same hands as this one.

    A new one costs as much as forty bids, and most house rules change only the scoring.
    """
    return _appraiser_for_deals(RuleSet(**{name: getattr(rules, name) for name in _DEAL_FIELDS}))


@remembered(4)
def _appraiser_for_deals(rules: RuleSet) -> Appraiser:
    return Appraiser(rules, _scale_for(rules))


@remembered(1024)
def _scale_for(rules: RuleSet) -> float:
    """Find the factor that gives an average hand its share of the tricks.

    The weights were fitted with the usual deck, and this makes them serve for any other.
    """
    appraiser, claimed = Appraiser(rules, 1.0), []
    for seed in range(_SCALING_DEALS):
        for cards in shuffled_deal(rules, seed, 1, 0):
            bits = [rules._deck.bit[card] for card in cards]
            if rules._draws:
                pairs = zip(bits[::2], bits[1::2], strict=True)
                bits = [
                    top if is_worth_keeping(appraiser.lookups, top) else other
                    for top, other in pairs
                ]
            claimed.append(appraiser.tricks(sum(bits)))
    return _SCALING_DEALS * rules.tricks_per_hand / max(fsum(claimed), 1.0)


def is_worth_keeping(lookups: Lookups, card: int, discards: int = 0) -> bool:
    """Say whether a card offered in a draw is worth more than the unseen one beneath it."""
    higher = above(card, lookups.suit_of(card) & ~discards).bit_count()
    return card & lookups.trumps != 0 or higher < _WORTH_KEEPING


def promoted(lookups: Lookups, hand: int, discards: int) -> int:
    """Raise each card of a hand past the discards of its suit, which can never beat it."""
    return sum(
        [card << above(card, discards & lookups.suit_of(card)).bit_count() for card in upward(hand)]
    )


def trick_features(lookups: Lookups, suit: int, held: int) -> list[tuple[str, float]]:
    """List what makes a holding take tricks. A card "under 2" has two higher ones against it."""
    out, others = suit ^ held, lookups.shares - 1
    features = []
    for place, card in enumerate(reversed(upward(held))):
        missing = above(card, out).bit_count()
        guarded = below(card, held).bit_count() >= missing
        if suit == lookups.trumps:
            kind = "guarded" if guarded or missing > _DEEPEST_HONOUR else "bare"
            features.append((f"{kind} trump under {min(missing, _DEEPEST_TRUMP)}", 1.0))
        elif guarded:
            # It wins only if every opponent can still follow suit in the round when it is top.
            follows = _chance_of_holding(place + missing + 1, out.bit_count(), others)
            unruffed = follows ** len(lookups.opponents[0])
            features.append((f"side card under {min(missing, _DEEPEST_HONOUR)}", unruffed))
        elif missing == 1:
            features.append(("bare side card under 1", 1.0))
    if suit == lookups.trumps:
        features.append(("long trumps", max(held.bit_count() - out.bit_count() / others, 0.0)))
    return features


def ruffing_room(lookups: Lookups, suit: int, held: int) -> float:
    """Count the rounds of a side suit that a hand could ruff, or the low trumps to do that with.

    A trump counts as low in proportion to the higher ones against it.
    """
    if suit != lookups.trumps:
        return max(suit.bit_count() / lookups.shares - held.bit_count() - 0.5, 0.0)
    missing = [above(card, suit ^ held).bit_count() for card in upward(held)]
    return fsum([min(count / _DEEPEST_TRUMP, 1.0) for count in missing])


def nil_features(lookups: Lookups, suit: int, held: int) -> list[tuple[str, float]]:
    """List what makes a holding a danger to a Nil. A card "over 2" has two lower ones to go first.

    A card's danger rises steeply with its height. "Middling" and "high" are two powers of that
    height, whose weights together fit the curve.
    """
    out, kind = suit ^ held, "trump" if suit == lookups.trumps else "side card"
    features = []
    for guards, card in enumerate(upward(held)[: _MOST_GUARDS + 1]):
        height = (below(card, out).bit_count() + 0.5) / (out.bit_count() + 0.5)
        features.append((f"middling {kind} over {guards}", height**2))
        features.append((f"high {kind} over {guards}", height**6))
    if kind == "trump":
        features.append(("trumps beyond two", max(held.bit_count() - 2.0, 0.0)))
    else:
        features.append(("shortness", ruffing_room(lookups, suit, held)))
    return features


@cache
def _chance_of_holding(at_least: int, out: int, others: int) -> float:
    """Give the chance that a given other seat holds so many of a suit's outstanding cards."""
    ways = [comb(out, held) * (others - 1) ** (out - held) for held in range(at_least, out + 1)]
    return float(sum(ways) / others**out)


def _weigh(features: list[tuple[str, float]], weights: dict[str, float]) -> float:
    return fsum([weights[name] * amount for name, amount in features])
