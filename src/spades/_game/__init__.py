"""A match in play. Nothing outside this package knows how its state is laid out."""
