"""Telling what each row is, and gathering the hands into matches."""

import re
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

import attrs

from spades import ParseError, RuleSet
from spades._input import quote
from spades.sheets import _figures as figures
from spades.sheets._figures import DATE, TIME, Figures, hand_number, is_figure, names_a_game
from spades.sheets._header import USED, Column, Header
from spades.sheets._headings import read_heading
from spades.sheets._rows import Row, refuse
from spades.sheets._seating import LONGEST_NAME, key

NO_HEADER = (
    "Nothing says which figures are bids. Put one hand to a row under a header, such as "
    "Us bid,Us tricks,Them bid,Them tricks, or write bid/tricks, such as 6/7 5/6."
)
IGNORE = "leave it out with --ignore {} (ignore= in a script)"
_LONGEST_TITLE = 200
_TOTAL = re.compile(
    r"(?i)(?:(?:grand |sub ?|final |(?:game|match) (?:\d+ )?)?totals?|sum|final"
    r"|(?P<average>average|avg\.?|mean))(?: (?:scores?|points|tricks|books))?:?"
)
_ERROR = re.compile(r"#(?:[A-Z/0_]++[!?]|N/A)|Err:\d+")
_VOID = re.compile(r"(?i)\W*(?:void(?:ed)?|cancell?ed)\W*")


class Line(NamedTuple):
    row: Row
    header: Header
    sort: str
    """A "hand", or else "unplayed", "unfinished", a "total" or an "average"."""


@attrs.define
class Match:
    first_number: int = 1
    title: str | None = None
    names: tuple[str, ...] = ()
    game: str = ""
    """What its game or match columns hold."""
    hands: list[Figures] = attrs.Factory(list)
    lines: list[Line] = attrs.Factory(list)
    notes: list[str] = attrs.Factory(list)


def is_comment(row: Row) -> bool:
    first = next(iter(row.cells.values()), "")
    if not first.startswith("#") or _ERROR.fullmatch(first):
        return False
    return hand_number(first) is None and read_heading(first)[0] != "number"


