"""A match in play. Nothing outside this package knows how its state is laid out.

Read ``state.py`` first: it opens with an account of the parts, and of how a move goes through them.
"""
