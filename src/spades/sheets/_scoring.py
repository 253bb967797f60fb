"""Scoring a match from its entries, and holding every other entry against the result.

Bids, tricks, docked tricks and adjustments go to ``score_match``, which knows the rules. The sheet
is refused at the first other entry that the result does not account for.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from spades import (
    BLIND_NIL,
    NIL,
    InvalidScoreError,
    ParseError,
    RuleSet,
    Scoreboard,
    ScoreRow,
    score_match,
)
from spades._input import quote, read_names
from spades.sheets import _vocabulary as words
from spades.sheets._columns import Column
from spades.sheets._layouts import Entry, Group, not_bid_tricks
from spades.sheets._vocabulary import CHECKED, MARKS, USED, is_figure, spell_figure

_WHOLE = re.compile("[-+]?[0-9]{1,18}")
_AMOUNT = re.compile(r"[-+]?[0-9]{1,18}(?:[.,]([0-9]{1,18}))?")
_SHORT_BIDS = {"-": "", "n": "nil", "bn": "blind nil"}
_HOW_TO_SCORE = (
    'Write a Nil as a bid (nil+5, with tricks 0+7), lost tricks under "NAME docked", and a fine as '
    'minus points under "NAME adjustment".'
)
_NIL_COLUMN = "Such a column holds yes, no, made or failed."
_HOW_TO_AGREE = (
    "Check the bids, the tricks, the rules and the starting scores, and put any fine under "
    '"NAME adjustment". If only this figure is wrong, correct it.'
)


class _TeamHand(NamedTuple):
    """One team's figures in one hand. ``points`` are the adjustments written beside its tricks."""

    bids: tuple[int | str, ...]
    tricks: tuple[int | str, ...]
    adjustment: int
    docked: int
    points: tuple[int, ...]


class WrittenMatch:
    """All that a sheet says about one match, before it is scored.

    Attributes:
        worksheet: The name of the worksheet that it is on, if any.
        title: What the sheet calls it.
        names: The names to show for its sides.
        notes: Sentences for the scorekeeper on what is not scored.
        hands: Each hand's line, and each team's figures in it.
        unscored: The entries that are left to check, by how many hands had then been played. Each
            comes with its group's role: "hand", "unfinished", "unplayed", "total" or "average".
        columns: The texts in each column, by place and seat, for checking totals and averages.
    """

    def __init__(self, rules: RuleSet, worksheet: str | None) -> None:
        self.rules, self.worksheet = rules, worksheet
        self.title: str | None = None
        self.names: tuple[str, ...] = ()
        self.notes: list[str] = []
        self.hands: list[tuple[int, tuple[_TeamHand, ...]]] = []
        self.unscored: dict[int, list[tuple[Entry, str]]] = defaultdict(list)
        self.columns: dict[tuple[int, int], list[str]] = defaultdict(list)

    def add(self, group: Group, role: str) -> None:
        """Keep each of a group's entries, either as a hand's figure or as one to check."""
        by_team: list[list[tuple[int, str, str]]] = [[] for _ in range(self.rules.teams)]
        for entry in group.entries:
            kind, seat, text, _, column = entry
            if kind in USED and role in ("hand", "unfinished"):
                by_team[seat % len(by_team)].append((seat, kind, text))
            elif text and kind not in words.LABELS:
                self.unscored[len(self.hands) + (role == "hand")].append((entry, role))
            if (kind in USED or kind in CHECKED) and role not in ("total", "average"):
                self.columns[column.place, seat].append(text)
        if role == "hand":
            board, has_nil = self.rules.min_team_bid, self.rules.nil_bonus is not None
            try:
                teams = [_read_team(tuple(sorted(cells)), board, has_nil) for cells in by_team]
            except ParseError as error:
                raise ParseError(str(error), line=group.line) from None
            self.hands.append((group.line, tuple(teams)))


# Reading and scoring the figures


