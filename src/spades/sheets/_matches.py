"""Telling what each row is, and gathering the hands into matches."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

import attrs

from spades import ParseError, RuleSet
from spades._input import quote
from spades.sheets import _figures as figures
from spades.sheets._figures import DATE, TOTAL, TeamHand, hand_number, is_figure, key, names_a_game
from spades.sheets._header import Column, Header
from spades.sheets._headings import read_heading
from spades.sheets._rows import Row
from spades.sheets._seating import LONGEST_NAME

HOW_TO_WRITE = (
    "Put one hand to a row, with commas between its cells, under a header such as "
    "Us bid,Us tricks,Them bid,Them tricks. Or write bid/tricks, such as 6/7 5/6."
)
NO_HEADER = f"Nothing says which figures are bids. {HOW_TO_WRITE} A remark starts with #."
IGNORE = "leave it out with --ignore {} (ignore= in a script)"
_LONGEST_TITLE = 200
_ERROR = re.compile(r"#(?:[A-Z/0_]++[!?]|N/A)|Err:\d+")
_VOID = re.compile(r"(?i)\W*(?:void(?:ed)?|cancell?ed)\W*")
_ONLY_BIDS = "A hand has only bids"
_NEW_HEADER = "The header is repeated"
_NEW_OCCASION = "The table or the date changes"
_GAME_NOTED = "A note names a game"
_OUTWEIGHED = (_NEW_HEADER, _NEW_OCCASION, _GAME_NOTED)  # By a column of hands or of matches.


class Line(NamedTuple):
    number: int
    sort: str
    """A "hand", or else "unplayed", a "total" or an "average"."""
    checks: tuple[tuple[Column, str], ...]
    """Its cells that must agree with our score."""


@attrs.define
class Match:
    first_number: int = 1
    title: str | None = None
    names: tuple[str, ...] = ()
    game: str = ""
    """What its game or match columns hold."""
    hands: list[tuple[TeamHand, ...]] = attrs.Factory(list)
    lines: list[Line] = attrs.Factory(list)
    cells: Counter[tuple[int, str]] = attrs.Factory(Counter)
    """How often each text stands in each place, for checking totals."""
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
        self._board, self._due = rules.min_team_bid, due
        self._read_team = cache(figures.read_team)  # However long the sheet, few of them differ.
        self._title: str | None = None
        self._games: dict[int, str] = {}
        self._occasions: dict[int, str] = {}
        self._is_numbered = False
        self._runs_on = True  # Whether the count has run on through every match so far.
        self._skipped = 0  # The numbered rows that are unplayed, since the last hand.
        self._signs: dict[str, int] = {}  # Since then too: why the match may be over, and the line.

    def read(self, header: Header | None, row: Row) -> None:
        if header is None or is_comment(row):
            self._remark(row.line, " ".join(row.cells.values()))
        elif not row.cells:
            self._signs[_NEW_HEADER] = row.line
        else:
            self._read_row(header, row)

    def _read_row(self, header: Header, row: Row) -> None:
        total = _take_total(header, row)
        for place in header.ignored:
            row.cells.pop(place, None)
        sort = total or _sort_of_row(header, row)
        label = self._read_other_cells(header, row, sort)
        if total:
            self._signs["A total ends the match"] = row.line
            # A blank form below the match has totals of its own.
            sort = "unplayed" if _NEW_HEADER in self._signs else sort
        elif sort == "unplayed":
            self._read_unplayed(header, row, label)
        elif sort == "unfinished":
            self._check_finished()
            self._signs[_ONLY_BIDS] = row.line
            self._note(row.line, "The last hand has only bids, and is not scored.")
        else:
            self._read_hand(header, row, label)
        match = self.matches[-1]
        if not total:
            match.cells.update(row.cells.items())
        if sort != "unfinished":
            columns = header.checked if sort == "hand" else header.used + header.checked
            checks = [(each, row.cells[each.place]) for each in columns if each.place in row.cells]
            match.lines.append(Line(row.line, sort, tuple(checks)))

    def _note(self, line: int, message: str) -> None:
        self.matches[-1].notes.append(f"Line {line}: {message}")

    def _remark(self, line: int, text: str) -> None:
        is_marked, words = text.startswith("#"), text.lstrip("# ")
        if figures.holds_a_hand(text):
            if not is_marked:
                raise ParseError(NO_HEADER)
            self._note(line, "The comment holds a hand, which is not scored.")
        elif names_a_game(text):
            self._title, self._signs["A title names a game"] = words, line
        elif not self.matches[-1].lines:
            self._title = self._title or words or None
        elif not is_marked and re.search(r"\d", DATE.sub("", text)):
            self._note(line, f"{quote(text)} is taken as a remark, and changes no score.")

    def _read_other_cells(self, header: Header, row: Row, sort: str) -> str:
        """Follow or refuse those that are no figures of a side's, and give the row's label."""
        label = ""
        for place, cell in row.cells.items():
            column = header.columns.get(place) or Column(place, "unknown")
            if _ERROR.fullmatch(cell):
                raise ParseError(f"{column.label} holds the error {cell[:20]}: type the figure in.")
            match column.kind:
                case "count":
                    label = cell
                case "game":
                    name = f"{column.heading.split()[0]} {hand_number(cell) or cell}"
                    self._games[place] = (cell if cell[1:2].isalpha() else name)[:_LONGEST_TITLE]
                case "occasion":
                    if self._occasions.get(place, day := figures.TIME.sub("", cell).strip()) != day:
                        self._signs[_NEW_OCCASION] = row.line
                    self._occasions[place] = day
                case "notes" if sort == "hand" and _VOID.fullmatch(cell):
                    raise _no_hand(cell)
                case "notes" if names_a_game(cell):
                    self._signs[_GAME_NOTED] = row.line
                case "unknown" | "name" if is_figure(cell):
                    raise _unknown(column, cell)
                case "unknown" if sort != "unplayed":
                    raise _unknown(column, cell)
        return label

    def _read_unplayed(self, header: Header, row: Row, label: str) -> None:
        self._skipped += hand_number(label) == self._due + self._skipped
        texts = {at: cell for at, cell in row.cells.items() if cell is label or not is_figure(cell)}
        if hand_number(label) is None:
            self._remark(row.line, " ".join(texts.values()))
        if sum(column.place in texts for column in header.used) > 1:
            self._signs["There may be new names with no header"] = row.line

    def _read_hand(self, header: Header, row: Row, label: str) -> None:
        number = hand_number(label) if label else None
        if number is None and (label or self._is_numbered):
            raise _no_hand(label)
        match = self._match_of(header, row, number)
        if self._skipped and number == self._due + self._skipped:
            self._note(row.line, f"Hand {self._due}, above this one, is unplayed.")
        elif number not in (None, self._due):
            raise ParseError(
                f"This is hand {number}, but hand {self._due} is due. Delete any row that does not "
                "count, and number the rest in order. To pick up a match partway, give its scores "
                "and hands played."
            )
        self._due, self._is_numbered = (number or self._due) + 1, number is not None
        self._skipped, self._signs = 0, {}
        teams = [
            self._read_team(kinds, tuple([row.cells.get(at, "") for at in places]), self._board)
            for kinds, places in header.teams
        ]
        match.hands.append(tuple(teams))

    def _match_of(self, header: Header, row: Row, number: int | None) -> Match:
        match, game = self.matches[-1], ", ".join(self._games.values())
        names = _names_in(header, row) if header.name_places else header.names
        # A second hand 1 straight after the first may as well be a slip.
        is_restart = number == 1 and (self._due > 2 or self._signs)
        if match.hands and (is_restart or (match.game and key(game) != key(match.game))):
            self.matches.append(match := Match())
            # The count may run on through games, but not through rounds, which may be one match.
            self._runs_on &= number == self._due and "round" not in game.lower()
            self._due, self._skipped = self._due if self._runs_on else 1, 0
        else:
            self._check_finished()
        if not match.hands:
            match.title, match.game, match.names = game or self._title, game, names or header.names
            self._title = None
            return match
        if game and not match.game:
            self._signs["The match column is blank"] = match.lines[0].number
        if names and names != match.names and list(map(key, names)) != list(map(key, match.names)):
            self._signs["The names change"] = row.line
        for sign, line in self._signs.items():
            if not (sign in _OUTWEIGHED and (self._is_numbered or game)):
                raise ParseError(
                    f"{sign} at line {line}, but nothing starts a new match. If one starts, number "
                    "each match's hands from 1. If it goes on, mend or delete that."
                )
        return match

    def _check_finished(self) -> None:
        if line := self._signs.get(_ONLY_BIDS):
            raise ParseError(f"The hand at line {line} has no tricks: fill them in, or clear it.")


def _take_total(header: Header, row: Row) -> str | None:
    """Take a label "total" or "average" out of the row, from its start or its counting column."""
    for place in next(iter(row.cells)), *header.count_places:
        if label := TOTAL.fullmatch(row.cells.get(place, "")):
            del row.cells[place]
            return label.lastgroup or "total"
    return None


def _sort_of_row(header: Header, row: Row) -> str:
    play = [(each.kind, cell) for each in header.used if (cell := row.cells.get(each.place))]
    entries = [cell for kind, cell in play if kind == "entry"]
    if any(re.search(r".[-/] ?\d", entry) for entry in entries):
        return "hand"
    if not any(cell != "0" and is_figure(cell) for _, cell in play):  # A blank form may hold zeros.
        return "unplayed"
    if any(kind not in ("bid", "entry") or figures.holds_a_hand(cell) for kind, cell in play):
        return "hand"
    # Under entries, plain numbers that cannot be bids are the scores.
    return "unplayed" if any(re.match(r"[-−]|[2-9]\d|\d{3}", x) for x in entries) else "unfinished"


def _names_in(header: Header, row: Row) -> tuple[str, ...]:
    """A column of names need only be filled in on a match's first row."""
    names = tuple([row.cells[place] for place in header.name_places if place in row.cells])
    sides = len({column.seat for column in header.used})
    if names and (len(set(names)) < sides or max(map(len, names)) > LONGEST_NAME):
        raise ParseError(f"Give each side a name of its own, of up to {LONGEST_NAME} letters.")
    return names


def _no_hand(label: str) -> ParseError:
    marked = f": it is marked {quote(label)}" if label else ""
    return ParseError(
        f"The row has figures, but is no numbered hand{marked}. Number it if it was played "
        "and counts, label it Total if it is one, or delete it."
    )


def _unknown(column: Column, cell: str) -> ParseError:
    return ParseError(
        f"{column.label} holds {quote(cell)}, and no heading says how it scores. Write a "
        'Nil as a bid (nil+5, with tricks 0+7), lost tricks under "NAME docked", and a '
        'fine as minus points under "NAME adjustment". If the column adds nothing to the '
        f"bids, tricks and rules, {IGNORE.format(column.label)}."
    )
