"""What a cell says: a number, a bid, a whole entry, or a label."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from spades import ParseError
from spades._input import quote

_BID = r"(?:blind\ |double\ )?[^\s/+]++"
ENTRY = re.compile(
    rf"""(?P<bid>{_BID}(?:\ ?\+\ ?{_BID})?) \ ?/\ ? (?P<tricks>[0-9.]++(?:(?:\+|\ \+\ )[0-9.]++)?)
    (?:\ docked\ (?P<less>[0-9.]++))?
    (?:\ (?P<noted>[-+−–][0-9.]++))?
    (?:\ |$)""",
    re.IGNORECASE | re.VERBOSE,
)
DATE = re.compile(r"\b(?:\d{4}-\d\d-\d\d|\d\d?([-/.])\d\d?\1\d\d(?:\d\d)?)(?![-/]?\d)")
TIME = re.compile(r"(?i)T?\d\d?:\d\d[:.\d]*+(?: ?[ap]m)?")
HAND = re.compile(
    r"(?:hand|round|deal|rd|no\.?|[hr])? ?#? ?([0-9]{1,9}+)(?:st|nd|rd|th|[.:)])?", re.IGNORECASE
)
TOTAL = re.compile(
    r"(?:(?:grand |sub ?|final |(?:game|match) (?:\d+ )?)?totals?|sum|final"
    r"|(?P<average>average|avg\.?|mean))(?: (?:scores?|points|tricks|books))?:?",
    re.IGNORECASE,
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
_FIGURE = re.compile(
    rf"(?i)(?>[\W\d_]*\d|(?:blind\W?)?(?:nil|board|{'|'.join(_WORDS)}|\d+)\b)"
    r"(?! ?(?!docked)[^\W\d])"  # Not "4 Aces".
)


class TeamHand(NamedTuple):
    bids: tuple[int | str, ...]
    tricks: tuple[int | str, ...]
    adjustment: int
    docked: int
    noted: tuple[int, ...]
    """The adjustments that stand in its entries."""


def is_figure(cell: str) -> bool:
    """Whether a cell is meant as a number, a bid or an entry, though it may be a bad one."""
    return cell.isdigit() or bool(_FIGURE.match(cell))


def hand_number(cell: str) -> int | None:
    label = HAND.fullmatch(plain(cell))
    return int(label[1]) if label else None


def holds_a_hand(text: str) -> bool:
    return len(re.findall(r"(?i)\d++(?:\.\d+)?|\bnil\b", TIME.sub("", DATE.sub("", text)))) >= 4


def names_a_game(text: str) -> bool:
    return bool(_GAME.search(plain(text)))


def key(name: str) -> str:
    """One spelling for a name, however it was typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def plain(cell: str) -> str:
    """One spelling for "Six" and "6,0", and for -30 and the accountant's (30)."""
    if cell.isascii() and cell.isdigit():
        return cell
    text = re.sub("[a-z]+", lambda word: _WORDS.get(word[0], word[0]), key(cell))
    return re.sub(r"^\((.*)\)$|^[−–—](.*)", r"-\1\2", re.sub("[.,]00?$", "", text))


def no_entry(text: str) -> ParseError:
    remedy = (
        "If the spreadsheet made it a date, format the column as text and type it again."
        if DATE.match(text)
        else "Give each side's in the same order, with names and scores only under a header. "
        "A remark starts with #."
    )
    return ParseError(f"Cannot read {quote(text)} as bid/tricks, such as 4/5 or nil/0. {remedy}")


def read_team(kinds: tuple[str, ...], cells: tuple[str, ...], board: int) -> TeamHand:
    """From its cells in seating order. Bad bids and tricks are left for ``score_match``."""
    parts: dict[str, list[str]] = defaultdict(list)
    for kind, cell in zip(kinds, cells, strict=True):
        for part, text in _split_entry(cell) if kind == "entry" else [(kind, cell)]:
            if part in ("bid", "tricks"):
                parts[part] += map(plain, text.split("+"))
            elif text:
                parts[part].append(plain(text))
    bids = [str(board)] if board and parts["bid"] == ["board"] else parts["bid"]
    if "board" in bids:
        raise ParseError("'Board' is a whole team's bid, and needs min_team_bid: write the number.")
    if "00" in bids:
        raise ParseError("Some mean Blind Nil by 00: write nil or blind nil.")
    if "" in parts["tricks"]:
        raise ParseError("A side's tricks are blank. Write 0 for none.")
    if any(parts[x] and parts[y] for x, y in (("noted", "adjustment"), ("less", "docked"))):
        raise ParseError("Dock or adjust in the entry or in its column, not in both.")
    noted = tuple(map(_whole_number, parts["noted"]))
    docked = list(map(_whole_number, parts["docked"] + parts["less"]))
    if any(count < 0 for count in docked):
        raise ParseError("The docked tricks must be 0 or more.")
    return TeamHand(
        tuple("" if bid == "-" else _int_or_text(bid) for bid in bids),
        tuple(map(_int_or_text, parts["tricks"])),
        sum(noted) + sum(map(_whole_number, parts["adjustment"])),
        sum(docked),
        noted,
    )


def _split_entry(cell: str) -> list[tuple[str, str]]:
    if entry := ENTRY.fullmatch(re.sub(r"^(\w+)-(?=\d+$)", r"\1/", cell)):
        return list(entry.groupdict().items())
    raise no_entry(cell)


def _int_or_text(text: str) -> int | str:
    return int(text) if re.fullmatch("[-+]?[0-9]{1,18}", text) else text


def _whole_number(text: str) -> int:
    if isinstance(number := _int_or_text(text), str):
        raise ParseError(f"Cannot read {quote(text)} as a whole number.")
    return number