@lru_cache(maxsize=4096)  # However long the sheet, few hands differ.
def _read_team(cells: tuple[tuple[int, str, str], ...], board: int, has_nil: bool) -> _TeamHand:
    """Read one team's entries, each given as its seat, kind and text.

    ``board`` is a team's lowest bid. Bad bids and tricks are left for ``score_match`` to refuse.
    """
    parts: dict[str, list[str]] = defaultdict(list)
    blind = {seat for seat, kind, text in cells if kind == "blind" and _is_marked(text)}
    for seat, kind, cell in cells:
        for part, text in _split_bid_tricks(cell) if kind == "bid/tricks" else [(kind, cell)]:
            if part == "bid":
                parts[part] += [_spell_bid(x, seat in blind, has_nil) for x in text.split("+")]
            elif part == "tricks":
                parts[part] += map(spell_figure, text.split("+"))
            elif text:
                parts[part].append(spell_figure(text))
    bids = [str(board)] if board and parts["bid"] == ["board"] else parts["bid"]
    if "board" in bids:
        raise ParseError("'Board' is a whole team's bid, and needs min_team_bid: write the number.")
    if "00" in bids:
        raise ParseError("Some mean Blind Nil by 00: write nil or blind nil.")
    if "" in parts["tricks"]:
        raise ParseError("A side's tricks are blank. Write 0 for none.")
    if (parts["points"] and parts["adjustment"]) or (parts["less"] and parts["docked"]):
        raise ParseError("Dock or adjust in the entry or in its column, not in both.")
    points = tuple(map(_whole_number, parts["points"]))
    docked = list(map(_whole_number, parts["docked"] + parts["less"]))
    if any(count < 0 for count in docked):
        raise ParseError("The docked tricks must be 0 or more.")
    return _TeamHand(
        tuple(map(_int_or_text, bids)),
        tuple(map(_int_or_text, parts["tricks"])),
        sum(points) + sum(map(_whole_number, parts["adjustment"])),
        sum(docked),
        points,
    )


def _split_bid_tricks(cell: str) -> list[tuple[str, str]]:
    """Return the parts of "4/5", or of "4-5", which a heading has said is a bid and its tricks."""
    text = cell if words.DATE.match(cell) else re.sub(r"^(\w+)-(?=\d+$)", r"\1/", cell)
    if parts := words.BID_TRICKS.fullmatch(text):
        return list(parts.groupdict().items())
    raise not_bid_tricks(cell)


def _is_marked(text: str) -> bool:
    if (mark := MARKS.get(spell_figure(text))) is None:
        raise ParseError(f"Cannot read {quote(text)} as yes or no, for whether a bid was blind.")
    return mark


def _spell_bid(text: str, is_blind: bool, has_nil: bool) -> str:
    """Spell a bid as ``score_match`` takes it. ``is_blind`` is what a "Blind" column said."""
    bid = _SHORT_BIDS.get(bid := spell_figure(text), bid)
    if not is_blind or bid.startswith("blind"):
        return bid
    return "blind nil" if bid == "0" and has_nil else f"blind {bid}"


def _int_or_text(text: str) -> int | str:
    return int(text) if _WHOLE.fullmatch(text) else text


def _whole_number(text: str) -> int:
    if isinstance(number := _int_or_text(text), str):
        raise ParseError(f"Cannot read {quote(text)} as a whole number.")
    return number


def score_written(match: WrittenMatch, start: dict[str, Any]) -> Scoreboard:
    """Score a match from where ``start`` says that it stood, and check the rest of it."""
    rules, line = match.rules, 0

    def figures() -> Iterator[Any]:
        nonlocal line  # score_match takes one hand at a time, so it refuses the last one given.
        for line, hand in match.hands:  # noqa: B007
            bids, tricks, fines, docked, _ = zip(*hand, strict=True)
            yield (bids, tricks, fines, docked) if any(fines + docked) else (bids, tricks)

    try:
        board = score_match(figures(), rules=rules, **start)
    except InvalidScoreError as error:
        names, cause = read_names(match.names, [len(match.names)]), error.cause
        team = error.team if error.winning_team is None else error.winning_team
        name = None if team is None else " & ".join(names[team :: rules.teams]) or f"Team {team}"
        if error.winning_team is not None:
            cause = (
                f"The match is already over: {name} has won. Number a new match's hands from 1, "
                "or choose rules under which it goes on."
            )
        side = None if error.team is None else name
        facts = vars(error) | {"cause": cause, "line": line, "side": side}
        raise InvalidScoreError(cause, **facts) from None
    _Audit(match, score_match([], rules=rules, **start), board).check()
    return board


# Checking the other entries


def refuse_unknown_columns(matches: list[WrittenMatch]) -> None:
    """Refuse the first cell that no heading explains.

    Ignoring its column is offered only if all of that is plain words, since a number or a mark
    may be a Nil or a fine.
    """
    unknown = [
        (match.worksheet, entry)
        for match in matches
        for entries in match.unscored.values()
        for entry, _ in entries
        if entry.kind == "unknown" or (entry.kind == "name" and is_figure(entry.text))
    ]
    for worksheet, (_, _, text, line, column) in unknown:
        cells = {entry.text for _, entry in unknown if entry.column.reference == column.reference}
        is_plain = not any(words.may_score(column.heading, cell) for cell in cells)
        raise ParseError(
            f"{quote(column.reference)} holds {quote(text)}, and no heading says how it scores. "
            f"{_HOW_TO_SCORE} A box of rules goes above the table. Only a column with no bearing "
            "on the score may be ignored.",
            worksheet=worksheet,
            line=line,
            ignorable=column.reference if is_plain else None,
        )


