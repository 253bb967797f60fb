"""What one cell or entry says: a number, a bid, or a side's whole hand."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from spades import ParseError, RuleSet
from spades._input import quote

_BID = r"(?:blind\ |double\ )?[^\s/+]++"
ENTRY = re.compile(
    rf"""({_BID}(?:\ ?\+\ ?{_BID})?) \ ?/\ ? ([0-9.]++(?:(?:\+|\ \+\ )[0-9.]++)?)
    (?:\ docked\ ([0-9.]++))?
    (?:\ ([-+−–][0-9.]++))?
    (?:\ |$)""",
    re.IGNORECASE | re.VERBOSE,
)
DATE = re.compile(r"\b(?:\d{4}-\d\d-\d\d|\d\d?([-/.])\d\d?\1\d\d(?:\d\d)?)(?![-/]?\d)")
TIME = re.compile(r"T?\d\d?:\d\d[:.\d]*+(?: ?[ap]m)?", re.IGNORECASE)
# Not "1.000", which is a thousand in some countries.
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:[.,]00?)?")
_HAND_LABEL = re.compile(
    r"(?i)(?:hand|round|deal|rd|no\.?|[hr])? ?#? ?([0-9]{1,9})(?:[.,]00?|st|nd|rd|th|[.:)])?"
)
_GAME = re.compile(
    r"\b(?:(?:game|match) ?(?:#|no\.?)? ?(?:\d|[a-h]\b(?! \w))|rematch"
    r"|(?:new|next|another|second|third|fourth|\d+(?:nd|rd|th)) (?:game|match))"
)
_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen "
    "fourteen fifteen sixteen seventeen eighteen"
)
_WORDS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())} | {"nello": "nil"}
_FIGURE = re.compile(rf"[\W\d_]*\d|(blind\W?)?(nil|board|{'|'.join(_WORDS)}|\d+)\b", re.IGNORECASE)
_PARTS = ("bid", "tricks", "docked", "adjustment")

Figures: TypeAlias = tuple[Any, Any, list[int] | None, list[int] | None]


class Entry(NamedTuple):
    """The figures of a player or of a team."""

    bids: tuple[int | str, ...]
    tricks: tuple[int, ...]
    docked: int
    adjustment: int


def is_figure(cell: str) -> bool:
    """Whether a cell is meant as a number, a bid or an entry, though it may be a bad one."""
    start = _FIGURE.match(cell)
    return bool(start and not re.match(r" ?(?!docked)[^\W\d]", cell[start.end() :]))


def hand_number(cell: str) -> int | None:
    label = _HAND_LABEL.fullmatch(cell)
    return int(label[1]) if label else None


def holds_a_hand(text: str) -> bool:
    return len(re.findall(r"(?i)\d++(?:\.\d+)?|\bnil\b", TIME.sub("", DATE.sub("", text)))) >= 4


def names_a_game(text: str) -> bool:
    return bool(_GAME.search(in_digits(text)))


def in_digits(text: str) -> str:
    return re.sub("[a-z]+", lambda word: _WORDS.get(word[0], word[0]), text.lower())


def with_plain_minus(text: str) -> str:
    """Accountants write -30 as (30)."""
    return re.sub(r"^\((.*)\)$|^[−–](.*)", r"-\1\2", text)


def read_side(cells: tuple[tuple[str, str], ...]) -> Entry:
    """From its cells, each after its kind."""
    found = dict(cells)
    bid, tricks, docked, adjustment = (found.get(kind, "") for kind in _PARTS)
    if "entry" in found:
        bid, tricks, *more = _split_entry(found["entry"])
        if (docked and more[0]) or (adjustment and more[1]):
            raise ParseError("Dock or adjust in the entry or in its column, not in both.")
        docked, adjustment = docked or more[0], adjustment or more[1]
    elif found.get("tricks") == "":
        raise ParseError("The tricks are blank. Write 0 for none.")
    return Entry(
        tuple(map(_read_bid, bid.split("+"))) if bid.strip("-–—") else (),
        tuple([_read_count(part, "tricks") for part in tricks.split("+")]) if tricks else (),
        _read_count(docked, "docked tricks") if docked else 0,
        _read_number(with_plain_minus(adjustment), "points") if adjustment else 0,
    )


def _split_entry(cell: str) -> tuple[str, ...]:
    if entry := ENTRY.fullmatch(cell if "/" in cell else re.sub(r"^(\w+)-(?=\d+$)", r"\1/", cell)):
        return entry.groups("")
    why = " The spreadsheet has made it a date: format the column as text." * bool(DATE.match(cell))
    raise ParseError(f"Cannot read {quote(cell)} as bid/tricks, such as 4/5 or nil/0.{why}")


def _read_bid(text: str) -> int | str:
    if text.strip() == "00":
        raise ParseError("Some mean Blind Nil by 00: write nil or blind nil.")
    number = _WHOLE_NUMBER.fullmatch(word := in_digits(text.strip()))
    return int(number[1]) if number else word


def _read_number(text: str, what: str) -> int:
    if number := _WHOLE_NUMBER.fullmatch(text.strip()):
        return int(number[1])
    raise ParseError(f"Cannot read {quote(text)} as a whole number of {what}.")


def _read_count(text: str, what: str) -> int:
    if (count := _read_number(text, what)) < 0:
        raise ParseError(f"The {what} must be 0 or more, not {count}.")
    return count


def hand_figures(entries: Sequence[Entry], rules: RuleSet) -> Figures:
    """A hand as ``score_match`` takes it, from an entry for each seat in order, or each team."""
    bids, tricks, docked, adjustments = zip(*entries, strict=True)
    if any(bids) and not all(bids):
        raise ParseError("A bid is missing. Only a hand that bid itself has none, for any side.")
    teams = range(count := rules.teams)
    team_bids = [_without_board(sum(bids[team::count], ()), rules) for team in teams]
    return (
        tuple(team_bids) if any(bids) else None,
        tuple([sum(tricks[team::count], ()) for team in teams]),
        [sum(adjustments[team::count]) for team in teams] if any(adjustments) else None,
        [sum(docked[team::count]) for team in teams] if any(docked) else None,
    )


def _without_board(bids: tuple[int | str, ...], rules: RuleSet) -> tuple[int | str, ...]:
    if "board" not in bids:
        return bids
    if bids[1:] or not rules.min_team_bid:
        raise ParseError("'Board' is a whole team's bid, and needs min_team_bid: write the number.")
    return (rules.min_team_bid,)
