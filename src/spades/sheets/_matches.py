"""Telling which groups of entries are hands, and gathering those into matches.

A new match starts only where the sheet says so: its hands are numbered from 1 again, or its match
column changes. Much else hints at one, such as a total, a new date or new names. Such a hint is
kept until the next hand, which is refused if it would go on with the old match.
"""

import re

from spades import ParseError
from spades._input import quote
from spades.sheets import _vocabulary as words
from spades.sheets._columns import LONGEST_NAME, Column
from spades.sheets._layouts import HOW_TO_WRITE, Entry, Group, not_bid_tricks
from spades.sheets._scoring import WrittenMatch
from spades.sheets._vocabulary import DATE, TIME, hand_number, is_figure, key, names_a_game

_LONGEST_TITLE = 200
_MOST_IDLE_ROWS = 5_000
_TWO_DATES = re.compile(rf"({DATE.pattern})[\s,;|]+{DATE.pattern}")
_ONLY_BIDS = "A hand has only bids"
_NEW_HEADER = "The header is repeated"
_NEW_OCCASION = "The table or the date changes"


class Gatherer:
    """It takes a worksheet's groups in turn, and adds each to the last match or starts a new one.

    Attributes:
        matches: The matches so far. Only the first may have no hand.
    """

    def __init__(self, match: WrittenMatch, first_hand: int) -> None:
        self.matches, self._teams = [match], match.rules.teams
        self._due = first_hand  # The number that the next hand should have.
        self._is_numbered = False  # Whether the last hand had a number.
        self._runs_on = True  # Whether the count has run on through every match so far.
        self._title: str | None = None  # The title for the next match that starts.
        self._game = ""  # What the match columns held at this match's first hand.
        self._names: tuple[str, ...] = ()  # The names that the sheet had at that hand.
        self._games: dict[int, str] = {}  # What each match column last held.
        self._last: dict[int, str] = {}  # What each column of dates, tables or indexes last held.
        # The rest start afresh after each hand.
        self._hints: dict[str, int] = {}  # Why the match may be over, with the line that says so.
        self._weak_hints: dict[str, int] = {}  # Numbered hands or matches outweigh these.
        self._skipped = 0  # How many numbered rows were left unplayed.
        self._idle = 0  # How many rows of any kind have gone by.

    def add(self, group: Group) -> None:
        self._idle += 1
        if self._idle > _MOST_IDLE_ROWS:
            limit = f"the limit of {_MOST_IDLE_ROWS:,} rows with no hand among them"
            raise ParseError(f"The sheet is past {limit}.", line=group.line)
        if not group.entries:
            self._weak_hints[_NEW_HEADER] = group.line
            return
        role = _role(group.entries)
        label = self._follow_labels(group.entries)
        if role == "hand":
            self._place_hand(group, label)
        elif role == "unfinished":
            self._check_finished(group.line)
            self._hints[_ONLY_BIDS] = group.line
            self._note(group.line, "The last hand has only bids, and is not scored.")
        elif role == "unplayed":
            group = self._read_unplayed(group, label)
        else:
            self._hints["A total ends the match"] = group.line
            # A blank form below the match has totals of its own.
            role = "unplayed" if _NEW_HEADER in self._weak_hints else role
        self.matches[-1].add(group, role)

    def _note(self, line: int, message: str) -> None:
        self.matches[-1].notes.append(f"Line {line}: {message}")

    def _follow_labels(self, entries: list[Entry]) -> str:
        """Follow the columns that say when a group was played, and return its hand's label."""
        label = ""
        for kind, _, text, line, column in entries:
            if kind == "hand":
                label = text
            elif kind == "game" and text != '"':  # That is a ditto mark.
                name = f"{re.split('[ _]', column.heading)[0]} {hand_number(text) or text}"
                self._games[column.place] = (text if text[1:2].isalpha() else name)[:_LONGEST_TITLE]
            elif kind == "occasion":
                day = TIME.sub("", text).strip()
                if self._last.get(column.place, day) != day:
                    self._weak_hints[_NEW_OCCASION] = line
                self._last[column.place] = day
            elif kind == "index":
                if not text.isdigit() or text.zfill(9) <= self._last.get(column.place, ""):
                    self._weak_hints["The rows' index starts again"] = line
                self._last[column.place] = text.zfill(9)
            elif kind == "note" and names_a_game(text):
                self._weak_hints["A note names a game"] = line
            elif kind == "note" and words.OCCASION.match(text):
                self._weak_hints[_NEW_OCCASION] = line
        return label

    def _read_unplayed(self, group: Group, label: str) -> Group:
        """Return the group with its figures, and with all its text as one remark."""
        line, number = group.line, hand_number(label)
        self._skipped += number == self._due + self._skipped
        texts: list[Entry] = []
        figures: list[Entry] = []
        for entry in group.entries:
            is_text = entry.kind in ("hand", "remark", "note") or not is_figure(entry.text)
            (texts if is_text else figures).append(entry)
        if sum(bool(entry.text) and entry.kind in words.FIGURES for entry in texts) > 1:
            self._hints["There may be new names with no header"] = line
        text = " ".join(x.text for x in texts if x.text and (x.text != label or number is None))
        if number is not None:
            text = words.VOID.sub("", text)  # A hand that has no figures may well be void.
        elif text:
            self._read_remark(line, text)
        return Group(line, [*figures, Entry("remark", 0, text, line, Column(0, "remark"))])

    def _read_remark(self, line: int, text: str) -> None:
        """Take text on a line of its own as a title or a hint, unless it may be a hand."""
        is_comment, title = text.startswith("#"), text.lstrip("# ")
        if not any(map(str.isalnum, title)):
            return
        if not is_comment and (dates := _TWO_DATES.search(TIME.sub("", text))):
            raise ParseError(str(not_bid_tricks(dates[1])), line=line)
        if words.holds_a_hand(text):
            if not is_comment:
                raise ParseError(
                    f"The text {quote(text)} may be a hand, but it is in no columns of bids and "
                    f"tricks. {HOW_TO_WRITE} A remark starts with #.",
                    line=line,
                )
            self._note(line, "The comment holds a hand, which is not scored.")
        elif names_a_game(text):
            self._title, self._hints["A title names a game"] = title, line
        elif re.match(rf"(?i)(?:hand|round|deal) ?#?{self._due}\b", title):
            return  # It only numbers the hand below.
        elif not self.matches[-1].hands:
            self._title = self._title or title
        else:
            if words.OCCASION.search(text) or hand_number(title) == 1 or self.matches[-1].title:
                self._weak_hints["A remark may name another date, table or match"] = line
            if not is_comment and re.search(r"\d", DATE.sub("", text)):
                self._note(line, f"{quote(text)} is taken as a remark, and changes no score.")

    def _place_hand(self, group: Group, label: str) -> None:
        """Make a hand's match the last one, and check that its number is the one that is due."""
        number = hand_number(label) if label else None
        if number is None and (label or self._is_numbered):
            marked = f": it is marked {quote(label)}" if label else ""
            raise ParseError(
                f"The row has figures, but is no numbered hand{marked}. Number it if it was played "
                "and counts, label it Total if it is one, or delete it.",
                line=group.line,
            )
        self._follow_match(group, number)
        if self._skipped and number == self._due + self._skipped:
            self._note(group.line, f"Hand {self._due}, above this one, is unplayed.")
        elif number not in (None, self._due):
            remedy = "Delete any row that does not count, and number the rest in order."
            if not self.matches[-1].hands:  # Most likely the sheet picks a match up partway.
                remedy = (
                    "If the match was picked up partway, give both its scores and its hands "
                    "played. Otherwise number the hands from 1."
                )
            raise ParseError(
                f"This is hand {number}, but hand {self._due} is due. {remedy}", line=group.line
            )
        self._due, self._is_numbered = (number or self._due) + 1, number is not None
        self._hints, self._weak_hints, self._skipped, self._idle = {}, {}, 0, 0

    def _follow_match(self, hand: Group, number: int | None) -> None:
        """Start a new match if the sheet says so, and refuse to go on if it only hints at one."""
        match, game, names = self.matches[-1], ", ".join(self._games.values()), _own_names(hand)
        # A second hand 1 straight after the first may as well be a slip.
        is_restart = number == 1 and (self._due > 2 or self._hints or self._weak_hints)
        if match.hands and (is_restart or (self._game and key(game) != key(self._game))):
            self.matches.append(match := WrittenMatch(match.rules, match.worksheet))
            # The count may run on through games, but not through rounds, which may be one match.
            self._runs_on &= number == self._due and "round" not in game.lower()
            self._due, self._skipped = self._due if self._runs_on else 1, 0
        else:
            self._check_finished(hand.line)
        if not match.hands:
            match.title = game or self._title
            match.names = hand.names.given or names or hand.names.own
            self._title, self._game, self._names = None, game, names
            return
        if game and not self._game:
            self._hints["The match column is blank"] = match.hands[0][0]
        if names and names != self._names and self._teams_differ(names, self._names):
            self._hints["The names change"] = hand.line
        if hints := self._hints or (not (self._is_numbered or game) and self._weak_hints):
            hint, line = hints.popitem()
            raise ParseError(
                f"{hint} at line {line}, but nothing starts a new match. If one starts, number "
                "each match's hands from 1. If it goes on, mend or delete that.",
                line=hand.line,
            )

    def _teams_differ(self, *namings: tuple[str, ...]) -> bool:
        """Say whether the teams differ, where "Ann & Cy" is the team of Ann and Cy."""
        step = self._teams
        teams = {tuple(key(" & ".join(x[team::step])) for team in range(step)) for x in namings}
        return len(teams) > 1

    def _check_finished(self, line: int) -> None:
        if unfinished := self._hints.get(_ONLY_BIDS):
            cause = f"The hand at line {unfinished} has no tricks: fill them in, or clear it."
            raise ParseError(cause, line=line)


