"""Bid hints and computer players. A bot sees only a view, so it cannot cheat."""

from spades.bots._advice import Verdict, rate_moves, review
from spades.bots._bidder import suggest_bid
from spades.bots._matches import Comparison, Rate, compare, play_match
from spades.bots._players import LEVELS, Bot, make
from spades.bots._sampling import sample_state

__all__ = [
    "LEVELS",
    "Bot",
    "Comparison",
    "Rate",
    "Verdict",
    "compare",
    "make",
    "play_match",
    "rate_moves",
    "review",
    "sample_state",
    "suggest_bid",
]
