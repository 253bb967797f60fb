from spades._scoresheet.figures import read_bid as read_bid  # Until nothing imports it from here.