class _Audit:
    """It walks through a scored match, and holds each entry against the score at that point."""

    def __init__(self, match: WrittenMatch, opening: Scoreboard, board: Scoreboard) -> None:
        self._match, self._opening, self._board = match, opening, board
        self._rules, self._all_bags = match.rules, list(opening.bags)
        self._row: ScoreRow | None = None  # This is the last hand so far.
        # These are the ways of keeping a column that fit all of it so far, by column and seat.
        self._ways: dict[tuple[Column, int], list[str]] = {}
        self._sums = cache(lambda place, seat: _sums(match.columns[place, seat]))

    def check(self) -> None:
        self._check_entries(0)
        for number, row in enumerate(self._board.rows):
            self._row, (line, hand) = row, self._match.hands[number]
            for team, own in enumerate(hand):
                self._all_bags[team] += row.score.teams[team].new_bags
                if own.points:
                    _check_is_adjustment(own.points, row, team, line)
            self._check_entries(number + 1)

    def _check_entries(self, hands_played: int) -> None:
        for entry, role in self._match.unscored.get(hands_played, ()):
            if entry.kind in CHECKED and role == "hand" and self._row:
                self._check_beside_hand(entry, self._row)
            elif entry.kind in (*USED, *CHECKED) and is_figure(entry.text):
                self._check_summary(entry, role)
            elif entry.kind != "name" and self._may_change_score(entry):
                raise ParseError(
                    f"The text {quote(entry.text.lstrip('# '))} may change the score. Delete a "
                    f"hand that does not count. {_HOW_TO_SCORE} If the rules differ, give them. "
                    "Only if it changes nothing, delete it or ignore its column.",
                    line=entry.line,
                )

    def _may_change_score(self, entry: Entry) -> bool:
        """Say whether text says something of the score that the figures and the rules do not."""
        text, rules, row = entry.text, self._rules, self._row
        is_void = bool(words.VOID.search(text))
        if is_void or entry.kind in ("passed", "index", "occasion"):
            return is_void
        teams = row.score.teams if row else ()
        fines = [*row.adjustments, *(team.docked for team in teams)] if row else []
        items = []
        if entry.kind == "note":  # It is about this hand, which must have any bid that it names.
            if words.NIL.search(text) and not any(team.nils for team in teams):
                return True
            if words.BLIND.search(text) and not any(x.blind or BLIND_NIL in x.bids for x in teams):
                return True
        else:  # It may state the rules.
            items = [("nil", rules.nil_bonus or 0), ("bag_penalty", rules.bag_penalty)]
            for rule, pattern in words.RULES.items():
                if {int(x or 0) for x in pattern.findall(text)} - {getattr(rules, rule) or 0}:
                    return True
                text = pattern.sub("", text)
        # A number must be of the thing that the text names, or it might match by chance.
        if numbers := set(map(int, words.POINTS.findall(text))):
            items += [(item.kind, item.points) for team in teams for item in team.items]
            named = [x for kind, x in items if re.search(words.ITEMS[kind], text, re.IGNORECASE)]
            numbers -= set(map(abs, fines + named))
        return bool(numbers or (words.FINE.search(text) and not any(fines)))

    def _ours(self, entry: Entry) -> dict[str, int]:
        """Return what a column may show at this point, by each way that it may be kept."""
        team, row = entry.seat % self._rules.teams, self._row
        if row is None:  # Before the first hand, it shows where the match stood.
            start = self._opening.bags if entry.kind == "bags" else self._opening.scores
            return {"": start[team]}
        own = row.score.teams[team]
        if entry.kind == "bags":
            return {
                "the bags carried are": own.bags,
                "the hand's bags are": own.new_bags,
                "the match's bags are": self._all_bags[team],
            }
        if entry.kind in ("team bid", "team tricks"):
            total = own.contract if entry.kind == "team bid" else sum(own.tricks)
            return {"its players' add up to": total}
        return {
            "the score is": row.scores[team],
            "the hand's points are": own.points + row.adjustments[team],
            "the hand's points before adjustment are": own.points,
        }

    def _check_beside_hand(self, entry: Entry, row: ScoreRow) -> None:
        """Check a hand's cell. Its column must keep to one of the ways that it may be kept."""
        own, said = row.score.teams[entry.seat % self._rules.teams], spell_figure(entry.text)
        if entry.kind == "nil":
            bids = zip(own.bids, own.tricks, strict=False)
            ends = ["failed" if took else "made" for bid, took in bids if bid in (NIL, BLIND_NIL)]
            if not (said in ends or MARKS.get(said) in (False, bool(ends))):
                ours = f"the Nil is {' and '.join(ends)}" if ends else "no bid is a Nil"
                raise _disagreement(entry, ours, f"{_NIL_COLUMN} {_HOW_TO_SCORE}")
        # Beside the tricks, a column headed "Made" says whether the contract was.
        elif entry.kind != "team tricks" or said.isdigit() or MARKS.get(said) != own.made:
            figures, column = self._ours(entry), (entry.column, entry.seat)
            ways = self._ways.get(column) or list(figures)
            self._ways[column] = [way for way in ways if _agrees(said, [figures[way]])]
            if not self._ways[column]:
                raise _disagreement(entry, f"{ways[0]} {figures[ways[0]]}")

    def _check_summary(self, entry: Entry, role: str) -> None:
        """Check a figure in a row that is no hand."""
        ours = list(self._ours(entry).values())
        sums, count = self._sums(entry.column.place, entry.seat)
        right: list[Sequence[float]] = [[each] for each in (*ours, 0)]
        if role == "average":  # A spreadsheet's average leaves out the cells that hold no number.
            right = [[x / (each or 1) for x in sums] for each in (len(self._board.rows), count)]
        elif role == "total":  # The likelier comes first, as that is the one to show.
            is_sum = "/" in entry.text or entry.kind in ("bid", "tricks", "docked", "adjustment")
            right = [sums, ours[:1]] if is_sum else [ours[:1], sums]
        if role != "unfinished" and not any(_agrees(spell_figure(entry.text), x) for x in right):
            shown = "/".join(f"{round(x, 2):.15g}" for x in right[0])
            raise _disagreement(entry, f"ours is {shown}")