class Keeper:
    """It reads each row in turn, and starts a new match only where the sheet says so."""

    def __init__(self, rules: RuleSet, due: int) -> None:
        self.matches = [Match(due)]
        self._rules, self._due = rules, due
        self._read_side = cache(figures.read_side)  # However long the sheet, few of them differ.
        self._skipped = 0  # The numbered rows that are unplayed, since the last hand.
        self._runs_on = True  # Whether the count has run on through every match so far.
        self._title: str | None = None
        self._games: dict[int, str] = {}
        self._occasions: dict[int, str] = {}
        self._doubt: tuple[int, str] | None = None  # A sign that the match may have ended.
        self._unfinished: int | None = None

    def read(self, header: Header, row: Row) -> None:
        """A row with no cells stands for its header's own."""
        if is_comment(row) or not header.columns:
            self._remark(row.line, " ".join(row.cells.values()))
            return
        if not (row.cells or header.is_counted):
            self._suspect(row.line, "The header is repeated")
        found, total = _sort_cells(header, row)
        play = [cell for kind in USED for cell in found.get(kind, ())]
        sort = total or _sort_of_row(found, play)
        number = _number(header, row, found) if sort in ("hand", "unfinished") else None
        _check_known(header, row, found, figures_only=sort == "unplayed")
        self._follow(header, row, found)
        if total:
            self._suspect(row.line, "A total ends the match")
        elif sort == "unplayed":
            self._read_unplayed(row, found, play)
        elif sort == "unfinished":
            self._check_finished()
            self._unfinished = row.line
            self._note(row.line, "The last hand has only bids, and is not scored.")
        else:
            self._read_hand(header, row, number)
        self.matches[-1].lines.append(Line(row, header, sort))

    def _note(self, line: int, message: str) -> None:
        self.matches[-1].notes.append(f"Line {line}: {message}")

    def _suspect(self, line: int, sign: str) -> None:
        self._doubt = self._doubt or (line, sign)

    def _remark(self, line: int, text: str) -> None:
        is_marked, words = text.startswith("#"), text.lstrip("# ")
        if figures.holds_a_hand(text):
            if not is_marked:
                refuse(line, f"{NO_HEADER} If this line is no hand, start it with #.")
            self._note(line, "The comment holds a hand, which is not scored.")
        elif names_a_game(text):
            self._title = words
            self._suspect(line, f"{quote(words)} names a game")
        elif not self.matches[-1].lines:
            self._title = self._title or words or None
        elif not is_marked and re.search(r"\d", DATE.sub("", text)):
            self._note(line, f"{quote(text)} is taken as a remark, and changes no score.")

    def _follow(self, header: Header, row: Row, found: dict[str, list[str]]) -> None:
        """Watch the columns that tell where the sheet has got to."""
        if found.keys().isdisjoint(("game", "occasion", "notes")):
            return
        for place, cell in row.cells.items():
            column = header.columns.get(place, Column(place, "unknown"))
            if column.kind == "game":
                name = f"{column.heading.split()[0]} {hand_number(cell) or cell}"
                self._games[place] = (cell if cell[1:2].isalpha() else name)[:_LONGEST_TITLE]
            elif column.kind == "notes" and not header.is_counted and names_a_game(cell):
                self._suspect(row.line, f"{quote(cell)} names a game")
            elif column.kind == "occasion" and not header.is_counted:
                if self._occasions.get(place, day := TIME.sub("", cell).strip()) != day:
                    self._suspect(row.line, "The table or the date changes")
                self._occasions[place] = day

    def _read_unplayed(self, row: Row, found: dict[str, list[str]], play: list[str]) -> None:
        label = found.get("count", [""])[0]
        self._skipped += hand_number(label) == self._due + self._skipped
        if hand_number(label) is None:
            texts = (x for kind in found if kind not in ("ignored", "count") for x in found[kind])
            self._remark(row.line, " ".join([label, *filterfalse(is_figure, texts)]).strip())
        if len([cell for cell in play if not is_figure(cell)]) > 1:
            self._suspect(row.line, "The row may hold new names, which need a header")

    def _read_hand(self, header: Header, row: Row, number: int | None) -> None:
        match, game = self.matches[-1], ", ".join(self._games.values())
        # A second hand 1 straight after the first may as well be a slip.
        is_apart = self._doubt or (match.lines and not match.lines[-1].row.cells)
        back_to_one = number == 1 and (self._due > 2 or is_apart)
        if not match.hands or back_to_one or (match.game and key(game) != key(match.game)):
            match = self._start(number, game)
            match.names = _names_in(header, row) or header.names
        elif game and not match.game:
            self._suspect(row.line, "The match column is blank above this row")
        has_names = any("name" in side for side in header.sides)
        names = (_names_in(header, row) or match.names) if has_names else header.names
        if names != match.names and list(map(key, names)) != list(map(key, match.names)):
            self._suspect(row.line, "The names change")
        if self._doubt:
            refuse(
                self._doubt[0],
                f"{self._doubt[1]}, but nothing starts a new match at line {row.line}. If one "
                "starts, number each match's hands from 1. If it goes on, mend or delete this.",
            )
        self._check_finished()
        if self._skipped and number == self._due + self._skipped:
            self._note(row.line, f"Hand {self._due}, above this one, is unplayed.")
        elif number not in (None, self._due):
            refuse(
                row.line,
                f"This is hand {number}, but hand {self._due} is due. Number every hand of a "
                "match in order. To pick one up partway, give its scores and hands played.",
            )
        self._due, self._skipped = (number or self._due) + 1, 0
        match.hands.append(self._figures(header, row))

    def _figures(self, header: Header, row: Row) -> Figures:
        entries: list[figures.Entry] = []
        try:
            for side in header.sides:
                cells = [(kind, row.cells.get(side[kind], "")) for kind in USED if kind in side]
                entries.append(self._read_side(tuple(cells)))
            return figures.hand_figures(entries, self._rules)
        except ParseError as error:
            is_named = len(entries) < len(header.sides) == len(header.names)
            refuse(row.line, f"{quote(header.names[len(entries)])}: {error}" if is_named else error)

    def _start(self, number: int | None, game: str) -> Match:
        if self.matches[-1].hands:
            self.matches.append(Match())
            self._unfinished, self._skipped = None, 0
            # The count may run on through games, but not through rounds, which may be one match.
            self._runs_on &= number == self._due and "round" not in game.lower()
            self._due = self._due if self._runs_on else 1
        match = self.matches[-1]
        match.title, match.game = game or self._title, game
        self._title = self._doubt = None
        return match

    def _check_finished(self) -> None:
        if self._unfinished:
            refuse(self._unfinished, "The hand has bids but no tricks: fill them in, or clear it.")


