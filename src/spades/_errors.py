"""The errors that the library raises. People read their messages, and programs their fields."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Literal, Self, TypeAlias

import attrs
from typing_extensions import TypedDict

ProblemReason: TypeAlias = Literal["unknown", "wrong_kind", "too_low", "too_high", "clash"]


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
    """A move, or the seat that made it, was refused.

    Attributes:
        reason: Why it was refused, as a :class:`Reason`.
        rule: The :class:`RuleSet` field behind the refusal, if one is.
    """

    reason: Reason
    rule: str | None = None

    def __init__(self, reason: Reason, message: str, rule: str | None = None) -> None:
        # Calling super() would be most of the cost of refusing a move.
        self.args, self.reason, self.rule = (message,), reason, rule

    def to_dict(self) -> RefusalDict:
        """Return the reason, the rule and the message, ready for JSON."""
        return {"reason": self.reason.value, "rule": self.rule, "message": str(self)}

    def __reduce__(self) -> tuple[type[Self], tuple[Reason, str], dict[str, object]]:
        return type(self), (self.reason, str(self)), vars(self)


class RuleProblemDict(TypedDict):
    """A :class:`RuleProblem` ready for JSON."""

    fields: list[str]
    reason: ProblemReason
    limit: int | None
    message: str


@attrs.frozen
class RuleProblem:
    """One thing that is wrong with some rules, as a settings form needs to know it.

    Attributes:
        fields: The fields at fault, with the likeliest to need changing first. It is empty if the
            fault lies with none, as with a misspelt name.
        reason: ``"unknown"`` for a name that is no rule's or preset's, ``"wrong_kind"`` for a value
            that the field does not take, ``"too_low"``, ``"too_high"``, or ``"clash"`` for values
            that cannot be played together.
        limit: The lowest or highest number that the first field may have, if that is the fault.
        message: A sentence for players, which calls the fields by their labels.
    """

    fields: tuple[str, ...]
    reason: ProblemReason
    limit: int | None
    message: str

    def to_dict(self) -> RuleProblemDict:
        """Return the same fields, ready for JSON."""
        return {
            "fields": list(self.fields),
            "reason": self.reason,
            "limit": self.limit,
            "message": self.message,
        }


class InvalidRulesError(SpadesError):
    """A rule set cannot be played. The message names each field at fault and what to change.

    Attributes:
        problems: A :class:`RuleProblem` for every value that is wrong in itself, or if none is, for
            every clash between values.
        fields: The fields of the first problem.
    """

    problems: tuple[RuleProblem, ...] = ()
    fields: tuple[str, ...] = ()


def rules_error(
    for_programmers: str,
    for_players: str,
    reason: ProblemReason,
    fields: Iterable[str] = (),
    limit: int | None = None,
) -> InvalidRulesError:
    """Make the error for one problem, which is worded in keywords and again in labels."""
    problem = RuleProblem(tuple(fields), reason, limit, for_players)
    return InvalidRulesError(for_programmers, fields=problem.fields, problems=(problem,))


def raise_together(errors: list[InvalidRulesError]) -> None:
    """Raise one error that has all the problems of these, if there are any."""
    if errors:
        problems = tuple([problem for error in errors for problem in error.problems])
        text = " ".join(map(str, errors))
        raise InvalidRulesError(text, fields=problems[0].fields, problems=problems)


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
    """A save or a view is damaged, too large or too new, or a save holds an illegal move.

    Attributes:
        hand_number: The hand at fault, if any.
        move_number: The move at fault within that hand, counted from 1, if any.
        seat: The seat that made the illegal move, if any.
        reason: Why that move is illegal, if any.
    """

    hand_number: int | None = None
    move_number: int | None = None
    seat: int | None = None
    reason: Reason | None = None


class ParseError(SpadesError):
    """A value cannot be read as a card or a move."""
