"""Hands written as ``bid/tricks``, one to a line."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from spades import ParseError, RuleSet
from spades._cli.sheets.entries import Entry, Figures, Line, hand_figures, may_be_a_hand, read_entry
from spades._cli.sheets.header import own_name
from spades._cli.sheets.seating import clockwise

_HAND_NUMBER = re.compile(
    r"""\s*+(?:hand\s*+)?
    (?:\#(?=[0-9][^\#]*/))?  # Elsewhere, and before no entry, the sign starts a comment.
    [0-9]++[.:)]?
    (?!\s*+[/+])(?:\ *+[,;\t]|\s|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_BID = r"(?:blind\ |double\ )?[^\s/+]++"
_ENTRY = re.compile(
    rf"""({_BID}(?:\ ?\+\ ?{_BID})?) \ ?/\ ? ([0-9.]++(?:(?:\+|\ \+\ )[0-9.]++)?)
    (?:\ docked\ ([0-9.]++))?
    (?:\ ([-+−][0-9.]++))?
    (?:\ |$)""",
    re.IGNORECASE | re.VERBOSE,
)
_CELL_END = re.compile("[,;\t]")
_NO_HEADER = (
    "Nothing says which figures are bids. Add a header, such as "
    "Us bid,Us tricks,Them bid,Them tricks, or write bid/tricks, such as 6/7 5/6."
)


class Opening(NamedTuple):
    line: int = 0
    """The line of names above the hands, if there is one."""
    names: list[str] | None = None


def find_opening(text: str, rules: RuleSet) -> Opening | None:
    """How the sheet starts, if that is with a hand in this notation, or with names above one."""
    lines = enumerate(map(_without_remarks, text.split("\n")), start=1)
    written = ((number, line) for number, line in lines if line.strip(' \t,;"'))
    (number, first), (_, second) = (next(written, (0, "")) for _ in range(2))
    if _count_entries(first) > 1:  # One alone may be a date.
        return Opening()
    cells = (own_name(cell.strip(' "')) for cell in _CELL_END.split(first))
    names = [name for name in cells if name and name.lower() not in ("hand", "round", "deal")]
    if not 1 < len(names) == _count_entries(second) or re.search(r"/\s*[0-9]", first):
        return None
    if not all(name[0].isalpha() for name in names):
        return None
    try:
        if clockwise(names, rules) != list(range(len(names))):
            raise ParseError("The seats must be in clockwise order.")
    except ParseError as error:
        raise ParseError(f"Line {number}: {error}") from None
    return Opening(number, names)


def _count_entries(text: str) -> int:
    try:
        return len(_read_entries(text))
    except ParseError:
        return 0


def read_lines(text: str, opening: Opening, rules: RuleSet) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), start=1):
        if number == opening.line:
            continue
        written = _without_remarks(line)
        try:
            if "/" not in written and may_be_a_hand(line.partition("#")[0]):
                raise ParseError(_NO_HEADER)
            hand = read_hand(written, rules)
        except ParseError as error:
            is_remark = not re.search("[0-9]", written)
            hint = " A title or a remark starts with #." if is_remark else ""
            raise ParseError(f"Line {number}: {error}{hint}") from None
        label = _HAND_NUMBER.match(line)
        yield Line(number, hand, not hand and may_be_a_hand(line), label[0] if label else "")


@lru_cache(maxsize=4096)
def read_hand(text: str, rules: RuleSet) -> Figures | None:
    entries = _read_entries(text)
    if 0 < len(entries) < rules.players and _has_blank_seats(text, rules):
        raise ParseError(
            "Some seats are blank. Fill them in, or for team totals take out the empty cells."
        )
    return hand_figures(entries, rules.teams) if entries else None


def _without_remarks(line: str) -> str:
    """A line without its hand number and its comment."""
    if number := _HAND_NUMBER.match(line):
        line = line[number.end() :]
    written, comment, _ = line.partition("#")
    return written.rstrip() if comment else written


def _read_entries(text: str) -> list[Entry]:
    entries = []
    for spaced in _CELL_END.split(text.replace('"', " ")):
        cell, place = " ".join(spaced.split()), 0
        while place < len(cell):
            entry = _ENTRY.match(cell, place)
            if entry is None:
                word = cell[place:].partition(" ")[0]
                raise ParseError(
                    f"Cannot read {word[:30]!r}: write bid/tricks, such as 4/5 or nil/0."
                )
            entries.append(read_entry(*entry.groups("")))
            place = entry.end()
    return entries


def _has_blank_seats(text: str, rules: RuleSet) -> bool:
    """Whether empty cells stand where seats would, so that the rest may not be team totals."""
    separator = next((each for each in ",;\t" if each in text), ",")
    cells = text.split(separator)
    filled = [place for place, cell in enumerate(cells) if "/" in cell]
    return len(filled) > 1 and (filled[-1] >= len(filled) or len(cells) >= rules.players)
