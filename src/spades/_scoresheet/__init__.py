"""Keeping score, for a game and for callers who have bids and tricks but no cards.

``api`` has the public functions. ``figures`` reads what they are given, the rulebook scores it,
and a ``ledger`` carries the match from hand to hand. A ``scoreboard`` is the result that callers
see.
"""
