"""The things that can happen in a match."""

import re
from typing import Any, TypeAlias, final

import attrs

from spades._cards import Card
from spades._game.records import Trick
from spades._json import fields_to_json
from spades._moves import Bid
from spades._rulebook.ending import Ending
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet
from spades._scoresheet.scoreboard import ScoreRow


@attrs.frozen
class _Event:
    """The fields that are not compared are there for ``describe``, and stay out of JSON."""

    step: int = attrs.field(kw_only=True)
    """The step that it happened in, which is that of the state after it."""
    rules: RuleSet = attrs.field(default=ZIPI_CLASSIC, kw_only=True, eq=False, repr=False)
    """The rules of its match."""

    def to_dict(self) -> dict[str, Any]:
        """The event, ready for JSON. Its ``"type"`` is its class's name in snake case."""
        names = [field.name for field in attrs.fields(type(self)) if field.eq]
        return {"type": type_name(type(self))} | fields_to_json(self, names)


@final
@attrs.frozen
class Dealt(_Event):
    """A hand was dealt."""

    hand_number: int
    dealer: int


@final
@attrs.frozen
class CardDrawn(_Event):
    """A seat ``kept`` the card offered, or did not. Each card is ``None`` for all who missed it."""

    seat: int
    kept: bool
    card: Card | None
    """The one that joined the hand."""
    discard: Card | None


@final
@attrs.frozen
class Looked(_Event):
    """A seat turned its cards up."""

    seat: int


@final
@attrs.frozen
class BidMade(_Event):
    """A seat bid."""

    seat: int
    bid: Bid


@final
@attrs.frozen
class ThrownIn(_Event):
    """The bids added up to too little, so a deal is due."""


@final
@attrs.frozen
class CardPassed(_Event):
    """A seat gave its partner a card, which is ``None`` for all but those two."""

    seat: int
    to: int
    card: Card | None


@final
@attrs.frozen
class CardPlayed(_Event):
    """A seat played a card. It ``trumped`` if that was a spade on another suit's lead."""

    seat: int
    card: Card
    trumped: bool


@final
@attrs.frozen
class SpadesBroken(_Event):
    """That seat's card broke spades."""

    seat: int


@final
@attrs.frozen
class TrickWon(_Event):
    """A seat won a trick."""

    seat: int
    trick: Trick


@final
@attrs.frozen
class NilFailed(_Event):
    """A Nil bidder won a first trick. A Nil that is made shows only in the score."""

    seat: int
    blind: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)


@final
@attrs.frozen
class ContractMade(_Event):
    """A team reached its contract, if that is more than 0."""

    team: int


@final
@attrs.frozen
class ContractSet(_Event):
    """A team can no longer reach its contract."""

    team: int


@final
@attrs.frozen
class HandScored(_Event):
    """The hand was scored."""

    row: ScoreRow


@final
@attrs.frozen
class Resigned(_Event):
    """A seat resigned."""

    seat: int


@final
@attrs.frozen
class MatchWon(_Event):
    """The match ended."""

    team: int
    ending: Ending
    caused_by: tuple[int, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)
    """The teams that did what ended it."""


Event: TypeAlias = (
    Dealt
    | CardDrawn
    | Looked
    | BidMade
    | ThrownIn
    | CardPassed
    | CardPlayed
    | SpadesBroken
    | TrickWon
    | NilFailed
    | ContractMade
    | ContractSet
    | HandScored
    | Resigned
    | MatchWon
)
"""Any event. Within one step, they come in this order."""


def type_name(kind: type) -> str:
    return re.sub(r"\B(?=[A-Z])", "_", kind.__name__).lower()
