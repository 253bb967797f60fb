"""Bid hints and computer players. A bot sees only a view, so it cannot cheat."""

from spades.bots._bidder import suggest_bid
from spades.bots._players import LEVELS, Bot, make, play_match, rate_moves
from spades.bots._sampling import sample_state

__all__ = ["LEVELS", "Bot", "make", "play_match", "rate_moves", "sample_state", "suggest_bid"]
