"""What happened in a match, as values made for ``match`` and as sentences. None holds a hand."""

from spades._interop import publish as _publish
from spades.events._kinds import (
    BidMade,
    CardDrawn,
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
    "CardDrawn",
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

_publish(globals())