def _sort_cells(header: Header, row: Row) -> tuple[dict[str, list[str]], str]:
    """The cells by their kind. A label "total" or "average" is taken out of the row."""
    found: dict[str, list[str]] = {}
    total = ""
    for index, (place, cell) in enumerate(list(row.cells.items())):
        kind = header.columns[place].kind if place in header.columns else "unknown"
        may_be_label = kind == "count" or (index == 0 and kind != "notes")
        if may_be_label and (label := _TOTAL.fullmatch(cell)):
            total = label.lastgroup or "total"
            del row.cells[place]
        elif kind != "ignored" and _ERROR.fullmatch(cell):
            refuse(row.line, f"Column {place + 1} holds the error {cell[:20]}: type the figure in.")
        else:
            found.setdefault(kind, []).append(cell)
    return found, total


def _sort_of_row(found: dict[str, list[str]], play: list[str]) -> str:
    entries = found.get("entry", [])
    if any(re.search(r".[-/] ?\d", entry) for entry in entries):
        return "hand"
    if not any(map(is_figure, play)) or set(play) == {"0"}:  # A blank form may hold zeros.
        return "unplayed"
    if not found.keys().isdisjoint(("tricks", "docked", "adjustment")):
        return "hand"
    # Under entries, plain numbers that cannot be bids are the scores.
    return "unplayed" if any(re.match(r"[-−]|[2-9]\d|\d{3}", x) for x in entries) else "unfinished"


def _check_known(header: Header, row: Row, found: dict[str, list[str]], figures_only: bool) -> None:
    if found.keys().isdisjoint(("unknown", "name")):
        return
    for place, cell in row.cells.items():
        column = header.columns.get(place, Column(place, "unknown"))
        unread = ("unknown", "name") if is_figure(cell) else () if figures_only else ("unknown",)
        if column.kind in unread:
            refuse(
                row.line,
                f"{column.label} holds {quote(cell)}, and no heading says how it scores. Write a "
                'Nil as a bid (nil+5, with tricks 0+7), lost tricks under "NAME docked", and a '
                'fine as minus points under "NAME adjustment". If the column adds nothing to the '
                f"bids, tricks and rules, {IGNORE.format(column.label)}.",
            )


def _number(header: Header, row: Row, found: dict[str, list[str]]) -> int | None:
    labels = [*filter(_VOID.fullmatch, row.cells.values()), *found.get("count", ())]
    if not (labels or any(column.kind == "count" for column in header.columns.values())):
        return None
    if (number := hand_number(labels[0]) if labels else None) is None:
        marked = f": it is marked {quote(labels[0])}" if labels else ""
        refuse(
            row.line,
            f"The row has figures, but is no numbered hand{marked}. Number it if it was played "
            "and counts, label it Total if it is one, or delete it.",
        )
    return number


def _names_in(header: Header, row: Row) -> tuple[str, ...]:
    """A column of names need only be filled in on a match's first row."""
    names = tuple([row.cells.get(side.get("name", -1), "") for side in header.sides])
    if not any(names):
        return ()
    if not all(0 < len(name) <= LONGEST_NAME for name in names) or len(set(names)) < len(names):
        refuse(row.line, f"Give each side a name of its own, of up to {LONGEST_NAME} letters.")
    return names
