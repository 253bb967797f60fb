"""One side's figures for one hand, which both forms of sheet come down to."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from spades import ParseError

# Not "1.000", which is a thousand in some countries.
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:[.,]00?)?")
_FOUR_FIGURES = re.compile(r'(?:\b(?:[0-9]{1,2}(?:\.0)?|nil)\b[\s,;/|"]*+){4}', re.IGNORECASE)
_NOTHING = ("", "-", "–", "—")


Figures: TypeAlias = tuple[Any, Any, list[int] | None, list[int] | None]


class Entry(NamedTuple):
    bid: int | str | tuple[int | str, ...] | None
    """One bid, both partners' bids, or None in a hand that bid itself."""
    tricks: int | tuple[int, ...]
    docked: int
    adjustment: int


class Line(NamedTuple):
    number: int
    hand: Figures | None
    doubtful: bool
    """Whether it is no hand, but may have been meant as one."""
    label: str = ""
    """What the sheet calls the hand, such as "#3"."""


def is_blank(cell: str) -> bool:
    return cell in _NOTHING


def may_be_a_hand(text: str) -> bool:
    return bool(_FOUR_FIGURES.search(text))


@lru_cache(maxsize=4096)  # A long sheet has the same few entries over and over.
def read_entry(bid: str, tricks: str, docked: str, adjustment: str) -> Entry:
    bids = tuple(_read_bid(part.strip()) for part in bid.split("+"))
    taken = tuple(_read_count(part.strip(), "tricks") for part in tricks.split("+"))
    return Entry(
        None if is_blank(bid) else bids if bids[1:] else bids[0],
        taken if taken[1:] else taken[0],
        0 if is_blank(docked) else _read_count(docked, "docked tricks"),
        0 if is_blank(adjustment) else _read_number(adjustment, "points"),
    )


def _read_bid(text: str) -> int | str:
    number = _WHOLE_NUMBER.fullmatch(text)
    return int(number[1]) if number else text


def _read_number(text: str, what: str) -> int:
    if number := _WHOLE_NUMBER.fullmatch(text.replace("−", "-")):
        return int(number[1])
    raise ParseError(f"Cannot read {text[:30]!r} as a whole number of {what}.")


def _read_count(text: str, what: str) -> int:
    if (count := _read_number(text, what)) < 0:
        raise ParseError(f"The {what} must be 0 or more, not {count}.")
    return count


def hand_figures(entries: Sequence[Entry], teams: int) -> Figures:
    """A hand as ``score_match`` takes it."""
    bids, tricks, docked, adjustments = zip(*entries, strict=True)
    if 0 < bids.count(None) < len(bids):
        raise ParseError("A bid is missing. Only a hand that bid itself has none, for any side.")
    return bids, tricks, _per_team(adjustments, teams), _per_team(docked, teams)


def _per_team(figures: Sequence[int], teams: int) -> list[int] | None:
    return [sum(figures[team::teams]) for team in range(teams)] if any(figures) else None