def _disagreement(entry: Entry, ours: str, remedy: str = _HOW_TO_AGREE) -> InvalidScoreError:
    """Return the refusal of a figure that is not ours.

    It never offers to ignore the column, since even a small gap may be a fine that only it shows.
    """
    brackets = ", where brackets mean minus" if entry.text.startswith("(") else ""
    said = f"{quote(entry.column.reference)} says {quote(entry.text)[1:-1]}{brackets}"
    return InvalidScoreError(f"{said}, but {ours}. {remedy}", line=entry.line)


def _check_is_adjustment(written: tuple[int, ...], row: ScoreRow, team: int, line: int) -> None:
    """People write a hand's own points beside its tricks, which is where an adjustment goes."""
    own, running = row.score.teams[team], row.scores[team] - row.adjustments[team]
    parts = own.contract_points, own.nil_points, own.penalty_points
    for points in filter(None, (*written, sum(written))):
        if points in (own.points, own.points - own.penalty_points, *parts, running):
            raise InvalidScoreError(
                f"The {points:+} may be points that the hand already scores. If so, delete it and "
                'any like it. If it comes on top, put it in a column headed "NAME adjustment".',
                line=line,
            )


def _sums(cells: list[str]) -> tuple[list[int], int]:
    """Return a column's sum, or its two sums of bid/tricks, and how many cells hold numbers."""
    numbers = [text.split("/")[:2] for text in map(spell_figure, cells) if _WHOLE.search(text)]
    parts = map(" ".join, zip_longest(*numbers, fillvalue=""))
    return [sum(map(int, _WHOLE.findall(part))) for part in parts] or [0], len(numbers)


def _agrees(text: str, ours: Sequence[float]) -> bool:
    """Say whether a cell shows our one figure, or our two as bid/tricks."""
    parts = text.split("/")
    return len(parts) == len(ours) and all(map(_is_written_as, parts, ours))


def _is_written_as(text: str, figure: float) -> bool:
    """A figure may have a mark between its thousands, or be rounded to any number of decimals."""
    if text == str(figure) or re.sub(r"^\+|[,. ](?=\d{3}$)", "", text) == str(figure):
        return True
    if not (number := _AMOUNT.fullmatch(text.strip())):
        return False
    return abs(float(text.replace(",", ".")) - figure) <= 0.1 ** len(number[1] or "") / 2 + 1e-9
