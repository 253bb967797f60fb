"""A match in play.

Only this package knows how a GameState is laid out. The bots and the solver also use its CardPlay.
Read ``state.py`` first: it opens with an account of the parts, and of how a move goes through them.
"""
