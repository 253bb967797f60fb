"""The errors that the library raises."""

from enum import StrEnum, auto
from typing import Self

from typing_extensions import TypedDict


class Reason(StrEnum):
    """Why a move was refused, as a stable code for programs."""

    MATCH_OVER = auto()
    WRONG_PHASE = auto()
    MALFORMED = auto()
    STALE = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_LOOKED = auto()
    BLIND_NIL_NOT_ALLOWED = auto()
    MUST_LOOK_FIRST = auto()
    BID_NOT_ALLOWED = auto()
    CARD_NOT_HELD = auto()
    MUST_LEAD_LOWEST_CLUB = auto()
    SPADES_NOT_BROKEN = auto()
    MUST_FOLLOW_SUIT = auto()
    MUST_PLAY_LOWEST_CLUB = auto()
    NO_SPADES_ON_FIRST_TRICK = auto()
    CANNOT_CLAIM = auto()
    MUST_TRUMP = auto()


class RefusalDict(TypedDict):
    """An :class:`IllegalMoveError` ready for JSON."""

    reason: str
    rule: str | None
    message: str


class SpadesError(ValueError):
    """The base of the library's errors. The message is a sentence fit to show a player."""

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        vars(self).update(details)


class IllegalMoveError(SpadesError):
    """A move, or the seat that made it, was refused."""

    reason: Reason
    """Why it was refused."""
    rule: str | None = None
    """The :class:`RuleSet` field behind the refusal, if one is."""

    def __init__(self, reason: Reason, message: str, rule: str | None = None) -> None:
        # Not by way of super(), which would be most of the cost of refusing a move.
        self.args, self.reason, self.rule = (message,), reason, rule

    def to_dict(self) -> RefusalDict:
        """The reason, the rule and the message, ready for JSON."""
        return {"reason": self.reason.value, "rule": self.rule, "message": str(self)}

    def __reduce__(self) -> tuple[type[Self], tuple[Reason, str], dict[str, object]]:
        return type(self), (self.reason, str(self)), vars(self)


class InvalidRulesError(SpadesError):
    """A rule set cannot be played. The message names the field and what to change."""

    fields: tuple[str, ...] = ()
    """The names of the fields at fault, with the likeliest to need changing first."""


class InvalidDealError(SpadesError):
    """No deal is due, or the cards or the position given cannot be."""


class InvalidScoreError(SpadesError):
    """Bids, tricks, scores or bags cannot be true, or a fact that the rules need is left out.

    Attributes:
        cause: The message without its opening "Line 3: Hand 2: Team 0: ".
        line: The line at fault, counted from 1, when a sheet was being read.
        hand_number: The hand at fault, counted from 1, when a match was being scored.
        team: The team whose figures are at fault, if only one's are.
        missing: The keyword that was left out, such as ``"sets"``, if that is the fault.
        winning_team: The winner, if the fault is that the match is already over.
    """

    cause: str
    line: int | None = None
    hand_number: int | None = None
    team: int | None = None
    missing: str | None = None
    winning_team: int | None = None

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message, **{"cause": message, **details})

    def _within(self, place: str, **details: object) -> "InvalidScoreError":
        """Return the same error, with a message that opens with the place of the fault."""
        return InvalidScoreError(f"{place}: {self}", **vars(self) | details)


class InvalidRecordError(SpadesError):
    """A save or a view is damaged, too large or too new, or a save holds an illegal move."""

    hand_number: int | None = None
    """The hand at fault, if any."""
    move_number: int | None = None
    """The move at fault within that hand, counted from 1, if any."""
    seat: int | None = None
    """The seat that made the illegal move, if any."""
    reason: Reason | None = None
    """Why that move is illegal, if any."""


class ParseError(SpadesError):
    """Text is not a card or a move."""
