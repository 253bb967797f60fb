"""What happened in a match, as values made for ``match`` and as sentences. None holds a hand."""

from spades.events._kinds import (
    BidMade,
    CardPassed,
    CardPlayed,
    ContractMade,
    ContractSet,
    Dealt,
    Event,
    HandScored,
    Looked,
    MatchWon,
    NilFailed,
    Resigned,
    SpadesBroken,
    ThrownIn,
    TrickWon,
)
from spades.events._sentences import describe
from spades.events._since import since

__all__ = [
    "BidMade",
    "CardPassed",
    "CardPlayed",
    "ContractMade",
    "ContractSet",
    "Dealt",
    "Event",
    "HandScored",
    "Looked",
    "MatchWon",
    "NilFailed",
    "Resigned",
    "SpadesBroken",
    "ThrownIn",
    "TrickWon",
    "describe",
    "since",
]

for _name in set(__all__) - {"Event"}:
    globals()[_name].__module__ = __name__  # The path that pickles name.
