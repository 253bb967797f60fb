"""Play a whole match with a simple chooser: python play_match.py [PRESET]"""

import sys

import spades
from spades import bots, events


def choose(view: spades.PlayerView) -> spades.Move:
    """Bid a trick for each ace and king, then play the highest card allowed."""
    if view.hand is None:
        return spades.LOOK
    if view.offered:
        is_good = view.offered.rank >= spades.Rank.KING or view.offered.suit is spades.Suit.SPADES
        return spades.KEEP if is_good else spades.DISCARD
    if view.legal_cards:
        return max(view.legal_cards, key=lambda card: card.rank)
    winners = 1 + sum(card.rank >= spades.Rank.KING for card in view.hand)
    numbers = [bid for bid in view.legal_bids if isinstance(bid, int)]
    return min(numbers, key=lambda bid: abs(bid - winners))


rules = spades.RuleSet.named(sys.argv[1]) if sys.argv[1:] else spades.ZIPI_CLASSIC
state = bots.play_match([choose] * rules.players, rules.replace(max_hands=30))
for event in events.since(state, state.step - 1, seat=None):
    print(events.describe(event))
print(state.scoreboard)
