"""Scoring for callers who have bids and tricks, but no cards."""
