"""Events say what happened in a match, as values for ``match`` and as sentences.

No event holds a hand, or any card that its seat may not see.
"""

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
    TakenBack,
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
    "TakenBack",
    "ThrownIn",
    "TrickWon",
    "describe",
    "since",
]

_publish(globals())