def _role(entries: list[Entry]) -> str:
    """Say whether entries are a "hand", "unfinished", "unplayed", a "total" or an "average"."""
    play = []
    for kind, _, text, _, _ in entries:
        if kind in ("total", "average"):
            return kind
        if text and kind in words.FIGURES:
            play.append((kind, text))
    if any(kind == "tricks" and text.isdigit() and text != "0" for kind, text in play):
        return "hand"  # This is the usual case.
    pairs = [text for kind, text in play if kind == "bid/tricks"]
    if pairs and any(re.search(r".[-/] ?\d", text) or DATE.match(text) for text in pairs):
        return "hand"
    if not any(text != "0" and is_figure(text) for _, text in play):  # A blank form may hold zeros.
        return "unplayed"
    if any(kind not in words.BIDS or words.holds_a_hand(text) for kind, text in play):
        return "hand"
    # Some write the scores under each hand's bid/tricks, and those numbers cannot be bids.
    return "unplayed" if any(re.match(r"[-−]|[2-9]\d|\d{3}", x) for x in pairs) else "unfinished"


def _own_names(hand: Group) -> tuple[str, ...]:
    """Return the sheet's names. A column of them need only be filled in on a match's first row."""
    cells = sorted((entry.seat, entry.text) for entry in hand.entries if entry.kind == "name")
    if not cells:
        return hand.names.own
    names = tuple(text for _, text in cells if text and not is_figure(text))
    sides = len({entry.seat for entry in hand.entries if entry.kind in words.BIDS})
    if names and (len(set(names)) < sides or max(map(len, names)) > LONGEST_NAME):
        cause = f"Give each side a name of its own, of up to {LONGEST_NAME} letters."
        raise ParseError(cause, line=hand.line)
    return names
