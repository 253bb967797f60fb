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
    """Every event has the step of the state just after it, and the rules of its match.

    The fields that are not compared are there for ``describe``, and stay out of JSON.
    """

    step: int = attrs.field(kw_only=True)
    rules: RuleSet = attrs.field(default=ZIPI_CLASSIC, kw_only=True, eq=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Give the event as plain data. Its ``"type"`` is its class's name in snake case."""
        names = [field.name for field in attrs.fields(type(self)) if field.eq]
        return {"type": type_name(type(self))} | fields_to_json(self, names)


@final
@attrs.frozen
class Dealt(_Event):
    """A hand was dealt.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        hand_number: The hand, counted from 1.
        dealer: The seat that dealt.
    """

    hand_number: int
    dealer: int


@final
@attrs.frozen
class CardDrawn(_Event):
    """A seat took its turn in a draw.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        seat: The seat that drew.
        kept: Whether it kept the card that it was offered.
        card: The card that joined its hand. It is ``None`` for everyone else.
        discard: The card that was discarded. It is ``None`` for all who did not see it.
    """

    seat: int
    kept: bool
    card: Card | None
    discard: Card | None


@final
@attrs.frozen
class Looked(_Event):
    """A seat turned its cards up.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        seat: The seat that looked.
    """

    seat: int


@final
@attrs.frozen
class BidMade(_Event):
    """A seat bid.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        seat: The seat that bid.
        bid: What it bid.
    """

    seat: int
    bid: Bid


@final
@attrs.frozen
class ThrownIn(_Event):
    """The bids added up to too little, so a deal is due.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
    """


@final
@attrs.frozen
class CardPassed(_Event):
    """A seat gave its partner a card.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        seat: The seat that gave it.
        to: The partner.
        card: The card. It is ``None`` for all but those two.
    """

    seat: int
    to: int
    card: Card | None


@final
@attrs.frozen
class CardPlayed(_Event):
    """A seat played a card.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        seat: The seat that played.
        card: The card.
        trumped: Whether it was a spade on a lead of another suit.
    """

    seat: int
    card: Card
    trumped: bool


@final
@attrs.frozen
class SpadesBroken(_Event):
    """A card broke spades.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        seat: The seat that played it.
    """

    seat: int


@final
@attrs.frozen
class TrickWon(_Event):
    """A seat won a trick.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        seat: The winner.
        trick: The whole trick.
    """

    seat: int
    trick: Trick


@final
@attrs.frozen
class NilFailed(_Event):
    """A Nil bidder won a first trick. A Nil that is made shows only in the score.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        seat: The bidder.
        blind: Whether it was a Blind Nil.
    """

    seat: int
    blind: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)


@final
@attrs.frozen
class ContractMade(_Event):
    """A team reached its contract. A contract of 0 gives no such event.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        team: The team.
    """

    team: int


@final
@attrs.frozen
class ContractSet(_Event):
    """A team can no longer reach its contract.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        team: The team.
    """

    team: int


@final
@attrs.frozen
class HandScored(_Event):
    """The hand was scored.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        row: Its line on the score sheet.
    """

    row: ScoreRow


@final
@attrs.frozen
class Resigned(_Event):
    """A seat resigned.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        seat: The seat.
    """

    seat: int


@final
@attrs.frozen
class TakenBack(_Event):
    """An undo took the match back. Draw the table afresh from the view.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
    """


@final
@attrs.frozen
class MatchWon(_Event):
    """The match ended.

    Attributes:
        step: The step that it happened in.
        rules: The rules of its match.
        team: The winner.
        ending: Why it ended.
        caused_by: The teams that did what ended it.
    """

    team: int
    ending: Ending
    caused_by: tuple[int, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)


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
    | TakenBack
    | MatchWon
)
"""This is the type of any event. Within one step, events come in this order."""


def type_name(kind: type) -> str:
    return re.sub(r"\B(?=[A-Z])", "_", kind.__name__).lower()
